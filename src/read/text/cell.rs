//! A cell of a row, and what it can stand for on its own.

use std::fmt;

use crate::board::{ChessName, MAX_GRID, MAX_SIZE, OPEN_ROW};
use crate::read::argument::whole_number;

/// Solvers print 0.9999999 for 1.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::read) enum Cell<'a> {
    /// Plain digits, with no zero in front.
    Number(u32),
    /// Any other single character.
    Sign(char),
    Word(&'a str),
}

/// Nothing between two separators.
pub(in crate::read) const BLANK: Cell = Cell::Sign(' ');

/// What a cell of a grid says about its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Meaning {
    Empty,
    Queen,
    Blocked,
    /// `*` or `x`, which mean different things to different people.
    Doubtful,
}

impl<'a> Cell<'a> {
    pub fn of_char(c: char) -> Self {
        c.to_digit(10).map_or(Cell::Sign(c), Cell::Number)
    }

    pub fn of_text(text: &'a str) -> Self {
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => BLANK,
            (Some(c), None) => Cell::of_char(c),
            _ => Cell::Word(text),
        }
    }

    pub fn word(self) -> Option<&'a str> {
        if let Cell::Word(word) = self { Some(word) } else { None }
    }

    /// The number of its characters.
    pub fn length(self) -> usize {
        self.word().map_or_else(|| self.characters().count(), |word| word.chars().count())
    }

    /// Its characters, as the cells of a row that is written without spaces.
    pub fn characters(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        let (word, others) = match self {
            Cell::Word(word) => (word, Vec::new()),
            Cell::Number(_) => ("", self.to_string().chars().collect()),
            Cell::Sign(c) => ("", vec![c]),
        };
        word.chars().chain(others).map(Cell::of_char)
    }

    /// The cells of a string that is a row of a table of side `n`, together or apart. Those of a
    /// string that is too long for any table are cut short.
    pub fn pieces(self, n: usize) -> Vec<Cell<'a>> {
        let pieces = self.word().unwrap_or_default().split([' ', ',', ';', '\t']);
        let pieces = pieces.filter(|it| !it.is_empty()).map(Cell::of_text);
        let pieces = Vec::from_iter(pieces.take(MAX_GRID + 1));
        let is_apart = pieces.len() > 1 && self.length() != n;
        if is_apart { pieces } else { self.characters().take(MAX_GRID + 1).collect() }
    }

    /// The whole number that it is, or is within a solver's tolerance of.
    pub fn number(self) -> Option<u32> {
        let word = match self {
            Cell::Number(number) => return Some(number),
            Cell::Sign(_) => return None,
            Cell::Word(word) => unemphasised(word),
        };
        let is_near = |value: &f64| (value - value.round()).abs() <= TOLERANCE && *value > -0.5;
        let nearest = || word.parse().ok().filter(is_near).map(|value| value.round() as u64);
        let number = whole_number(word).or_else(nearest)?;
        (number <= MAX_SIZE as u64).then_some(number as u32)
    }

    /// As an entry of a vector: a column, or [`OPEN_ROW`].
    pub fn entry(self) -> Option<u32> {
        let is_open = match self {
            Cell::Number(_) => false,
            Cell::Sign(c) => c == '?' || is_dash(c),
            Cell::Word("None" | "none" | "NONE" | "null" | "Null" | "NULL") => true,
            Cell::Word(word) => word.strip_prefix(is_dash).and_then(whole_number) == Some(1),
        };
        if is_open { Some(OPEN_ROW) } else { self.number() }
    }

    /// As a square of a grid, if it is one of the signs that have a usual meaning.
    pub fn meaning(self) -> Option<Meaning> {
        match self {
            Cell::Sign('Q' | 'q' | '♛' | '♕' | '👑' | '👸') => Some(Meaning::Queen),
            Cell::Sign(c) if is_dash(c) || " ._·•□".contains(c) => Some(Meaning::Empty),
            Cell::Sign('#') => Some(Meaning::Blocked),
            Cell::Sign('*' | 'x' | 'X') => Some(Meaning::Doubtful),
            Cell::Word(it) if unemphasised(it) != it => Cell::of_text(unemphasised(it)).meaning(),
            Cell::Word(word) if word.eq_ignore_ascii_case("true") => Some(Meaning::Queen),
            Cell::Word(word) if word.eq_ignore_ascii_case("false") => Some(Meaning::Empty),
            _ => [Meaning::Empty, Meaning::Queen].get(self.number()? as usize).copied(),
        }
    }

    pub fn chess_name(self) -> Option<ChessName> {
        ChessName::parse(self.word()?.trim_end_matches('.'))
    }

    pub fn is_entry(self) -> bool {
        self.entry().is_some()
    }

    pub fn is_sign(self) -> bool {
        self.meaning().is_some()
    }

    pub fn is_queen(self) -> bool {
        self.meaning() == Some(Meaning::Queen)
    }

    pub fn is_chess_name(self) -> bool {
        self.chess_name().is_some()
    }

    /// Whether a board could be made of such cells.
    pub fn is_data(self) -> bool {
        let is_numeric = |word: &str| word.parse::<f64>().is_ok_and(f64::is_finite);
        let is_signs = |word: &str| word.chars().all(|c| Cell::of_char(c).is_sign());
        let is_long = || self.word().is_some_and(|word| is_signs(word) || is_numeric(word));
        self.is_entry() || self.is_sign() || self.is_chess_name() || is_long()
    }

    /// Whether it is a word of a language.
    pub fn is_prose(self) -> bool {
        !self.is_data() && self.to_string().contains(char::is_alphabetic)
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            BLANK => Ok(()),
            Cell::Number(number) => number.fmt(f),
            Cell::Sign(c) => c.fmt(f),
            Cell::Word(word) => word.fmt(f),
        }
    }
}

pub(in crate::read) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '–' | '—' | '−')
}

/// `Q` for Markdown's `**Q**`.
fn unemphasised(word: &str) -> &str {
    word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(word)
}

/// Whether `text` starts with what a spreadsheet shows for a failed formula, such as `#DIV/0!`.
pub(in crate::read) fn is_failed_formula(text: &[u8]) -> bool {
    let [b'#', b'A'..=b'Z', rest @ ..] = text else { return false };
    let end = rest.iter().find(|byte| !matches!(byte, b'A'..=b'Z' | b'/' | b'0'));
    matches!(end, Some(b'!' | b'?')) || text.starts_with(b"#N/A")
}
