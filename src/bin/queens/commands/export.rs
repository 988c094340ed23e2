//! `queens export`

use queens::internal::Objective;
use queens::{Exporter, Purpose};

use super::formats;
use super::load::{self, Loader};
use super::session::{Session, timed};
use crate::args::Export;
use crate::failure::{Failure, Result};

pub fn run(session: &Session, options: &Export) -> Result {
    let format = formats::for_model(session, options.format)?;
    let (objective, sources) =
        load::objective_and_sources(session, &options.goal, options.puzzle.as_slice())?;
    session.open_output(sources.iter().chain(&load::weights_source(&options.goal)))?;
    let loader = Loader::new(session, &options.inputs, Purpose::Solve, &session.control);
    let argument = options.puzzle.as_deref().unwrap_or_default().to_string_lossy();
    let (name, base, puzzle) = loader.only_among(&sources, &argument)?;

    let exporter = Exporter::new(format).compact(options.compact).control(session.control.clone());
    let exporter = Objective::set(objective, exporter, Exporter::minimize, Exporter::maximize);
    let write = || exporter.export(&puzzle, &mut &session.output);
    let (written, took) = timed(|| match session.output.is_terminal() {
        true => write(),
        false => session.progress.wait(format!("exporting {name}"), write),
    });
    written.map_err(|error| name.blame(Failure::of(error, base)))?;
    session.output.end_result();
    if session.options.verbose {
        session.note(format!("{name}: format {format}, {:.3} s", took.as_secs_f64()));
    }
    Ok(())
}
