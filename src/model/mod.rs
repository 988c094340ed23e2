//! The 0-1 program: a binary variable for each square, and a constraint for each line.

#[cfg_attr(not(feature = "ilp"), path = "builtin/absent.rs")]
pub(crate) mod builtin;
mod export;
pub(crate) mod outside;
#[cfg(test)]
mod testing;

use std::fmt;

use itertools::{Either, chain};

use crate::board::{Diagonal, Objective, Puzzle, Square};
use crate::choice::choices;

pub use export::{Exporter, ModelFormat};

/// What solves the 0-1 program. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IlpSolver {
    /// The solver in this crate.
    #[default]
    Builtin,
    /// The `highs` program on the PATH.
    Highs,
    /// The `cbc` program on the PATH.
    Cbc,
}

choices!(IlpSolver, "a solver": Builtin = "builtin", Highs = "highs", Cbc = "cbc");

/// A puzzle as a 0-1 program. Nothing is stored: exports and solvers walk its lines.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) objective: Option<&'a Objective>,
}

/// Squares of which a solution uses exactly one, or at most one. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Row(usize),
    Column(usize),
    Diagonal(Diagonal),
}

impl Model<'_> {
    pub(crate) fn n(self) -> usize {
        self.puzzle.n()
    }

    /// The rows, the columns, then the diagonals of both directions that have two squares or more.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> + Clone + use<> {
        let n = self.n();
        let diagonals = 1..(2 * n).saturating_sub(2);
        chain!(
            (0..n).map(Line::Row),
            (0..n).map(Line::Column),
            diagonals.clone().map(Diagonal::Rising).map(Line::Diagonal),
            diagonals.map(Diagonal::Falling).map(Line::Diagonal),
        )
    }

    /// Those of [`Self::lines`] that hold `square`.
    pub(crate) fn lines_through(self, square: Square) -> impl Iterator<Item = Line> + use<> {
        let n = self.n();
        let is_long = move |diagonal: &Diagonal| diagonal.squares(n).nth(1).is_some();
        let diagonals = square.diagonals(n).into_iter().filter(is_long).map(Line::Diagonal);
        chain!([Line::Row(square.row), Line::Column(square.column)], diagonals)
    }

    /// The least and the most that a square's variable may be. A fixed queen on a blocked square
    /// has a least of 1 and a most of 0.
    pub(crate) fn bounds(self, square: Square) -> [u8; 2] {
        [self.puzzle.board().has_queen(square).into(), (!self.puzzle.is_blocked(square)).into()]
    }
}

impl Line {
    /// Whether it must hold a queen.
    pub(crate) fn is_exact(self) -> bool {
        !matches!(self, Line::Diagonal(_))
    }

    pub(crate) fn squares(self, n: usize) -> impl Iterator<Item = Square> {
        match self {
            Line::Row(row) => Either::Left(Either::Left((0..n).map(move |c| Square::new(row, c)))),
            Line::Column(c) => Either::Left(Either::Right((0..n).map(move |r| Square::new(r, c)))),
            Line::Diagonal(diagonal) => Either::Right(diagonal.squares(n)),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Line::Row(row) => write!(f, "row_{row}"),
            Line::Column(column) => write!(f, "column_{column}"),
            Line::Diagonal(Diagonal::Rising(number)) => write!(f, "rising_{number}"),
            Line::Diagonal(Diagonal::Falling(number)) => write!(f, "falling_{number}"),
        }
    }
}

/// What an exact solver came to. Cancelling, a crash and a missing program are errors instead.
#[derive(Debug)]
pub(crate) enum Answer {
    /// A solution, and with an objective a proven best one. The caller checks it.
    Solved(Vec<u32>),
    /// Proven to have no solution.
    Infeasible,
    /// The time ran out, perhaps with a best solution so far.
    OutOfTime(Option<Vec<u32>>),
}

/// What a solver counted, by name in the plural: `("nodes", 12)`.
pub(crate) type Statistics = Vec<(&'static str, u64)>;
