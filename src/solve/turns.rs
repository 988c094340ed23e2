//! Gives several searches turns of growing length, until one of them settles the puzzle.
//!
//! Each is far the best on some puzzles, and nothing cheap tells which. Turns are counted in steps and
//! not by the clock, so the answer is the same on every run.

use super::Method;
use super::repair::Repair;
use crate::board::{Puzzle, Reason, Remainder};
use crate::error::Result;
use crate::proof::Proof;
use crate::runtime::{Control, Random};
use crate::search::{self, Diver, Finding, Goal, Grid, Loads, Opened, Packing, Prices, Tree};

/// Up to this many open rows exact search is the stronger, and gets most of the time.
pub(super) const FEW_ROWS: usize = 128;

const FIRST_TURN: u64 = 1 << 16;

/// A search that is unlikely to win gets turns this many times shorter.
const OUTSIDER: u64 = 8;

/// A solution's columns and the method that found them, or why there is none.
pub(super) type Settled = Result<(Vec<u32>, Method), Reason>;

/// Without `repair`, no local search takes part.
pub(super) fn settle(
    remainder: &Remainder,
    grid: &Grid,
    mut repair: Option<Repair>,
    seed: Option<u64>,
    proof: Option<&Proof>,
    control: &Control,
) -> Result<Settled> {
    let (rows, mut prices) = (grid.rows.len(), Prices::default());
    let searched =
        |queens: Vec<_>| Ok(Ok((grid.columns_with(&queens, remainder.vector()?), Method::Search)));
    let is_large = rows > FEW_ROWS;
    // Local search first gets about as long as the relaxation will take.
    if is_large
        && let Some(columns) = local_turn(&mut repair, grid.squares.len() as u64 / 4, control)?
    {
        return Ok(Ok((columns, Method::Local)));
    }
    let proof = proof.map(|proof| Opened::new(proof, grid, control)).transpose()?;
    if rows > Packing::LAST_ROWS && search::refutes(grid, &mut prices, None, proof, control)?.0 {
        return Ok(Err(Reason::NoFractions));
    }

    let is_sparse = 4 * grid.squares.len() < rows * rows;
    let mut packings = [Packing::Late, Packing::Early];
    packings.rotate_left(is_sparse.into());
    let mut trees = Vec::new();
    for packing in packings.into_iter().take(if rows > Packing::LAST_ROWS { 2 } else { 1 }) {
        let (squares, random) = (grid.all_squares()?, seed.map(Random::new));
        trees.push(Tree::new(grid, squares, rows, prices.clone(), packing, random).proving(proof));
    }
    // On a small sparse puzzle the favourite nearly always wins.
    let handicap = if is_sparse && !is_large { 4 } else { 1 };
    let mut guesser = None;
    // Guesses run on one thread, so on a small puzzle their share shrinks as the search grows long.
    let (mut exact, mut guessing) = (FIRST_TURN, FIRST_TURN / if is_large { 1 } else { OUTSIDER });
    loop {
        let favourite = if is_large { exact / 2 } else { exact };
        for (tree, until) in trees.iter_mut().zip([favourite, favourite / OUTSIDER / handicap]) {
            match tree.advance(Goal::Any, until.saturating_sub(tree.steps), control)? {
                Finding::Solution(queens) => {
                    return searched(queens);
                }
                Finding::Nothing => return Ok(Err(Reason::Exhausted)),
                Finding::OutOfSteps => {}
            }
        }
        let guesser = match &mut guesser {
            Some(guesser) => guesser,
            none => none.insert(Guesser::new(remainder, grid, seed.unwrap_or(0), control)?),
        };
        if let Some(found) = guesser.turn(&mut repair, guessing / 2 / handicap)? {
            return Ok(Ok(found));
        }
        exact = exact.saturating_mul(2);
        guessing = guessing.saturating_add(if is_large { guessing } else { guessing / 2 });
    }
}

fn local_turn(
    repair: &mut Option<Repair>,
    steps: u64,
    control: &Control,
) -> Result<Option<Vec<u32>>> {
    repair.as_mut().map_or(Ok(None), |repair| repair.advance(steps, control))
}

/// The searches that only find solutions.
struct Guesser<'a> {
    remainder: &'a Remainder<'a>,
    grid: &'a Grid,
    diver: Diver<'a>,
    loads: Option<Loads>,
    random: Random,
    control: &'a Control,
}

impl<'a> Guesser<'a> {
    fn new(
        remainder: &'a Remainder,
        grid: &'a Grid,
        seed: u64,
        control: &'a Control,
    ) -> Result<Self> {
        let loads = Loads::if_tight(grid, remainder.puzzle.n(), control)?;
        let (diver, random) = (Diver::new(grid, seed, control)?, Random::new(seed));
        Ok(Guesser { remainder, grid, diver, loads, random, control })
    }

    /// Tries the puzzle with some diagonals guessed to be empty, and then as it is.
    fn turn(
        &mut self,
        repair: &mut Option<Repair>,
        steps: u64,
    ) -> Result<Option<(Vec<u32>, Method)>> {
        let Guesser { remainder, grid, control, .. } = *self;
        if let Some(empty) = self.loads.as_ref().and_then(|loads| loads.guess(&mut self.random)) {
            let narrowed = empty
                .into_iter()
                .try_fold(remainder.puzzle.clone(), Puzzle::with_banned_diagonal)?;
            let remainder =
                Remainder::of(&narrowed)?.expect("no fixed queen is on those diagonals");
            let (seed, grid) = (self.random.bits(), Grid::new(&remainder, control)?);
            let mut repair =
                repair.as_ref().map(|_| Repair::new(&remainder, seed, control)).transpose()?;
            let mut diver = Diver::new(&grid, seed, control)?;
            if let Some(found) = guess(&remainder, &grid, &mut repair, &mut diver, steps, control)?
            {
                return Ok(Some(found));
            }
        }
        guess(remainder, grid, repair, &mut self.diver, steps, control)
    }
}

fn guess(
    remainder: &Remainder,
    grid: &Grid,
    repair: &mut Option<Repair>,
    diver: &mut Diver,
    steps: u64,
    control: &Control,
) -> Result<Option<(Vec<u32>, Method)>> {
    if let Some(columns) = local_turn(repair, steps, control)? {
        return Ok(Some((columns, Method::Local)));
    }
    let Some(queens) = diver.advance(steps)? else { return Ok(None) };
    Ok(Some((grid.columns_with(&queens, remainder.vector()?), Method::Search)))
}
