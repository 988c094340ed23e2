//! Decides what the next rows are, where forms overlap. It looks ahead and takes nothing.

mod index;
mod table;

use std::io::Read;

use self::table::Table;
use super::cell::{self, BLOCK, DASH, DOT};
use super::grid::Style;
use super::options::{Form, Purpose};
use super::row::{Gap, Kind, Row};
use super::rows::{GLANCE, Rows};
use super::{error_at, regions};
use crate::error::Result;

/// The most cells that are held to tell a square table from a list of vectors: 2,048 x 2,048.
const LOOK_AHEAD: usize = 1 << 22;

#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// The row is a rule or the labels of columns.
    Skip,
    /// The row is a board already, or the end.
    Whole,
    Vector,
    /// The row names this many columns of a table whose rows start with an index.
    Header(usize),
    /// A vector after its index in such a table.
    Indexed,
    /// A vector with an entry on each line.
    Column,
    Squares,
    Grid(Style),
    /// A square of numbers that name regions.
    Regions,
}

/// The layout and the size of the board before.
pub(super) type Previous = Option<(Layout, usize)>;

pub(super) fn decide<R: Read>(rows: &mut Rows<R>, previous: Previous) -> Result<Layout> {
    let form = rows.options().form;
    let row = rows.peek(0);
    match row.kind {
        Kind::Whole(_) | Kind::Failed(_) | Kind::End => Ok(Layout::Whole),
        _ if form == Some(Form::Regions) => {
            // The scanner has found every table of regions already.
            let cause =
                "this line starts no square table with as many regions as rows, up to 10,000";
            if row.rule { Ok(Layout::Skip) } else { Err(error_at(row.line, cause)) }
        }
        Kind::Pairs if form == Some(Form::Vectors) => Ok(Layout::Vector),
        Kind::Pairs => Ok(Layout::Squares),
        Kind::Chess => {
            let n = row.width() / 2;
            Ok(match index::names_columns(rows) {
                true if rows.peek(1).is_indexed(n) => Layout::Header(n),
                true => Layout::Skip,
                false => Layout::Squares,
            })
        }
        Kind::Cells => decide_cells(rows, previous),
    }
}

/// Tries what the form that was given, the board before or a glance ahead can settle.
fn decide_cells<R: Read>(rows: &mut Rows<R>, previous: Previous) -> Result<Layout> {
    let form = rows.options().form;
    if matches!(form, None | Some(Form::Vectors))
        && let Some(layout) = index::decide(rows, previous)?
    {
        return Ok(layout);
    }
    if labels_a_failure(rows) {
        return Ok(Layout::Skip);
    }
    let row = rows.peek(0);
    if goes_on_with_vectors(row, previous) {
        return Ok(Layout::Vector);
    }
    if (row.rule || row.cells == [BLOCK]) && is_drawn(rows, previous) {
        return Ok(Layout::Skip);
    }
    match form {
        Some(Form::Squares) => Ok(Layout::Squares),
        Some(Form::Vectors) if may_be_column(rows) => Ok(Layout::Column),
        Some(Form::Vectors) => Ok(Layout::Vector),
        _ if labels_a_grid(rows, previous) => Ok(Layout::Skip),
        None if are_squares(rows) => Ok(Layout::Squares),
        _ => decide_table(rows, previous),
    }
}

/// Judges the rows ahead as a whole: a grid comes first, then regions, then vectors.
fn decide_table<R: Read>(rows: &mut Rows<R>, previous: Previous) -> Result<Layout> {
    let (told, purpose) = (rows.options().form == Some(Form::Grid), rows.options().purpose);
    let headed = matches!(previous, Some((Layout::Skip, _)));
    let row = rows.peek(0);
    let (n, gap) = (row.width(), row.gap);
    let may_be_grid = told || row.may_be_grid() || row.marks.need_a_grid();
    let in_reach = n.saturating_mul(n) <= LOOK_AHEAD;
    if !may_be_grid && (purpose == Purpose::Check || !in_reach) {
        return Ok(Layout::Vector);
    }
    let table = Table::survey(rows, 0);
    if let Some(style) = table.grid(headed, previous) {
        Ok(Layout::Grid(style))
    } else if told {
        Ok(Layout::Grid(table.style(headed)))
    } else if purpose != Purpose::Check && table.is_regions() {
        Ok(Layout::Regions)
    } else if may_be_column(rows) && !are_single_squares(rows) {
        Ok(Layout::Column)
    } else {
        let amid_vectors = matches!(previous, Some((Layout::Vector, _))) && gap <= Gap::Line;
        if purpose == Purpose::Solve && !amid_vectors && in_reach {
            regions::refuse_mistyped(rows)?;
        }
        Ok(Layout::Vector)
    }
}

/// Whether the row may start a vector that is written downwards.
fn may_be_column<R: Read>(rows: &mut Rows<R>) -> bool {
    rows.peek(0).lone_entry().is_some() && rows.options().size != Some(1)
}

/// Once a table is known to be vectors, its other rows need no look ahead.
fn goes_on_with_vectors(row: &Row, previous: Previous) -> bool {
    let near = row.gap <= Gap::Line || row.gap == Gap::Blank && !row.may_be_grid();
    matches!(previous, Some((Layout::Vector, n)) if n == row.width() && n > 1)
        && near
        && !(row.together || row.marks.need_a_grid() || row.gap == Gap::Blank && row.counts_up())
}

/// Whether `0 1 2 3` labels the columns of the grid below it or above it.
fn labels_a_grid<R: Read>(rows: &mut Rows<R>, previous: Previous) -> bool {
    let row = rows.peek(0);
    let below_grid =
        row.gap != Gap::Break && matches!(previous, Some((Layout::Grid(_), n)) if n == row.width());
    row.counts_up()
        && (rows.peek(1).continues() && Table::survey(rows, 1).grid(true, None).is_some()
            || below_grid)
}

/// Whether `0 1 2 3` stands above a line that cannot be read, so it may label a broken grid.
fn labels_a_failure<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    (row.counts_up() || matches!(row.cells[..], [0, 1] | [1, 2]))
        && row.bracket.is_none()
        && matches!(rows.peek(1).kind, Kind::Failed(_))
}

/// Whether a row like `-----` was drawn as a line, and is not a row of a grid.
fn is_drawn<R: Read>(rows: &mut Rows<R>, previous: Previous) -> bool {
    let row = rows.peek(0);
    let (n, dashes) = (row.width(), row.marks.has(DASH));
    if n == 1 {
        // An empty comment, unless the boards around it are 1 x 1 too.
        let wide = (1..GLANCE).any(|index| rows.peek(index).width() > 1);
        return wide || previous.is_some_and(|(_, size)| size > 1);
    }
    let surplus = row.gap == Gap::Line
        && matches!(previous, Some((Layout::Grid(style), size)) if size == n && style.holds(row));
    let table = Table::survey(rows, 0);
    table.rows.len() == 1 && !surplus || dashes && table.marks.has(DOT)
}

/// Whether pairs in brackets are squares, and not vectors or rows of the 2 x 2 board.
fn are_squares<R: Read>(rows: &mut Rows<R>) -> bool {
    if !rows.peek(0).is_pair() {
        return false;
    }
    let more = (1..GLANCE).take_while(|&i| rows.peek(i).continues() && rows.peek(i).is_pair());
    let count = 1 + more.count();
    let pairs = || rows.ahead.iter().take(count);
    let matrix = count == 2
        && pairs().all(|pair| pair.bracket == Some(']') && cell::fit_a_grid(&pair.cells));
    let no_vector = |pair: &Row| !matches!(pair.cells[..], [0 | 1, 0 | 1] | [1 | 2, 1 | 2]);
    rows.options().size.is_some_and(|n| n != 2)
        || pairs().any(no_vector)
        || !matrix && pairs().skip(1).any(|pair| pair.gap == Gap::Joined)
}

/// Whether lone cells are 1 x 1 grids, each with an empty line after it.
fn are_single_squares<R: Read>(rows: &mut Rows<R>) -> bool {
    let more = (1..GLANCE).take_while(|&i| rows.peek(i).continues()).count();
    let single = |row: &Row| row.width() == 1 && cell::fit_a_grid(&row.cells);
    let mut others = rows.ahead.iter().skip(1).take(more);
    single(&rows.ahead[0]) && others.all(|row| single(row) && row.gap == Gap::Blank)
}
