//! How many solutions there are.

mod backtrack;
mod by_square;
mod checkpoint;
mod estimate;
mod index;
mod split;
mod tally;
#[cfg(test)]
mod tests;
mod turns;

use std::borrow::Cow;
use std::path::Path;

use crate::board::{MAX_SMALL, Puzzle, Remainder, Rules, Symmetry, open_columns};
use crate::error::{Error, Result, choices};
use crate::list::Lister;
use crate::runtime::Control;
use crate::runtime::device::Device;
use crate::search::{self, Grid};
pub use by_square::{SquareCounts, count_by_square};
pub use checkpoint::{Audit, Auditor, Checkpoint, Journal, Shard, audit};
pub(crate) use estimate::at_least;
pub use estimate::{Estimate, Estimator, SquareShares, estimate};
pub(crate) use index::Index;
pub use split::{Counters, Split};
pub(crate) use tally::Tally;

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
    /// Count the queens on dark and on light squares separately, and multiply. It needs the
    /// classic rules.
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
#[must_use]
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
        let (n, method, rules) = (puzzle.n(), self.method, puzzle.rules());
        let method = match (self.control.device(), method) {
            (Device::Cpu, _) => method,
            (_, CountMethod::Auto | CountMethod::Split) => {
                check_device(puzzle).map(|()| CountMethod::Split)?
            }
            _ => {
                return Err(Error::invalid(format!(
                    "the {method} method runs only on the cpu; a device takes split"
                )));
            }
        };
        match method {
            CountMethod::Split if rules != Rules::Classic => Err(Error::invalid(format!(
                "the split method takes only the classic rules, not {rules}; backtrack and \
                 search take any"
            ))),
            CountMethod::Auto if is_empty_torus(puzzle) => Ok(CountMethod::Backtrack),
            _ if is_empty_torus(puzzle) => Ok(method),
            _ if n > MAX_SMALL && puzzle.is_open() => Err(Error::limit(format!(
                "count takes open boards of sizes from 0 to {MAX_SMALL}, not {n}; solve finds one \
                 solution at any size, and estimate tells about how many there are"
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
    /// solution, however many share a cell. On the smallest boards, either takes longer to set up
    /// than backtracking takes to finish.
    fn faster_method(&self, puzzle: &Puzzle) -> Result<CountMethod> {
        match puzzle.rules() {
            Rules::Classic if puzzle.n() <= search::FEW_ROWS => return Ok(CountMethod::Backtrack),
            Rules::Classic if puzzle.is_open() => return Ok(CountMethod::Split),
            Rules::Regions => return Ok(CountMethod::Search),
            _ if puzzle.open_rows() <= search::FEW_ROWS => return Ok(CountMethod::Search),
            _ => {}
        }
        let Some(remainder) = Remainder::of(puzzle)? else { return Ok(CountMethod::Search) };
        let grid = Grid::new(&remainder, &Control::new())?;
        Ok(match puzzle.rules() {
            Rules::Classic
                if Split::new(puzzle).cost_in_nodes() < search::estimate_nodes(&grid) =>
            {
                CountMethod::Split
            }
            Rules::Toroidal | Rules::Super if !grid.is_tight() => CountMethod::Backtrack,
            _ => CountMethod::Search,
        })
    }

    /// The number of solutions. A count that is stopped is an error, never a smaller number.
    pub fn count(&self, puzzle: &Puzzle) -> Result<u128> {
        let method = self.method_for(puzzle)?;
        if is_empty_torus(puzzle) {
            return Ok(0);
        }
        // Turns are searched by their lines alone, and a reflection can keep a region puzzle's solution.
        let has_turns = puzzle.n() <= MAX_SMALL && puzzle.geometry().reach() == 0;
        if self.unique && !has_turns && Symmetry::of(puzzle).len() > 1 {
            return self.count_classes(puzzle);
        }
        let (part, copies) = without_shifts(puzzle)?;
        self.as_asked(puzzle, copies * self.count_all(&part, method)?)
    }

    fn count_all(&self, puzzle: &Puzzle, method: CountMethod) -> Result<u128> {
        let control = &self.control;
        match method {
            CountMethod::Split => Split::new(puzzle).count(control),
            CountMethod::Backtrack if puzzle.rules() == Rules::Classic => {
                backtrack::count(&open_columns(puzzle), control)
            }
            CountMethod::Backtrack => {
                Tally::new(puzzle, false, control)?.map_or(Ok(0), |tally| tally.count())
            }
            _ => match Remainder::of(puzzle)? {
                Some(remainder) => search::count(&Grid::new(&remainder, control)?, control),
                None => Ok(0),
            },
        }
    }

    /// Visits the smallest solution of each class.
    fn count_classes(&self, puzzle: &Puzzle) -> Result<u128> {
        if Lister::is_lexicographic(puzzle) {
            return Tally::new(puzzle, true, &self.control)?.map_or(Ok(0), |tally| tally.count());
        }
        let mut classes =
            Lister::new().unique(true).control(self.control.clone()).solutions(puzzle)?;
        classes.try_fold(0, |count, class| class.map(|_| count + 1))
    }

    /// Opens the checkpoint in `folder`, to count the puzzle through it. The folder is made if
    /// need be. One of another puzzle or a later format is refused, and left as it was.
    ///
    /// Only the colour split has checkpoints, so that is the method, for up to 32 rows.
    pub fn open(&self, puzzle: &Puzzle, folder: impl AsRef<Path>) -> Result<Checkpoint> {
        match (self.method, puzzle.n()) {
            _ if puzzle.rules() != Rules::Classic => Err(Error::invalid(format!(
                "only the split method has checkpoints, and it takes only the classic rules, \
                 not {}",
                puzzle.rules()
            ))),
            (CountMethod::Auto | CountMethod::Split, ..=MAX_SMALL) => {
                Checkpoint::open(self.clone(), puzzle, folder.as_ref())
            }
            (CountMethod::Auto | CountMethod::Split, n) => Err(Error::limit(format!(
                "only the split method has checkpoints, and it takes sizes up to {MAX_SMALL}, \
                 not {n}"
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

fn check_device(puzzle: &Puzzle) -> Result<()> {
    match puzzle.rules() {
        Rules::Classic => Ok(()),
        rules => Err(Error::invalid(format!(
            "a device runs only the split method, which takes only the classic rules, not {rules}"
        ))),
    }
}

fn is_empty_torus(puzzle: &Puzzle) -> bool {
    puzzle.rules() == Rules::Toroidal && puzzle.why_impossible().is_some()
}

/// A puzzle to count in place of this one, and how many solutions each of its own stands for.
///
/// Shifting an open torus sideways moves the middle row's queen to any column. With that queen in
/// the centre, the board also keeps its eight symmetries.
fn without_shifts(puzzle: &Puzzle) -> Result<(Cow<'_, Puzzle>, u128)> {
    let n = puzzle.n();
    if puzzle.rules() != Rules::Toroidal || !puzzle.is_open() || n == 0 {
        return Ok((Cow::Borrowed(puzzle), 1));
    }
    Ok((Cow::Owned(puzzle.clone().with_queen((n / 2, n / 2))?), n as u128))
}

/// A division that the mathematics makes exact, so a remainder shows that the machine miscounted.
fn divide(sum: u128, parts: u128) -> Result<u128> {
    let wrong = || Error::Solver(format!("the count is wrong: {sum} does not divide by {parts}"));
    sum.is_multiple_of(parts).then_some(sum / parts).ok_or_else(wrong)
}
