//! The smallest job, from the start of the process to its end.

use anyhow::{Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, time};
use crate::timing::alternate;

/// A run this short is noisy, and repeating it costs nothing.
const REPEATS: usize = 100;

pub fn measure(options: &Options) -> Result<Table> {
    let mut table = Table::new("Starting", &["Work", "Time", "Runs"]);
    let (programs, runs) = ([Program::queens(8)], REPEATS * options.runs);
    for (program, timing) in programs.iter().zip(alternate(&programs, runs)?) {
        let checked = Program::queens(format!("check {}", timing.output)).command().output()?;
        ensure!(checked.status.success(), "{program} printed no solution: {}", timing.output);
        table.row(&[program.to_string(), time(&timing), runs.to_string()]);
    }
    Ok(table)
}
