//! Completes a puzzle by local search, which only finds, and exact search, which also refutes.
//!
//! The two take turns of growing length. Turns are counted in steps and not by the clock, so the
//! answer is the same on every run. Local search gets nowhere on a torus, so there the [`linear`]
//! solutions are tried instead.

use super::repair::Repair;
use super::{Method, Outcome, linear};
use crate::board::{Puzzle, Remainder, Rules, Solution};
use crate::check::Checker;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::random::Random;
use crate::search::{self, Finding, Grid, MAX_OPEN_ROWS};

/// Local search completes most loose puzzles within this many steps for each open row.
const FIRST_STEPS_PER_ROW: u64 = 200;

/// Exact search's first turn, and how much longer each is than the last. It starts afresh each
/// time, so fast growth keeps the waste small.
const FIRST_TURN: u64 = 1 << 22;
const GROWTH: u64 = 8;

/// Up to this many open rows exact search is the stronger, and gets most of the time.
const FEW_ROWS: u64 = 128;

/// On its own, local search gives up after this many steps, plus some for each open row.
const PATIENCE: u64 = 1 << 28;
const PATIENCE_PER_ROW: u64 = 2000;

/// Solves `puzzle` by [`Method::Local`], [`Method::Search`], or with [`Method::Auto`] both.
/// `settled_by` is kept up to date with the one that is running.
pub(crate) fn complete(
    puzzle: &Puzzle,
    method: Method,
    seed: Option<u64>,
    control: &Control,
    settled_by: &mut Method,
) -> Result<Outcome> {
    let is_torus = puzzle.rules() == Rules::Toroidal;
    let Some(remainder) = Remainder::of(puzzle)? else {
        return conflict(puzzle, control).map(Outcome::Impossible);
    };
    let rows = remainder.open_rows() as u64;
    let mut repair = match method {
        Method::Search => None,
        _ if is_torus => None,
        _ => Some(Repair::new(&remainder, seed.unwrap_or(0), control)?),
    };
    let mut local_turn = |steps, settled_by: &mut Method| {
        let Some(repair) = &mut repair else { return Ok(None) };
        *settled_by = Method::Local;
        repair.advance(steps, control)?.map(|columns| checked(columns, puzzle, control)).transpose()
    };
    // Region puzzles are made tight, and exact search settles a small one sooner than this turn.
    let is_tight = puzzle.rules() == Rules::Regions && rows <= FEW_ROWS;
    let first_steps = if is_tight { 0 } else { FIRST_STEPS_PER_ROW * rows };
    if let Some(solution) = local_turn(first_steps, settled_by)? {
        return Ok(Outcome::Solved(solution));
    }
    if let Some(reason) = search::closed_line(&remainder, control)? {
        return Ok(Outcome::Impossible(reason));
    }
    if is_torus && method == Method::Auto {
        *settled_by = Method::Construct;
        if let Some(columns) = linear::find(puzzle, seed, control)? {
            return checked(columns, puzzle, control).map(Outcome::Solved);
        } else if remainder.open_rows() > MAX_OPEN_ROWS {
            let reason = "found no solution on a straight line, and exact search takes at most \
                          4,096 open rows";
            return Ok(Outcome::Unknown { reason: reason.into(), best: None });
        }
    }
    if method == Method::Local || remainder.open_rows() > MAX_OPEN_ROWS {
        let found = local_turn(PATIENCE + PATIENCE_PER_ROW * rows, settled_by)?;
        let reason = "local search found no solution, and cannot prove that there is none".into();
        return Ok(found.map_or(Outcome::Unknown { reason, best: None }, Outcome::Solved));
    }

    *settled_by = Method::Search;
    let grid = Grid::new(&remainder, control)?;
    if let Some(reason) = search::crowded_rows(&grid, control)? {
        return Ok(Outcome::Impossible(reason));
    }
    // A turn must at least be long enough to reach the last row.
    let mut steps = FIRST_TURN.max(rows * grid.squares.len() as u64 / 16);
    let mut random = seed.map(Random::new);
    loop {
        if rows > FEW_ROWS
            && let Some(solution) = local_turn(steps, settled_by)?
        {
            return Ok(Outcome::Solved(solution));
        }
        *settled_by = Method::Search;
        match search::find(
            &grid,
            &mut grid.squares.clone(),
            grid.rows.len(),
            steps,
            random,
            control,
        )? {
            Finding::Solution(queens) => {
                let mut columns = remainder.vector()?;
                for square in queens.into_iter().map(|queen| grid.square(queen)) {
                    columns[square.row] = square.column as u32;
                }
                return checked(columns, puzzle, control).map(Outcome::Solved);
            }
            Finding::Nothing => {
                return Ok(Outcome::Impossible("a complete search found no solution".into()));
            }
            Finding::OutOfSteps => {}
        }
        if let Some(solution) = local_turn(steps / GROWTH, settled_by)? {
            return Ok(Outcome::Solved(solution));
        }
        steps = steps.saturating_mul(GROWTH);
        random = Some(Random::new(seed.unwrap_or(0) ^ steps));
    }
}

/// Why the fixed queens of a puzzle without a [`Remainder`] cannot stay.
pub(super) fn conflict(puzzle: &Puzzle, control: &Control) -> Result<Message> {
    let verdict = Checker::new().control(control.clone()).check_against(puzzle.board(), puzzle)?;
    Ok(verdict.reason().expect("the fixed queens conflict").clone())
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
