//! `solve --seed`, which checks and prints its board, against `swap_search.c`, which does neither;
//! and `check` against that `solve`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, speedup, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "Bytes a queen", "Against", "Its time", "Times as fast"];
    let mut table = Table::new("Solving and checking", header);
    let sizes: [u64; 2] =
        if options.quick { [300_000, 1_000_000] } else { [30_000_000, 100_000_000] };
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("board.txt");
    for n in sizes {
        let solve = Program::queens(format!("solve {n:e} --seed 1 --threads 1"));
        ensure!(
            solve.command().stdout(fs::File::create(&file)?).status()?.success(),
            "{solve} failed"
        );
        let check = Program::queens("check --format json --threads 1").with_file(&file);
        let programs = [Program::baseline("swap_search", n)?, solve.discarding_output(), check];
        let timings = alternate(&programs, options.runs)?;
        fs::remove_file(&file)?;
        // The baseline prints no board to compare with, so `check` vouches for ours.
        let verdict = &timings[2].output;
        ensure!(verdict.contains(&format!("\"n\":{n},\"valid\":true")), "no solution: {verdict}");

        let work = [programs[1].to_string(), "`queens check` of that board, from a file".into()];
        let against = [programs[0].to_string(), "solving it".into()];
        for ((work, against), [rival, ours]) in work.into_iter().zip(against).zip([[0, 1], [1, 2]])
        {
            let (ours, rival) = (&timings[ours], &timings[rival]);
            let bytes = format!("{:.1}", ours.peak_bytes as f64 / n as f64);
            table.row(&[work, time(ours), bytes, against, time(rival), speedup(ours, rival)]);
        }
    }
    Ok(table)
}
