//! The built-in solver of the 0-1 program: diving and branching on microlp's relaxations.
//!
//! microlp cannot be interrupted, so it runs on a thread that the caller leaves behind at a time
//! limit or a cancellation. That thread ends after the relaxation that it is working on.

mod dive;
mod lp;
mod optimise;
mod program;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread::Builder;
use std::time::Duration;

use self::program::{Matrix, Program};
use super::{Answer, Model, Statistics};
use crate::board::Objective;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::threads::lock;

/// The side of the largest board.
const MAX_N: usize = 256;

/// How often the waiting caller looks at its [`Control`].
const POLL: Duration = Duration::from_millis(5);

/// What the solver's thread and its caller share.
#[derive(Default)]
struct Run {
    abandoned: AtomicBool,
    relaxations: AtomicU64,
    nodes: AtomicU64,
    best: Mutex<Option<Vec<u32>>>,
}

impl Run {
    fn check(&self) -> Result<()> {
        if self.abandoned.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn record(&self, solved: &Program) {
        *lock(&self.best) = Some(solved.columns());
    }
}

pub(crate) fn solve(model: Model, control: &Control) -> Result<(Answer, Statistics)> {
    let n = model.n();
    if n > MAX_N {
        return Err(Error::limit(format!(
            "the built-in ILP solver takes n up to {MAX_N}, not {n}; try --solver highs"
        )));
    }
    let (matrix, objective) = (Matrix::new(model), model.objective.cloned());
    let run = Arc::new(Run::default());
    let ended = supervise(&run, control, move |run| work(&matrix, objective.as_ref(), run));
    let best = lock(&run.best).take();
    let answer = match ended {
        Ok(()) => best.map_or(Answer::Infeasible, Answer::Solved),
        Err(Error::TimeLimit) => Answer::OutOfTime(best),
        Err(error) => return Err(error),
    };
    let statistics = vec![
        ("variables", (n * n) as u64),
        ("constraints", model.lines().count() as u64),
        ("relaxations", run.relaxations.load(Relaxed)),
        ("nodes", run.nodes.load(Relaxed)),
    ];
    Ok((answer, statistics))
}

/// Leaves a best solution in `run`, if there is any.
fn work(matrix: &Matrix, objective: Option<&Objective>, run: &Run) -> Result<()> {
    let Some(whole) = Program::whole(matrix) else { return Ok(()) };
    let Some(solved) = dive::find(&whole, run)? else { return Ok(()) };
    run.record(&solved);
    objective.map_or(Ok(()), |objective| optimise::improve(&whole, &solved, objective, run))
}

/// Waits for `job` on a thread of its own, for as long as `control` allows.
fn supervise(
    run: &Arc<Run>,
    control: &Control,
    job: impl FnOnce(&Run) -> Result<()> + Send + 'static,
) -> Result<()> {
    control.check()?;
    let ((sender, receiver), shared) = (channel(), Arc::clone(run));
    Builder::new().name("ilp".into()).spawn(move || sender.send(job(&shared)).is_ok())?;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(ended) => return ended,
            Err(RecvTimeoutError::Disconnected) => return Err(failure("it crashed")),
            Err(RecvTimeoutError::Timeout) => {
                control.check().inspect_err(|_| run.abandoned.store(true, Relaxed))?;
            }
        }
    }
}

fn failure(cause: &str) -> Error {
    Error::Solver(format!("the built-in ILP solver failed ({cause}); try --solver highs"))
}
