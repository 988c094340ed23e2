//! Text to boards and puzzles.
#![allow(dead_code)]

mod argument;
mod options;

use std::io::{BufRead, BufReader, Read};

pub use argument::{parse_size, parse_square};
pub use options::{Form, Mark, Purpose, Reader};

use crate::board::{Board, Puzzle};
use crate::error::{Error, Result};
use crate::message::Base;

/// One board or puzzle of a text.
#[derive(Clone, Debug)]
pub struct Entry {
    puzzle: Puzzle,
    line: u64,
    base: Base,
    note: Option<&'static str>,
}

impl Entry {
    /// The puzzle. A board is a puzzle's fixed queens: see [`Puzzle::board`].
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without a copy.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What messages about it should count from.
    pub fn base(&self) -> Base {
        self.base
    }

    /// What the reader inferred, where the user should be told.
    pub fn note(&self) -> Option<&str> {
        self.note
    }
}

/// The boards of a text, from [`Reader::read`]. An error is the last item.
#[derive(Debug)]
pub struct Entries<R> {
    options: Reader,
    lines: std::io::Lines<BufReader<R>>,
    line: u64,
    any: bool,
}

impl<R: Read> Entries<R> {
    fn new(options: Reader, input: R) -> Self {
        Entries { options, lines: BufReader::new(input).lines(), line: 0, any: false }
    }

    fn vector(&self, text: &str) -> Result<Entry> {
        let fail = |cause: String| Error::Read { line: self.line, cause };
        let base = self.options.base.unwrap_or_default();
        let words = text.split(|c| " \t,;()[]".contains(c)).filter(|word| !word.is_empty());
        let columns = words.map(|word| match word.parse::<usize>() {
            Ok(column) if column >= base.offset() => Ok(Some(column - base.offset())),
            _ if word == "-" => Ok(None),
            _ => Err(fail(format!("{} is not a column", argument::quote(word)))),
        });
        let board = Board::from_columns(columns.collect::<Result<Vec<_>>>()?)
            .map_err(|error| fail(error.describe(base)))?;
        Ok(Entry { puzzle: board.into(), line: self.line, base, note: None })
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let any = std::mem::replace(&mut self.any, true);
        while let Some(text) = self.lines.next() {
            self.line += 1;
            match text {
                Ok(text) if text.trim().is_empty() => {}
                Ok(text) => return Some(self.vector(&text)),
                Err(error) => return Some(Err(error.into())),
            }
        }
        (!any).then(|| Err(Error::Read { line: 1, cause: "the input is empty".into() }))
    }
}
