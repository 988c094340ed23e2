//! The relaxation never rules out a solution, and the way that a search is run never changes its answer.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::relax::{Aim, Bound, Relaxation};
use super::tests::{blocked_where, random_solution, solved};
use super::{Budget, Finding, Goal, Grid, Packing, Prices, Tree};
use crate::board::Remainder;
use crate::runtime::Random;
use crate::testing::{every_simd, puzzles, reference, seeded, variants};
use crate::{
    Control, Diagonal, IlpSolver, Method, Puzzle, Reason, Regions, Rules, Solution, Solver, Square,
    Weights,
};

pub(super) const RULES: [Rules; 4] =
    [Rules::Classic, Rules::Toroidal, Rules::Super, Rules::Regions];

/// A board with a solution under `rules`, of a size near `n`.
pub(super) fn open_board(rules: Rules, n: usize, random: &mut Random) -> (Puzzle, Solution) {
    let n = (n..).find(|n| rules != Rules::Toroidal || n % 2 * (n % 3) > 0).unwrap();
    let puzzle = Puzzle::new(n).unwrap();
    if rules != Rules::Regions {
        let puzzle = puzzle.with_rules(rules).unwrap();
        return (puzzle.clone(), solved(Solver::new().seed(random.bits()), &puzzle).unwrap());
    }
    let solution = random_solution(n, random.bits());
    let nearest = |(row, column): (usize, usize)| {
        let distance = |it: &Square| it.row.abs_diff(row) + it.column.abs_diff(column);
        solution.board().queens().min_by_key(distance).unwrap().to_string()
    };
    let regions = Regions::new(n, iproduct!(0..n, 0..n).map(nearest)).unwrap();
    (puzzle.with_regions(regions).unwrap(), solution)
}

/// Closes squares in one of several shapes and to any tightness, but none of `spared`.
pub(super) fn narrowed(puzzle: Puzzle, spared: &[Square], random: &mut Random) -> Puzzle {
    let (n, shape, percent) = (puzzle.n(), random.below(7), random.below(101));
    let reach = n * percent / 100;
    let doomed = Vec::from_iter((0..4 * n).map(|_| random.below(100) < percent));
    let is_spared = |line: fn(&Square, usize) -> usize, it: &Square| {
        spared.iter().any(|queen| line(queen, n) == line(it, n))
    };
    let is_banned =
        |line: fn(&Square, usize) -> usize, it| doomed[line(&it, n)] && !is_spared(line, &it);
    let is_closed = |&it: &Square| match (shape, it.row, it.column) {
        (0, row, column) => (2 * row).abs_diff(n) + (2 * column).abs_diff(n) > 2 * n - reach,
        (1, row, column) => (row + column) % 2 == 0 && row < reach,
        (2, row, column) => row.max(column) < reach,
        (3, row, column) => row.abs_diff(column) > n - reach,
        (4, ..) => is_banned(|it, _| it.row + it.column, it),
        (5, ..) => {
            is_banned(|it, _| it.row + it.column, it)
                || is_banned(|it, n| 3 * n + it.row - it.column, it)
        }
        _ => random.below(110) < percent,
    };
    let squares = iproduct!(0..n, 0..n).map(Square::from).filter(|it| !spared.contains(it));
    puzzle.with_blocks(squares.filter(is_closed)).unwrap()
}

fn planted(sizes: std::ops::Range<usize>) -> impl Strategy<Value = (Puzzle, Solution)> {
    (prop::sample::select(&RULES[..]), sizes, any::<u64>()).prop_map(|(rules, n, seed)| {
        let mut random = Random::new(seed);
        let (puzzle, solution) = open_board(rules, n, &mut random);
        (narrowed(puzzle, &solution.board().queens().collect_vec(), &mut random), solution)
    })
}

pub(super) fn small_puzzles() -> impl Strategy<Value = Puzzle> {
    prop_oneof![
        3 => puzzles(4..=9),
        1 => variants(Rules::Toroidal, vec![5, 7]),
        1 => variants(Rules::Super, vec![10]),
        1 => variants(Rules::Regions, vec![5, 6, 7]),
    ]
}

/// Ties, patterns, or fractions of any size.
fn weights(n: usize, random: &mut Random) -> Vec<f64> {
    let (kind, unit) = (random.below(5), [1.0, 0.1, 1e-12, 1e12][random.below(4)]);
    let weight = |(row, column): (usize, usize)| match kind {
        0 => row * column,
        1 => row.abs_diff(column),
        2 => (row + column) % 2,
        3 => random.below(2),
        _ => random.below(1000),
    };
    iproduct!(0..n, 0..n).map(weight).map(|weight| weight as f64 * unit).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Walks down to the planted solution, with a budget that it only just meets or with none.
    #[test]
    fn no_node_above_a_solution_prices_it_out((puzzle, solution) in planted(10..40), seed: u64) {
        let (mut random, control) = (Random::new(seed), Control::new());
        let grid = Grid::new(&Remainder::of(&puzzle)?.unwrap(), &control)?;
        let (mut squares, mut prices) = (grid.all_squares()?, Prices::default());
        let mut queens = squares.clone();
        queens.retain(|&it| solution.board().has_queen(grid.square(it)));
        let (costs, mut relaxation) = (weights(puzzle.n(), &mut random), Relaxation::new(&grid)?);
        while !queens.is_empty() {
            let cost = queens.iter().map(|&it| costs[grid.place(it)]).sum::<f64>();
            let budget = (seed % 2 == 0).then_some(Budget { costs: &costs, most: cost * (1.0 + 1e-14) });
            let bound = relaxation.solve(&mut squares, queens.len(), &mut prices, Aim::Proof(budget), &control)?;
            prop_assert!(bound != Bound::Refuted && queens.iter().all(|it| squares.contains(it)));
            let (at, kind) = (random.below(queens.len()), 2 + random.below(2));
            let diagonal = queens[at].lines[kind];
            if random.below(2) == 0 && grid.exact_kinds == 2 && !prices.needed.contains(&diagonal) {
                prices.needed.push(diagonal);
            } else {
                let queen = queens.swap_remove(at);
                grid.close(queen, &mut squares);
                prices.needed.retain(|line| !queen.lines.contains(line));
            }
        }
    }

    /// Rounds of a few steps stop the packed search and split the lanes all the time.
    #[test]
    fn a_tree_agrees_with_the_reference_however_it_is_run(puzzle in small_puzzles(), steps in 1..60u64) {
        let (all, control) = (reference(&puzzle), Control::new().with_threads(1));
        let Some(remainder) = Remainder::of(&puzzle)? else { return Ok(()) };
        let grid = Grid::new(&remainder, &control)?;
        for packing in [Packing::Never, Packing::Early] {
            let mut tree = Tree::new(&grid, grid.all_squares()?, grid.rows.len(), Prices::default(), packing, None);
            let found = loop {
                match tree.advance(Goal::Any, steps, &control)? {
                    Finding::Solution(queens) => break Some(grid.columns_with(&queens, remainder.vector()?)),
                    Finding::Nothing => break None,
                    Finding::OutOfSteps => {}
                }
            };
            prop_assert!(found.map_or(all.is_empty(), |one| all.iter().any(|it| it.columns() == one)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_planted_puzzle_is_solved((puzzle, _) in planted(10..27)) {
        prop_assert!(solved(Solver::new().method(Method::Search), &puzzle).is_some());
    }

    #[test]
    fn the_best_is_that_of_the_whole_list((puzzle, _) in planted(10..12), seed: u64) {
        let n = puzzle.n();
        let weights = Weights::new(n, weights(n, &mut Random::new(seed)))?;
        let listed = crate::solutions(&puzzle)?.take(20_000).map(|it| weights.cost(&it.unwrap())).collect_vec();
        let (least, found) = (listed.iter().fold(f64::MAX, |a, &b| a.min(b)), Solver::new().minimize(weights));
        let found = found.report(&puzzle)?.cost().unwrap();
        prop_assert!(found <= least * (1.0 + 1e-10) && (listed.len() == 20_000 || found >= least));
    }
}

#[test]
#[ignore = "needs highs"]
fn highs_agrees_on_larger_boards() {
    let mut random = Random::new(1);
    for (rules, n, _) in iproduct!(RULES, [12, 13, 15, 16], 0..2) {
        let puzzle = narrowed(open_board(rules, n, &mut random).0, &[], &mut random);
        let weights = (0..puzzle.n().pow(2)).map(|_| random.below(50) as f64 - 20.0).collect();
        let best = Solver::new().maximize(Weights::new(puzzle.n(), weights).unwrap());
        let cost = |solver: Solver| solver.report(&puzzle).unwrap().cost();
        assert_eq!(cost(best.clone()), cost(best.solver(IlpSolver::Highs)), "{puzzle:?}");
    }
}

#[test]
fn threads_and_instruction_sets_give_the_same_answer() {
    let products = iproduct!(0..20, 0..20).map(|(row, column)| f64::from(row * column)).collect();
    let band = blocked_where(150, |row, column| 2 * row.abs_diff(column) > 150);
    let prefix = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7].into_iter().enumerate();
    for (solver, puzzle) in [
        (Solver::new().minimize(Weights::new(20, products).unwrap()), Puzzle::new(20).unwrap()),
        (Solver::new(), band),
        (Solver::new().seed(1), Puzzle::new(39).unwrap().with_queens(prefix).unwrap()),
    ] {
        let controls = every_simd().zip([1, 2, 7].into_iter().cycle());
        let answers = controls
            .map(|(it, threads)| solved(solver.clone().control(it.with_threads(threads)), &puzzle));
        assert!(answers.collect_vec().iter().all_equal_value().is_ok_and(Option::is_some));
    }
}

#[test]
fn prices_refute_shapes_that_no_search_would() {
    let narrow = (0..79).filter(|number| !(20..59).contains(number)).map(Diagonal::Falling);
    for puzzle in [
        blocked_where(32, |row, column| (2 * row).abs_diff(31) + (2 * column).abs_diff(31) > 38),
        blocked_where(260, |row, column| (row + column) % 2 == 0),
        blocked_where(200, |row, column| row.max(column) < 100),
        narrow.fold(Puzzle::new(40).unwrap(), |it, diagonal| {
            it.with_banned_diagonal(diagonal).unwrap()
        }),
    ] {
        assert_eq!(Solver::new().report(&puzzle).unwrap().why(), Some(&Reason::NoFractions));
        assert_eq!(crate::count(&puzzle).unwrap(), 0);
    }
}

#[test]
fn the_formulas_board_without_its_top_is_completed() {
    for n in [300, 358, 1000] {
        let columns = (1..n).step_by(2).chain((0..n).step_by(2));
        let puzzle = Puzzle::new(n).unwrap().with_queens(columns.enumerate().skip(n * 3 / 10));
        assert!(solved(Solver::new(), &puzzle.unwrap()).is_some());
    }
}
