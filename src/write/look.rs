//! What a client needs to draw a board by itself, as the pictures do.

use itertools::{Itertools, iproduct};

use super::conflicts::{Conflicts, attacked};
use super::picture::region_colours;
use crate::board::{Puzzle, Square};
use crate::error::Result;

/// The marks that a puzzle's own queens and regions call for.
pub struct Look {
    /// The squares without a queen that one attacks.
    pub attacked: Vec<Square>,
    /// The queens that are attacked, or stand on a blocked square.
    pub at_fault: Vec<Square>,
    /// For each square of a region puzzle, its colour as `0xRRGGBB`, and whether that is dark.
    pub regions: Option<Vec<(u32, bool)>>,
}

impl Look {
    /// It takes time for each square of the board.
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let (n, board) = (puzzle.n(), puzzle.board());
        let regions = puzzle.regions().map(|regions| {
            let colours = region_colours(regions);
            let squares =
                iproduct!(0..n, 0..n).map(|square| colours[regions.number(square.into())]);
            squares.map(|colour| (colour.0, colour.is_dark())).collect()
        });
        let at_fault = Conflicts::find(&board.queens().collect_vec(), puzzle)?.at_fault;
        Ok(Look { attacked: attacked(board, puzzle)?, at_fault, regions })
    }
}
