//! Makes a puzzle of a table, or says why it is none.

use super::table::Table;
use super::words::{is_mark, is_name};
use crate::board::{Puzzle, Regions};
use crate::error::Result;
use crate::read::{cell, error_at, quote};

/// If the caller was not `told` that it holds regions, signs and permutations are refused.
pub(super) fn from_table(table: Table, told: bool) -> Result<Puzzle> {
    let Table { rows, labels, n, .. } = table;
    if !table.is_square() {
        return Err(table.misshapen());
    }
    for row in rows {
        let cause = match row.cells(labels).find(|cell| cell.is_empty() || !told && !is_name(cell))
        {
            None => continue,
            Some("") => "this row of regions has an empty cell".into(),
            Some(cell) => {
                format!("{} is no letter or number; use --as regions if it is a name", quote(cell))
            }
        };
        return Err(error_at(row.number, cause));
    }
    let line = rows[0].number;
    if !told && table.is_permutations() {
        let cause = "each line is a permutation: put spaces between the columns of vectors, or \
                     use --as regions";
        return Err(error_at(line, cause));
    }
    let cells = rows.iter().flat_map(|row| row.cells(labels).map(|cell| (cell, row.number)));
    if table.is_numeric() {
        // `1`, `1.0` and `1e0` are one name.
        let plain = |(cell, line)| Some((cell::from_word(cell)?.to_string(), line));
        return from_names(n, cells.filter_map(plain), line, !told);
    }
    from_names(n, cells, line, !told)
}

/// The puzzle of these names, each with its line. If the form was `inferred`, an error also says
/// what else the table may have been meant as.
pub(super) fn from_names<S: AsRef<str>>(
    n: usize,
    cells: impl Iterator<Item = (S, u64)> + Clone,
    line: u64,
    inferred: bool,
) -> Result<Puzzle> {
    let cause = match Regions::new(n, cells.clone().map(|(name, _)| name)) {
        Ok(regions) => return Ok(regions.into()),
        Err(error) => error,
    };
    let mut odd = cells.clone().filter(|(name, _)| !is_mark(name.as_ref()));
    let mostly_marks = odd.clone().count() < n;
    let hint = match odd.next() {
        Some((name, line)) if inferred && mostly_marks => {
            let name = quote(name.as_ref());
            format!("; if it is a grid of queens, {name} on line {line} is not a mark")
        }
        _ => String::new(),
    };
    let is_column = |name: &str| name.parse().is_ok_and(|column: usize| column <= n);
    let vectors = inferred && cells.into_iter().all(|(name, _)| is_column(name.as_ref()));
    let vectors = if vectors { "; use --as vectors if each line is a board" } else { "" };
    Err(error_at(line, format!("{cause}{hint}{vectors}")))
}
