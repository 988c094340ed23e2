//! How many solutions have a queen on each square.

use super::tally::Tally;
use super::{CountMethod, Counter};
use crate::board::{HeatMap, Puzzle, Rules, Square, Symmetry};
use crate::error::{Error, Result};
use crate::list::Lister;
use crate::runtime::device::Device;

/// The exact number of solutions through each square.
///
/// ```
/// let counts = queens::count_by_square(&queens::Puzzle::new(8)?)?;
/// assert_eq!((counts.count(), counts.get((0, 0))), (92, Some(4)));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count_by_square(puzzle: &Puzzle) -> Result<SquareCounts> {
    Counter::new().count_by_square(puzzle)
}

/// What [`count_by_square`] finds.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareCounts {
    count: u128,
    pub(super) map: HeatMap,
}

impl SquareCounts {
    /// The number of all solutions, which is the sum over any row or column.
    pub fn count(&self) -> u128 {
        self.count
    }

    /// The number with a queen on `square`, unless that is off the board.
    pub fn get(&self, square: impl Into<Square>) -> Option<u128> {
        self.map.get(square).map(|count| count as u128)
    }

    /// All the numbers.
    pub fn heat_map(&self) -> &HeatMap {
        &self.map
    }
}

impl Counter {
    /// As [`count_by_square`], for up to 2,000 rows. It visits one solution of each class, so on an open
    /// board it is far slower than [`Self::count`].
    pub fn count_by_square(&self, puzzle: &Puzzle) -> Result<SquareCounts> {
        let (n, control) = (puzzle.n(), &self.control);
        if self.unique {
            return Err(Error::invalid(
                "a class of solutions has no one place for its queens, so it is not counted by square",
            ));
        } else if self.method != CountMethod::Auto || control.device() != Device::Cpu {
            return Err(Error::invalid(
                "counting by square has a method of its own, which runs on the cpu",
            ));
        }
        let mut map = HeatMap::zeros(n, true)?;
        self.method_for(puzzle)?;
        if puzzle.rules() == Rules::Toroidal && puzzle.is_open() {
            // Shifts of a torus take any square to any other.
            let count = self.count(puzzle)?;
            map.values.fill(count as f64 / n as f64);
            return Ok(SquareCounts { count, map });
        } else if !Lister::is_lexicographic(puzzle) {
            for solution in Lister::new().control(control.clone()).solutions(puzzle)? {
                solution?.board().queens().for_each(|queen| map.add(queen, 1.0));
            }
        } else if let Some(tally) = Tally::new(puzzle, false, control)? {
            tally.add_by_square(&mut map)?;
            map = map.averaged(&Symmetry::of(puzzle))?;
        }
        let count = if n == 0 { 1 } else { map.values[..n].iter().sum::<f64>() as u128 };
        Ok(SquareCounts { count, map })
    }
}
