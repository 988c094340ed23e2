//! What a report tells besides the answer: the reason as data, statistics, and the bound.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use queens::{
    Attack, Control, Error, Method, Outcome, Puzzle, Reason, Rules, Solver, Square, Weights,
};
use rand::prelude::*;
use rand_pcg::Pcg64;

fn open(n: usize) -> Puzzle {
    Puzzle::new(n).unwrap()
}

#[test]
fn a_reason_is_data_and_has_the_same_words() {
    let attack = Reason::Attack(Square::new(0, 0), Square::new(2, 2), Attack::Diagonal);
    for (puzzle, why) in [
        (open(3), Reason::ImpossibleSize(3, Rules::Classic)),
        (open(8).with_queens([(0, 0), (2, 2)]).unwrap(), attack),
        (open(8).with_blocks((0..8).map(|row| (row, 5))).unwrap(), Reason::ClosedColumn(5)),
        (open(6).with_queen((0, 0)).unwrap(), Reason::Exhausted),
    ] {
        let report = Solver::new().report(&puzzle).unwrap();
        assert_eq!(report.why(), Some(&why));
        assert_eq!(report.outcome(), &Outcome::Impossible(why.message()));
    }
    let crowded = open(8).with_blocks(itertools::iproduct!([1, 4], 1..8)).unwrap();
    let report = Solver::new().report(&crowded).unwrap();
    let Some(Reason::Crowded { rows, columns, .. }) = report.why() else { panic!("{report:?}") };
    assert_eq!([&rows[..], columns], [&[1, 4][..], &[0]]);
}

#[test]
fn every_method_counts_its_work_whatever_the_outcome() {
    let count = |solver: Solver, puzzle: &Puzzle, name| {
        let report = solver.report(puzzle).unwrap();
        report.statistics().iter().find(|it| it.0 == name).unwrap().1
    };
    let by = |method| Solver::new().method(method);
    assert_eq!(count(by(Method::Construct), &open(50), "placements"), 50);
    assert!(count(by(Method::Local), &open(50), "steps") >= 50);
    assert!(count(by(Method::Search), &open(6).with_queen((0, 0)).unwrap(), "nodes") > 0);
    assert_eq!(count(by(Method::Search), &open(3), "nodes"), 0);
    let late = Control::new().with_time_limit(Duration::ZERO);
    assert_eq!(count(by(Method::Search).control(late), &open(50), "nodes"), 0);
    // A solver that is used again starts from nothing.
    let solver = by(Method::Search);
    assert_eq!(count(solver.clone(), &open(20), "nodes"), count(solver, &open(20), "nodes"));
}

#[test]
fn the_bound_at_a_time_limit_never_passes_the_best_cost() {
    let mut stopped = 0;
    for (seed, method, maximize) in
        itertools::iproduct!(0..4, [Method::Search, Method::Ilp], [false, true])
    {
        let (mut random, n) = (Pcg64::seed_from_u64(seed), 13);
        let scale = [1.0, 0.25, std::f64::consts::PI, 1e40][seed as usize];
        let values = (0..n * n).map(|_| f64::from(random.random_range(-50..50)) * scale);
        let weights = Weights::new(n, values.collect()).unwrap();
        let solver = if maximize {
            Solver::new().maximize(weights)
        } else {
            Solver::new().minimize(weights)
        };
        let best = solver.report(&open(n)).unwrap();
        assert_eq!(best.bound(), best.cost());
        for microseconds in [0, 300, 3000, 30_000] {
            let control = Control::new().with_time_limit(Duration::from_micros(microseconds));
            let report = solver.clone().method(method).control(control).report(&open(n)).unwrap();
            let gap = (best.cost().unwrap() - report.bound().unwrap()) / scale;
            assert!(if maximize { gap < 1e-9 } else { gap > -1e-9 }, "{seed} {method}: {report:?}");
            stopped += u32::from(report.why() == Some(&Reason::TimeLimit));
        }
    }
    assert!(stopped >= 16);
}

#[test]
fn a_poll_cancels_without_a_second_thread() {
    let polls = AtomicU32::new(0);
    let control = Control::new().with_threads(1).with_poll(move || polls.fetch_add(1, Relaxed) > 3);
    assert!(matches!(
        queens::Counter::new().control(control).count(&open(24)),
        Err(Error::Cancelled)
    ));
}

#[test]
fn a_control_tells_the_threads_that_are_really_used() {
    assert_eq!(Control::new().with_threads(2000).threads(), 1024);
}
