//! `queens export`

use std::ffi::OsString;
use std::path::Path;

use clap::{Args, ValueHint};
use queens::{Exporter, ModelFormat, Purpose};

use crate::args::{Goal, Inputs, Objective, values};
use crate::failure::{Failure, Result};
use crate::session::{Session, timed};

const EXAMPLES: &str = "\
Examples:
  queens export 8
  queens export 64 --queen 0,0 -o queens.mps
  queens export --maximize weights.csv -o best.lp
  queens export 8 --format cnf | picosat --all";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// A size such as 8, a file, or - for standard input; weights can give the size
    #[arg(required_unless_present = "goal", allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: Option<OsString>,
    /// How to write the model [default: lp]
    #[arg(short, long, value_parser = values::one_of(ModelFormat::all()))]
    format: Option<ModelFormat>,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    inputs: Inputs,
}

impl Export {
    pub fn run(&self, session: &Session) -> Result {
        let format = self.format.map_or_else(|| implied_format(session), Ok)?;
        let (objective, sources) = self.goal.load(session, self.puzzle.as_slice())?;
        session.open_output(sources.iter().chain(&self.goal.source()))?;
        let loader = self.inputs.loader(session, Purpose::Solve, &session.control);
        let (name, base, puzzle) = loader.only(&sources[0])?;

        let exporter = Exporter::new(format).control(session.control.clone());
        let exporter = match objective {
            Some(Objective { weights, maximize: true }) => exporter.maximize(weights),
            Some(Objective { weights, maximize: false }) => exporter.minimize(weights),
            None => exporter,
        };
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
}

/// The format that the name of the output asks for.
fn implied_format(session: &Session) -> Result<ModelFormat> {
    let extension = session.options.output.as_deref().and_then(Path::extension);
    ModelFormat::from_extension(&extension.unwrap_or_default().to_string_lossy())
        .map_err(Failure::bad)
}
