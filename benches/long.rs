//! What a long count relies on: the estimate's accuracy, and the cost of a checkpoint.

use std::fmt::Write;
use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queens::internal::Split;
use queens::{Counter, Estimator, Puzzle};

use crate::Options;
use crate::table::Table;
use crate::timing::median;

fn timed<T>(work: impl FnOnce() -> queens::Result<T>) -> Result<(T, f64)> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_secs_f64()))
}

pub fn estimates(options: &Options) -> Result<Table> {
    let header = &["n", "Sampled for", "Interval", "Time foretold", "Time taken", "Off by"];
    let mut table = Table::new("Estimates", header);
    let (counted, sampled): (&[usize], &[usize]) =
        if options.quick { (&[16], &[]) } else { (&[20, 21, 22], &[27, 30, 32]) };
    for &n in counted.iter().chain(sampled) {
        let puzzle = Puzzle::new(n)?;
        let (estimate, sampling) = timed(|| Estimator::new().estimate(&puzzle))?;
        let (mut taken, mut off) = (String::new(), String::new());
        if counted.contains(&n) {
            let (_, seconds) = timed(|| queens::count(&puzzle))?;
            taken = format!("{seconds:.1} s");
            off = format!("{:+.0}%", 100.0 * (estimate.seconds() / seconds - 1.0));
        }
        table.row(&[
            n.to_string(),
            format!("{sampling:.1} s"),
            format!("±{:.2}%", 100.0 * (estimate.high() / estimate.estimate() - 1.0)),
            match estimate.seconds() {
                seconds @ ..1e4 => format!("{seconds:.1} s"),
                seconds => format!("{seconds:.1e} s"),
            },
            taken,
            off,
        ]);
    }
    Ok(table)
}

pub fn checkpoints(options: &Options) -> Result<Table> {
    let mut table = Table::new("Checkpoints", &["Work", "Time"]);
    let [small, large] = if options.quick { [16, 20] } else { [20, 27] };
    let (puzzle, mut plain, mut saved) = (Puzzle::new(small)?, Vec::new(), Vec::new());
    for _ in 0..options.runs {
        let folder = tempfile::tempdir()?;
        plain.push(timed(|| queens::count(&puzzle))?.1);
        saved.push(timed(|| Counter::new().open(&puzzle, folder.path())?.count())?.1);
    }
    table.row(&[format!("counting n = {small}"), format!("{:.2} s", median(plain))]);
    table.row(&["the same through a checkpoint".into(), format!("{:.2} s", median(saved))]);

    let (puzzle, folder) = (Puzzle::new(large)?, tempfile::tempdir()?);
    let chunks = Split::new(&puzzle).chunks();
    // A shard past the last chunk writes just the header.
    Counter::new()
        .open(&puzzle, folder.path())?
        .count_shard(format!("{0}/{0}", u64::MAX).parse()?)?;
    let file = fs::read_dir(folder.path())?.next().context("no file was written")??.path();
    fs::write(&file, with_made_up_records(fs::read_to_string(&file)?, chunks)?)?;
    let mut opening = Vec::new();
    for _ in 0..options.runs {
        let (checkpoint, seconds) = timed(|| Counter::new().open(&puzzle, folder.path()))?;
        ensure!(checkpoint.done() == chunks, "the made-up records were not read");
        opening.push(seconds);
    }
    table.row(&[format!("opening {chunks} records"), format!("{:.2} s", median(opening))]);
    Ok(table)
}

/// A header, and then a record for each chunk with as many digits as a real one.
fn with_made_up_records(mut text: String, chunks: u64) -> Result<String> {
    let checksum = text.split_whitespace().next_back().context("the header is empty")?;
    let header = crc32fast::Hasher::new_with_initial(u32::from_str_radix(checksum, 16)?);
    for chunk in 0..chunks {
        let (record, mut checksum) =
            (format!("{chunk} {}", 12_000_000_000_000 + chunk), header.clone());
        checksum.update(record.as_bytes());
        writeln!(text, "{record} {:08x}", checksum.finalize())?;
    }
    Ok(text)
}
