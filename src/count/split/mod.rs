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
//! The kernel fixes the start columns and a *batch* of sets of start rows, and does all the rest rows
//! and columns at once:
//!
//! - In the colour with fewer queens, placements of the two quarters often fit together. So
//!   [`join`] tests every pair, 512 to an instruction, and fills a table with each cell's count.
//! - In the colour with more, they seldom do. So [`search`] extends the start placements a row at
//!   a time, and adds up the table's entry for each placement that it completes.
//!
//! [`plan`] cuts the cells into chunks, and [`fold`] leaves out those that symmetry repeats.
//! [`gpu`] counts the same chunks on OpenCL devices.

mod fold;
mod gpu;
mod index;
mod join;
mod kernel;
mod placements;
mod plain;
mod plan;
mod planes;
mod quarter;
mod search;
mod sliced;
mod tags;
mod terms;
#[cfg(test)]
mod tests;
mod timing;
mod tree;
mod weights;
mod worth;

use std::any::Any;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::board::{Puzzle, open_columns};
use crate::error::Result;
use crate::runtime::device::Device;
use crate::runtime::threads::lock;
use crate::runtime::{Control, tasks};
use crate::simd::{Isa, Kernel};
pub use gpu::Counters;
use gpu::Devices;
use kernel::Worker;
use plan::Plan;
use sliced::SlicedCache;
use timing::Timing;

/// A count by the colour split, as numbered chunks whose values add up to it.
pub struct Split {
    open: Vec<u32>,
    plan: Plan,
    /// The [`SlicedCache`] of the instruction set that ran last, for the next call.
    tables: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
    devices: Mutex<Option<Arc<Devices>>>,
}

/// Takes a chunk's number and its value.
pub type Record<'a> = &'a (dyn Fn(u64, u128) -> Result<()> + Sync);

impl Split {
    /// Checkpoints hold chunks' numbers and values. So a change to either, in [`plan`] or [`fold`],
    /// needs a new version here, and the old plan kept beside it.
    pub const VERSION: u32 = 1;

    /// # Panics
    /// If the puzzle has more than 32 rows.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::within(open_columns(puzzle))
    }

    /// The split of a board whose rows have these `open` columns.
    pub(super) fn within(open: Vec<u32>) -> Self {
        Split { plan: Plan::new(&open), open, tables: Mutex::default(), devices: Mutex::default() }
    }

    pub(super) fn open_columns(&self) -> &[u32] {
        &self.open
    }

    /// The number of chunks.
    pub fn chunks(&self) -> u64 {
        self.plan.chunks()
    }

    /// Roughly how long the count takes where few cells have solutions, in nodes of exact search.
    pub(super) fn cost_in_nodes(&self) -> f64 {
        const CELLS_PER_NODE: f64 = 100.0;
        self.plan.work() as f64 / CELLS_PER_NODE
    }

    /// The number of solutions.
    pub(super) fn count(&self, control: &Control) -> Result<u128> {
        control.begin(self.plan.work());
        Self::solutions_in(self.sum(0..self.chunks(), control, &|_, _| Ok(()))?)
    }

    /// The number of solutions, from the sum of every chunk's value.
    pub fn solutions_in(value: u128) -> Result<u128> {
        super::divide(value, fold::WHOLE.into())
    }

    /// About what share of the whole count's work is in these chunks, which are in order.
    pub fn share_of(&self, chunks: impl Iterator<Item = u64>) -> f64 {
        self.plan.work_of(chunks) as f64 / self.plan.work().max(1) as f64
    }

    /// Starts the progress for a [`Self::sum`] of these chunks, which are in order.
    pub(super) fn begin(&self, chunks: impl Iterator<Item = u64>, control: &Control) {
        control.begin(self.plan.work_of(chunks));
    }

    /// The total value of `chunks`. Each is passed to `record` as it is done. Neighbours share
    /// their tables, so keep them in order.
    pub fn sum(
        &self,
        mut chunks: impl Iterator<Item = u64> + Send,
        control: &Control,
        record: Record,
    ) -> Result<u128> {
        match self.devices(control)? {
            Some(devices) => devices.sum(&self.plan, &mut chunks, control, record),
            None => control.simd().run(Sum { split: self, chunks: &mut chunks, control, record }),
        }
    }

    /// The control's OpenCL devices, if it has any. They are opened once.
    fn devices(&self, control: &Control) -> Result<Option<Arc<Devices>>> {
        let (device, mut kept) = (control.device(), lock(&self.devices));
        if device == Device::Cpu {
            return Ok(None);
        } else if kept.as_ref().is_none_or(|devices| devices.device != device) {
            *kept = Some(Arc::new(Devices::open(device, &self.plan, control)?));
        }
        Ok(kept.clone())
    }

    /// Counts some random units on an OpenCL device. Only an instrumented kernel tells what it did.
    pub fn sample(&self, device: Device, units: usize, is_instrumented: bool) -> Result<Counters> {
        Devices::sample(device, &self.plan, units, is_instrumented)
    }

    /// The value of one chunk by plain backtracking, or on the control's OpenCL devices. Either shares
    /// the plan and the weights with the processor's kernel, and nothing else.
    pub(super) fn recount(&self, chunk: u64, control: &Control) -> Result<u128> {
        match control.device() {
            Device::Cpu => plain::value(&self.plan.chunk(chunk), control),
            _ => self.sum(chunk..chunk + 1, control, &|_, _| Ok(())),
        }
    }

    /// The seconds that the whole count would take, from running parts of it for `sampling`.
    pub(super) fn time(&self, sampling: Duration, seed: u64, control: &Control) -> Result<f64> {
        match self.devices(control)? {
            Some(devices) => devices.time(&self.plan, sampling, seed, control),
            None => control.simd().run(Timing { plan: &self.plan, sampling, seed, control }),
        }
    }
}

struct Sum<'a> {
    split: &'a Split,
    chunks: &'a mut (dyn Iterator<Item = u64> + Send),
    control: &'a Control,
    record: Record<'a>,
}

impl Kernel for Sum<'_> {
    type Output = Result<u128>;

    fn run<I: Isa>(self, isa: I) -> Result<u128> {
        let Sum { split: Split { plan, tables, .. }, chunks, control, record } = self;
        let cache = {
            let mut tables = lock(tables);
            let kept = tables.take().and_then(|tables| tables.downcast().ok());
            let cache: Arc<SlicedCache<I>> = kept.unwrap_or_default();
            *tables = Some(cache.clone());
            cache
        };
        tasks::sum(control, chunks, || {
            let mut worker = Worker::new(isa, &cache, control);
            move |number| {
                let value = worker.count(&plan.chunk(number))?;
                record(number, value).map(|()| value)
            }
        })
    }
}
