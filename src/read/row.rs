//! A row: the cells of one line, one pair of brackets or one string of a list.

use super::cell::{self, BLANK, DASH, Marks};
use super::{Entry, error_at, quote};
use crate::error::{Error, Result};

/// What stands between a row and the one before, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// They share a line or a list.
    #[default]
    Joined,
    Line,
    /// Empty lines, comments or a frame.
    Blank,
    /// A title, or the end of a list. No board reaches across it.
    Break,
}

#[derive(Debug, Default)]
pub(super) enum Kind {
    #[default]
    Cells,
    /// The cells are the rows and columns of squares, as in `0,1 1,3`.
    Pairs,
    /// The cells are the files and ranks of chess names.
    Chess,
    /// A board in a format that needs no help from the rows around it.
    Whole(Box<Result<Entry>>),
    /// The text can be read no further.
    Failed(Box<Error>),
    End,
}

/// Where the words of a title stand, as cells of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Heading {
    /// Empty cells before the first word.
    pub lead: usize,
    pub words: usize,
}

/// What the scanner dropped between a row and the one before.
#[derive(Debug, Default)]
pub(super) struct Skipped {
    /// Lines of nothing but separators: just below the row before, and just above this one.
    pub empty_below_last: usize,
    pub empty_above: usize,
    /// The line and the telling word of the first title.
    pub title: Option<Box<(u64, String)>>,
    /// The line and the word of a title that looks like a mistyped entry.
    pub slip: Option<Box<(u64, String)>>,
    /// The last title, which may have been a row of the table.
    pub heading: Heading,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub kind: Kind,
    pub line: u64,
    pub gap: Gap,
    pub cells: Vec<u32>,
    pub marks: Marks,
    /// Empty cells before and after `cells`. They may be squares, or lie beyond the board.
    pub lead: usize,
    pub trail: usize,
    pub skipped: Skipped,
    /// The bracket that closed it.
    pub bracket: Option<char>,
    /// Its cells were written without spaces.
    pub together: bool,
    /// It is one repeated character, like `-----`, so it may be a line that was drawn.
    pub rule: bool,
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has cells that may belong with those of the row before.
    pub fn continues(&self) -> bool {
        matches!(self.kind, Kind::Cells) && self.gap != Gap::Break
    }

    /// Fails if a mistyped entry came before it. Beside a list with an entry on each line,
    /// skipping that as a title would leave another board.
    pub fn refuse_slip(&self) -> Result<()> {
        let Some((line, word)) = self.skipped.slip.as_deref() else { return Ok(()) };
        Err(error_at(*line, format!("{} is not a column or a square", quote(word))))
    }

    pub fn has_blanks(&self) -> bool {
        self.lead + self.trail > 0 || self.marks.has(BLANK)
    }

    /// Whether it may be a row of a grid, with labels at its ends.
    pub fn may_be_grid(&self) -> bool {
        self.width() < 3 || cell::fit_a_grid(&self.cells[1..self.width() - 1])
    }

    /// Whether it is an index, and then a vector of `n` columns that no grid could hold.
    pub fn is_indexed(&self, n: usize) -> bool {
        matches!(self.kind, Kind::Cells)
            && n > 2
            && (self.lead, self.width()) == (0, n + 1)
            && !self.marks.need_a_grid()
            && !cell::fit_a_grid(&self.cells[1..])
    }

    pub fn is_pair(&self) -> bool {
        self.bracket.is_some() && self.width() == 2 && self.marks.is_empty()
    }

    /// Its entry, if it may be a line of a vector that is written downwards.
    pub fn lone_entry(&self) -> Option<u32> {
        match self.cells[..] {
            _ if self.bracket.is_some() || !matches!(self.kind, Kind::Cells) => None,
            [cell] if cell == DASH || cell::is_number(cell) => Some(cell),
            _ => self.as_decimal(),
        }
    }

    /// The number that a row such as `100` also is.
    pub fn as_decimal(&self) -> Option<u32> {
        let bits = self.together && self.marks.is_empty() && self.width() <= 10;
        bits.then(|| self.cells.iter().fold(0, |number, bit| number * 10 + bit))
    }

    /// Whether it numbers columns, from 0 or 1. Two cells could be a row of a 0/1 grid, unless an
    /// empty corner comes first.
    pub fn counts_up(&self) -> bool {
        let long = self.width() > 2 || self.lead > 0 && self.width() == 2;
        long && self.cells[0] <= 1 && self.cells.iter().zip(self.cells[0]..).all(|(&a, b)| a == b)
    }
}

/// Whether `cells` holds each of 0 to n - 1, or each of 1 to n.
pub(super) fn is_permutation(cells: &[u32]) -> bool {
    let first = u32::from(!cells.contains(&0));
    let mut seen = Vec::new();
    if seen.try_reserve_exact(cells.len().div_ceil(64)).is_err() {
        return false;
    }
    seen.resize(cells.len().div_ceil(64), 0u64);
    cells.iter().map(|&cell| (cell - first) as usize).all(|at| {
        at < cells.len() && {
            seen[at / 64] ^= 1 << (at % 64);
            seen[at / 64] >> (at % 64) & 1 == 1
        }
    })
}
