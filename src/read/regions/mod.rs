//! Region puzzles. Any word can name a region, so a row alone cannot be told from a title: the
//! scanner asks here first, and the lines ahead are judged as a whole.
//!
//! Plain tables of numbers overlap with vectors, and are left to `layout`, which has the fast path.

mod field;
mod lines;
mod shape;
mod table;

use std::io::Read;

use itertools::Itertools;

use self::lines::{Line, Lines};
pub(super) use self::shape::refuse_mistyped;
use self::table::{Cut, is_name, labelled_columns};
use super::argument::quote;
use super::options::{Form, Reader};
use super::row::Gap;
use super::rows::Rows;
use super::source::Source;
use super::{Entry, cell, error_at, fen};
use crate::board::{Puzzle, Regions};
use crate::error::Result;

/// What the scanner has met so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Before {
    #[default]
    Nothing,
    /// What may be an entry of a vector that is written downwards.
    Number,
    /// Any other row of cells.
    Cells,
    /// A whole board, or a rule.
    Other,
}

/// Whether a line that starts with `text` is worth a closer look. Most lines of a long file are
/// vectors or grids, and are turned away here.
pub(super) fn may_start(text: &[u8], before: Before, gap: Gap, options: &Reader) -> bool {
    if let Some(form) = options.form {
        return form == Form::Regions;
    }
    if gap == Gap::Line && matches!(before, Before::Number | Before::Cells) {
        return text.first().is_some_and(u8::is_ascii_alphabetic)
            && !text.iter().any(|byte| byte.is_ascii_digit() || b".-_".contains(byte));
    }
    let is_empty = |byte: &u8| matches!(byte, b'.' | b'-' | b'_');
    let in_grid = |byte: &u8| is_empty(byte) || matches!(byte, b'Q' | b'q' | b'#' | b' ');
    if text.iter().all(in_grid) && text.iter().any(is_empty) {
        return false;
    }
    if text.iter().any(|byte| byte.is_ascii_alphabetic() || b"\"'|".contains(byte) || *byte > 127) {
        return true;
    }
    // Digits that are written together, the labels of columns, or the start of a list.
    let mut numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [None, ..] => text.contains(&b'['),
        [_, _, None] => before != Before::Number || gap == Gap::Break,
        [Some(b"0"), Some(b"1"), Some(b"2")] | [Some(b"1"), Some(b"2"), Some(b"3")] => true,
        _ => false,
    }
}

/// Takes the puzzle that starts on this line, or all those of the list that does, if there is one.
pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    options: &Reader,
    before: Before,
    numbered: bool,
) -> Result<Vec<Entry>> {
    let mut lines = Lines::new(source, numbered);
    let (mut entries, mut first) = (Vec::new(), 0);
    while let Some((entry, mut last)) = find(&mut lines, first, options, before)? {
        let n = entry.puzzle.n();
        entries.push(entry);
        lines.source.progress();
        // The labels of columns may come below, and closing brackets show only past the last row.
        let footer = |line: &&Line| line.count > 1 && labelled_columns(line) == Some(n);
        if let Some(gap) = lines.get(last + 1)?.filter(footer).map(|line| line.gap) {
            let heads_more =
                lines.get(last + 2)?.is_some_and(|next| next.gap <= gap.max(Gap::Line));
            let labelled = lines.seen[last].count != n;
            last += usize::from(!heads_more && (gap <= Gap::Line || labelled));
        }
        if let Some((bytes, line)) = lines.seen[last].end {
            source.consume(bytes);
            source.line = line;
            return Ok(entries);
        }
        first = last + 1;
    }
    match entries.last() {
        Some(entry) => Err(error_at(entry.line, "expected more regions or `]` after this puzzle")),
        None => Ok(entries),
    }
}

/// The puzzle that starts with line `first`, and the index of its last line.
fn find<R: Read>(
    lines: &mut Lines<R>,
    first: usize,
    options: &Reader,
    before: Before,
) -> Result<Option<(Entry, usize)>> {
    if announces_a_table(lines, first)?
        && let Some(found) = find_table(lines, first + 1, options, before)?
    {
        return Ok(Some(found));
    }
    let Some(top) = lines.get(first)? else { return Ok(None) };
    if top.words().any(fen::is_position) {
        return Ok(None);
    }
    // This spares a stream of vectors or grids the look ahead.
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let labels = labelled_columns(top).is_some();
    let vector = !labels && top.count > 2 && top.words().all(is_number);
    let grid = top.cells(0).all(is_mark) && !top.cells(0).all(is_name);
    // `layout` would take a short rule below the line for a vector.
    let underlined = top.barred && lines.get(first + 1)?.is_some() && lines.seen[first].underlined;
    if options.form != Some(Form::Regions) && (vector && !underlined || grid) {
        return Ok(None);
    }
    let found = find_table(lines, first, options, before)?;
    // A run of equal lines is judged once, at its end.
    let repeats = matches!(&lines.seen[first..], [a, b, c, ..] if a.words().eq(b.words()) && a.words().eq(c.words()));
    if found.is_none() && !labels && !underlined && !repeats {
        // The line is about to pass for a title. Two lines together need less to pass for rows.
        for start in first + 1..=first + 2 {
            if let Some(cut) = Cut::new(lines, start, 0)? {
                cut.refuse_rows_above(&lines.seen, first, options)?;
            }
        }
    }
    Ok(found)
}

/// Whether line `first` is a size or a rule that fits the line below it.
fn announces_a_table<R: Read>(lines: &mut Lines<R>, first: usize) -> Result<bool> {
    let Some(top) = lines.get(first)? else { return Ok(false) };
    let size = top.size().filter(|&n| n > top.count);
    if size.is_none() && !top.is_rule() {
        return Ok(false);
    }
    let fits = |line: &Line| size.is_none_or(|n| line.cells(0).count() == n);
    if !lines.get(first + 1)?.is_some_and(fits) {
        return Ok(false);
    }
    // `3`, `100`, `101` and `102` may also start a vector that is written downwards.
    let is_entry =
        |line: &Line| line.count == 1 && line.words().all(|it| cell::from_word(it).is_some());
    let Some(n) = size.filter(|_| is_entry(&lines.seen[first + 1])) else { return Ok(true) };
    let goes_on = |line: &Line| is_entry(line) && line.gap <= Gap::Line && line.size() != size;
    Ok(!lines.get(first + 1 + n)?.is_some_and(goes_on))
}

/// As [`find`], where line `first` is the top row or the labels of the columns.
fn find_table<R: Read>(
    lines: &mut Lines<R>,
    first: usize,
    options: &Reader,
    before: Before,
) -> Result<Option<(Entry, usize)>> {
    let told = options.form == Some(Form::Regions);
    let columns = labelled_columns(&lines.seen[first]);
    let mut cuts = Vec::new();
    for labels in 0..3 {
        cuts.extend(Cut::new(lines, first, labels)?);
        if columns.is_some() {
            let cut = Cut::new(lines, first + 1, labels)?.filter(|cut| Some(cut.n) == columns);
            // `0 1 2 3` above numbers without labels is a vector.
            cuts.extend(cut.filter(|it| told || labels > 0 || !it.of(&lines.seen).is_numeric()));
        }
    }
    let (seen, at_end) = (&lines.seen, lines.at_end);
    let alone = |cut: &Cut| before == Before::Nothing && at_end && cut.rows.end == seen.len();
    let is_square = |cut: &Cut| cut.of(seen).is_square();
    if cuts.iter().any(|cut| is_square(cut) && cut.n > 1 && cut.of(seen).is_another_form(options)) {
        return Ok(None);
    }
    cuts.retain(|cut| !cut.of(seen).is_another_form(options));
    // A square that is a puzzle as it stands has no labels.
    cuts.sort_by_key(|cut| !is_square(cut));
    let mut mistake = None;
    for cut in &cuts {
        let (table, alone) = (cut.of(seen), alone(cut));
        let lone_letter = seen[first].words().all(|it| it.starts_with(char::is_alphabetic));
        match table.puzzle(options) {
            Ok(puzzle) if cut.n > 1 || alone && (told || lone_letter && cut.rows.end == 1) => {
                let entry = Entry::new(puzzle, seen[cut.rows.start].number, options);
                return Ok(Some((entry, cut.rows.end - 1)));
            }
            Err(error) if mistake.is_none() && cut.n > 1 && table.is_meant(alone) => {
                mistake = Some(error);
            }
            _ => {}
        }
    }
    mistake.map_or(Ok(None), Err)
}

/// Reads the next `n` rows, which are `n` numbers each.
pub(super) fn read_numbers<R: Read>(rows: &mut Rows<R>, n: usize) -> Result<Entry> {
    let table: Vec<_> = (0..n).map(|_| rows.take()).try_collect()?;
    let cells = table.iter().flat_map(|row| row.cells.iter().map(|it| (it.to_string(), row.line)));
    let line = table[0].line;
    Ok(Entry::new(puzzle(n, cells, line, true)?, line, rows.options()))
}

fn is_mark(cell: &str) -> bool {
    cell.is_empty() || cell::from_word(cell).is_some_and(|cell| cell::fit_a_grid(&[cell]))
}

/// The puzzle of these names, each with its line. If the form was `inferred`, an error also says
/// what else the table may have been meant as.
fn puzzle<S: AsRef<str>>(
    n: usize,
    cells: impl Iterator<Item = (S, u64)> + Clone,
    line: u64,
    inferred: bool,
) -> Result<Puzzle> {
    let cause = match Regions::new(n, cells.clone().map(|(name, _)| name)) {
        Ok(regions) => return Ok(regions.into()),
        Err(error) => error,
    };
    let mut odd = cells.clone().filter(|(name, _)| !is_mark(name.as_ref()));
    let mostly_marks = odd.clone().count() < n;
    let hint = match odd.next() {
        Some((name, line)) if inferred && mostly_marks => {
            let name = quote(name.as_ref());
            format!("; if it is a grid of queens, {name} on line {line} is not a mark")
        }
        _ => String::new(),
    };
    let is_column = |name: &str| name.parse().is_ok_and(|column: usize| column <= n);
    let vectors = inferred && cells.into_iter().all(|(name, _)| is_column(name.as_ref()));
    let vectors = if vectors { "; use --as vectors if each line is a board" } else { "" };
    Err(error_at(line, format!("{cause}{hint}{vectors}")))
}
