//! Lines of one number each: a vector that is written downwards or without spaces, or else a size or
//! a total.

use super::place;
use super::prelude::*;
use super::prose::refuse_slip;
use super::table::{are_permutation, following, is_permutation};
use crate::board::MAX_SIZE;
use crate::read::text::TOO_LONG;

const FIRST: &str = "the first number is read as a column; give {} if it is the size";

/// Its entry, if the row may be a line of a vector that is written downwards.
fn lone_entry(row: &Row) -> Option<u32> {
    row.only_cell().filter(|_| row.bracket.is_none() && row.is_cells())?.entry()
}

fn is_more(row: &Row) -> bool {
    lone_entry(row).is_some() && !row.is_labelled() && row.continues()
}

/// The characters of a row's only cell, as far as a board of single digits could have them.
fn digits(row: &Row) -> Vec<Cell<'_>> {
    row.only_cell().into_iter().flat_map(Cell::characters).take(11).collect()
}

/// Takes a line like `1302`, if most lines of its length nearby are permutations.
pub(super) fn read_digits(rows: &mut Rows, context: &Context) -> Recognised {
    let n = digits(rows.peek(0)).len();
    if !context.allows(Form::Vectors) || !(4..=10).contains(&n) {
        return Ok(None);
    }
    let is_on_board = |cell: &Cell| cell.number().is_some_and(|digit| digit as usize <= n);
    let fits = |row: &Row| digits(row).len() == n && digits(row).iter().all(is_on_board);
    let places = following(rows, 0, GLANCE, |_, row| fits(row));
    let whole = places.iter().filter(|&&at| are_permutation(digits(rows.seen(at)))).count();
    let is_column = (1..3).all(|at| lone_entry(rows.peek(at)).is_some());
    let goes_on = context.last_side == Some(n);
    // One on its own may be a statistic, or the start of a column.
    let is_digits = match places[..] {
        [0] if rows.seen(0).is_labelled() => goes_on && whole == 1,
        [0] => goes_on || whole == 1 && !is_column && context.previous.is_none(),
        [0, ..] => goes_on || 2 * whole >= places.len(),
        _ => false,
    };
    let Some(row) = rows.take_if(|_| is_digits)? else { return Ok(None) };
    let columns = digits(&row).into_iter().filter_map(Cell::number).collect();
    Found::board(place::vector(columns, row.line, context)?, Notation::Vector, Trust::Usual)
}

pub(super) fn read(rows: &mut Rows, context: &Context) -> Recognised {
    let row = rows.peek(0);
    let (Some(first), line) = (lone_entry(row), row.line) else { return Ok(None) };
    let is_stated = row.is_result || context.side() == Some(1);
    let places = following(rows, 0, GLANCE, |count, row| count == 0 || is_more(row));
    let is_board = |row: &Row| row.cell(0).is_sign() && (row.line == line || row.gap == Gap::Blank);
    let are_boards = is_stated || places.iter().all(|&at| is_board(rows.seen(at)));
    // Judges put one or two numbers above a table, which may be of digits.
    let is_above = places.len() == 2 && context.side() != Some(2) && rows.peek(2).is_cells();
    let is_heading =
        is_above && lone_entry(rows.peek(3)).is_none() || heads_digits(rows, first as usize);
    if places.len() > 1 && !are_boards && !is_heading && context.allows(Form::Vectors) {
        return take_column(rows, context);
    }
    // With empty cells beside it and nothing below, it is a vector of open rows.
    let is_last = context.is_to_solve() && !rows.peek(1).is_cells();
    let is_lone =
        |it: &Row| (it.is_boxed || !it.is_labelled()) && !(is_last && it.lead + it.trail > 2);
    let Some(row) = rows.take_if(is_lone)? else { return Ok(None) };
    let (value, trust) = (first as usize, if row.is_result { Trust::Certain } else { Trust::Weak });
    match first {
        2.. if !is_stated && first != OPEN_ROW => {
            Ok(Some(Found::Number(Statement { value, line })))
        }
        _ if !context.allows(Form::Vectors) => Ok(Some(Found::Prose(row))),
        _ => Found::board(place::vector(vec![first], line, context)?, Notation::Vector, trust),
    }
}

/// Whether just `n` lines of `n` digits follow the next.
fn heads_digits(rows: &mut Rows, n: usize) -> bool {
    let is_row = |row: &Row| row.only_cell().is_some_and(|cell| cell.length() == n);
    let ends = |row: &Row| row.gap > Gap::Line || row.lone_number().is_none_or(|it| it == n);
    (3..=10).contains(&n) && (1..=n).all(|at| is_row(rows.peek(at))) && ends(rows.peek(n + 1))
}

fn take_column(rows: &mut Rows, context: &Context) -> Recognised {
    context.title.iter().try_for_each(refuse_slip)?;
    let (line, mut cells, mut is_unbroken) = (rows.peek(0).line, Vec::new(), true);
    let is_whole = |cells: &[u32]| cells.len() > 3 && (is_permutation(cells) || has_size(cells));

    while let Some(row) = rows.take_more(|row| cells.is_empty() || is_more(row))? {
        memory::push(&mut cells, lone_entry(&row).unwrap_or_default())?;
        rows.read_column(&mut cells)?;
        if cells.len() > MAX_SIZE {
            return refuse(row.line, TOO_LONG);
        }
        // The first empty line ends a board that is whole.
        let is_break = rows.peek(0).gap == Gap::Blank && is_more(rows.peek(0));
        if is_break && std::mem::take(&mut is_unbroken) && is_whole(&cells) {
            break;
        }
    }
    let next = rows.peek(0);
    refuse_slip(next)?;
    let is_row = next.width() > 1 && !next.is_labelled() && next.cells().all(Cell::is_data);
    if is_row && next.continues() && next.gap <= Gap::Line && !next.is_rule() {
        return refuse(next.line, "expected one column on this line, as on the line above");
    } else if next.is_cells() && lone_entry(rows.peek(1)).is_some() && !is_whole(&cells) {
        let text = rows.take()?;
        return refuse(text.line, format!("{} interrupts a column of numbers", quote(text.text())));
    }
    let may_be = context.side() != Some(cells.len()) && has_size(&cells);
    let is_size = may_be && (!cells[1..].contains(&0) || context.side() == Some(cells.len() - 1));
    cells.drain(..usize::from(is_size));
    let entry = place::vector(cells, line, context)?
        .with_note((may_be && !is_size).then(|| ask_size(FIRST)));
    Found::board(entry, Notation::Column, Trust::Usual)
}

/// Whether the first number may be the size of a board that the others make.
fn has_size(cells: &[u32]) -> bool {
    let Some((&size, columns)) = cells.split_first() else { return false };
    let is_from_one = || columns.iter().minmax().into_option() == Some((&1, &size));
    size > 3 && size as usize == columns.len() && (is_permutation(columns) || is_from_one())
}
