//! How many solutions there are.

mod backtrack;
mod split;
#[cfg(test)]
mod tests;
mod turns;

use std::fmt;

use crate::board::{MAX_SMALL, Puzzle, open_columns};
use crate::control::Control;
use crate::error::{Error, Result};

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
}

impl fmt::Display for CountMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            CountMethod::Auto => "auto",
            CountMethod::Backtrack => "backtrack",
            CountMethod::Split => "split",
        })
    }
}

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
        let n = puzzle.n();
        if n > MAX_SMALL {
            return Err(Error::limit(format!(
                "count takes sizes from 0 to {MAX_SMALL}, not {n}; solve finds one solution at \
                 any size"
            )));
        }
        Ok(match self.method {
            CountMethod::Auto => CountMethod::Split,
            method => method,
        })
    }

    /// The number of solutions. A count that is stopped is an error, never a smaller number.
    pub fn count(&self, puzzle: &Puzzle) -> Result<u128> {
        let method = self.method_for(puzzle)?;
        let open = open_columns(puzzle);
        let all = match method {
            CountMethod::Backtrack => backtrack::count(&open, &self.control)?,
            _ => split::count(&open, &self.control)?,
        };
        if self.unique { turns::classes(puzzle, all, &self.control) } else { Ok(all) }
    }
}
