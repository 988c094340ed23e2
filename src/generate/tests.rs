use itertools::{Itertools, iproduct};

use super::*;
use crate::testing::{attacks, reference};

fn first(generator: &Generator, n: usize, count: usize) -> Vec<Generated> {
    generator.puzzles(n).unwrap().take(count).map(Result::unwrap).collect()
}

#[test]
fn each_puzzle_has_one_solution_and_no_clue_to_spare() {
    let boards =
        [(Rules::Classic, 5), (Rules::Classic, 8), (Rules::Toroidal, 7), (Rules::Super, 10)];
    for ((rules, n), kind) in iproduct!(boards, [PuzzleKind::Queens, PuzzleKind::Blocks]) {
        for made in first(&Generator::new(1).kind(kind).rules(rules), n, 4) {
            let puzzle = made.puzzle();
            assert_eq!(reference(puzzle), [made.solution().unwrap().clone()]);
            let (queens, blocks) =
                (puzzle.board().queens().collect_vec(), puzzle.blocks().collect_vec());
            assert_eq!(
                [queens.is_empty(), blocks.is_empty()],
                [kind == PuzzleKind::Blocks, kind == PuzzleKind::Queens]
            );
            for spare in queens.iter().chain(&blocks) {
                let [queens, blocks] =
                    [&queens, &blocks].map(|it| it.iter().copied().filter(|it| it != spare));
                let looser =
                    puzzle.cleared().with_queens(queens).unwrap().with_blocks(blocks).unwrap();
                assert!(crate::count(&looser).unwrap() > 1);
            }
        }
    }
}

#[test]
fn regions_are_connected_and_rated_as_asked() {
    for (n, difficulty) in iproduct!([6, 8], Difficulty::all()) {
        for made in first(&Generator::new(2).kind(PuzzleKind::Regions).difficulty(difficulty), n, 5)
        {
            assert_eq!(reference(made.puzzle()), [made.solution().unwrap().clone()]);
            let regions = made.puzzle().regions().unwrap();
            assert_eq!(regions.pieces().unwrap().len(), n);
            assert!(
                (0..n).all(|region| (2..=n * n / 2).contains(&regions.squares(region).count()))
            );
            let mut hints = crate::Hinter::new().hints(made.puzzle()).unwrap();
            hints.by_ref().for_each(drop);
            assert_eq!(hints.difficulty(), Some(difficulty));
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_instruction_set() {
    for kind in PuzzleKind::all() {
        let on = |control: Control| first(&Generator::new(3).kind(kind).control(control), 9, 4);
        let expected = on(Control::new().with_threads(1));
        assert!(
            crate::testing::every_simd().all(|control| on(control.with_threads(3)) == expected)
        );
        assert_ne!(first(&Generator::new(4).kind(kind), 9, 4), expected);
    }
}

#[test]
fn puzzles_end_when_no_other_turns_up() {
    let (made, ended): (Vec<_>, Vec<_>) = Generator::new(0).puzzles(4).unwrap().partition_result();
    assert_eq!(made.len(), 8, "each of the two solutions is fixed by any one of its queens");
    assert!(matches!(ended[..], [Error::GaveUp(_)]));
    assert!(matches!(
        Generator::new(0).kind(PuzzleKind::Regions).puzzles(3),
        Err(Error::Invalid(_))
    ));
}

#[test]
fn benchmarks_have_what_was_asked_for() {
    for rules in [Rules::Classic, Rules::Toroidal, Rules::Super] {
        for made in first(&Generator::new(5).rules(rules).given(12), 25, 10) {
            let queens = made.puzzle().board().queens().collect_vec();
            assert_eq!(queens.len(), 12);
            assert!(!queens.iter().array_combinations().any(|[&a, &b]| attacks(
                made.puzzle(),
                a,
                b
            )));
        }
    }
    let made = first(&Generator::new(5).open(0.25), 10, 400);
    assert!(made.iter().all(|it| it.puzzle().blocks().len() == 75));
    let times_blocked = made.iter().flat_map(|it| it.puzzle().blocks()).counts();
    assert!(times_blocked.len() == 100 && times_blocked.values().all(|it| (260..340).contains(it)));
}
