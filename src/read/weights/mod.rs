//! A table of weights: titles and a header, then rows of numbers, then notes.
//!
//! Lines of words are skipped. That loses no damaged row, because the rest must be square.

mod lines;
mod number;
mod row;
mod table;

use std::io::Read;

use lines::Lines;
use row::Row;
use table::{Table, counts_up};

use super::source::Source;
use super::{Reader, error_at};
use crate::board::Weights;
use crate::error::{Error, Result};
use crate::message::Base;

impl Reader {
    /// Reads an n x n table of numbers, as a spreadsheet, pandas, NumPy or R saves it. Titles and
    /// the labels of rows and columns are skipped. An error names a cell from [`Self::base`].
    ///
    /// ```
    /// let weights = queens::Reader::new().weights(";a;b\nx;1,5;2\ny;-3;4e2\n".as_bytes())?;
    /// assert_eq!(weights, queens::Weights::new(2, vec![1.5, 2.0, -3.0, 400.0])?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn weights(&self, input: impl Read) -> Result<Weights> {
        let base = self.base.unwrap_or_default();
        let mut lines = Lines::new(Source::new(input, self.control.clone()));
        let Head { above, first, second } = read_head(&mut lines, base)?;
        let has_index = above.as_ref().is_some_and(|above| shows_index(above, &first));
        let mut table = Table::new(&first, has_index, base);
        table.push(&first)?;

        let mut below = None;
        let mut next = second.map(|row| row.split_again(table.separator));
        while let Some(row) = next {
            if !row.is_mostly_numbers() {
                below.get_or_insert(row);
            } else if let Some(error) = below.as_ref().and_then(|it| table.mistake_below(it)) {
                return Err(error);
            } else {
                table.push(&row)?;
                lines.source.progress();
            }
            next = lines.next()?.map(|(line, text)| Row::new(line, text, Some(table.separator)));
        }

        // A sentence may have as many words as the table has columns, but not as many commas.
        let is_row = |row: &Row| table.spans(row) && !(row.is_spaced() && table.is_square());
        let is_header = |row: &Row| !row.has_weights() || is_numbered_header(row, &first);
        let above = above.filter(|row| is_row(row) && !is_header(row));
        let below = below.filter(|row| is_row(row) && (row.has_weights() || !table.is_square()));
        let above = above.and_then(|row| table.mistake(&row, 0));
        match above.or_else(|| table.mistake_below(&below?)) {
            Some(error) => Err(error),
            None => table.finish(),
        }
    }
}

/// The first row of weights, and the lines on each side of it.
struct Head {
    above: Option<Row>,
    first: Row,
    second: Option<Row>,
}

fn read_head(lines: &mut Lines<impl Read>, base: Base) -> Result<Head> {
    let mut read = || Ok::<_, Error>(lines.next()?.map(|(line, text)| Row::new(line, text, None)));
    let (mut above, mut next) = (None, read()?);
    // If no table follows, this is the likeliest attempt at one.
    let mut widest: Option<(usize, Error)> = None;
    while let Some(first) = next {
        next = read()?;
        if first.is_mostly_numbers() && !next.as_ref().is_some_and(|next| is_above(&first, next)) {
            return Ok(Head { above, first, second: next });
        }
        let has_digits = |column| first.cell(column).contains(|c: char| c.is_ascii_digit());
        if (first.has_weights() || first.fault().is_some_and(has_digits))
            && widest.as_ref().is_none_or(|(width, _)| first.width() > *width)
        {
            let error = Table::new(&first, false, base).mistake(&first, 0);
            widest = error.map(|error| (first.width(), error)).or(widest);
        }
        above = Some(first);
    }
    Err(match (widest, above) {
        (Some((_, error)), _) => error,
        (None, Some(row)) => error_at(row.line, "found no weights: no line is a row of numbers"),
        (None, None) => error_at(1, "found no weights: the input is empty"),
    })
}

/// Whether `row`, for all its numbers, is not of the same table as `next`. A damaged first row
/// passes too, and is found when the table has ended.
fn is_above(row: &Row, next: &Row) -> bool {
    let has_words = row.label.is_some() || row.fault().is_some();
    if !next.is_mostly_numbers() {
        // As `Week 12` is, above a header.
        return has_words && row.reach() != next.reach();
    }
    let lost_label = row.label.is_some() && next.label.is_none() && row.reach() != next.reach();
    let is_size = row.width() <= 2 && row.values.iter().all(|&n| n == next.width() as f64);
    let is_narrow = row.width() < next.width();
    is_numbered_header(row, next)
        || (has_words && row.separator != next.separator)
        || lost_label
        || (is_narrow && (has_words || is_size || row.indent > next.indent))
}

/// Whether `row` numbers the columns of `next`, and leaves out its index or label.
fn is_numbered_header(row: &Row, next: &Row) -> bool {
    if next.label.is_some() && row.label.is_none() && row.width() == next.width() {
        return true;
    }
    row.width() + 1 == next.width()
        && counts_up(row.values.iter().copied())
        && (row.width() > 1 || row.reach() > 1 || next.values[0] == 0.0)
}

/// Whether `header` has no name for the first number of `first`.
fn shows_index(header: &Row, first: &Row) -> bool {
    let names = header.reach() - header.indent;
    let is_short = names + 1 == first.width() && header.separator == first.separator;
    let is_named = is_short && !header.is_spaced() && (names > 1 || header.indent > first.indent);
    let is_numbered = header.width() < first.width() && is_numbered_header(header, first);
    is_numbered || (is_named && !header.has_weights() && first.label.is_none())
}
