//! The text ahead as lines of words. It takes nothing from the source, so that what turns out to
//! be no table of regions is still there for the scanner.

use std::io::Read;
use std::mem::take;

use super::line::Line;
use super::words::unescape;
use crate::error::Result;
use crate::read::row::Gap;
use crate::read::source::Source;
use crate::read::tokens::{Token, classify, is_frame};
use crate::read::{MAX_DEPTH, MAX_GRID};

pub(super) struct Lines<'a, R> {
    pub source: &'a mut Source<R>,
    pub seen: Vec<Line>,
    /// Each line starts with its number, as after `cat -n`.
    numbered: bool,
    /// How far it has looked: the bytes ahead, and the line.
    at: usize,
    number: u64,
    /// The open brackets.
    depth: usize,
    /// What has passed since the last line that was kept.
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
                }
                line.push_after(take(&mut separators), &word, quoted);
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
                Some(Token::Newline) => return self.end_line(line, c),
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

    /// Unlike the tokeniser, it wants a space after `#`, which may be a name among letters.
    fn is_comment(&mut self, c: char) -> Result<bool> {
        Ok(match c {
            '$' | '%' => true,
            '/' => self.peek()? == Some('/'),
            '#' => self.peek()? == Some(' '),
            _ => false,
        })
    }

    fn end_line(&mut self, mut line: Line, taken: char) -> Result<()> {
        let gap = if line.count == 0 { Gap::Blank } else { Gap::Line };
        self.stopped = line.count == 0 && self.seen.is_empty();
        line.end = Some((self.at - 1, self.number));
        self.add(line);
        self.gap = self.gap.max(gap);
        self.next_line(taken)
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
                // The strings either share a line or have one each.
                self.add(Line::from_string(word, self.number.min(line.number + index)));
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
        line.join_words();
        if line.is_rule()
            && let Some(header) = self.header()
        {
            header.underlined = true;
        } else if line.count > 0 {
            line.gap = take(&mut self.gap);
            self.seen.push(line);
        }
    }

    /// The last line, if it may be the first of a Markdown table. Further down, `|-|-|` is a row.
    fn header(&mut self) -> Option<&mut Line> {
        match &mut self.seen[..] {
            [header] => Some(header),
            [.., above, header] if header.barred && !above.barred => Some(header),
            _ => None,
        }
    }
}

/// Whether `word` is nothing, or a piece of a frame. A lone `-` is a cell.
fn is_drawn(word: &str) -> bool {
    word != "-" && is_frame(word)
}
