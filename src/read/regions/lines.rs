//! The text ahead as lines of words. It takes nothing from the source, so that what turns out to
//! be no table of regions is still there for the scanner.

use std::io::Read;
use std::mem::take;

use itertools::{Either, Itertools};

use super::field::unescape;
use crate::error::Result;
use crate::read::row::Gap;
use crate::read::scan::MAX_DEPTH;
use crate::read::source::Source;
use crate::read::tokens::{Token, classify};
use crate::read::{MAX_GRID, cell};

/// The words of one line, or of one pair of brackets.
#[derive(Debug, Default)]
pub(super) struct Line {
    /// Each word has a tab after it.
    text: String,
    pub count: usize,
    quoted: bool,
    /// It has commas or semicolons, so that `light blue` is one cell.
    delimited: bool,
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

    /// Whether its words may be rows, and are not entries as in `(12, 21)` or `[None, None]`.
    fn has_strings(&self) -> bool {
        let may_be_row = |word: &str| {
            word.chars().nth(1).is_some()
                && cell::from_word(word).is_none_or(|cell| self.quoted && cell::is_number(cell))
        };
        self.count > 1 && self.words().all(may_be_row)
    }

    /// Whether its words are the rows of a whole puzzle.
    fn holds_a_puzzle(&self) -> bool {
        self.words().all(|word| word.chars().count() == self.count)
            && self.words().flat_map(str::chars).unique().count() == self.count
    }
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

pub(super) struct Lines<'a, R> {
    pub source: &'a mut Source<R>,
    pub seen: Vec<Line>,
    /// Each line starts with its number, as after `cat -n`.
    numbered: bool,
    at: usize,
    number: u64,
    depth: usize,
    gap: Gap,
    stopped: bool,
    /// It stopped because the text does.
    pub at_end: bool,
}

impl<'a, R: Read> Lines<'a, R> {
    pub fn new(source: &'a mut Source<R>, numbered: bool) -> Self {
        let number = source.line;
        let (seen, at, depth, gap, stopped, at_end) = Default::default();
        Lines { source, seen, numbered, at, number, depth, gap, stopped, at_end }
    }

    /// The line with this index, unless something that no table holds comes first.
    pub fn get(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.seen.len() <= index && !self.stopped {
            self.advance()?;
        }
        Ok(self.seen.get(index))
    }

    fn peek(&mut self) -> Result<Option<char>> {
        Ok(self.source.peek_at(self.at)?.map(|(c, _)| c))
    }

    fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Result<Option<char>> {
        let next = self.source.peek_at(self.at)?.filter(|&(c, _)| wanted(c));
        self.at += next.map_or(0, |(_, length)| length);
        Ok(next.map(|(c, _)| c))
    }

    fn skip_until(&mut self, stops: &str) -> Result<()> {
        while self.take_if(|c| !matches!(c, '\n' | '\r') && !stops.contains(c))?.is_some() {}
        Ok(())
    }

    /// Reads to the end of a line or of a bracket.
    fn advance(&mut self) -> Result<()> {
        let (mut line, mut word) = (Line::default(), String::new());
        let (mut quoted, mut separators) = (false, 0);
        while line.count <= MAX_GRID + 2 && word.len() <= 4 * MAX_GRID && self.depth < MAX_DEPTH {
            let c = self.take_if(|_| true)?;
            let token = c.map_or(Some(Token::End), classify);
            let c = c.unwrap_or_default();
            if token == Some(Token::Word) && word.is_empty() && !quoted && self.is_comment(c)? {
                self.skip_until("")?;
                continue;
            } else if token == Some(Token::Word) || c == ' ' && quoted {
                word.push(c);
                continue;
            } else if token.is_none() && !c.is_whitespace() {
                continue;
            }
            if word.contains('\\')
                && let Some(plain) = unescape(&word)
            {
                word = plain.replace('\t', " ");
            }
            if !is_drawn(word.trim()) {
                if line.count == 0 {
                    line.number = self.number;
                } else if separators == 0
                    && !quoted
                    && is_word(&word)
                    && line.words().next_back().is_some_and(is_word)
                {
                    line.spaces.push(line.text.len() - 1);
                } else {
                    (1..separators).for_each(|_| line.push(""));
                }
                line.push(word.trim());
                separators = 0;
            }
            word.clear();
            match token {
                None | Some(Token::Word) => {}
                Some(Token::Separator('|')) => line.barred = true,
                Some(Token::Separator(c)) => {
                    separators += 1;
                    line.delimited |= c != '\t';
                }
                Some(Token::Quote(_)) => (quoted, line.quoted) = (!quoted, true),
                // NumPy's `dtype=`.
                Some(Token::Label) if self.depth > 0 => {
                    line = Line::default();
                    self.skip_until(")")?;
                }
                Some(Token::Label) => line = Line::default(),
                Some(Token::Open('}')) => break,
                Some(Token::Open(_)) => (line, self.depth) = (Line::default(), self.depth + 1),
                Some(Token::Close(_)) if self.depth == 0 => {}
                Some(Token::Close(_)) => return self.close(line),
                Some(Token::Newline) if self.depth > 0 => self.next_line(c)?,
                Some(Token::Newline) => {
                    let gap = if line.count == 0 { Gap::Blank } else { Gap::Line };
                    self.stopped = line.count == 0 && self.seen.is_empty();
                    line.end = Some((self.at - 1, self.number));
                    self.add(line);
                    self.gap = self.gap.max(gap);
                    return self.next_line(c);
                }
                Some(Token::End) => {
                    line.end = (self.depth == 0).then_some((self.at, self.number));
                    self.add(line);
                    self.at_end = true;
                    break;
                }
            }
        }
        self.stopped = true;
        Ok(())
    }

    fn is_comment(&mut self, c: char) -> Result<bool> {
        Ok(match c {
            '$' | '%' => true,
            '/' => self.peek()? == Some('/'),
            '#' => self.peek()? == Some(' '),
            _ => false,
        })
    }

    fn next_line(&mut self, taken: char) -> Result<()> {
        self.take_if(|next| taken == '\r' && next == '\n')?;
        self.number += 1;
        if self.numbered {
            self.skip_until("\t")?;
        }
        Ok(())
    }

    /// Ends a bracket, which holds the cells of a row, rows as strings, or other brackets.
    fn close(&mut self, line: Line) -> Result<()> {
        self.depth -= 1;
        let strings = line.has_strings();
        let lone_list = self.depth == 0 && line.words().all(|word| word.chars().count() > 2);
        let is_list = line.count == 0
            || strings && line.holds_a_puzzle()
            || strings && lone_list && self.seen.is_empty() && !self.another_bracket()?;
        if is_list {
            for (word, index) in line.words().zip(0..) {
                let mut row = Line { number: line.number, ..Line::default() };
                // The strings either share a line or have one each.
                row.number = self.number.min(line.number + index);
                word.split_whitespace().for_each(|cell| row.push(cell));
                self.add(row);
            }
            self.gap = Gap::Break;
        } else {
            self.add(line);
        }
        if let Some(last) = self.seen.last_mut().filter(|_| self.depth == 0) {
            last.end = Some((self.at, self.number));
        }
        Ok(())
    }

    /// Whether a bracket opens next, so that the one before is a row among others.
    fn another_bracket(&mut self) -> Result<bool> {
        let at = self.at;
        while self.take_if(|c| c.is_whitespace() || c == ',')?.is_some() {}
        let next = self.peek()?;
        self.at = at;
        Ok(matches!(next, Some('[' | '(')))
    }

    fn add(&mut self, mut line: Line) {
        if line.delimited {
            line.spaces.iter().for_each(|&at| line.text.replace_range(at..=at, " "));
            line.count -= line.spaces.len();
        }
        if let ([header], true) = (&mut self.seen[..], line.is_rule()) {
            header.underlined = true;
        } else if line.count > 0 {
            self.seen.push(Line { gap: take(&mut self.gap), ..line });
        }
    }
}

pub(super) fn is_word(word: &str) -> bool {
    word.len() > 2 && word.chars().all(char::is_alphabetic)
}

/// Whether `word` is nothing, or a piece of a frame.
fn is_drawn(word: &str) -> bool {
    word != "-" && word.chars().all(|c| matches!(c, '+' | '-' | '~' | '\u{2500}'..='\u{257f}'))
}
