//! Hints on published region puzzles, and the making of new ones.

use std::fs::File;
use std::time::Instant;

use anyhow::{Result, ensure};
use queens::{Control, Hinter};

use crate::Options;
use crate::programs::Program;
use crate::rules::data_folder;
use crate::table::{Table, seconds, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let mut table = Table::new("Hints and new puzzles", &["Work", "Time", "For each"]);
    let rated = ["easy", "medium", "hard"].map(|it| (format!("10 --difficulty {it}"), 40));
    for (puzzle, many) in [("12".into(), 100), ("15".into(), 20)].into_iter().chain(rated) {
        let many = if options.quick { 1 } else { many };
        let make = [Program::queens(format!(
            "generate {puzzle} --kind regions --limit {many} --seed 1 --threads 1"
        ))];
        let made = &alternate(&make, options.runs)?[0];
        ensure!(made.output.lines().count() == many, "{} made too few", make[0]);
        table.row(&[make[0].to_string(), time(made), seconds(made.seconds / many as f64)]);
    }
    match File::open(data_folder().join("regions/levels.jsonl")) {
        Ok(levels) => table.row(&hints(levels)?),
        Err(_) => table.leave_out("the hints, as QUEENS_DATA lacks the region puzzles".into()),
    }
    Ok(table)
}

/// The first hint's time includes the proof that the solution is unique.
fn hints(levels: File) -> Result<[String; 3]> {
    let hinter = Hinter::new().control(Control::new().with_threads(1));
    let (mut times, mut puzzles, mut rated) = (Vec::new(), 0, 0);
    for entry in queens::Reader::new().read(levels) {
        let (puzzle, mut start) = (entry?.into_puzzle(), Instant::now());
        let mut hints = hinter.hints(&puzzle)?;
        if hints.has_one_solution() {
            for hint in hints.by_ref() {
                hint?;
                times.push(std::mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64());
            }
            (puzzles, rated) = (puzzles + 1, rated + usize::from(hints.difficulty().is_some()));
        }
    }
    let (total, longest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
    let work =
        format!("all {} hints for {puzzles} puzzles, of which {rated} need no search", times.len());
    let mean = 1e3 * total / times.len() as f64;
    Ok([work, seconds(total), format!("{mean:.3} ms; at most {}", seconds(longest))])
}
