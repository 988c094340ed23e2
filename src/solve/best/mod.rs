//! The best solution under weights.
//!
//! The search asks for a solution within a budget, which starts at the lower bound and rises. A tight
//! budget rules most squares out at once, even among huge numbers of ties, and the first budget that has
//! a solution has the best.

mod polish;
mod problem;
#[cfg(test)]
mod tests;

use crate::board::{Objective, Puzzle, Remainder, Solution};
use crate::error::Result;
use crate::model::Answer;
use crate::runtime::Control;
use crate::search::{Finding, Prices, Tree, refutes};
use polish::Polisher;
use problem::Problem;

const MOST_BISECTIONS: usize = 60;

/// The exact search takes this many steps for each of the polisher's.
const STEPS_PER_POLISH: u64 = 6;

/// Improves on `start`, any solution of the puzzle, until it is proven best or the time is up.
pub(super) fn search(
    puzzle: &Puzzle,
    objective: &Objective,
    start: &Solution,
    control: &Control,
) -> Result<Answer> {
    let remainder = Remainder::of(puzzle)?.expect("the puzzle has a solution");
    let mut best = start.columns().to_vec();
    // Nothing tells how much of this search is done.
    control.begin(0);
    let ended = Problem::new(&remainder, objective, control).and_then(|problem| {
        let polisher = Polisher::new(&remainder, objective);
        Optimiser {
            problem: &problem,
            polisher,
            best: &mut best,
            refuted: f64::NEG_INFINITY,
            steps: 0,
            control,
        }
        .run()
    });
    Answer::of(ended, Some(best))
}

struct Optimiser<'a> {
    problem: &'a Problem<'a>,
    polisher: Polisher<'a>,
    best: &'a mut Vec<u32>,
    /// No better solution is within this budget.
    refuted: f64,
    steps: u64,
    control: &'a Control,
}

impl Optimiser<'_> {
    fn run(&mut self) -> Result<()> {
        let problem = self.problem;
        let (gap, prices) = self.lower_bound()?;
        let (mut stride, mut last_steps) = (gap.max(problem.step()), 0);
        while self.refuted < self.to_beat() {
            let before = self.steps;
            self.exhaust(
                problem.round_down(self.refuted + stride, self.to_beat()),
                prices.clone(),
            )?;
            // Each budget should take a few times as long as the last, so that little is done twice.
            let steps = self.steps - before;
            if steps < 3 * last_steps.max(300) {
                stride *= 2.0;
            } else if steps > 12 * last_steps {
                stride = f64::max(stride / 2.0, problem.step());
            }
            last_steps = steps;
        }
        Ok(())
    }

    fn to_beat(&self) -> f64 {
        self.problem.to_beat(self.best)
    }

    /// Finds by bisection the greatest budget that the relaxation refutes. Returns how far above that
    /// is one that it allows, and the prices there.
    fn lower_bound(&mut self) -> Result<(f64, Prices)> {
        let (problem, mut prices, mut allowed) = (self.problem, Prices::default(), self.to_beat());
        // No cost is negative.
        self.refuted = problem.round_down(-f64::MIN_POSITIVE.max(problem.step() / 2.0), allowed);
        let mut most = allowed;
        for _ in 0..MOST_BISECTIONS {
            if self.refuted >= most {
                break;
            }
            let (mut trial, budget) = (prices.clone(), Some(problem.budget(most)));
            let (is_refuted, steps) =
                refutes(&problem.grid, &mut trial, budget, None, self.control)?;
            if is_refuted {
                self.refuted = most;
            } else {
                (allowed, prices) = (most, trial);
            }
            self.spend(steps)?;
            allowed = allowed.min(self.to_beat());
            most = problem.round_down(self.refuted.midpoint(allowed), allowed);
            if most >= allowed || allowed - self.refuted < allowed / 1000.0 {
                break;
            }
        }
        Ok((allowed - self.refuted, prices))
    }

    /// Finds the best solution within the budget `most`, if there is one.
    fn exhaust(&mut self, most: f64, prices: Prices) -> Result<()> {
        let mut tree = self.problem.tree(prices)?;
        loop {
            let (most, before) = (most.min(self.to_beat()), tree.steps);
            let finding = self.problem.advance(&mut tree, most, Tree::ROUND, self.control)?;
            match &finding {
                Finding::Solution(queens) => *self.best = self.problem.columns(queens),
                Finding::Nothing => self.refuted = most,
                Finding::OutOfSteps => {}
            }
            self.spend(tree.steps - before)?;
            if matches!(finding, Finding::Nothing) {
                return Ok(());
            }
        }
    }

    /// Counts the exact search's steps, and gives the polisher its share.
    fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        self.problem.report(self.best, self.refuted, self.control);
        self.polisher.keep_up(self.best, self.steps / STEPS_PER_POLISH, self.control)
    }
}
