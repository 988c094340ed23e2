//! Hints, new puzzles and traces.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use queens::internal::lock;
use queens::{GeneratedPuzzles, Generator as G, Hinter, Square, Tracer};

use crate::call::Call;
use crate::failure::Result;
use crate::puzzle::Puzzle;

type Pair = (usize, usize);

fn pair(square: Square) -> Pair {
    (square.row, square.column)
}

#[derive(IntoPyObject)]
pub struct Hint {
    technique: &'static str,
    place: Vec<Pair>,
    remove: Vec<Pair>,
    because: Vec<Pair>,
    text: String,
}

#[derive(IntoPyObject)]
pub struct Hints {
    steps: Vec<Hint>,
    has_one_solution: bool,
    difficulty: Option<&'static str>,
    obstacle: Option<String>,
}

/// The first hint, or `all` of them.
#[pyfunction]
pub fn hints(
    py: Python,
    call: &Call,
    puzzle: Puzzle,
    placed: Vec<Pair>,
    crossed: Vec<Pair>,
    all: bool,
) -> Result<Hints> {
    call.run(py, move |control| {
        let mut hints =
            Hinter::new().placed(placed).crossed(crossed).control(control).hints(&puzzle.0)?;
        let plain = |hint: queens::Hint| {
            let [place, remove, because] = [hint.place(), hint.remove(), hint.because()]
                .map(|it| it.iter().copied().map(pair).collect());
            Hint {
                technique: hint.technique().name(),
                place,
                remove,
                because,
                text: hint.to_string(),
            }
        };
        let steps = hints.by_ref().take(if all { usize::MAX } else { 1 }).map(|it| it.map(plain));
        Ok(Hints {
            steps: steps.collect::<queens::Result<_>>()?,
            has_one_solution: hints.has_one_solution(),
            difficulty: hints.difficulty().map(queens::Difficulty::name),
            obstacle: hints.obstacle().map(|words| words.to_string()),
        })
    })
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Generator(Arc<Mutex<GeneratedPuzzles>>);

/// A puzzle, its solution's columns and its difficulty.
type Made = (Puzzle, Option<Vec<u32>>, Option<&'static str>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    kind: Option<String>,
    difficulty: Option<String>,
    rules: Option<String>,
    given: Option<usize>,
    open: Option<f64>,
}

#[pymethods]
impl Generator {
    #[new]
    fn new(call: &Call, n: usize, seed: u64, recipe: Recipe) -> Result<Self> {
        let Recipe { kind, difficulty, rules, given, open } = recipe;
        let plain = G::new(seed).control(call.control.clone());
        let plain = kind.map(|it| it.parse()).transpose()?.into_iter().fold(plain, G::kind);
        let plain =
            difficulty.map(|it| it.parse()).transpose()?.into_iter().fold(plain, G::difficulty);
        let plain = rules.map(|it| it.parse()).transpose()?.into_iter().fold(plain, G::rules);
        let plain = open.into_iter().fold(given.into_iter().fold(plain, G::given), G::open);
        Ok(Generator(Arc::new(Mutex::new(plain.puzzles(n)?))))
    }

    /// `call` is the one that started it.
    fn make(&self, py: Python, call: &Call) -> Result<Made> {
        let puzzles = self.0.clone();
        let made =
            call.run(py, move |_| lock(&puzzles).next().unwrap_or(Err(queens::Error::Cancelled)))?;
        let columns = made.solution().map(|solution| solution.columns().to_vec());
        Ok((made.puzzle().clone().into(), columns, made.difficulty().map(queens::Difficulty::name)))
    }
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Trace(Mutex<queens::Trace>);

#[derive(IntoPyObject)]
pub struct Step {
    number: u64,
    action: &'static str,
    square: Option<Pair>,
    origin: Option<Pair>,
    attacker: Option<Pair>,
    closed_row: Option<usize>,
    text: String,
}

#[pymethods]
impl Trace {
    #[new]
    fn new(
        call: &Call,
        puzzle: Puzzle,
        method: &str,
        all: bool,
        limit: Option<u64>,
        seed: Option<u64>,
    ) -> Result<Self> {
        let tracer = Tracer::new().method(method.parse()?).all(all).control(call.control.clone());
        let tracer =
            seed.into_iter().fold(limit.into_iter().fold(tracer, Tracer::limit), Tracer::seed);
        Ok(Trace(Mutex::new(tracer.trace(&puzzle.0)?)))
    }

    /// A step is quick, so it needs no thread of its own.
    fn step(&self) -> Result<Option<Step>> {
        Ok(lock(&self.0).next().transpose()?.map(|step| Step {
            number: step.number(),
            action: step.action().name(),
            square: step.square().map(pair),
            origin: step.origin().map(pair),
            attacker: step.attacker().map(pair),
            closed_row: step.closed_row(),
            text: step.text().to_string(),
        }))
    }

    fn board(&self) -> Result<Puzzle> {
        Ok(queens::Puzzle::from(lock(&self.0).board()?).into())
    }

    fn statistics(&self) -> Vec<(&'static str, u64)> {
        lock(&self.0).statistics()
    }
}
