//! `queens solve --core`

use std::path::Path;

use queens::internal::core_of_impossible;
use queens::{Format, Printer, Puzzle};

use super::attempt::Answer;
use super::proof::is_impossible;
use crate::args::PictureOptions;
use crate::commands::formats;
use crate::commands::session::Session;
use crate::failure::{Failure, Result, Status};
use crate::io::source::Source;
use crate::text::plural;

/// A larger grid is no easier to read than JSON.
const LARGEST_GRID: usize = 100;

/// Opens the file for the core of `puzzle`, in a format that is sure to hold it.
pub fn start(
    session: &Session,
    path: &Path,
    picture: &PictureOptions,
    puzzle: &Puzzle,
    inputs: &[Source],
) -> Result<Printer> {
    let fits_a_grid =
        puzzle.n() <= LARGEST_GRID && Printer::new(Format::Ascii).check_holds(puzzle).is_ok();
    let format =
        formats::named_by(path)?.unwrap_or(if fits_a_grid { Format::Ascii } else { Format::Json });
    let printer = formats::start_side(session, path, picture, format, 1, inputs)?;
    printer.check_holds(puzzle).map_err(|error| Failure::bad(error).about("--core"))?;
    Ok(printer)
}

/// Shrinks the puzzle in the time that is left, if it was impossible.
pub fn write(session: &Session, printer: &Printer, answer: &Answer) -> Result {
    if !is_impossible(session, &answer.report, "core") {
        return Ok(());
    }
    let shrink =
        || session.deadline.suspend(|| core_of_impossible(&answer.puzzle, &answer.control));
    let core = session.progress.wait("shrinking the core".into(), shrink);
    let core = core.map_err(|error| Failure::of(error, session.base()))?;
    let part = core.puzzle();
    session.side.draw(printer, part.board(), part, session.base())?;

    let sizes =
        |it: &Puzzle| [it.board().queens().count(), it.blocks().len(), it.banned_diagonals().len()];
    let kinds = ["fixed queen", "blocked square", "banned diagonal"];
    let kept =
        itertools::izip!(sizes(part), sizes(&answer.puzzle), kinds).filter(|&(_, all, _)| all > 0);
    let kept = Vec::from_iter(
        kept.map(|(kept, all, kind)| format!("{kept} of {}", plural(all as u64, kind))),
    );
    let kept = if kept.is_empty() { "the board as it is".into() } else { kept.join(", ") };
    if core.is_minimal() {
        session.note(format!("core: {kept}"));
    } else {
        session.record_status(Status::GaveUp);
        session.note(format!("core: {kept}; the smallest so far, but not proven minimal"));
    }
    Ok(())
}
