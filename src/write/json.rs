//! A board as one JSON object on one line.

use std::io::Write;

use super::{Printer, VectorLayout, vector};
use crate::board::{Board, Diagonal, OPEN_ROW, Puzzle, Square};
use crate::control::Control;
use crate::error::Result;

const PAIRS_BETWEEN_POLLS: usize = 1 << 14;

pub(super) fn layout(n: usize, copies: Option<usize>) -> VectorLayout {
    let close = match copies {
        Some(copies) => format!("],\"copies\":{copies}}}\n"),
        None => "]}\n".to_owned(),
    };
    VectorLayout { open: format!("{{\"n\":{n},\"columns\":["), separator: ",", close, offset: 0 }
}

/// An answer to the puzzle is written alone. Anything else keeps the puzzle's constraints, so that
/// it reads back as the same puzzle.
pub(super) fn write(
    board: &Board,
    puzzle: &Puzzle,
    copies: Option<usize>,
    printer: &Printer,
    out: &mut impl Write,
) -> Result<()> {
    let (n, control) = (board.n(), &printer.control);
    let pair = |square: Square| [square.row, square.column];
    if !is_full(board) {
        write!(out, "{{\"n\":{n}")?;
        write_pairs("queens", board.queens().map(pair), control, out)?;
    } else if board == puzzle.board() && copies.is_none() {
        vector::write(board, &VectorLayout { close: "]".into(), ..layout(n, None) }, printer, out)?;
    } else {
        return vector::write(board, &layout(n, copies), printer, out);
    }
    if puzzle.blocks().len() > 0 {
        write_pairs("blocks", puzzle.blocks().map(pair), control, out)?;
    }
    if puzzle.banned_diagonals().len() > 0 {
        let diagonals = puzzle.banned_diagonals().map(|diagonal| match diagonal {
            Diagonal::Rising(number) => [number, 1],
            Diagonal::Falling(number) => [number, 0],
        });
        write_pairs("diagonals", diagonals, control, out)?;
    }
    Ok(out.write_all(b"}\n")?)
}

/// Whether each row has exactly one queen.
fn is_full(board: &Board) -> bool {
    match board.as_vector() {
        Some(columns) => !columns.contains(&OPEN_ROW),
        None => board.queens().map(|queen| queen.row).eq(0..board.n()),
    }
}

fn write_pairs(
    key: &str,
    pairs: impl Iterator<Item = [usize; 2]>,
    control: &Control,
    out: &mut impl Write,
) -> Result<()> {
    write!(out, ",\"{key}\":[")?;
    for (i, [first, second]) in pairs.enumerate() {
        write!(out, "{}[{first},{second}]", if i == 0 { "" } else { "," })?;
        if (i + 1).is_multiple_of(PAIRS_BETWEEN_POLLS) {
            control.check()?;
        }
    }
    Ok(out.write_all(b"]")?)
}
