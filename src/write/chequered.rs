//! A chequered board for a terminal. Rows and columns are numbered at the left and the top, and
//! have their chess names at the right and the bottom. Colour only repeats what the marks say.

use std::collections::HashMap;
use std::io::Write;

use itertools::Itertools;

use super::chess::{FILES, file_letter};
use super::{Printer, Screen};
use crate::board::{Board, Puzzle, Square};
use crate::error::Result;

const LIGHT: &str = "\x1b[48;5;223m";
const DARK: &str = "\x1b[48;5;137m";
const BLACK: &str = "\x1b[38;5;16m";
const BLUE: &str = "\x1b[38;5;19m";
const RED: &str = "\x1b[38;5;160m";
const GREY: &str = "\x1b[38;5;239m";
const FAINT: &str = "\x1b[2m";
const PLAIN: &str = "\x1b[0m";

/// Whether the board fits with its labels, which have two digits, and its key.
pub(super) fn fits(n: usize, screen: Screen) -> bool {
    n < 100 && 3 * n + 8 <= screen.columns && n + 5 <= screen.rows
}

#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Blocked,
    /// A queen is at fault if another attacks it or its square is blocked.
    Queen {
        given: bool,
        at_fault: bool,
    },
}

impl Cell {
    /// Three characters, in which `ground` shows the shade of the square.
    fn marks(self, ground: char) -> [char; 3] {
        match self {
            Cell::Empty => [ground; 3],
            Cell::Blocked => [ground, '#', ground],
            Cell::Queen { given, at_fault } => {
                let (left, right) = if given { ('[', ']') } else { (' ', ' ') };
                [left, '♛', if at_fault { '!' } else { right }]
            }
        }
    }

    fn ink(self) -> &'static str {
        match self {
            Cell::Empty => "",
            Cell::Blocked => GREY,
            Cell::Queen { at_fault: true, .. } => RED,
            Cell::Queen { given: true, .. } => BLUE,
            Cell::Queen { .. } => BLACK,
        }
    }

    /// What the key has to explain about this cell.
    fn key(self) -> impl Iterator<Item = &'static str> {
        let entries = [
            (matches!(self, Cell::Queen { given: true, .. }), "[♛] given"),
            (matches!(self, Cell::Queen { at_fault: true, .. }), "♛! in conflict"),
            (matches!(self, Cell::Blocked), "# blocked"),
        ];
        entries.into_iter().filter_map(|(applies, words)| applies.then_some(words))
    }
}

/// Every square in reading order.
fn cells(board: &Board, puzzle: &Puzzle) -> Vec<Cell> {
    let n = board.n();
    let lines =
        |Square { row, column }| [(0, row), (1, column), (2, row + column), (3, row + n - column)];
    let queens_on: HashMap<_, _> = board.queens().flat_map(lines).counts();
    // Where every queen was given, there is nothing to tell apart.
    let some_placed = board != puzzle.board();
    let cell = |square: Square| match (board.has_queen(square), puzzle.is_blocked(square)) {
        (false, false) => Cell::Empty,
        (false, true) => Cell::Blocked,
        (true, blocked) => Cell::Queen {
            given: some_placed && puzzle.board().has_queen(square),
            at_fault: blocked || lines(square).iter().any(|line| queens_on[line] > 1),
        },
    };
    (0..n).cartesian_product(0..n).map(Square::from).map(cell).collect()
}

pub(super) fn write(
    board: &Board,
    puzzle: &Puzzle,
    printer: &Printer,
    out: &mut impl Write,
) -> Result<()> {
    let (n, first) = (board.n(), printer.base.offset());
    let paint = |code| if printer.colour { code } else { "" };
    let (faint, plain) = (paint(FAINT), paint(PLAIN));
    let (cells, edge) = (cells(board, puzzle), "───".repeat(n));

    let numbers = (first..first + n).map(|column| format!("{column:>2}")).join(" ");
    writeln!(out, "    {numbers}\n   {faint}┌{edge}┐{plain}")?;
    for row in 0..n {
        write!(out, "{:>2} {faint}│{plain}", row + first)?;
        for (column, cell) in cells[row * n..][..n].iter().enumerate() {
            // As in chess, a1 is dark.
            let dark = (n - row + column) % 2 == 1;
            let [left, middle, right] =
                cell.marks(if dark && !printer.colour { '░' } else { ' ' });
            let (shade, ink) = (paint(if dark { DARK } else { LIGHT }), paint(cell.ink()));
            write!(out, "{shade}{ink}{left}{middle}{right}")?;
        }
        let rank = if n <= FILES { format!(" {}", n - row) } else { String::new() };
        writeln!(out, "{plain}{faint}│{rank}{plain}")?;
    }
    writeln!(out, "   {faint}└{edge}┘{plain}")?;
    if (1..=FILES).contains(&n) {
        writeln!(out, "     {faint}{}{plain}", (0..n).map(file_letter).format("  "))?;
    }
    let key = cells.iter().flat_map(|cell| cell.key()).sorted().dedup().join("   ");
    Ok(if key.is_empty() { writeln!(out) } else { writeln!(out, "    {key}\n") }?)
}
