//! The size of a count and the time that it would take, from samples.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Split;
use crate::board::{MAX_SMALL, Puzzle};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::random::Random;
use crate::threads::{self, lock};

/// The probes of one task.
const BATCH: u64 = 1 << 12;

/// More probes than this would not change the digits that are worth reading, on a small board.
const ENOUGH: f64 = 0.0005;

/// The mean of many probes lies within this many standard errors 95 times in 100.
const Z: f64 = 1.96;

/// An estimate of the number of solutions, in about ten seconds.
pub fn estimate(puzzle: &Puzzle) -> Result<Estimate> {
    Estimator::new().estimate(puzzle)
}

/// What sampling says about a count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    count: f64,
    error: f64,
    seconds: f64,
}

impl Estimate {
    /// The likeliest number of solutions.
    pub fn count(&self) -> f64 {
        self.count
    }

    /// The lower end of an interval that holds the true number for about 95 seeds in 100.
    pub fn low(&self) -> f64 {
        (self.count - self.error).max(0.0)
    }

    /// The upper end of that interval.
    pub fn high(&self) -> f64 {
        self.count + self.error
    }

    /// How long the colour split would take on this machine, with the same threads and
    /// instruction set.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// [`estimate`] with options.
///
/// ```
/// use queens::{Estimator, Puzzle};
/// use std::time::Duration;
///
/// let estimator = Estimator::new().sampling(Duration::from_millis(100));
/// let estimate = estimator.estimate(&Puzzle::new(12)?)?;
/// assert!((10_000.0..20_000.0).contains(&estimate.count()));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Estimator {
    seed: u64,
    sampling: Duration,
    control: Control,
}

impl Default for Estimator {
    fn default() -> Self {
        Estimator { seed: 0, sampling: Duration::from_secs(10), control: Control::new() }
    }
}

impl Estimator {
    /// Samples for up to ten seconds on every core, with seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws other samples. How many are drawn depends on the clock, so a seed does not fix every
    /// digit.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// About how long to sample: half for the count, and half for the time.
    pub fn sampling(mut self, sampling: Duration) -> Self {
        self.sampling = sampling;
        self
    }

    /// The threads and instruction set to sample with, and to estimate the time for.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Estimates the solutions of an open board of up to 32 rows.
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate> {
        if !puzzle.is_open() {
            return Err(Error::invalid(
                "estimate takes only an open board; count takes any puzzle",
            ));
        } else if puzzle.n() > MAX_SMALL {
            let n = puzzle.n();
            return Err(Error::limit(format!(
                "estimate takes sizes from 0 to {MAX_SMALL}, not {n}"
            )));
        }
        self.control.begin(0);
        let (began, half) = (Instant::now(), self.sampling / 2);
        let is_over =
            |probes: &Probes| began.elapsed() >= half || probes.error() <= ENOUGH * probes.mean();
        let probes = probe(puzzle.n(), self.seed, &self.control, is_over)?;
        let seconds = Split::new(puzzle).time(half, self.seed, &self.control)?;
        Ok(Estimate { count: probes.mean(), error: probes.error(), seconds })
    }
}

/// The running sums of Knuth's estimator.
#[derive(Clone, Copy, Default)]
pub(super) struct Probes {
    pub(super) count: f64,
    sum: f64,
    squares: f64,
}

impl Probes {
    pub(super) fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// Half the width of the 95% interval.
    pub(super) fn error(&self) -> f64 {
        let variance = (self.squares / self.count - self.mean().powi(2)).max(0.0);
        Z * (variance / self.count).sqrt()
    }
}

/// Probes the open board in batches, until the sums so far are enough.
pub(super) fn probe(
    n: usize,
    seed: u64,
    control: &Control,
    is_over: impl Fn(&Probes) -> bool + Sync,
) -> Result<Probes> {
    // Fewer batches could miss every solution of a large board, and so look exact.
    const FEWEST_BATCHES: u64 = 16;
    let (probes, mut seeds) = (Mutex::new(Probes::default()), Random::new(seed));
    let is_wanted = |_: &u64| {
        let probes = *lock(&probes);
        probes.count < (FEWEST_BATCHES * BATCH) as f64 || !is_over(&probes)
    };
    threads::sum(control, (0..).take_while(is_wanted).map(move |_| seeds.bits()), || {
        |seed| {
            let (mut random, mut sum, mut squares) = (Random::new(seed), 0.0, 0.0);
            for weight in (0..BATCH).map(|_| path(n, &mut random)) {
                (sum, squares) = (sum + weight, squares + weight * weight);
            }
            let probes = &mut *lock(&probes);
            *probes = Probes {
                count: probes.count + BATCH as f64,
                sum: probes.sum + sum,
                squares: probes.squares + squares,
            };
            Ok(0)
        }
    })?;
    Ok(*lock(&probes))
}

/// Places a random safe queen in each row. The product of the numbers of choices, or 0 at a dead
/// end, is the number of solutions on average.
fn path(n: usize, random: &mut Random) -> f64 {
    let (mut left, mut rising, mut falling) = (((1u64 << n) - 1) as u32, 0u32, 0u32);
    let mut weight = 1.0;
    while left != 0 {
        let open = left & !(rising | falling);
        if open == 0 {
            return 0.0;
        }
        let choices = open.count_ones();
        let skipped = (0..random.below(choices as usize)).fold(open, |open, _| open & (open - 1));
        let queen = skipped & skipped.wrapping_neg();
        (left, rising, falling) = (left ^ queen, (rising | queen) >> 1, (falling | queen) << 1);
        weight *= f64::from(choices);
    }
    weight
}
