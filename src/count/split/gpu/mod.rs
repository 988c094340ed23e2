//! The colour split on OpenCL devices, for the same chunks as on the processor.
//!
//! A chunk is some thousands of [`Unit`]s, and `kernel.cl` counts one in each work-group. Several
//! threads feed each device through queues of their own, so that it has the next launch waiting
//! while the host reads the last.

mod feeder;
mod tables;
#[cfg(all(test, feature = "gpu"))]
mod tests;
mod timing;

use std::iter::Peekable;
use std::sync::Mutex;

use itertools::iproduct;

use super::plan::{Class, Plan};
use super::{Record, plain};
use crate::control::Control;
use crate::device::opencl::{self, Program};
use crate::device::{Device, Limits};
use crate::error::{Error, Result};
use crate::random::Random;
use crate::threads::{self, lock};
use feeder::Feeder;
use tables::Unit;

const SOURCE: &str = include_str!("kernel.cl");

/// The states that a lane holds for itself. With fewer it often waits for a round to make room.
const PILE: usize = 5;

/// What is fixed for users, and what tests and benchmarks vary.
#[derive(Clone)]
pub(super) struct Tuning {
    source: String,
    is_instrumented: bool,
    /// For each device. One prepares a launch while another's runs, and a third covers for delays.
    feeders: usize,
    lanes: Option<usize>,
    room: Option<usize>,
    /// A search that needs more is split, which bounds the time of a work-group. At most 2^17.
    most_rounds: u32,
    largest_cell: u16,
}

impl Default for Tuning {
    fn default() -> Self {
        let (source, most_rounds) = (SOURCE.into(), 1 << 16);
        Tuning {
            source,
            is_instrumented: false,
            feeders: 3,
            lanes: None,
            room: None,
            most_rounds,
            largest_cell: u16::MAX,
        }
    }
}

impl Tuning {
    /// A search fills the lanes in its first rounds and drains them in its last, so a small one
    /// keeps few busy. A large one needs many, to be worth its tally's local memory.
    fn lanes(&self, n: usize, limits: Limits) -> usize {
        let wanted = match n {
            ..=23 => 32,
            24..=26 => 64,
            27..=29 => 128,
            _ => 256,
        };
        self.lanes.unwrap_or(limits.lane_multiple.clamp(wanted, 1024).min(limits.most_lanes))
    }

    fn result_words(&self) -> usize {
        if self.is_instrumented { 8 } else { 3 }
    }
}

/// What an instrumented kernel did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// The work-groups that ran.
    pub groups: u64,
    /// The lanes of each.
    pub lanes: usize,
    /// The rounds of sharing, added up over the lanes.
    pub rounds: u64,
    /// The steps, likewise.
    pub steps: u64,
    /// Those in which the lane placed a queen.
    pub busy: u64,
    /// The placements of either colour that were completed.
    pub leaves: u64,
    /// The most states on any stack.
    pub deepest: u32,
    /// The work-groups that proved too large.
    pub splits: u64,
}

impl Counters {
    fn add(&mut self, measured: &[u32], lanes: usize) {
        (self.groups, self.lanes) = (self.groups + 1, lanes);
        self.steps += u64::from(measured[0]) * lanes as u64;
        self.rounds += u64::from(measured[4]) * lanes as u64;
        self.busy += u64::from(measured[1]);
        self.leaves += u64::from(measured[2]);
        self.deepest = self.deepest.max(measured[3]);
    }
}

/// The devices of a count, each with the kernel built and tried.
pub(super) struct Devices {
    pub(super) device: Device,
    programs: Vec<Program>,
    tuning: Tuning,
}

impl Devices {
    /// Refuses a device that gets a few small units wrong, in the work-groups of a board of side `n`.
    pub(super) fn open(device: Device, n: usize, control: &Control) -> Result<Self> {
        Self::build(device, Tuning::default())?.tried(n, control)
    }

    fn build(device: Device, tuning: Tuning) -> Result<Self> {
        let measured = if tuning.is_instrumented { "#define INSTRUMENTED\n" } else { "" };
        let source = format!("{measured}#define PILE {PILE}\n{}", tuning.source);
        let programs = opencl::find(device)?.into_iter().map(|found| found.build(&source, "count"));
        Ok(Devices { device, programs: programs.collect::<Result<_>>()?, tuning })
    }

    fn tried(self, n: usize, control: &Control) -> Result<Self> {
        // These have more than eight columns in a quarter, and both kinds of symmetry.
        let plans = [17, 18].map(|side| Plan::new(&vec![(1 << side) - 1; side]));
        for (program, plan) in iproduct!(&self.programs, &plans) {
            let tuning =
                Tuning { lanes: Some(self.tuning.lanes(n, program.limits)), ..self.tuning.clone() };
            let (class, mut random) = (&plan.classes[0], Random::new(0));
            let units = [(); 6].map(|()| random_unit(class, &mut random));
            let values = Feeder::new(program, &tuning, control)?.count(class, &units)?;
            for (unit, value) in units.iter().zip(values) {
                if value != plain::value_of_rows(class, unit.start, unit.rest_rows, control)? {
                    let name = &program.name;
                    return Err(Error::Device(format!(
                        "the OpenCL device {name} disagrees with the processor on a small test, so it \
                         cannot be trusted; try another driver"
                    )));
                }
            }
        }
        Ok(self)
    }

    /// As [`super::Split::sum`].
    pub(super) fn sum(
        &self,
        plan: &Plan,
        chunks: &mut (dyn Iterator<Item = u64> + Send),
        control: &Control,
        record: Record,
    ) -> Result<u128> {
        // After a failure there are no more chunks.
        let chunks = Mutex::new(Some(chunks.peekable()));
        self.feed(control, |feeder| {
            let mut total = 0;
            while let Some(batch) = Batch::take(plan, &chunks, feeder.pace) {
                total +=
                    batch.count(feeder, control, record).inspect_err(|_| *lock(&chunks) = None)?;
            }
            Ok(total)
        })
    }

    /// The sum of `work` on every feeder of every device, side by side.
    fn feed<'a>(
        &'a self,
        control: &'a Control,
        work: impl Fn(&mut Feeder<'a>) -> Result<u128> + Sync,
    ) -> Result<u128> {
        let feeders = iproduct!(0..self.tuning.feeders, &self.programs).map(|(_, program)| program);
        let threads = control.clone().with_threads(self.tuning.feeders * self.programs.len());
        threads::sum(&threads, feeders, || {
            |program| work(&mut Feeder::new(program, &self.tuning, control)?)
        })
    }
}

/// Whole chunks of one class.
struct Batch<'a> {
    class: &'a Class,
    units: Vec<Unit>,
    /// Each chunk's number, and how many of the units are its own.
    chunks: Vec<(u64, usize)>,
}

impl<'a> Batch<'a> {
    /// The next chunks: about `wanted` units, or one chunk if that has more.
    fn take(
        plan: &'a Plan,
        chunks: &Mutex<Option<Peekable<impl Iterator<Item = u64>>>>,
        wanted: usize,
    ) -> Option<Self> {
        let class = plan.chunk(*lock(chunks).as_mut()?.peek()?).class;
        let mut batch = Batch { class, units: Vec::new(), chunks: Vec::new() };
        let is_alike = |&number: &u64| std::ptr::eq(plan.chunk(number).class, class);
        let next = || lock(chunks).as_mut()?.next_if(is_alike);
        let mut last = 0;
        while batch.units.len() + last <= wanted
            && let Some(number) = next()
        {
            let before = batch.units.len();
            batch.units.extend(Unit::all_of(plan.chunk(number)));
            last = batch.units.len() - before;
            batch.chunks.push((number, last));
        }
        Some(batch)
    }

    fn count(self, feeder: &mut Feeder<'a>, control: &Control, record: Record) -> Result<u128> {
        let mut values = feeder.count(self.class, &self.units)?.into_iter();
        control.advance((self.units.len() * self.class.rest_columns.len()) as u64);
        let recorded = |(number, units)| {
            let value = values.by_ref().take(units).sum();
            record(number, value).map(|()| value)
        };
        self.chunks.into_iter().map(recorded).sum()
    }
}

/// One of the units that the class counts, drawn evenly.
fn random_unit(class: &Class, random: &mut Random) -> Unit {
    let mut draw = |sets: &[u16]| sets[random.below(sets.len())];
    loop {
        let start = [draw(&class.start_rows), draw(&class.start_columns)];
        if let Some(unit) = Unit::new(class, start, draw(&class.rest_rows)) {
            return unit;
        }
    }
}
