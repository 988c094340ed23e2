//! A puzzle that is given as named values, as JSON objects and CSPLib files give it.

use std::io::Read;

use super::argument::square_on_board;
use super::cell::{self, DASH, OPEN};
use super::options::Reader;
use super::tokens::{Token, Tokens};
use super::{Entry, error_at, quote, squares, vector};
use crate::board::{Board, Diagonal, Puzzle, Regions, Rules, Square};
use crate::error::{Error, Result};
use crate::memory;
use crate::message::Base;

/// A value, and the line of its name.
pub(super) type Field<T> = Option<(T, u64)>;

#[derive(Debug, Default)]
pub(super) struct Fields {
    pub n: Field<u32>,
    pub columns: Field<Vec<u32>>,
    pub queens: Field<Vec<[u32; 2]>>,
    pub blocks: Field<Vec<[u32; 2]>>,
    /// What the blocked squares count from. All else counts from 0.
    pub blocks_base: Base,
    pub diagonals: Field<Vec<[u32; 2]>>,
    pub regions: Field<Result<Regions>>,
    pub rules: Field<Result<Rules>>,
}

impl Fields {
    pub fn is_empty(&self) -> bool {
        self.n.is_none() && self.only_size()
    }

    pub fn only_size(&self) -> bool {
        self.columns.is_none()
            && self.regions.is_none()
            && [&self.queens, &self.blocks, &self.diagonals].iter().all(|field| field.is_none())
    }

    pub fn into_entry(self, line: u64, options: &Reader) -> Result<Entry> {
        let n = self.n.map(|(n, _)| n as usize);
        let regions =
            self.regions.map(|(regions, line)| regions.map(|it| (it, line))).transpose()?;
        let board = match self.columns {
            Some((mut columns, line)) => {
                if let Some(n) = n.filter(|&n| n != columns.len()) {
                    let cause = format!("n is {n}, but there are {} columns", columns.len());
                    return Err(error_at(line, cause));
                }
                vector::count_from_zero(&mut columns, Base::Zero)
                    .map_err(|cause| error_at(line, cause))?;
                Board::from_vector(columns)
            }
            None => {
                let missing = || error_at(line, "the size is missing: add n, or give --size");
                let n = n.or(regions.as_ref().map(|(regions, _)| regions.n()));
                Board::new(n.or(options.size).ok_or_else(missing)?)?
            }
        };
        let n = board.n();
        let mut puzzle = Puzzle::from(board)
            .with_queens(on_board(&self.queens, n, Base::Zero)?)?
            .with_blocks(on_board(&self.blocks, n, self.blocks_base)?)?;
        if let Some((diagonals, line)) = &self.diagonals {
            puzzle = ban(puzzle, diagonals, options.diagonals)
                .map_err(|cause| error_at(*line, cause))?;
        }
        if let Some((regions, line)) = regions {
            puzzle =
                puzzle.with_regions(regions).map_err(|error| error_at(line, error.to_string()))?;
        }
        if let Some((rules, line)) = self.rules {
            let ruled = rules.and_then(|rules| puzzle.with_rules(rules));
            puzzle = ruled.map_err(|error| error_at(line, error.to_string()))?;
        }
        Ok(Entry::new(puzzle, line, options))
    }
}

fn on_board(
    field: &Field<Vec<[u32; 2]>>,
    n: usize,
    base: Base,
) -> Result<impl Iterator<Item = Square>> {
    let (pairs, line) = field.as_ref().map_or((&[][..], 0), |(pairs, line)| (pairs, *line));
    let squares = pairs.iter().map(move |pair| square_on_board(pair.map(u64::from), n, base));
    match squares.clone().find_map(Result::err) {
        Some(cause) => Err(error_at(line, cause)),
        None => Ok(squares.flatten()),
    }
}

/// Bans the first `count` diagonals, or all of them.
fn ban(puzzle: Puzzle, diagonals: &[[u32; 2]], count: Option<usize>) -> Result<Puzzle, String> {
    let count = count.unwrap_or(diagonals.len());
    let Some(banned) = diagonals.get(..count) else {
        return Err(format!("--diagonals is {count}, but only {} are listed", diagonals.len()));
    };
    banned.iter().try_fold(puzzle, |puzzle, &[number, direction]| {
        let diagonal = match direction {
            1 => Diagonal::Rising(number as usize),
            0 => Diagonal::Falling(number as usize),
            _ => return Err(format!("the direction of a diagonal is 0 or 1, not {direction}")),
        };
        puzzle.with_banned_diagonal(diagonal).map_err(|error| error.to_string())
    })
}

/// Gives `field` its value, once.
pub(super) fn set<T>(field: &mut Field<T>, value: T, name: &str, line: u64) -> Result<()> {
    match field.replace((value, line)) {
        Some(_) => Err(error_at(line, format!("{} is given twice", quote(name)))),
        None => Ok(()),
    }
}

/// The error for a `name` within two edits of one that is `known`. Any short name is that near to
/// `n`, so only `N` is taken for it.
pub(super) fn misspelt(name: &str, known: &[&str], line: u64) -> Option<Error> {
    let lower = name.get(..name.len().min(32))?.to_lowercase();
    let edits = |known: &str| if known == "n" { 0 } else { 2 };
    let meant = known.iter().find(|known| strsim::osa_distance(&lower, known) <= edits(known))?;
    Some(error_at(line, format!("{} is unknown; did you mean `{meant}`?", quote(name))))
}

/// The values that fields hold.
impl<R: Read> Tokens<R> {
    /// The cell that starts with `token`, in quotes or not.
    fn cell(&mut self, token: Token, wanted: &str, fits: fn(u32) -> bool) -> Result<u32> {
        match token {
            Token::Quote(mark) => self.read_string(mark)?,
            Token::Word => {}
            _ => return Err(self.unexpected(token, wanted)),
        }
        let cell = cell::from_word(self.word.trim()).filter(|&cell| fits(cell));
        cell.ok_or_else(|| self.unexpected(Token::Word, wanted))
    }

    pub(super) fn number(&mut self) -> Result<u32> {
        let token = self.next_solid()?;
        self.cell(token, "a whole number from 0 to 1,000,000,000", cell::is_number)
    }

    /// The inner error is for a name that no rules have.
    pub(super) fn rules(&mut self) -> Result<Result<Rules>> {
        match self.next_solid()? {
            Token::Quote(mark) => self.read_string(mark)?,
            Token::Word => {}
            token => return Err(self.unexpected(token, "the name of a set of rules")),
        }
        Ok(self.word.trim().parse())
    }

    pub(super) fn columns(&mut self) -> Result<Vec<u32>> {
        let mut columns = Vec::new();
        let token = self.next_solid()?;
        self.list(token, "a list of columns", |tokens, token| {
            let fits = |cell| cell::is_number(cell) || matches!(cell, DASH | OPEN);
            let cell = tokens.cell(token, "a column or null", fits)?;
            memory::push(&mut columns, if cell == OPEN { DASH } else { cell })?;
            tokens.read_run(&mut columns, true)?;
            tokens.grew_to(columns.len())
        })?;
        Ok(columns)
    }

    pub(super) fn pairs(&mut self) -> Result<Vec<[u32; 2]>> {
        let mut pairs = Vec::new();
        let token = self.next_solid()?;
        self.list(token, "a list of pairs", |tokens, token| {
            let (mut pair, mut count) = ([0; 2], 0);
            tokens.list(token, "a pair such as [3, 4]", |tokens, token| {
                let slot = pair
                    .get_mut(count)
                    .ok_or_else(|| tokens.unexpected(token, "the end of the pair"))?;
                *slot = tokens.cell(token, "a whole number from 0", cell::is_number)?;
                count += 1;
                Ok(())
            })?;
            if count < 2 {
                return Err(tokens.source.error("a pair needs two numbers"));
            }
            tokens.source.progress();
            squares::push(&mut pairs, pair, tokens.source.line)
        })?;
        Ok(pairs)
    }

    /// Reads the list that `opener` starts, and calls `item` with the first token of each item.
    pub(super) fn list(
        &mut self,
        opener: Token,
        wanted: &str,
        mut item: impl FnMut(&mut Self, Token) -> Result<()>,
    ) -> Result<()> {
        let Token::Open(closer) = opener else { return Err(self.unexpected(opener, wanted)) };
        let mut after_item = false;
        loop {
            match self.next_solid()? {
                Token::Close(c) if c == closer => return Ok(()),
                Token::Separator(',' | ';') if after_item => after_item = false,
                token => {
                    item(self, token)?;
                    after_item = true;
                }
            }
        }
    }
}
