//! Vectors of columns, along a line or down the lines.

use std::io::Read;

use super::cell::BLANK;
use super::options::Reader;
use super::row::{Gap, Row, is_permutation};
use super::rows::Rows;
use super::{Entry, error_at};
use crate::board::{Board, OPEN_ROW};
use crate::error::Result;
use crate::memory;
use crate::message::Base;

const FROM_ONE: &str = "the vector holds its own length and no 0, so it is read as counting from 1";

pub(super) fn from_row(mut row: Row, options: &Reader) -> Result<Entry> {
    if let Some(number) = row.as_decimal() {
        row.cells = vec![number];
    }
    if row.marks.need_a_grid() {
        return Err(error_at(row.line, "a vector holds columns, not the marks of a grid"));
    }
    // Empty cells before a whole permutation only lie beyond the board.
    if row.marks.has(BLANK) || row.lead > 0 && !is_permutation(&row.cells) {
        return Err(error_at(row.line, "a vector has an empty cell; write - for an open row"));
    }
    from_cells(row.cells, row.line, options)
}

/// Reads a vector that has an entry on each line.
pub(super) fn read_column<R: Read>(rows: &mut Rows<R>) -> Result<Entry> {
    let first = rows.take()?;
    first.refuse_slip()?;
    let mut cells = Vec::from_iter(first.lone_entry());
    let mut unbroken = true;
    loop {
        if rows.ahead.is_empty() && rows.scanner.at_next_line() {
            rows.scanner.tokens.read_column(&mut cells)?;
        }
        rows.scanner.tokens.grew_to(cells.len())?;
        let next = rows.peek(0);
        next.refuse_slip()?;
        let (line, gap, more) = (next.line, next.gap, next.lone_entry().is_some());
        // An empty line parts two boards, if the first is a whole one.
        if more && gap > Gap::Line && (unbroken || gap == Gap::Break) {
            if cells.len() > 3 && is_permutation(&cells) || gap == Gap::Break && cells.len() == 1 {
                break;
            } else if gap == Gap::Break {
                let cause = "text above this line interrupts a vector that has one number a line";
                return Err(error_at(line, cause));
            }
            unbroken = false;
        }
        if !more && gap <= Gap::Line && next.continues() && !next.rule {
            let cause = "expected one column on this line, as on the line above";
            return Err(error_at(line, cause));
        }
        match rows.take_if(|_| more)?.and_then(|row| row.lone_entry()) {
            Some(cell) => memory::push(&mut cells, cell)?,
            None => break,
        }
    }
    from_cells(cells, first.line, rows.options())
}

fn from_cells(mut cells: Vec<u32>, line: u64, options: &Reader) -> Result<Entry> {
    let holds_n = |(least, greatest)| least > 0 && greatest as usize == cells.len();
    let inferred =
        options.base.is_none() && cells.len() > 1 && extremes(&cells).is_some_and(holds_n);
    let base = if inferred { Base::One } else { options.base.unwrap_or_default() };
    match &mut cells[..] {
        // The 1 x 1 board, from either base.
        [lone @ (0 | 1)] => *lone = 0,
        cells => count_from_zero(cells, base).map_err(|cause| error_at(line, cause))?,
    }
    let note = inferred.then_some(FROM_ONE);
    Ok(Entry { puzzle: Board::from_vector(cells).into(), line, base, note })
}

/// The least and the greatest column, if any row has a queen.
fn extremes(cells: &[u32]) -> Option<(u32, u32)> {
    // As a signed number an open row is -1. Without a branch, this loop is vectorised.
    let widen =
        |(least, greatest): (u32, i32), &cell: &u32| (least.min(cell), greatest.max(cell as i32));
    let (least, greatest) = cells.iter().fold((OPEN_ROW, -1), widen);
    Some((least, u32::try_from(greatest).ok()?))
}

/// Checks that the columns, which count from `base`, are on the board, and counts them from 0.
pub(super) fn count_from_zero(cells: &mut [u32], base: Base) -> Result<(), String> {
    let (n, first) = (cells.len() as u32, base.offset() as u32);
    let off = |cell: u32| cell != OPEN_ROW && cell.wrapping_sub(first) >= n;
    if cells.iter().fold(false, |any, &cell| any | off(cell)) {
        let row = cells.iter().position(|&cell| off(cell)).unwrap_or_default();
        let hint = match n {
            1 => "; a lone number is read as a board of one row, not as a size",
            2 => "; use --as squares if each line is a row and a column",
            _ => "",
        };
        return Err(format!(
            "column {} in row {} is off the {n} x {n} board, whose columns run from {first} to \
             {}{hint}",
            cells[row],
            row + base.offset(),
            n - 1 + first,
        ));
    }
    if base == Base::One {
        cells.iter_mut().for_each(|cell| *cell -= u32::from(*cell != OPEN_ROW));
    }
    Ok(())
}
