//! Hands a puzzle to the method that was chosen for it.

use super::complete::{checked, complete, conflict};
use super::{Method, Outcome, Solver, best, construct, first, local};
use crate::board::{Puzzle, Remainder};
use crate::control::Control;
use crate::error::Result;
use crate::model::{self, Answer, IlpSolver, Model, Statistics};

pub(super) struct Run<'a> {
    pub(super) solver: &'a Solver,
    pub(super) method: Method,
    /// Which of local and exact search had the last turn.
    pub(super) settled_by: Method,
    pub(super) statistics: Statistics,
}

impl Run<'_> {
    pub(super) fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome> {
        let Solver { control, objective, .. } = self.solver;
        if self.solver.first {
            return first::first(puzzle, control, |puzzle| self.any(puzzle));
        }
        match (self.any(puzzle)?, objective) {
            (Outcome::Solved(start), Some(objective)) if self.method != Method::Ilp => {
                self.believe(best::search(puzzle, objective, &start, control)?, puzzle)
            }
            (outcome, _) => Ok(outcome),
        }
    }

    /// Any solution; by the 0-1 program with weights, the best.
    fn any(&mut self, puzzle: &Puzzle) -> Result<Outcome> {
        let (n, Solver { control, seed, .. }) = (puzzle.n(), self.solver);
        match (self.method, why_impossible(n)) {
            (Method::Ilp, _) => self.integer_program(puzzle),
            (_, Some(reason)) if puzzle.is_open() => Ok(Outcome::Impossible(reason.into())),
            (Method::Construct | Method::Auto, _) if puzzle.is_open() => {
                construct::construct(n, control).map(Outcome::Solved)
            }
            (Method::Local, _) if puzzle.is_open() => {
                local::search(n, seed.unwrap_or(0), control).map(Outcome::Solved)
            }
            (method, _) => complete(puzzle, method, *seed, control, &mut self.settled_by),
        }
    }

    fn integer_program(&mut self, puzzle: &Puzzle) -> Result<Outcome> {
        let Solver { control, objective, solver, .. } = self.solver;
        let model = Model { puzzle, objective: objective.as_ref() };
        let answer = match solver.unwrap_or_default() {
            IlpSolver::Builtin => model::builtin::solve(model, control)?,
            other => model::outside::solve(model, other, control)?,
        };
        self.believe(answer, puzzle)
    }

    /// Checks an exact solver's answer.
    fn believe(
        &mut self,
        (answer, statistics): (Answer, Statistics),
        puzzle: &Puzzle,
    ) -> Result<Outcome> {
        self.statistics = statistics;
        // The best so far comes when the time is up, and must still be checked.
        let control = &Control::new();
        let checked = |columns| checked(columns, puzzle, control);
        Ok(match answer {
            Answer::Solved(columns) => Outcome::Solved(checked(columns)?),
            Answer::OutOfTime(best) => Outcome::out_of_time(best.map(checked).transpose()?),
            Answer::Infeasible => Outcome::Impossible(match Remainder::of(puzzle)? {
                None => conflict(puzzle, control)?,
                Some(remainder) => crate::search::short_reason(&remainder, control)?
                    .unwrap_or_else(|| "the 0-1 program is infeasible".into()),
            }),
        })
    }
}

/// The proof for each of the two open boards that have no solution.
fn why_impossible(n: usize) -> Option<&'static str> {
    match n {
        2 => Some("on a 2 x 2 board, a queen attacks every other square"),
        3 => Some(
            "on a 3 x 3 board, the middle row's queen leaves at most one column \
             for the other two rows",
        ),
        _ => None,
    }
}
