//! Lists of squares: pairs such as `(3,3)`, or chess names.

use std::io::Read;

use super::argument::square_on_board;
use super::chess::ChessName;
use super::options::{Form, Purpose, Reader};
use super::row::{Gap, Kind, Row};
use super::rows::{GLANCE, Rows};
use super::{Entry, error_at};
use crate::board::{Board, Square};
use crate::error::Result;
use crate::memory;

/// As many as the largest grid has.
const MAX_SQUARES: usize = super::MAX_GRID * super::MAX_GRID;

/// Appends a square, up to the limit.
pub(super) fn push(pairs: &mut Vec<[u32; 2]>, pair: [u32; 2], line: u64) -> Result<()> {
    if pairs.len() == MAX_SQUARES {
        return Err(error_at(line, "a list holds at most 100,000,000 squares"));
    }
    memory::push(pairs, pair)
}

/// Reads the squares of one line or one list, or of all the lines if each has one square. After
/// a board of squares, `in_series`, lines are known to be boards.
pub(super) fn read<R: Read>(rows: &mut Rows<R>, in_series: bool) -> Result<Entry> {
    let bare = rows.options().form == Some(Form::Squares);
    let (line, chess) = (rows.peek(0).line, matches!(rows.peek(0).kind, Kind::Chess));
    let belongs = |row: &Row| match row.kind {
        _ if row.gap == Gap::Break => false,
        Kind::Chess => chess,
        Kind::Pairs => !chess,
        _ => !chess && row.continues() && !row.rule && (bare || row.is_pair()),
    };
    let one_a_line = !(in_series && rows.peek(0).gap != Gap::Break) && {
        let more = (1..GLANCE).take_while(|&index| belongs(rows.peek(index))).count();
        let mut near = rows.ahead.iter().take(1 + more).enumerate();
        near.all(|(i, row)| row.width() == 2 && (i == 0 || row.gap > Gap::Joined))
    };

    if one_a_line {
        rows.peek(0).refuse_slip()?;
    }
    let mut pairs = Vec::new();
    let mut next = Some(rows.take()?);
    while let Some(row) = next {
        let (found, odd) = row.cells.as_chunks();
        if !odd.is_empty() || !row.marks.is_empty() || row.together {
            return Err(error_at(row.line, "a square is two numbers: a row and a column"));
        }
        found.iter().try_for_each(|&pair| push(&mut pairs, pair, row.line))?;
        // The same lone square again is the next board, as when 1 x 1 boards are listed.
        let again = |row: &Row| row.cells == pairs.as_flattened();
        next = rows.take_if(|row| match row.gap {
            Gap::Joined => belongs(row) || row.continues(),
            _ => belongs(row) && one_a_line && !again(row),
        })?;
    }
    if one_a_line {
        rows.peek(0).refuse_slip()?;
    }
    place(&pairs, chess, line, rows.options())
}

fn place(pairs: &[[u32; 2]], chess: bool, line: u64, options: &Reader) -> Result<Entry> {
    let base = options.base.unwrap_or_default();
    let square = |&[a, b]: &[u32; 2], n| match chess {
        true => ChessName { file: a, rank: b }.on_board(n),
        false => square_on_board([a.into(), b.into()], n, base),
    };
    let k = pairs.len();
    let fit = options.purpose != Purpose::Solve && pairs.iter().all(|pair| square(pair, k).is_ok());
    let Some(n) = options.size.or(fit.then_some(k)).or(chess.then_some(8)) else {
        let from_one = pairs.as_flattened().iter().all(|&i| (1..=k).contains(&(i as usize)));
        let hint = if from_one && options.base.is_none() {
            ", and --base 1 if they count from 1"
        } else {
            ""
        };
        let cause = format!("these squares do not tell the size of the board: give --size{hint}");
        return Err(error_at(line, cause));
    };
    if let Some(cause) = pairs.iter().find_map(|pair| square(pair, n).err()) {
        let hint = if options.size.is_none() { "; give --size for another board" } else { "" };
        return Err(error_at(line, cause + hint));
    }
    let squares = pairs.iter().filter_map(|pair| -> Option<Square> { square(pair, n).ok() });
    Ok(Entry::new(Board::new(n)?.with_queens(squares)?.into(), line, options))
}
