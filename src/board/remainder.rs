//! What the fixed queens of a puzzle leave to be done.

use super::{Diagonal, OPEN_ROW, Puzzle, Square};
use crate::bits::BitSet;
use crate::error::Result;
use crate::memory;

/// The rows, columns and diagonals that are still free, at six bits for each row of the board.
pub(crate) struct Remainder<'a> {
    pub(crate) puzzle: &'a Puzzle,
    open_rows: usize,
    rows: BitSet,
    columns: BitSet,
    /// Held by a fixed queen, or banned.
    rising: BitSet,
    falling: BitSet,
}

impl<'a> Remainder<'a> {
    /// `None` if two fixed queens attack each other, or one stands on a blocked square.
    pub(crate) fn of(puzzle: &'a Puzzle) -> Result<Option<Self>> {
        let n = puzzle.n();
        let set = |lines: usize| BitSet::new(lines as u64);
        let (rows, columns, rising, falling) = (set(n)?, set(n)?, set(2 * n)?, set(2 * n)?);
        let mut left = Remainder { puzzle, open_rows: n, rows, columns, rising, falling };
        for diagonal in puzzle.banned_diagonals() {
            left.close(diagonal);
        }
        for queen in puzzle.board().queens() {
            let is_safe = left.rows.insert(queen.row as u64)
                && left.columns.insert(queen.column as u64)
                && queen.diagonals(n).into_iter().all(|diagonal| left.close(diagonal));
            if !is_safe {
                return Ok(None);
            }
            left.open_rows -= 1;
        }
        Ok((!puzzle.blocks().any(|block| puzzle.board().has_queen(block))).then_some(left))
    }

    /// Returns whether it was open.
    fn close(&mut self, diagonal: Diagonal) -> bool {
        match diagonal {
            Diagonal::Rising(number) => self.rising.insert(number as u64),
            Diagonal::Falling(number) => self.falling.insert(number as u64),
        }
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

    #[inline]
    pub(crate) fn is_open_column(&self, column: usize) -> bool {
        !self.columns.contains(column as u64)
    }

    /// Whether a square in an open row and an open column can take a queen.
    #[inline]
    pub(crate) fn is_open(&self, square @ Square { row, column }: Square) -> bool {
        !self.rising.contains((row + column) as u64)
            && !self.falling.contains((row + self.puzzle.n() - 1 - column) as u64)
            && !self.puzzle.has_block(square)
    }

    /// Starts to load the diagonals that [`is_open`](Self::is_open) will read.
    #[inline]
    pub(crate) fn prefetch(&self, Square { row, column }: Square) {
        self.rising.prefetch((row + column) as u64);
        self.falling.prefetch((row + self.puzzle.n() - 1 - column) as u64);
    }

    /// The vector of the fixed queens, with [`OPEN_ROW`] in the other rows.
    pub(crate) fn vector(&self) -> Result<Vec<u32>> {
        let mut columns = memory::filled(self.puzzle.n(), OPEN_ROW)?;
        self.puzzle.board().queens().for_each(|queen| columns[queen.row] = queen.column as u32);
        Ok(columns)
    }
}
