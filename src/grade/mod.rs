//! Whether a list of boards has every solution, and what is missing, repeated or invalid.
//!
//! The boards are checked as they stream by, and only a fingerprint of each solution is kept. The
//! number of solutions then tells how many are missing, and the puzzle is listed just far enough to
//! name the first of those.

mod answers;
mod fingerprint;
mod folder;
mod marking;
mod report;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use answers::Answers;
pub use fingerprint::{Fingerprint, Fingerprinter};
pub use folder::{FolderEntry, folder_entries};
use marking::Marking;
pub use report::{Grade, GradeStatus, InvalidBoard, RepeatedBoard, usual_size};

use crate::board::{Board, Puzzle, Rules, Weights};
use crate::check::Checker;
use crate::error::{Base, Error, Result};
use crate::read::{Purpose, Reader};
use crate::runtime::Control;

/// How many of the missing, of the repeated and of the invalid boards a grade names.
const MOST_NAMED: usize = 100;

/// The largest board whose solutions are counted because a list happens to have that size. Each
/// further row takes several times as long, and one stray file must not hold up the rest.
const MAX_UNNAMED: usize = 18;

/// Grades `boards` as a list of all the solutions of `puzzle`.
///
/// ```
/// use queens::{Board, Puzzle};
///
/// let grade = queens::grade([Board::from_columns([1, 3, 0, 2])?], &Puzzle::new(4)?)?;
/// assert_eq!(grade.to_string(), "1 of 2: 1 missing, 0 repeated, 0 invalid");
/// assert_eq!(grade.missing()[0].columns(), [2, 0, 3, 1]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn grade(boards: impl IntoIterator<Item = Board>, puzzle: &Puzzle) -> Result<Grade> {
    Grader::new().puzzle(puzzle.clone()).grade(boards)
}

/// [`grade`] with options, and for texts. Keep one for a whole class: it counts each puzzle once.
///
/// ```
/// let mut grader = queens::Grader::new().unique(true);
/// assert!(grader.grade_text("2 0 3 1".as_bytes())?.is_right());
/// let both = grader.grade_text("2 0 3 1\n1 3 0 2".as_bytes())?;
/// assert_eq!(both.repeated_boards()[0].line(), 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Grader {
    puzzle: Option<Arc<Puzzle>>,
    amend: Arc<dyn Fn(Puzzle) -> Result<Puzzle> + Send + Sync>,
    all: bool,
    unique: bool,
    reader: Reader,
    checker: Checker,
    control: Control,
    answers: Answers,
}

impl Grader {
    /// Asks for all the solutions of the open board whose size most of a list's boards have. That
    /// may be up to 18; a larger puzzle must be [named](Self::puzzle).
    pub fn new() -> Self {
        Grader {
            puzzle: None,
            amend: Arc::new(Ok),
            all: true,
            unique: false,
            reader: Reader::new(),
            checker: Checker::new(),
            control: Control::new(),
            answers: Answers::default(),
        }
    }

    /// The puzzle that was set. A board of another size is invalid.
    pub fn puzzle(mut self, puzzle: impl Into<Arc<Puzzle>>) -> Self {
        self.puzzle = Some(puzzle.into());
        self
    }

    /// Where no puzzle is named, holds the lists to these rules.
    pub fn rules(self, rules: Rules) -> Self {
        self.amend(move |puzzle| puzzle.with_rules(rules))
    }

    /// Where no puzzle is named, changes the open board that a list implies.
    #[doc(hidden)]
    pub fn amend(
        mut self,
        change: impl Fn(Puzzle) -> Result<Puzzle> + Send + Sync + 'static,
    ) -> Self {
        self.amend = Arc::new(change);
        self
    }

    /// Whether all the solutions were asked for. If not, a list is right when its boards are valid.
    pub fn all(mut self, all: bool) -> Self {
        self.all = all;
        self
    }

    /// Whether one solution of each [class](crate::Lister::unique) was asked for. Any member stands
    /// for its class, and a second one is a repeat.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// Gives each grade the least [cost](Grade::cost) of its valid boards.
    pub fn minimize(mut self, weights: Weights) -> Self {
        self.checker = self.checker.minimize(weights);
        self
    }

    /// Gives each grade the greatest [cost](Grade::cost) of its valid boards.
    pub fn maximize(mut self, weights: Weights) -> Self {
        self.checker = self.checker.maximize(weights);
        self
    }

    /// How to read texts. Its purpose and its control are replaced.
    pub fn reader(mut self, reader: Reader) -> Self {
        self.reader = reader;
        self
    }

    /// The threads and the time limit. What has been counted is kept, so each list can have its own.
    pub fn control(mut self, control: Control) -> Self {
        self.checker = self.checker.control(control.clone());
        self.control = control;
        self
    }

    /// Counts the named puzzle now, so that one that cannot be counted fails once, and not for
    /// every list.
    pub fn prepare(&mut self) -> Result<()> {
        if let Some(puzzle) = self.puzzle.as_ref().filter(|_| self.all) {
            self.answers.of(puzzle, self.unique, &self.control)?;
        }
        Ok(())
    }

    /// Grades boards, or the fixed queens of puzzles. A board's line is its position, from 1.
    pub fn grade(&mut self, boards: impl IntoIterator<Item: Into<Puzzle>>) -> Result<Grade> {
        let mut marking = Marking::default();
        for (line, board) in (1..).zip(boards) {
            marking.add(self, &board.into(), line, Base::Zero)?;
        }
        marking.finish(self)
    }

    /// Grades the boards of a text or a file. If only a part of it can be read, that part is graded
    /// and the grade has an [`error`](Grade::error). A blank text lists no solution of a named puzzle.
    pub fn grade_text(&mut self, text: impl Read) -> Result<Grade> {
        let reader = self.reader.clone().purpose(Purpose::Check).control(self.control.clone());
        let reader = self.puzzle.clone().into_iter().fold(reader, Reader::puzzle);
        let (mut marking, mut text) = (Marking::default(), Watched { text, is_blank: true });
        for entry in reader.read(&mut text) {
            match entry {
                // A program may print each solution as a vector and again as a grid.
                Ok(entry) if entry.is_restatement() => {}
                Ok(entry) => {
                    marking.note(entry.note_message());
                    marking.add(self, entry.puzzle(), entry.line(), entry.base())?;
                }
                Err(error @ Error::Read { .. }) => marking.skip(error),
                Err(other) => return Err(other),
            }
        }
        if text.is_blank && self.all && self.puzzle.is_some() {
            marking = Marking::default();
        }
        marking.finish(self)
    }
}

impl Default for Grader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Grader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grader { puzzle, all, unique, .. } = self;
        let mut fields = f.debug_struct("Grader");
        fields.field("puzzle", puzzle).field("all", all).field("unique", unique);
        fields.finish_non_exhaustive()
    }
}

/// Sees whether a text holds anything, since the reader refuses a blank one as it does junk.
struct Watched<R> {
    text: R,
    is_blank: bool,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        self.is_blank &= buffer.iter().take(length).all(u8::is_ascii_whitespace);
        Ok(length)
    }
}
