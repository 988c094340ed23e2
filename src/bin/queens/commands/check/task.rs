//! What the options ask of every board, and how to write the answers.

use std::sync::Arc;

use queens::Puzzle;
use queens::internal::Objective;

use crate::args::{Check, Layout};
use crate::commands::session::Session;
use crate::commands::{formats, load};
use crate::failure::{Failure, Result};
use crate::io::source::Source;

pub struct Task {
    pub puzzle: Option<Arc<Puzzle>>,
    pub objective: Option<Objective>,
    pub layout: Layout,
}

impl Task {
    /// Opens the output, and reads the files that the options name.
    pub fn prepare(session: &Session, options: &Check, sources: &[Source]) -> Result<Self> {
        let layout = formats::for_verdicts(session, options.format)?;
        let weights = load::weights_source(&options.goal);
        let puzzle = options.puzzle.as_deref().map(Source::puzzle);
        let others = || sources.iter().chain(&puzzle);
        session.open_output(others().chain(&weights))?;
        if weights == Some(Source::Stdin) && others().any(|source| *source == Source::Stdin) {
            return Err(Failure::bad("standard input can hold boards or the weights, not both"));
        }
        let objective = load::objective(session, &options.goal)?;
        let puzzle = puzzle.map(|source| load::given_puzzle(session, &options.inputs, &source));
        Ok(Task { puzzle: puzzle.transpose()?, objective, layout })
    }
}
