//! The 0-1 program: a binary variable for each square, and a constraint for each line.

#[cfg_attr(not(feature = "ilp"), path = "builtin/absent.rs")]
pub(crate) mod builtin;
mod export;
mod line;
pub(crate) mod outside;
#[cfg(test)]
mod testing;

use crate::board::{Objective, Puzzle, Square};
use crate::error::{Error, Result, choices};

pub(crate) use export::MAX_MODEL_ROWS;
pub use export::{Exporter, ModelFormat, export};
pub(crate) use line::Line;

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

impl<'a> Model<'a> {
    pub(crate) fn n(self) -> usize {
        self.puzzle.n()
    }

    /// The number of a square's variable in a whole model, where the format has no names.
    pub(crate) fn number(self, square: Square) -> usize {
        square.row * self.n() + square.column + 1
    }

    /// The rows, the columns, and then whatever else the rules limit.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> + Clone + use<> {
        Line::all(self.puzzle.geometry())
    }

    /// Those of [`Self::lines`] that hold `square`.
    pub(crate) fn lines_through(self, square: Square) -> impl Iterator<Item = Line> + use<> {
        Line::through(square, self.puzzle.geometry())
    }

    pub(crate) fn squares(self, line: Line) -> impl Iterator<Item = Square> + 'a {
        line.squares(self.puzzle.geometry())
    }

    /// The least and the most that a square's variable may be. A fixed queen on a blocked square
    /// has a least of 1 and a most of 0.
    pub(crate) fn bounds(self, square: Square) -> [u8; 2] {
        [self.puzzle.board().has_queen(square).into(), (!self.puzzle.is_blocked(square)).into()]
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
    /// The memory ran out, with this best solution so far.
    OutOfMemory(Vec<u32>),
}

impl Answer {
    /// What a search for ever better solutions comes to, when it has `ended` with this `best` one.
    pub(crate) fn of(ended: Result<()>, best: Option<Vec<u32>>) -> Result<Self> {
        match (ended, best) {
            (Ok(()), best) => Ok(best.map_or(Answer::Infeasible, Answer::Solved)),
            (Err(Error::TimeLimit), best) => Ok(Answer::OutOfTime(best)),
            (Err(Error::OutOfMemory { .. }), Some(best)) => Ok(Answer::OutOfMemory(best)),
            (Err(error), _) => Err(error),
        }
    }
}
