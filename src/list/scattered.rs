//! Lists a puzzle with too many open rows for lexicographic order, outwards from one solution.
//!
//! Take a solution, and its open rows in some order. Every other solution first differs from it in
//! one of those rows, so they fall into one smaller puzzle for each row: the rows before it are
//! kept, and its own square is blocked. The smallest of those puzzles come first, and each is
//! listed in the same way. Nothing is missed or repeated, and no time goes into dead ends that the
//! solver can refute.

use std::sync::Arc;

use crate::board::{Puzzle, Remainder, Square};
use crate::error::Result;
use crate::runtime::Control;
use crate::search::ordered::{Classes, Layout, Prefixes, SolutionSource, Walk};
use crate::solve::{Conclusion, Method, complete};

/// A puzzle with this few open rows is listed in order, which is far faster.
const FEW_ROWS: usize = 20;

const SEARCHED_ROWS: usize = 64;

/// Two images of a solution nearly always differ within this many rows.
const BORDER: usize = 2;

/// A puzzle whose solutions are still to be listed, as far as they differ from a known one in
/// its `queens`.
struct Part {
    puzzle: Puzzle,
    queens: Vec<Square>,
}

pub(super) struct Scattered {
    control: Control,
    classes: Option<Classes>,
    /// The whole puzzle, until it is begun.
    unopened: Option<Puzzle>,
    parts: Vec<Part>,
    walk: Option<Walk<Prefixes>>,
}

impl Scattered {
    pub(super) fn new(puzzle: &Puzzle, classes: Option<Classes>, control: Control) -> Self {
        Scattered {
            control,
            classes,
            unopened: Some(puzzle.clone()),
            parts: Vec::new(),
            walk: None,
        }
    }

    /// Begins on the solutions of `puzzle`.
    fn open(&mut self, puzzle: Puzzle) -> Result<()> {
        // Most parts have no solution, and on small ones local search only delays the proof.
        let method =
            if puzzle.open_rows() <= SEARCHED_ROWS { Method::Search } else { Method::Auto };
        let (solved, _) = complete(&puzzle, method, None, None, &self.control)?;
        let (Conclusion::Solved(solution), Some(remainder)) = (solved, Remainder::of(&puzzle)?)
        else {
            return Ok(());
        };
        // Around a solution that is the smallest of its class, many others are too.
        let columns = match self.classes.take() {
            Some(classes) => classes.smallest(solution.columns()),
            None => solution.columns().to_vec(),
        };
        let mut queens: Vec<_> =
            remainder.rows().map(|row| Square::new(row, columns[row] as usize)).collect();
        // The queens near the border decide which image is the smallest, so they move last. The
        // rest come from all over the board, as those can trade places more often than neighbours.
        let last = puzzle.n().saturating_sub(1);
        queens.sort_by_key(|queen| {
            let depth = queen.row.min(queen.column).min(last - queen.row.max(queen.column));
            (depth.min(BORDER), queen.row.reverse_bits())
        });
        queens.truncate(queens.len().saturating_sub(FEW_ROWS));

        let near = puzzle.clone().with_queens(queens.iter().copied())?;
        self.walk = Layout::new(&near, &self.control)?
            .map(Arc::new)
            .map(|layout| Walk::new(layout.clone(), Prefixes::new(layout, None)));
        self.parts.push(Part { puzzle, queens });
        Ok(())
    }
}

impl SolutionSource for Scattered {
    fn advance(&mut self, found: &mut dyn FnMut(&[u32])) -> Result<bool> {
        if let Some(puzzle) = self.unopened.take() {
            self.open(puzzle)?;
        } else if let Some(walk) = &mut self.walk {
            if !walk.advance(found)? {
                self.walk = None;
            }
        } else if let Some(mut part) = self.parts.pop() {
            let Some(moved) = part.queens.pop() else { return Ok(true) };
            let kept = part.puzzle.clone().with_queens(part.queens.iter().copied())?;
            if !part.queens.is_empty() {
                self.parts.push(part);
            }
            self.open(kept.with_block(moved)?)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
