//! A verdict for each board, as the boards stream by.

use std::borrow::Cow;
use std::io::Write;

use itertools::Itertools;
use queens::internal::{Objective, cost_in_digits};
use queens::{Base, Checker, Purpose, Puzzle, Square, Verdict};

use super::distinct::Distinct;
use super::task::Task;
use crate::args::{Inputs, Layout};
use crate::commands::load::{self, Loader};
use crate::commands::session::{Session, timed};
use crate::failure::{Failure, Result, Status};
use crate::io::input::{Input, Name};
use crate::io::json::Object;
use crate::io::sheet::{self, Sheet};
use crate::io::source::Source;
use crate::text::{plural, printable};

const COLUMNS: [&str; 5] = ["input", "status", "n", "cost", "reason"];

#[derive(Default)]
struct Tally {
    boards: u64,
    valid: u64,
    errors: u64,
    distinct: Distinct,
}

pub fn check(session: &Session, inputs: &Inputs, sources: &[Source], task: Task) -> Result {
    let control = session.timed_control();
    let checker = Checker::new().control(control.clone());
    let checker = Objective::set(task.objective, checker, Checker::minimize, Checker::maximize);
    // A board is held to what came with it, and to the puzzle of the options.
    let judge = |entry: &Puzzle, base| {
        let puzzle = match task.puzzle.as_deref() {
            Some(puzzle) => Cow::Borrowed(puzzle),
            None => Cow::Owned(load::apply_additions(
                &inputs.additions,
                entry.cleared(),
                session.base(),
            )?),
        };
        checker.check_entry(entry, &puzzle).map_err(|error| Failure::of(error, base))
    };
    let is_ascii = sources.iter().all(|source| source.name().is_ascii());
    let separator = match task.layout {
        Layout::Csv => Some(b','),
        Layout::Tsv => Some(b'\t'),
        Layout::Text | Layout::Json => None,
    };
    let sheet = separator.map(|it| Sheet::new(&session.output, it, COLUMNS, is_ascii));
    let mut sheet = sheet.transpose()?;

    let (mut tally, mut many) = (Tally::default(), sources.len() > 1);
    let check = |Input { name, base, puzzle: entry }| {
        many |= name.is_one_of_many();
        let judged = entry.and_then(|entry| {
            Ok((judge(&entry, base).map_err(|failure| name.blame(failure))?, entry))
        });
        let (verdict, entry) = match judged {
            Ok(judged) => judged,
            Err(failure) => {
                tally.errors += 1;
                if let (Some(sheet), Failure::Bad(words)) = (&mut sheet, &failure) {
                    sheet.row([&sheet::text(&name), "error", "", "", &sheet::text(words)])?;
                    session.output.end_error();
                }
                return session.skip_bad_input(Err(failure));
            }
        };
        tally.boards += 1;
        if verdict.is_valid() {
            tally.valid += 1;
            if many {
                tally.distinct.insert(entry.board())?;
            }
        } else {
            session.record_status(Status::No);
        }
        match (&mut sheet, task.layout) {
            (Some(sheet), _) => Ok(sheet.row(cells(&name, entry.n(), base, &verdict))?),
            (_, Layout::Json) => write_json(session, many.then_some(&name), entry.n(), &verdict),
            _ => write_text(session, many.then_some(&name), base, &verdict),
        }?;
        session.output.end_result();
        Ok(())
    };
    let loader = Loader::new(session, inputs, Purpose::Check, &control).without_additions();
    let loader = loader.answering(task.puzzle.clone());
    let (checked, took) = timed(|| loader.all(sources).try_for_each(check));
    checked?;

    session.output.flush_all()?;
    session.note_method("check", "linear", &control.with_threads(1), took);
    if many {
        session.note(tally.summary());
    }
    Ok(())
}

impl Tally {
    fn summary(&mut self) -> String {
        let (boards, valid) = (plural(self.boards, "board"), self.valid);
        let summary = format!("{boards}, {valid} valid, {} distinct", self.distinct.count());
        match self.errors {
            0 => summary,
            errors => format!("{summary}; {errors} more could not be checked"),
        }
    }
}

fn write_text(session: &Session, name: Option<&Name>, base: Base, verdict: &Verdict) -> Result {
    let mut out = &session.output;
    let mut line = match (verdict.reason(), verdict.cost().map(cost_in_digits)) {
        (None, None) => return Ok(out.write_all(b"valid\n")?),
        (None, Some(cost)) => format!("valid: cost {cost}"),
        (Some(reason), None) => format!("invalid: {}", reason.describe(base)),
        (Some(reason), Some(cost)) => format!("invalid: {}; cost {cost}", reason.describe(base)),
    };
    if let Some(name) = name {
        line += &format!(" ({})", printable(&name.to_string()));
    }
    Ok(writeln!(out, "{line}")?)
}

fn write_json(session: &Session, name: Option<&Name>, n: usize, verdict: &Verdict) -> Result {
    let mut object = Object::new(&session.output);
    if let Some(name) = name {
        object.string("input", name)?;
    }
    object.value("n", n)?;
    object.value("valid", verdict.is_valid())?;
    let pair = |(first, second): &(Square, Square)| format!("[[{first}],[{second}]]");
    object
        .value("attacks", format_args!("[{}]", verdict.attacks().iter().map(pair).format(",")))?;
    if let Some(reason) = verdict.reason() {
        object.string("reason", reason)?;
    }
    if let Some(cost) = verdict.cost() {
        object.value("cost", cost_in_digits(cost))?;
    }
    Ok(object.end()?)
}

fn cells(name: &Name, n: usize, base: Base, verdict: &Verdict) -> [String; COLUMNS.len()] {
    [
        sheet::text(name),
        if verdict.is_valid() { "valid" } else { "invalid" }.to_owned(),
        n.to_string(),
        verdict.cost().map(cost_in_digits).unwrap_or_default(),
        verdict.reason().map_or("", |reason| reason.describe(base)).to_owned(),
    ]
}
