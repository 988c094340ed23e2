//! The parameter files of CSPLib's problems 79 and 80: statements such as `letting n = 8`.

use std::io::Read;

use super::fields::{Fields, misspelt, set};
use super::options::Reader;
use super::tokens::{Token, Tokens};
use super::{Entry, error_at, quote};
use crate::error::Result;
use crate::message::Base;

const NAMES: [&str; 5] = ["n", "init", "blocks", "diags", "numdiags"];

/// The start of a statement.
struct Head {
    name: String,
    letting: bool,
    /// Nothing but a number follows on its line.
    plain_number: bool,
}

impl Head {
    fn parse(line: &[u8]) -> Option<Head> {
        // Most lines are vectors or rows, and are turned away by their first byte.
        line.first().filter(|byte| !byte.is_ascii_digit() && !b"([{.-".contains(byte))?;
        let line = String::from_utf8_lossy(&line[..line.len().min(80)]).to_lowercase();
        let (left, right) = line.split_once('=').or_else(|| line.split_once(" be "))?;
        let mut words = left.trim_start_matches('\u{feff}').split_whitespace();
        let (name, letting) = match (words.next()?, words.next(), words.next()) {
            ("letting", Some(name), None) => (name, true),
            (name, None, _) => (name, false),
            _ => return None,
        };
        let value = right.split(['$', '%', ';']).next()?;
        Some(Head { name: name.into(), letting, plain_number: value.trim().parse::<u64>().is_ok() })
    }

    /// Without `letting`, `q = [...]` is a labelled vector and `n = 8, 92 solutions` a title.
    fn is_statement(&self) -> bool {
        let near = misspelt(&self.name, &NAMES[1..], 0).is_some();
        self.letting || self.name == "n" && self.plain_number || near && self.name != "input"
    }
}

pub(super) fn starts_statement(line: &[u8]) -> bool {
    Head::parse(line).is_some_and(|head| head.is_statement())
}

/// Reads the statements of one puzzle. A bare `n = 8` is only a title, unless it is the `first`
/// thing in the text and the last.
pub(super) fn read<R: Read>(
    tokens: &mut Tokens<R>,
    options: &Reader,
    first: bool,
) -> Result<Option<Result<Entry>>> {
    let start = tokens.source.line;
    let mut fields = Fields { blocks_base: Base::One, ..Fields::default() };
    let (mut announced, mut any_letting) = (None, false);
    while let Some(head) = Head::parse(tokens.source.line_ahead(80)?).filter(Head::is_statement) {
        let (name, line) = (head.name.as_str(), tokens.source.line);
        if name == "n" && fields.n.is_some() {
            break;
        }
        any_letting |= head.letting;
        while !matches!(tokens.next()?, Token::Label | Token::End) && tokens.word != "be" {}
        tokens.word.clear();
        match name {
            "n" => set(&mut fields.n, tokens.number()?, name, line)?,
            "init" => set(&mut fields.queens, tokens.pairs()?, name, line)?,
            "blocks" => set(&mut fields.blocks, tokens.pairs()?, name, line)?,
            "diags" => set(&mut fields.diagonals, tokens.pairs()?, name, line)?,
            "numdiags" => set(&mut announced, tokens.number()?, name, line)?,
            _ => {
                let cause =
                    format!("{} is unknown: expected n, init, blocks or diags", quote(name));
                return Err(misspelt(name, &NAMES, line).unwrap_or(error_at(line, cause)));
            }
        }
        while tokens.skip_blank()? == Some(';') {
            tokens.next()?;
        }
    }
    let listed = fields.diagonals.as_ref().map_or(0, |(diagonals, _)| diagonals.len());
    if let Some((count, line)) = announced.filter(|&(count, _)| count as usize != listed) {
        return Err(error_at(line, format!("numdiags is {count}, but {listed} are listed")));
    }
    let title = fields.only_size() && !any_letting && !(first && tokens.skip_blank()?.is_none());
    Ok((!title).then(|| fields.into_entry(start, options)))
}
