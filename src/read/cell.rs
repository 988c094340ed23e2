//! A cell is four bytes: a number, or a mark above every number. So the cells of a vector are its
//! columns already, and become a board without a copy.

use super::argument::whole_number;
use crate::board::{MAX_SIZE, OPEN_ROW};

/// `-`: an open row in a vector, an empty square in a grid.
pub(super) const DASH: u32 = OPEN_ROW;
/// `?`, `None`, `-1`: an open row, and nothing in a grid. It is stored as [`DASH`].
pub(super) const OPEN: u32 = DASH - 1;
/// Nothing between two separators.
pub(super) const BLANK: u32 = DASH - 2;
pub(super) const DOT: u32 = DASH - 3;
pub(super) const QUEEN: u32 = DASH - 4;
pub(super) const BLOCK: u32 = DASH - 5;
/// `*`, `x` or `X`, which mean different things to different people.
pub(super) const STAR: u32 = DASH - 6;

pub(super) fn is_number(cell: u32) -> bool {
    cell < STAR
}

/// Whether a grid can hold all of these.
pub(super) fn fit_a_grid(cells: &[u32]) -> bool {
    cells.iter().all(|&cell| cell <= 1 || !is_number(cell))
}

/// The cell that one character stands for, where cells are written together.
pub(super) fn from_char(c: char) -> Option<u32> {
    Some(match c {
        '0' => 0,
        '1' => 1,
        '-' | '–' | '—' | '−' => DASH,
        '.' | '_' | '·' | '•' | '□' => DOT,
        'Q' | 'q' | '♛' | '♕' => QUEEN,
        '#' => BLOCK,
        '*' | 'x' | 'X' => STAR,
        _ => return None,
    })
}

/// Whether `word` is cells written together, and not a number like `0.01` or a square like `q10`.
pub(super) fn is_run(word: &str) -> bool {
    let number = word.contains('0') && word.contains(['.', '-']);
    let square = word.contains('1') && word.starts_with(['Q', 'q', 'X', 'x', '♛', '♕']);
    word.chars().all(|c| from_char(c).is_some()) && !number && !square
}

/// Whether `word` repeats a mark that people also draw lines with.
pub(super) fn is_rule(word: &str) -> bool {
    ['-', '_', '#', '*'].iter().any(|&c| word.chars().all(|other| other == c))
}

/// Whether `text` starts with what a spreadsheet shows for a failed formula, such as `#DIV/0!`.
pub(super) fn starts_with_error(text: &[u8]) -> bool {
    let [b'#', b'A'..=b'Z', rest @ ..] = text else { return false };
    let end = rest.iter().find(|byte| !matches!(byte, b'A'..=b'Z' | b'/' | b'0'));
    matches!(end, Some(b'!' | b'?')) || text.starts_with(b"#N/A")
}

/// The one cell that a word stands for.
pub(super) fn from_word(word: &str) -> Option<u32> {
    let mut chars = word.chars();
    if let (Some(cell), None) = (chars.next().and_then(from_char), chars.next()) {
        return Some(cell);
    }
    if let Some(number) = word.parse().ok().or_else(|| whole_number(word)) {
        return (number <= MAX_SIZE as u64).then_some(number as u32);
    }
    let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let minus_one = word.strip_prefix(['-', '−', '–']).and_then(whole_number) == Some(1);
    if minus_one || is(&["?", "none", "null"]) {
        Some(OPEN)
    } else if is(&["true"]) {
        Some(QUEEN)
    } else {
        is(&["false"]).then_some(DOT)
    }
}

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks(u8);

impl Marks {
    pub fn insert(&mut self, cell: u32) {
        if !is_number(cell) {
            self.0 |= 1 << (DASH - cell);
        }
    }

    pub fn union(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, mark: u32) -> bool {
        self.0 >> (DASH - mark) & 1 == 1
    }

    /// Whether there is a mark that no vector holds.
    pub fn need_a_grid(self) -> bool {
        [DOT, QUEEN, BLOCK, STAR].into_iter().any(|mark| self.has(mark))
    }
}
