//! Solutions that have been found and not yet asked for.
//!
//! One step of a search can find thousands. Only their open rows are kept, so that on a huge board
//! they do not take a whole vector each.

use std::collections::VecDeque;

use crate::board::{Puzzle, Remainder, Solution};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Waiting {
    open_rows: Vec<usize>,
    /// A solution's vector, right in the rows that are fixed.
    fixed: Vec<u32>,
    /// The columns in the open rows of each solution in turn.
    columns: VecDeque<u32>,
    len: u64,
}

impl Waiting {
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self> {
        let Some(remainder) = Remainder::of(puzzle)? else { return Ok(Self::default()) };
        let (open_rows, fixed) = (remainder.rows().collect(), remainder.vector()?);
        Ok(Waiting { open_rows, fixed, ..Self::default() })
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn push(&mut self, columns: &[u32]) {
        self.columns.extend(self.open_rows.iter().map(|&row| columns[row]));
        self.len += 1;
    }

    pub(super) fn pop(&mut self) -> Option<Solution> {
        self.len = self.len.checked_sub(1)?;
        let mut vector = self.fixed.clone();
        for (&row, column) in self.open_rows.iter().zip(self.columns.drain(..self.open_rows.len()))
        {
            vector[row] = column;
        }
        Some(Solution::trusted(vector))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_open_rows_are_kept() {
        let puzzle = Puzzle::new(8).unwrap().with_queens([(3, 3), (4, 1)]).unwrap();
        let (all, mut waiting) =
            (crate::testing::reference(&puzzle), Waiting::new(&puzzle).unwrap());
        all.iter().for_each(|solution| waiting.push(solution.columns()));
        assert_eq!((waiting.len(), waiting.columns.len()), (2, 2 * 6));
        assert_eq!(std::iter::from_fn(|| waiting.pop()).collect::<Vec<_>>(), all);
    }
}
