//! The value of `"regions"` in a JSON object, where anything can be a name.

use std::io::Read;

use itertools::Itertools;

use super::words::{characters, unescape};
use crate::board::Regions;
use crate::error::Result;
use crate::memory;
use crate::read::tokens::{Token, Tokens, classify};
use crate::read::{MAX_GRID, error_at};

/// The names of a row, one after another.
#[derive(Default)]
struct Row {
    text: String,
    /// Where each ends, unless the row was one string.
    ends: Option<Vec<usize>>,
    line: u64,
}

impl Row {
    /// A string that is not `n` characters long may have its names apart.
    fn names(&self, n: usize) -> Vec<&str> {
        let text = self.text.as_str();
        if let Some(ends) = &self.ends {
            return [&0]
                .into_iter()
                .chain(ends)
                .tuple_windows()
                .map(|(&a, &b)| &text[a..b])
                .collect();
        } else if text.chars().count() == n {
            return characters(text).collect();
        }
        let words = text.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty());
        match words.exactly_one() {
            Ok(word) => characters(word).filter(|&it| it != "\u{fe0f}").collect(),
            Err(words) => words.collect(),
        }
    }
}

impl<R: Read> Tokens<R> {
    /// The outer error is for broken text, and the inner for a well-formed list that is no puzzle.
    pub(in crate::read) fn regions(&mut self) -> Result<Result<Regions>> {
        let (line, mut rows) = (self.source.line, Vec::new());
        let token = self.next_solid()?;
        self.list(token, "a list of rows of regions", |tokens, token| {
            let mut row = Row { line: tokens.source.line, ..Row::default() };
            if let Token::Open(_) = token {
                let ends = row.ends.insert(Vec::new());
                tokens.list(token, "a row of regions", |tokens, token| {
                    row.text += &tokens.name(token)?;
                    memory::push(ends, row.text.len())
                })?;
            } else {
                row.text = tokens.name(token)?;
            }
            if rows.len() == MAX_GRID {
                return Err(tokens.source.error("a grid of regions has at most 10,000 rows"));
            }
            if row.text.len() > rows.len() {
                tokens.source.progress();
            }
            memory::push(&mut rows, row)
        })?;
        let n = rows.len();
        if let Some((index, row)) = rows.iter().find_position(|row| row.names(n).len() != n) {
            let (number, cells) = (index + 1, row.names(n).len());
            let cause = format!("the regions have {n} rows, but row {number} has {cells} cells");
            return Ok(Err(error_at(row.line, cause)));
        }
        let regions = Regions::new(n, rows.iter().flat_map(|row| row.names(n)));
        Ok(regions.map_err(|error| error_at(line, error.to_string())))
    }

    /// The number or the string that starts with `token`.
    fn name(&mut self, token: Token) -> Result<String> {
        match token {
            Token::Word if !["null", "None"].contains(&self.word.as_str()) => Ok(self.word.clone()),
            Token::Quote(mark) => {
                // Between straight quotes, a curly one is a name.
                let straight = self.quote == mark;
                self.read_until(|c| c == mark || !straight && classify(c) == Some(token))?;
                unescape(&self.word).ok_or_else(|| self.unexpected(Token::Word, "a valid escape"))
            }
            _ => Err(self.unexpected(token, "the name of a region")),
        }
    }
}
