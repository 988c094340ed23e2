//! The families of `rivals/families.py`, against HiGHS on the exported model. The answers must agree.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::Options;
use crate::programs::Program;
use crate::python::{RIVALS_FOLDER, output_of, python_with_rivals, timed_by_itself};
use crate::table::{Table, speedup, time};
use crate::timing::{Timing, summarise};

/// Either solver is stopped after this many seconds, which then count as its time.
const CAP: &str = "10";

const HEADER: &[&str] = &["Family", "n", "Answer", "Time", "HiGHS", "Times as fast"];

const PUZZLES: [(&str, &[usize]); 14] = [
    ("diamond", &[32, 300]),
    ("one colour", &[260]),
    ("quadrant", &[200]),
    ("band", &[100, 300]),
    ("regions", &[50, 100]),
    ("erased", &[300, 400, 1000]),
    ("disc", &[60]),
    ("hole", &[60]),
    ("rings", &[60]),
    ("stripes", &[40, 60]),
    ("triangle", &[60]),
    ("tiles", &[60, 101]),
    ("cross", &[40, 60]),
    ("scatter", &[101]),
];

const WEIGHTS: [(&str, &[usize]); 11] = [
    ("product", &[14, 16, 20]),
    ("distance", &[14, 16, 20]),
    ("parity", &[14, 16, 20]),
    ("coin", &[100]),
    ("random", &[30, 40]),
    ("frames", &[20]),
    ("radius", &[20]),
    ("xor", &[20]),
    ("signs", &[24]),
    ("fractions", &[20]),
    ("normal", &[30]),
];

pub fn puzzles(options: &Options) -> Result<Table> {
    measure(Table::new("Hard puzzles", HEADER), &PUZZLES, "", options)
}

pub fn weights(options: &Options) -> Result<Table> {
    measure(Table::new("Weights", HEADER), &WEIGHTS, "--minimize", options)
}

/// `goal` is the flag that comes before the family's file.
fn measure(
    mut table: Table,
    families: &[(&str, &[usize])],
    goal: &str,
    options: &Options,
) -> Result<Table> {
    let (python, folder) = (python_with_rivals()?, tempfile::tempdir()?);
    let (file, model) = (folder.path().join("input"), folder.path().join("model.lp"));
    for &(family, sizes) in families {
        for n in if options.quick { &[12] } else { sizes } {
            write_family(&python, family, *n, &file)?;
            let export = Program::queens(format!("export {goal}")).with_file(&file);
            output_of(export.command().arg("-o").arg(&model))?;
            let solve = format!("solve --threads 1 --format json --time-limit {CAP} {goal}");
            let solve = Program::queens(solve).with_file(&file);
            let ours = summarise((0..options.runs).map(|_| run(&solve)).collect::<Result<_>>()?);
            let highs = timed_by_itself(script(&python, "highs").arg(&model).arg(CAP))?;
            ensure!(agree(&ours.output, &highs.output), "HiGHS differs on {family} of {n}");
            let capped = if highs.output == UNKNOWN { " (capped)" } else { "" };
            let (rival, ratio) = (time(&highs) + capped, speedup(&ours, &highs));
            let answer =
                ours.output.parse::<f32>().map_or(ours.output.clone(), |it| it.to_string());
            table.row(&[family.into(), n.to_string(), answer, time(&ours), rival, ratio]);
        }
    }
    Ok(table)
}

fn script(python: &Path, verb: &str) -> Command {
    let mut command = Command::new(python);
    command.args(["-B", &format!("{RIVALS_FOLDER}/hard.py"), verb]);
    command
}

pub fn write_family(python: &Path, family: &str, n: usize, file: &Path) -> Result<()> {
    output_of(script(python, "write").args([family, &n.to_string(), "0"]).arg(file)).map(drop)
}

const UNKNOWN: &str = "unknown";

/// Its output is the best cost, or else the status.
fn run(solve: &Program) -> Result<Timing> {
    let start = Instant::now();
    let output = solve.command().output()?;
    let (seconds, result) =
        (start.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output.stdout)?);
    let output = match (result["status"].as_str(), &result["cost"]) {
        (Some("solved"), Value::Number(cost)) => cost.to_string(),
        (Some(status @ ("solved" | "impossible")), _) => status.into(),
        (Some("feasible" | "unknown"), _) => UNKNOWN.into(),
        _ => bail!("{solve} gave {result}"),
    };
    Ok(Timing { seconds, output, ..Timing::default() })
}

fn agree(ours: &str, highs: &str) -> bool {
    match (ours.parse::<f64>(), highs.parse::<f64>()) {
        (Ok(ours), Ok(highs)) => (ours - highs).abs() < 1e-5,
        (_, Ok(_)) if ours == "solved" => true,
        _ => ours == highs || ours == UNKNOWN || highs == UNKNOWN,
    }
}
