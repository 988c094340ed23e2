//! Tables that are not written a row to a line. They are put back as rows, for the next recognisers.

use itertools::Either;

use super::legend::Legend;
use super::prelude::*;
use super::table::following;

type Table<'a> = Vec<Vec<Cell<'a>>>;

pub(super) fn unpack(rows: &mut Rows, context: &Context) -> Recognised {
    let (row, is_table) =
        (rows.peek(0), context.allows(Form::Grid) || context.allows(Form::Regions));
    if !is_table || row.is_unpacked || !(1..=WIDEST).contains(&row.width()) {
        return Ok(None);
    }
    let height = side_by_side(rows);
    let row = rows.seen(0);
    let mut unpacked = Vec::new();
    let mut add = |at: usize, line: u64, cells: &mut dyn Iterator<Item = Cell>| {
        let gap = if at == 0 { Gap::Break } else { Gap::Joined };
        memory::push(&mut unpacked, Row::of_cells(cells, line, gap)?)
    };
    if let Some(n) = height {
        for (board, at) in itertools::iproduct!(0..row.width(), 0..n) {
            add(at, rows.seen(at).line, &mut rows.seen(at).cell(board).characters())?;
        }
    } else if let Some(table) = strings(row, context)? {
        for (at, cells) in table.into_iter().enumerate() {
            add(at, row.line, &mut cells.into_iter())?;
        }
    } else if let Some(n) = flat_side(row, context) {
        let mut cells = flat_cells(row);
        (0..n).try_for_each(|at| add(at, row.line, &mut cells.by_ref().take(n)))?;
    }
    if unpacked.is_empty() {
        return Ok(None);
    }
    rows.skip(height.unwrap_or(1))?;

    rows.put_back(unpacked);
    Ok(Some(Found::Nothing))
}

/// The side of grids such as `.Q..  ..Q.`, which stand next to each other.
fn side_by_side(rows: &mut Rows) -> Option<usize> {
    let first = rows.peek(0);
    let (boards, n) = (first.width(), first.cell(0).length());
    let is_spaced = first.separators().iter().all(|it| b" \t".contains(it));
    let is_row = |cell: Cell| cell.length() == n && cell.characters().all(Cell::is_sign);
    let fits = |_, row: &Row| row.width() == boards && row.depth == 0 && row.cells().all(is_row);
    let may_be = boards > 1 && (4..=MAX_GRID).contains(&n) && (is_spaced || boards != n);
    (may_be && following(rows, 0, n, fits).into_iter().eq(0..n)).then_some(n)
}

/// A row whose words are the rows of a table: `[".Q..", "...Q", ...]` or `AABB/CABB/CCDD/CCDD`.
fn strings<'a>(row: &'a Row, context: &Context) -> Result<Option<Table<'a>>> {
    let words = match row.only_cell() {
        Some(Cell::Word(word)) => word.split('/').map(Cell::of_text).take(WIDEST).collect_vec(),
        _ => row.cells().collect(),
    };
    let n = words.len();
    let is_small_vector = n < 4 && !row.is_quoted && row.numbers().is_some();
    if !(2..=MAX_GRID).contains(&n) || is_small_vector || words[0].pieces(n).len() < 2 {
        return Ok(None);
    }
    memory::ensure_spare::<Cell>(words.iter().map(|word| word.length().min(WIDEST)).sum())?;
    let table: Table = words.iter().map(|word| word.pieces(n)).collect();
    let is_square = table.iter().all(|cells| cells.len() == n);
    let is_list = row.bracket.is_some() && !words.iter().any(|word| word.is_entry());
    if table.iter().flatten().all(|cell| cell.is_sign()) {
        let is_grid = is_square || is_list && !words.iter().any(|word| word.is_sign());
        return Ok(is_grid.then_some(table));
    }
    // A row of region names repeats its words, and rows of a puzzle seldom all do.
    let names = table.iter().flatten().unique().count();
    let is_puzzle = names == n && (n > 2 || row.is_quoted) && !words.iter().all_equal();
    let is_mistyped = is_list && row.is_quoted && row.gap == Gap::Break && names < 2 * n && n > 2;
    let is_open_rows = words.iter().all(|word| word.entry() == Some(OPEN_ROW));
    let fits = is_square && !is_open_rows && context.options.size.is_none_or(|size| size == n);
    let is_table = fits && (is_puzzle || is_mistyped || Legend::from_shape(&table).is_some());
    Ok(is_table.then_some(table))
}

/// The cells of a row, or the characters of its only one.
fn flat_cells(row: &Row) -> impl Iterator<Item = Cell<'_>> + Clone {
    row.only_cell().map_or(Either::Left(row.cells()), |word| Either::Right(word.characters()))
}

/// The side of the table, if the row holds all of its squares.
fn flat_side(row: &Row, context: &Context) -> Option<usize> {
    let (cells, count) = (flat_cells(row), flat_cells(row).count());
    let n = Some(count.isqrt()).filter(|&n| n > 2 && n * n == count)?;
    let queens = cells.clone().filter(|cell| cell.is_queen()).count();
    let is_table = match context.is_told(Form::Regions) {
        true => cells.unique().count() == n && context.side().is_none_or(|side| side == n),
        false => queens.abs_diff(n) <= n / 4 && cells.clone().all(Cell::is_sign),
    };
    let may_be_row = n == 3 && row.bracket.is_none() && !context.is_told(Form::Regions);
    (is_table && !may_be_row).then_some(n)
}
