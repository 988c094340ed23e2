//! `list` to the null device against `backtrack.c`, which visits every solution and prints none.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, memory, seconds, speedup, time};
use crate::timing::{alternate, median};

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Peak memory", "`backtrack`, one thread", "Times as fast"];
    let mut table = Table::new("Listing", header);
    let (smaller, larger) = if options.quick { (12, 13) } else { (16, 17) };
    for (n, threads) in [(smaller, &[1, 2, 64][..]), (larger, &[1, 2])] {
        let on =
            |threads| Program::queens(format!("list {n} --threads {threads}")).discarding_output();
        let mut programs = vec![Program::baseline("backtrack", n)?];
        programs.extend(threads.iter().map(on));
        let timings = alternate(&programs, options.runs)?;
        let baseline = &timings[0];
        for (program, ours) in programs.iter().zip(&timings).skip(1) {
            let (lines, expected) = (lines_printed(program)?.to_string(), &baseline.output);
            ensure!(&lines == expected, "{program} printed {lines} lines, not {expected}");
            let work = program.to_string();
            table.row(&[work, time(ours), memory(ours), time(baseline), speedup(ours, baseline)]);
        }
    }
    Ok(table)
}

/// What a second core gives one list, against what it gives two lists that share nothing.
pub fn second_core(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Lists in the time of one on one thread"];
    let mut table = Table::new("Listing on a second core", header);
    let n = if options.quick { 13 } else { 16 };
    let on = |threads| Program::queens(format!("list {n} --threads {threads}")).discarding_output();
    let work = [(on(1), 1), (on(2), 1), (on(1), 2)];
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..3 * options.runs {
        for ((program, processes), times) in work.iter().zip(&mut times) {
            let (began, run) = (Instant::now(), || alternate(std::slice::from_ref(program), 1));
            std::thread::scope(|scope| {
                let running = (0..*processes).map(|_| scope.spawn(run)).collect_vec();
                running.into_iter().try_for_each(|it| it.join().expect("no panic").map(drop))
            })?;
            times.push(began.elapsed().as_secs_f64());
        }
    }
    let times = times.map(median);
    for ((program, processes), time) in work.iter().zip(times) {
        let name = format!("{program}{}", if *processes > 1 { ", twice at once" } else { "" });
        let gain = f64::from(*processes) * times[0] / time;
        table.row(&[name, seconds(time), format!("{gain:.2}")]);
    }
    Ok(table)
}

/// Runs `program` once more, off the clock.
fn lines_printed(program: &Program) -> Result<u64> {
    let mut child = program.command().stdout(Stdio::piped()).spawn()?;
    let mut output = BufReader::new(child.stdout.take().context("no pipe")?);
    let mut lines = 0;
    while output.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    ensure!(child.wait()?.success(), "{program} failed");
    Ok(lines)
}
