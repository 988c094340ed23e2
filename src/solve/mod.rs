//! One solution, or the reason that there is none.

mod construct;
mod local;
mod shuffle;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::board::{Puzzle, Solution};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::message::Message;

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
    /// [`Local`](Method::Local) if there is a seed, and otherwise [`Construct`](Method::Construct).
    #[default]
    Auto,
    /// Closed formulas, which give one regular pattern for each size.
    Construct,
    /// Local search, which gives a random board. The seed is 0 unless one is given.
    Local,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Auto => "auto",
            Method::Construct => "construct",
            Method::Local => "local",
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

/// An [`Outcome`], and how it was reached.
#[derive(Clone, Debug)]
pub struct Report {
    outcome: Outcome,
    method: Method,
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
        let (n, method) = (puzzle.n(), self.method_for(puzzle)?);
        if let Some(reason) = why_impossible(n) {
            return Ok(Report { outcome: Outcome::Impossible(reason.into()), method });
        }
        let found = match method {
            Method::Local => local::search(n, self.seed.unwrap_or(0), &self.control),
            Method::Auto | Method::Construct => construct::construct(n, &self.control),
        };
        let outcome = match found {
            Ok(solution) => Outcome::Solved(solution),
            Err(stop @ Error::TimeLimit) => {
                Outcome::Unknown { reason: stop.to_string().into(), best: None }
            }
            Err(error) => return Err(error),
        };
        Ok(Report { outcome, method })
    }

    fn method_for(&self, puzzle: &Puzzle) -> Result<Method> {
        if !puzzle.is_open() {
            return Err(Error::invalid(
                "only an open board can be solved, without fixed queens or blocked squares",
            ));
        }
        match (self.method, self.seed) {
            (Method::Construct, Some(_)) => Err(Error::invalid(
                "the construct method always gives the same board, so it takes no seed",
            )),
            (Method::Auto | Method::Construct, None) => Ok(Method::Construct),
            (Method::Auto, Some(_)) | (Method::Local, _) => Ok(Method::Local),
        }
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
