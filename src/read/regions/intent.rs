//! What a table was meant as: another form, regions with a mistake, or mere text.

use std::collections::HashSet;

use itertools::Itertools;

use super::line::Line;
use super::table::Table;
use super::words::{is_entry, is_long, is_mark, is_name, is_plain_number, is_word};
use crate::read::cell;
use crate::read::chess::ChessName;
use crate::read::options::{Form, Purpose, Reader};

impl Table<'_> {
    /// Whether it is a grid, vectors or squares, which come before regions.
    pub fn is_another_form(&self, options: &Reader) -> bool {
        options.form != Some(Form::Regions)
            && (self.cells().all(is_mark)
                || self.has_open_rows()
                || self.is_chess()
                || self.is_vectors(options.purpose))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(Line::words)
    }

    fn has_open_rows(&self) -> bool {
        let is_open = |cell: &str| !is_name(cell) || cell::from_word(cell) == Some(cell::OPEN);
        self.cells().all(|cell| cell.is_empty() || is_entry(cell)) && self.cells().any(is_open)
            || self.words().any(|word| ["None", "null"].contains(&word))
    }

    fn is_chess(&self) -> bool {
        self.words().all(|word| ChessName::parse(word).is_some())
            && self.rows.iter().all(|row| row.words().all_unique())
    }

    fn is_vectors(&self, purpose: Purpose) -> bool {
        if !self.is_numeric() {
            false
        } else if self.rows[0].is_together(self.labels) {
            // One vector that is written downwards.
            let side = self.n.max(self.rows.len());
            let on_board = |word: &str| word.parse().is_ok_and(|column: usize| column <= side);
            !self.is_square() && !self.closed || self.words().all(on_board)
        } else {
            !self.is_square() || purpose == Purpose::Check || self.is_permutations()
        }
    }

    /// Whether it is meant as regions even if it is no puzzle, and is not titles or a broken grid.
    /// A square that is `alone` in the text needs less to speak for it.
    pub fn is_meant(&self, alone: bool) -> bool {
        if self.is_broken_grid() || self.is_prose() {
            false
        } else if self.is_square() {
            let few_names = self.n > 2 && self.names() < 2 * self.n;
            few_names || self.has_short_names() && (alone || self.n > 4)
        } else {
            self.overruns_a_puzzle() || self.is_ragged_puzzle()
        }
    }

    /// Whether it is a word and all but the `last` row of a grid. A rule would leave a doubt.
    pub fn is_titled_grid(&self, last: &Line) -> bool {
        let is_row = |row: &Line| row.width(0) == self.n && row.cells(0).all(is_mark);
        self.rows[0].words().all(is_word)
            && self.rows[1..].iter().chain([last]).all(is_row)
            && !last.words().all(cell::is_rule)
    }

    fn names(&self) -> usize {
        self.cells().unique().count()
    }

    fn has_short_names(&self) -> bool {
        !self.cells().any(is_long)
    }

    /// Whether it has so many marks that the reader of grids should say what is wrong. That one
    /// would take `1O00` for a title, so a square of letters and digits stays here.
    fn is_broken_grid(&self) -> bool {
        let marks = self.cells().filter(|cell| is_mark(cell)).count();
        let is_header = |row: &Line| row.cells(0).all_unique() && !row.cells(0).any(is_mark);
        let stays =
            self.is_square() && self.cells().all(is_name) && !self.rows.iter().any(is_header);
        3 * marks > self.cells().count() && !stays
    }

    /// Whether most rows are like `Row 0 column 3`.
    fn is_prose(&self) -> bool {
        let is_mixed = |row: &&Line| {
            let mut cells = row.cells(self.labels);
            cells.clone().any(is_plain_number)
                && cells.any(|cell| cell.len() > 2 && !is_plain_number(cell))
        };
        2 * self.rows.iter().filter(is_mixed).count() > self.rows.len()
    }

    /// Whether it is a whole puzzle and one more row like the others.
    fn overruns_a_puzzle(&self) -> bool {
        let Some((rows, [surplus])) = self.rows.split_at_checked(self.n) else { return false };
        let square = Table { rows, ..*self };
        square.is_square() && square.names() == self.n && square.resembles(surplus)
    }

    /// Whether it has the few and repeated names of a puzzle, though not the shape.
    fn is_ragged_puzzle(&self) -> bool {
        // One mistyped row among several may have any names.
        let full = self.full_rows().flat_map(|row| row.cells(self.labels));
        let one_typo = self.odd_rows() == 1 && self.rows.len() > 3;
        let names = if one_typo { full.unique().count() } else { self.names() };
        let sentences =
            !self.has_short_names() && self.rows.iter().all(|row| row.words().all_unique());
        self.n > 2
            && self.rows.len() > 2
            && names <= self.n + 1
            && !sentences
            && !self.starts_with_title()
    }

    /// Whether the first row has several names that no other has.
    fn starts_with_title(&self) -> bool {
        let rest = Table { rows: &self.rows[1..], ..*self };
        let below: HashSet<_> = rest.cells().collect();
        self.rows[0].cells(self.labels).filter(|cell| !below.contains(cell)).unique().count() > 1
    }
}
