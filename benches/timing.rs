//! Running programs against the clock.

use std::io::Read;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::programs::Program;

/// What was measured of one program.
#[derive(Default)]
pub struct Timing {
    /// From start to exit; of several runs, the median.
    pub seconds: f64,
    /// What the processors spent on it, which other work on the machine hardly changes.
    pub processor_seconds: f64,
    /// The most resident memory at any time of any run.
    pub peak_bytes: u64,
    /// Standard output, trimmed, which was the same in every run.
    pub output: String,
}

/// Runs the programs in turn, `runs` times over, so that a change in the machine's speed falls on
/// all of them alike. The timings are in the order of the programs.
pub fn alternate(programs: &[Program], runs: usize) -> Result<Vec<Timing>> {
    let mut timings: Vec<Vec<Timing>> = programs.iter().map(|_| Vec::new()).collect();
    for _ in 0..runs {
        for (program, earlier) in programs.iter().zip(&mut timings) {
            let timing = run(program)?;
            let repeats = earlier.first().is_none_or(|first| first.output == timing.output);
            ensure!(repeats, "{program} printed something else than in its first run");
            if timing.seconds >= 1.0 {
                eprintln!("{program} took {:.2} s", timing.seconds);
            }
            earlier.push(timing);
        }
    }
    Ok(timings.into_iter().map(summarise).collect())
}

fn run(program: &Program) -> Result<Timing> {
    let mut command = program.command();
    command.stdout(if program.keeps_output() { Stdio::piped() } else { Stdio::null() });
    // With no terminal to draw on, no time goes into a progress bar.
    command.stdin(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("could not start {program}"))?;
    let mut output = String::new();
    if let Some(mut pipe) = child.stdout.take() {
        pipe.read_to_string(&mut output)?;
    }
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(end.status.success(), "{program} failed with {}", end.status);
    Ok(Timing {
        seconds,
        processor_seconds: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        peak_bytes: end.rusage.maxrss,
        output: output.trim().to_owned(),
    })
}

/// The median time and the most memory of several runs. The output is the median run's, since under
/// a time limit a slower run may have no answer.
pub fn summarise(mut runs: Vec<Timing>) -> Timing {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Timing {
        seconds: median(runs.iter().map(|run| run.seconds).collect()),
        processor_seconds: median(runs.iter().map(|run| run.processor_seconds).collect()),
        peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0),
        output: runs.swap_remove(runs.len() / 2).output,
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
