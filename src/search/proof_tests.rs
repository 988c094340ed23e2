//! VeriPB accepts the proof of every kind of search, however that is run.

use std::fs;
use std::process::Command;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::soundness_tests::{RULES, narrowed, open_board, small_puzzles};
use super::{Finding, Goal, Grid, Opened, Packing, Prices, Tree, closed_line};
use crate::board::Remainder;
use crate::proof::Proof;
use crate::runtime::Random;
use crate::testing::{reference, seeded};
use crate::{Control, Diagonal, Exporter, Method, ModelFormat, Outcome, Puzzle, Reason, Solver};

#[track_caller]
fn assert_accepted(puzzle: &Puzzle, proof: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let mut model = fs::File::create(folder.path().join("m.opb")).unwrap();
    Exporter::new(ModelFormat::Opb).export(puzzle, &mut model).unwrap();
    fs::write(folder.path().join("m.pbp"), proof).unwrap();
    let ran =
        Command::new("veripb").args(["m.opb", "m.pbp"]).current_dir(&folder).output().unwrap();
    let is_verified = String::from_utf8_lossy(&ran.stdout).contains("s VERIFIED UNSATISFIABLE");
    assert!(ran.status.success() && is_verified, "{ran:?} for {puzzle:?}");
}

/// The proof of one tree that is stopped after every few `steps`, if it finds no solution.
fn proof_by_tree(puzzle: &Puzzle, packing: Packing, steps: u64) -> Option<String> {
    let (remainder, control) = (Remainder::of(puzzle).unwrap()?, Control::new().with_threads(2));
    if closed_line(&remainder, &control).unwrap().is_some() {
        return None;
    }
    let (grid, mut text) = (Grid::new(&remainder, &control).unwrap(), Vec::new());
    let proof = Proof::new(puzzle, &mut text).unwrap();
    let (squares, rows) = (grid.all_squares().unwrap(), grid.rows.len());
    let mut tree = Tree::new(&grid, squares, rows, Prices::default(), packing, None)
        .proving(Some(Opened::new(&proof, &grid, &control).unwrap()));
    loop {
        match tree.advance(Goal::Any, steps, &control).unwrap() {
            Finding::Solution(_) => return None,
            Finding::Nothing => break,
            Finding::OutOfSteps => {}
        }
    }
    proof.conclude(&Reason::Exhausted).unwrap();
    drop(proof);
    Some(String::from_utf8(text).unwrap())
}

/// Hardly more falling diagonals than queens, so that their numbers decide the puzzle.
fn short_of_diagonals(random: &mut Random) -> Puzzle {
    let (n, spare, gaps) = (8 + random.below(6), 1 + random.below(6), random.below(4));
    let first = (n - spare) / 2;
    let mut open = (first..first + n + spare).collect_vec();
    (0..gaps.min(spare)).for_each(|_| _ = open.remove(random.below(open.len())));
    let banned = (0..2 * n - 1).filter(|number| !open.contains(number)).map(Diagonal::Falling);
    banned.fold(Puzzle::new(n).unwrap(), |it, diagonal| it.with_banned_diagonal(diagonal).unwrap())
}

#[test]
#[ignore = "needs veripb"]
fn a_tree_proves_however_it_is_run() {
    let (mut random, mut proofs) = (Random::new(1), Vec::new());
    for (rules, _) in iproduct!(RULES, 0..60) {
        let open = open_board(rules, 10 + random.below(5), &mut random).0;
        for puzzle in [narrowed(open, &[], &mut random), short_of_diagonals(&mut random)] {
            let packing = [Packing::Never, Packing::Early][random.below(2)];
            let steps = 1 << random.below(12);
            if let Some(proof) = proof_by_tree(&puzzle, packing, steps) {
                assert_accepted(&puzzle, proof.as_bytes());
                proofs.push(proof);
            }
        }
    }
    let clauses = || proofs.iter().flat_map(|it| it.lines()).filter(|it| it.starts_with("rup"));
    for choice in [" 1 ~x", " 1 e", " 1 ~e"] {
        assert!(clauses().filter(|clause| clause.contains(choice)).count() > 20, "{choice}");
    }
    // Where no two diagonals make up their sum, a run of clauses rules each of them out.
    let is_on_diagonal = |line: &&str| line.rsplit(' ').nth(2).is_some_and(|it| it.contains('e'));
    let lines = proofs.iter().flat_map(|proof| proof.lines()).collect_vec();
    assert!(
        lines
            .windows(5)
            .any(|run| run.iter().all(|it| it.starts_with("rup") && is_on_diagonal(it)))
    );
}

#[test]
#[ignore = "needs veripb"]
fn the_solver_proves_each_kind_of_reason() {
    let (mut random, mut kinds) = (Random::new(2), Vec::new());
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let mut puzzles = Vec::from_iter((0..150).map(|_| {
        proptest::strategy::ValueTree::current(&small_puzzles().new_tree(&mut runner).unwrap())
    }));
    for (rules, n, _) in iproduct!(RULES, [10, 11, 13], 0..12) {
        puzzles.push(narrowed(open_board(rules, n, &mut random).0, &[], &mut random));
    }
    for (rules, n) in iproduct!(&RULES[..3], 1..=16) {
        puzzles.push(Puzzle::new(n).unwrap().with_rules(*rules).unwrap());
    }
    puzzles.push(super::tests::blocked_where(24, |row, column| (row + column) % 2 == 0));
    let crowded = |row: usize, column: usize| row < 3 && column > 1;
    puzzles.push(super::tests::blocked_where(9, crowded));
    puzzles.push(super::tests::blocked_where(9, |row, column| crowded(column, row)));
    for (puzzle, turn) in puzzles.iter().zip(0..) {
        let solver = Solver::new().method([Method::Auto, Method::Search][turn % 2]);
        let solver =
            if turn % 3 == 0 { solver.seed(turn as u64) } else { solver.first(turn % 3 == 1) };
        let mut proof = Vec::new();
        let report = solver.write_proof(puzzle, &mut proof).unwrap();
        if let Outcome::Impossible(_) = report.outcome() {
            assert_accepted(puzzle, &proof);
            kinds.push(report.why().unwrap().kind());
        }
    }
    let expected = "attack blocked_queen closed_column closed_region closed_row crowded exhausted \
                    impossible_size no_fractions";
    assert_eq!(kinds.iter().sorted().dedup().join(" "), expected);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_proof_is_concluded_only_if_there_is_no_solution(puzzle in small_puzzles()) {
        let mut proof = Vec::new();
        let report = Solver::new().write_proof(&puzzle, &mut proof)?;
        prop_assert_eq!(report.outcome(), &crate::solve(&puzzle)?);
        prop_assert_eq!(String::from_utf8(proof)?.contains("conclusion"), reference(&puzzle).is_empty());
    }
}
