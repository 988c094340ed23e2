//! Gathers rows of weights, and tells them from labels by the shape of the whole.

use super::number::{self, Marks};
use super::row::Row;
use crate::board::{MAX_WEIGHTS, Weights};
use crate::error::{Error, Result};
use crate::memory;
use crate::message::Base;
use crate::read::{error_at, quote};

pub(super) struct Table {
    base: Base,
    pub separator: u8,
    indent: usize,
    has_labels: bool,
    /// The header has no name for the first column of numbers, so that is an index.
    has_index: bool,
    width: usize,
    rows: usize,
    last_line: u64,
    values: Vec<f64>,
    marks: Marks,
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3.
pub(super) fn counts_up(values: impl Iterator<Item = f64> + Clone) -> bool {
    [0, 1].into_iter().any(|first| values.clone().zip(first..).all(|(it, i)| it == f64::from(i)))
}

impl Table {
    /// An empty table whose rows are laid out as `first` is.
    pub fn new(first: &Row, has_index: bool, base: Base) -> Self {
        Table {
            base,
            separator: first.separator,
            indent: first.indent,
            has_labels: first.label.is_some(),
            has_index,
            width: first.width(),
            rows: 0,
            last_line: first.line,
            values: Vec::new(),
            marks: Marks::default(),
        }
    }

    /// Whether `row` has as many cells as the table's rows have.
    pub fn spans(&self, row: &Row) -> bool {
        row.reach() == self.start() + self.width
    }

    /// The number of cells before the first number of a row.
    fn start(&self) -> usize {
        self.indent + usize::from(self.has_labels)
    }

    pub fn is_square(&self) -> bool {
        self.rows + usize::from(self.has_index) == self.width
    }

    pub fn push(&mut self, row: &Row) -> Result<()> {
        if self.width > MAX_WEIGHTS + 1 {
            return Err(error_at(row.line, "a table of weights has at most 10,000 columns"));
        }
        if let Some(error) = self.mistake(row, self.rows) {
            return Err(error);
        }
        self.last_line = row.line;
        if self.rows > self.width {
            return Err(self.not_square("more than "));
        }
        let mut marks = std::mem::take(&mut self.marks);
        for (column, &value) in row.values.iter().enumerate() {
            let cell = row.cell(column);
            marks.see(cell, || (row.line, self.name(self.rows, column, cell)));
            memory::push(&mut self.values, value)?;
        }
        (self.marks, self.rows) = (marks, self.rows + 1);
        Ok(())
    }

    /// Why `row` cannot follow the rows so far.
    pub fn mistake_below(&self, row: &Row) -> Option<Error> {
        self.mistake(row, self.rows)
    }

    /// Why `row` cannot be the row with this `index`.
    pub fn mistake(&self, row: &Row, index: usize) -> Option<Error> {
        let refuse = |column, cell: &str| {
            let complaint = number::complaint(cell);
            error_at(row.line, format!("{}, {complaint}", self.name(index, column, cell)))
        };
        let name = format!("row {}", index + self.base.offset());
        let lead = row.reach() - row.width();
        let cause = match (row.label(), row.fault()) {
            (Some(word), _) if !self.has_labels => {
                let word = word.split(' ').next().filter(|_| row.is_spaced()).unwrap_or(word);
                return Some(refuse(row.indent.saturating_sub(self.indent), word));
            }
            (Some(label), _) if ["total", "sum"].contains(&&*label.to_lowercase()) => {
                format!("{name} is named {}; save the weights without totals", quote(label))
            }
            (None, _) if self.has_labels => format!("{name} has no label, as the first row has"),
            _ if lead > self.start() && !row.is_spaced() && row.width() < self.width => {
                return Some(refuse(0, ""));
            }
            (_, Some(column)) => return Some(refuse(column, row.cell(column))),
            _ if row.width() < self.width => {
                let (cell, width) = (self.name(index, row.width(), ""), self.columns());
                format!("{cell}: the row is shorter than the first, which has {width} numbers")
            }
            _ if row.width() > self.width => {
                let cell = self.name(index, self.width, row.cell(self.width));
                format!("{cell}, but the first row has only {} numbers", self.columns())
            }
            _ if lead != self.start() && self.separator != b' ' && !row.is_spaced() => {
                format!("{name} does not start in the same column as the first row")
            }
            _ => return None,
        };
        Some(error_at(row.line, cause))
    }

    fn columns(&self) -> usize {
        self.width - usize::from(self.has_index)
    }

    fn name(&self, row: usize, column: usize, cell: &str) -> String {
        let text = if cell.is_empty() { "empty".to_owned() } else { quote(cell) };
        let row = row + self.base.offset();
        match column.checked_sub(self.has_index.into()) {
            Some(column) => format!("row {row}, column {} is {text}", column + self.base.offset()),
            None => format!("the index of row {row} is {text}"),
        }
    }

    fn not_square(&self, more: &str) -> Error {
        let shape = format!("{more}{} x {}", self.rows, self.columns());
        let cause = format!("the weights are {shape} (rows x columns), not square");
        // Labels such as years cannot be told from weights, so only the user can drop them.
        let spare = match self.rows.checked_signed_diff(self.columns()) {
            Some(1) if more.is_empty() => "row",
            Some(-1) if self.rows > 1 => "column",
            _ => return error_at(self.last_line, cause),
        };
        let advice = format!("if the first {spare} holds labels, remove it or make them words");
        error_at(self.last_line, format!("{cause}; {advice}"))
    }

    /// Drops a row or column of numbers that only counts, if that leaves a square.
    pub fn finish(mut self) -> Result<Weights> {
        let (rows, width) = (self.rows, self.width);
        let side = self.values.iter().copied().step_by(width);
        // A chessboard numbers its rows from the bottom.
        let side_counts = counts_up(side.clone()) || counts_up(side.rev());
        let top_counts = counts_up(self.values[..width].iter().copied());
        if rows + 1 == width && side_counts && (rows > 1 || self.has_index) {
            for row in 0..rows {
                self.values.copy_within(row * width + 1..(row + 1) * width, row * rows);
            }
            self.values.truncate(rows * rows);
        } else if self.has_index && self.is_square() {
            let cause = "the first column has no heading, yet does not count from 0 or 1";
            return Err(error_at(self.last_line, cause));
        } else if rows == width + 1 && top_counts && !self.has_index {
            self.values.drain(..width);
        } else if !self.is_square() {
            return Err(self.not_square(""));
        }
        if let Some((line, cell)) = self.marks.doubt(self.separator) {
            let advice =
                "save the table with one kind of decimal point and no thousands separators";
            return Err(error_at(line, format!("{cell}, a fraction or thousands; {advice}")));
        }
        self.values.shrink_to_fit();
        Weights::new(rows.min(width), self.values)
    }
}
