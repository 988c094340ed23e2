//! A region puzzle with a border round each region, so that it reads without colour.

use std::io::Write;

use super::cell::Cell;
use super::{Drawing, FAINT, PLAIN};
use crate::board::{Regions, Square};
use crate::error::Result;
use crate::write::Screen;

/// By the borders that meet there: 1 from above, 2 from below, 4 from the left, 8 from the right.
const JUNCTIONS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// Whether the board fits with its labels and its key.
pub(super) fn fits(n: usize, screen: Screen) -> bool {
    n > 0 && 4 * n + 7 <= screen.columns && 2 * n + 4 <= screen.rows
}

pub(super) fn write(drawing: &Drawing, regions: &Regions, out: &mut impl Write) -> Result<()> {
    let (n, faint, plain) = (drawing.n, drawing.paint(FAINT), drawing.paint(PLAIN));
    let shades = drawing.shades(regions);
    // The regions round the top left corner of a square, in reading order. Outside there is none.
    let around = |row: usize, column: usize| {
        [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| {
            let square = Square::new(row.checked_sub(up)?, column.checked_sub(left)?);
            (square.row < n && square.column < n).then(|| regions.number(square))
        })
    };
    // Between two squares lies a border, or else more of their region.
    let between = |first: Option<usize>, second, border: &str| match first {
        Some(number) if first == second => {
            format!("{}{}{plain}", shades[number], " ".repeat(border.chars().count()))
        }
        _ => border.to_owned(),
    };

    drawing.header(4, out)?;
    for row in 0..=n {
        write!(out, "   ")?;
        for column in 0..=n {
            let [a, b, c, d] = around(row, column);
            let arms = [b != d, a != c, c != d, a != b];
            let junction = arms.into_iter().fold(0, |bits, arm| 2 * bits + usize::from(arm));
            let inside = d.filter(|_| junction == 0);
            write!(out, "{}", between(inside, d, &JUNCTIONS[junction].to_string()))?;
            if column < n {
                write!(out, "{}", between(b, d, "───"))?;
            }
        }
        writeln!(out)?;
        if row == n {
            break;
        }
        write!(out, "{:>2} ", drawing.number(row))?;
        for (column, &cell) in drawing.cells[row * n..][..n].iter().enumerate() {
            let [.., before, own] = around(row, column);
            let shade = &shades[regions.number(Square::new(row, column))];
            let marks =
                if matches!(cell, Cell::Empty) { [' ', '·', ' '] } else { cell.marks(' ') };
            let (ink, marks) = (drawing.paint(cell.region_ink()), String::from_iter(marks));
            write!(out, "{}{shade}{ink}{marks}{plain}", between(before, own, "│"))?;
        }
        writeln!(out, "│{faint}{}{plain}", drawing.rank(row))?;
    }
    drawing.footer(4, out)
}
