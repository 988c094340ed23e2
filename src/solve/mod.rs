//! One solution, or the reason that there is none.

mod best;
mod construct;
mod local;
mod repair;
mod shuffle;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::board::{Board, Objective, Puzzle, Solution, Weights};
use crate::check::Checker;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::model::{self, Answer, IlpSolver, Model, Statistics};

/// Finds one solution of `puzzle`, the same one every time.
///
/// ```
/// use queens::{Outcome, Puzzle};
///
/// let Outcome::Solved(solution) = queens::solve(&Puzzle::new(4)?)? else { unreachable!() };
/// assert_eq!(solution.columns(), [1, 3, 0, 2]);
/// assert!(matches!(queens::solve(&Puzzle::new(3)?)?, Outcome::Impossible(_)));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Result<Outcome> {
    Solver::new().solve(puzzle)
}

/// A way to find one solution. It displays as the command's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest method that honours the other options.
    #[default]
    Auto,
    /// Closed formulas, which give one regular pattern for each size.
    Construct,
    /// Local search, which gives a random board. The seed is 0 unless one is given.
    Local,
    /// Exact search. With weights it is branch and bound.
    Search,
    /// The 0-1 integer program, with no help from another method.
    Ilp,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Auto => "auto",
            Method::Construct => "construct",
            Method::Local => "local",
            Method::Search => "search",
            Method::Ilp => "ilp",
        })
    }
}

/// How an attempt to solve a puzzle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution was found.
    Solved(Solution),
    /// There is no solution, for this reason.
    Impossible(Message),
    /// The solver gave up, and nothing is proven.
    Unknown {
        /// Why it gave up.
        reason: Message,
        /// The best solution so far, where some solutions are better than others.
        best: Option<Solution>,
    },
}

impl Outcome {
    fn out_of_time(best: Option<Solution>) -> Self {
        Outcome::Unknown { reason: Error::TimeLimit.to_string().into(), best }
    }
}

/// An [`Outcome`], and how it was reached.
#[derive(Clone, Debug)]
pub struct Report {
    outcome: Outcome,
    method: Method,
    cost: Option<f64>,
    statistics: Statistics,
}

impl Report {
    /// How the attempt ended.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The outcome, without a copy of its solution.
    pub fn into_outcome(self) -> Outcome {
        self.outcome
    }

    /// The method that ran, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// With weights, their sum under the solution, or under the best one so far.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// What the method counted, such as `("nodes", 12)`. The names may change between releases.
    pub fn statistics(&self) -> &[(&'static str, u64)] {
        &self.statistics
    }
}

/// [`solve`] with options.
///
/// ```
/// use queens::{Outcome, Puzzle, Solver};
///
/// let outcome = Solver::new().seed(7).solve(&Puzzle::new(1000)?)?;
/// let Outcome::Solved(solution) = outcome else { unreachable!() };
/// assert!(queens::check(solution.board())?.is_valid());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    method: Method,
    seed: Option<u64>,
    solver: Option<IlpSolver>,
    objective: Option<Objective>,
    control: Control,
}

impl Solver {
    /// A solver that picks its own method, with no seed and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this method.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Asks for a random solution. The same seed gives the same one on every machine and with any
    /// number of threads, though it may give another in a later release.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Solves the 0-1 program with this solver, which implies [`Method::Ilp`].
    pub fn solver(mut self, solver: IlpSolver) -> Self {
        self.solver = Some(solver);
        self
    }

    /// Asks for a solution whose sum of `weights` is proven the least.
    pub fn minimize(mut self, weights: Weights) -> Self {
        self.objective = Some(Objective { weights, maximize: false });
        self
    }

    /// Asks for a solution whose sum of `weights` is proven the greatest.
    pub fn maximize(mut self, weights: Weights) -> Self {
        self.objective = Some(Objective { weights, maximize: true });
        self
    }

    /// Lets `control` watch and stop the work.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Finds one solution of `puzzle`. Passing the time limit gives [`Outcome::Unknown`], and
    /// cancelling gives [`Error::Cancelled`].
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome> {
        self.report(puzzle).map(Report::into_outcome)
    }

    /// As [`solve`](Self::solve), and also tells how the outcome was reached.
    pub fn report(&self, puzzle: &Puzzle) -> Result<Report> {
        let method = self.method_for(puzzle)?;
        let mut statistics = Statistics::new();
        let outcome = match self.attempt(puzzle, method, &mut statistics) {
            Err(Error::TimeLimit) => Outcome::out_of_time(None),
            other => other?,
        };
        let cost = match (&outcome, &self.objective) {
            (
                Outcome::Solved(best) | Outcome::Unknown { best: Some(best), .. },
                Some(objective),
            ) => Some(objective.weights.cost(best)),
            _ => None,
        };
        Ok(Report { outcome, method, cost, statistics })
    }

    fn attempt(
        &self,
        puzzle: &Puzzle,
        method: Method,
        statistics: &mut Statistics,
    ) -> Result<Outcome> {
        let (n, control, objective) = (puzzle.n(), &self.control, self.objective.as_ref());
        let answer;
        (answer, *statistics) = match (method, why_impossible(n), objective) {
            (Method::Ilp, ..) => match self.solver.unwrap_or_default() {
                IlpSolver::Builtin => model::builtin::solve(Model { puzzle, objective }, control)?,
                other => model::outside::solve(Model { puzzle, objective }, other, control)?,
            },
            (_, Some(reason), _) => return Ok(Outcome::Impossible(reason.into())),
            (_, _, Some(objective)) => {
                best::search(puzzle, objective, &construct::construct(n, control)?, control)?
            }
            (Method::Local, ..) => {
                return local::search(n, self.seed.unwrap_or(0), control).map(Outcome::Solved);
            }
            _ => return construct::construct(n, control).map(Outcome::Solved),
        };
        Ok(match answer {
            Answer::Solved(columns) => Outcome::Solved(checked(columns, puzzle)?),
            Answer::Infeasible => Outcome::Impossible("the 0-1 program is infeasible".into()),
            Answer::OutOfTime(best) => {
                Outcome::out_of_time(best.map(|columns| checked(columns, puzzle)).transpose()?)
            }
        })
    }

    fn method_for(&self, puzzle: &Puzzle) -> Result<Method> {
        let (seeded, weighted) = (self.seed.is_some(), self.objective.is_some());
        if let Some(objective) = &self.objective {
            objective.check_size(puzzle.n())?;
        }
        let method = match self.method {
            Method::Auto if self.solver.is_some() => Method::Ilp,
            Method::Auto if weighted => Method::Search,
            Method::Auto if seeded => Method::Local,
            Method::Auto => Method::Construct,
            method => method,
        };
        let refusal = match method {
            Method::Construct | Method::Local | Method::Search if self.solver.is_some() => {
                format!("a solver is for the ilp method, not for {method}")
            }
            _ if weighted && seeded => {
                "the best solution is not a random one, so weights take no seed".into()
            }
            Method::Construct | Method::Local if weighted => {
                format!("the {method} method cannot find a best solution; search and ilp can")
            }
            Method::Construct | Method::Ilp if seeded => {
                format!("the {method} method always gives the same board, so it takes no seed")
            }
            Method::Search if !weighted => "the search method needs weights".into(),
            Method::Construct | Method::Local | Method::Search if !puzzle.is_open() => {
                "only the ilp method takes fixed queens or blocked squares".into()
            }
            Method::Search if puzzle.n() > best::MAX_ROWS => {
                let (most, n) = (best::MAX_ROWS, puzzle.n());
                return Err(Error::limit(format!(
                    "exact search takes up to {most} open rows, not {n}"
                )));
            }
            _ => return Ok(method),
        };
        Err(Error::invalid(refusal))
    }
}

/// A solver's answer is only believed once it has been checked against the puzzle.
fn checked(columns: Vec<u32>, puzzle: &Puzzle) -> Result<Solution> {
    let board = Board::from_columns(columns.iter().map(|&column| column as usize))?;
    match Checker::new().check_against(&board, puzzle)?.reason() {
        None => Ok(Solution::trusted(columns)),
        Some(reason) => Err(Error::Solver(format!("the solver's answer is wrong: {reason}"))),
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
