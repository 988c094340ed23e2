//! Grids of marks. Rows are taken as they come, and only what is not empty is kept.

use std::io::Read;
use std::ops::Range;

use super::cell::{BLANK, BLOCK, DASH, DOT, Marks, OPEN, QUEEN, STAR};
use super::options::{Mark, Purpose, Reader};
use super::row::{Gap, Heading, Kind, Row};
use super::rows::{GLANCE, Rows};
use super::{Entry, MAX_GRID, error_at, quote};
use crate::board::{Puzzle, Square};
use crate::error::{Error, Result};
use crate::memory;

pub(super) const TOO_WIDE: &str =
    "a grid has at most 10,000 columns; write a larger board as a vector";

/// How a grid is written, as its first rows show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Numbers label the rows on this side.
    pub left: bool,
    pub right: bool,
    /// Its empty squares are empty cells, as a spreadsheet saves them.
    pub sheet: bool,
    pub together: bool,
    pub marks: Marks,
}

impl Style {
    /// The cells of `row` without its labels.
    pub fn squares(self, row: &Row) -> &[u32] {
        let end = row.width().saturating_sub(self.right.into());
        row.cells.get(self.left.into()..end).unwrap_or_default()
    }

    /// Whether a row like `-----` is written as the rows of this grid are.
    pub fn holds(self, rule: &Row) -> bool {
        self.together && !(rule.marks.has(DASH) && self.marks.has(DOT))
    }
}

pub(super) fn read<R: Read>(rows: &mut Rows<R>, style: Style) -> Result<Entry> {
    let line = rows.peek(0).line;
    let mut grid = Grid::default();
    let n = if style.sheet { grid.read_sheet(rows, style)? } else { grid.read_full(rows, style)? };
    grid.finish(n, line, rows.options())
}

/// Squares of one kind, as runs along rows, so that a grid full of `*` takes little room.
#[derive(Default)]
struct Runs(Vec<(u16, Range<u16>)>);

impl Runs {
    fn push(&mut self, row: usize, column: usize) -> Result<()> {
        let (row, column) = (row as u16, column as u16);
        match self.0.last_mut() {
            Some((last, run)) if *last == row && run.end == column => run.end += 1,
            _ => memory::push(&mut self.0, (row, column..column + 1))?,
        }
        Ok(())
    }

    fn squares(&self, top: usize) -> impl Iterator<Item = Square> {
        self.0.iter().flat_map(move |(row, run)| {
            run.clone().map(move |column| Square::new(top + usize::from(*row), column.into()))
        })
    }
}

#[derive(Default)]
struct Grid {
    queens: Runs,
    blocks: Runs,
    stars: Runs,
    any_empty: bool,
    /// Empty rows above the first that was read.
    top: usize,
}

impl Grid {
    /// Reads a grid that spells out every square, and returns its side.
    fn read_full<R: Read>(&mut self, rows: &mut Rows<R>, style: Style) -> Result<usize> {
        let first = rows.peek(0);
        let (line, width, n) = (first.line, first.width(), style.squares(first).len());
        if n == 0 {
            return Err(error_at(line, "this row of the grid has no cells"));
        }
        let (mut count, mut spaced) = (0, false);
        while count < n {
            let Some(row) = rows.take_if(|row| count == 0 || row.continues())? else {
                return Err(too_short(rows, line, count, n));
            };
            if row.rule && count > 0 && !(row.width() == width && style.holds(&row)) {
                continue;
            }
            if row.width() != width {
                let (row_number, cells) = (count + 1, style.squares(&row).len());
                let cause = format!(
                    "row {row_number} of the grid has {cells} cells, but the first has {n}"
                );
                return Err(error_at(row.line, cause));
            }
            rows.scanner.tokens.source.progress();
            spaced |= count > 0 && row.gap == Gap::Blank;
            self.add(count, 0, &row, style)?;
            count += 1;
        }
        // A labelled row too many would otherwise pass for a vector.
        let next = rows.peek(0);
        let alike = next.continues() && next.gap == Gap::Line && next.width() == width;
        if style.left && alike && !next.rule && !next.counts_up() {
            let extra = next.line;
            if !rows.peek(n.min(GLANCE) - 1).continues() {
                return Err(error_at(extra, format!("the grid has {n} columns but more rows")));
            }
        }
        // A grid that lacks a row would otherwise borrow one from the grid below it.
        if spaced {
            let next = rows.peek(0);
            if next.continues()
                && next.gap == Gap::Line
                && next.width() == width
                && !next.counts_up()
            {
                let cause =
                    format!("the empty lines do not part these rows into grids of {n} rows");
                return Err(error_at(line, cause));
            }
        }
        Ok(n)
    }

    /// Reads a grid whose empty squares are empty cells, and returns its side. Separators may go
    /// beyond the board, both to the right and as empty rows above and below.
    fn read_sheet<R: Read>(&mut self, rows: &mut Rows<R>, style: Style) -> Result<usize> {
        let size = rows.options().size;
        let (line, above) = (rows.peek(0).line, rows.peek(0).skipped.empty_above);
        let heading = rows.peek(0).skipped.heading;
        let (mut height, mut width, mut used) = (0, 0, 0);
        let mut next = Some(rows.take()?);
        while let Some(row) = next {
            let lead = if style.left { 0 } else { row.lead };
            height += if height == 0 { 0 } else { row.skipped.empty_above };
            used = used.max(lead + style.squares(&row).len());
            width = width.max(lead + style.squares(&row).len() + row.trail);
            self.add(height, lead, &row, style)?;
            height += 1;
            while rows.peek(0).rule {
                rows.take()?;
            }
            let side = size.unwrap_or(width);
            next =
                rows.take_if(|row| row.continues() && height + row.skipped.empty_above < side)?;
        }
        let below = rows.peek(0).skipped.empty_below_last;
        let total = above + height + below;
        let complete = height > 3 && height == used && self.queens.squares(0).count() == height;
        let n = size.unwrap_or(if complete && total != width { height } else { width.min(total) });
        self.top = match n.checked_sub(height) {
            Some(_) if used > n => return Err(too_short(rows, line, total, width)),
            Some(0) => 0,
            Some(_) if above == 0 || total <= n => above,
            Some(spare) if below == 0 => spare,
            _ => return Err(error_at(line, "the empty rows leave open where this grid starts")),
        };
        // A smaller board is right only if the rest of the width is padding.
        if size.is_none() && n < width {
            let damaged = Heading { lead: n, words: 1 };
            if width == total + 1 && [heading, rows.peek(0).skipped.heading].contains(&damaged)
                || goes_on_below_title(rows, width, width.saturating_sub(total))
            {
                return Err(too_short(rows, line, total, width));
            }
        }
        Ok(n)
    }

    /// Takes the cells of `row` as row `index`, from column `lead`.
    fn add(&mut self, index: usize, lead: usize, row: &Row, style: Style) -> Result<()> {
        let cells = style.squares(row);
        if index >= MAX_GRID || lead + cells.len() > MAX_GRID {
            return Err(error_at(row.line, TOO_WIDE));
        }
        if row.marks.has(OPEN) {
            return Err(error_at(row.line, "`?`, `None` and `-1` are not marks of a grid"));
        }
        self.any_empty |= style.sheet && row.has_blanks();
        for (column, &cell) in (lead..).zip(cells) {
            match cell {
                0 | DASH | DOT | BLANK => self.any_empty = true,
                1 | QUEEN => self.queens.push(index, column)?,
                BLOCK => self.blocks.push(index, column)?,
                STAR => self.stars.push(index, column)?,
                number => {
                    let cause =
                        format!("this line mixes the number {number} with the marks of a grid");
                    return Err(error_at(row.line, cause));
                }
            }
        }
        Ok(())
    }

    fn finish(self, n: usize, line: u64, options: &Reader) -> Result<Entry> {
        let Some(mark) = options.mark.or_else(|| self.infer_mark(n, options.purpose)) else {
            let cause = "`*`, `x` and `X` can mean a queen, a blocked square or an empty one: say \
                         which with --mark queen, --mark blocked or --mark empty";
            return Err(error_at(line, cause));
        };
        let stars = |meant| self.stars.squares(self.top).take_while(move |_| mark == meant);
        let puzzle = Puzzle::new(n)?
            .with_queens(self.queens.squares(self.top).chain(stars(Mark::Queen)))?
            .with_blocks(self.blocks.squares(self.top).chain(stars(Mark::Blocked)))?;
        Ok(Entry::new(puzzle, line, options))
    }

    fn infer_mark(&self, n: usize, purpose: Purpose) -> Option<Mark> {
        if self.stars.0.is_empty() {
            Some(Mark::Empty)
        } else if purpose == Purpose::Solve {
            None
        } else if self.queens.0.is_empty() {
            self.stars.squares(self.top).map(|square| square.row).eq(0..n).then_some(Mark::Queen)
        } else {
            (!self.any_empty).then_some(Mark::Empty)
        }
    }
}

/// Whether a title is followed by just the `missing` rows of a sheet that is `width` wide, and
/// they are too wide to be a board of their own.
fn goes_on_below_title<R: Read>(rows: &mut Rows<R>, width: usize, missing: usize) -> bool {
    let (mut height, mut used) = (0, 0);
    for index in 0..=missing {
        let row = rows.peek(index);
        let in_sheet =
            matches!(row.kind, Kind::Cells) && row.lead + row.width() + row.trail == width;
        if !in_sheet || (index == 0) != (row.gap == Gap::Break) {
            break;
        }
        height += 1 + row.skipped.empty_above;
        used = used.max(row.lead + row.width());
    }
    height == missing && used > height
}

/// The error for a grid that ends early. The likeliest cause is a row that passed for a title.
fn too_short<R: Read>(rows: &Rows<R>, line: u64, count: usize, n: usize) -> Error {
    let noun = if count == 1 { "row" } else { "rows" };
    let cause = format!("the grid has {n} columns but {count} {noun}");
    match rows.ahead.front().and_then(|next| next.skipped.title.as_deref()) {
        Some((at, word)) => error_at(line, format!("{cause}, before {} on line {at}", quote(word))),
        None => error_at(line, cause),
    }
}
