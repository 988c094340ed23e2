//! Text to boards and puzzles.
//!
//! ```text
//! bytes -> characters -> tokens -> rows of cells -> a layout -> an entry
//! decode   source        tokens    scan             layout      vector, grid, squares
//! ```
//!
//! JSON objects, CSPLib files and FEN say what they are, so the scanner hands them to their own
//! readers, as it does tables of regions. All other formats are rows of cells, and differ only in
//! how the rows fit together.

mod argument;
mod cell;
mod chess;
mod csplib;
mod decode;
mod digits;
mod entries;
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
mod tokens;
mod vector;
mod weights;

pub use argument::{parse_size, parse_square};
pub use entries::Entries;
pub use options::{Form, Mark, Purpose, Reader, read};

use crate::board::{MAX_GRID, Puzzle};
use crate::error::Error;
use crate::message::Base;

/// How deeply brackets may nest.
const MAX_DEPTH: usize = 64;
const TOO_DEEP: &str = "brackets nest at most 64 deep";
/// The statuses of `solve` that come without a solution.
const UNSOLVED: [&str; 4] = ["impossible", "unknown", "error", "feasible"];

fn error_at(line: u64, cause: impl Into<String>) -> Error {
    Error::Read { line, cause: cause.into() }
}

/// A user's text for a message: short, on one line, and with nothing that a terminal would obey.
fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let more = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{}{more}`", String::from_iter(shown))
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
