//! Completes a puzzle by local search, which only finds, and exact search, which also refutes.
//!
//! Loose puzzles end after a short local search, and short reasons rule out many others. The rest go to
//! [`turns`]. Local search gets nowhere on a torus, so there the [`linear`] solutions are tried instead.

use super::repair::Repair;
use super::turns::{self, FEW_ROWS};
use super::{Conclusion, Method, linear};
use crate::board::{Puzzle, Reason, Remainder, Rules, Solution};
use crate::check::Checker;
use crate::error::{Error, Message, Result};
use crate::proof::Proof;
use crate::runtime::Control;
use crate::search::{self, Grid, MAX_OPEN_ROWS};

/// Local search completes most loose puzzles within this many steps for each open row.
const FIRST_STEPS_PER_ROW: u64 = 200;

/// On its own, local search gives up after this many steps, plus some for each open row.
const PATIENCE: u64 = 1 << 28;
const PATIENCE_PER_ROW: u64 = 2000;

/// Solves `puzzle` by [`Method::Local`], [`Method::Search`], or with [`Method::Auto`] both.
/// Also returns the method that had the last word. An exact search writes its steps to `proof`.
pub(crate) fn complete(
    puzzle: &Puzzle,
    method: Method,
    seed: Option<u64>,
    proof: Option<&Proof>,
    control: &Control,
) -> Result<(Conclusion, Method)> {
    let is_torus = puzzle.rules() == Rules::Toroidal;
    let Some(remainder) = Remainder::of(puzzle)? else {
        return Ok(refuted(conflict(puzzle, control)?));
    };
    let rows = remainder.open_rows() as u64;
    let mut repair = match method {
        Method::Search => None,
        _ if is_torus => None,
        _ => Some(Repair::new(&remainder, seed.unwrap_or(0), control)?),
    };
    let solved = |columns, by| Ok((Conclusion::Solved(checked(columns, puzzle, control)?), by));
    let mut local_turn = |steps| repair.as_mut().map_or(Ok(None), |it| it.advance(steps, control));
    // Region puzzles are made tight, and exact search settles a small one sooner than this turn.
    let is_tight = puzzle.rules() == Rules::Regions && remainder.open_rows() <= FEW_ROWS;
    let first_steps = if is_tight { 0 } else { FIRST_STEPS_PER_ROW * rows };
    if let Some(columns) = local_turn(first_steps)? {
        return solved(columns, Method::Local);
    }
    if let Some(reason) = search::closed_line(&remainder, control)? {
        return Ok(refuted(reason));
    }
    if is_torus && method == Method::Auto {
        if let Some(columns) = linear::find(puzzle, seed, control)? {
            return solved(columns, Method::Construct);
        } else if remainder.open_rows() > MAX_OPEN_ROWS {
            return Ok(gave_up(Reason::NoStraightLine, Method::Construct));
        }
    }
    if method == Method::Local || remainder.open_rows() > MAX_OPEN_ROWS {
        return match local_turn(PATIENCE + PATIENCE_PER_ROW * rows)? {
            Some(columns) => solved(columns, Method::Local),
            None => Ok(gave_up(Reason::LocalSearchFailed, Method::Local)),
        };
    }

    let grid = Grid::new(&remainder, control)?;
    if let Some(reason) = search::crowded_rows(&grid, control)? {
        return Ok(refuted(reason));
    }
    match turns::settle(&remainder, &grid, repair, seed, proof, control)? {
        Ok((columns, method)) => solved(columns, method),
        Err(reason) => Ok(refuted(reason)),
    }
}

fn refuted(reason: Reason) -> (Conclusion, Method) {
    (Conclusion::Impossible(reason), Method::Search)
}

fn gave_up(reason: Reason, method: Method) -> (Conclusion, Method) {
    (Conclusion::Unknown(reason, None), method)
}

/// Why the fixed queens of a puzzle without a [`Remainder`] cannot stay.
pub(super) fn conflict(puzzle: &Puzzle, control: &Control) -> Result<Reason> {
    let verdict = Checker::new().control(control.clone()).check_against(puzzle.board(), puzzle)?;
    Ok(verdict.why().expect("the fixed queens conflict").clone())
}

/// An answer is only believed once it has been checked against the puzzle.
pub(super) fn checked(columns: Vec<u32>, puzzle: &Puzzle, control: &Control) -> Result<Solution> {
    let wrong = |reason| Error::Solver(format!("the solver's answer is wrong: {reason}"));
    if columns.iter().any(|&column| column as usize >= columns.len()) {
        return Err(wrong(Message::from("a queen is off the board")));
    }
    let solution = Solution::trusted(columns);
    match Checker::new().control(control.clone()).check_against(solution.board(), puzzle)?.reason()
    {
        None => Ok(solution),
        Some(reason) => Err(wrong(reason.clone())),
    }
}
