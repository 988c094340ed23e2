//! Counts, estimates and audits, and the two ends of a count on a cluster.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use queens::internal::{self, lock};
use queens::{Auditor, Estimator, Shard};

use crate::call::{Call, duration};
use crate::failure::Result;
use crate::puzzle::Puzzle;

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Counter {
    counter: queens::Counter,
    puzzle: Puzzle,
}

#[pymethods]
impl Counter {
    #[new]
    fn new(puzzle: Puzzle, method: &str, unique: bool) -> Result<Self> {
        let counter = queens::Counter::new().method(method.parse()?).unique(unique);
        Ok(Counter { counter, puzzle })
    }

    fn count(&self, py: Python, call: &Call, folder: Option<PathBuf>) -> Result<u128> {
        self.run(py, call, move |counter, puzzle| match folder {
            Some(folder) => counter.open(puzzle, folder)?.count(),
            None => counter.count(puzzle),
        })
    }

    fn count_shard(&self, py: Python, call: &Call, folder: PathBuf, shard: &str) -> Result<()> {
        let shard = if shard == "auto" { Shard::from_environment()?.0 } else { shard.parse()? };
        self.run(py, call, move |counter, puzzle| counter.open(puzzle, folder)?.count_shard(shard))
    }

    fn open(&self, py: Python, call: &Call, folder: PathBuf) -> Result<Checkpoint> {
        self.run(py, call, move |counter, puzzle| counter.open(puzzle, folder).map(Checkpoint))
    }
}

impl Counter {
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        call: &Call,
        work: impl FnOnce(queens::Counter, &queens::Puzzle) -> queens::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (counter, puzzle) = (self.counter.clone(), self.puzzle.clone());
        call.run(py, move |control| work(counter.control(control), &puzzle.0))
    }
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Checkpoint(queens::Checkpoint);

#[pymethods]
impl Checkpoint {
    #[getter]
    fn chunks(&self) -> u64 {
        self.0.chunks()
    }

    #[getter]
    fn done(&self) -> u64 {
        self.0.done()
    }

    fn missing_from(&self, first: u64, most: usize) -> Vec<u64> {
        self.0.missing_from(first, most)
    }

    fn journal(&self, py: Python) -> Result<Journal> {
        Ok(Journal(py.detach(|| self.0.journal())?))
    }
}

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Journal(internal::Journal);

#[pymethods]
impl Journal {
    fn record(&self, py: Python, values: Vec<(u64, u128)>) -> Result<()> {
        Ok(py
            .detach(|| values.iter().try_for_each(|&(chunk, value)| self.0.record(chunk, value)))?)
    }

    fn sync(&self, py: Python) -> Result<()> {
        Ok(py.detach(|| self.0.sync())?)
    }
}

/// Counts chunks of one puzzle, and keeps its tables between calls.
#[pyclass(frozen, module = "pyqueens._native")]
pub struct Split(Arc<internal::Split>);

#[pymethods]
impl Split {
    #[new]
    fn new(py: Python, puzzle: Puzzle) -> Self {
        Split(Arc::new(py.detach(|| internal::Split::new(&puzzle.0))))
    }

    /// Each chunk with its value.
    fn count(&self, py: Python, call: &Call, chunks: Vec<u64>) -> Result<Vec<(u64, u128)>> {
        let split = self.0.clone();
        call.run(py, move |control| {
            let values = Mutex::new(Vec::new());
            split.sum(chunks.into_iter(), &control, &|chunk, value| {
                lock(&values).push((chunk, value));
                Ok(())
            })?;
            Ok(std::mem::take(&mut *lock(&values)))
        })
    }
}

#[pyfunction]
pub fn is_alone_in_srun_shell() -> bool {
    Shard::is_alone_in_srun_shell()
}

/// The count, the ends of its interval, and the seconds that counting would take.
#[pyfunction]
pub fn estimate(
    py: Python,
    call: &Call,
    puzzle: Puzzle,
    seed: u64,
    seconds: f64,
) -> Result<[f64; 7]> {
    let estimator = Estimator::new().seed(seed).time_limit(duration(seconds));
    let it = call.run(py, move |control| estimator.control(control).estimate(&puzzle.0))?;
    Ok(figures(&it))
}

/// The fields of Python's `Estimate`, in order.
pub fn figures(it: &queens::Estimate) -> [f64; 7] {
    [it.estimate(), it.low(), it.high(), it.seconds(), it.log10(), it.log10_low(), it.log10_high()]
}

#[derive(IntoPyObject)]
pub struct Audit {
    n: usize,
    chunks: u64,
    done: u64,
    damaged: u64,
    recounted: u64,
    faults: Vec<String>,
    count: Option<u128>,
}

#[pyfunction]
pub fn audit(py: Python, call: &Call, folder: PathBuf, sample: Option<u64>) -> Result<Audit> {
    let auditor = sample.into_iter().fold(Auditor::new(), Auditor::sample);
    let audit = call.run(py, move |control| auditor.control(control).audit(folder))?;
    if audit.was_cut_short() && audit.faults().is_empty() {
        return Err(queens::Error::TimeLimit.into());
    }
    Ok(Audit {
        n: audit.n(),
        chunks: audit.chunks(),
        done: audit.done(),
        damaged: audit.damaged(),
        recounted: audit.recounted(),
        faults: audit.faults().to_vec(),
        count: audit.count(),
    })
}
