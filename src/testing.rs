//! What the unit tests share: seeded cases, random puzzles, and the reference list.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Control, Diagonal, ListMethod, Lister, Puzzle, Simd, Solution, Square};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A control for each instruction set that this processor has.
pub(crate) fn every_simd() -> impl Iterator<Item = Control> {
    Simd::available().map(|simd| Control::new().with_simd(simd).unwrap())
}

/// Puzzles with a few fixed queens, blocked squares and banned diagonals. The blocks are often
/// closed under some symmetry, which would otherwise be rare.
pub(crate) fn puzzles(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Puzzle> {
    sizes.prop_flat_map(|n| {
        let square = (0..n, 0..n).prop_map(Square::from);
        let diagonal = prop_oneof![
            (0..2 * n - 1).prop_map(Diagonal::Rising),
            (0..2 * n - 1).prop_map(Diagonal::Falling)
        ];
        let queens = prop_oneof![Just(vec![]), vec(square.clone(), 1..3)];
        let diagonals = prop_oneof![2 => Just(vec![]), 1 => vec(diagonal, 1..3)];
        (queens, vec(square, 0..n), diagonals, 0..8usize).prop_map(
            move |(queens, blocks, diagonals, turn)| {
                let turn = crate::board::Symmetry::all().nth(turn).unwrap();
                let orbit = |square| {
                    std::iter::successors(Some(square), |&s| Some(turn.apply(n, s))).take(4)
                };
                let puzzle = Puzzle::new(n).unwrap().with_queens(queens).unwrap();
                let puzzle = puzzle.with_blocks(blocks.into_iter().flat_map(orbit)).unwrap();
                diagonals.into_iter().try_fold(puzzle, Puzzle::with_banned_diagonal).unwrap()
            },
        )
    })
}

/// The solutions of the open board by the permutation filter, less those that the puzzle forbids.
pub(crate) fn reference(puzzle: &Puzzle) -> Vec<Solution> {
    static OPEN: [std::sync::OnceLock<Vec<Solution>>; 10] =
        [const { std::sync::OnceLock::new() }; 10];
    let all = OPEN[puzzle.n()].get_or_init(|| {
        let lister = Lister::new().method(ListMethod::Permutations);
        lister.solutions(&Puzzle::new(puzzle.n()).unwrap()).unwrap().map(Result::unwrap).collect()
    });
    let obeys = |solution: &&Solution| {
        puzzle.board().queens().all(|queen| solution.board().has_queen(queen))
            && !solution.board().queens().any(|queen| puzzle.is_blocked(queen))
    };
    all.iter().filter(obeys).cloned().collect()
}

/// The smallest of each class in [`reference`], with the size of its class.
pub(crate) fn reference_classes(puzzle: &Puzzle) -> Vec<(Solution, usize)> {
    let n = puzzle.n();
    let squares = || itertools::iproduct!(0..n, 0..n).map(Square::from);
    let look = |square| (puzzle.is_blocked(square), puzzle.board().has_queen(square));
    let symmetries = crate::board::Symmetry::all()
        .filter(|symmetry| squares().all(|square| look(square) == look(symmetry.apply(n, square))));
    let class = |solution: &Solution| -> std::collections::BTreeSet<Vec<u32>> {
        let image = |symmetry: crate::board::Symmetry| {
            let mut queens: Vec<_> =
                solution.board().queens().map(|q| symmetry.apply(n, q)).collect();
            queens.sort();
            queens.iter().map(|queen| queen.column as u32).collect()
        };
        symmetries.clone().map(image).collect()
    };
    let smallest = |solution: Solution| {
        let class = class(&solution);
        (class.first().unwrap() == solution.columns()).then_some((solution, class.len()))
    };
    reference(puzzle).into_iter().filter_map(smallest).collect()
}
