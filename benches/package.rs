//! The Python package against the command, and against plain Python. The clocks of `package.py`
//! leave out Python's start, its imports, and the start of a cluster.

use std::path::Path;
use std::process::Command;
use std::slice;

use anyhow::{Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::python::{output_of, python_with_rivals, timed_by_itself};
use crate::table::{Table, speedup, time};
use crate::timing::{Timing, alternate, summarise};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A job of `package.py`, the call that it makes, n, a quicker n, and the command to compare with.
const WORK: [(&str, &str, usize, usize, Option<&str>); 6] = [
    ("count", "count(N, threads=2)", 19, 14, Some("count N --threads 2")),
    ("solve", "solve(N, seed=1)", 30_000_000, 1000, Some("solve N --seed 1")),
    ("write", "write_solutions(N, os.devnull)", 16, 10, Some("list N")),
    ("array", "solutions_array(N)", 16, 10, Some("list N")),
    ("array", "solutions_array(N)", 14, 10, None),
    ("dask", "count(N, executor=two_workers)", 21, 14, Some("count N --threads 2")),
];

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Call", "Time", "Against", "Its time", "Times as fast"];
    let mut table = Table::new("The Python package", header);
    let python = python_with_rivals()?;
    eprintln!("building the package");
    let package = format!("{ROOT}[dask]");
    output_of(Command::new(&python).args(["-m", "pip", "install", &package]))?;
    for (job, call, n, quick, command) in WORK {
        let n = &if options.quick { quick } else { n }.to_string();
        let rival = command.map(|command| Program::queens(command.replace('N', n)));
        let rival =
            rival.map(|it| if call.starts_with("count") { it } else { it.discarding_output() });
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..options.runs {
            ours.push(run(&python, job, n)?);
            match &rival {
                Some(rival) => theirs.extend(alternate(slice::from_ref(rival), 1)?),
                None => theirs.push(run(&python, "backtrack", n)?),
            }
        }
        let (ours, theirs) = (summarise(ours), summarise(theirs));
        ensure!(theirs.output.is_empty() || theirs.output == ours.output, "{call} disagrees");
        table.row(&[
            format!("`{}`", call.replace('N', n)),
            time(&ours),
            rival.map_or("bitmask backtracking in Python".into(), |rival| rival.to_string()),
            time(&theirs),
            speedup(&ours, &theirs),
        ]);
    }
    Ok(table)
}

fn run(python: &Path, job: &str, n: &str) -> Result<Timing> {
    let script = format!("{ROOT}/benches/package.py");
    timed_by_itself(Command::new(python).args([&script, job, n]))
}
