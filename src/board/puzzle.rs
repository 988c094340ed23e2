//! A board to complete.

use std::collections::BTreeSet;

use super::square::SquareSet;
use super::{Board, Diagonal, Geometry, Regions, Rules, Square};
use crate::error::{Error, Result};

/// A board to complete: its size, its rules, and any fixed queens, blocked squares and banned diagonals.
///
/// A blocked square cannot hold a queen, but queens attack across it. Fixed queens that attack
/// each other make a puzzle that is impossible, not an error.
///
/// ```
/// let puzzle = queens::Puzzle::new(8)?.with_queen((3, 3))?.with_block((0, 1))?;
/// assert!(puzzle.is_blocked((0, 1)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    fixed: Board,
    blocks: SquareSet,
    banned: BTreeSet<Diagonal>,
    rules: Rules,
    /// There exactly when the rules are [`Rules::Regions`].
    regions: Option<Regions>,
}

impl Puzzle {
    /// The open board of side `n`.
    pub fn new(n: usize) -> Result<Self> {
        Board::new(n).map(Self::from)
    }

    /// This puzzle with one more fixed queen.
    pub fn with_queen(self, square: impl Into<Square>) -> Result<Self> {
        self.with_queens([square])
    }

    /// This puzzle with more fixed queens.
    pub fn with_queens<S: Into<Square>>(
        mut self,
        squares: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        self.fixed = self.fixed.with_queens(squares)?;
        Ok(self)
    }

    /// This puzzle with one more blocked square.
    pub fn with_block(self, square: impl Into<Square>) -> Result<Self> {
        self.with_blocks([square])
    }

    /// This puzzle with more blocked squares.
    pub fn with_blocks<S: Into<Square>>(
        mut self,
        squares: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        self.blocks.extend(self.n(), squares.into_iter().map(Into::into))?;
        Ok(self)
    }

    /// This puzzle with every square of `diagonal` blocked. Under any rules, it ends at the edges.
    pub fn with_banned_diagonal(mut self, diagonal: Diagonal) -> Result<Self> {
        let (Diagonal::Rising(number) | Diagonal::Falling(number)) = diagonal;
        let (n, diagonals) = (self.n(), (2 * self.n()).saturating_sub(1));
        if number >= diagonals {
            return Err(Error::invalid(format!(
                "diagonal {number} is off the {n} x {n} board, which has {diagonals} each way, \
                 numbered from 0"
            )));
        }
        self.banned.insert(diagonal);
        Ok(self)
    }

    /// This puzzle under other rules. A puzzle with regions keeps its own, and no other has those.
    pub fn with_rules(mut self, rules: Rules) -> Result<Self> {
        match (rules, &self.regions) {
            (Rules::Regions, Some(_)) => {}
            (Rules::Regions, None) => {
                return Err(Error::invalid(
                    "the regions rules need a grid of regions, and this has none",
                ));
            }
            (_, Some(_)) => {
                return Err(Error::invalid(format!(
                    "a region puzzle has its own rules, not {rules}"
                )));
            }
            _ => self.rules = rules,
        }
        Ok(self)
    }

    /// This puzzle with these regions, and so under [`Rules::Regions`].
    pub fn with_regions(mut self, regions: Regions) -> Result<Self> {
        let (n, m) = (self.n(), regions.n());
        if n != m {
            return Err(Error::invalid(format!(
                "the board is {n} x {n}, but the regions are {m} x {m}"
            )));
        }
        (self.rules, self.regions) = (Rules::Regions, Some(regions));
        Ok(self)
    }

    /// The puzzle of the same size, rules and regions, with nothing fixed, blocked or banned.
    pub fn cleared(&self) -> Self {
        let open = Puzzle::new(self.n()).expect("this puzzle has that size");
        Puzzle { rules: self.rules, regions: self.regions.clone(), ..open }
    }

    /// What attacks what.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The regions, if it is a region puzzle.
    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_ref()
    }

    #[inline(always)]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        Geometry { n: self.n(), rules: self.rules, regions: self.regions.as_ref() }
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.fixed.n()
    }

    /// The fixed queens.
    pub fn board(&self) -> &Board {
        &self.fixed
    }

    /// The squares that were blocked one by one, in reading order.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.blocks.iter()
    }

    /// The diagonals that are blocked as a whole.
    pub fn banned_diagonals(&self) -> impl ExactSizeIterator<Item = Diagonal> + Clone + '_ {
        self.banned.iter().copied()
    }

    /// Whether `square` is blocked, by itself or with its diagonal.
    pub fn is_blocked(&self, square: impl Into<Square>) -> bool {
        let (square, n) = (square.into(), self.n());
        let banned = || square.diagonals(n).iter().any(|diagonal| self.banned.contains(diagonal));
        square.row < n && square.column < n && (self.blocks.contains(square) || banned())
    }

    /// Whether any square is blocked, by itself or with its diagonal.
    pub fn has_blocks(&self) -> bool {
        self.blocks.len() > 0 || !self.banned.is_empty()
    }

    /// The rows without a fixed queen, unless two of those share a row.
    pub(crate) fn open_rows(&self) -> usize {
        self.n().saturating_sub(self.fixed.queens().count())
    }

    /// Whether `square` is blocked by itself.
    pub(crate) fn has_block(&self, square: Square) -> bool {
        self.blocks.contains(square)
    }

    /// Whether nothing is fixed, blocked or banned, and there are no regions.
    pub fn is_open(&self) -> bool {
        !self.has_blocks() && self.regions.is_none() && self.fixed.queens().next().is_none()
    }

    /// A proof that there is no solution, where the size and the rules alone give one.
    pub fn why_impossible(&self) -> Option<&'static str> {
        self.rules.why_impossible(self.n())
    }
}

impl From<Board> for Puzzle {
    /// The puzzle whose fixed queens are those of `board`.
    fn from(board: Board) -> Self {
        let (blocks, banned, rules, regions) = Default::default();
        Puzzle { fixed: board, blocks, banned, rules, regions }
    }
}

impl From<Regions> for Puzzle {
    /// The region puzzle with no queen yet.
    fn from(regions: Regions) -> Self {
        let open =
            Puzzle::new(regions.n()).expect("regions are far smaller than the largest board");
        Puzzle { rules: Rules::Regions, regions: Some(regions), ..open }
    }
}

impl From<Puzzle> for Board {
    /// The puzzle's fixed queens.
    fn from(puzzle: Puzzle) -> Self {
        puzzle.fixed
    }
}
