//! Text to boards and puzzles.
//!
//! ```text
//! bytes -> characters -> tokens -> rows of cells -> a layout -> an entry
//! decode   source        tokens    scan, draft      layout      vector, grid, squares
//! ```
//!
//! JSON objects, CSPLib files and FEN say what they are, so the scanner hands them to their own
//! readers, as it does tables of regions. All other formats are rows of cells, and differ only in
//! how the rows fit together.

mod argument;
mod cell;
mod csplib;
mod decode;
mod digits;
mod draft;
mod fen;
mod fields;
mod grid;
mod json;
mod layout;
mod options;
mod regions;
mod row;
mod rows;
mod scan;
mod source;
mod squares;
mod titles;
mod tokens;
mod vector;
mod weights;

use std::io::Read;
use std::iter::FusedIterator;

pub use argument::{parse_size, parse_square};
use layout::{Layout, Previous};
pub use options::{Form, Mark, Purpose, Reader, read};
use row::{Kind, Row};
use rows::Rows;

use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::message::Base;

/// The side of the largest grid.
const MAX_GRID: usize = 10_000;
/// After this many bad boards with no good one between them, the rest is taken for junk.
const MAX_MISTAKES: usize = 100;

fn error_at(line: u64, cause: impl Into<String>) -> Error {
    Error::Read { line, cause: cause.into() }
}

/// One board or puzzle of a text.
#[derive(Clone, Debug)]
pub struct Entry {
    puzzle: Puzzle,
    line: u64,
    base: Base,
    note: Option<&'static str>,
}

impl Entry {
    fn new(puzzle: Puzzle, line: u64, options: &Reader) -> Self {
        Entry { puzzle, line, base: options.base.unwrap_or_default(), note: None }
    }

    /// The puzzle. A board is a puzzle's fixed queens: see [`Puzzle::board`].
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without a copy.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What messages about it should count from.
    pub fn base(&self) -> Base {
        self.base
    }

    /// What the reader inferred, where the user should be told.
    pub fn note(&self) -> Option<&str> {
        self.note
    }
}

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
    fn new(options: Reader, input: R) -> Self {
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
        match end.title.as_deref() {
            _ if self.rows.scanner.unsolved => error_at(1, "none of these results is solved"),
            Some((line, word)) => {
                let cause =
                    "is not a column, a square, a mark of a grid or a row of a square of regions";
                error_at(*line, format!("found no board: {} {cause}", argument::quote(word)))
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
                self.ended = self.mistakes == MAX_MISTAKES;
                Some(entry)
            }
            last => {
                self.ended = true;
                last.err().map(Err)
            }
        }
    }
}

impl<R: Read> FusedIterator for Entries<R> {}
