//! What the fixed queens of a puzzle leave to be done.

use itertools::Itertools;

use super::{Diagonal, Geometry, OPEN_ROW, Puzzle, Rules, Square};
use crate::board::BitSet;
use crate::error::Result;
use crate::runtime::memory;

/// The rows, columns and crossings that are still free, at six bits for each row of the board.
pub(crate) struct Remainder<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) geometry: Geometry<'a>,
    open_rows: usize,
    rows: BitSet,
    columns: BitSet,
    /// Held by a fixed queen, or banned as plain diagonals.
    crossings: BitSet,
}

impl<'a> Remainder<'a> {
    /// `None` if two fixed queens attack each other, or one stands on a blocked square.
    pub(crate) fn of(puzzle: &'a Puzzle) -> Result<Option<Self>> {
        let (n, geometry) = (puzzle.n(), puzzle.geometry());
        let set = |lines: usize| BitSet::new(lines as u64);
        let (rows, columns, crossings) = (set(n)?, set(n)?, set(4 * n)?);
        let mut left = Remainder { puzzle, geometry, open_rows: n, rows, columns, crossings };
        for diagonal in puzzle.banned_diagonals().filter(|_| geometry.has_plain_diagonals()) {
            left.crossings.insert(match diagonal {
                Diagonal::Rising(number) => number as u64,
                Diagonal::Falling(number) => (2 * n + number) as u64,
            });
        }
        for queen in puzzle.board().queens() {
            let is_safe = left.is_open(queen)
                && left.rows.insert(queen.row as u64)
                && left.columns.insert(queen.column as u64);
            if !is_safe {
                return Ok(None);
            }
            geometry
                .crossings(queen)
                .into_iter()
                .for_each(|line| _ = left.crossings.insert(line as u64));
            left.open_rows -= 1;
        }
        Ok(Some(left))
    }

    /// The number of rows without a fixed queen, which is also that of the columns.
    pub(crate) fn open_rows(&self) -> usize {
        self.open_rows
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.puzzle.n()).filter(|&row| !self.rows.contains(row as u64))
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.puzzle.n()).filter(|&column| self.is_open_column(column))
    }

    /// The squares that can take a queen, in reading order.
    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> + '_ {
        let squares = self.rows().cartesian_product(Vec::from_iter(self.columns()));
        squares.map(Square::from).filter(|&square| self.is_open(square))
    }

    #[inline]
    pub(crate) fn is_open_column(&self, column: usize) -> bool {
        !self.columns.contains(column as u64)
    }

    #[inline(always)]
    pub(crate) fn is_open_crossing(&self, crossing: usize) -> bool {
        !self.crossings.contains(crossing as u64)
    }

    /// Whether a square in an open row and an open column can take a queen.
    #[inline(always)]
    pub(crate) fn is_open(&self, square: Square) -> bool {
        let [first, second] = self.geometry.crossings(square);
        self.is_open_crossing(first)
            && self.is_open_crossing(second)
            && !self.puzzle.has_block(square)
            && (self.geometry.rules == Rules::Classic || self.is_otherwise_open(square))
    }

    /// What the crossings leave unsaid under other rules.
    #[inline(never)]
    fn is_otherwise_open(&self, square: Square) -> bool {
        let is_fixed = |near: Square| {
            self.rows.contains(near.row as u64) && self.puzzle.board().has_queen(near)
        };
        (self.geometry.has_plain_diagonals() || !self.puzzle.is_blocked(square))
            && !self.geometry.near(square).any(is_fixed)
    }

    /// Starts to load the crossings that [`is_open`](Self::is_open) will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, square: Square) {
        self.geometry
            .crossings(square)
            .into_iter()
            .for_each(|line| self.crossings.prefetch(line as u64));
    }

    /// The vector of the fixed queens, with [`OPEN_ROW`] in the other rows.
    pub(crate) fn vector(&self) -> Result<Vec<u32>> {
        let mut columns = memory::filled(self.puzzle.n(), OPEN_ROW)?;
        self.puzzle.board().queens().for_each(|queen| columns[queen.row] = queen.column as u32);
        Ok(columns)
    }
}
