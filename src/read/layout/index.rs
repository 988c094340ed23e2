//! Tables of vectors with a header or an index, as pandas and R save them.

use std::io::Read;

use itertools::Itertools;

use super::{LOOK_AHEAD, Layout, Previous};
use crate::error::Result;
use crate::read::error_at;
use crate::read::row::{Row, is_permutation};
use crate::read::rows::{GLANCE, Rows};

/// The layout of the next row, if it is the header of such a table or starts with an index.
pub(super) fn decide<R: Read>(rows: &mut Rows<R>, previous: Previous) -> Result<Option<Layout>> {
    let size = rows.options().size;
    let row = rows.peek(0);
    let (n, line) = (row.width(), row.line);
    if has_index(row, previous) {
        Ok(Some(Layout::Indexed))
    } else if numbers_columns(rows) {
        Ok(Some(Layout::Header(n)))
    } else if previous.is_some() || size == Some(n) || !seems_indexed(rows) {
        Ok(None)
    } else if size == Some(n - 1) {
        Ok(Some(Layout::Indexed))
    } else {
        let cause = format!(
            "the first number of each line may be an index: give --size {} if it is, or --size \
             {n} if it is a column",
            n - 1
        );
        Err(error_at(line, cause))
    }
}

/// Whether the row starts with an index, as the header or the row above it shows.
fn has_index(row: &Row, previous: Previous) -> bool {
    match previous {
        Some((Layout::Header(_) | Layout::Indexed, n)) if row.continues() => row.width() == n + 1,
        _ => row.skipped.heading.lead == 1 && row.is_indexed(row.skipped.heading.words),
    }
}

/// Whether `0 1 2 3` is a header. Without an empty corner it could be a board, so the next
/// row must make sense only with an index.
fn numbers_columns<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    let (n, corner) = (row.width(), row.lead == 1);
    row.counts_up() && {
        let next = rows.peek(1);
        next.continues()
            && next.is_indexed(n)
            && (corner || is_permutation(&next.cells[1..]) && !is_permutation(&next.cells))
    }
}

/// Whether the first cells of the rows count up, and it is only without them that all the rows
/// are permutations.
fn seems_indexed<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    let (n, start) = (row.width().saturating_sub(1), row.cells.first().copied().unwrap_or(0));
    let fits = |row: &Row, index: usize| {
        row.is_indexed(n) && row.cells[0] == start + index as u32 && is_permutation(&row.cells[1..])
    };
    if start > 1 || !fits(row, 0) {
        return false;
    }
    let most = GLANCE.min(LOOK_AHEAD / n + 2);
    // The look ahead ends at the first row that does not fit, so a stream of boards is not held up.
    let fitting = |&index: &usize| rows.peek(index).continues() && fits(rows.peek(index), index);
    let count = 1 + (1..most).take_while(fitting).count();
    count > 1
        && (count == most || !rows.peek(count).continues())
        && !rows.ahead.iter().take(count).all(|row| is_permutation(&row.cells))
}

/// Whether `q1,q2,q3` heads a table of numbers, and is not three squares.
pub(super) fn names_columns<R: Read>(rows: &mut Rows<R>) -> bool {
    let names = rows.peek(0).cells.as_chunks::<2>().0;
    let counts = names.iter().tuple_windows().all(|(a, b)| a[0] == b[0] && a[1] < b[1]);
    names.len() > 1 && counts && rows.peek(1).continues()
}
