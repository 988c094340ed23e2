//! A line as words, which are its cells, its labels, or all its cells written together.

use itertools::{Either, Itertools};

use super::words::{characters, is_long, is_word};
use crate::read::cell;
use crate::read::row::Gap;

/// The words of one line, or of one pair of brackets.
#[derive(Debug, Default)]
pub(super) struct Line {
    /// Each word has a tab after it.
    text: String,
    pub count: usize,
    pub quoted: bool,
    /// It has commas or semicolons, so that `light blue` is one cell.
    pub delimited: bool,
    /// The tabs of `text` that stand for a space between two such words.
    spaces: Vec<usize>,
    pub barred: bool,
    /// A rule like `|-|-|` was dropped below it.
    pub underlined: bool,
    pub number: u64,
    pub gap: Gap,
    /// Where it ends, if no bracket is open there: the bytes ahead, and the line.
    pub end: Option<(usize, u64)>,
}

impl Line {
    /// The row that one string of a list holds.
    pub fn from_string(string: &str, number: u64) -> Self {
        let mut row = Line { number, ..Line::default() };
        string.split_whitespace().for_each(|cell| row.push(cell));
        row
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text.split_terminator('\t')
    }

    /// Its cells without `labels`, of which the first is on the left and a second on the right.
    pub fn cells(&self, labels: usize) -> impl Iterator<Item = &str> + Clone {
        let mut words = self.words().skip(labels.min(1)).take(self.count.saturating_sub(labels));
        if self.is_together(labels) {
            Either::Left(characters(words.next().unwrap_or_default()))
        } else {
            Either::Right(words)
        }
    }

    pub fn width(&self, labels: usize) -> usize {
        self.cells(labels).count()
    }

    pub fn is_together(&self, labels: usize) -> bool {
        self.count == labels + 1
    }

    /// Whether it is Markdown's shortest rule, which looks like a row of cells.
    pub fn is_rule(&self) -> bool {
        self.barred && self.count > 0 && self.words().all(|word| word == "-")
    }

    /// The size that it gives, if it is like `4` or `4 4`.
    pub fn size(&self) -> Option<usize> {
        self.words().all_equal_value().ok().filter(|_| self.count < 3)?.parse().ok()
    }

    fn push(&mut self, word: &str) {
        self.text.extend([word, "\t"]);
        self.count += 1;
    }

    /// Appends `word`, and the empty cells that the `separators` before it leave.
    pub fn push_after(&mut self, separators: usize, word: &str, in_quotes: bool) {
        if self.count > 0 {
            let spaced = separators == 0 && !in_quotes;
            if spaced && is_word(word) && self.words().next_back().is_some_and(is_word) {
                self.spaces.push(self.text.len() - 1);
            }
            (1..separators).for_each(|_| self.push(""));
        }
        self.push(word.trim());
    }

    /// Makes one cell of `light blue`, once the whole line has shown what parts its cells.
    pub fn join_words(&mut self) {
        if self.delimited {
            self.spaces.iter().for_each(|&at| self.text.replace_range(at..=at, " "));
            self.count -= self.spaces.len();
        }
    }

    /// Whether its words may be rows, and are not entries as in `(12, 21)` or `[None, None]`.
    pub fn has_strings(&self) -> bool {
        let may_be_row = |word: &str| {
            is_long(word)
                && cell::from_word(word).is_none_or(|cell| self.quoted && cell::is_number(cell))
        };
        self.count > 1 && self.words().all(may_be_row)
    }

    /// Whether its words are the rows of a whole puzzle.
    pub fn holds_a_puzzle(&self) -> bool {
        self.words().all(|word| word.chars().count() == self.count)
            && self.words().flat_map(str::chars).unique().count() == self.count
    }
}
