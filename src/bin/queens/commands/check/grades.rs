//! Writes the grades: a line, an object or a spreadsheet's row for each file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use itertools::Itertools;
use queens::internal::cost_in_digits;
use queens::{Grade, GradeStatus};
use serde_json::json;

use super::graded::GradedFile;
use super::remarks;
use crate::args::Layout;
use crate::commands::session::Session;
use crate::failure::Result;
use crate::io::json::Object;
use crate::io::output::Output;
use crate::io::sheet::{self, Sheet};
use crate::text::printable;

/// What a column holds for a file that has a grade. The size is the class's usual one.
type Cell = fn(&Grade, Option<usize>) -> String;

/// The columns after `input`, `status` and `summary`, and whether each is only for `--all`.
const COLUMNS: [(&str, bool, Cell); 12] = [
    ("n", false, |grade, _| grade.n().to_string()),
    ("boards", false, |grade, _| grade.boards().to_string()),
    ("expected", true, |grade, _| grade.expected().iter().join("")),
    ("found", true, |grade, _| grade.found().to_string()),
    ("missing_count", true, |grade, _| grade.missing_count().to_string()),
    ("repeated", true, |grade, _| grade.repeated().to_string()),
    ("invalid", false, |grade, _| grade.invalid().to_string()),
    ("cost", false, |grade, _| grade.cost().map(cost_in_digits).unwrap_or_default()),
    ("note", false, |grade, usual| sheet::list(remarks::notes(grade, usual))),
    ("missing", true, |grade, _| sheet::list(remarks::missing(grade))),
    ("repeated_boards", true, |grade, _| sheet::list(remarks::repeated(grade))),
    ("invalid_boards", false, |grade, _| sheet::list(remarks::invalid(grade))),
];

pub fn write(
    session: &Session,
    rows: &[GradedFile],
    layout: Layout,
    all: bool,
    usual: Option<usize>,
) -> Result {
    let mut out = &session.output;
    if rows.is_empty() {
        return Ok(());
    }
    match layout {
        Layout::Text | Layout::Tsv => rows.iter().try_for_each(|row| {
            let (name, summary) = (printable(&row.name), printable(&row.summary()));
            writeln!(out, "{name}\t{}\t{summary}", row.status())
        }),
        Layout::Json => rows.iter().try_for_each(|row| write_json(out, row, all, usual)),
        Layout::Csv => write_csv(out, rows, all, usual),
    }?;
    out.end_result();
    Ok(())
}

/// Whether `file` begins as grades do, in any layout.
pub fn is_file_of_grades(file: &Path) -> bool {
    let mut head = Vec::new();
    _ = File::open(file).and_then(|file| file.take(1 << 14).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let line = head.trim_start_matches(sheet::BYTE_ORDER_MARK).lines().next().unwrap_or_default();
    let has = |status| {
        line.split('\t').nth(1) == Some(status)
            || line.contains(&format!(r#""status":"{status}","summary":"#))
    };
    line.starts_with("input,status,summary,") || GradedFile::statuses().any(has)
}

fn write_csv(out: &Output, rows: &[GradedFile], all: bool, usual: Option<usize>) -> io::Result<()> {
    let columns = || COLUMNS.iter().filter(|&&(_, needs_all, _)| all || !needs_all);
    let header = ["input", "status", "summary"].into_iter().chain(columns().map(|it| it.0));
    let is_ascii = rows.iter().all(|row| row.name.is_ascii() && row.summary().is_ascii());
    let mut sheet = Sheet::new(out, b',', header, is_ascii)?;
    rows.iter().try_for_each(|row| {
        let first = [sheet::text(&row.name), row.status().to_owned(), sheet::text(row.summary())];
        let grade = row.grade.as_ref().ok();
        let rest = columns().map(|(_, _, cell)| grade.map(|grade| cell(grade, usual)));
        sheet.row(first.into_iter().chain(rest.map(Option::unwrap_or_default)))
    })
}

fn write_json(out: &Output, row: &GradedFile, all: bool, usual: Option<usize>) -> io::Result<()> {
    let (mut object, grade) = (Object::new(out), row.grade.as_ref().ok());
    object.string("input", &row.name)?;
    grade.iter().try_for_each(|grade| object.value("n", grade.n()))?;
    object.value(if all { "complete" } else { "valid" }, grade.is_some_and(Grade::is_right))?;
    grade.iter().try_for_each(|grade| write_findings(&mut object, grade, usual))?;
    object.string("status", row.status())?;
    // JSON always counts from 0.
    let summary = grade.map_or_else(|| row.summary(), Grade::to_string);
    object.string("summary", &summary)?;
    if grade.is_none_or(|it| matches!(it.status(), GradeStatus::Invalid | GradeStatus::Error)) {
        object.string("reason", summary)?;
    }
    object.end()
}

fn write_findings(
    object: &mut Object<&Output>,
    grade: &Grade,
    usual: Option<usize>,
) -> io::Result<()> {
    if let Some(expected) = grade.expected() {
        object.string("expected", expected)?;
        object.value("found", grade.found())?;
        object.value("missing", array(grade.missing().iter().map(|it| array(it.columns()))))?;
        object.value("repeated", grade.repeated())?;
    }
    object.value("invalid", grade.invalid())?;
    object.value("boards", grade.boards())?;
    if grade.expected().is_some() {
        object.string("missing_count", grade.missing_count())?;
        let repeated = grade.repeated_boards().iter().map(|board| {
            json!({
                "line": board.line(),
                "position": board.position(),
                "first_line": board.first_line(),
                "columns": board.solution().columns(),
            })
        });
        object.value("repeated_boards", array(repeated))?;
    }
    let invalid = grade.invalid_boards().iter().map(|board| {
        let reason = board.reason().to_string();
        json!({ "line": board.line(), "position": board.position(), "reason": reason })
    });
    object.value("invalid_boards", array(invalid))?;
    grade.cost().iter().try_for_each(|&cost| object.value("cost", cost_in_digits(cost)))?;
    usual.iter().filter(|&&n| n != grade.n()).try_for_each(|n| object.value("usual_n", n))?;
    grade.note().iter().try_for_each(|note| object.string("note", note))
}

fn array(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", items.into_iter().format(","))
}
