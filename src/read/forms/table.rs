//! Rows as a table: their cells without labels, and how far the table goes.

use super::prelude::*;

/// How the rows of a table are written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// A number or a letter labels each row, and the same may follow it.
    pub left: bool,
    pub right: bool,
    /// The cells have no spaces between them.
    pub is_together: bool,
}

impl Layout {
    /// The ways to take the table that starts with row `start`: as it stands, and without its labels
    /// if it may have some.
    pub fn candidates(rows: &mut Rows, start: usize) -> Vec<Layout> {
        let width = rows.peek(start).width();
        if width == 0 || width >= WIDEST {
            return Vec::new();
        }
        let top = following(rows, start, 3, |_, row| row.width() > 0);
        let top = top.iter().map(|&index| rows.seen(index));
        let steps = top.clone().map(|row| ordinal(row.cell(0))).tuple_windows();
        let mut steps = steps.map(|(above, below)| Some(below?.wrapping_sub(above?)));
        let left = matches!(steps.all_equal_value(), Ok(Some(1 | u32::MAX)));
        let right = width > 2 && top.clone().all(|row| row.cells().last() == Some(row.cell(0)));
        let is_float = |it: Cell| it.word().is_some_and(|it| it.contains('0') && it.contains('.'));
        let layout = |labels: usize| {
            let first = rows.seen(start).cells().nth(labels.min(1));
            // A lone sign between empty cells is a row of a spreadsheet.

            let is_together =
                width == 1 + labels && first.is_some_and(|it| it.length() > 1 && !is_float(it));
            Layout { left: labels > 0, right: labels > 1, is_together }
        };
        (0..=usize::from(left) + usize::from(left && right)).map(layout).collect()
    }

    /// The cells of `row` without its labels.
    pub fn cells(self, row: &Row) -> Vec<Cell<'_>> {
        let end = row.width().min(WIDEST).saturating_sub(self.right.into());
        let cells = row.cells().take(end).skip(self.left.into());
        match self.is_together {
            true => cells.flat_map(Cell::characters).take(WIDEST).collect(),
            false => cells.collect(),
        }
    }
}

/// The places of up to `most` rows from `start` that follow each other and `fit`, which is also told
/// how many there are so far. Rules between them are stepped over.
pub(super) fn following(
    rows: &mut Rows,
    start: usize,
    most: usize,
    mut fits: impl FnMut(usize, &Row) -> bool,
) -> Vec<usize> {
    let (mut places, mut indices) = (Vec::new(), start..start + 2 * most + 2);
    while let Some(index) = indices.next().filter(|_| places.len() < most) {
        let row = rows.peek(index);
        if !(row.continues() || index == start) || !row.is_rule() && !fits(places.len(), row) {
            break;
        }
        places.extend((!row.is_rule()).then_some(index));
    }
    places
}

/// The place of a label in its order: `3`, `3.`, `V3` and `c` are all third.
fn ordinal(cell: Cell) -> Option<u32> {
    match cell {
        Cell::Sign(letter) => letter.is_ascii_alphabetic().then_some(letter as u32 & 31),
        Cell::Word(word) => Cell::Word(word.trim_start_matches(char::is_alphabetic)).number(),
        Cell::Number(number) => Some(number),
    }
}

/// How many columns `row` labels, with or without something in the corner.
pub(super) fn labelled_columns(row: &Row) -> Option<usize> {
    let has_corner = row.width() > 0 && ordinal(row.cell(0)).is_none_or(|place| place > 1);
    let mut places = row.cells().skip(has_corner.into()).map(ordinal);
    let first = places.next().flatten().filter(|&first| first <= 1)?;
    let counts_up = places.zip(first + 1..).all(|(place, next)| place == Some(next));
    let is_vector = has_corner && row.cell(0).is_entry();
    Some(row.width() - usize::from(has_corner)).filter(|&n| counts_up && n > 1 && !is_vector)
}

/// Whether `cells` holds each of 0 to n - 1, or each of 1 to n.
pub(super) fn is_permutation(cells: &[u32]) -> bool {
    let (first, n) = (u32::from(!cells.contains(&0)), cells.len() as u64);
    let mut places = cells.iter().map(|&cell| u64::from(cell - first));
    crate::board::BitSet::new(n).is_ok_and(|mut seen| places.all(|at| at < n && seen.insert(at)))
}

/// The same, for the rows or the columns of some squares.
pub(super) fn covers(squares: &[[u32; 2]], coordinate: usize) -> bool {
    memory::collect(squares.iter().map(|pair| pair[coordinate])).is_ok_and(|it| is_permutation(&it))
}

/// The same, for cells that may be no numbers.
pub(super) fn are_permutation<'a>(cells: impl IntoIterator<Item = Cell<'a>>) -> bool {
    let numbers: Option<Vec<_>> = cells.into_iter().map(Cell::number).collect();
    numbers.is_some_and(|numbers| is_permutation(&numbers))
}
