//! `queens trace`

use std::io::{self, Write};

use itertools::Itertools;
use queens::{Format, Printer, Purpose, Puzzle, Step, Trace, Tracer};

use super::formats;
use super::load::Loader;
use super::session::Session;
use crate::args;
use crate::failure::{Failure, Result, Status};
use crate::io::json::{Object, pair};
use crate::io::source::Source;

pub fn run(session: &Session, options: &args::Trace) -> Result {
    let (source, control) = (Source::puzzle(&options.puzzle), session.timed_control());
    let format =
        options.format.map_or_else(|| formats::for_boards(session, None), |it| Ok(it.0))?;
    session.open_output([&source])?;
    // A frame's number is that of its step.
    let picture = options.picture.numbered_if(format.is_some_and(Format::is_picture));
    let printer = formats::start(session, &picture, format.unwrap_or(Format::Vector), 0)?;
    let loader = Loader::new(session, &options.inputs, Purpose::Solve, &control);
    let (name, base, puzzle) = loader.only(&source)?;

    let tracer = Tracer::new().method(options.method).all(options.all).control(control);
    let tracer = options.limit.into_iter().fold(tracer, Tracer::limit);
    let tracer = options.seed.into_iter().fold(tracer, Tracer::seed);
    let trace = printer.check_size(puzzle.n()).and_then(|()| tracer.trace(&puzzle));
    let mut trace = trace.map_err(|error| name.blame(Failure::of(error, base)))?;
    let written = write_all(session, &mut trace, &puzzle, format, &printer);
    if !matches!(written, Err(Failure::Bad(_) | Failure::Write(_))) {
        session.output.flush_all()?;
        let mut counts =
            trace.statistics().into_iter().map(|(what, count)| format!("{what} {count}"));
        session.note(counts.join(", "));
    }
    if trace.is_impossible() {
        session.record_status(Status::No);
        let is_at_once = trace.statistics().iter().all(|&(_, count)| count == 0);
        let report = is_at_once.then(|| queens::Solver::new().report(&puzzle).ok()).flatten();
        let why = report.and_then(|it| Some(format!(": {}", it.why()?.message().describe(base))));
        session.note(format!("the puzzle has no solution{}", why.unwrap_or_default()));
    }
    written
}

fn write_all(
    session: &Session,
    trace: &mut Trace,
    puzzle: &Puzzle,
    format: Option<Format>,
    printer: &Printer,
) -> Result {
    let (mut out, base) = (&session.output, session.base());
    let failure = |error| Failure::of(error, base);
    while let Some(step) = trace.next().transpose().map_err(failure)? {
        if matches!(format, None | Some(Format::Board)) {
            writeln!(out, "{}\t{}", step.number(), step.text().describe(base))?;
        }
        match format {
            None => out.end_result(),
            Some(Format::Json) => write_json(out, &step).map(|()| out.end_result())?,
            Some(_) => session.draw(printer, &trace.board().map_err(failure)?, puzzle, base)?,
        }
    }
    Ok(())
}

fn write_json(out: impl Write, step: &Step) -> io::Result<()> {
    let mut object = Object::new(out);
    object.value("step", step.number())?;
    object.string("action", step.action())?;
    for (key, square) in
        [("square", step.square()), ("origin", step.origin()), ("attacker", step.attacker())]
    {
        square.into_iter().try_for_each(|square| object.value(key, pair(square)))?;
    }
    step.closed_row().into_iter().try_for_each(|row| object.value("closed_row", row))?;
    object.end()
}
