//! Allocation that fails with an error, for anything whose size the user chooses, and hints that
//! make random access to large blocks cheaper.
#![allow(unsafe_code)]

mod cgroup;
mod kernel_files;
pub(crate) mod spare;

use std::hash::Hash;

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};

/// The error for a refused block of `len` items.
pub(crate) fn refused<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
}

/// Makes room in `items` for exactly `more` further items.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    ensure_spare::<T>(more)?;
    items.try_reserve_exact(more).map_err(|_| refused::<T>(more))
}

/// Makes room in `map` for at least `more` further entries.
pub(crate) fn reserve_in_map<K: Eq + Hash, V>(
    map: &mut FxHashMap<K, V>,
    more: usize,
) -> Result<()> {
    map.try_reserve(more).map_err(|_| refused::<(K, V)>(map.len() + more))
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    ask_for_huge_pages(items.spare_capacity_mut());
    items.resize(len, value);
    Ok(items)
}

/// `len` zeros. This returns at once at any size: the system supplies each page on its first use.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    ensure_spare::<T>(len)?;
    let mut items = bytemuck::try_zeroed_vec(len).map_err(|()| refused::<T>(len))?;
    ask_for_huge_pages(&mut items);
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

/// Makes `items` the contents of `vector`, in its own room if that is enough.
#[inline]
pub(crate) fn refill<T>(
    vector: &mut Vec<T>,
    items: impl ExactSizeIterator<Item = T>,
) -> Result<()> {
    vector.clear();
    if items.len() > vector.capacity() {
        reserve(vector, items.len())?;
    }
    vector.extend(items);
    Ok(())
}

/// The items in a vector, or an error if the memory cannot hold them.
pub fn collect<T>(mut items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    reserve(&mut all, items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item))?;
    Ok(all)
}

/// Refuses a block that the system would grant, but that the process might not survive.
pub fn ensure_spare<T>(len: usize) -> Result<()> {
    const WORTH_A_LOOK: u64 = 256 << 10;
    const LARGE: u64 = 64 << 20;
    let bytes = len.saturating_mul(size_of::<T>()) as u64;
    let exceeds = |spare: Option<u64>| spare.is_some_and(|spare| bytes > spare);
    if (bytes >= WORTH_A_LOOK && exceeds(spare::address_space()))
        || (bytes >= LARGE && exceeds(spare::physical()))
    {
        return Err(refused::<T>(len));
    }
    Ok(())
}

/// Readies a whole program for a tight cap on its addresses. A thread that finds no room for an
/// arena of its own maps every allocation afresh, which is several times as slow as sharing one.
pub fn adapt_to_cap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if spare::address_space().is_some_and(|bytes| bytes < 2 * spare::THREAD) {
        // SAFETY: this sets a limit of the allocator, under its own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Starts to load `items[index]` into the cache. An index out of range does no harm.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever its address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes no register and no memory, and never faults.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags)
        );
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// With 4 KiB pages, nearly every random access to a large block also misses the address cache,
/// and filling the block takes a fault for each page. Many systems give larger ones only on request.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(block: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    if size_of_val(block) >= 2 * HUGE_PAGE {
        // Advice on only a part would split the block's mapping, and growing it would then copy it.
        let start = block.as_mut_ptr().cast::<u8>();
        let before = start.addr() % rustix::param::page_size();
        let (start, len) = (start.wrapping_sub(before), before + size_of_val(block));
        // SAFETY: the range is the pages that hold `block`, and this advice leaves their contents as
        // they are. A refusal costs only speed.
        unsafe { libc::madvise(start.cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_block: &mut [T]) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_request_is_an_error() {
        let len = isize::MAX as usize / 4;
        assert!(matches!(zeroed::<u32>(len), Err(Error::OutOfMemory { .. })));
        assert!(matches!(filled(len, 1_u32), Err(Error::OutOfMemory { .. })));
    }

    #[test]
    fn blocks_on_huge_pages_hold_what_was_asked() {
        let len = 3 << 20;
        assert_eq!(zeroed::<u32>(len).unwrap(), vec![0; len]);
        assert_eq!(filled(len, 7_u32).unwrap(), vec![7; len]);
    }
}
