//! Solving and checking.

use std::collections::HashMap;
use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::prelude::*;
use queens::internal::SolveStatus;
use queens::{Checker, Outcome, Solution, Square};

use crate::call::Call;
use crate::failure::Result;
use crate::puzzle::{Puzzle, Weights};
use crate::words::Reason;
use crate::write::save_if;

#[pyclass(frozen, module = "pyqueens._native")]
pub struct Solver(queens::Solver);

#[derive(IntoPyObject)]
pub struct Report<'py> {
    status: &'static str,
    columns: Option<Bound<'py, PyArray1<i32>>>,
    reason: Option<String>,
    why: Option<Reason>,
    method: &'static str,
    seconds: f64,
    cost: Option<f64>,
    bound: Option<f64>,
    statistics: HashMap<&'static str, u64>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        method: &str,
        seed: Option<u64>,
        first: bool,
        solver: Option<&str>,
        goal: Option<(Weights, bool)>,
    ) -> Result<Self> {
        use queens::Solver as S;
        let plain = seed.into_iter().fold(S::new().method(method.parse()?).first(first), S::seed);
        let plain = solver.map(str::parse).transpose()?.into_iter().fold(plain, S::solver);
        Ok(Solver(match goal {
            Some((Weights(weights), true)) => plain.maximize(weights),
            Some((Weights(weights), false)) => plain.minimize(weights),
            None => plain,
        }))
    }

    fn report<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        puzzle: Puzzle,
        proof: Option<PathBuf>,
    ) -> Result<Report<'py>> {
        let solver = self.0.clone();
        let report = match proof {
            None => call.run(py, move |control| solver.control(control).report(&puzzle.0)),
            Some(path) => save_if(
                py,
                call,
                path,
                move |control, out| solver.control(control).write_proof(&puzzle.0, out),
                |report| matches!(report.outcome(), Outcome::Impossible(_)),
            ),
        }?;
        let (method, cost) = (report.method().name(), report.cost());
        let (why, seconds, bound) =
            (report.why().map(Reason::from), report.seconds(), report.bound());
        let statistics = report.statistics().iter().copied().collect();
        let (status, solution, reason) = match report.into_outcome() {
            Outcome::Solved(solution) => (SolveStatus::Solved, Some(solution), None),
            Outcome::Impossible(reason) => (SolveStatus::Impossible, None, Some(reason)),
            Outcome::Unknown { reason, best: None, .. } => {
                (SolveStatus::Unknown, None, Some(reason))
            }
            Outcome::Unknown { reason, best, .. } => (SolveStatus::Feasible, best, Some(reason)),
            _ => (SolveStatus::Unknown, None, None),
        };
        let array = |solution: Solution| {
            PyArray1::from_vec(py, bytemuck::cast_vec(Vec::<u32>::from(solution)))
        };
        let (columns, reason) = (solution.map(array), reason.map(|reason| reason.to_string()));
        let status = status.name();
        Ok(Report { status, columns, reason, why, method, seconds, cost, bound, statistics })
    }
}

/// The core of an impossible puzzle, and whether it is minimal.
#[pyfunction]
pub fn core(py: Python, call: &Call, puzzle: Puzzle) -> Result<Option<(Puzzle, bool)>> {
    let core =
        call.run(py, move |control| queens::Solver::new().control(control).core(&puzzle.0))?;
    Ok(core.map(|core| (core.puzzle().clone().into(), core.is_minimal())))
}

type Attack = ((usize, usize), (usize, usize));

#[derive(IntoPyObject)]
pub struct Verdict {
    reason: Option<String>,
    why: Option<Reason>,
    attacks: Vec<Attack>,
    cost: Option<f64>,
}

/// Whether the queens of `board` solve `puzzle`.
#[pyfunction]
#[pyo3(signature = (call, board, puzzle, weights = None))]
pub fn check(
    py: Python,
    call: &Call,
    board: Puzzle,
    puzzle: Puzzle,
    weights: Option<Weights>,
) -> Result<Verdict> {
    let checker = weights.map(|it| it.0).into_iter().fold(Checker::new(), Checker::minimize);
    let verdict =
        call.run(py, move |control| checker.control(control).check_entry(&board.0, &puzzle.0))?;
    let pair = |square: Square| (square.row, square.column);
    let attacks = verdict.attacks().iter().map(|&(first, second)| (pair(first), pair(second)));
    Ok(Verdict {
        reason: verdict.reason().map(ToString::to_string),
        why: verdict.why().map(Reason::from),
        attacks: attacks.collect(),
        cost: verdict.cost(),
    })
}
