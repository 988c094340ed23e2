//! Every export, unchanged, through the real solvers.

use std::fs;
use std::process::Command;

use itertools::{Itertools, chain};

use super::tests::export;
use super::*;
use crate::model::testing::{assert_best, cases, objectives, solutions};

/// What a command prints for a model in the file `m.FORMAT`, and what it writes to `out`.
fn run(command: &str, format: ModelFormat, model: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("m.{format}")), model).unwrap();
    let (program, arguments) = command.split_once(' ').unwrap();
    let mut command = Command::new(program);
    let output = command.args(arguments.split(' ')).current_dir(&folder).output().expect(program);
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (printed, fs::read_to_string(folder.path().join("out")).unwrap_or_default())
}

/// The columns of the variables that are 1 in a table whose lines have a name, then a value.
fn columns_in(table: &str) -> Vec<u32> {
    let queen = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| !word.starts_with("x_"));
        let (_, row, column) = words.next()?.split('_').collect_tuple()?;
        let value: f64 = words.find_map(|word| word.parse().ok())?;
        (value > 0.5).then(|| (row.parse::<u32>().unwrap(), column.parse().unwrap()))
    };
    table.lines().filter_map(queen).sorted().map(|(_, column)| column).collect()
}

/// Each case without weights, then with whole, decimal and endless ones in both directions.
fn for_each_model(random: usize, test: impl Fn(&Puzzle, Option<&Objective>)) {
    let kinds: [fn(f64) -> f64; 3] = [|it| it, |it| it / 100.0, |it| it / 7.0];
    for (puzzle, kind) in cases(random).iter().zip(kinds.into_iter().cycle()) {
        let objectives = objectives(puzzle.n(), kind);
        chain([None], objectives.iter().map(Some)).for_each(|objective| test(puzzle, objective));
    }
}

/// `optimal` and `infeasible` are what the solver's file says, in lower case.
fn solves(format: ModelFormat, command: &str, optimal: &str, infeasible: &str) {
    for_each_model(10, |puzzle, objective| {
        let (printed, file) = run(command, format, &export(format, puzzle, objective));
        let says = |words| file.to_lowercase().contains(words);
        assert!(says(optimal) || says(infeasible), "{puzzle:?}: {printed}{file}");
        assert!(!printed.to_lowercase().contains("warning"), "{puzzle:?}: {printed}");
        assert_best(puzzle, objective, says(optimal).then(|| columns_in(&file)));
    });
}

#[test]
#[ignore = "needs highs"]
fn highs_solves_lp_and_mps() {
    for format in [ModelFormat::Lp, ModelFormat::Mps] {
        solves(format, &format!("highs m.{format} --solution_file out"), "optimal", "infeasible");
    }
}

#[test]
#[ignore = "needs cbc"]
fn cbc_solves_lp_and_mps() {
    for format in [ModelFormat::Lp, ModelFormat::Mps] {
        solves(format, &format!("cbc m.{format} solve solution out"), "optimal", "infeasible");
    }
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_solves_lp_and_mps() {
    solves(ModelFormat::Lp, "glpsol --lp m.lp -o out", "integer optimal", "integer empty");
    solves(ModelFormat::Mps, "glpsol m.mps -o out", "integer optimal", "integer empty");
}

#[test]
#[ignore = "needs picosat"]
fn picosat_counts_one_model_for_each_solution() {
    for puzzle in cases(40) {
        let model = export(ModelFormat::Cnf, &puzzle, None);
        let (printed, _) = run("picosat --all m.cnf", ModelFormat::Cnf, &model);
        let count = crate::count(&puzzle).unwrap();
        assert!(printed.ends_with(&format!("s SOLUTIONS {count}\n")), "{puzzle:?}: {printed}");
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_lists_and_optimises() {
    for_each_model(4, |puzzle, objective| {
        let model = export(ModelFormat::Mzn, puzzle, objective);
        let (printed, _) = run("minizinc --solver gecode -a m.mzn", ModelFormat::Mzn, &model);
        assert!(printed.contains("====="), "{puzzle:?}: {printed}");
        assert!(!printed.contains("ERROR"), "{puzzle:?}: {printed}");
        let vectors = printed.lines().filter_map(|line| line.strip_prefix("q = ["));
        let columns = |line: &str| line.split([',', ' ', ']']).flat_map(str::parse).collect_vec();
        let mut found = vectors.map(columns);
        match objective {
            Some(_) => assert_best(puzzle, objective, found.next_back()),
            None => assert_eq!(found.sorted().collect_vec(), solutions(puzzle)),
        }
    });
}
