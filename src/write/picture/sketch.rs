//! What a picture shows of one board, whatever the size of its tile.

use super::{MAX_DETAILED, MAX_EXACT, Style};
use crate::board::{Board, Diagonal, Puzzle, Regions, Rules, Square};
use crate::check::Checker;
use crate::error::Result;
use crate::runtime::{Control, memory};
use crate::write::Printer;
use crate::write::conflicts::{Conflicts, attacked};
use crate::write::shades::Shades;

const QUEENS_BETWEEN_POLLS: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    pub n: usize,
    /// Empty if there is a `density`.
    pub queens: Vec<Square>,
    pub density: Option<Density>,
    pub heat: Option<Shades>,
    pub given: Vec<Square>,
    /// The queens that are attacked, or stand on a blocked square.
    pub at_fault: Vec<Square>,
    /// The two ends of each line of attack.
    pub attacks: Vec<[Square; 2]>,
    /// The squares to shade as attacked.
    pub attacked: Vec<Square>,
    /// Whether a line of attack may leave by one edge and come back by the other.
    pub is_torus: bool,
    pub regions: Option<Regions>,
    pub blocks: Vec<Square>,
    pub banned: Vec<Diagonal>,
}

impl Sketch {
    /// If the queens are too many to show, they are counted in `bins` x `bins` parts of the board.
    pub(super) fn new(
        board: &Board,
        puzzle: &Puzzle,
        bins: usize,
        printer: &Printer,
    ) -> Result<Self> {
        let (n, control) = (board.n(), &printer.control);
        let is_crowd = |board: &Board| n > MAX_EXACT && board.queens().nth(MAX_EXACT).is_some();
        let mut sketch = Sketch { n, ..Sketch::default() };
        if is_crowd(board) {
            sketch.density = Some(Density::new(board, bins, control)?);
        } else {
            sketch.queens = memory::collect(board.queens())?;
        }
        if printer.picture.style == Style::Gray {
            return Ok(sketch);
        }
        sketch.is_torus = puzzle.rules() == Rules::Toroidal;
        sketch.regions = puzzle.regions().filter(|_| n <= MAX_DETAILED).cloned();
        sketch.blocks = memory::collect(puzzle.blocks())?;
        if printer.picture.attacks {
            sketch.attacked = attacked(board, puzzle)?;
        }
        sketch.banned = puzzle.banned_diagonals().collect();
        // Where every queen was given, there is nothing to tell apart.
        if !is_crowd(puzzle.board()) && board != puzzle.board() {
            sketch.given =
                memory::collect(puzzle.board().queens().filter(|&it| board.has_queen(it)))?;
        }
        if sketch.density.is_some() {
            let checker = Checker::new().control(control.clone());
            let verdict = checker.check_against(board, &puzzle.cleared())?;
            sketch.attacks = verdict.attacks().iter().map(|&pair| pair.into()).collect();
            sketch.at_fault = sketch.attacks.concat();
            sketch.at_fault.extend(puzzle.blocks().filter(|&block| board.has_queen(block)));
        } else {
            let Conflicts { at_fault, attacks } = Conflicts::find(&sketch.queens, puzzle)?;
            (sketch.at_fault, sketch.attacks) = (at_fault, attacks);
        }
        Ok(sketch)
    }

    /// About how many shapes it takes to draw.
    pub(super) fn shapes(&self) -> usize {
        let squares = [&self.queens, &self.at_fault, &self.attacked, &self.blocks].map(Vec::len);
        let bins = self.density.iter().flat_map(|it| &it.levels).filter(|&&level| level > 0);
        let banned_squares = self.banned.len() * self.n.min(MAX_DETAILED);
        squares.iter().sum::<usize>() + self.attacks.len() + bins.count() + banned_squares
    }
}

/// How crowded each part of a board is.
#[derive(Clone, Debug)]
pub(super) struct Density {
    pub bins: usize,
    /// In reading order, from 0 for no queen to [`Self::LEVELS`].
    pub levels: Vec<u8>,
}

impl Density {
    pub(super) const LEVELS: u8 = 16;

    fn new(board: &Board, bins: usize, control: &Control) -> Result<Self> {
        // A fixed-point product, because a division for each of a billion queens is slow.
        const POINT: u32 = 48;
        let scale = ((bins as u64) << POINT) / board.n() as u64;
        let bin = |index: usize| ((index as u64 * scale) >> POINT) as usize;
        let mut counts = memory::filled(bins * bins, 0_u32)?;
        for (index, queen) in board.queens().enumerate() {
            counts[bin(queen.row) * bins + bin(queen.column)] += 1;
            if index.is_multiple_of(QUEENS_BETWEEN_POLLS) {
                control.check()?;
            }
        }
        // The usual bin is at full strength on a thin line of queens, and pale in an even spread.
        let used = counts.iter().filter(|&&count| count > 0).count() as f64;
        let mean = counts.iter().copied().map(f64::from).sum::<f64>() / used;
        let full = mean * (1.0 + 3.0 * used / counts.len() as f64);
        let level = |&count| ((f64::from(count) / full).min(1.0) * f64::from(Self::LEVELS)).ceil();
        Ok(Density { bins, levels: counts.iter().map(|count| level(count) as u8).collect() })
    }
}
