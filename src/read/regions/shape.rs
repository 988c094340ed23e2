//! Errors for tables of regions that are not square.

use std::cmp::Reverse;
use std::io::Read;

use itertools::Itertools;

use crate::error::Result;
use crate::read::error_at;
use crate::read::row::Gap;
use crate::read::rows::Rows;

/// The line and the cells of a row.
type Extent = (u64, usize);

/// The first of the rows that have the commonest width.
fn usual_row(rows: &[Extent]) -> usize {
    let counts = rows.iter().counts_by(|row| row.1);
    rows.iter().position_min_by_key(|row| Reverse(counts[&row.1])).unwrap_or_default()
}

/// The line and the cause that keep these rows from being a square.
pub(super) fn flaw(rows: &[Extent]) -> (u64, String) {
    let usual = usual_row(rows);
    let (n, count) = (rows[usual].1, rows.len());
    if let Some((index, &(line, cells))) = rows.iter().find_position(|row| row.1 != n) {
        let (odd, usual) = (index + 1, usual + 1);
        let cause = format!("row {odd} of the regions has {cells} cells, but row {usual} has {n}");
        return (line, cause);
    }
    let found = if count > n {
        "more rows; put an empty line between puzzles".into()
    } else {
        format!("{count} rows")
    };
    (rows[0].0, format!("the regions have {n} columns but {found}"))
}

/// Fails if the next rows are a block of numbers that repeat in each row. As vectors, none of them
/// could be solved. A row of the wrong width may have lost its repeat to the typo.
pub(in crate::read) fn refuse_mistyped<R: Read>(rows: &mut Rows<R>) -> Result<()> {
    let (mut block, mut plain) = (Vec::new(), None);
    for index in 0..=rows.peek(0).width() {
        let row = rows.peek(index);
        if index > 0 && !(row.continues() && row.gap <= Gap::Line) {
            break;
        }
        let full = row.marks.is_empty() && !row.together && row.bracket != Some(')');
        if !full || row.cells.iter().all_unique() && plain.replace(row.width()).is_some() {
            return Ok(());
        }
        block.push((row.line, row.width()));
    }
    let n = block[usual_row(&block)].1;
    if n < 3 || plain == Some(n) || block.len() < 2 + usize::from(plain.is_some()) {
        return Ok(());
    }
    let (line, cause) = flaw(&block);
    Err(error_at(line, format!("{cause}; use --as vectors if each line is a board")))
}
