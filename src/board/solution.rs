//! A board that is known to be solved.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::{Board, Puzzle, Symmetry};

/// A queen in every row, and none attacks another.
///
/// It displays as the vector of its columns, `1 3 0 2`, and solutions are ordered by that vector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution(Board);

impl Solution {
    /// The caller vouches that `columns` is a solution.
    pub(crate) fn trusted(columns: Vec<u32>) -> Self {
        Solution(Board::from_vector(columns))
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.0.n()
    }

    /// The column of the queen in each row, top row first.
    pub fn columns(&self) -> &[u32] {
        self.0.as_vector().unwrap_or_default()
    }

    /// The solution as a board.
    pub fn board(&self) -> &Board {
        &self.0
    }

    /// How many solutions its class has, under the rotations and reflections that map `puzzle` to
    /// itself: what it stands for in a [unique](crate::Lister::unique) list.
    ///
    /// ```
    /// let puzzle = queens::Puzzle::new(6)?;
    /// assert_eq!(queens::solutions(&puzzle)?.next().unwrap()?.copies(&puzzle), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn copies(&self, puzzle: &Puzzle) -> usize {
        let (symmetries, columns) = (Symmetry::of(puzzle), self.columns());
        symmetries.len() / symmetries.iter().filter(|it| it.image(columns) == columns).count()
    }
}

impl From<Solution> for Board {
    fn from(solution: Solution) -> Self {
        solution.0
    }
}

impl From<Solution> for Vec<u32> {
    /// Its columns, without a copy.
    fn from(solution: Solution) -> Self {
        solution.0.into_vector().unwrap_or_default()
    }
}

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.columns().cmp(other.columns())
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.columns().hash(state);
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.columns().iter().format(" "))
    }
}
