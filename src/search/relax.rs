//! The linear relaxation: can fractions of queens fill every row and column, and crowd no diagonal?
//!
//! Each line has a scale, and a square's fraction is the product of its four. Scaling the rows, the
//! columns and the crowded diagonals to a sum of 1 in turn (Sinkhorn's method) settles on the most
//! even fractions, which tell the search what to try first. If there are none, the scales drift
//! apart for ever, and the direction of their drift is a proof.
//!
//! Only the four basic operations are used, so every machine gets the same fractions.

use super::grid::{Candidate, Grid};

const MOST_ROUNDS: usize = 25;
const SWEEPS_PER_ROUND: usize = 4;

/// How much of its last change a scale repeats before the next sweep.
const MOMENTUM: f64 = 0.8;

/// Sums this close to 1 are good enough to guide a search.
const SETTLED: f64 = 0.02;

pub(super) struct Relaxation {
    /// Rows and columns are numbered below this. A diagonal's scale is at most 1.
    exact: usize,
    scales: Vec<f64>,
    /// The scales before the last sweep, and before the last round.
    last_sweep: Vec<f64>,
    last_round: Vec<f64>,
    /// Scratch space for each line, left at zero.
    sums: Vec<f64>,
    /// The rows, the columns and the two kinds of crossings that have a square.
    active: [Vec<usize>; 4],
    /// The sweeps made so far.
    pub(super) sweeps: u64,
}

impl Relaxation {
    pub(super) fn new(grid: &Grid) -> Self {
        let ones = vec![1.0; grid.lines];
        Relaxation {
            exact: 2 * grid.rows.len(),
            last_sweep: ones.clone(),
            last_round: ones.clone(),
            scales: ones,
            sums: vec![0.0; grid.lines],
            active: Default::default(),
            sweeps: 0,
        }
    }

    /// Whether it can prove that no solution fills the rows and columns of these squares.
    pub(super) fn refutes(&mut self, squares: &[Candidate]) -> bool {
        self.focus(squares);
        for _ in 0..MOST_ROUNDS {
            self.active
                .iter()
                .flatten()
                .for_each(|&line| self.last_round[line] = self.scales[line]);
            let mut error = 0.0;
            for _ in 0..SWEEPS_PER_ROUND {
                self.coast();
                error = self.sweep(squares);
            }
            let is_sane = |&line: &usize| (1e-50..1e50).contains(&self.scales[line]);
            if !self.active.iter().flatten().all(is_sane) {
                self.scales.fill(1.0);
                return false;
            } else if error < SETTLED {
                return false;
            } else if self.drift_is_proof(squares) {
                return true;
            }
        }
        false
    }

    #[inline]
    pub(super) fn fraction(&self, square: &Candidate) -> f64 {
        let [a, b, c, d] = square.lines.map(|line| self.scales[line as usize]);
        (a * b) * (c * d)
    }

    fn focus(&mut self, squares: &[Candidate]) {
        for (kind, active) in self.active.iter_mut().enumerate() {
            let lines = squares.iter().map(|square| square.lines[kind] as usize);
            active.clear();
            active
                .extend(lines.filter(|&line| std::mem::replace(&mut self.sums[line], 1.0) == 0.0));
            for &line in active.iter() {
                (self.sums[line], self.last_sweep[line]) = (0.0, self.scales[line]);
            }
        }
    }

    /// Multiplies each scale by about its last change to the power of the momentum.
    fn coast(&mut self) {
        for &line in self.active.iter().flatten() {
            let (now, before) = (self.scales[line], self.last_sweep[line]);
            let (sum, change) = (now + before, MOMENTUM * (now - before));
            let scale = now * (sum + change) / (sum - change);
            self.scales[line] = if line < self.exact { scale } else { scale.min(1.0) };
            self.last_sweep[line] = now;
        }
    }

    /// Rescales each kind of line in turn. Returns the largest error that it mended.
    fn sweep(&mut self, squares: &[Candidate]) -> f64 {
        self.sweeps += 1;
        let mut error = 0.0f64;
        for kind in 0..4 {
            for square in squares {
                self.sums[square.lines[kind] as usize] += self.fraction(square);
            }
            for &line in &self.active[kind] {
                let scale = self.scales[line] / std::mem::take(&mut self.sums[line]);
                let scale = if line < self.exact { scale } else { scale.min(1.0) };
                error = error.max((scale / self.scales[line] - 1.0).abs());
                self.scales[line] = scale;
            }
        }
        error
    }

    /// Takes each line's fall in the last round as its price. A solution pays for each column once
    /// and each diagonal at most once, so it is a proof if the rows' cheapest squares cost more.
    fn drift_is_proof(&mut self, squares: &[Candidate]) -> bool {
        let ([rows, others @ ..], prices) = (&self.active, &mut self.sums);
        rows.iter().for_each(|&row| prices[row] = f64::INFINITY);
        for &line in others.iter().flatten() {
            let (now, before) = (self.scales[line], self.last_round[line]);
            let fall = (before - now) / (before + now);
            prices[line] = if line < self.exact { fall } else { fall.max(0.0) };
        }
        for square in squares {
            let [row, column, rising, falling] = square.lines.map(|line| line as usize);
            prices[row] = prices[row].min(prices[column] + prices[rising] + prices[falling]);
        }
        let least: f64 = rows.iter().map(|&row| std::mem::take(&mut prices[row])).sum();
        let most: f64 =
            others.iter().flatten().map(|&line| std::mem::take(&mut prices[line])).sum();
        // No price is larger than 1, so this margin is far beyond any rounding.
        least > most + 1e-6
    }
}
