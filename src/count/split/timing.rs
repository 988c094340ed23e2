//! How long a count would take, from running the real kernel on parts of random chunks.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::kernel::{Worker, pieces};
use super::plan::{Chunk, Plan};
use super::sliced::SlicedCache;
use crate::control::Control;
use crate::error::Result;
use crate::random::Random;
use crate::simd::{Isa, Kernel};
use crate::threads::{self, lock};

/// A sample takes further starts of its chunk, which warm the caches, until it has run this long.
const SAMPLE: Duration = Duration::from_millis(5);

/// Each sampling thread makes tables of its own, and above 28 rows those are large.
const MOST_THREADS_ABOVE_28: usize = 4;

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
        let (began, chunks) = (Instant::now(), plan.chunks());
        if chunks == 0 {
            return Ok(0.0);
        }
        // The threads sample side by side, as they would count, so they slow each other as much.
        let threads = control.threads().min(Control::new().threads());
        let is_large = plan.chunk(0).class.start.n > 28;
        let samplers = if is_large { threads.min(MOST_THREADS_ABOVE_28) } else { threads };
        let control = &control.clone().with_threads(samplers);

        let (seconds, cache) = (Mutex::new(Vec::new()), SlicedCache::default());
        let offset = Random::new(seed).bits() as f64 / u64::MAX as f64;
        // A sample that has begun is finished, or the slow ones would be left out. So one begins
        // only if a sample of the usual length would end in time.
        let has_time = |&sample: &u64| {
            let rounds = (sample / samplers as u64) as f64;
            rounds == 0.0
                || began.elapsed().as_secs_f64() * (1.0 + 1.0 / rounds) < sampling.as_secs_f64()
        };
        let samples = (0..4 * chunks).take_while(has_time);
        threads::sum(control, samples, || {
            let (mut worker, seconds) = (Worker::new(isa, &cache, control), &seconds);
            move |sample| {
                let place = (offset + sample as f64 * GOLDEN).fract() * chunks as f64;
                let chunk = plan.chunk((place as u64).min(chunks - 1));
                let time = time_of(&chunk, &mut worker, &mut Random::new(seed ^ sample))?;
                lock(seconds).push(time);
                Ok(0)
            }
        })?;
        let seconds = lock(&seconds);
        let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
        Ok(mean * chunks as f64 / (threads as u64).min(chunks) as f64)
    }
}

/// An estimate of the chunk's seconds, from one of its pieces and some of its starts.
fn time_of<I: Isa>(chunk: &Chunk, worker: &mut Worker<I>, random: &mut Random) -> Result<f64> {
    let mut clock = Instant::now();
    let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
    let pieces = pieces(chunk, &chunk.class.rest_rows);
    let sorting = lap();
    let Some(sets) = pieces.get(random.below(pieces.len().max(1))) else { return Ok(sorting) };
    let tree = worker.prepare(chunk, sets);
    let preparing = lap();

    let width = chunk.start_rows.len();
    let (first, mut starts, mut slicing, mut counting) = (random.below(width), 0, 0.0, 0.0);
    while starts < width && counting < SAMPLE.as_secs_f64() {
        let index = (first + starts) % width;
        worker.slice(chunk, index)?;
        slicing += lap();
        worker.count_start(chunk, index, sets, &tree)?;
        counting += lap();
        starts += 1;
    }
    // A real count makes each table once for its whole band.
    let (pieces, all_starts) = (pieces.len() as f64, width as f64 / starts as f64);
    Ok(sorting
        + pieces * preparing
        + all_starts * (pieces * counting + slicing / chunk.band_len as f64))
}
