//! A grade for each file. They are written at the end, when the class's usual size is known.

use std::fs::File;
use std::io::{self, Read};

use queens::internal::Objective;
use queens::{Error, Grade, Grader, Purpose, Puzzle};

use super::graded::{GradedFile, Ungraded};
use super::task::Task;
use super::{grades, remarks};
use crate::args::Check;
use crate::commands::load;
use crate::commands::session::{Session, timed};
use crate::failure::{Failure, Result};
use crate::io::input::read_failure;
use crate::io::source::Source;

pub fn grade(session: &Session, options: &Check, sources: &[Source], task: Task) -> Result {
    let layout = task.layout;
    let mut grader = grader(session, options, task)?.control(session.timed_control());
    let prepare = || session.progress.measure("counting".to_owned(), || grader.prepare());
    session.deadline.suspend(prepare).map_err(|error| Failure::of(error, session.base()))?;

    let mut rows = Vec::new();
    let (stopped, took) = timed(|| {
        for source in sources {
            grader = std::mem::take(&mut grader).control(session.timed_control());
            let name = source.name();
            let work = || grade_one(session, &mut grader, source);
            let grade = match session.progress.wait(format!("grading {name}"), work) {
                Ok(grade) => Ok(grade),
                Err(Failure::Bad(words)) => Err(Ungraded::Error(words)),
                Err(Failure::TimeLimit) => Err(Ungraded::TimeLimit),
                Err(other) => return Err(other),
            };
            rows.push(GradedFile { name, grade });
        }
        Ok(())
    });
    session.deadline.restart();
    rows.iter().for_each(|row| session.record_status(row.exit_status()));
    let sizes = rows.iter().filter_map(|row| Some(row.grade.as_ref().ok()?.n()));
    let usual = queens::usual_size(sizes);
    grades::write(session, &rows, layout, options.all, usual)?;
    stopped?;
    session.output.flush_all()?;
    session.deadline.suspend(|| remarks::note_details(session, &rows, layout, usual));
    session.note_method("check", "linear", &session.control, took);
    Ok(())
}

fn grader(session: &Session, options: &Check, task: Task) -> Result<Grader> {
    let (inputs, base) = (&options.inputs, session.base());
    let reader = load::reader(session, inputs.reading, Purpose::Check, &session.control);
    let grader = Grader::new().all(options.all).unique(options.unique).reader(reader);
    let grader = Objective::set(task.objective, grader, Grader::minimize, Grader::maximize);
    let additions = inputs.additions.clone();
    Ok(match (task.puzzle, inputs.reading.size.filter(|_| options.all)) {
        (Some(puzzle), _) => grader.puzzle(puzzle),
        (None, Some(n)) => grader.puzzle(load::apply_additions(
            &additions,
            Puzzle::new(n).map_err(Failure::bad)?,
            base,
        )?),
        (None, None) => grader.amend(move |puzzle| {
            load::apply_additions(&additions, puzzle, base).map_err(|failure| match failure {
                Failure::Bad(words) => Error::Invalid(words.into()),
                _ => Error::Cancelled,
            })
        }),
    })
}

fn grade_one(session: &Session, grader: &mut Grader, source: &Source) -> Result<Grade> {
    let failure = |error| read_failure(error, session.base(), true);
    let mut grade = |text: &mut dyn Read| grader.grade_text(text).map_err(failure);
    let may_block = !matches!(source, Source::File(path) if path.is_file());
    session.deadline.run(may_block, || match source {
        Source::Stdin => grade(&mut io::stdin()),
        Source::Size(text) | Source::Inline(text) => grade(&mut text.as_bytes()),
        Source::Unusable { cause, .. } => Err(Failure::bad(cause)),
        Source::File(path) => grade(&mut File::open(path).map_err(|error| failure(error.into()))?),
    })
}
