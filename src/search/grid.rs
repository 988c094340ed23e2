//! A puzzle cut down to its open squares, so that a huge board with few open rows is small.

use std::collections::HashMap;

use crate::board::{Remainder, Square};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::memory;

/// The most open rows that exact search takes.
pub(crate) const MAX_OPEN_ROWS: usize = 4096;

pub(crate) fn check_open_rows(open_rows: usize) -> Result<()> {
    if open_rows <= MAX_OPEN_ROWS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "exact search takes at most 4,096 open rows, not {open_rows}; solve finds one solution by \
         local search at any size"
    )))
}

/// An open square, as the numbers of its row, its column and its two diagonals. All lines share
/// one numbering: the rows come first, and then the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(super) lines: [u32; 4],
}

impl Candidate {
    #[inline]
    pub(super) fn row_and_column(self) -> [usize; 2] {
        [self.lines[0] as usize, self.lines[1] as usize]
    }

    /// Whether the two share no line.
    #[inline]
    pub(super) fn fits(self, other: Candidate) -> bool {
        (0..4).fold(true, |fits, kind| fits & (self.lines[kind] != other.lines[kind]))
    }
}

pub(crate) struct Grid {
    /// The open rows and columns of the board, in order.
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
    /// In reading order.
    pub(crate) squares: Vec<Candidate>,
    /// The number of lines of all kinds.
    pub(super) lines: usize,
}

impl Grid {
    pub(crate) fn new(remainder: &Remainder, control: &Control) -> Result<Self> {
        check_open_rows(remainder.open_rows())?;
        let (rows, columns): (Vec<_>, Vec<_>) =
            (remainder.rows().collect(), remainder.columns().collect());
        let (n, exact) = (remainder.puzzle.n(), 2 * rows.len());
        let (mut squares, mut diagonals) = (Vec::new(), HashMap::new());
        for (i, &row) in rows.iter().enumerate() {
            control.check()?;
            for (j, &column) in columns.iter().enumerate() {
                let square = Square::new(row, column);
                if remainder.is_open(square) {
                    let [rising, falling] = square.diagonals(n).map(|diagonal| {
                        let next = exact + diagonals.len();
                        *diagonals.entry(diagonal).or_insert(next)
                    });
                    let lines = [i, rows.len() + j, rising, falling].map(|line| line as u32);
                    memory::push(&mut squares, Candidate { lines })?;
                }
            }
        }
        Ok(Grid { rows, columns, squares, lines: exact + diagonals.len() })
    }

    /// The places of a square's row and column among the open ones.
    pub(crate) fn indices(&self, candidate: Candidate) -> [usize; 2] {
        let [row, column] = candidate.row_and_column();
        [row, column - self.rows.len()]
    }

    pub(crate) fn square(&self, candidate: Candidate) -> Square {
        let [row, column] = self.indices(candidate);
        Square::new(self.rows[row], self.columns[column])
    }

    /// The row or column with the fewest of `squares`, and their number. `None` if the squares
    /// leave one of the `unfilled` rows, or as many columns, empty.
    pub(super) fn scarcest_line(
        &self,
        squares: &[Candidate],
        unfilled: usize,
    ) -> Option<(usize, u32)> {
        let mut counts = vec![0u32; 2 * self.rows.len()];
        squares
            .iter()
            .flat_map(|square| square.row_and_column())
            .for_each(|line| counts[line] += 1);
        let lines = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
        let is_covered = lines.clone().count() == 2 * unfilled;
        lines.min_by_key(|&(_, count)| count).filter(|_| is_covered)
    }
}

/// Moves the squares that a queen leaves open to the front, and returns them.
pub(super) fn left_by(queen: Candidate, squares: &mut [Candidate]) -> &mut [Candidate] {
    let mut kept = 0;
    for i in 0..squares.len() {
        let fits = squares[i].fits(queen);
        squares.swap(kept, i);
        kept += usize::from(fits);
    }
    &mut squares[..kept]
}
