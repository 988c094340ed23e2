//! Counting and listing against release 1, which is built from the repository's history.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use queens::Simd;

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, memory, speedup, time};
use crate::timing::{Timing, alternate, summarise};

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Peak memory", "Release 1", "Its memory", "Times as fast"];
    let mut table = Table::new("Against release 1", header);
    let mut row = |work: String, [ours, theirs]: [&Timing; 2]| {
        let ratio = speedup(ours, theirs);
        table.row(&[work, time(ours), memory(ours), time(theirs), memory(theirs), ratio]);
    };
    let smaller = if options.quick { 4 } else { 0 };
    let mut work = vec![("count", 20, ""), ("count", 21, ""), ("list", 16, "")];
    if Simd::best() == Simd::Avx512 {
        work.extend([("count", 20, " --simd avx2"), ("list", 16, " --simd avx2")]);
    }
    for (verb, n, simd) in work {
        let mut programs = both(&format!("{verb} {} --threads 1{simd}", n - smaller))?;
        if verb == "list" {
            programs = programs.map(Program::discarding_output);
        }
        // A list is over in a second, so more runs of it cost little.
        let timings = alternate(&programs, options.runs * if verb == "list" { 5 } else { 1 })?;
        ensure!(timings[0].output == timings[1].output, "{} differs from release 1", programs[0]);
        row(programs[0].to_string(), [&timings[0], &timings[1]]);
    }
    for (n, shards) in if options.quick { [(19, 30), (20, 100)] } else { [(24, 997), (26, 9973)] } {
        let [ours, theirs] = shard_of(n, shards, options.runs)?;
        row(format!("the same one in {shards} chunks of n = {n}"), [&ours, &theirs]);
    }
    Ok(table)
}

fn both(arguments: &str) -> Result<[Program; 2]> {
    Ok([Program::queens(arguments), Program::release_1(arguments)?])
}

/// Both programs count the same shard, each into a new checkpoint, and must record the same values.
fn shard_of(n: usize, shards: usize, runs: usize) -> Result<[Timing; 2]> {
    let arguments = format!("count {n} --threads 1 --shard {}/{shards} --checkpoint", shards / 3);
    let mut timings = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        let mut recorded = Vec::new();
        for (program, timings) in both(&arguments)?.into_iter().zip(&mut timings) {
            let folder = tempfile::tempdir()?;
            timings.extend(alternate(&[program.with_file(folder.path())], 1)?);
            recorded.push(records(folder.path())?);
        }
        ensure!(!recorded[0].is_empty() && recorded[0] == recorded[1], "the chunks of {n} differ");
    }
    Ok(timings.map(summarise))
}

/// The number and the value of each chunk in a checkpoint of one file.
fn records(folder: &Path) -> Result<Vec<(u64, u128)>> {
    let file = fs::read_dir(folder)?.next().context("no checkpoint was written")??.path();
    let record = |line: &str| {
        let (chunk, value, _checksum) = line.split(' ').collect_tuple()?;
        Some((chunk.parse().ok()?, value.parse().ok()?))
    };
    Ok(fs::read_to_string(file)?.lines().filter_map(record).collect())
}
