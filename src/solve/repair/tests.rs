use std::collections::BTreeSet;
use std::time::Duration;

use itertools::iproduct;
use proptest::prelude::*;

use super::*;
use crate::solve::{construct::construct, local};
use crate::testing::{puzzles, reference, seeded};
use crate::{Board, Checker, Diagonal, Error, Puzzle, Solution};

/// The answer within `steps` steps, once it has been checked against the puzzle.
fn repair(puzzle: &Puzzle, seed: u64, steps: u64) -> Option<Vec<u32>> {
    let (remainder, control) = (Remainder::of(puzzle).unwrap()?, Control::new());
    let mut repair = Repair::new(&remainder, seed, &control).unwrap();
    let columns = repair.advance(steps, &control).unwrap()?;
    let solution = Solution::trusted(columns.clone());
    let verdict = Checker::new().check_against(solution.board(), puzzle).unwrap();
    assert!(verdict.reason().is_none(), "{verdict:?}");
    Some(columns)
}

#[track_caller]
fn assert_completes(puzzle: &Puzzle) {
    for seed in 0..2 {
        assert!(repair(puzzle, seed, 1 << 23).is_some(), "n = {}, seed {seed}", puzzle.n());
    }
}

fn keeping(solution: &Solution, mut is_kept: impl FnMut(usize) -> bool) -> Puzzle {
    let rows = solution.columns().iter().enumerate();
    let columns = rows.map(|(row, &column)| is_kept(row).then_some(column as usize));
    Board::from_columns(columns).unwrap().into()
}

fn banning(n: usize, diagonals: impl IntoIterator<Item = Diagonal>) -> Puzzle {
    diagonals.into_iter().try_fold(Puzzle::new(n).unwrap(), Puzzle::with_banned_diagonal).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_puzzles_are_solved_or_given_up(puzzle in puzzles(1..=8), seed: u64) {
        let is_solved = repair(&puzzle, seed, u64::MAX).is_some();
        prop_assert_eq!(is_solved, !reference(&puzzle).is_empty());
    }
}

#[test]
fn every_solution_turns_up_for_some_seed() {
    let open = Puzzle::new(8).unwrap();
    for puzzle in [open.clone(), open.with_queen((3, 3)).unwrap().with_block((0, 1)).unwrap()] {
        let found: BTreeSet<_> =
            (0..3000).flat_map(|seed| repair(&puzzle, seed, 1 << 20)).collect();
        assert_eq!(found.len(), reference(&puzzle).len());
    }
}

#[test]
fn a_full_board_takes_no_steps() {
    for n in [0, 1, 8] {
        let solution = construct(n, &Control::new()).unwrap();
        assert_eq!(repair(&keeping(&solution, |_| true), 0, 0).unwrap(), solution.columns());
    }
}

#[test]
fn completes_part_of_a_random_solution() {
    let mut random = Random::new(1);
    for n in [1000, FIRST_SPARE + 1, FIRST_SPARE + 2, 30_000] {
        let solution = local::search(n, 1, &Control::new()).unwrap();
        assert_completes(&keeping(&solution, |row| row == n / 3));
        for percent in [10, 50, 90, 99] {
            assert_completes(&keeping(&solution, |_| random.below(100) < percent));
        }
    }
}

#[test]
fn completes_a_constructed_solution_with_rows_erased() {
    let mut random = Random::new(2);
    for n in [60_000, 60_002, 60_003] {
        let solution = construct(n, &Control::new()).unwrap();
        assert_completes(&keeping(&solution, |_| random.below(n) >= 300));
        for first in [0, n / 5, n / 2 - 100, n - 300] {
            assert_completes(&keeping(&solution, |row| !(first..first + 300).contains(&row)));
        }
    }
}

#[test]
fn honours_blocks_and_banned_diagonals() {
    let mut random = Random::new(3);
    let blocks = iproduct!(0..100, 0..100).filter(|_| random.below(100) < 80);
    assert_completes(&Puzzle::new(100).unwrap().with_blocks(blocks).unwrap());

    let n = 20_000;
    let all = (0..2 * n - 1).flat_map(|d| [Diagonal::Rising(d), Diagonal::Falling(d)]);
    let banned = banning(n, all.filter(|_| random.below(10) == 0));
    // Whole rows are nearly blocked, so that the greedy stage has to pass over some.
    let blocks = iproduct!([7, 5000, 19_000], 0..n).filter(|_| random.below(1000) > 0);
    assert_completes(&banned.with_blocks(blocks).unwrap());
}

#[test]
fn a_line_with_no_square_ends_the_search() {
    for n in [5, 10_000] {
        let open = Puzzle::new(n).unwrap();
        let row = open.clone().with_blocks((0..n).map(|column| (2, column))).unwrap();
        let column = open.with_blocks((0..n).map(|row| (row, 2))).unwrap();
        for puzzle in [row, column, banning(n, (0..2 * n - 1).map(Diagonal::Rising))] {
            assert_eq!(repair(&puzzle, 0, u64::MAX), None);
        }
    }
}

#[test]
fn the_seed_alone_decides_the_answer() {
    let control = Control::new();
    for n in [50, 5000] {
        let puzzle = Puzzle::new(n).unwrap().with_queen((1, 1)).unwrap();
        let remainder = Remainder::of(&puzzle).unwrap().unwrap();
        let mut paused = Repair::new(&remainder, 7, &control).unwrap();
        assert_eq!(paused.advance(1, &control).unwrap(), None);
        let answer = (0..1 << 20).find_map(|_| paused.advance(1, &control).unwrap());
        assert_eq!(answer, repair(&puzzle, 7, u64::MAX));
        assert_ne!(answer, repair(&puzzle, 8, u64::MAX));
    }
}

#[test]
fn stops_at_the_time_limit() {
    // Three rows share two columns, which only a proof could notice.
    let puzzle = Puzzle::new(500).unwrap().with_blocks(iproduct!([0, 9, 20], 2..500)).unwrap();
    let remainder = Remainder::of(&puzzle).unwrap().unwrap();
    let mut repair = Repair::new(&remainder, 0, &Control::new()).unwrap();
    let control = Control::new().with_time_limit(Duration::from_millis(20));
    assert!(matches!(repair.advance(u64::MAX, &control), Err(Error::TimeLimit)));
}
