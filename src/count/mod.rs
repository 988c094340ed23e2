//! How many solutions there are.

mod backtrack;
mod checkpoint;
mod estimate;
mod probes;
mod split;
#[cfg(test)]
mod tests;
mod turns;

use std::path::Path;

use crate::board::{MAX_SMALL, Puzzle, Remainder, Symmetry, open_columns};
use crate::choice::choices;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::list::Lister;
use crate::search::{self, Grid};
pub use checkpoint::{Audit, Auditor, Checkpoint, Journal, Shard};
pub(crate) use estimate::at_least;
pub use estimate::{Estimate, Estimator, estimate};
pub use split::Split;

/// The number of solutions, on every core. It is always computed, never looked up.
///
/// ```
/// assert_eq!(queens::count(&queens::Puzzle::new(8)?)?, 92);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count(puzzle: &Puzzle) -> Result<u128> {
    Counter::new().count(puzzle)
}

/// A way to count. All give the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMethod {
    /// The fastest for the puzzle.
    #[default]
    Auto,
    /// Visit every solution, a row at a time, as the textbooks do.
    Backtrack,
    /// Count the queens on dark and on light squares separately, and multiply.
    Split,
    /// Always fill the row or column with the fewest open squares. It suits tight puzzles.
    Search,
}

choices!(CountMethod, "a method":
    Auto = "auto", Backtrack = "backtrack", Split = "split", Search = "search"
);

/// Counts solutions, with options.
///
/// ```
/// use queens::{Counter, Puzzle};
///
/// assert_eq!(Counter::new().unique(true).count(&Puzzle::new(8)?)?, 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Counter {
    method: CountMethod,
    unique: bool,
    control: Control,
}

impl Counter {
    /// Counts every solution, by the fastest method, on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// The method to count by.
    pub fn method(mut self, method: CountMethod) -> Self {
        self.method = method;
        self
    }

    /// Whether solutions that are rotations or reflections of each other count as one.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// The threads, instruction set and time limit.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// The method that [`Self::count`] would run, or at once the reason why it would refuse.
    pub fn method_for(&self, puzzle: &Puzzle) -> Result<CountMethod> {
        let (n, method) = (puzzle.n(), self.method);
        match method {
            _ if n > MAX_SMALL && puzzle.is_open() => Err(Error::limit(format!(
                "count takes open boards of sizes from 0 to {MAX_SMALL}, not {n}; solve finds one \
                 solution at any size"
            ))),
            CountMethod::Auto if n <= MAX_SMALL => self.faster_method(puzzle),
            CountMethod::Auto | CountMethod::Search => {
                search::check_open_rows(puzzle.open_rows()).map(|()| CountMethod::Search)
            }
            _ if n > MAX_SMALL => Err(Error::limit(format!(
                "the {method} method takes sizes up to {MAX_SMALL}, not {n}; the search method \
                 takes larger puzzles"
            ))),
            _ => Ok(method),
        }
    }

    /// The split has to look at every cell, however few have solutions. Search visits every
    /// solution, however many share a cell.
    fn faster_method(&self, puzzle: &Puzzle) -> Result<CountMethod> {
        if puzzle.is_open() {
            return Ok(CountMethod::Split);
        }
        let Some(remainder) = Remainder::of(puzzle)? else { return Ok(CountMethod::Search) };
        let nodes = search::estimate_nodes(&Grid::new(&remainder, &Control::new())?);
        let is_open_enough = Split::new(puzzle).cost_in_nodes() < nodes;
        Ok(if is_open_enough { CountMethod::Split } else { CountMethod::Search })
    }

    /// The number of solutions. A count that is stopped is an error, never a smaller number.
    pub fn count(&self, puzzle: &Puzzle) -> Result<u128> {
        let (method, control) = (self.method_for(puzzle)?, &self.control);
        if self.unique && puzzle.n() > MAX_SMALL && Symmetry::of(puzzle).len() > 1 {
            let mut classes =
                Lister::new().unique(true).control(control.clone()).solutions(puzzle)?;
            return classes.try_fold(0, |count, class| class.map(|_| count + 1));
        }
        let all = match method {
            CountMethod::Backtrack => backtrack::count(&open_columns(puzzle), control)?,
            CountMethod::Split => Split::new(puzzle).count(control)?,
            _ => match Remainder::of(puzzle)? {
                Some(remainder) => search::count(&Grid::new(&remainder, control)?, control)?,
                None => 0,
            },
        };
        self.as_asked(puzzle, all)
    }

    /// Opens the checkpoint in `folder`, to count the puzzle through it. The folder is made if
    /// need be. One of another puzzle or a later format is refused, and left as it was.
    ///
    /// Only the colour split has checkpoints, so that is the method, for up to 32 rows.
    pub fn open(&self, puzzle: &Puzzle, folder: impl AsRef<Path>) -> Result<Checkpoint> {
        match (self.method, puzzle.n()) {
            (CountMethod::Auto | CountMethod::Split, ..=MAX_SMALL) => {
                Checkpoint::open(self.clone(), puzzle, folder.as_ref())
            }
            (CountMethod::Auto | CountMethod::Split, n) => Err(Error::limit(format!(
                "only the split method has checkpoints, and it takes sizes up to {MAX_SMALL}, not {n}"
            ))),
            (method, _) => Err(Error::invalid(format!(
                "the {method} method has no checkpoints; only split has"
            ))),
        }
    }

    /// From the number of `all` solutions, that of their classes if those were asked for.
    fn as_asked(&self, puzzle: &Puzzle, all: u128) -> Result<u128> {
        let has_classes = self.unique && all > 0 && Symmetry::of(puzzle).len() > 1;
        if has_classes { turns::classes(puzzle, all, &self.control) } else { Ok(all) }
    }
}

/// A division that the mathematics makes exact, so a remainder shows that the machine miscounted.
fn divide(sum: u128, parts: u128) -> Result<u128> {
    let wrong = || Error::Solver(format!("the count is wrong: {sum} does not divide by {parts}"));
    sum.is_multiple_of(parts).then_some(sum / parts).ok_or_else(wrong)
}
