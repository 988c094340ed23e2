//! The rows of a text, with a look ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::options::Reader;
use super::row::{Kind, Row};
use super::scan::Scanner;
use crate::error::Result;

/// Rows enough to tell what a run of lone cells or of pairs is.
pub(super) const GLANCE: usize = 32;

#[derive(Debug)]
pub(super) struct Rows<R> {
    pub scanner: Scanner<R>,
    /// Read and not yet taken. Nothing follows the end or a failure.
    pub ahead: VecDeque<Row>,
}

impl<R: Read> Rows<R> {
    pub fn new(options: Reader, input: R) -> Self {
        Rows { scanner: Scanner::new(options, input), ahead: VecDeque::new() }
    }

    pub fn options(&self) -> &Reader {
        &self.scanner.options
    }

    /// The row that comes `index` after the next, or the last if there are fewer.
    pub fn peek(&mut self, index: usize) -> &Row {
        let last = |row: &Row| matches!(row.kind, Kind::End | Kind::Failed(_));
        while self.ahead.len() <= index && !self.ahead.back().is_some_and(last) {
            self.ahead.push_back(self.scanner.row());
        }
        &self.ahead[index.min(self.ahead.len() - 1)]
    }

    pub fn take(&mut self) -> Result<Row> {
        match self.ahead.pop_front().unwrap_or_else(|| self.scanner.row()) {
            Row { kind: Kind::Failed(error), .. } => Err(*error),
            row => Ok(row),
        }
    }

    /// Takes the next row if it is `wanted`. A failure counts, since it may have been.
    pub fn take_if(&mut self, wanted: impl FnOnce(&Row) -> bool) -> Result<Option<Row>> {
        let row = self.peek(0);
        let take = matches!(row.kind, Kind::Failed(_)) || wanted(row);
        take.then(|| self.take()).transpose()
    }
}
