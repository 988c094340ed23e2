//! What the tests of exports and outside solvers share: cases, and their answers by brute force.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::board::Objective;
use crate::testing::{puzzles, reference, seeded, variants};
use crate::{Puzzle, Rules, Weights};

fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded(1));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// The open boards up to 8, two puzzles that contradict themselves, and random ones under all rules.
pub(super) fn cases(random: usize) -> Vec<Puzzle> {
    let open = |n| Puzzle::new(n).unwrap();
    let contradictions = [
        open(5).with_queen((0, 0)).unwrap().with_block((0, 0)).unwrap(),
        open(5).with_queens([(0, 0), (3, 3)]).unwrap(),
    ];
    let others = [
        (Rules::Toroidal, vec![1, 4, 5, 7]),
        (Rules::Super, vec![1, 2, 6, 10]),
        (Rules::Regions, vec![1, 2, 5, 6]),
    ];
    let others = others
        .into_iter()
        .flat_map(|(rules, sizes)| samples(variants(rules, sizes), random.div_ceil(3)));
    (0..=8)
        .map(open)
        .chain(contradictions)
        .chain(samples(puzzles(4..=8), random))
        .chain(others)
        .collect()
}

pub(super) fn solutions(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    reference(puzzle).iter().map(|solution| solution.columns().to_vec()).collect()
}

/// An objective in each direction, whose weights are `weight` of random numbers below 1,000 in size.
pub(super) fn objectives(n: usize, weight: fn(f64) -> f64) -> [Objective; 2] {
    let values = samples(-999..1000i32, n * n).into_iter().map(|it| weight(it.into()));
    let weights = Weights::new(n, values.collect()).unwrap();
    [false, true].map(|maximize| Objective { weights: weights.clone(), maximize })
}

/// Asserts that `found` is a solution, a best one if there is an objective, or rightly absent.
#[track_caller]
pub(super) fn assert_best(puzzle: &Puzzle, objective: Option<&Objective>, found: Option<Vec<u32>>) {
    let penalty = |columns: &Vec<u32>| -> f64 {
        let queens = columns.iter().enumerate().map(|(row, &column)| (row, column as usize).into());
        objective.map_or(0.0, |objective| queens.map(|queen| objective.penalty(queen)).sum())
    };
    let all = solutions(puzzle);
    let Some(found) = found else { return assert!(all.is_empty(), "{puzzle:?}") };
    assert!(all.contains(&found), "{found:?} for {puzzle:?}");
    let best = all.iter().map(penalty).fold(f64::INFINITY, f64::min);
    let excess = penalty(&found) - best;
    assert!(excess <= best.abs() * 1e-14, "{excess} over {best} for {puzzle:?}, {objective:?}");
}
