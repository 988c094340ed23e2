//! `solve FILE` on large boards that are partly filled, from reading the file to printing the board.

use std::path::Path;
use std::{fs, slice};

use anyhow::{Result, ensure};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::Options;
use crate::programs::Program;
use crate::table::{Table, time};
use crate::timing::alternate;

pub fn measure(options: &Options) -> Result<Table> {
    let mut table = Table::new("Completing a board", &["n", "Given", "Time"]);
    let folder = tempfile::tempdir()?;
    let (puzzle, answer) = (folder.path().join("puzzle.txt"), folder.path().join("answer.txt"));
    let mut random = Pcg64::seed_from_u64(1);
    for n in if options.quick { [100, 10_000] } else { [1000, 1_000_000] } {
        let shuffled = solution(format!("solve {n} --seed 1"))?;
        let constructed = solution(format!("solve {n} --method construct"))?;
        let mut cases = vec![("one queen".to_owned(), &shuffled, sample(n, 1, &mut random))];
        for percent in [10, 50, 90, 99] {
            let kept = sample(n, n / 100 * percent, &mut random);
            cases.push((format!("{percent}% of a random solution"), &shuffled, kept));
        }
        let erased = (n / 10).min(1000);
        let given = |which| format!("the constructed solution less {erased} rows {which}");
        cases.push((given("at random"), &constructed, sample(n, n - erased, &mut random)));
        let first = random.random_range(0..n - erased);
        let outside_block = (0..n).map(|row| !(first..first + erased).contains(&row));
        cases.push((given("in one block"), &constructed, outside_block.collect()));

        for (given, solution, kept) in cases {
            let columns = solution.split_whitespace().zip(kept);
            let mut vector = columns.map(|(column, is_kept)| if is_kept { column } else { "-" });
            fs::write(&puzzle, vector.join(" ") + "\n")?;
            let solve = Program::queens("solve --threads 1").with_file(&puzzle);
            let timing = alternate(slice::from_ref(&solve), options.runs)?.remove(0);
            fs::write(&answer, &timing.output)?;
            ensure_completes(&answer, &puzzle)?;
            table.row(&[n.to_string(), given, time(&timing)]);
        }
    }
    Ok(table)
}

fn solution(arguments: String) -> Result<String> {
    Ok(alternate(&[Program::queens(arguments)], 1)?.remove(0).output)
}

/// For each of `n` rows, whether it is among `count` chosen at random.
fn sample(n: usize, mut count: usize, random: &mut Pcg64) -> Vec<bool> {
    let mut choose = |rows_left| {
        let is_chosen = random.random_range(0..rows_left) < count;
        count -= usize::from(is_chosen);
        is_chosen
    };
    (1..=n).rev().map(&mut choose).collect()
}

fn ensure_completes(answer: &Path, puzzle: &Path) -> Result<()> {
    let check = Program::queens("check --puzzle").with_file(puzzle).with_file(answer);
    let checked = check.command().output()?;
    let verdict = String::from_utf8_lossy(&checked.stdout);
    ensure!(checked.status.success() && verdict.trim() == "valid", "a wrong answer: {verdict}");
    Ok(())
}
