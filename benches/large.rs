//! Counts that are too long to run whole: their speed from a sample, their balance and their memory.
//!
//! These call the library, because the command does not count single chunks on request.

use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use queens::internal::Split;
use queens::{Control, Error, Puzzle, Simd};

use crate::Options;
use crate::programs::Program;
use crate::table::Table;
use crate::timing::{alternate, median};

const MANY_THREADS: usize = 128;

/// The time of each chunk of an even sample, on one thread: number `turn` of `turns` that interleave.
fn sample(split: &Split, chunks: u64, [turn, turns]: [u64; 2]) -> Result<Vec<f64>> {
    let (all, ends) = (split.chunks(), Mutex::new(vec![Instant::now()]));
    let chunks = chunks.min(all);
    let note_end = |_, _| {
        ends.lock().expect("one thread").push(Instant::now());
        Ok(())
    };
    let spread = |i| (2 * (i * turns + turn) + 1) * all / (2 * chunks * turns);
    split.sum((0..chunks).map(spread), &Control::new().with_threads(1), &note_end)?;
    Ok(ends.into_inner()?.windows(2).map(|ends| (ends[1] - ends[0]).as_secs_f64()).collect())
}

/// The two programs cut a count up differently, so each runs an even sample of its own pieces, and
/// its time is scaled up by their share. Our runs take different chunks, which vary widely.
pub fn speed(options: &Options) -> Result<Table> {
    let header = &[
        "n",
        "Chunks timed",
        "Whole count",
        "`colour_split` timed",
        "Its whole count",
        "Times as fast",
    ];
    let mut table = Table::new("Samples of large counts", header);
    let has_rival = Simd::best() == Simd::Avx512;
    if !has_rival {
        table.leave_out("`colour_split`, as it needs AVX-512".into());
    }
    let work = if options.quick {
        [(18, 40, 10), (19, 40, 20)]
    } else {
        [(24, 60, 3000), (26, 12, 100_000)]
    };
    for (n, chunks, stride) in work {
        let split = Split::new(&Puzzle::new(n)?);
        let (mut ours, mut theirs, runs) = (Vec::new(), Vec::new(), options.runs as u64);
        for run in 0..runs {
            ours.extend(sample(&split, chunks, [run, runs])?);
            if has_rival {
                let baseline = Program::baseline("colour_split", format!("{n} {stride}"))?;
                theirs.push(alternate(&[baseline], 1)?[0].seconds);
            }
        }
        let hours = ours.iter().sum::<f64>() / ours.len() as f64 * split.chunks() as f64 / 3600.0;
        let timed = format!("{} of {}", ours.len(), split.chunks());
        let mut cells = vec![n.to_string(), timed, format!("{hours:.1} h")];
        if has_rival {
            let their_hours = median(theirs) * f64::from(stride) / 3600.0;
            cells.extend([
                format!("1 in {stride} row sets"),
                format!("{their_hours:.1} h"),
                format!("{:.2}", their_hours / hours),
            ]);
        }
        cells.resize(header.len(), String::new());
        table.row(&cells);
    }
    Ok(table)
}

/// Deals the measured chunks out as the threads would take them: each to the first that is free.
pub fn balance(options: &Options) -> Result<Table> {
    let header = &["n", "Chunks", "Timed", "Mean", "Longest", "Busy share of 128 threads"];
    let mut table = Table::new("Balance", header);
    let work = if options.quick {
        [(15, u64::MAX), (16, u64::MAX), (18, 100)]
    } else {
        [(19, u64::MAX), (20, u64::MAX), (22, 400)]
    };
    for (n, timed) in work {
        let split = Split::new(&Puzzle::new(n)?);
        let (seconds, chunks) = (sample(&split, timed, [0, 1])?, split.chunks() as usize);
        let mut busy = [0.0f64; MANY_THREADS];
        for chunk in 0..chunks {
            let first_free = busy.iter_mut().min_by(|a, b| a.total_cmp(b)).context("no threads")?;
            *first_free += seconds[chunk * seconds.len() / chunks];
        }
        let longest = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
        let total: f64 = busy.iter().sum();
        table.row(&[
            n.to_string(),
            chunks.to_string(),
            seconds.len().to_string(),
            format!("{:.1} ms", 1e3 * total / chunks as f64),
            format!("{:.1} ms", 1e3 * longest(&seconds)),
            format!("{:.0}%", 100.0 * total / MANY_THREADS as f64 / longest(&busy)),
        ]);
    }
    Ok(table)
}

/// The first chunks have small tables, so this starts among those with the largest.
pub fn memory(options: &Options) -> Result<Table> {
    let mut table = Table::new("Memory for counting", &["n", "Threads", "Run for", "Peak memory"]);
    let work = if options.quick {
        vec![(22, 2, 1)]
    } else {
        vec![(24, 2, 2), (24, MANY_THREADS, 5), (32, MANY_THREADS, 20)]
    };
    for (n, threads, seconds) in work {
        if fs::write("/proc/self/clear_refs", "5").is_err() {
            table.leave_out("all, as only Linux tells a process its peak memory".into());
            break;
        }
        let split = Split::new(&Puzzle::new(n)?);
        let control =
            Control::new().with_threads(threads).with_time_limit(Duration::from_secs(seconds));
        let first = split.chunks() / 7;
        let ended = split.sum(first..split.chunks(), &control, &|_, _| Ok(()));
        ensure!(matches!(ended, Err(Error::TimeLimit)), "the count of {n} ended with {ended:?}");
        let status = fs::read_to_string("/proc/self/status")?;
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        let megabytes = peak.context("no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6;
        table.row(&[
            n.to_string(),
            threads.to_string(),
            format!("{seconds} s"),
            format!("{megabytes:.0} MB"),
        ]);
    }
    Ok(table)
}
