//! Feeds units to one device in short launches, and splits those that prove too large for it.

use std::time::{Duration, Instant};

use super::tables::{self, Part, Unit, WHOLE};
use super::{Counters, PILE, Tuning};
use crate::control::Control;
use crate::count::split::plan::Class;
use crate::device::Launch;
use crate::device::opencl::{Program, Queue};
use crate::error::{Error, Result};

/// A desktop's watchdog allows two seconds, and the next launch's units may take ten times as long.
const LAUNCH_TIME: Duration = Duration::from_millis(50);

const MOST_UNITS: usize = 1 << 18;
/// A unit names its part in 16 bits.
const MOST_PARTS: usize = 1 << 15;

const STATE_BYTES: usize = 16;

pub(super) struct Feeder<'a> {
    program: &'a Program,
    tuning: &'a Tuning,
    control: &'a Control,
    queue: Queue,
    /// The class that `input` begins with, the end of its tables there, and its words of tally.
    loaded: Option<(&'a Class, usize, usize)>,
    input: Vec<u16>,
    /// The work-groups of the next launch.
    pub(super) pace: usize,
    pub(super) counters: Counters,
}

/// A part of the unit with this index.
type Task<'p> = (usize, &'p Part);

impl<'a> Feeder<'a> {
    pub(super) fn new(
        program: &'a Program,
        tuning: &'a Tuning,
        control: &'a Control,
    ) -> Result<Self> {
        let (queue, pace, counters) =
            (program.queue()?, fewest_groups(program), Counters::default());
        Ok(Feeder {
            program,
            tuning,
            control,
            queue,
            loaded: None,
            input: Vec::new(),
            pace,
            counters,
        })
    }

    /// The value of each unit.
    pub(super) fn count(&mut self, class: &'a Class, units: &[Unit]) -> Result<Vec<u128>> {
        let (mut values, mut parts) = (vec![0; units.len()], Vec::new());
        let mut whole = 0..units.len();
        while !whole.is_empty() || !parts.is_empty() {
            self.control.check()?;
            let split = parts.split_off(parts.len().saturating_sub(self.pace.min(MOST_PARTS)));
            let mut tasks: Vec<Task> = split.iter().map(|(index, part)| (*index, part)).collect();
            tasks.extend(whole.by_ref().take(self.pace - tasks.len()).map(|index| (index, &WHOLE)));

            let results = self.launch(class, units, &tasks, split.len())?;
            for (&(index, part), result) in
                tasks.iter().zip(results.chunks(self.tuning.result_words()))
            {
                let unit = &units[index];
                match *result {
                    [0, low, high, ..] => {
                        values[index] +=
                            (u128::from(low) + (u128::from(high) << 20)) * u128::from(unit.weight);
                    }
                    [full @ (1 | 2), ..] => {
                        let halves = unit.halve(class, part, full as usize - 1);
                        let halves =
                            halves.ok_or_else(|| self.fault("cannot count even one placement"))?;
                        parts.extend(halves.map(|half| (index, half)));
                        self.counters.splits += 1;
                    }
                    _ => return Err(self.fault("left a result unwritten")),
                }
            }
        }
        Ok(values)
    }

    /// Runs the tasks, of which only the first `split` are not whole units.
    fn launch(
        &mut self,
        class: &'a Class,
        units: &[Unit],
        tasks: &[Task],
        split: usize,
    ) -> Result<Vec<u32>> {
        let (parts_at, words) = self.load(class);
        self.input.extend(tasks[..split].iter().flat_map(|(_, part)| *part).chain(&WHOLE));
        let units_at = self.input.len();
        for (number, &(index, _)) in tasks.iter().enumerate() {
            self.input.extend(units[index].words(number.min(split)));
        }
        let (tuning, began) = (self.tuning, Instant::now());
        let (lanes, room) = self.shape(class, words)?;
        let results = self.queue.run(Launch {
            input: &self.input,
            output_len: tasks.len() * tuning.result_words(),
            local_bytes: &[4 * words, STATE_BYTES * (PILE * lanes + room)],
            numbers: &[
                parts_at as u32,
                units_at as u32,
                room as u32,
                tuning.most_rounds,
                tuning.largest_cell.into(),
            ],
            groups: tasks.len(),
            lanes,
        })?;
        let fitting = tasks.len() as f64 * LAUNCH_TIME.div_duration_f64(began.elapsed());
        if tasks.len() == self.pace || began.elapsed() > LAUNCH_TIME {
            self.pace = (fitting as usize)
                .min(2 * self.pace)
                .min(MOST_UNITS)
                .max(fewest_groups(self.program));
        }
        if tuning.is_instrumented {
            results
                .chunks(tuning.result_words())
                .for_each(|result| self.counters.add(&result[3..], lanes));
        }
        Ok(results)
    }

    /// Leaves just the class's tables in the input. Returns their length, and the words of tally.
    fn load(&mut self, class: &'a Class) -> (usize, usize) {
        let kept = self.loaded.filter(|&(loaded, ..)| std::ptr::eq(loaded, class));
        let (_, len, words) = *self.loaded.insert(kept.unwrap_or_else(|| {
            let words;
            (self.input, words) = tables::of_class(class);
            (class, self.input.len(), words)
        }));
        self.input.truncate(len);
        (len, words)
    }

    /// The lanes of a work-group, and the states that its stack has room for.
    fn shape(&self, class: &Class, words: usize) -> Result<(usize, usize)> {
        /// Drivers pad the local buffers.
        const SLACK: usize = 256;
        let (limits, n) = (self.program.limits, class.start.n);
        let most = limits.local_bytes.saturating_sub(4 * words + SLACK) / STATE_BYTES;
        // The stack seldom grows past this.
        let room = |lanes| (2 + n / 12) * lanes + 16;
        let mut lanes = self.tuning.lanes(n, limits);
        while self.tuning.lanes.is_none() && PILE * lanes + room(lanes) > most {
            if lanes == 1 {
                return Err(self.fault(&format!("has too little local memory for {n} rows")));
            }
            lanes /= 2;
        }
        Ok((lanes, self.tuning.room.unwrap_or(room(lanes))))
    }

    fn fault(&self, words: &str) -> Error {
        Error::Device(format!("the OpenCL device {} {words}", self.program.name))
    }
}

/// Fewer would leave some of the device idle, and end no sooner.
fn fewest_groups(program: &Program) -> usize {
    program.limits.compute_units.max(1) * if program.limits.is_gpu { 4 } else { 1 }
}
