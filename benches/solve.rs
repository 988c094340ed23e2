//! `solve --seed`, which checks and prints its board, against `swap_search.c`, which does neither.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, speedup, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Bytes a queen", "`swap_search`", "Times as fast"];
    let mut table = Table::new("Solving", header);
    let sizes: [u64; 2] =
        if options.quick { [300_000, 1_000_000] } else { [30_000_000, 100_000_000] };
    for n in sizes {
        let solve = Program::queens(format!("solve {n:e} --seed 1 --threads 1"));
        ensure_valid(&solve, n)?;
        let work = solve.to_string();
        let programs = [solve.discarding_output(), Program::baseline("swap_search", n)?];
        let timings = alternate(&programs, options.runs)?;
        let (ours, baseline) = (&timings[0], &timings[1]);
        let bytes = format!("{:.1}", ours.peak_bytes as f64 / n as f64);
        table.row(&[work, time(ours), bytes, time(baseline), speedup(ours, baseline)]);
    }
    Ok(table)
}

/// The baseline prints no board to compare with, so ours goes through `check`, off the clock.
fn ensure_valid(solve: &Program, n: u64) -> Result<()> {
    let mut solver = solve.command().stdout(Stdio::piped()).spawn()?;
    let board = solver.stdout.take().context("no pipe")?;
    let checked = Program::queens("check - --format json").command().stdin(board).output()?;
    ensure!(solver.wait()?.success(), "{solve} failed");
    let verdict = String::from_utf8_lossy(&checked.stdout);
    let is_valid = checked.status.success() && verdict.contains(&format!("\"n\":{n},"));
    ensure!(is_valid, "{solve} printed no solution of that size: {verdict}");
    Ok(())
}
