//! Hands a puzzle to the method that was chosen for it.

use super::complete::{checked, complete, conflict};
use super::{Conclusion, Method, Solver, best, construct, first, linear, local};
use crate::board::{Puzzle, Reason, Remainder, Rules, Solution};
use crate::error::Result;
use crate::model::{self, Answer, IlpSolver, Model};
use crate::proof::Proof;
use crate::runtime::Control;

pub(super) struct Run<'a> {
    pub(super) solver: &'a Solver,
    /// The solver's, with statistics of this run's own.
    pub(super) control: &'a Control,
    pub(super) method: Method,
    /// The method that [`Method::Auto`] came to.
    pub(super) settled_by: Method,
    /// For the first search, which is the one that settles whether there is any solution.
    pub(super) proof: Option<&'a Proof<'a>>,
}

impl Run<'_> {
    pub(super) fn solve(&mut self, puzzle: &Puzzle) -> Result<Conclusion> {
        let (control, objective) = (self.control, &self.solver.objective);
        let is_plain = puzzle.is_open() || puzzle.rules() == Rules::Toroidal;
        if puzzle.why_impossible().is_some() && is_plain && self.method != Method::Ilp {
            // A torus has a short proof, and the other such boards are tiny.
            if self.proof.is_some() && puzzle.rules() != Rules::Toroidal {
                complete(puzzle, Method::Search, None, self.proof, control)?;
            }
            return Ok(Conclusion::Impossible(Reason::ImpossibleSize(puzzle.n(), puzzle.rules())));
        } else if self.solver.first {
            return first::first(puzzle, control, |puzzle| self.any(puzzle));
        }
        match (self.any(puzzle)?, objective) {
            (Conclusion::Solved(start), Some(objective)) if self.method != Method::Ilp => {
                self.believe(best::search(puzzle, objective, &start, control)?, puzzle)
            }
            (outcome, _) => Ok(outcome),
        }
    }

    /// Any solution; by the 0-1 program with weights, the best.
    fn any(&mut self, puzzle: &Puzzle) -> Result<Conclusion> {
        let (n, control, seed) = (puzzle.n(), self.control, &self.solver.seed);
        let built = |solution| {
            control.statistics().add("placements", n as u64);
            Conclusion::Solved(solution)
        };
        let open_under = puzzle.is_open().then_some(puzzle.rules());
        match (self.method, open_under) {
            (Method::Ilp, _) => self.integer_program(puzzle),
            (Method::Construct, Some(Rules::Toroidal)) => {
                let columns = linear::find(puzzle, *seed, control)?.expect("a slope of 2 is safe");
                Ok(built(Solution::trusted(columns)))
            }
            (Method::Construct | Method::Auto, Some(Rules::Classic)) => {
                construct::construct(n, control).map(built)
            }
            (Method::Local, Some(Rules::Classic)) => {
                local::search(n, seed.unwrap_or(0), control).map(Conclusion::Solved)
            }
            (method, _) => {
                let (outcome, settled_by) =
                    complete(puzzle, method, *seed, self.proof.take(), control)?;
                self.settled_by = settled_by;
                Ok(outcome)
            }
        }
    }

    fn integer_program(&mut self, puzzle: &Puzzle) -> Result<Conclusion> {
        let (Solver { objective, solver, .. }, control) = (self.solver, self.control);
        let model = Model { puzzle, objective: objective.as_ref() };
        let answer = match solver.unwrap_or_default() {
            IlpSolver::Builtin => model::builtin::solve(model, control)?,
            other => model::outside::solve(model, other, control)?,
        };
        self.believe(answer, puzzle)
    }

    /// Checks an exact solver's answer.
    fn believe(&self, answer: Answer, puzzle: &Puzzle) -> Result<Conclusion> {
        // The best so far comes when the time is up, and must still be checked.
        let control = &Control::new();
        let checked = |columns| checked(columns, puzzle, control);
        Ok(match answer {
            Answer::Solved(columns) => Conclusion::Solved(checked(columns)?),
            Answer::OutOfTime(best) => {
                Conclusion::Unknown(Reason::TimeLimit, best.map(checked).transpose()?)
            }
            Answer::OutOfMemory(best) => {
                Conclusion::Unknown(Reason::MemoryLimit, Some(checked(best)?))
            }
            Answer::Infeasible => Conclusion::Impossible(match Remainder::of(puzzle)? {
                None => conflict(puzzle, control)?,
                Some(remainder) => {
                    crate::search::short_reason(&remainder, control)?.unwrap_or(Reason::Infeasible)
                }
            }),
        })
    }
}
