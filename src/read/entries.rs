//! Hands out the boards of a text one by one, each from the reader that its layout calls for.

use std::io::Read;
use std::iter::FusedIterator;

use super::layout::{self, Layout, Previous};
use super::options::Reader;
use super::row::{Kind, Row};
use super::rows::Rows;
use super::{Entry, error_at, grid, quote, regions, squares, vector};
use crate::error::{Error, Result};

/// After more than this many bad boards with no good one between them, the rest is taken for junk.
const MAX_MISTAKES: usize = 100;

/// The boards of a text, from [`Reader::read`].
///
/// An error is the last item, unless it is confined to one vector, object or position among
/// others: those that follow are still read.
#[derive(Debug)]
pub struct Entries<R> {
    rows: Rows<R>,
    previous: Previous,
    any_read: bool,
    mistakes: usize,
    ended: bool,
}

impl<R: Read> Entries<R> {
    pub(super) fn new(options: Reader, input: R) -> Self {
        let rows = Rows::new(options, input);
        Entries { rows, previous: None, any_read: false, mistakes: 0, ended: false }
    }

    /// The next board. The outer error ends the text, and the inner one is the board's alone.
    fn board(&mut self) -> Result<Option<Result<Entry>>> {
        loop {
            let layout = layout::decide(&mut self.rows, self.previous)?;
            let mut width = self.rows.peek(0).width();
            let entry = match layout {
                Layout::Skip => {
                    if self.rows.take()?.counts_up() {
                        self.previous = Some((layout, width));
                    }
                    continue;
                }
                Layout::Header(n) => {
                    self.rows.take()?;
                    self.previous = Some((layout, n));
                    continue;
                }
                Layout::Whole => match self.rows.take()? {
                    Row { kind: Kind::Whole(entry), .. } => *entry,
                    _ if self.any_read || self.mistakes > 0 => return Ok(None),
                    end => return Err(self.no_board(&end)),
                },
                Layout::Vector | Layout::Indexed => {
                    let mut row = self.rows.take()?;
                    if matches!(layout, Layout::Indexed) {
                        row.cells.remove(0);
                        width -= 1;
                    }
                    match vector::from_row(row, self.rows.options()) {
                        Err(error) if !self.any_read => return Err(error),
                        entry => entry,
                    }
                }
                Layout::Column => Ok(vector::read_column(&mut self.rows)?),
                Layout::Squares => {
                    let in_series = matches!(self.previous, Some((Layout::Squares, _)));
                    Ok(squares::read(&mut self.rows, in_series)?)
                }
                Layout::Grid(style) => Ok(grid::read(&mut self.rows, style)?),
                Layout::Regions => Ok(regions::read_numbers(&mut self.rows, width)?),
            };
            self.previous = Some((layout, entry.as_ref().map_or(width, |entry| entry.puzzle.n())));
            return Ok(Some(entry.and_then(|entry| self.check_size(entry))));
        }
    }

    fn check_size(&self, entry: Entry) -> Result<Entry> {
        let n = entry.puzzle.n();
        match self.rows.options().size {
            Some(size) if size != n => {
                Err(error_at(entry.line, format!("the board is {n} x {n}, but --size is {size}")))
            }
            _ => Ok(entry),
        }
    }

    fn no_board(&self, end: &Row) -> Error {
        match end.skipped.title.as_deref() {
            _ if self.rows.scanner.unsolved => error_at(1, "none of these results is solved"),
            Some((line, word)) => {
                let cause =
                    "is not a column, a square, a mark of a grid or a row of a square of regions";
                error_at(*line, format!("found no board: {} {cause}", quote(word)))
            }
            None => error_at(1, "found no board: the input is empty"),
        }
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        match self.board() {
            Ok(Some(entry)) => {
                self.any_read |= entry.is_ok();
                self.mistakes = if entry.is_ok() { 0 } else { self.mistakes + 1 };
                self.ended = self.mistakes > MAX_MISTAKES;
                match entry {
                    Err(Error::Read { line, .. }) if self.ended => Some(Err(error_at(
                        line,
                        "over 100 bad boards in a row; the rest is not read",
                    ))),
                    entry => Some(entry),
                }
            }
            last => {
                self.ended = true;
                last.err().map(Err)
            }
        }
    }
}

impl<R: Read> FusedIterator for Entries<R> {}
