//! What `solve --proof` costs, on impossible puzzles of each kind.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::Options;
use crate::hard::write_family;
use crate::programs::Program;
use crate::puzzles::instances;
use crate::python::{output_of, python_with_rivals};
use crate::rules::data_folder;
use crate::table::{Table, seconds};
use crate::timing::median;

const FAMILIES: [(&str, usize); 5] =
    [("diamond", 300), ("diamond", 2000), ("one colour", 260), ("quadrant", 200), ("regions", 100)];

const SETS: [(&str, usize); 3] = [("blocked", 48), ("blocked", 56), ("diagonals", 21)];

/// Makes the command that solves one puzzle.
type Solve<'a> = Box<dyn Fn() -> Command + 'a>;

pub fn measure(options: &Options) -> Result<Table> {
    let header =
        &["Impossible puzzles", "Time", "With proofs", "Times as long", "At worst", "Size"];
    let mut table = Table::new("Proofs", header);
    let few = if options.quick { 1 } else { usize::MAX };
    let (python, file) = (python_with_rivals()?, tempfile::NamedTempFile::new()?);
    for (family, n) in FAMILIES.into_iter().take(few) {
        write_family(&python, family, n, file.path())?;
        let solve = Program::queens("solve").with_file(file.path());
        table.row(&compare(
            format!("{family}, n = {n}"),
            &[Box::new(|| solve.command())],
            options,
        )?);
    }
    let torus = Program::queens("solve 1995 --rules toroidal");
    table.row(&compare("a torus, n = 1995".into(), &[Box::new(|| torus.command())], options)?);
    for (set, n) in SETS.into_iter().take(few) {
        let folder = data_folder().join(set);
        if !folder.is_dir() {
            table.leave_out(format!("{set}, n = {n}, as QUEENS_DATA has no such folder"));
            continue;
        }
        let impossible = instances(&folder, n)?.into_iter().filter(|it| !it.is_solvable);
        let solves = Vec::from_iter(impossible.map(|it| Box::new(move || it.queens("solve")) as _));
        table.row(&compare(format!("{set}, n = {n}, all {}", solves.len()), &solves, options)?);
    }
    for n in [34, 45].into_iter().take(few) {
        let name = format!("the {n} that show the first solution of {n} to be the first");
        table.row(&compare(name, &before_the_first(n)?, options)?);
    }
    Ok(table)
}

/// For each row, the puzzle of agreeing with the first solution above it, and being smaller in it.
fn before_the_first(n: usize) -> Result<Vec<Solve<'static>>> {
    let first = output_of(&mut Program::queens(format!("solve {n} --first")).command())?;
    let (mut agreed, mut solves) = (format!("solve {n}"), Vec::new());
    for (row, column) in first.split_whitespace().enumerate() {
        let blocks = (column.parse()?..n).map(|column| format!(" --block {row},{column}"));
        let solve = Program::queens(agreed.clone() + &String::from_iter(blocks));
        solves.push(Box::new(move || solve.command()) as _);
        agreed += &format!(" --queen {row},{column}");
    }
    Ok(solves)
}

/// The totals over the puzzles, and the greatest ratio of any one.
fn compare(name: String, solves: &[Solve], options: &Options) -> Result<[String; 6]> {
    let folder = tempfile::tempdir()?;
    let proof = folder.path().join("proof.pbp");
    let (mut without, mut with, mut worst, mut bytes) = (0.0, 0.0, 0.0_f64, 0);
    for solve in solves {
        let mut times = [Vec::new(), Vec::new()];
        for run in 0..options.runs {
            times[0].push(refute(&mut solve())?);
            times[1].push(refute(solve().arg("--proof").arg(&proof))?);
            bytes += if run == 0 { proof.metadata()?.len() } else { 0 };
            fs::remove_file(&proof)?;
        }
        let [plain, proving] = times.map(median);
        (without, with, worst) = (without + plain, with + proving, worst.max(proving / plain));
    }
    let [ratio, worst] = [with / without, worst].map(|ratio| format!("{ratio:.2}"));
    Ok([
        name,
        seconds(without),
        seconds(with),
        ratio,
        worst,
        format!("{:.1} MB", bytes as f64 / 1e6),
    ])
}

fn refute(solve: &mut Command) -> Result<f64> {
    let start = Instant::now();
    ensure!(solve.output()?.status.code() == Some(1), "{solve:?} did not say impossible");
    Ok(start.elapsed().as_secs_f64())
}
