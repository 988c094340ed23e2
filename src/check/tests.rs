use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::attacks::pairwise;
use super::*;
use crate::board::{Diagonal, MAX_SIZE};
use crate::{Base, Error, Outcome, Solver};

fn vector(columns: &[usize]) -> Board {
    Board::from_columns(columns.iter().copied()).unwrap()
}

fn squares(n: usize, queens: impl IntoIterator<Item = (usize, usize)>) -> Board {
    Board::new(n).unwrap().with_queens(queens).unwrap()
}

fn random_solution(n: usize, seed: u64) -> Vec<Option<usize>> {
    let outcome = Solver::new().seed(seed).solve(&Puzzle::new(n).unwrap()).unwrap();
    let Outcome::Solved(solution) = outcome else { panic!("n = {n}: {outcome:?}") };
    solution.columns().iter().map(|&column| Some(column as usize)).collect()
}

fn words(verdict: Result<Verdict>) -> String {
    verdict.unwrap().reason().map_or("valid".into(), Message::to_string)
}

fn assert_agrees_with_pairwise(board: &Board) {
    let queens = board.queens().collect_vec();
    let (verdict, expected) =
        (check(board).unwrap(), pairwise(&queens, Geometry::classic(board.n())));
    assert_eq!(verdict.attacks(), expected);
    assert_eq!(verdict.is_valid(), expected.is_empty() && queens.len() == board.n());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_solutions_agree_with_pairwise(
        n in 4..300_usize,
        seed: u64,
        edits in prop::collection::vec((0..3, 0..300_usize, 0..300_usize), 0..3),
    ) {
        let mut columns = random_solution(n, seed);
        for (kind, a, b) in edits {
            match kind {
                0 => columns.swap(a % n, b % n),
                1 => columns[a % n] = Some(b % n),
                _ => columns[a % n] = None,
            }
        }
        let board = Board::from_columns(columns).unwrap();
        assert_agrees_with_pairwise(&board);
        assert_agrees_with_pairwise(&Board::new(n).unwrap().with_queens(board.queens()).unwrap());
    }

    #[test]
    fn scattered_queens_agree_with_pairwise(
        side in 1..400_usize,
        spacing in prop::sample::select(vec![1, 3, 1 << 16, 2_500_000]),
        queens in prop::collection::vec((0..400_usize, 0..400_usize), 0..300),
    ) {
        let spread = queens.into_iter().map(|(r, c)| (r % side * spacing, c % side * spacing));
        assert_agrees_with_pairwise(&squares(side * spacing, spread));
    }
}

#[test]
fn exactly_the_solutions_pass_among_all_small_vectors() {
    for (n, solutions) in [1, 1, 0, 0, 2, 10, 4].into_iter().enumerate() {
        let vectors = std::iter::repeat_n(0..n, n).multi_cartesian_product();
        let valid = vectors.filter(|columns| check(&vector(columns)).unwrap().is_valid());
        assert_eq!(valid.count(), solutions, "n = {n}");
    }
}

#[test]
fn one_wrong_row_is_found_anywhere_on_a_long_board() {
    let n = 2 * POLL_EVERY + 5;
    for row in [0, POLL_EVERY - 1, POLL_EVERY, n - 1] {
        let mut columns = random_solution(n, 1);
        columns[row] = columns[100];
        let verdict = check(&Board::from_columns(columns).unwrap()).unwrap();
        let rows = verdict.attacks().iter().map(|(a, b)| [a.row, b.row]).collect_vec();
        assert!(rows.contains(&[row.min(100), row.max(100)]), "{row}: {rows:?}");
        assert!(rows.iter().all(|pair| pair.contains(&row)), "{row}: {rows:?}");
    }
}

#[test]
fn the_reason_names_the_pair_and_its_line() {
    assert_eq!(words(check(&vector(&[1, 3, 1, 2]))), "the queens at 0,1 and 2,1 share a column");
    let in_a_row = check(&squares(4, [(2, 3), (2, 0)])).unwrap();
    let from_one = in_a_row.reason().unwrap().describe(Base::One);
    assert_eq!(from_one, "the queens at 3,1 and 3,4 share a row");
}

#[test]
fn an_unfinished_board_is_invalid() {
    assert_eq!(words(check(&squares(8, [(3, 3), (4, 1)]))), "no attacks, but 6 rows have no queen");
    assert_eq!(words(check(&squares(1, []))), "no attacks, but 1 row has no queen");
    assert_eq!(words(check(&squares(0, []))), "valid");
}

#[test]
fn opposite_corners_of_the_largest_board_attack() {
    let last = MAX_SIZE - 1;
    for corners in [[(0, 0), (last, last)], [(0, last), (last, 0)]] {
        let verdict = check(&squares(MAX_SIZE, corners)).unwrap();
        assert_eq!(verdict.attacks(), [(corners[0].into(), corners[1].into())]);
    }
}

#[test]
fn at_most_a_hundred_pairs_are_named() {
    assert_eq!(check(&vector(&vec![0; 100_000])).unwrap().attacks().len(), 100);
}

#[test]
fn a_board_must_honour_its_puzzle() {
    let against = |puzzle: Result<Puzzle>| {
        words(Checker::new().check_against(&vector(&[1, 3, 0, 2]), &puzzle.unwrap()))
    };
    let open = || Puzzle::new(4).unwrap();
    assert_eq!(against(open().with_queen((1, 3)).and_then(|p| p.with_block((0, 0)))), "valid");
    assert_eq!(against(Puzzle::new(5)), "the board is 4 x 4, but the puzzle is 5 x 5");
    assert_eq!(against(open().with_queen((0, 2))), "the puzzle's queen at 0,2 is missing");
    let blocked = "the queen at 2,0 is on a blocked square";
    assert_eq!(against(open().with_block((2, 0))), blocked);
    assert_eq!(against(open().with_banned_diagonal(Diagonal::Rising(2))), blocked);
}

#[test]
fn a_stopped_check_gives_no_verdict() {
    let late = Checker::new().control(Control::new().with_time_limit(Duration::ZERO));
    for board in [vector(&[1, 3, 0, 2]), squares(4, [(0, 0)])] {
        assert!(matches!(late.check(&board), Err(Error::TimeLimit)));
    }
}
