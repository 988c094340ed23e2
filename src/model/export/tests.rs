//! Reads the exports back, and enumerates their solutions by plain backtracking.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::*;
use crate::model::testing::{cases, solutions};

pub(super) fn export(
    format: ModelFormat,
    puzzle: &Puzzle,
    objective: Option<&Objective>,
) -> String {
    written(Exporter { objective: objective.cloned(), ..Exporter::new(format) }, puzzle)
}

fn written(exporter: Exporter, puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    exporter.export(puzzle, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Literals, counted from 1, of which at least and at most so many are true.
type Sum = (Vec<i32>, usize, usize);

/// Every assignment that keeps to the sums, as the columns of the variables that are `squares`.
fn enumerate(n: usize, squares: &[i32], variables: usize, sums: &[Sum]) -> Vec<Vec<u32>> {
    fn extend(values: &mut Vec<bool>, by_variable: &[Vec<&Sum>], found: &mut Vec<Vec<bool>>) {
        let Some(sums) = by_variable.get(values.len()) else { return found.push(values.clone()) };
        for value in [false, true] {
            values.push(value);
            let truth =
                |it: &i32| values.get(it.unsigned_abs() as usize - 1).map(|&v| v == (*it > 0));
            let may_hold = |(literals, least, most): &&Sum| {
                let count = |wanted| literals.iter().filter(|it| truth(it) == Some(wanted)).count();
                count(true) <= *most && literals.len() - count(false) >= *least
            };
            if sums.iter().all(may_hold) {
                extend(values, by_variable, found);
            }
            values.pop();
        }
    }
    let using = |v| sums.iter().filter(|sum| sum.0.iter().any(|it| it.abs() == v)).collect();
    let mut found = Vec::new();
    extend(&mut Vec::new(), &(1..=variables as i32).map(using).collect_vec(), &mut found);
    let columns = |values: Vec<bool>| {
        let queens = squares.iter().positions(|&square| values[square as usize - 1]);
        queens.map(|at| (at % n) as u32).collect()
    };
    found.into_iter().map(columns).sorted().collect()
}

fn literal(word: &str, n: usize) -> Option<i32> {
    let (row, column) = word.strip_prefix("x_")?.split_once('_')?;
    Some(row.parse::<i32>().unwrap() * n as i32 + column.parse::<i32>().unwrap() + 1)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// Reads constraints such as `x_0_0 + x_0_1 <= 1`, whatever else stands between their words.
fn read_sums(text: &str, n: usize) -> Vec<Sum> {
    let mut words = text.split([' ', '\n', '[', ']', ',', ';']);
    let (mut sums, mut literals) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        literals.extend(literal(word, n));
        if let "=" | "<=" = word {
            let most = words.next().unwrap().parse().unwrap();
            sums.push((std::mem::take(&mut literals), if word == "=" { most } else { 0 }, most));
        }
    }
    sums
}

fn read_mps(text: &str, n: usize) -> Vec<Sum> {
    let section =
        |start, end| between(text, start, end).lines().map(|it| it.trim().split(' ').collect_vec());
    let mut sums = BTreeMap::new();
    for words in section("\nRHS\n", "BOUNDS") {
        let most = words[2].parse().unwrap();
        let is_exact = text.contains(&format!("\n E {}\n", words[1]));
        sums.insert(words[1], (Vec::new(), if is_exact { most } else { 0 }, most));
    }
    for words in section("'INTORG'\n", " integers") {
        for (name, coefficient) in words[1..].iter().tuples() {
            assert_eq!(*coefficient, "1");
            sums.get_mut(name).unwrap().0.extend(literal(words[0], n));
        }
    }
    sums.into_values().collect()
}

#[test]
fn the_linear_models_have_exactly_the_solutions_of_the_puzzle() {
    for puzzle in cases(40).iter().filter(|puzzle| puzzle.n() > 0) {
        let n = puzzle.n();
        let [lp, mps, mzn] = [ModelFormat::Lp, ModelFormat::Mps, ModelFormat::Mzn]
            .map(|format| export(format, puzzle, None));
        let lp = read_sums(between(&lp, "Subject To", "Binary"), n);
        let mzn = read_sums(between(&mzn, "constraint", "solve"), n);
        let squares = (1..=(n * n) as i32).collect_vec();
        for sums in [lp, read_mps(&mps, n), mzn] {
            assert_eq!(enumerate(n, &squares, n * n, &sums), solutions(puzzle), "{puzzle:?}");
        }
    }
}

/// The sums of an OPB file, and its number of variables.
fn read_opb(text: &str) -> (Vec<Sum>, usize) {
    let sum = |line: &str| {
        let literals = line.split(' ').filter_map(|word| word.strip_prefix('x')?.parse().ok());
        let most = between(line, "= ", " ;").parse::<i32>().unwrap().unsigned_abs() as usize;
        (literals.collect(), if line.contains(">=") { 0 } else { most }, most)
    };
    let sums = text.lines().filter(|line| !line.starts_with('*')).map(sum).collect_vec();
    assert_eq!(between(text, "#constraint= ", "\n").parse(), Ok(sums.len()));
    (sums, between(text, "#variable= ", " ").parse().unwrap())
}

#[test]
fn the_whole_and_the_compact_opb_have_exactly_the_solutions_of_the_puzzle() {
    for puzzle in cases(40).into_iter().filter(|puzzle| puzzle.n() > 0) {
        let n = puzzle.n();
        let (sums, variables) = read_opb(&export(ModelFormat::Opb, &puzzle, None));
        let squares = (1..=variables as i32).collect_vec();
        assert_eq!(enumerate(n, &squares, variables, &sums), solutions(&puzzle), "{puzzle:?}");

        let compact = written(Exporter::new(ModelFormat::Opb).compact(true), &puzzle);
        let (sums, variables) = read_opb(&compact);
        let reader = crate::Reader::new().puzzle(puzzle.clone());
        let read_back = |ones: Vec<u32>| {
            let literal = |at| format!("{}x{}", if ones.contains(&at) { "" } else { "-" }, at + 1);
            let answer = format!("v {}", (0..variables as u32).map(literal).join(" "));
            let entry = reader.read(answer.as_bytes()).next().unwrap().unwrap();
            entry.puzzle().board().queens().map(|queen| queen.column as u32).collect_vec()
        };
        let all = enumerate(variables, &(1..=variables as i32).collect_vec(), variables, &sums);
        assert_eq!(all.into_iter().map(read_back).sorted().collect_vec(), solutions(&puzzle));
    }
}

#[test]
fn the_cnf_has_one_model_for_each_solution() {
    for puzzle in cases(40) {
        let (n, text) = (puzzle.n(), export(ModelFormat::Cnf, &puzzle, None));
        let numbers = |line: &str| line.split(' ').flat_map(str::parse::<i32>).collect_vec();
        let mut lines = text.lines().filter(|line| !line.starts_with('c')).map(numbers);
        let (header, clauses) = (lines.next().unwrap(), lines.collect_vec());
        assert_eq!(header[1] as usize, clauses.len());

        // Backtracking is quick only if each auxiliary follows the variables that define it.
        let mut places =
            (0..=header[0] as usize).map(|v| if v <= n * n { v } else { 0 }).collect_vec();
        for clause in clauses.iter().filter(|clause| clause.len() == 4) {
            let [a, b, defined] = [0, 1, 2].map(|i| clause[i].unsigned_abs() as usize);
            places[defined] = places[a].max(places[b]);
        }
        let order = (0..places.len()).sorted_by_key(|&v| places[v]).collect_vec();
        let rank = |v: i32| order.iter().position(|&it| it as i32 == v.abs()).unwrap() as i32;
        let sum = |clause: &Vec<i32>| {
            let literals = clause.strip_suffix(&[0]).unwrap().iter();
            (literals.map(|&it| it.signum() * rank(it)).collect(), 1, usize::MAX)
        };
        let squares = (1..=(n * n) as i32).map(rank).collect_vec();
        let found =
            enumerate(n, &squares, header[0] as usize, &clauses.iter().map(sum).collect_vec());
        assert_eq!(found, solutions(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn weights_read_back_exactly() {
    let values = [0.1, -1.0 / 3.0, 1e100, -5e-324, 0.0, -0.0, 1e15 + 1.0, -7.0, 1.5e-5];
    let objective =
        Objective { weights: Weights::new(3, values.to_vec()).unwrap(), maximize: true };
    let text = |format| export(format, &Puzzle::new(3).unwrap(), Some(&objective));
    let number = |word: &str| word.trim().parse::<f64>().unwrap();

    let lp = text(ModelFormat::Lp);
    let terms = between(&lp, "Maximize\n cost:", "Subject").split_whitespace().tuples();
    assert_eq!(terms.map(|(sign, size, _)| number(&[sign, size].concat())).collect_vec(), values);
    let mps = text(ModelFormat::Mps);
    let negated = mps.lines().filter_map(|line| line.split_once(" negated_cost "));
    assert_eq!(negated.map(|(_, weight)| -number(weight)).collect_vec(), values);
    let mzn = text(ModelFormat::Mzn);
    let table = between(&mzn, "float: weight = array2d(Side, Side, [", "]");
    assert_eq!(table.split(',').map(number).collect_vec(), values);
}

#[test]
fn lines_are_short() {
    let weights = Weights::new(60, vec![-1.2345678901234567e-200; 3600]).unwrap();
    let objective = Objective { weights, maximize: false };
    // A constraint of an OPB file cannot be wrapped.
    for format in ModelFormat::all().filter(|&format| format != ModelFormat::Opb) {
        let objective = (format != ModelFormat::Cnf).then_some(&objective);
        let text = export(format, &Puzzle::new(60).unwrap(), objective);
        assert!(text.lines().all(|line| line.len() < 128), "{format}");
    }
}

#[test]
fn a_refusal_writes_nothing() {
    let weights = Weights::new(2, vec![1.0; 4]).unwrap();
    let thirds = Weights::new(1, vec![1.0 / 3.0]).unwrap();
    let cancelled = Control::new();
    cancelled.cancel();
    let refusals = [
        (Exporter::default(), 2001, "at most 2,000 rows"),
        (Exporter::default().minimize(weights.clone()), 3, "the weights are 2 x 2"),
        (Exporter::new(ModelFormat::Cnf).maximize(weights), 2, "cannot hold weights"),
        (Exporter::new(ModelFormat::Opb).minimize(thirds), 1, "a power of ten makes whole"),
        (Exporter::default().control(cancelled), 2000, "interrupted"),
    ];
    for (exporter, n, words) in refusals {
        let mut text = Vec::new();
        let error = exporter.export(&Puzzle::new(n).unwrap(), &mut text).unwrap_err();
        assert!(error.to_string().contains(words) && text.is_empty(), "{error}");
    }
}
