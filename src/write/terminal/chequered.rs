//! A board with one line for each row. Its squares are chequered, or lettered by their regions.

use std::io::Write;

use itertools::Itertools;

use super::cell::Cell;
use super::{Drawing, FAINT, PLAIN};
use crate::board::{Regions, Square};
use crate::error::Result;
use crate::write::Screen;
use crate::write::colouring::colours;

const LIGHT: &str = "\x1b[48;5;223m";
const DARK: &str = "\x1b[48;5;137m";

/// Whether the board fits with its labels, which have two digits, and its key.
pub(super) fn fits(n: usize, screen: Screen) -> bool {
    n < 100 && 3 * n + 8 <= screen.columns && n + 5 <= screen.rows
}

pub(super) fn write(
    drawing: &Drawing,
    regions: Option<&Regions>,
    out: &mut impl Write,
) -> Result<()> {
    let (n, faint, plain) = (drawing.n, drawing.paint(FAINT), drawing.paint(PLAIN));
    let regions = regions.map(|it| (it, drawing.shades(it), letters(it)));
    let look = |square: Square, cell: Cell| match &regions {
        Some((regions, shades, letters)) => {
            let number = regions.number(square);
            (shades[number].as_str(), lettered(cell, letters[number]))
        }
        None => {
            // As in chess, a1 is dark.
            let dark = (n - square.row + square.column) % 2 == 1;
            let ground = if dark && !drawing.printer.colour { '░' } else { ' ' };
            (drawing.paint(if dark { DARK } else { LIGHT }), cell.marks(ground))
        }
    };

    let edge = "───".repeat(n);
    drawing.header(3, out)?;
    writeln!(out, "   {faint}┌{edge}┐{plain}")?;
    for row in 0..n {
        write!(out, "{:>2} {faint}│{plain}", drawing.number(row))?;
        for (column, &cell) in drawing.cells[row * n..][..n].iter().enumerate() {
            let (shade, [left, middle, right]) = look(Square::new(row, column), cell);
            let ink = drawing.paint(if regions.is_some() { cell.region_ink() } else { cell.ink() });
            write!(out, "{shade}{ink}{left}{middle}{right}")?;
        }
        writeln!(out, "{plain}{faint}│{}{plain}", drawing.rank(row))?;
    }
    writeln!(out, "   {faint}└{edge}┘{plain}")?;
    drawing.footer(3, out)
}

/// The regions' own names if each is a plain letter or digit, and otherwise letters in their place.
fn letters(regions: &Regions) -> Vec<char> {
    let own = |number| {
        regions.name(number).chars().exactly_one().ok().filter(char::is_ascii_alphanumeric)
    };
    let names: Option<Vec<char>> = (0..regions.n()).map(own).collect();
    names.unwrap_or_else(|| colours(regions, &('A'..='Z').chain('a'..='z').collect_vec()))
}

/// The marks of `cell`, with its region's `letter` where there is room.
fn lettered(cell: Cell, letter: char) -> [char; 3] {
    match cell.marks(' ') {
        [' ', ' ', right] => [' ', letter, right],
        [' ', middle, right] => [letter, middle, right],
        marks => marks,
    }
}
