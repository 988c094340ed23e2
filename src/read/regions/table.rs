//! Lines that may be the rows of a region puzzle, and the plain facts about them.

use std::collections::HashSet;

use itertools::Itertools;

use super::labels::labelled_columns;
use super::line::Line;
use super::shape;
use super::words::{is_long, is_name, is_word};
use crate::error::Error;
use crate::read::row::is_permutation;
use crate::read::{cell, error_at};

/// The lines of a [`Cut`](super::cut::Cut), with its other fields.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub rows: &'a [Line],
    pub labels: usize,
    pub n: usize,
    pub closed: bool,
}

impl Table<'_> {
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flat_map(|row| row.cells(self.labels))
    }

    /// Whether at least half the cells of `line` have names that the rows have.
    pub fn shares_names(&self, line: &Line) -> bool {
        let names: HashSet<_> = self.cells().collect();
        let shared = line.cells(self.labels).filter(|cell| names.contains(cell)).count();
        2 * shared >= line.width(self.labels)
    }

    /// Whether `line` is as wide as the rows, and its names are written as theirs are.
    pub fn resembles(&self, line: &Line) -> bool {
        let style = |cell: &str| {
            let kinds = [char::is_uppercase, char::is_lowercase, char::is_numeric];
            (kinds.map(|kind| cell.starts_with(kind)), is_name(cell), is_long(cell))
        };
        line.width(0) == self.n
            && line.is_together(0) == self.rows[0].is_together(0)
            && labelled_columns(line).is_none()
            && line.cells(0).map(style).unique().all(|it| self.cells().map(style).contains(&it))
    }

    /// Whether a line that resembles the rows may do so by chance, as `EASY` does.
    pub fn may_be_title(&self, line: &Line) -> bool {
        let aligned = |row: &Line| row.words().map(str::len).eq(line.words().map(str::len));
        line.cells(0).tuple_windows().all(|(a, b)| a != b)
            && line.words().any(is_word)
            && (line.is_together(0) || !self.rows.iter().all(aligned))
    }

    pub fn full_rows(&self) -> impl Iterator<Item = &Line> {
        self.rows.iter().filter(|row| row.width(self.labels) == self.n)
    }

    pub fn odd_rows(&self) -> usize {
        self.rows.len() - self.full_rows().count()
    }

    pub fn is_square(&self) -> bool {
        self.rows.len() == self.n && self.odd_rows() == 0
    }

    pub fn is_numeric(&self) -> bool {
        self.cells().all(|cell| cell::from_word(cell).is_some_and(cell::is_number))
    }

    pub fn is_permutations(&self) -> bool {
        let numbers = |row: &Line| row.cells(self.labels).filter_map(cell::from_word).collect_vec();
        self.is_numeric() && self.rows.iter().all(|row| is_permutation(&numbers(row)))
    }

    pub fn misshapen(&self) -> Error {
        let extents = self.rows.iter().map(|row| (row.number, row.width(self.labels)));
        let (line, cause) = shape::flaw(&extents.collect_vec());
        error_at(line, cause)
    }
}
