//! A table of weights: titles and a header, then rows of numbers, then notes.
//!
//! Lines of words are skipped. That loses no damaged row, because the rest must be square.

mod number;
mod row;
mod table;

use std::io::Read;

use row::WeightRow;
use table::{Table, counts_up};

use super::options::Reader;
use super::text::{Decoded, Dialect, Kind, Queue, Rows};
use crate::board::Weights;
use crate::error::{Base, Error, Result};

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
        self.weights_with_note(input).map(|(weights, _)| weights)
    }

    /// The same, with what the reader inferred where the user should be told.
    #[doc(hidden)]
    pub fn weights_with_note(&self, input: impl Read) -> Result<(Weights, Option<String>)> {
        let mut rows = Queue::new(Decoded::new(input), self.control.clone(), Dialect::Strings);
        read(&mut rows, self.base.unwrap_or_default())
    }
}

fn read(rows: &mut Rows, base: Base) -> Result<(Weights, Option<String>)> {
    let (above, first, second) = read_head(rows, base)?;
    let has_index = above.as_ref().is_some_and(|above| shows_index(above, &first));
    let mut table = Table::new(&first, has_index, base);
    table.push(&first)?;

    let mut below = None;
    let mut next =
        second.map(|row| WeightRow::new(row.source, Some(table.separator))).transpose()?;
    while let Some(row) = next {
        if row.is_mostly_numbers() {
            below.iter().try_for_each(|words| table.check(words, table.rows))?;
            table.push(&row)?;
            rows.progress();
        } else {
            below.get_or_insert(row);
        }
        next = next_row(rows, Some(table.separator))?;
    }

    // A sentence may have as many words as the table has columns, but not as many commas.
    let is_row = |row: &WeightRow| table.spans(row) && !(row.is_spaced() && table.is_square());
    let is_header = |row: &WeightRow| !row.has_weights() || is_numbered_header(row, &first);
    let above = above.filter(|row| is_row(row) && !is_header(row));
    let below = below.filter(|row| is_row(row) && (row.has_weights() || !table.is_square()));
    above.iter().try_for_each(|row| table.check(row, 0))?;
    below.iter().try_for_each(|row| table.check(row, table.rows))?;
    table.finish()
}

/// The next row that is not a rule.
fn next_row(rows: &mut Rows, separator: Option<&'static [u8]>) -> Result<Option<WeightRow>> {
    loop {
        let row = rows.take()?;
        match row.kind {
            Kind::End => return Ok(None),
            Kind::Cells if !row.is_rule() => return WeightRow::new(row, separator).map(Some),
            _ => {}
        }
    }
}

/// The first row of weights, between the lines on each side of it.
fn read_head(
    rows: &mut Rows,
    base: Base,
) -> Result<(Option<WeightRow>, WeightRow, Option<WeightRow>)> {
    let (mut above, mut next) = (None, next_row(rows, None)?);
    // If no table follows, this is the likeliest attempt at one.
    let mut widest: Option<(usize, Error)> = None;
    while let Some(first) = next {
        next = next_row(rows, None)?;
        if first.is_mostly_numbers() && !next.as_ref().is_some_and(|next| is_above(&first, next)) {
            return Ok((above, first, next));
        }
        let has_digits = |at| first.cells.cell(at).to_string().contains(char::is_numeric);
        let is_widest = widest.as_ref().is_none_or(|(width, _)| first.width() > *width);
        if is_widest && (first.has_weights() || first.fault().is_some_and(has_digits)) {
            let error = Table::new(&first, false, base).check(&first, 0).err();
            widest = error.map(|error| (first.width(), error)).or(widest);
        }
        above = Some(first);
    }
    Err(match (widest, above) {
        (Some((_, error)), _) => error,
        (None, Some(row)) => Error::read(row.line, "found no weights: no line is a row of numbers"),
        (None, None) if rows.is_blank() => Error::read(1, "found no weights: the input is empty"),
        (None, None) => {
            Error::read(1, "found no weights: the input has only comments and separators")
        }
    })
}

/// Whether `row`, for all its numbers, is not of the same table as `next`. A damaged first row
/// passes too, and is found when the table has ended.
fn is_above(row: &WeightRow, next: &WeightRow) -> bool {
    let has_words = row.label.is_some() || row.fault().is_some();
    if !next.is_mostly_numbers() {
        // As `Week 12` is, above a header.
        return has_words && row.reach() != next.reach();
    }
    let lost_label = row.label.is_some() && next.label.is_none() && row.reach() != next.reach();
    let is_size = row.width() <= 2 && row.values.iter().all(|&n| n == next.width() as f64);
    // Judges give the number of tables first.
    let is_count = row.values == [1.0];
    let is_narrow = row.width() < next.width();
    is_numbered_header(row, next)
        || (has_words && row.separator != next.separator)
        || lost_label
        || (is_narrow && (has_words || is_size || is_count || row.indent > next.indent))
}

/// Whether `row` numbers the columns of `next`, and leaves out its index or label.
fn is_numbered_header(row: &WeightRow, next: &WeightRow) -> bool {
    if next.label.is_some() && row.label.is_none() && row.width() == next.width() {
        return true;
    }
    row.width() + 1 == next.width()
        && counts_up(row.values.iter().copied())
        && (row.width() > 1 || row.reach() > 1 || next.values[0] == 0.0)
}

/// Whether `header` has no name for the first number of `first`.
fn shows_index(header: &WeightRow, first: &WeightRow) -> bool {
    let names = header.reach() - header.indent;
    // The last cells of the row may be empty.
    let empty = if header.indent > first.indent { first.source.trail } else { 0 };
    let is_short = (first.width()..=first.width() + empty).contains(&(names + 1))
        && header.separator == first.separator;
    let is_named = is_short && !header.is_spaced() && (names > 1 || header.indent > first.indent);
    let is_numbered = header.width() < first.width() && is_numbered_header(header, first);
    is_numbered || (is_named && !header.has_weights() && first.label.is_none())
}
