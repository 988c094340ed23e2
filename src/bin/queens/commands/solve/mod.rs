//! `queens solve`

mod attempt;
mod batch;
mod core;
mod proof;
mod results;

use attempt::Attempt;
use queens::internal::Objective;
use queens::{Format, Method, Purpose, Puzzle, Solver};
use results::Results;

use super::formats;
use super::load::{self, Loader};
use super::session::Session;
use crate::args::Solve;
use crate::failure::{Failure, Result};
use crate::io::input::Input;
use crate::io::source::is_folder;

/// The memory that a waiting result takes apart from its rows, counted in rows.
const BASE_WEIGHT: usize = 4096;

pub fn run(session: &Session, options: &Solve) -> Result {
    let format = formats::for_boards(session, options.format)?;
    let (objective, sources) =
        load::objective_and_sources(session, &options.goal, &options.puzzles)?;
    let solver = solver(options, objective)?;
    let all_sources =
        Vec::from_iter(sources.iter().cloned().chain(load::weights_source(&options.goal)));
    session.open_output(&all_sources)?;
    let loader = Loader::new(session, &options.inputs, Purpose::Solve, &session.control);
    let mut inputs = loader.all(&sources).peekable();
    let several = sources.len() > 1
        || options.puzzles.iter().any(|word| is_folder(word))
        || inputs.peek().is_some_and(|it| it.name.is_one_of_many());

    let shown = !several && session.output.is_terminal();
    let format = format.unwrap_or(if shown { Format::Board } else { Format::Vector });
    let core = match (&options.core, inputs.peek()) {
        (Some(_), _) if several => return Err(Failure::bad("--core takes one puzzle")),
        (Some(path), Some(Input { puzzle: Ok(puzzle), .. })) => {
            Some(core::start(session, path, &options.picture, puzzle, &all_sources)?)
        }
        _ => None,
    };
    let proof = match &options.proof {
        Some(_) if several => return Err(Failure::bad("--proof takes one puzzle")),
        Some(path) => Some(proof::start(session, path, options, &all_sources)?),
        None => None,
    };
    let printer = formats::start(session, &options.picture, format, sources.len())?;
    let results = Results::new(session, format, printer, several);
    // Several puzzles share the threads, one each.
    let threads = if several { 1 } else { session.options.threads.unwrap_or(0) };
    let attempt = |input| Attempt::new(session, &solver, &results.printer, threads, proof, input);
    if several {
        let weigh = |input: Input| {
            let weight = BASE_WEIGHT + input.puzzle.as_ref().map_or(0, Puzzle::n);
            (input, weight)
        };
        return batch::run(session, inputs.map(weigh), attempt, |it| results.write(it).map(drop));
    }
    inputs.try_for_each(|input| {
        let label = format!("solving {}", input.name);
        let attempt = session.progress.measure(label, || attempt(input));
        // A closed pipe for the results is no reason to lose the proof.
        if let (Some(file), Ok(answer)) = (proof, &attempt.answer) {
            proof::finish(session, file, &answer.report)?;
        }
        core.as_ref()
            .zip(results.write(attempt)?)
            .map_or(Ok(()), |(core, answer)| core::write(session, core, &answer))
    })
}

fn solver(options: &Solve, objective: Option<Objective>) -> Result<Solver> {
    let method = options.method;
    if options.solver.is_some() && !matches!(method, Method::Auto | Method::Ilp) {
        return Err(Failure::bad(format!("--solver is for --method ilp, not {method}")));
    }
    let solver = options
        .seed
        .into_iter()
        .fold(Solver::new().method(method).first(options.first), Solver::seed);
    let solver = options.solver.into_iter().fold(solver, Solver::solver);
    Ok(Objective::set(objective, solver, Solver::minimize, Solver::maximize))
}
