//! From columns or squares to a board: its size, and whether they count from 0 or 1.

use super::compact;
use super::prelude::*;
use super::table::is_permutation;

const VECTOR_FROM_ONE: &str =
    "the vector holds its own length and no 0, so it is read as counting from 1";
const SQUARES_FROM_ONE: &str =
    "the squares reach the size of the board and have no 0, so they are read as counting from 1";
const CHESSBOARD: &str = "the squares are read on the 8 x 8 board; {} says otherwise";
const ZEROS: &str = "0 may stand for an open row here, and the first number for the size: give \
                     {} and only the columns if so, or {} if each 0 is a queen";
const BULLET: &str = "the first `-` is read as an open row; remove it if it is a bullet";
const FLAT: &str = "this may be a table of regions on one line: give {} or {}";

pub(super) type Pair = [u32; 2];

/// Appends a square, up to as many as the largest grid has.
pub(super) fn push(pairs: &mut Vec<Pair>, pair: Pair, line: u64) -> Result<()> {
    if pairs.len() == MAX_GRID * MAX_GRID {
        return refuse(line, "a list holds at most 100,000,000 squares");
    }
    memory::push(pairs, pair)
}

pub(super) fn vector(mut cells: Vec<u32>, line: u64, context: &Context) -> Result<Entry> {
    let (n, told) = (cells.len(), context.options.base);
    let note = doubt(&mut cells, line, context)?;
    // As a signed number an open row is -1. Without a branch, this loop is vectorised.
    let widen = |(least, most): (u32, i32), &it: &u32| (least.min(it), most.max(it as i32));
    let (least, most) = cells.iter().fold((OPEN_ROW, -1), widen);
    let is_from_one = told.is_none() && n > 1 && least > 0 && most as usize == n;
    let base = if is_from_one { Base::One } else { told.unwrap_or_default() };
    match &mut cells[..] {
        // The 1 x 1 board, from either base.
        [lone @ (0 | 1)] => *lone = 0,
        cells => count_from_zero(cells, base, line)?,
    }
    let note = note.or(is_from_one.then_some(VECTOR_FROM_ONE));
    Ok(Entry::new(Board::from_vector(cells), line, Some(base)).with_note(note))
}

/// Looks for the signs that a vector was meant as something else, and refuses it or gives a note.
fn doubt(cells: &mut [u32], line: u64, context: &Context) -> Result<Option<&'static str>> {
    let n = cells.len();
    if !(4..=MAX_GRID).contains(&n) || context.options.form.is_some() {
        return Ok(None);
    }
    let zeros = cells.iter().filter(|&&cell| cell == 0).count();
    let has_size = cells[0] as usize == n - 1;
    let flat = || advise(FLAT, Setting::Form.to_each([Form::Regions, Form::Vectors]));
    let is_rest_whole = n > 4 && (has_size || cells[0] == OPEN_ROW) && is_permutation(&cells[1..]);
    let is_sparse = |skipped| cells[skipped..].iter().filter(|&&cell| cell != 0).all_unique();
    match context.options.base {
        _ if zeros == 0 && has_size && is_rest_whole => {
            Ok(Some("the first number is read as a column; remove it if it is the size"))
        }
        _ if cells[0] == OPEN_ROW && is_rest_whole && !context.is_to_solve() => Ok(Some(BULLET)),
        _ if !context.is_to_solve() || cells.contains(&OPEN_ROW) => Ok(None),
        Some(Base::One) if zeros > 0 && is_sparse(0) => {
            cells.iter_mut().filter(|cell| **cell == 0).for_each(|cell| *cell = OPEN_ROW);
            Ok(Some("the columns count from 1, so each 0 is read as an open row"))
        }
        None if zeros > 1 && has_size && is_sparse(1) => {
            refuse(line, advise(ZEROS, Setting::Base.to_each([1, 0])))
        }
        None if zeros > 2 && is_sparse(0) => Ok(Some("each 0 is a queen; write - for an open row")),
        _ if n > 9 && cells.iter().unique().count().pow(2) == n => refuse(line, flat()),
        _ => Ok(None),
    }
}

/// Checks that the columns, which count from `base`, are on the board, and counts them from 0.
pub(super) fn count_from_zero(cells: &mut [u32], base: Base, line: u64) -> Result<()> {
    let (n, first) = (cells.len() as u32, base.offset() as u32);
    let is_off = |cell: u32| cell != OPEN_ROW && cell.wrapping_sub(first) >= n;
    if cells.iter().fold(false, |any, &cell| any | is_off(cell)) {
        let at = cells.iter().position(|&cell| is_off(cell)).unwrap_or_default();
        let (column, row, last) = (cells[at], at + base.offset(), n - 1 + first);

        let board = format!("the {n} x {n} board, whose columns run from {first} to {last}");
        return refuse(line, format!("column {column} in row {row} is off {board}"));
    } else if base == Base::One {
        cells.iter_mut().for_each(|cell| *cell -= u32::from(*cell != OPEN_ROW));
    }
    Ok(())
}

/// Squares as a text gives them.
#[derive(Default)]
pub(super) struct Squares {
    pub queens: Vec<Pair>,
    pub blocks: Vec<Pair>,
    /// They are the files and ranks of chess names.
    pub is_chess: bool,
    /// What the text itself shows.
    pub side: Option<usize>,
    pub base: Option<Base>,
}

impl Squares {
    pub fn into_entry(self, line: u64, context: &Context) -> Result<Entry> {
        let (k, all) = (self.queens.len(), || self.queens.iter().chain(&self.blocks));
        // A lone number above them is their size, unless it is how many they are.
        let number = context.number.map(|it| it.value).filter(|&n| n > k && n > 3);
        let stated = self.side.or(context.side()).or(number);
        let (&least, &most) = all().flatten().minmax().into_option().unwrap_or((&0, &0));
        let told = self.base.or(context.options.base);
        let reaches_side = least > 0 && most as usize == stated.unwrap_or(k);
        let is_from_one = told.is_none() && !self.is_chess && reaches_side;
        let base = if is_from_one { Base::One } else { told.unwrap_or_default() };
        let square = |&[a, b]: &Pair, n| match self.is_chess {
            true => ChessName { file: a, rank: b }.on_board(n),
            false => Square::counted_from(base, [a.into(), b.into()], n),
        };
        let is_finished = !context.is_to_solve() && all().all(|it| square(it, k).is_ok());
        let Some(n) = stated.or(is_finished.then_some(k)).or(self.is_chess.then_some(8)) else {
            return refuse(line, ask_size("these squares do not tell the board's size: give {}"));
        };
        if let Some(cause) = all().find_map(|pair| square(pair, n).err()) {
            let hint = || ask_size(format!("{cause}; give {{}} for another board"));
            return if stated.is_some() { refuse(line, cause) } else { refuse(line, hint()) };
        }
        let puzzle = Puzzle::new(n)?
            .with_queens(self.queens.iter().flat_map(|pair| square(pair, n)))?
            .with_blocks(self.blocks.iter().flat_map(|pair| square(pair, n)))?;
        // Facts keep their own base, but messages follow the option.
        let base = if self.base.is_some() { context.options.base } else { Some(base) };
        let has_number = |title: &Row| title.text().contains(char::is_numeric);
        let is_guess = stated.is_none() && !is_finished && context.title.iter().any(has_number);
        let note =
            is_guess.then(|| ask_size(CHESSBOARD)).or(is_from_one.then(|| SQUARES_FROM_ONE.into()));
        Ok(Entry::new(puzzle, line, base).with_note(note))
    }
}

/// The 0-1 variables of a solver's answer, one for each square.
#[derive(Default)]
pub(super) struct Variables {
    queens: Vec<Pair>,
    /// The least and the greatest row or column that any of them has, and the line of the first.
    pub range: Option<(u32, u32, u64)>,
    /// The line of the first that is neither 0 nor 1.
    fraction: Option<u64>,
    /// How many fixed queens a compact model leaves out, and the line that says so.
    pub fixed: Option<(usize, u64)>,
    /// Their values in order, where they have numbers in place of names.
    pub numbered: Vec<bool>,
}

impl Variables {
    pub fn add(&mut self, [row, column]: Pair, value: Option<u32>, line: u64) -> Result<()> {
        let (least, most, first) = self.range.unwrap_or((u32::MAX, 0, line));
        self.range = Some((least.min(row).min(column), most.max(row).max(column), first));
        self.fraction = self.fraction.or(value.is_none_or(|it| it > 1).then_some(line));
        if value == Some(1) { push(&mut self.queens, [row, column], line) } else { Ok(()) }
    }

    pub fn into_entry(self, context: &Context) -> Result<Entry> {
        if let Some(line) = self.fraction {
            return refuse(line, "this variable is neither 0 nor 1, as in a linear relaxation");
        }
        let (least, most, line) = self.range.unwrap_or_default();
        if compact::is_marked(&self.numbered) {
            return compact::by_number(&self.numbered, line, context);
        } else if let Some((fixed @ 1.., line)) = self.fixed {
            return compact::by_name(&self.queens, fixed, line, context);
        }
        let base = if least == 0 { Base::Zero } else { Base::One };
        let (queens, side) =
            (self.queens, Some(self.range.map_or(0, |_| most as usize + 1 - base.offset())));
        Squares { queens, side, base: Some(base), ..Squares::default() }.into_entry(line, context)
    }
}
