//! Hands the 0-1 program to a solver on the PATH, and checks what comes back.

mod cbc;
mod costs;
mod highs;
mod process;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::export::{self, Exporter, Listing};
use super::{Answer, IlpSolver, Model};
use crate::board::Square;
use crate::error::{Error, Result};
use crate::runtime::{Control, Stopwatch};
use costs::Costs;
use process::Workspace;

const MODEL: &str = "model.lp";
const SOLUTION: &str = "solution.txt";

/// A solver is told to stop a tenth early, and at most this early, to write its best so far.
const RESERVE: Duration = Duration::from_millis(500);

/// How far from 0 or 1 a binary variable may be.
const TOLERANCE: f64 = 1e-4;

/// What differs between the solvers.
struct Program {
    name: &'static str,
    install: &'static str,
    /// Makes a command, in its own folder, solve [`MODEL`] exactly and write [`SOLUTION`].
    prepare: fn(&mut Command, &Path, &Budget) -> io::Result<()>,
    /// The exit codes of a run that did not crash.
    exit_codes: &'static [i32],
    read: fn(&str) -> Option<Claim<'_>>,
    /// What stands before the number of nodes in the log, and before the lower bound.
    nodes_label: &'static str,
    bound_label: &'static str,
}

struct Budget {
    time: Option<Duration>,
    threads: usize,
}

/// A solution file, not yet believed.
enum Claim<'a> {
    Optimal(Values<'a>),
    Infeasible,
    /// The values are a best so far, or a relaxation, or absent.
    OutOfTime(Values<'a>),
    Other(&'a str),
}

/// Names of variables, with their values as they are written.
type Values<'a> = Vec<(&'a str, &'a str)>;

pub(crate) fn solve(model: Model, solver: IlpSolver, control: &Control) -> Result<Answer> {
    let program = match solver {
        IlpSolver::Highs => &highs::PROGRAM,
        IlpSolver::Cbc => &cbc::PROGRAM,
        IlpSolver::Builtin => return Err(Error::invalid("the built-in solver is not a program")),
    };
    export::check_size(model, None)?;
    let Program { name, install, .. } = program;
    let path = process::find(name).ok_or_else(|| {
        Error::Solver(format!("{name} is not on the PATH; install it with {install}"))
    })?;
    control.statistics().add("variables", model.n().pow(2) as u64);
    control.statistics().add("constraints", Listing::whole(model).constraints().count() as u64);
    let mut run = Run { program, path: &path, model, control, bound: None };
    match run.optimise() {
        Err(Error::Io(error)) => {
            let folder = std::env::temp_dir();
            Err(run.fault(format!("cannot keep its files in {}: {error}", folder.display())))
        }
        other => other,
    }
}

struct Run<'a> {
    program: &'a Program,
    path: &'a Path,
    model: Model<'a>,
    control: &'a Control,
    /// The lower bound that the last run logged.
    bound: Option<f64>,
}

impl Run<'_> {
    /// Solves again for as long as a solution shows that huge weights drowned the others.
    fn optimise(&mut self) -> Result<Answer> {
        let Some(objective) = self.model.objective else {
            return self.attempt(Exporter::default());
        };
        let (mut costs, mut earlier) = (Costs::new(self.model, objective), None);
        loop {
            match self.attempt(Exporter::default().minimize(costs.weights()?))? {
                Answer::Solved(columns) if costs.sharpen(&columns) => earlier = Some(columns),
                Answer::Infeasible if earlier.is_some() => {
                    return Err(self.fault("calls a model infeasible that it has solved"));
                }
                Answer::OutOfTime(best) => {
                    if let Some(bound) = self.bound {
                        self.control.statistics().raise_bound(costs.penalty_below(bound));
                    }
                    let known = best.into_iter().chain(earlier);
                    let best = known.min_by(|a, b| costs.of(a).total_cmp(&costs.of(b)));
                    return Ok(Answer::OutOfTime(best));
                }
                answer => return Ok(answer),
            }
        }
    }

    fn attempt(&mut self, exporter: Exporter) -> Result<Answer> {
        match self.run_once(exporter) {
            Err(Error::TimeLimit) => Ok(Answer::OutOfTime(None)),
            other => other,
        }
    }

    fn run_once(&mut self, exporter: Exporter) -> Result<Answer> {
        let (program, control) = (self.program, self.control);
        self.bound = None;
        let mut workspace = Workspace::new()?;
        let folder = workspace.folder().to_owned();
        let exporter = exporter.control(control.clone());
        exporter.export(self.model.puzzle, &mut File::create(folder.join(MODEL))?)?;

        let time = control.time_left().map(|left| left - RESERVE.min(left / 10));
        let mut command = Command::new(self.path);
        (program.prepare)(&mut command, &folder, &Budget { time, threads: control.threads() })?;
        let started = Stopwatch::start();
        let start = workspace.start(command);
        start.map_err(|error| self.fault(format!("cannot be started: {error}")))?;
        let status = workspace.wait(control)?;
        let is_late = time.is_some_and(|time| started.elapsed() >= time);

        let log = workspace.log();
        control.statistics().add("nodes", figure(&log, program.nodes_label).unwrap_or(0));
        self.bound = figure(&log, program.bound_label).filter(|bound: &f64| bound.is_finite());
        if !status.code().is_some_and(|code| program.exit_codes.contains(&code)) {
            return Err(self.fault(format!("crashed ({status}){}", last_words(&log))));
        }
        let solution = fs::read_to_string(folder.join(SOLUTION)).unwrap_or_default();
        let claim = (program.read)(&solution).ok_or_else(|| {
            self.fault(format!("ended ({status}) without a readable answer{}", last_words(&log)))
        })?;
        match claim {
            Claim::Optimal(values) => {
                columns(self.model, &values).map(Answer::Solved).map_err(|flaw| {
                    self.fault(format!("gave an answer that is not a solution: {flaw}"))
                })
            }
            Claim::OutOfTime(values) => Ok(Answer::OutOfTime(columns(self.model, &values).ok())),
            // CBC can take a relaxation that its time limit cut short for an infeasible one.
            Claim::Infeasible | Claim::Other(_) if is_late => Ok(Answer::OutOfTime(None)),
            Claim::Infeasible => Ok(Answer::Infeasible),
            Claim::Other(status) => Err(self.fault(format!("stopped with the status {status:?}"))),
        }
    }

    fn fault(&self, words: impl std::fmt::Display) -> Error {
        Error::Solver(format!("{} {words}", self.program.name))
    }
}

/// The solution that `values` stand for, or their flaw. A variable that is left out is 0.
fn columns(model: Model, values: &Values) -> Result<Vec<u32>, String> {
    let (n, mut queens) = (model.n(), HashSet::new());
    for &(name, value) in values.iter().filter(|(name, _)| name.starts_with("x_")) {
        let square = square_of(name, n).ok_or_else(|| format!("{name} is not in the model"))?;
        let is_near = |whole: f64| value.parse().is_ok_and(|x: f64| (x - whole).abs() < TOLERANCE);
        if is_near(1.0) {
            queens.insert(square);
        } else if !is_near(0.0) {
            return Err(format!("{name} is {value}"));
        }
    }
    let mut columns = vec![0; n];
    queens.iter().for_each(|queen| columns[queen.row] = queen.column as u32);
    match Listing::whole(model).broken_by(|square| queens.contains(square)) {
        Some(broken) => Err(format!("it breaks the constraint {broken}")),
        None => Ok(columns),
    }
}

fn square_of(variable: &str, n: usize) -> Option<Square> {
    let (row, column) = variable.strip_prefix("x_")?.split_once('_')?;
    let index = |digits: &str| digits.parse().ok().filter(|&index| index < n);
    Some(Square::new(index(row)?, index(column)?))
}

fn figure<T: std::str::FromStr>(log: &str, label: &str) -> Option<T> {
    log.lines().rev().find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok())
}

fn last_words(log: &str) -> String {
    let line = log.lines().map(str::trim).rfind(|line| !line.is_empty());
    line.map_or_else(String::new, |line| format!("; its last words were: {line:.200}"))
}
