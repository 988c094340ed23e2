//! Errors for tables of regions that are not square.

use std::cmp::Reverse;

use itertools::Itertools;

/// The line and the cells of a row.
type Extent = (u64, usize);

/// The first of the rows that have the commonest width.
pub(super) fn usual_row(rows: &[Extent]) -> usize {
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
