//! A proven best solution, by branch and bound with exact bounds.
//!
//! microlp works in floating point and cannot tell 1e9 from 1e9 + 1e-7, so its objective is never
//! trusted. Its dual values serve as prices of the lines. Any prices give a true bound, which is
//! worked out here in whole numbers of any length: poor prices cost time, never the optimum.

use std::rc::Rc;
use std::sync::atomic::Ordering;

use num_bigint::BigInt;
use num_traits::{Float, FromPrimitive, Signed, ToPrimitive, Zero};

use super::Run;
use super::lp::{Relaxation, Relaxed, relax};
use super::program::Program;
use crate::board::Objective;
use crate::error::Result;

/// Costs have this many bits below the least difference between solutions, for the prices to use.
const FRACTION_BITS: u64 = 32;

/// The costs that microlp sees are below 2 to this power.
const LP_BITS: u64 = 8;

/// Records ever better solutions than `first` in `run`, until the last is proven best.
pub(super) fn improve(
    whole: &Program,
    first: &Program,
    objective: &Objective,
    run: &Run,
) -> Result<()> {
    let costs = exact_costs(whole, objective);
    let mut search = Search { run, best: sum(&costs, &first.ones), costs: &costs };
    let root = Node {
        program: whole.clone(),
        prices: Rc::new(vec![BigInt::ZERO; whole.matrix.lines]),
        parent: None,
    };
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        search.expand(node, &mut pending)?;
    }
    Ok(())
}

/// The penalties as whole numbers, all multiplied by the same power of two.
fn exact_costs(whole: &Program, objective: &Objective) -> Vec<BigInt> {
    let odd_and_exponent = |variable| {
        let penalty = objective.penalty(whole.matrix.square(variable)?);
        let (mantissa, exponent, sign) = penalty.integer_decode();
        let zeros = mantissa.trailing_zeros();
        let odd = mantissa.checked_shr(zeros)? as i64 * i64::from(sign);
        Some((odd, i32::from(exponent) + zeros as i32))
    };
    let parts: Vec<_> = (0..whole.matrix.variables()).map(odd_and_exponent).collect();
    let least = parts.iter().flatten().map(|&(_, exponent)| exponent).min().unwrap_or(0);
    let cost = |(odd, exponent)| BigInt::from(odd) << (exponent - least) << FRACTION_BITS;
    parts.into_iter().map(|parts| parts.map_or(BigInt::ZERO, cost)).collect()
}

fn sum(costs: &[BigInt], variables: &[usize]) -> BigInt {
    variables.iter().map(|&variable| &costs[variable]).sum()
}

struct Node<'a> {
    program: Program<'a>,
    prices: Rc<Vec<BigInt>>,
    /// A relaxation to start from, and the variable and value that set this node apart from it.
    parent: Option<(Rc<Scaled>, usize, f64)>,
}

/// A relaxation of the costs less `prices`, divided by 2 to the power `shift`.
#[derive(Clone)]
struct Scaled {
    relaxation: Box<Relaxation>,
    prices: Rc<Vec<BigInt>>,
    shift: u64,
}

struct Search<'a> {
    run: &'a Run,
    costs: &'a [BigInt],
    best: BigInt,
}

impl Search<'_> {
    fn expand<'a>(&mut self, node: Node<'a>, pending: &mut Vec<Node<'a>>) -> Result<()> {
        self.run.check()?;
        self.run.nodes.fetch_add(1, Ordering::Relaxed);
        let Node { program, prices, parent } = node;
        let Some((program, room)) = self.tighten(&program, &prices) else { return Ok(()) };
        let parent = parent.filter(|(scaled, ..)| {
            scaled.relaxation.size() < (2. * program.free.len() as f64) as usize
                && room.bits() + 10 > scaled.shift
        });
        let (relaxed, base, shift) = match parent {
            Some((scaled, variable, value)) => {
                let Scaled { relaxation, prices, shift } = Rc::unwrap_or_clone(scaled);
                (relaxation.fix(variable, value, self.run)?, prices, shift)
            }
            None => {
                let cost = |free| self.reduced(&program, &prices, free);
                let bits = program.free.iter().map(|&free| cost(free).bits()).max().unwrap_or(0);
                let shift = bits.saturating_sub(LP_BITS);
                (
                    relax(&program, |free| shrink(cost(free), shift), self.run)?,
                    prices.clone(),
                    shift,
                )
            }
        };
        let (scaled, prices, support) = match relaxed {
            Relaxed::Infeasible => return Ok(()),
            Relaxed::Failed => (None, prices, Vec::new()),
            Relaxed::Optimal(relaxation) => {
                let mut prices = Vec::clone(&base);
                relaxation.duals().for_each(|(line, dual)| prices[line] += grow(dual, shift));
                let support: Vec<_> = relaxation.support().collect();
                (
                    Some(Rc::new(Scaled { relaxation, prices: base, shift })),
                    Rc::new(prices),
                    support,
                )
            }
        };
        let is_free = |program: &Program, v: usize| program.free.binary_search(&v).is_ok();
        let squares = || support.iter().copied().filter(|&(v, _)| !program.matrix.is_slack(v));
        let rounded = squares().filter(|&(v, value)| value > 0.5 && is_free(&program, v));
        if let Some(rounded) = program.with_ones(rounded.map(|(variable, _)| variable)) {
            self.offer(&rounded);
        }
        let Some((tight, _)) = self.tighten(&program, &prices) else { return Ok(()) };
        let target = 0.5;
        let variable = squares()
            .filter(|&(v, value)| is_free(&tight, v) && value < 1.0 - 1e-6)
            .min_by(|a, b| (a.1 - target).abs().total_cmp(&(b.1 - target).abs()))
            .map(|(variable, _)| variable);
        let scaled = scaled.filter(|_| variable.is_some());
        let variable = variable.unwrap_or(tight.free[0]);
        let children =
            [(tight.keeping(|&free| free != variable), 0.0), (tight.with_ones([variable]), 1.0)];
        for (program, value) in children {
            let parent = scaled.clone().map(|scaled| (scaled, variable, value));
            pending.extend(program.map(|program| Node { program, prices: prices.clone(), parent }));
        }
        Ok(())
    }

    fn reduced(&self, program: &Program, prices: &[BigInt], variable: usize) -> BigInt {
        let lines = program.matrix.lines_of(variable).iter();
        lines.fold(self.costs[variable].clone(), |cost, &line| cost - &prices[line])
    }

    /// Drops the variables that no better solution uses. Unless that settles the program, returns
    /// it with the room between its bound and the cost of a better solution.
    fn tighten<'a>(
        &mut self,
        program: &Program<'a>,
        prices: &[BigInt],
    ) -> Option<(Program<'a>, BigInt)> {
        let reduced: Vec<_> =
            program.free.iter().map(|&free| self.reduced(program, prices, free)).collect();
        let bound = sum(self.costs, &program.ones)
            + program.open_lines().map(|line| &prices[line]).sum::<BigInt>()
            + reduced.iter().filter(|cost| cost.is_negative()).sum::<BigInt>();
        let room = &self.best - (1u64 << FRACTION_BITS) - bound;
        if room.is_negative() {
            return None;
        }
        let mut reduced = reduced.iter();
        let tight = program.keeping(|_| reduced.next().is_some_and(|cost| *cost <= room))?;
        self.offer(&tight);
        (!tight.is_solved()).then_some((tight, room))
    }

    /// Records `program` if it is a solution, and the best so far.
    fn offer(&mut self, program: &Program) {
        if program.is_solved() && sum(self.costs, &program.ones) < self.best {
            self.best = sum(self.costs, &program.ones);
            self.run.record(program);
        }
    }
}

/// Bits after the point that survive the trip between whole numbers and floating point.
const PRECISION: i32 = 44;

/// About `value / 2^shift`.
fn shrink(value: BigInt, shift: u64) -> f64 {
    let kept = (value.abs() << PRECISION >> shift) * value.signum();
    kept.to_f64().unwrap_or(0.0) / 2f64.powi(PRECISION)
}

/// About `value * 2^shift`.
fn grow(value: f64, shift: u64) -> BigInt {
    BigInt::from_f64(value * 2f64.powi(PRECISION)).unwrap_or_else(BigInt::zero) << shift
        >> PRECISION
}
