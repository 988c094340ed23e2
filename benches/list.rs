//! `list` to the null device against `backtrack.c`, which visits every solution and prints none.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, memory, speedup, time};
use crate::timing::alternate;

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
