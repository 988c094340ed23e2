//! What stands on each square, and the marks for it. Colour only repeats what the marks say.

use itertools::Itertools;

use crate::board::{Board, Puzzle, Square};
use crate::error::Result;
use crate::write::conflicts::{Conflicts, attacked};

const BLACK: &str = "\x1b[38;5;16m";
const BLUE: &str = "\x1b[38;5;19m";
const RED: &str = "\x1b[38;5;160m";
const DARK_RED: &str = "\x1b[38;5;124m";
const GREY: &str = "\x1b[38;5;239m";

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Empty,
    Attacked,
    Blocked,
    /// A queen is at fault if another attacks it or its square is blocked.
    Queen {
        given: bool,
        at_fault: bool,
    },
}

impl Cell {
    /// Three characters, in which `ground` shows the shade of the square.
    pub(super) fn marks(self, ground: char) -> [char; 3] {
        match self {
            Cell::Empty => [ground; 3],
            Cell::Attacked => [ground, '×', ground],
            Cell::Blocked => [ground, '#', ground],
            Cell::Queen { given, at_fault } => {
                let (left, right) = if given { ('[', ']') } else { (' ', ' ') };
                [left, '♛', if at_fault { '!' } else { right }]
            }
        }
    }

    pub(super) fn ink(self) -> &'static str {
        match self {
            Cell::Empty => "",
            Cell::Attacked | Cell::Blocked => GREY,
            Cell::Queen { at_fault: true, .. } => RED,
            Cell::Queen { given: true, .. } => BLUE,
            Cell::Queen { .. } => BLACK,
        }
    }

    /// The ink on a region's colour, which may be a pink. There an empty square has a mark too.
    pub(super) fn region_ink(self) -> &'static str {
        match self {
            Cell::Empty => GREY,
            Cell::Queen { at_fault: true, .. } => DARK_RED,
            _ => self.ink(),
        }
    }

    /// What the key has to explain about this cell.
    fn key(self) -> impl Iterator<Item = &'static str> {
        let entries = [
            (matches!(self, Cell::Queen { given: true, .. }), "[♛] given"),
            (matches!(self, Cell::Queen { at_fault: true, .. }), "♛! in conflict"),
            (matches!(self, Cell::Attacked), "× attacked"),
            (matches!(self, Cell::Blocked), "# blocked"),
        ];
        entries.into_iter().filter_map(|(applies, words)| applies.then_some(words))
    }
}

/// Every square in reading order.
pub(super) fn cells(board: &Board, puzzle: &Puzzle, marks_attacks: bool) -> Result<Vec<Cell>> {
    let attacked = if marks_attacks { attacked(board, puzzle)? } else { Vec::new() };
    let n = board.n();
    let at_fault = Conflicts::find(&board.queens().collect_vec(), puzzle)?.at_fault;
    // Where every queen was given, there is nothing to tell apart.
    let some_placed = board != puzzle.board();
    let cell = |square: Square| match (board.has_queen(square), puzzle.is_blocked(square)) {
        (false, false) if attacked.binary_search(&square).is_ok() => Cell::Attacked,
        (false, false) => Cell::Empty,
        (false, true) => Cell::Blocked,
        (true, _) => Cell::Queen {
            given: some_placed && puzzle.board().has_queen(square),
            at_fault: at_fault.binary_search(&square).is_ok(),
        },
    };
    Ok((0..n).cartesian_product(0..n).map(Square::from).map(cell).collect())
}

/// The line that explains the marks among `cells`, which is empty if they need no words.
pub(super) fn key(cells: &[Cell]) -> String {
    cells.iter().flat_map(|cell| cell.key()).sorted().dedup().join("   ")
}
