//! Toroidal and super counts against the published ones, and region puzzles against CP-SAT.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::python::{RIVALS_FOLDER, python_with_rivals, timed_by_itself};
use crate::table::{Table, speedup, time};
use crate::timing::{Timing, alternate, summarise};

pub fn data_folder() -> PathBuf {
    env::var_os("QUEENS_DATA").unwrap_or("../shared/data".into()).into()
}

pub fn measure(options: &Options) -> Result<Table> {
    let mut table =
        Table::new("Other rules", &["Work", "Time", "Against", "Its time", "Times as fast"]);
    let alone = |work: &Program, ours: &Timing| {
        [work.to_string(), time(ours), "".into(), "".into(), "".into()]
    };
    let smaller = if options.quick { 4 } else { 0 };

    let ours = Program::queens(format!("count {} --rules super --threads 1", 16 - smaller));
    let pair = [ours, Program::baseline("backtrack", 16 - smaller)?];
    let timings = alternate(&pair, options.runs)?;
    let [work, against] = pair.map(|program| program.to_string());
    table.row(&[
        work,
        time(&timings[0]),
        against,
        time(&timings[1]),
        speedup(&timings[0], &timings[1]),
    ]);
    let large = [Program::queens("solve 1e6 --rules super").discarding_output()];
    table.row(&alone(&large[0], &alternate(&large, options.runs)?[0]));

    let Ok(published) = fs::read_to_string(data_folder().join("known-counts.tsv")) else {
        table.leave_out(
            "the published counts and the region puzzles, as QUEENS_DATA lacks them".into(),
        );
        return Ok(table);
    };
    for (rules, field, last) in [("toroidal", 3, 19 - smaller), ("super", 4, 17 - smaller)] {
        let counts = [Program::queens(format!("count 1-{last} --rules {rules}"))];
        let ours = alternate(&counts, options.runs)?.remove(0);
        let expected = published.lines().skip(2).take(last).map(|line| line.split('\t').nth(field));
        let found = ours.output.lines().map(|line| line.split('\t').nth(1));
        ensure!(found.eq(expected), "{} differs from the published counts", counts[0]);
        table.row(&alone(&counts[0], &ours));
    }
    table.row(&regions(&data_folder().join("regions/levels.jsonl"), options)?);
    Ok(table)
}

fn regions(levels: &Path, options: &Options) -> Result<[String; 5]> {
    let solve = [Program::queens("solve --threads 1").with_file(levels)];
    let (python, script) = (python_with_rivals()?, format!("{RIVALS_FOLDER}/regions.py"));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..options.runs {
        ours.push(alternate(&solve, 1)?.pop().context("one program ran")?);
        theirs.push(timed_by_itself(Command::new(&python).arg(&script).arg(levels))?);
    }
    let (ours, theirs) = (summarise(ours), summarise(theirs));
    let solved = ours.output.matches("\tsolved\t").count();
    ensure!(
        solved.to_string() == theirs.output,
        "CP-SAT solved {}, and we {solved}",
        theirs.output
    );
    let work = format!("{} of {solved} region puzzles", solve[0]);
    Ok([work, time(&ours), "CP-SAT".into(), time(&theirs), speedup(&ours, &theirs)])
}
