//! The size of a count and the time that it would take, from samples.

use std::time::{Duration, Instant};

use super::Split;
use super::probes::{Probes, probe};
use crate::board::{MAX_SMALL, Puzzle, open_columns};
use crate::control::Control;
use crate::error::{Error, Result};

/// An interval this narrow, as a part of the count, ends the probing early.
const ENOUGH: f64 = 0.001;

/// An estimate of the number of solutions, in about ten seconds.
pub fn estimate(puzzle: &Puzzle) -> Result<Estimate> {
    Estimator::new().estimate(puzzle)
}

/// A number of solutions that the puzzle is all but sure to have, in a moment. It may be far short.
pub(crate) fn at_least(puzzle: &Puzzle) -> Result<f64> {
    let open = match puzzle.n() {
        ..=MAX_SMALL => open_columns(puzzle),
        _ if puzzle.is_open() => vec![u32::MAX; MAX_SMALL],
        _ => return Ok(0.0),
    };
    let probes = probe(&open, 0, &Control::new(), |_| true)?;
    Ok((probes.mean() - 3.0 * probes.error()).max(0.0))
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

    /// About how long to sample: a third for the count, and the rest for the time.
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
        let (began, third) = (Instant::now(), self.sampling / 3);
        let is_over =
            |probes: &Probes| began.elapsed() >= third || probes.error() <= ENOUGH * probes.mean();
        let probes = probe(&open_columns(puzzle), self.seed, &self.control, is_over)?;
        let seconds = Split::new(puzzle).time(self.sampling - third, self.seed, &self.control)?;
        Ok(Estimate { count: probes.mean(), error: probes.error(), seconds })
    }
}
