//! Vectors: the column of each row's queen, along a line.

use super::place;
use super::prelude::*;
use super::table::{are_permutation, following, is_permutation, labelled_columns};

/// What people call the column that numbers the rows of a table.
const INDEX_NAMES: [&str; 12] =
    ["", "id", "index", "idx", "no", "nr", "num", "number", "solution", "sol", "board", "#"];

const MIXED: &str = "this line mixes commas and semicolons: use one of them between cells, no \
                     decimal commas, and a line for each row";
const BEYOND: &str =
    "empty cells at the ends are taken to lie beyond the board; write - for an open row";
const OPEN: &str = "empty cells are read as open rows; give {} if some lie beyond the board";

/// Takes plain numbers that can be nothing else, so that a stream of them is not held up: those that
/// go on from a vector of their length, and those that are too many for a table.
pub(super) fn read_plain(rows: &mut Rows, context: &Context) -> Recognised {
    let row = rows.peek(0);
    let n = row.width();
    let goes_on = context.previous == Some((Notation::Vector, n)) && n > 2 && row.gap <= Gap::Line;
    let is_plain = match row.separators() {
        _ if !context.allows(Form::Vectors) || row.lead + row.trail > 0 => false,
        [b',', b' ', ..] | [b' ', b',', ..] => false,
        _ if goes_on => row.numbers().is_some_and(|numbers| numbers.iter().any(|&it| it > 1)),
        _ => n > WIDEST && row.is_entries(),
    };
    if is_plain { finish(rows.take()?, Notation::Vector, context) } else { Ok(None) }
}

pub(super) fn read(rows: &mut Rows, context: &Context) -> Recognised {
    let row = rows.peek(0);
    let line = row.line;
    // As in `8 8`.
    let is_size = |it: &&[u32]| matches!(it, [n, m] if n == m && *n > 2) && row.bracket.is_none();
    if !context.allows(Form::Vectors) || !row.is_entries() || is_remark(row, context) {
        return Ok(None);
    } else if let Some(&[n, _]) = row.numbers().filter(is_size) {
        return rows.take().map(|_| Some(Found::Number(Statement { value: n as usize, line })));
    } else if row.width() == 0 && row.bracket != Some(')') && context.side() != Some(0) {
        return match rows.take()?.bracket {
            Some('}') => Found::named(refuse(line, super::object::NO_KEY)),
            _ => Ok(Some(Found::NoSolution(line, "the list is empty"))),
        };
    }
    let indexed_side = indexed_side(rows, context)?;
    let mut row = rows.take()?;
    let index = indexed_side.and_then(|_| row.cell(0).number());
    if let Some(n) = indexed_side {
        row.remove_first();
        (row.width()..n).try_for_each(|_| row.push(b' ', BLANK))?;
        row.trail = 0;
    }
    // R wraps a long vector, and starts each line with the place of its first entry.
    while row.label == "1]" && rows.peek(0).label == format!("{}]", row.width() + 1) {
        rows.take()?.cells().try_for_each(|cell| row.push(b' ', cell))?;
        rows.progress();
    }
    let notation = if indexed_side.is_some() { Notation::IndexedVector } else { Notation::Vector };
    let mut found = finish(row, notation, context)?;
    if let Some(Found::Board(candidate)) = &mut found {
        candidate.index = index;
    }
    Ok(found)
}

/// Whether it is a rule, a bare label, or a few statistics after one.
fn is_remark(row: &Row, context: &Context) -> bool {
    let (n, is_bare) = (row.width(), row.bracket.is_none());
    let is_off_board = row.cells().take(3).any(|cell| cell.number() > Some(n as u32));
    let is_in_sentence = row.label_sign.is_none() && row.bracket == Some(')');
    let is_dashes = is_bare && row.cells().all(|cell| cell.number().is_none());
    let is_few = n < 4 && row.is_labelled() && !row.is_result && context.side() != Some(n);
    n < 2 && is_bare && (n == 0 || row.is_labelled())
        || row.is_rule()
        || is_few && (is_off_board || is_in_sentence || is_dashes)
}

/// The side of the board, if the row starts with an index, as in a table that pandas or R has saved.
fn indexed_side(rows: &mut Rows, context: &Context) -> Result<Option<usize>> {
    let (row, size) = (rows.peek(0), context.side());
    let (n, width) = (row.width().saturating_sub(1), row.width());
    // The last cells of the row may be empty.
    let mut sides = (n..=n + row.trail).filter(|side| (3..=MAX_GRID).contains(side));
    if width == 0 || row.lead > 0 || size == Some(width) && row.trail == 0 {
        return Ok(None);
    } else if let Some(previous) = context.previous {
        return Ok(sides.find(|&n| previous == (Notation::IndexedVector, n) && row.continues()));
    }
    let index = row.cell(0).number();
    let counts_on = context.last_index.is_some_and(|last| index == Some(last + 1));
    let is_headed = |n| context.title.as_ref().is_some_and(|title| heads_an_index(title, n));
    let side = sides.find(|&n| is_headed(n) || counts_on && context.last_side == Some(n));
    if side.is_some() || !(3..=MAX_GRID).contains(&n) || size == Some(width) {
        return Ok(side);
    }
    // Without a header, the first cells must count up, and the rows be permutations only without them.
    let (Some(start @ ..=1), line) = (index, row.line) else { return Ok(None) };
    // The look ahead ends at the first row that tells, as the rest may not have been written yet.
    let places = following(rows, 0, GLANCE, |before, row| {
        let counts_up = row.width() == width && row.cell(0).number() == Some(start + before as u32);
        counts_up && are_permutation(row.cells().skip(1))
    });
    let after = rows.peek(places.last().map_or(0, |last| last + 1));
    let is_whole = places.len() == GLANCE || !after.continues() || after.width() != width;
    let mut near = places.iter().map(|&at| rows.seen(at));
    if places.len() < 2 || !is_whole || near.all(|row| are_permutation(row.cells())) {
        return Ok(None);
    }
    let cause = "the first number of each line may be an index: give {} if it is, or else {}";
    let cause = advise(cause, Setting::Size.to_each([n, width]));
    if size == Some(n) { Ok(size) } else { refuse(line, cause) }
}

/// Whether `title` names `n` columns, and has a corner for an index.
fn heads_an_index(title: &Row, n: usize) -> bool {
    let corner = || title.cell(0).to_string().trim_end_matches('.').to_lowercase();
    let is_separated = !title.separators().contains(&b' ');
    labelled_columns(title) == Some(n)
        || title.lead == 1 && title.width() == n
        || title.width() == n + 1 && is_separated && INDEX_NAMES.contains(&&*corner())
}

fn finish(row: Row, notation: Notation, context: &Context) -> Recognised {
    let trust = match row.width() {
        _ if row.is_result => Trust::Certain,
        ..3 if row.is_labelled() || row.width() < 2 => Trust::Weak,
        _ => Trust::Usual,
    };
    match from_row(row, context) {
        Err(error) if context.last_side.is_some() => Ok(Some(Found::Mistake(error))),
        entry => Found::board(entry?, notation, trust),
    }
}

fn from_row(row: Row, context: &Context) -> Result<Entry> {
    let Row { line, lead, trail, .. } = row;
    if row.separators().contains(&b';') && row.separators().contains(&b',') {
        return refuse(line, MIXED);
    }
    let has_gaps = row.cells().take(WIDEST).contains(&BLANK);
    let mut cells = row.into_entries();
    // Empty cells at the ends either lie beyond the board, or are open rows.
    let is_shifted = || lead > 0 && context.options.base.is_none() && !cells.contains(&0);
    let is_padded = || match context.side() {
        Some(side) => side == cells.len(),
        None if !context.is_to_solve() => lead == 0 || is_permutation(&cells),
        None if cells.contains(&OPEN_ROW) => lead == 0,
        None => {
            (lead, trail) == (0, 1) || cells.len() > 3 && is_permutation(&cells) && !is_shifted()
        }
    };
    if !has_gaps && (lead + trail == 0 || is_padded()) {
        let is_doubtful = lead + trail > 1 && context.is_to_solve() && context.side().is_none();
        return Ok(place::vector(cells, line, context)?.with_note(is_doubtful.then_some(BEYOND)));
    } else if !context.is_to_solve() {
        return refuse(line, "a vector has an empty cell; write - for an open row");
    }
    memory::reserve(&mut cells, lead + trail)?;
    cells.splice(0..0, std::iter::repeat_n(OPEN_ROW, lead));
    cells.resize(cells.len() + trail, OPEN_ROW);
    Ok(place::vector(cells, line, context)?.with_note(Some(ask_size(OPEN))))
}
