//! One attempt to solve one input.

use std::time::Duration;

use queens::{Base, Control, Printer, Puzzle, Report, Solver};

use crate::commands::session::{Session, timed};
use crate::failure::{Failure, Result};
use crate::io::input::{Input, Name};
use crate::io::side::SideFile;

pub struct Attempt {
    pub name: Name,
    pub base: Base,
    pub answer: Result<Answer>,
}

pub struct Answer {
    pub puzzle: Puzzle,
    pub report: Report,
    pub control: Control,
    pub took: Duration,
}

impl Attempt {
    /// Solves with up to this many `threads`, unless `printer` could not write the solution.
    pub fn new(
        session: &Session,
        solver: &Solver,
        printer: &Printer,
        threads: usize,
        proof: Option<&SideFile>,
        Input { name, base, puzzle }: Input,
    ) -> Self {
        let answer = puzzle.and_then(|puzzle| {
            let failure = |error| name.blame(Failure::of(error, base));
            printer.check_size(puzzle.n()).map_err(failure)?;
            let control = session.timed_control().with_threads(threads);
            let solver = solver.clone().control(control.clone());
            let report = || match proof {
                Some(file) => {
                    file.named(solver.write_proof(&puzzle, &mut &file.output).map_err(failure))
                }
                None => solver.report(&puzzle).map_err(failure),
            };
            let may_block = proof.is_some_and(|file| !file.output.is_staged());
            let (report, took) = session.deadline.run(may_block, || timed(report));
            Ok(Answer { report: report?, puzzle, control, took })
        });
        Attempt { name, base, answer }
    }
}
