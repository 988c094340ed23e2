//! Tells whether a run of rows is a grid of marks or a square of regions.

use std::io::Read;

use itertools::Itertools;

use super::{LOOK_AHEAD, Layout, Previous};
use crate::read::cell::{self, DASH, DOT, Marks, OPEN};
use crate::read::grid::Style;
use crate::read::row::{Gap, Kind, Row, is_permutation};
use crate::read::rows::{GLANCE, Rows};

/// The first rows of a run of rows of one width: one more than a square needs, if it has as many.
pub(super) struct Table<'a> {
    pub rows: Vec<&'a Row>,
    /// The row that ended the run.
    next: Option<&'a Row>,
    pub marks: Marks,
}

impl<'a> Table<'a> {
    pub fn survey<R: Read>(rows: &'a mut Rows<R>, start: usize) -> Self {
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
    pub fn style(&self, headed: bool) -> Style {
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
    pub fn grid(&self, headed: bool, previous: Previous) -> Option<Style> {
        let (first, style) = (self.rows[0], self.style(headed));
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
        self.is_plain_grid(style, headed, previous).then_some(style)
    }

    /// Whether it is a grid, though it has only 0, 1, `-` and empty cells, which vectors hold too.
    fn is_plain_grid(&self, style: Style, headed: bool, previous: Previous) -> bool {
        let first = self.rows[0];
        let n = style.squares(first).len();
        let mut square = self.rows.iter().take(if style.sheet { usize::MAX } else { n });
        if !square.all(|row| cell::fit_a_grid(style.squares(row))) {
            return false;
        }
        let (count, bits) = (self.rows.len(), n > 2 && !self.marks.has(DASH));
        if style.sheet {
            count > 1
        } else if n < 2 || n == 2 && first.bracket == Some(')') {
            false
        } else if style.left || style.right {
            let one_queen =
                |row: &&Row| style.squares(row).iter().filter(|&&cell| cell == 1).count() == 1;
            headed && count >= n || bits && self.rows.iter().take(n).all(one_queen)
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
        }
    }

    /// Whether it is, or starts with, a square of numbers that are not all permutations.
    pub fn is_regions(&self) -> bool {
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
