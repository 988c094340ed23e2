//! Where a table ends, given its first line and how its rows are labelled.

use std::io::Read;
use std::ops::Range;

use super::labels::count_on;
use super::line::Line;
use super::lines::Lines;
use super::table::Table;
use super::words::is_entry;
use crate::error::Result;
use crate::read::row::Gap;
use crate::read::rows::GLANCE;

/// One way to take a table from the lines.
pub(super) struct Cut {
    pub rows: Range<usize>,
    /// The labels of each row: none, one on the left, or one on each side.
    labels: usize,
    /// The cells of the first row.
    pub n: usize,
    /// No line follows that could go on with a vector that is written downwards.
    closed: bool,
    /// The widest gap between its rows.
    pub spacing: Gap,
}

impl Cut {
    /// The lines from `first` that are about as wide as it, and one more than a square needs if
    /// that seems to belong with them.
    pub fn new<R: Read>(lines: &mut Lines<R>, first: usize, labels: usize) -> Result<Option<Cut>> {
        let Some(top) = lines.get(first)?.filter(|line| line.count > labels) else {
            return Ok(None);
        };
        let (rows, n) = (first..first + 1, top.width(labels));
        let mut cut = Cut { rows, labels, n, closed: false, spacing: Gap::Line };
        while cut.rows.len() <= n && cut.takes_next(lines)? {
            cut.spacing = cut.spacing.max(lines.seen[cut.rows.end].gap);
            cut.rows.end += 1;
            if cut.rows.len() > GLANCE {
                lines.source.progress();
            }
        }
        let next = lines.seen.get(cut.rows.end);
        cut.closed = next.map_or(lines.at_end, |next| !next.words().all(is_entry));
        let mirrored = |line: &Line| line.words().next() == line.words().next_back();
        let fits = (labels == 0 || cut.rows.len() > 1)
            && (labels < 2 || lines.seen[cut.rows.clone()].iter().all(mirrored));
        Ok(fits.then_some(cut))
    }

    pub fn of<'a>(&self, lines: &'a [Line]) -> Table<'a> {
        let Cut { labels, n, closed, .. } = *self;
        Table { rows: &lines[self.rows.clone()], labels, n, closed }
    }

    fn takes_next<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        if lines.get(self.rows.end)?.is_none() {
            return Ok(false);
        }
        let (above, next) = (&lines.seen[self.rows.end - 1], &lines.seen[self.rows.end]);
        if next.gap == Gap::Break || next.is_together(self.labels) != above.is_together(self.labels)
        {
            Ok(false)
        } else if self.labels > 0 {
            Ok(count_on(above, next))
        } else if self.rows.len() < self.n {
            self.takes_row(lines)
        } else {
            self.takes_surplus(lines)
        }
    }

    /// Whether the next line is one of the rows that the square still lacks.
    fn takes_row<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        let (table, next) = (self.of(&lines.seen), &lines.seen[self.rows.end]);
        let off_by = next.width(0).abs_diff(self.n);
        Ok(off_by == 0
            || off_by < 3 && (self.rows.len() > GLANCE || table.shares_names(next))
            || next.gap <= self.spacing && self.takes_odd_row(lines)?)
    }

    /// Whether the next line is a row despite its width: it is the only such line, and either a
    /// full row follows it, or it ends the square and repeats its names.
    fn takes_odd_row<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        let is_full = |line: &Line| line.gap <= Gap::Line && line.width(0) == self.n;
        let goes_on = lines.get(self.rows.end + 1)?.is_some_and(is_full);
        let (table, next) = (self.of(&lines.seen), &lines.seen[self.rows.end]);
        let is_last = self.rows.len() + 1 == self.n;
        Ok(table.odd_rows() == 0 && (goes_on || is_last && table.shares_names(next)))
    }

    /// Whether the line below the square goes on with it, and is not a title or the next size.
    fn takes_surplus<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool> {
        let (table, next) = (self.of(&lines.seen), &lines.seen[self.rows.end]);
        let is_size = next.width(0) != self.n && next.size() == Some(self.n);
        Ok(next.gap <= self.spacing
            && !is_size
            && (table.shares_names(next)
                || table.is_titled_grid(next)
                || self.has_rows_below(lines)?))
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
}
