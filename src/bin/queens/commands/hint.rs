//! `queens hint`

use std::io::{self, Write};

use itertools::Itertools;
use queens::{Base, Hint, Hinter, Hints, Purpose, Square};

use super::formats;
use super::load::{self, Loader};
use super::session::Session;
use crate::args::{self, Layout};
use crate::failure::{Failure, Result, Status};
use crate::io::json::{Object, pair};
use crate::io::source::Source;

pub fn run(session: &Session, options: &args::Hint) -> Result {
    let (source, control) = (Source::puzzle(&options.puzzle), session.timed_control());
    let is_json = formats::for_figures(session, options.format.format)? == Layout::Json;
    session.open_output([&source])?;
    let loader = Loader::new(session, &options.inputs, Purpose::Solve, &control);
    let ((name, _, puzzle), base) = (loader.only(&source)?, session.base());
    let failure = |error| name.blame(Failure::of(error, base));

    let squares = |option, words| load::squares(option, words, puzzle.n(), base);
    let hinter = Hinter::new().control(control).placed(squares("--placed", &options.placed)?);
    let hinter = hinter.crossed(squares("--crossed", &options.crossed)?);
    let hints = session.progress.wait(format!("solving {name}"), || hinter.hints(&puzzle));
    let (mut hints, mut out, mut given) = (hints.map_err(failure)?, &session.output, 0);
    for hint in hints.by_ref().take(if options.all { usize::MAX } else { 1 }) {
        let hint = hint.map_err(failure)?;
        if is_json { write_json(out, &hint) } else { write_text(out, &hint, base) }?;
        out.end_result();
        out.flush()?;
        given += 1;
    }
    if let Some(obstacle) = hints.obstacle().filter(|_| options.all || given == 0) {
        session.record_status(Status::No);
        session.note(obstacle.describe(base));
    } else if let Some(remark) = remark(&hints, options, given) {
        session.note(remark);
    }
    Ok(())
}

fn remark(hints: &Hints, options: &args::Hint, given: usize) -> Option<String> {
    let has_marks = !(options.placed.is_empty() && options.crossed.is_empty());
    let rated = if has_marks { "difficulty from your marks on" } else { "difficulty" };
    match hints.difficulty() {
        _ if given == 0 => Some("every queen is placed, so the puzzle is solved".into()),
        _ if !hints.has_one_solution() => Some("note: the puzzle has several solutions".into()),
        _ if !options.all => None,
        Some(difficulty) => Some(format!("{rated}: {difficulty}")),
        None => Some(format!("{rated}: beyond hard, as it needs a search")),
    }
}

fn parts(hint: &Hint) -> [(&str, &[Square]); 3] {
    [("place", hint.place()), ("remove", hint.remove()), ("because", hint.because())]
}

fn write_text(mut out: impl Write, hint: &Hint, base: Base) -> io::Result<()> {
    let name = |it: &Square| format!("{},{}", it.row + base.offset(), it.column + base.offset());
    let parts = parts(hint).into_iter().filter(|(_, squares)| !squares.is_empty());
    let parts =
        parts.map(|(label, squares)| format!("{label} {}", squares.iter().map(name).join(" ")));
    writeln!(
        out,
        "{}\n    {}: {}",
        hint.text().describe(base),
        hint.technique(),
        parts.format("; ")
    )
}

fn write_json(out: impl Write, hint: &Hint) -> io::Result<()> {
    let mut object = Object::new(out);
    object.string("technique", hint.technique())?;
    for (key, squares) in parts(hint) {
        object.value(key, format_args!("[{}]", squares.iter().copied().map(pair).format(",")))?;
    }
    object.string("text", hint.text())?;
    object.end()
}
