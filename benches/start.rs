//! The smallest jobs, from the start of the process to its end.

use anyhow::{Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, time};
use crate::timing::alternate;

/// A run this short is noisy, and repeating it costs nothing.
const REPEATS: usize = 100;

pub fn measure(options: &Options) -> Result<Table> {
    let mut table = Table::new("Starting", &["Work", "Time", "Runs"]);
    let (programs, runs) =
        ([Program::queens(8), Program::queens("count 12")], REPEATS * options.runs);
    let timings = alternate(&programs, runs)?;
    let run = |arguments: String| Program::queens(arguments).command().output();
    let (board, count) = (&timings[0].output, &timings[1].output);
    ensure!(run(format!("check {board}"))?.status.success(), "{board} is no solution");
    let by_backtracking = run("count 12 --method backtrack".into())?.stdout;
    ensure!(by_backtracking.trim_ascii() == count.as_bytes(), "{count} is not the count");
    for (program, timing) in programs.iter().zip(&timings) {
        table.row(&[program.to_string(), time(timing), runs.to_string()]);
    }
    Ok(table)
}
