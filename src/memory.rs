//! Allocation that fails with an error, for anything whose size the user chooses.

use crate::error::{Error, Result};

/// Makes room in `items` for exactly `more` further items.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items
        .try_reserve_exact(more)
        .map_err(|_| Error::OutOfMemory { bytes: more.saturating_mul(size_of::<T>()) })
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}

/// Appends `item`, growing by an eighth so that little of a very long vector is slack.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    if items.len() == items.capacity() {
        reserve(items, items.len() / 8 + 32)?;
    }
    items.push(item);
    Ok(())
}
