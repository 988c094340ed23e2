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

use crate::control::Control;
use crate::error::Result;
use crate::simd::{Isa, Kernel};
use crate::threads;
use kernel::Worker;
use plan::Plan;
use sliced::SlicedCache;

/// The number of solutions within the `open` columns of each row.
pub(super) fn count(open: &[u32], control: &Control) -> Result<u128> {
    let plan = Plan::new(open);
    control.begin(plan.work());
    let twelfths = control.simd().run(AllChunks { plan: &plan, control })?;
    debug_assert_eq!(twelfths % u128::from(fold::WHOLE), 0);
    Ok(twelfths / u128::from(fold::WHOLE))
}

/// Roughly how long [`count`] takes where few cells have solutions, in nodes of exact search.
pub(super) fn cost_in_nodes(open: &[u32]) -> f64 {
    const CELLS_PER_NODE: f64 = 100.0;
    Plan::new(open).work() as f64 / CELLS_PER_NODE
}

struct AllChunks<'a> {
    plan: &'a Plan,
    control: &'a Control,
}

impl Kernel for AllChunks<'_> {
    type Output = Result<u128>;

    fn run<I: Isa>(self, isa: I) -> Result<u128> {
        let AllChunks { plan, control } = self;
        let cache = SlicedCache::default();
        threads::sum(control, plan.chunks(), || {
            let mut worker = Worker::new(isa, &cache, control);
            move |number| worker.count(&plan.chunk(number))
        })
    }
}
