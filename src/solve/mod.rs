//! One solution, or the reason that there is none.

mod best;
mod complete;
mod construct;
mod core;
mod first;
mod linear;
mod local;
mod repair;
mod report;
mod run;
mod settle;
mod shuffle;
#[cfg(test)]
mod tests;
mod turns;

use std::io;

use crate::board::{Objective, Puzzle, Reason, Rules, Weights};
use crate::error::{Error, Result, choices};
use crate::model::IlpSolver;
use crate::proof::Proof;
use crate::runtime::{Control, Stopwatch};
use crate::search::check_open_rows;
pub(crate) use complete::complete;
pub(crate) use linear::Linear;
pub(crate) use report::Conclusion;
pub use report::{Outcome, Report};
use run::Run;
pub(crate) use settle::{find, is_unique};

pub(crate) use self::core::shrink;
pub use self::core::{Core, core, core_of_impossible};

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
    /// Closed formulas, which give one regular pattern for each size. On a torus, a seed draws one
    /// of the solutions that lie on a straight line.
    Construct,
    /// Local search, which gives a random board and never proves that there is none. The seed is
    /// 0 unless one is given.
    Local,
    /// Exact search, for up to 4,096 open rows. With weights it is branch and bound.
    Search,
    /// The 0-1 integer program, with no help from another method.
    Ilp,
}

choices!(Method, "a method":
    Auto = "auto", Construct = "construct", Local = "local", Search = "search", Ilp = "ilp"
);

/// [`solve`] with options.
///
/// ```
/// use queens::{Puzzle, Solver};
///
/// let outcome = Solver::new().seed(7).solve(&Puzzle::new(1000)?)?;
/// let solution = outcome.solution().expect("only 2 and 3 have none");
/// assert!(queens::check(solution.board())?.is_valid());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    method: Method,
    seed: Option<u64>,
    first: bool,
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

    /// Whether to ask for the lexicographically smallest solution.
    pub fn first(mut self, first: bool) -> Self {
        self.first = first;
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

    /// Lets `control` watch and stop the work. Its time limit is one deadline for every later
    /// call, so give each puzzle a new control if each is to have that long.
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
        self.attempt(puzzle, None)
    }

    /// As [`report`](Self::report), and streams a proof to `out` in large pieces. If the outcome is
    /// [`Outcome::Impossible`], VeriPB 3 accepts it against the puzzle's whole model in
    /// [`ModelFormat::Opb`](crate::ModelFormat::Opb). Otherwise, what was written proves nothing.
    ///
    /// It is for [`Method::Auto`] and [`Method::Search`], on boards of up to 2,000 rows.
    ///
    /// ```
    /// use queens::{Outcome, Puzzle, Solver};
    ///
    /// let mut proof = Vec::new();
    /// let report = Solver::new().write_proof(&Puzzle::new(6)?.with_queen((0, 0))?, &mut proof)?;
    /// assert!(matches!(report.outcome(), Outcome::Impossible(_)));
    /// assert!(proof.ends_with(b"end pseudo-Boolean proof;\n"));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn write_proof(
        &self,
        puzzle: &Puzzle,
        out: &mut (impl io::Write + Send),
    ) -> Result<Report> {
        let method = if self.solver.is_some() { Method::Ilp } else { self.method };
        if !matches!(method, Method::Auto | Method::Search) {
            let words = format!("the {method} method writes no proof; auto and search do");
            return Err(Error::invalid(words));
        }
        self.attempt(puzzle, Some(&Proof::new(puzzle, out)?))
    }

    fn attempt(&self, puzzle: &Puzzle, proof: Option<&Proof>) -> Result<Report> {
        let method = self.method_for(puzzle)?;
        let (watch, control) = (Stopwatch::start(), &self.control.with_new_statistics());
        control.publish_statistics();
        let mut run = Run { solver: self, control, method, settled_by: Method::Search, proof };
        let conclusion = match run.solve(puzzle) {
            Err(Error::TimeLimit) => Conclusion::Unknown(Reason::TimeLimit, None),
            other => other?,
        };
        if let (Some(proof), Conclusion::Impossible(reason)) = (proof, &conclusion) {
            proof.conclude(reason)?;
        }
        let (cost, bound) = self.objective.as_ref().map_or((None, None), |objective| {
            cost_and_bound(&conclusion, objective, control.statistics().bound())
        });
        let is_exact = self.first || self.objective.is_some();
        let method = match method {
            Method::Auto if is_exact => Method::Search,
            Method::Auto => run.settled_by,
            method => method,
        };
        // Every method tells its main count, even if it had nothing to do.
        match method {
            Method::Construct => control.statistics().add("placements", 0),
            Method::Local => control.statistics().add("steps", 0),
            _ => control.statistics().add("nodes", 0),
        }
        let (outcome, why) = conclusion.in_words();
        let (time, statistics) = (watch.elapsed(), control.statistics().counts());
        Ok(Report { outcome, why, method, cost, bound, time, statistics })
    }

    /// The method, which stays [`Method::Auto`] where local and exact search take turns.
    fn method_for(&self, puzzle: &Puzzle) -> Result<Method> {
        let (seeded, weighted) = (self.seed.is_some(), self.objective.is_some());
        let rules = puzzle.rules();
        if let Some(objective) = &self.objective {
            objective.check_size(puzzle.n())?;
        }
        let method = match self.method {
            Method::Auto if self.solver.is_some() => Method::Ilp,
            Method::Auto if weighted || self.first || !puzzle.is_open() => Method::Auto,
            Method::Auto if rules == Rules::Toroidal => Method::Construct,
            Method::Auto if rules != Rules::Classic => Method::Auto,
            Method::Auto if seeded => Method::Local,
            Method::Auto => Method::Construct,
            method => method,
        };
        let wish = if weighted { "the best solution" } else { "the first solution" };
        let refusal = match method {
            Method::Construct | Method::Local | Method::Search if self.solver.is_some() => {
                format!("a solver is for the ilp method, not for {method}")
            }
            _ if weighted && self.first => {
                "ask for the first solution or the best, not both".into()
            }
            _ if (weighted || self.first) && seeded => {
                format!("{wish} is not random, so it takes no seed")
            }
            Method::Construct | Method::Local if weighted || self.first => {
                format!("the {method} method cannot find {wish}; search and ilp can")
            }
            Method::Local if rules == Rules::Toroidal => {
                "the local method gets nowhere under the toroidal rules; auto and search \
                 work"
                    .into()
            }
            Method::Construct if matches!(rules, Rules::Super | Rules::Regions) => {
                format!(
                    "the construct method has no formula for the {rules} rules; every other \
                         method works"
                )
            }
            Method::Construct if rules == Rules::Toroidal && puzzle.is_open() => return Ok(method),
            Method::Construct | Method::Ilp if seeded => {
                format!("the {method} method always gives the same board, so it takes no seed")
            }
            Method::Construct if !puzzle.is_open() => {
                "the construct method takes only an open board, without fixed queens or blocked \
                 squares"
                    .into()
            }
            _ if puzzle.why_impossible().is_some() => return Ok(method),
            _ if method == Method::Search || weighted || self.first => {
                return check_open_rows(puzzle.open_rows()).map(|()| method);
            }
            _ => return Ok(method),
        };
        Err(Error::invalid(refusal))
    }
}

/// `proven` is the greatest penalty that the method has shown every other solution to reach.
fn cost_and_bound(
    conclusion: &Conclusion,
    objective: &Objective,
    proven: Option<f64>,
) -> (Option<f64>, Option<f64>) {
    let cost = |solution| objective.weights.cost(solution);
    match conclusion {
        Conclusion::Solved(best) => (Some(cost(best)), Some(cost(best))),
        Conclusion::Impossible(_) => (None, None),
        Conclusion::Unknown(_, best) => {
            let least = objective.least_penalty();
            let bound = objective.cost_of(proven.map_or(least, |proven| proven.max(least)));
            let cost = best.as_ref().map(cost);
            (cost, Some(cost.map_or(bound, |cost| objective.better(cost, bound))))
        }
    }
}
