//! Decides what the next rows are, where forms overlap. It looks ahead and takes nothing.

use std::io::Read;

use itertools::Itertools;

use super::cell::{self, BLOCK, DASH, DOT, Marks, OPEN};
use super::grid::Style;
use super::options::{Form, Purpose};
use super::row::{Gap, Kind, Row, is_permutation};
use super::rows::Rows;
use super::{error_at, regions};
use crate::error::Result;

/// The most cells that are held to tell a square table from a list of vectors: 2,048 x 2,048.
const LOOK_AHEAD: usize = 1 << 22;
/// Rows enough to tell what a run of lone cells or of pairs is.
pub(super) const GLANCE: usize = 32;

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
    let (form, size) = (rows.options().form, rows.options().size);
    let row = rows.peek(0);
    let (n, lone) = (row.width(), row.lone_entry().is_some());
    match row.kind {
        Kind::Cells | Kind::Pairs | Kind::Chess if form == Some(Form::Regions) => {
            // The scanner has found every table of regions already.
            let cause = "this line starts no square table with as many regions as rows";
            return if row.rule { Ok(Layout::Skip) } else { Err(error_at(row.line, cause)) };
        }
        Kind::Cells => {}
        Kind::Pairs if form == Some(Form::Vectors) => return Ok(Layout::Vector),
        Kind::Pairs => return Ok(Layout::Squares),
        Kind::Chess => {
            return Ok(match names_columns(rows) {
                true if rows.peek(1).is_indexed(n / 2) => Layout::Header(n / 2),
                true => Layout::Skip,
                false => Layout::Squares,
            });
        }
        _ => return Ok(Layout::Whole),
    }
    if matches!(form, None | Some(Form::Vectors)) {
        if has_index(row, previous) {
            return Ok(Layout::Indexed);
        } else if numbers_columns(rows) {
            return Ok(Layout::Header(n));
        } else if previous.is_none() && size != Some(n) && seems_indexed(rows) {
            if size == Some(n - 1) {
                return Ok(Layout::Indexed);
            }
            let cause = format!(
                "the first number of each line may be an index: give --size {} if it is, or \
                 --size {n} if it is a column",
                n - 1
            );
            return Err(error_at(rows.peek(0).line, cause));
        }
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
        Some(Form::Squares) => return Ok(Layout::Squares),
        Some(Form::Vectors) if lone && size != Some(1) => return Ok(Layout::Column),
        Some(Form::Vectors) => return Ok(Layout::Vector),
        _ => {}
    }
    if rows.peek(0).counts_up() {
        let below_grid = matches!(previous, Some((Layout::Grid(_), size)) if size == n);
        if rows.peek(1).continues() && Table::survey(rows, 1).grid(true, None).is_some()
            || below_grid && rows.peek(0).gap != Gap::Break
        {
            return Ok(Layout::Skip);
        }
    }
    if form.is_none() && are_squares(rows) {
        return Ok(Layout::Squares);
    }
    let headed = matches!(previous, Some((Layout::Skip, _)));
    let purpose = rows.options().purpose;
    let row = rows.peek(0);
    let needs_table = row.may_be_grid() || row.marks.need_a_grid() || form.is_some();
    if !needs_table && (purpose == Purpose::Check || n.saturating_mul(n) > LOOK_AHEAD) {
        return Ok(Layout::Vector);
    }
    let table = Table::survey(rows, 0);
    if let Some(style) = table.grid(headed, previous) {
        Ok(Layout::Grid(style))
    } else if form.is_some() {
        Ok(Layout::Grid(table.style(headed)))
    } else if purpose != Purpose::Check && table.is_regions() {
        Ok(Layout::Regions)
    } else if lone && size != Some(1) && !are_single_squares(rows) {
        Ok(Layout::Column)
    } else {
        let amid_vectors =
            matches!(previous, Some((Layout::Vector, _))) && rows.peek(0).gap <= Gap::Line;
        if purpose == Purpose::Solve && !amid_vectors && n.saturating_mul(n) <= LOOK_AHEAD {
            regions::refuse_mistyped(rows)?;
        }
        Ok(Layout::Vector)
    }
}

/// Once a table is known to be vectors, its other rows need no look ahead.
fn goes_on_with_vectors(row: &Row, previous: Previous) -> bool {
    let near = row.gap <= Gap::Line || row.gap == Gap::Blank && !row.may_be_grid();
    matches!(previous, Some((Layout::Vector, n)) if n == row.width() && n > 1)
        && near
        && !(row.together || row.marks.need_a_grid() || row.gap == Gap::Blank && row.counts_up())
}

/// Whether the row is in a table of vectors with an index, as pandas and R save one.
fn has_index(row: &Row, previous: Previous) -> bool {
    match previous {
        Some((Layout::Header(_) | Layout::Indexed, n)) if row.continues() => row.width() == n + 1,
        _ => row.heading.lead == 1 && row.is_indexed(row.heading.words),
    }
}

/// Whether `0 1 2 3` heads such a table. Without an empty corner it could be a board, so the next
/// row must make sense only with an index.
fn numbers_columns<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    let (n, corner) = (row.width(), row.lead == 1);
    row.counts_up() && {
        let next = rows.peek(1);
        next.continues()
            && next.is_indexed(n)
            && (corner || is_permutation(&next.cells[1..]) && !is_permutation(&next.cells))
    }
}

/// Whether the first cells of the rows count up, and it is only without them that all the rows
/// are permutations.
fn seems_indexed<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    let (n, start) = (row.width().saturating_sub(1), row.cells.first().copied().unwrap_or(0));
    let fits = |row: &Row, index: usize| {
        row.is_indexed(n) && row.cells[0] == start + index as u32 && is_permutation(&row.cells[1..])
    };
    if start > 1 || !fits(row, 0) {
        return false;
    }
    let most = GLANCE.min(LOOK_AHEAD / n + 2);
    // The look ahead ends at the first row that does not fit, so a stream of boards is not held up.
    let fitting = |&index: &usize| rows.peek(index).continues() && fits(rows.peek(index), index);
    let count = 1 + (1..most).take_while(fitting).count();
    count > 1
        && (count == most || !rows.peek(count).continues())
        && !rows.ahead.iter().take(count).all(|row| is_permutation(&row.cells))
}

/// Whether `0 1 2 3` stands above a line that cannot be read, so it may label a broken grid.
fn labels_a_failure<R: Read>(rows: &mut Rows<R>) -> bool {
    let row = rows.peek(0);
    (row.counts_up() || matches!(row.cells[..], [0, 1] | [1, 2]))
        && row.bracket.is_none()
        && matches!(rows.peek(1).kind, Kind::Failed(_))
}

/// Whether `q1,q2,q3` heads a table of numbers, and is not three squares.
fn names_columns<R: Read>(rows: &mut Rows<R>) -> bool {
    let names = rows.peek(0).cells.as_chunks::<2>().0;
    let counts = names.iter().tuple_windows().all(|(a, b)| a[0] == b[0] && a[1] < b[1]);
    names.len() > 1 && counts && rows.peek(1).continues()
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

/// The first rows of a run of rows of one width: one more than a square needs, if it has as many.
struct Table<'a> {
    rows: Vec<&'a Row>,
    /// The row that ended the run.
    next: Option<&'a Row>,
    marks: Marks,
}

impl<'a> Table<'a> {
    fn survey<R: Read>(rows: &'a mut Rows<R>, start: usize) -> Self {
        let first = rows.peek(start);
        let (n, together, blanks) = (first.width(), first.together, first.has_blanks());
        // With empty cells for empty squares, the widths say nothing.
        let most = if blanks { GLANCE.max(n) } else { n };
        let (mut taken, mut cells, mut next) = (vec![start], n, None);
        for index in start + 1.. {
            if taken.len() > most || cells > LOOK_AHEAD && index > start + 2 {
                break;
            }
            let row = rows.peek(index);
            cells += row.width().max(GLANCE);
            let alike = row.width() == n && row.together == together || blanks && row.has_blanks();
            if row.continues() && alike {
                taken.push(index);
            } else if !(row.continues() && row.rule) {
                next = Some(index.min(rows.ahead.len() - 1));
                break;
            }
        }
        let next = next.map(|index| &rows.ahead[index]);
        let rows: Vec<_> = taken.into_iter().map(|index| &rows.ahead[index]).collect();
        let marks = rows.iter().fold(Marks::default(), |marks, row| marks.union(row.marks));
        Table { rows, next, marks }
    }

    /// How the table would be read as a grid. It is `headed` if labels of columns came before it.
    fn style(&self, headed: bool) -> Style {
        let first = self.rows[0];
        let counted = |cell: fn(&Row) -> Option<&u32>| {
            let labels = self.rows.iter().take(3).filter_map(|row| cell(row).copied());
            let steps = labels.clone().tuple_windows().map(|(a, b)| i64::from(b) - i64::from(a));
            let enough = self.rows.len() > 2 || headed && first.width() == self.rows.len() + 1;
            let steady = matches!(steps.into_iter().all_equal_value(), Ok(1 | -1));
            enough && steady && labels.into_iter().all(cell::is_number)
        };
        let left = counted(|row| row.cells.first());
        let right = first.width() > 1 + usize::from(left) && counted(|row| row.cells.last());
        let mut style =
            Style { left, right, sheet: false, together: first.together, marks: self.marks };
        let empty =
            |row: &&Row| style.squares(row).iter().any(|&cell| matches!(cell, 0 | DASH | DOT));
        style.sheet = first.has_blanks() && !self.rows.iter().any(empty);
        style
    }

    /// How to read the table, if it is meant as a grid, even a broken one.
    fn grid(&self, headed: bool, previous: Previous) -> Option<Style> {
        let (first, style) = (self.rows[0], self.style(headed));
        let squares = || self.rows.iter().map(|row| style.squares(row));
        if first.marks.need_a_grid() {
            return Some(style);
        }
        let n = style.squares(first).len();
        if first.together {
            // `10` and `11` may also start a vector that is written downwards.
            let number = |row: &Row| row.continues() && row.lone_entry().is_some();
            let column = first.as_decimal().is_some() && self.next.is_some_and(number);
            return (!column).then_some(style);
        }
        if self.marks.has(OPEN) || !cell::fit_a_grid(style.squares(first)) {
            return None;
        }
        if self.marks.need_a_grid() {
            return (n > 1 || style.sheet).then_some(style);
        }
        // Only 0, 1, `-` and empty cells remain, and vectors hold those too.
        let mut square = self.rows.iter().take(if style.sheet { usize::MAX } else { n });
        if !square.all(|row| cell::fit_a_grid(style.squares(row))) {
            return None;
        }
        let (count, bits) = (self.rows.len(), n > 2 && !self.marks.has(DASH));
        let grid = if style.sheet {
            count > 1
        } else if n < 2 || n == 2 && first.bracket == Some(')') {
            false
        } else if style.left || style.right {
            let one_queen = |cells: &[u32]| cells.iter().filter(|&&cell| cell == 1).count() == 1;
            headed && count >= n || bits && squares().take(n).all(one_queen)
        } else if count > n {
            let extra = self.rows[n];
            extra.gap == Gap::Blank || bits && cell::fit_a_grid(&extra.cells)
        } else if count == n || self.next.is_none() {
            true
        } else {
            let ragged = |row: &Row| {
                matches!(row.kind, Kind::Failed(_))
                    || row.continues() && row.gap <= Gap::Line && cell::fit_a_grid(&row.cells)
            };
            let surplus = matches!(previous, Some((Layout::Grid(_), _)));
            bits && (count > 1 || surplus || self.next.is_some_and(ragged))
        };
        grid.then_some(style)
    }

    /// Whether it is, or starts with, a square of numbers that are not all permutations.
    fn is_regions(&self) -> bool {
        let (first, n) = (self.rows[0], self.rows[0].width());
        let Some((square, below)) = self.rows.split_at_checked(n) else { return false };
        let close = |row: &&Row| row.gap <= Gap::Line;
        n > 1
            && below.first().is_none_or(|next| !close(next) && square[1..].iter().all(close))
            && square.iter().all(|row| row.width() == n && row.marks.is_empty())
            && !first.together
            && first.bracket != Some(')')
            && !square.iter().all(|row| is_permutation(&row.cells))
    }
}
