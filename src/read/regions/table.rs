//! Lines that may be the rows of a region puzzle, and what speaks for or against that.

use std::collections::HashSet;
use std::io::Read;
use std::ops::Range;

use itertools::Itertools;

use super::lines::{Line, Lines};
use super::{is_mark, puzzle};
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::read::argument::{ChessName, quote};
use crate::read::layout::GLANCE;
use crate::read::options::{Form, Purpose, Reader};
use crate::read::row::{Gap, is_permutation};
use crate::read::{cell, error_at};

/// One way to take a table from the lines.
pub(super) struct Cut {
    pub rows: Range<usize>,
    /// The labels of each row: none, one on the left, or one on each side.
    pub labels: usize,
    /// The cells of the first row.
    pub n: usize,
}

impl Cut {
    /// The lines from `first` that are about as wide as it, and one more than a square needs if
    /// that seems to belong with them.
    pub fn new<R: Read>(lines: &mut Lines<R>, first: usize, labels: usize) -> Result<Option<Cut>> {
        let Some(top) = lines.get(first)?.filter(|line| line.count > labels) else {
            return Ok(None);
        };
        let (n, together) = (top.cells(labels).count(), top.is_together(labels));
        let (mut cut, mut spacing) = (Cut { rows: first..first + 1, labels, n }, Gap::Line);
        while cut.rows.len() <= n && lines.get(cut.rows.end)?.is_some() {
            let (next, above) = (&lines.seen[cut.rows.end], &lines.seen[cut.rows.end - 1]);
            if next.gap == Gap::Break || next.is_together(labels) != together {
                break;
            }
            let width = next.cells(labels).count();
            let belongs = if labels > 0 {
                is_step(above.words().next(), next.words().next())
            } else if cut.rows.len() < n {
                width == n
                    || width.abs_diff(n) < 3
                        && (cut.rows.len() > GLANCE || cut.of(&lines.seen).shares_names(next))
            } else {
                next.gap <= spacing && cut.of(&lines.seen).shares_names(next)
            };
            if !belongs {
                break;
            }
            spacing = spacing.max(next.gap);
            cut.rows.end += 1;
            if cut.rows.len() > GLANCE {
                lines.source.progress();
            }
        }
        let mirrored = |line: &Line| line.words().next() == line.words().next_back();
        let fits = (labels == 0 || cut.rows.len() > 1)
            && (labels < 2 || lines.seen[cut.rows.clone()].iter().all(mirrored));
        Ok(fits.then_some(cut))
    }

    pub fn of<'a>(&self, lines: &'a [Line]) -> Table<'a> {
        Table { rows: &lines[self.rows.clone()], labels: self.labels, n: self.n }
    }
}

/// The place of a label in its order: `3`, `3.`, `V3` and `c` are all third.
fn ordinal(label: &str) -> Option<u32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(letter & 31)),
        _ => label.trim_start_matches(char::is_alphabetic).trim_end_matches('.').parse().ok(),
    }
}

fn is_step(a: Option<&str>, b: Option<&str>) -> bool {
    a.and_then(ordinal).zip(b.and_then(ordinal)).is_some_and(|(a, b)| a.abs_diff(b) == 1)
}

/// How many columns `line` labels, with or without a word in the corner.
pub(super) fn labelled_columns(line: &Line) -> Option<usize> {
    (0..2).find_map(|corner| {
        let mut places = line.cells(0).skip(corner).map(ordinal);
        let first = places.next().flatten().filter(|&first| first <= 1)?;
        let counts_up = places.zip(first + 1..).all(|(place, next)| place == Some(next));
        counts_up.then(|| line.cells(0).count() - corner).filter(|&n| n > 1)
    })
}

/// Letters and digits, as in `A`, `12` and `light blue`, or a coloured shape.
pub(super) fn is_name(cell: &str) -> bool {
    let shape = |c| matches!(c, '⬛' | '⬜' | '⚪' | '⚫' | '❤' | '\u{1f300}'..='\u{1faff}');
    cell.starts_with(|c: char| c.is_alphanumeric() || shape(c))
}

pub(super) struct Table<'a> {
    rows: &'a [Line],
    labels: usize,
    n: usize,
}

impl Table<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flat_map(|row| row.cells(self.labels))
    }

    fn shares_names(&self, line: &Line) -> bool {
        let names: HashSet<_> = self.cells().collect();
        let shared = line.cells(self.labels).filter(|cell| names.contains(cell)).count();
        2 * shared >= line.cells(self.labels).count()
    }

    fn odd_row(&self) -> Option<(usize, &Line)> {
        self.rows.iter().find_position(|row| row.cells(self.labels).count() != self.n)
    }

    pub fn is_square(&self) -> bool {
        self.rows.len() == self.n && self.odd_row().is_none()
    }

    pub fn is_numeric(&self) -> bool {
        self.cells().all(|cell| cell::from_word(cell).is_some_and(cell::is_number))
    }

    fn is_permutations(&self) -> bool {
        let numbers = |row: &Line| row.cells(self.labels).filter_map(cell::from_word).collect_vec();
        self.is_numeric() && self.rows.iter().all(|row| is_permutation(&numbers(row)))
    }

    /// Whether it is a grid, vectors or squares, which come before regions.
    pub fn is_another_form(&self, options: &Reader) -> bool {
        if options.form == Some(Form::Regions) {
            return false;
        }
        let is_entry = |cell: &str| cell.is_empty() || cell::from_word(cell).is_some();
        let is_open = |cell: &str| !is_name(cell) || cell::from_word(cell) == Some(cell::OPEN);
        let is_chess = |row: &Line| {
            row.words().all_unique() && row.words().all(|word| ChessName::parse(word).is_some())
        };
        let on_board = |word: &str| word.parse().is_ok_and(|column: usize| column <= self.n);
        if self.cells().all(is_mark)
            || self.cells().all(is_entry) && self.cells().any(is_open)
            || self.rows.iter().all(is_chess)
            || self.rows.iter().flat_map(Line::words).any(|word| ["None", "null"].contains(&word))
        {
            true
        } else if self.rows[0].is_together(self.labels) {
            // A vector that is written downwards.
            self.is_numeric()
                && (!self.is_square() || self.rows.iter().flat_map(Line::words).all(on_board))
        } else {
            self.is_numeric()
                && (!self.is_square()
                    || options.purpose == Purpose::Check
                    || self.is_permutations())
        }
    }

    /// Whether it is meant as regions even if it is no puzzle, and is not titles or a broken grid.
    /// A square that is `alone` in the text needs less to speak for it.
    pub fn is_meant(&self, alone: bool) -> bool {
        let (cells, names) = (self.cells().count(), self.cells().unique().count());
        let marks = self.cells().filter(|cell| is_mark(cell)).count();
        let is_header = |row: &Line| row.cells(0).all_unique() && !row.cells(0).any(is_mark);
        let mistyped_grid =
            self.is_square() && self.cells().all(is_name) && !self.rows.iter().any(is_header);
        // Such as `Row 0 column 3`.
        let is_prose = |row: &Line| {
            let is_number = |cell: &str| cell.parse::<u32>().is_ok();
            let mut cells = row.cells(self.labels);
            cells.clone().any(is_number) && cells.any(|cell| cell.len() > 2 && !is_number(cell))
        };
        if 3 * marks > cells && !mistyped_grid
            || 2 * self.rows.iter().filter(|row| is_prose(row)).count() > self.rows.len()
        {
            return false;
        }
        let short = self.cells().all(|cell| cell.chars().nth(1).is_none());
        if self.is_square() {
            return alone && short || self.n > 2 && names < 2 * self.n || short && self.n > 4;
        }
        let below: HashSet<_> =
            self.rows[1..].iter().flat_map(|it| it.cells(self.labels)).collect();
        let foreign = self.rows[0].cells(self.labels).filter(|cell| !below.contains(cell));
        let sentences = !short && self.rows.iter().all(|row| row.words().all_unique());
        self.n > 2
            && self.rows.len() > 2
            && names <= self.n + 1
            && !sentences
            && foreign.unique().count() < 2
    }

    pub fn puzzle(&self, options: &Reader) -> Result<Puzzle> {
        let (line, told) = (self.rows[0].number, options.form == Some(Form::Regions));
        if !self.is_square() {
            return Err(self.misshapen());
        }
        for row in self.rows {
            let mut cells = row.cells(self.labels);
            let cause = match cells.find(|cell| cell.is_empty() || !told && !is_name(cell)) {
                None => continue,
                Some("") => "this row of regions has an empty cell".into(),
                Some(cell) => {
                    format!(
                        "{} is no letter or number; use --as regions if it is a name",
                        quote(cell)
                    )
                }
            };
            return Err(error_at(row.number, cause));
        }
        if !told && self.is_permutations() {
            let cause = "each line is a permutation: put spaces between the columns of vectors, or \
                         use --as regions";
            return Err(error_at(line, cause));
        }
        let cells =
            self.rows.iter().flat_map(|row| row.cells(self.labels).map(|cell| (cell, row.number)));
        if self.is_numeric() {
            // `1`, `1.0` and `1e0` are one name.
            let plain = |(cell, line)| Some((cell::from_word(cell)?.to_string(), line));
            return puzzle(self.n, cells.filter_map(plain), line, !told);
        }
        puzzle(self.n, cells, line, !told)
    }

    fn misshapen(&self) -> Error {
        let (n, count) = (self.n, self.rows.len());
        if let Some((index, row)) = self.odd_row() {
            let (number, cells) = (index + 1, row.cells(self.labels).count());
            let cause =
                format!("row {number} of the regions has {cells} cells, but the first has {n}");
            return error_at(row.number, cause);
        }
        let rows = if count > n {
            "more rows; put an empty line between puzzles".into()
        } else {
            format!("{count} rows")
        };
        error_at(self.rows[0].number, format!("the regions have {n} columns but {rows}"))
    }
}
