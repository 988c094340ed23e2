//! `queens solve --proof`

use std::path::Path;

use queens::{Outcome, Report};

use crate::args::Solve;
use crate::commands::session::Session;
use crate::failure::Result;
use crate::io::side::SideFile;
use crate::io::source::Source;

/// Opens the file for the proof, which is kept only if [`finish`] finds it whole.
pub fn start<'a>(
    session: &'a Session,
    path: &Path,
    options: &Solve,
    inputs: &[Source],
) -> Result<&'a SideFile> {
    options.core.iter().try_for_each(|core| SideFile::check_apart(path, core, "the core"))?;
    session.proof.open(path, session.options.output.as_deref(), inputs)?;
    Ok(&session.proof)
}

/// Saves the proof, if the puzzle was impossible.
pub fn finish(session: &Session, file: &SideFile, report: &Report) -> Result {
    if !is_impossible(session, report, "proof") {
        return Ok(());
    }
    file.output.end_result();
    session.deadline.run(!file.output.is_staged(), || file.save())
}

/// If the puzzle is not, this tells the user that the `evidence` is not written.
pub fn is_impossible(session: &Session, report: &Report, evidence: &str) -> bool {
    let why = match report.outcome() {
        Outcome::Impossible(_) => return true,
        Outcome::Solved(_) | Outcome::Unknown { best: Some(_), .. } => "has a solution",
        _ => "is not proven impossible",
    };
    session.note(format!("note: no {evidence} is written, as the puzzle {why}"));
    false
}
