//! Every solution, in order.

mod batch;
mod formatter;
mod parallel;
mod permutations;
mod scattered;
mod table;
#[cfg(test)]
mod tests;
mod torus;
mod waiting;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use crate::board::{MAX_SMALL, Puzzle, Rules, Solution};
use crate::error::{Error, Result, choices};
use crate::runtime::Control;
use crate::search::check_open_rows;
use crate::search::ordered::{Classes, Layout, Prefixes, SolutionSource, Walk};
use crate::solve::Linear;
use crate::write::{Gallery, Printer};
use formatter::{Encoding, Formatter, Sink};
use permutations::Permutations;
use scattered::Scattered;
use torus::LinesFirst;
use waiting::Waiting;

/// Every solution, found as the iterator is advanced. The order is lexicographic where
/// [`Lister::is_lexicographic`].
///
/// ```
/// let all: Vec<_> = queens::solutions(&queens::Puzzle::new(4)?)?.collect::<Result<_, _>>()?;
/// assert_eq!(all[0].columns(), [1, 3, 0, 2]);
/// assert_eq!(all[1].columns(), [2, 0, 3, 1]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solutions(puzzle: &Puzzle) -> Result<Solutions> {
    Lister::new().solutions(puzzle)
}

/// A way to list. All give the same solutions in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListMethod {
    /// The fastest for the puzzle.
    #[default]
    Auto,
    /// Try all n! orders of the columns, and keep those whose diagonals differ. Up to n = 13.
    Permutations,
    /// Place a queen in each row in turn, and go back when a row has no square left.
    Backtrack,
}

choices!(ListMethod, "a method":
    Auto = "auto", Permutations = "permutations", Backtrack = "backtrack"
);

/// Lists solutions, with options.
///
/// ```
/// use queens::{Format, Lister, Printer, Puzzle};
///
/// let mut text = Vec::new();
/// Lister::new().limit(2).write(&Puzzle::new(5)?, &Printer::new(Format::Csv), &mut text)?;
/// assert_eq!(text, b"0,2,4,1,3\n0,3,1,4,2\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Lister {
    method: ListMethod,
    unique: bool,
    limit: Option<u64>,
    control: Control,
}

impl Lister {
    /// Lists every solution by the fastest method.
    pub fn new() -> Self {
        Self::default()
    }

    /// The method to list by.
    pub fn method(mut self, method: ListMethod) -> Self {
        self.method = method;
        self
    }

    /// Whether to keep only the smallest solution of each class, under the rotations and
    /// reflections that map the puzzle to itself.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// Stops after this many solutions.
    pub fn limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// The threads, instruction set and time limit.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// The method that a listing would run, or at once the reason why it would refuse.
    pub fn method_for(&self, puzzle: &Puzzle) -> Result<ListMethod> {
        let n = puzzle.n();
        match self.method {
            ListMethod::Permutations if n > permutations::MAX_SIZE => Err(Error::limit(format!(
                "the permutations method takes sizes up to {}, not {n}; the backtrack method \
                 lists the same solutions",
                permutations::MAX_SIZE
            ))),
            ListMethod::Permutations => Ok(ListMethod::Permutations),
            _ if has_none(puzzle) => Ok(ListMethod::Backtrack),
            _ => check_open_rows(puzzle.open_rows()).map(|()| ListMethod::Backtrack),
        }
    }

    /// Whether the puzzle is listed in lexicographic order, as it is up to 32 open rows. With more,
    /// even the first solution in that order is slow to find, so the order is another fixed one.
    pub fn is_lexicographic(puzzle: &Puzzle) -> bool {
        puzzle.open_rows() <= MAX_SMALL || has_none(puzzle)
    }

    /// The solutions, found on the calling thread as they are asked for.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<Solutions> {
        let classes = self.classes(puzzle);
        let source = self.source(puzzle, classes.as_ref())?;
        let (left, control) = (self.limit.unwrap_or(u64::MAX), self.control.clone());
        let ready = if has_none(puzzle) { Waiting::default() } else { Waiting::new(puzzle)? };
        Ok(Solutions { source, classes, control, ready, left })
    }

    /// Finds and formats the solutions on all of the control's threads, writes them in order, and
    /// returns their number. Each write holds whole solutions, so a list that is stopped ends on
    /// one. `out` need not be buffered, and is flushed whenever the search keeps it waiting.
    ///
    /// A picture format gives one [`Gallery`]. If the list is stopped, that has the solutions so
    /// far; if they are too many for it, nothing is written.
    pub fn write(&self, puzzle: &Puzzle, printer: &Printer, out: &mut impl Write) -> Result<u64> {
        self.method_for(puzzle)?;
        printer.check_size(puzzle.n())?;
        if printer.is_picture() {
            return self.draw(puzzle, printer, out);
        }
        self.stream(puzzle, Encoding::text(puzzle.n(), printer, self.unique), out)
    }

    /// As [`Self::write`], with each column as an integer of 1, 2, 4 or 8 `bytes`.
    pub(crate) fn write_raw(
        &self,
        puzzle: &Puzzle,
        bytes: usize,
        out: &mut impl Write,
    ) -> Result<u64> {
        self.stream(puzzle, Encoding::Raw(bytes), out)
    }

    /// The fewest that it lists of this many solutions.
    pub(crate) fn share_of(&self, solutions: f64) -> f64 {
        let kept = if self.unique { solutions / 8.0 } else { solutions };
        self.limit.map_or(kept, |limit| kept.min(limit as f64))
    }

    fn stream(&self, puzzle: &Puzzle, encoding: Encoding, out: &mut dyn Write) -> Result<u64> {
        let (method, classes) = (self.method_for(puzzle)?, self.classes(puzzle));
        let formatter = Formatter::new(puzzle, classes.as_ref(), encoding);
        let mut sink = Sink::new(out, self.limit);
        if method == ListMethod::Permutations || has_none(puzzle) || !Self::is_lexicographic(puzzle)
        {
            sink.drain(&mut *self.source(puzzle, classes.as_ref())?, &formatter, &self.control)?;
        } else if let Some(layout) = Layout::new(puzzle, &self.control)?.map(Arc::new) {
            let prefixes = Prefixes::new(layout.clone(), classes.as_ref());
            parallel::write(layout, prefixes, &formatter, &self.control, &mut sink)?;
        }
        Ok(sink.written())
    }

    fn draw(&self, puzzle: &Puzzle, printer: &Printer, out: &mut impl Write) -> Result<u64> {
        let mut gallery = Gallery::new(printer)?;
        let listed = self.solutions(puzzle)?.try_for_each(|it| gallery.add(it?.board(), puzzle));
        let was_stopped = matches!(listed, Err(Error::TimeLimit | Error::Cancelled));
        if listed.is_ok() || (was_stopped && !gallery.is_empty()) {
            gallery.write(out)?;
        }
        listed.map(|()| gallery.len() as u64)
    }

    /// The solutions, on one thread.
    fn source(
        &self,
        puzzle: &Puzzle,
        classes: Option<&Classes>,
    ) -> Result<Box<dyn SolutionSource + Send>> {
        Ok(if self.method_for(puzzle)? == ListMethod::Permutations {
            Box::new(Permutations::new(puzzle))
        } else if has_none(puzzle) {
            Box::new(Nothing)
        } else if Self::is_lexicographic(puzzle)
            && let Some(layout) = Layout::new(puzzle, &self.control)?.map(Arc::new)
        {
            Box::new(Walk::new(layout.clone(), Prefixes::new(layout, classes)))
        } else {
            let others = Scattered::new(puzzle, classes.cloned(), self.control.clone());
            if puzzle.rules() != Rules::Toroidal {
                return Ok(Box::new(others));
            }
            let (lines, control) = (Linear::all(puzzle, None), self.control.clone());
            Box::new(LinesFirst { puzzle: puzzle.clone(), control, lines, others })
        })
    }

    fn classes(&self, puzzle: &Puzzle) -> Option<Classes> {
        self.unique.then(|| Classes::of(puzzle))
    }
}

fn has_none(puzzle: &Puzzle) -> bool {
    puzzle.why_impossible().is_some()
}

struct Nothing;

impl SolutionSource for Nothing {
    fn advance(&mut self, _: &mut dyn FnMut(&[u32])) -> Result<bool> {
        Ok(false)
    }
}

/// The iterator of [`solutions`]. If it is stopped it yields the error, and then ends.
pub struct Solutions {
    source: Box<dyn SolutionSource + Send>,
    classes: Option<Classes>,
    control: Control,
    ready: Waiting,
    left: u64,
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        while self.left > 0 {
            if let Some(solution) = self.ready.pop() {
                self.left -= 1;
                return Some(Ok(solution));
            }
            let Solutions { source, classes, control, ready, left } = self;
            let keep = &mut |columns: &[u32]| {
                let is_kept =
                    classes.as_ref().is_none_or(|classes| classes.copies(columns).is_some());
                if is_kept && ready.len() < *left {
                    ready.push(columns);
                }
            };
            match control.check().and_then(|()| source.advance(keep)) {
                Ok(true) => {}
                Ok(false) => *left = ready.len(),
                Err(stopped) => {
                    *left = 0;
                    return Some(Err(stopped));
                }
            }
        }
        None
    }
}

impl std::iter::FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
