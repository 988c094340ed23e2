//! What a recogniser is told, and what it answers.

use crate::board::Puzzle;
use crate::error::{Error, Message, Result, Setting, advise};
use crate::read::entry::Entry;
use crate::read::options::{Form, Purpose, Reader};
use crate::read::text::Row;

/// It is `None` if the recogniser passes, and then it has taken nothing. An error ends the text.
pub(super) type Recognised = Result<Option<Found>>;

#[derive(Debug)]
pub(in crate::read) enum Found {
    Board(Candidate),
    /// All the boards of a solver's file.
    Answers(Vec<Entry>),
    /// A board that cannot be read, and does not spoil those after it.
    Mistake(Error),
    /// A number on its own: a size, a total, or the number of the next board.
    Number(Statement),
    /// `n = 8`.
    Size(Statement),
    /// The line on which a program says that it has no solution to give, and why.
    NoSolution(u64, &'static str),
    /// Text that may name a square. Beside a list of squares it is this error, and otherwise prose.
    Stray(Error),
    /// A title, a header or a remark.
    Prose(Row),
    /// Rows were skipped, or put back in a plainer form.
    Nothing,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Statement {
    pub value: usize,
    pub line: u64,
}

/// A board, unless the text around it shows that it is a scrap.
#[derive(Debug)]
pub(in crate::read) struct Candidate {
    pub entry: Entry,
    pub notation: Notation,
    pub trust: Trust,
    /// Its number in the index of a table.
    pub index: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Notation {
    Vector,
    /// A vector after its index in a table.
    IndexedVector,
    Column,
    Grid,
    Regions,
    Squares,
    /// A line for each square.
    SquareLines,
    /// The same, with words.
    Sentences,
    /// A format that says what it is, such as JSON.
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Trust {
    /// It is a board only if the text has nothing else, and otherwise a part of the prose.
    Weak,
    /// It is a board if its side is at least 3, or something else vouches for its size.
    Usual,
    Certain,
}

impl From<Entry> for Candidate {
    fn from(entry: Entry) -> Self {
        Candidate { entry, notation: Notation::Named, trust: Trust::Certain, index: None }
    }
}

impl Found {
    pub(super) fn board(entry: Entry, notation: Notation, trust: Trust) -> Recognised {
        Ok(Some(Found::Board(Candidate { entry, notation, trust, index: None })))
    }

    /// A board in a format that says what it is, or the mistake in it.
    pub(super) fn named(entry: Result<Entry>) -> Recognised {
        Ok(Some(entry.map_or_else(Found::Mistake, |entry| Found::Board(entry.into()))))
    }
}

/// `words`, whose `{}` is the option that gives the size.
pub(in crate::read) fn ask_size(words: impl AsRef<str>) -> Message {
    advise(words, [Setting::Size.any()])
}

/// The options, and what the text has shown so far.
#[derive(Debug, Default)]
pub(in crate::read) struct Context {
    pub options: Reader,
    /// The notation and the side of the board just before, if nothing has come between.
    pub previous: Option<(Notation, usize)>,
    /// The prose just before, and the lone number just before, likewise.
    pub title: Option<Row>,
    pub number: Option<Statement>,
    /// The last size that the text stated, and the side and the index of its last board.
    pub size: Option<Statement>,
    pub last_side: Option<usize>,
    pub last_index: Option<u32>,
}

impl Context {
    pub fn entry(&self, puzzle: impl Into<Puzzle>, line: u64) -> Entry {
        Entry::new(puzzle, line, self.options.base)
    }

    pub fn allows(&self, form: Form) -> bool {
        self.options.form.is_none_or(|told| told == form)
    }

    pub fn is_told(&self, form: Form) -> bool {
        self.options.form == Some(form)
    }

    pub fn follows(&self, notation: Notation) -> bool {
        self.previous.is_some_and(|(previous, _)| previous == notation)
    }

    pub fn is_to_solve(&self) -> bool {
        self.options.purpose == Purpose::Solve
    }

    /// The side that the options or the text give, for a board that does not show its own.
    pub fn side(&self) -> Option<usize> {
        self.options.size.or(self.size.map(|size| size.value))
    }
}
