//! Whole counts against the baselines, and on two threads against one.

use std::fs;

use anyhow::{Result, ensure};
use itertools::Itertools;
use queens::Simd;

use crate::Options;
use crate::programs::Program;
use crate::python::output_of;
use crate::table::{Table, memory, speedup, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Peak memory", "Against", "Its time", "Times as fast"];
    let mut table = Table::new("Counting", header);
    let smaller = if options.quick { 5 } else { 0 };
    let on = |n: usize, rest: &str| Program::queens(format!("count {} {rest}", n - smaller));
    let textbook = Program::baseline("backtrack", 16 - smaller)?;
    compare(&mut table, &[textbook, on(16, "--threads 1")], options)?;
    for (n, other) in [(18, Some(Simd::Portable)), (19, Some(Simd::Avx2)), (20, None)] {
        let other = other.filter(|&it| it != Simd::best() && Simd::available().contains(&it));
        let other = other.map(|simd| on(n, &format!("--threads 1 --simd {simd}")));
        let mut programs = vec![on(n, "--threads 1"), on(n, "--threads 2")];
        if Simd::best() == Simd::Avx512 {
            let baseline = Program::baseline("colour_split", n - smaller)?;
            let rivals: Vec<_> =
                [baseline, on(n, "--threads 1")].into_iter().chain(other).collect();
            compare(&mut table, &rivals, options)?;
        } else {
            programs.extend(other);
        }
        compare(&mut table, &programs, options)?;
    }
    if Simd::best() != Simd::Avx512 {
        table.leave_out("`colour_split`, as it needs AVX-512".into());
    }
    Ok(table)
}

/// Counting a folder of small puzzles should not take much longer than reading and solving it.
pub fn folder(options: &Options) -> Result<Table> {
    const PUZZLES: usize = 1000;
    let header = &["Puzzles of 8", "`count`", "`solve`", "Times as long"];
    let mut table = Table::new("A folder of small puzzles", header);
    for kind in ["queens", "regions"] {
        let (folder, limit) = (tempfile::tempdir()?, format!("--limit {PUZZLES} --seed 1"));
        let generate = Program::queens(format!("generate 8 --kind {kind} {limit} --format json"));
        for (number, puzzle) in output_of(&mut generate.command())?.lines().enumerate() {
            fs::write(folder.path().join(format!("{number}.json")), puzzle)?;
        }
        let programs =
            ["count", "solve"].map(|verb| Program::queens(verb).with_file(folder.path()));
        let [count, solve] = programs;
        let timings = alternate(&[count, solve.discarding_output()], 3 * options.runs)?;
        let unique = timings[0].output.lines().filter(|line| line.ends_with("\t1")).count();
        ensure!(unique == PUZZLES, "only {unique} of the puzzles have one solution");
        let (name, ratio) = (format!("{PUZZLES} with {kind}"), speedup(&timings[1], &timings[0]));
        table.row(&[name, time(&timings[0]), time(&timings[1]), ratio]);
    }
    Ok(table)
}

/// A row for each program after the first, against the first.
fn compare(table: &mut Table, programs: &[Program], options: &Options) -> Result<()> {
    let timings = alternate(programs, options.runs)?;
    let (against, rival) = (&programs[0], &timings[0]);
    for (work, ours) in programs.iter().zip(&timings).skip(1) {
        let (count, expected) = (&ours.output, &rival.output);
        ensure!(count == expected, "{work} printed {count}, but {against} printed {expected}");
        let [work, against] = [work, against].map(Program::to_string);
        table.row(&[work, time(ours), memory(ours), against, time(rival), speedup(ours, rival)]);
    }
    Ok(())
}
