//! Lines that may be the rows of a region puzzle, and what speaks for or against that.

use std::collections::HashSet;
use std::io::Read;
use std::ops::Range;

use itertools::Itertools;

use super::lines::{Line, Lines, is_word};
use super::{is_mark, puzzle, shape};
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
    /// No line follows that could go on with a vector that is written downwards.
    closed: bool,
}

impl Cut {
    /// The lines from `first` that are about as wide as it, and one more than a square needs if
    /// that seems to belong with them.
    pub fn new<R: Read>(lines: &mut Lines<R>, first: usize, labels: usize) -> Result<Option<Cut>> {
        let Some(top) = lines.get(first)?.filter(|line| line.count > labels) else {
            return Ok(None);
        };
        let (n, together) = (top.cells(labels).count(), top.is_together(labels));
        let mut cut = Cut { rows: first..first + 1, labels, n, closed: false };
        let mut spacing = Gap::Line;
        while cut.rows.len() <= n && lines.get(cut.rows.end)?.is_some() {
            let (next, above) = (&lines.seen[cut.rows.end], &lines.seen[cut.rows.end - 1]);
            if next.gap == Gap::Break || next.is_together(labels) != together {
                break;
            }
            let (width, gap) = (next.cells(labels).count(), next.gap);
            let shares_names = || cut.of(&lines.seen).shares_names(next);
            let belongs = if labels > 0 {
                is_step(above.words().next(), next.words().next())
            } else if cut.rows.len() < n {
                width == n
                    || width.abs_diff(n) < 3 && (cut.rows.len() > GLANCE || shares_names())
                    || gap <= spacing && cut.takes_odd_row(lines)?
            } else {
                gap <= spacing
                    && (width == n || next.size() != Some(n))
                    && (shares_names() || cut.has_rows_below(lines)?)
            };
            if !belongs {
                break;
            }
            spacing = spacing.max(gap);
            cut.rows.end += 1;
            if cut.rows.len() > GLANCE {
                lines.source.progress();
            }
        }
        let is_entry = |line: &Line| line.words().all(|word| cell::from_word(word).is_some());
        cut.closed = lines.seen.get(cut.rows.end).map_or(lines.at_end, |next| !is_entry(next));
        let mirrored = |line: &Line| line.words().next() == line.words().next_back();
        let fits = (labels == 0 || cut.rows.len() > 1)
            && (labels < 2 || lines.seen[cut.rows.clone()].iter().all(mirrored));
        Ok(fits.then_some(cut))
    }

    /// Whether the next line is a row despite its width: it is the only such line, and either a
    /// full row follows it, or it ends the square and repeats its names.
    fn takes_odd_row<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        let is_full = |line: &Line| line.gap <= Gap::Line && line.cells(0).count() == self.n;
        let goes_on = lines.get(self.rows.end + 1)?.is_some_and(is_full);
        let (table, next) = (self.of(&lines.seen), &lines.seen[self.rows.end]);
        let is_last = self.rows.len() + 1 == self.n;
        Ok(table.odd_rows() == 0 && (goes_on || is_last && table.shares_names(next)))
    }

    /// Whether more rows follow the square, whatever their names.
    fn has_rows_below<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        let (table, end) = (self.of(&lines.seen), self.rows.end);
        if self.n < 2 || !table.resembles(&lines.seen[end]) {
            return Ok(false);
        } else if !table.may_be_title(&lines.seen[end]) {
            return Ok(true);
        }
        let close = lines.get(end + 1)?.is_some_and(|line| line.gap <= Gap::Line);
        Ok(close && self.of(&lines.seen).resembles(&lines.seen[end + 1]))
    }

    /// Fails if the lines from `first` down to this table are more of its rows, and not titles.
    pub fn refuse_rows_above(&self, lines: &[Line], first: usize, options: &Reader) -> Result<()> {
        let (table, above) = (self.of(lines), &lines[first..self.rows.start]);
        let whole = Table { rows: &lines[first..self.rows.end], ..table };
        let spacing = table.rows[1..].iter().map(|row| row.gap).fold(Gap::Line, Gap::max);
        if self.n < 2 || whole.rows[1..].iter().any(|row| row.gap > spacing) {
            return Ok(());
        }
        let surplus = table.is_square()
            && above.iter().all(|line| table.resembles(line))
            && (above.len() > 1 || !table.may_be_title(&above[0]))
            && table.puzzle(options).is_ok();
        let mistyped = || {
            (whole.rows.len(), whole.odd_rows()) == (self.n, 1)
                && above.iter().all(|line| line.size().is_none() && table.shares_names(line))
                && whole.is_meant(false)
        };
        if (surplus || mistyped()) && !table.is_another_form(options) {
            return Err(whole.misshapen());
        }
        Ok(())
    }

    pub fn of<'a>(&self, lines: &'a [Line]) -> Table<'a> {
        let Cut { labels, n, closed, .. } = *self;
        Table { rows: &lines[self.rows.clone()], labels, n, closed }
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
    closed: bool,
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

    /// Whether `line` is as wide as the rows, and its names are written as theirs are.
    fn resembles(&self, line: &Line) -> bool {
        let style = |cell: &str| {
            let kinds = [char::is_uppercase, char::is_lowercase, char::is_numeric];
            (kinds.map(|kind| cell.starts_with(kind)), is_name(cell), cell.chars().nth(1).is_some())
        };
        line.cells(0).count() == self.n
            && line.is_together(0) == self.rows[0].is_together(0)
            && labelled_columns(line).is_none()
            && line.cells(0).map(style).unique().all(|it| self.cells().map(style).contains(&it))
    }

    /// Whether a line that resembles the rows may do so by chance, as `EASY` does.
    fn may_be_title(&self, line: &Line) -> bool {
        let aligned = |row: &Line| row.words().map(str::len).eq(line.words().map(str::len));
        line.cells(0).tuple_windows().all(|(a, b)| a != b)
            && line.words().any(is_word)
            && (line.is_together(0) || !self.rows.iter().all(aligned))
    }

    fn full_rows(&self) -> impl Iterator<Item = &Line> {
        self.rows.iter().filter(|row| row.cells(self.labels).count() == self.n)
    }

    fn odd_rows(&self) -> usize {
        self.rows.len() - self.full_rows().count()
    }

    pub fn is_square(&self) -> bool {
        self.rows.len() == self.n && self.odd_rows() == 0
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
        let side = self.n.max(self.rows.len());
        let on_board = |word: &str| word.parse().is_ok_and(|column: usize| column <= side);
        if self.cells().all(is_mark)
            || self.cells().all(is_entry) && self.cells().any(is_open)
            || self.rows.iter().all(is_chess)
            || self.rows.iter().flat_map(Line::words).any(|word| ["None", "null"].contains(&word))
        {
            true
        } else if self.rows[0].is_together(self.labels) {
            // A vector that is written downwards.
            self.is_numeric()
                && (!self.is_square() && !self.closed
                    || self.rows.iter().flat_map(Line::words).all(on_board))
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
        if self.overruns_a_puzzle() {
            return true;
        }
        // One mistyped row among several may have any names.
        let full = self.full_rows().flat_map(|row| row.cells(self.labels));
        let one_typo = self.odd_rows() == 1 && self.rows.len() > 3;
        let names = if one_typo { full.unique().count() } else { names };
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

    /// Whether it is a whole puzzle and one more row like the others.
    fn overruns_a_puzzle(&self) -> bool {
        let Some((rows, [surplus])) = self.rows.split_at_checked(self.n) else { return false };
        let square = Table { rows, ..*self };
        square.is_square() && square.cells().unique().count() == self.n && square.resembles(surplus)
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
        let extents = self.rows.iter().map(|row| (row.number, row.cells(self.labels).count()));
        let (line, cause) = shape::flaw(&extents.collect_vec());
        error_at(line, cause)
    }
}
