//! The colour split: count the queens on dark and on light squares apart, and multiply.
//!
//! The idea is that of the projects colorsplit-nqueens and pnqueens. A diagonal has one colour, so
//! the two colours meet only in rows and columns. Once it is settled which rows and columns each
//! colour has, a *cell*, the solutions number the ways to place one times the ways to place the
//! other.
//!
//! Sort the even lines before the odd ones, and the board falls into four quarters, two of each
//! colour. Two quarters of a colour share diagonals but no line.
//!
//! ```text
//!                  start columns     rest columns
//!                +----------------+----------------+
//!    start rows  |  START  (more) |  SLICED (fewer)|    each quarter of the colour with fewer
//!                +----------------+----------------+    queens takes the lines that the
//!    rest rows   |  PROBE  (fewer)|  REST   (more) |    other colour leaves
//!                +----------------+----------------+
//! ```
//!
//! The kernel fixes the start rows and columns, and does all the rest rows and columns at once:
//!
//! - In the colour with fewer queens, placements of the two quarters often fit together. So
//!   [`join`] tests every pair, 512 to an instruction, and fills a table with each cell's count.
//! - In the colour with more, they seldom do. So [`search`] extends the start placements a row at
//!   a time, and adds up the table's entry for each placement that it completes.
//!
//! [`plan`] cuts the cells into chunks, and [`fold`] leaves out those that symmetry repeats.

mod fold;
mod join;
mod kernel;
mod placements;
mod plan;
mod quarter;
mod search;
mod sliced;
#[cfg(test)]
mod tests;
mod tree;
mod worth;

use crate::board::{Puzzle, open_columns};
use crate::control::Control;
use crate::error::Result;
use crate::simd::{Isa, Kernel};
use crate::threads;
use kernel::Worker;
use plan::Plan;
use sliced::SlicedCache;

/// A count by the colour split, as numbered chunks whose values add up to it.
pub struct Split(Plan);

impl Split {
    /// Values are whole numbers of this part of a solution.
    pub const UNIT: u128 = fold::WHOLE as u128;

    /// # Panics
    /// If the puzzle has more than 32 rows.
    pub fn new(puzzle: &Puzzle) -> Self {
        Split(Plan::new(&open_columns(puzzle)))
    }

    /// The number of chunks.
    pub fn chunks(&self) -> u64 {
        self.0.chunks()
    }

    /// Roughly how long the count takes where few cells have solutions, in nodes of exact search.
    pub(super) fn cost_in_nodes(&self) -> f64 {
        const CELLS_PER_NODE: f64 = 100.0;
        self.0.work() as f64 / CELLS_PER_NODE
    }

    /// The number of solutions.
    pub(super) fn count(&self, control: &Control) -> Result<u128> {
        control.begin(self.0.work());
        let value = self.sum(self.chunks(), &|number| number, control, &|_, _| Ok(()))?;
        debug_assert_eq!(value % Self::UNIT, 0);
        Ok(value / Self::UNIT)
    }

    /// The total value of the chunks `chunk(0)` to `chunk(len - 1)`. Each is passed to `record`
    /// with its value as it is done. Neighbours share their tables, so keep them in order.
    pub fn sum(
        &self,
        len: u64,
        chunk: &(dyn Fn(u64) -> u64 + Sync),
        control: &Control,
        record: &(dyn Fn(u64, u128) -> Result<()> + Sync),
    ) -> Result<u128> {
        control.simd().run(Sum { plan: &self.0, len, chunk, control, record })
    }
}

struct Sum<'a> {
    plan: &'a Plan,
    len: u64,
    chunk: &'a (dyn Fn(u64) -> u64 + Sync),
    control: &'a Control,
    record: &'a (dyn Fn(u64, u128) -> Result<()> + Sync),
}

impl Kernel for Sum<'_> {
    type Output = Result<u128>;

    fn run<I: Isa>(self, isa: I) -> Result<u128> {
        let Sum { plan, len, chunk, control, record } = self;
        let cache = SlicedCache::default();
        threads::sum(control, len, || {
            let mut worker = Worker::new(isa, &cache, control);
            move |task| {
                let number = chunk(task);
                let value = worker.count(&plan.chunk(number))?;
                record(number, value).map(|()| value)
            }
        })
    }
}
