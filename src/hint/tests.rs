use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::testing::{reference, seeded, variants};
use crate::{Generator, PuzzleKind, Regions, Rules};

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let sizes = |rules| if rules == Rules::Super { vec![10] } else { vec![5, 7, 8] };
    prop::sample::select(Rules::all().collect_vec())
        .prop_flat_map(move |it| variants(it, sizes(it)))
}

fn all_hints(hinter: Hinter, puzzle: &Puzzle) -> (Vec<Hint>, Hints) {
    let mut hints = hinter.hints(puzzle).unwrap();
    (hints.by_ref().map(Result::unwrap).collect(), hints)
}

fn holds_in(hint: &Hint, solution: &Solution) -> bool {
    let has = |square: &Square| solution.board().has_queen(*square);
    hint.place().iter().all(has) && !hint.remove().iter().any(has)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_hint_holds_in_every_solution(puzzle in any_puzzle(), blocked in 0..40_usize, seed: u64) {
        // Blocks beside a solution leave few others, so that there is something to deduce.
        let (n, mut random, all) = (puzzle.n(), crate::runtime::Random::new(seed), reference(&puzzle));
        let blocks = (0..blocked).map(|_| Square::new(random.below(n), random.below(n)));
        let puzzle = puzzle.with_blocks(blocks.filter(|&it| all.first().is_some_and(|kept| !kept.board().has_queen(it)))).unwrap();
        let solutions = all.iter().filter(|it| !it.board().queens().any(|queen| puzzle.is_blocked(queen))).collect_vec();
        let (steps, hints) = all_hints(Hinter::new(), &puzzle);
        for hint in &steps {
            prop_assert!(solutions.iter().all(|it| holds_in(hint, it)), "{hint}");
            prop_assert!(hint.place().len() + hint.remove().len() > 0);
        }
        prop_assert_eq!(hints.why_impossible().is_some(), solutions.is_empty());
        prop_assert_eq!([hints.has_one_solution(), hints.is_solved()], [solutions.len() == 1; 2]);
    }

    #[test]
    fn marks_are_called_wrong_only_if_no_solution_has_them(puzzle in any_puzzle(), seed: u64) {
        let (n, mut random, solutions) = (puzzle.n(), crate::runtime::Random::new(seed), reference(&puzzle));
        let [placed, crossed] = [2, 5].map(|most| (0..random.below(most + 1)).map(|_| Square::new(random.below(n), random.below(n))).collect_vec());
        let agrees = |it: &&Solution| placed.iter().all(|&square| it.board().has_queen(square)) && !crossed.iter().any(|&square| it.board().has_queen(square));
        let agreeing = solutions.iter().filter(agrees).collect_vec();
        let (steps, _) = all_hints(Hinter::new().placed(placed.clone()).crossed(crossed.clone()), &puzzle);
        let is_mistaken = steps.first().is_some_and(|hint| hint.technique() == Technique::Mistake);
        prop_assert_eq!(is_mistaken, agreeing.is_empty() && !solutions.is_empty());
        prop_assert!(steps.iter().cartesian_product(agreeing).all(|(hint, it)| holds_in(hint, it)));
    }
}

#[test]
fn hard_puzzles_take_every_technique_and_each_is_sound() {
    let generator = Generator::new(1).kind(PuzzleKind::Regions).difficulty(Difficulty::Hard);
    let mut taken = Vec::new();
    for made in generator.puzzles(8).unwrap().take(20).map(Result::unwrap) {
        let (steps, hints) = all_hints(Hinter::new(), made.puzzle());
        assert!(steps.iter().all(|hint| holds_in(hint, made.solution().unwrap())));
        assert_eq!(hints.difficulty(), Some(Difficulty::Hard));
        taken.extend(steps.iter().map(Hint::technique));
    }
    let taken = taken.into_iter().sorted().dedup().join(" ");
    assert_eq!(taken, "single confined emptying subset chain");
}

#[test]
fn a_hint_names_its_region_and_its_squares() {
    let regions = Regions::new(4, "AABBCCBBCCDDCCDD".chars().map(String::from)).unwrap();
    let hint = hint(&Puzzle::from(regions).with_block((1, 0)).unwrap()).unwrap().unwrap();
    let sentence = "Region A lies wholly in row 0, so no other square of row 0 can hold a queen.";
    assert_eq!(hint.to_string(), sentence);
    assert_eq!(
        [hint.because(), hint.remove()],
        [[(0, 0), (0, 1)], [(0, 2), (0, 3)]].map(|it| it.map(Square::from))
    );
}
