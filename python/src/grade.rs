//! Grading lists of boards.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use queens::Rules;
use queens::internal::{self, lock};

use crate::call::Call;
use crate::failure::Result;
use crate::puzzle::{Puzzle, Source, Weights};
use crate::words::in_python;

/// Calls share the one grader, and so what it has counted.
#[pyclass(frozen, module = "pyqueens._native")]
pub struct Grader(Arc<Mutex<queens::Grader>>);

#[derive(FromPyObject)]
pub enum Submission {
    Text(Source),
    Boards(Vec<Puzzle>),
}

#[derive(IntoPyObject)]
pub struct Grade {
    status: &'static str,
    summary: String,
    n: usize,
    boards: u64,
    expected: Option<u128>,
    found: u64,
    missing: Vec<Vec<u32>>,
    missing_count: u128,
    repeated: u64,
    /// The line, the position, the first line and the columns of each.
    repeated_boards: Vec<(u64, u64, u64, Vec<u32>)>,
    invalid: u64,
    /// The line, the position and the reason of each.
    invalid_boards: Vec<(u64, u64, String)>,
    cost: Option<f64>,
    note: Option<String>,
}

#[pymethods]
impl Grader {
    /// `rules` are for lists whose puzzle is not named.
    #[new]
    fn new(
        puzzle: Option<Puzzle>,
        rules: Option<&str>,
        all: bool,
        unique: bool,
        goal: Option<(Weights, bool)>,
    ) -> Result<Self> {
        let rules: Option<Rules> = rules.map(str::parse).transpose()?;
        let grader = queens::Grader::new().all(all).unique(unique);
        let grader = rules.into_iter().fold(grader, queens::Grader::rules);
        let grader = puzzle.into_iter().fold(grader, |grader, puzzle| grader.puzzle(puzzle.0));
        Ok(Grader(Arc::new(Mutex::new(match goal {
            Some((Weights(weights), true)) => grader.maximize(weights),
            Some((Weights(weights), false)) => grader.minimize(weights),
            None => grader,
        }))))
    }

    fn prepare(&self, py: Python, call: &Call) -> Result<()> {
        self.run(py, call, queens::Grader::prepare)
    }

    fn grade(&self, py: Python, call: &Call, submission: Submission) -> Result<Grade> {
        let grade = self.run(py, call, |grader| match submission {
            Submission::Text(source) => grader.grade_text(source.open()?),
            Submission::Boards(boards) => {
                grader.grade(boards.into_iter().map(|board| Arc::unwrap_or_clone(board.0)))
            }
        })?;
        let repeated = grade.repeated_boards().iter().map(|it| {
            (it.line(), it.position(), it.first_line(), it.solution().columns().to_vec())
        });
        let invalid = grade.invalid_boards().iter();
        let invalid = invalid.map(|it| (it.line(), it.position(), it.reason().to_string()));
        let reworded = |summary: String, error: &queens::Message| {
            summary.replacen(&error.to_string(), &in_python(error), 1)
        };
        Ok(Grade {
            status: grade.status().name(),
            summary: grade.error().into_iter().fold(grade.to_string(), reworded),
            n: grade.n(),
            boards: grade.boards(),
            expected: grade.expected(),
            found: grade.found(),
            missing: grade.missing().iter().map(|it| it.columns().to_vec()).collect(),
            missing_count: grade.missing_count(),
            repeated: grade.repeated(),
            repeated_boards: repeated.collect(),
            invalid: grade.invalid(),
            invalid_boards: invalid.collect(),
            cost: grade.cost(),
            note: grade.note().map(in_python),
        })
    }
}

impl Grader {
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        call: &Call,
        work: impl FnOnce(&mut queens::Grader) -> queens::Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = self.0.clone();
        call.run(py, move |control| {
            let mut grader = lock(&shared);
            *grader = std::mem::take(&mut *grader).control(control);
            work(&mut grader)
        })
    }
}

/// Each path in `folder`, with the reason not to read it if there is one.
#[pyfunction]
pub fn folder_entries(folder: PathBuf) -> PyResult<Vec<(PathBuf, Option<&'static str>)>> {
    Ok(internal::folder_entries(&folder)?.into_iter().map(|it| (it.path, it.obstacle)).collect())
}

#[pyfunction]
pub fn usual_size(sizes: Vec<usize>) -> Option<usize> {
    queens::usual_size(sizes)
}
