//! `solve --method ilp`, as a whole command, against the same model in the solvers of `rivals/`.
//! Their clocks leave out Python's start and its imports.

use std::path::Path;
use std::process::Command;
use std::slice;

use anyhow::{Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::python::{RIVALS_FOLDER, python_with_rivals, timed_by_itself};
use crate::table::{Table, speedup, time};
use crate::timing::{Timing, alternate, summarise};

const RIVALS: [&str; 3] = ["pulp", "highs", "cpsat"];

pub fn measure(options: &Options) -> Result<Table> {
    const FASTER: &str = "Times as fast";
    let header = &["Work", "Time", "PuLP with CBC", FASTER, "HiGHS", FASTER, "CP-SAT", FASTER];
    let mut table = Table::new("The 0-1 program", header);
    let python = python_with_rivals()?;
    let sizes: &[usize] = if options.quick { &[8, 16] } else { &[8, 16, 32, 64, 128] };
    for &n in sizes {
        let solve = Program::queens(format!("solve {n} --method ilp"));
        let (mut ours, mut theirs) = (Vec::new(), RIVALS.map(|_| Vec::new()));
        for _ in 0..options.runs {
            ours.extend(alternate(slice::from_ref(&solve), 1)?);
            for (rival, runs) in RIVALS.iter().zip(&mut theirs) {
                runs.push(run_rival(&python, rival, n)?);
            }
        }
        ours.iter().try_for_each(|run| ensure_solution(&solve.to_string(), &run.output, n))?;
        let ours = summarise(ours);
        let mut cells = vec![solve.to_string(), time(&ours)];
        for rival in theirs.map(summarise) {
            cells.extend([time(&rival), speedup(&ours, &rival)]);
        }
        table.row(&cells);
    }
    Ok(table)
}

fn run_rival(python: &Path, rival: &str, n: usize) -> Result<Timing> {
    let script = format!("{RIVALS_FOLDER}/ilp.py");
    let timing = timed_by_itself(Command::new(python).args([&script, rival, &n.to_string()]))?;
    ensure_solution(rival, &timing.output, n)?;
    Ok(timing)
}

fn ensure_solution(solver: &str, board: &str, n: usize) -> Result<()> {
    let checked = Program::queens(format!("check {board} --format json")).command().output()?;
    let verdict = String::from_utf8_lossy(&checked.stdout);
    let is_valid = checked.status.success() && verdict.contains(&format!("\"n\":{n},"));
    ensure!(is_valid, "{solver} gave no solution for n = {n}: {verdict}");
    Ok(())
}
