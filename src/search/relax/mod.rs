//! The linear relaxation: can fractions of queens fill every row and column, crowd no diagonal, and
//! keep within a budget?
//!
//! Give each line a *price*, and each square the prices of its lines plus its own cost. A solution pays
//! for each line at most once, so the rows' cheapest squares cannot cost more than all the prices and
//! the budget. What is left is the *slack*. If it is negative there is no solution, and no square that
//! is dearer than its row's cheapest by more than the slack is in one. Prices are whole numbers, so
//! this holds exactly, whatever they are. [`load`] and [`slack`] are all that a proof rests on.
//!
//! The rest looks for good prices. They are the logarithms of the scales that [`scaling`] finds, and
//! [`growth`] and [`tilt`] make the moves that it is slow at. Where fractions exist, they settle on the
//! most even ones, which tell the search what to try. Where none do, the prices grow into a proof.

mod branching;
mod growth;
mod load;
mod logarithm;
mod scaling;
mod slack;
mod tilt;

use super::grid::{Candidate, Grid};
use super::notes::Notes;
use super::opening::Opened;
use crate::error::Result;
use crate::runtime::{Control, memory};
use crate::simd::{Isa, Kernel};
use growth::Growth;
use logarithm::{exp, log};
use scaling::Scaling;
use tilt::Tilt;

/// No price is much larger, so that sums of them cannot overflow.
const LARGEST: i64 = 1 << 58;

/// A *step* is the time of one node of the packed search, which is that of this many looks at a square.
pub(super) const LOOKS_PER_STEP: u64 = 100;

/// A *round* is this many sweeps and a test of the slack.
const SWEEPS_PER_ROUND: usize = 4;

/// Fractions have settled when no line's sum is further than this from where it should be.
const SETTLED: f32 = 0.1;

/// What a relaxation hands down to those of its children.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prices {
    /// Each with its number in the [`Grid`].
    lines: Vec<(u32, i64)>,
    /// The price of a unit of cost.
    cost: f64,
    /// The diagonals that the search has decided to use, and has no queen on yet.
    pub(super) needed: Vec<u32>,
}

impl Prices {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// Each square's cost, none negative, and the most that the queens may cost together.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// By open row and open column.
    pub(crate) costs: &'a [f64],
    pub(crate) most: f64,
}

/// What the prices are for.
#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    /// To rule squares out.
    Proof(Option<Budget<'a>>),
    /// To guess the share of all solutions that go through each square, in this many rounds.
    Shares(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Bound {
    Refuted,
    /// Squares were dropped, and left a row or a column with one or none.
    Forced,
    Open,
}

pub(super) struct Relaxation<'a> {
    grid: &'a Grid,
    scaling: Scaling,
    /// The grid's number for each line here, and scratch space for the reverse, left at zero.
    names: Vec<u32>,
    places: Vec<u32>,
    /// The lines of each kind that have a square.
    gathered: [Vec<u32>; 4],
    prices: Vec<i64>,
    /// Whether each line must hold a queen, so that its price may be negative.
    is_exact: Vec<bool>,
    cost_price: f64,
    /// Each square's cost and the budget, or nothing.
    costs: Vec<f64>,
    most: Option<f64>,
    /// What the cheapest square of each row costs, and how much dearer each square is than that.
    cheapest: Vec<i64>,
    excess: Vec<i64>,
    slack: i64,
    /// The looks at a square and the sweeps so far: a clock that is the same on every machine.
    looks: u64,
    sweeps: u64,
}

impl<'a> Relaxation<'a> {
    pub(super) fn new(grid: &'a Grid) -> Result<Self> {
        Ok(Relaxation {
            grid,
            scaling: Scaling::new(),
            names: Vec::new(),
            places: memory::zeroed(grid.lines)?,
            gathered: Default::default(),
            prices: Vec::new(),
            is_exact: Vec::new(),
            cost_price: 0.0,
            costs: Vec::new(),
            most: None,
            cheapest: Vec::new(),
            excess: Vec::new(),
            slack: 0,
            looks: 0,
            sweeps: 0,
        })
    }

    /// Drops those of `squares` that are in no solution of their `rows` rows, and improves `prices`.
    /// Every row and column that is left must have a square.
    pub(super) fn solve(
        &mut self,
        squares: &mut Vec<Candidate>,
        rows: usize,
        prices: &mut Prices,
        aim: Aim,
        control: &Control,
    ) -> Result<Bound> {
        self.solve_noting(squares, rows, prices, aim, None, control)
    }

    /// As [`Self::solve`], with `notes` of all that it infers.
    pub(super) fn solve_noting(
        &mut self,
        squares: &mut Vec<Candidate>,
        rows: usize,
        prices: &mut Prices,
        aim: Aim,
        mut notes: Option<&mut Notes>,
        control: &Control,
    ) -> Result<Bound> {
        let (budget, rounds) = match aim {
            Aim::Proof(budget) => (budget, if prices.is_empty() { 50 } else { 12 }),
            Aim::Shares(rounds) => (None, rounds),
        };
        if !self.load(squares, rows, prices, budget, notes.as_deref_mut())? {
            return Ok(Bound::Refuted);
        }
        let is_soft = matches!(aim, Aim::Shares(_));
        let bound = control.simd().run(Job {
            relaxation: self,
            squares,
            rounds,
            is_soft,
            notes,
            control,
        })?;
        prices.lines.clear();
        prices.lines.extend(self.names.iter().copied().zip(self.prices.iter().copied()).skip(1));
        prices.cost = self.cost_price;
        Ok(bound)
    }

    /// The fraction of a queen on each square, once the bound is [`Bound::Open`].
    pub(super) fn fractions(&self) -> &[f32] {
        &self.scaling.bases
    }

    /// The steps since this was last asked.
    pub(super) fn take_steps(&mut self, control: &Control) -> u64 {
        control.statistics().add("sweeps", std::mem::take(&mut self.sweeps));
        std::mem::take(&mut self.looks) / LOOKS_PER_STEP
    }

    /// Makes the bases the fractions that the prices stand for, with a sum of 1 in each row.
    #[inline(always)]
    fn set_fractions(&mut self) {
        let Scaling { lines, bases, kinds, .. } = &mut self.scaling;
        bases.iter_mut().zip(&self.excess).for_each(|(base, &excess)| *base = exp(-excess));
        let mut sums = vec![0.0_f32; kinds[0].end];
        lines.iter().zip(&*bases).for_each(|(lines, base)| sums[usize::from(lines[0])] += base);
        sums.iter_mut().for_each(|sum| *sum = 1.0 / *sum);
        lines.iter().zip(bases).for_each(|(lines, base)| *base *= sums[usize::from(lines[0])]);
    }

    /// Sweeps, and moves the scales into the prices, where they cannot overflow. The rows need no
    /// prices. Returns the error of the last sweep.
    #[inline(always)]
    fn rescale(&mut self, is_soft: bool) -> f32 {
        let Scaling { scales, caps, .. } = &mut self.scaling;
        scales[..self.prices.len()].fill(1.0);
        let cap = |(&price, &is_exact)| exp(if is_exact { LARGEST } else { price });
        caps.clear();
        caps.extend(self.prices.iter().zip(&self.is_exact).map(cap));
        let mut error = 0.0;
        for _ in 0..SWEEPS_PER_ROUND {
            error = self.scaling.sweep(is_soft);
        }
        let Scaling { scales, earlier, kinds, lines, .. } = &mut self.scaling;
        let priced = self.prices.iter_mut().zip(&self.is_exact).zip(&scales[..]).skip(kinds[0].end);
        for ((price, &is_exact), &scale) in priced {
            *price = (*price - log(scale)).max(if is_exact { -LARGEST } else { 0 });
        }
        earlier.iter_mut().zip(&scales[..]).for_each(|(earlier, scale)| *earlier /= scale);
        self.sweeps += SWEEPS_PER_ROUND as u64;
        self.looks += ((4 * SWEEPS_PER_ROUND + 6) * (lines.len() + self.prices.len() / 2)) as u64;
        error
    }
}

/// The rounds of one relaxation, compiled for each instruction set.
struct Job<'a, 'b, 'proof> {
    relaxation: &'a mut Relaxation<'b>,
    squares: &'a mut Vec<Candidate>,
    rounds: usize,
    is_soft: bool,
    notes: Option<&'a mut Notes<'proof>>,
    control: &'a Control,
}

impl Job<'_, '_, '_> {
    #[inline(always)]
    fn improve(self) -> Result<Bound> {
        let Job { relaxation, squares, rounds, is_soft, mut notes, control } = self;
        relaxation.scaling.earlier = vec![1.0; relaxation.names.len()];
        let (mut error, mut growth) = (f32::MAX, Growth::new(relaxation.most.is_some()));
        for round in 0.. {
            relaxation.price_squares();
            if let Some(notes) = &mut notes
                && relaxation.has_dear_squares()
            {
                relaxation.note_prices(notes);
            }
            if relaxation.slack < 0 {
                return Ok(Bound::Refuted);
            } else if relaxation.drop_dear_squares(squares) {
                return Ok(Bound::Forced);
            }
            relaxation.set_fractions();
            // Until a round has fitted the prices to these squares, the other moves would mislead.
            let moves = round > 0 && !is_soft;
            let mut tilts = [Tilt::default(); 2];
            if moves {
                growth.measure(relaxation);
                tilts = relaxation.best_tilts();
            }
            let is_settled =
                error < SETTLED && growth.is_settled() && tilts.iter().all(Tilt::is_level);
            if is_settled || round >= if growth.is_racing() { 4 * rounds } else { rounds } {
                break;
            } else if moves {
                relaxation.tilt(tilts);
                growth.apply(relaxation);
                relaxation.price_squares();
                relaxation.set_fractions();
            }
            error = relaxation.rescale(is_soft);
            if squares.len() > 10_000 {
                control.check()?;
            }
        }
        Ok(Bound::Open)
    }
}

impl Kernel for Job<'_, '_, '_> {
    type Output = Result<Bound>;

    fn run<I: Isa>(self, isa: I) -> Result<Bound> {
        isa.enabled(
            #[inline(always)]
            || self.improve(),
        )
    }
}

/// Whether the relaxation alone refutes the whole grid, and the steps that it took. It improves `prices`.
pub(crate) fn refutes(
    grid: &Grid,
    prices: &mut Prices,
    budget: Option<Budget>,
    proof: Option<Opened>,
    control: &Control,
) -> Result<(bool, u64)> {
    let (mut relaxation, rows) = (Relaxation::new(grid)?, grid.rows.len());
    let (mut squares, mut bound) = (grid.all_squares()?, Bound::Forced);
    let (aim, mut notes) = (Aim::Proof(budget), proof.map(Notes::new));
    while bound == Bound::Forced && rows > 0 && grid.scarcest_line(&squares, rows).is_some() {
        bound =
            relaxation.solve_noting(&mut squares, rows, prices, aim, notes.as_mut(), control)?;
        notes.as_mut().map(Notes::hand_in).transpose()?;
    }
    Ok((bound != Bound::Open && rows > 0, relaxation.take_steps(control)))
}
