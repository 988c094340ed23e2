//! How long a count would take, from running the real kernel on parts of random chunks.

use std::sync::Mutex;
use std::time::Duration;

use super::kernel::Worker;
use super::plan::{Chunk, Plan};
use super::sliced::SlicedCache;
use crate::error::{Error, Result};
use crate::runtime::threads::lock;
use crate::runtime::{Control, Random, Stopwatch, tasks};
use crate::simd::{Isa, Kernel};

/// A sample takes further batches of its chunk, which warm the caches, until it has run this long.
const SAMPLE: Duration = Duration::from_millis(5);

/// Each sampling thread makes tables of its own, and above 28 rows those are large.
const MOST_THREADS_ABOVE_28: usize = 4;

/// Samples that are under way may overrun the sampling time by a tenth, or until this long.
const GRACE: Duration = Duration::from_secs(7);

/// Steps of this part of the way round spread the chunks evenly, however few there are.
const GOLDEN: f64 = 0.618_033_988_749_895;

pub(super) struct Timing<'a> {
    pub(super) plan: &'a Plan,
    pub(super) sampling: Duration,
    pub(super) seed: u64,
    pub(super) control: &'a Control,
}

impl Kernel for Timing<'_> {
    type Output = Result<f64>;

    fn run<I: Isa>(self, isa: I) -> Result<f64> {
        let Timing { plan, sampling, seed, control } = self;
        let (began, chunks) = (Stopwatch::start(), plan.chunks());
        if chunks == 0 {
            return Ok(0.0);
        }
        // The threads sample side by side, as they would count, so they slow each other as much.
        let threads = control.threads().min(Control::new().threads());
        let is_large = plan.chunk(0).class.start.n > 28;
        let samplers = if is_large { threads.min(MOST_THREADS_ABOVE_28) } else { threads };
        let cut_off = GRACE.max(sampling.saturating_add(sampling / 10));
        let cut_off = control.time_left().map_or(cut_off, |left| left.min(cut_off));
        let sampler = &control.clone().with_threads(samplers).with_time_limit(cut_off);

        let (tally, cache) = (Mutex::new((0.0, 0u64)), SlicedCache::default());
        let offset = Random::new(seed).bits() as f64 / u64::MAX as f64;
        // A sample begins only if one of the usual length would end in time.
        let has_time = |&sample: &u64| {
            let rounds = (sample / samplers as u64) as f64;
            rounds == 0.0
                || began.elapsed().as_secs_f64() * (1.0 + 1.0 / rounds) < sampling.as_secs_f64()
        };
        let samples = (0..4 * chunks).take_while(has_time);
        let sampled = tasks::sum(sampler, samples, || {
            let (mut worker, tally) = (Worker::new(isa, &cache, sampler), &tally);
            move |sample| {
                let place = (offset + sample as f64 * GOLDEN).fract() * chunks as f64;
                let chunk = plan.chunk((place as u64).min(chunks - 1));
                let (time, ended) = time_of(&chunk, &mut worker, &mut Random::new(seed ^ sample));
                // One that is cut off adds its time but not its number, or slow ones would be lost.
                let (seconds, finished) = &mut *lock(tally);
                *seconds += time;
                *finished += u64::from(ended.is_ok());
                ended.map(|()| 0)
            }
        });
        match sampled {
            Err(Error::TimeLimit) => control.check()?,
            other => _ = other?,
        }
        let (seconds, finished) = *lock(&tally);
        Ok(seconds / finished.max(1) as f64 * chunks as f64 / (threads as u64).min(chunks) as f64)
    }
}

/// An estimate of the chunk's seconds, from one of its trees and some of its batches, and whether
/// those ran to their end.
fn time_of<I: Isa>(
    chunk: &Chunk,
    worker: &mut Worker<I>,
    random: &mut Random,
) -> (f64, Result<()>) {
    let mut clock = Stopwatch::start();
    let mut lap = || std::mem::replace(&mut clock, Stopwatch::start()).elapsed().as_secs_f64();
    let forest = worker.forest(chunk, &chunk.class.rest_rows);
    let planting = lap();
    let Some(tree) = forest.get(random.below(forest.len().max(1))) else {
        return (planting, Ok(()));
    };
    worker.prepare(chunk, tree);
    let preparing = lap();

    let (width, mut ended) = (chunk.batches(), Ok(()));
    let (first, mut batches, mut slicing, mut counting) = (random.below(width), 0, 0.0, 0.0);
    while ended.is_ok() && batches < width && counting < SAMPLE.as_secs_f64() {
        let index = (first + batches) % width;
        let sliced = worker.slice(chunk, index);
        slicing += lap();
        ended = sliced.and_then(|_| worker.count_batch(chunk, index, tree)).map(drop);
        counting += lap();
        batches += 1;
    }
    // A real count makes each table once for its whole band.
    let (trees, all_batches) = (forest.len() as f64, width as f64 / batches as f64);
    let each_batch = trees * counting + slicing / chunk.band_len as f64;
    (planting + trees * preparing + all_batches * each_batch, ended)
}
