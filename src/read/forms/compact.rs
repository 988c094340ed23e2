//! The answer to a compact model. It has only the open squares, so the puzzle supplies the fixed queens.

use super::prelude::*;
use crate::board::Remainder;

const NEEDS_PUZZLE: &str =
    "this answers a compact model, which leaves out a part of its puzzle: give {}";
const OTHER_PUZZLE: &str =
    "this fits only the compact model of another puzzle; give exactly the one that was exported";

/// Whether these values of numbered variables are a compact model's. In a whole model, they would put
/// two queens in one row.
pub(super) fn is_marked(values: &[bool]) -> bool {
    values.starts_with(&[true, true])
}

/// The open squares follow the mark in reading order, and other variables may follow them.
pub(super) fn by_number(values: &[bool], line: u64, context: &Context) -> Result<Entry> {
    let puzzle = puzzle(line, context)?;
    let remainder = Remainder::of(puzzle)?.filter(|it| it.open_rows() < values.len());
    let Some(remainder) = remainder else { return refuse(line, OTHER_PUZZLE) };
    let (mut values, mut queens) = (values[2..].iter(), Vec::new());
    for square in remainder.open_squares() {
        let Some(&has_queen) = values.next() else { return refuse(line, OTHER_PUZZLE) };
        queens.extend(has_queen.then_some(square));
    }
    // Under the numbers of another puzzle, the queens would fall anywhere.
    if !queens.iter().map(|queen| queen.row).eq(remainder.rows()) {
        return refuse(line, OTHER_PUZZLE);
    }
    Ok(context.entry(puzzle.board().clone().with_queens(queens)?, line))
}

/// The model has said that it leaves out so many `fixed` queens.
pub(super) fn by_name(
    queens: &[[u32; 2]],
    fixed: usize,
    line: u64,
    context: &Context,
) -> Result<Entry> {
    let board = puzzle(line, context)?.board();
    if board.queens().count() != fixed
        || queens.iter().flatten().any(|&it| it as usize >= board.n())
    {
        return refuse(line, OTHER_PUZZLE);
    }
    let queens = queens.iter().map(|&[row, column]| (row as usize, column as usize));
    Ok(context.entry(board.clone().with_queens(queens)?, line))
}

fn puzzle(line: u64, context: &Context) -> Result<&Puzzle> {
    let lack = || Error::read(line, advise(NEEDS_PUZZLE, [Setting::Puzzle.any()]));
    context.options.puzzle.as_deref().ok_or_else(lack)
}
