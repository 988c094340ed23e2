//! JSON objects, and Python's dictionaries. Lists outside an object are rows like any others.
//!
//! They are read from the shared tokeniser, so that `"columns"` takes the fast path and is never
//! held as text.

use std::io::Read;

use super::fields::{Fields, misspelt, set};
use super::options::Reader;
use super::tokens::{Token, Tokens};
use super::{Entry, MAX_DEPTH, TOO_DEEP, UNSOLVED, error_at, quote};
use crate::error::Result;

const KEYS: [&str; 7] = ["n", "columns", "queens", "blocks", "diagonals", "regions", "rules"];

/// After `{`, whether keys follow. In C and Java, braces hold plain lists.
pub(super) fn starts_object<R: Read>(tokens: &mut Tokens<R>) -> Result<bool> {
    Ok(!matches!(tokens.skip_blank()?, Some('0'..='9' | '-' | '{' | '(')))
}

/// Reads the rest of the object that opens on `line`. It is `None` for a result without a solution.
/// The outer error is for broken text, and the inner for a well-formed object that is no board.
pub(super) fn read<R: Read>(
    tokens: &mut Tokens<R>,
    options: &Reader,
    line: u64,
) -> Result<Option<Result<Entry>>> {
    let mut fields = Fields::default();
    let (mut solved, mut mistake, mut stranger) = (true, None, None);
    let mut key = String::new();
    while next_key(tokens, &mut key)? {
        let line = tokens.source.line;
        match key.as_str() {
            _ if is_null(tokens)? => skip_value(tokens)?,
            "n" => set(&mut fields.n, tokens.number()?, &key, line)?,
            "columns" => set(&mut fields.columns, tokens.columns()?, &key, line)?,
            "queens" => set(&mut fields.queens, tokens.pairs()?, &key, line)?,
            "blocks" => set(&mut fields.blocks, tokens.pairs()?, &key, line)?,
            "diagonals" => set(&mut fields.diagonals, tokens.pairs()?, &key, line)?,
            "regions" => set(&mut fields.regions, tokens.regions()?, &key, line)?,
            "rules" => set(&mut fields.rules, tokens.rules()?, &key, line)?,
            "status" => {
                skip_value(tokens)?;
                solved = !UNSOLVED.contains(&tokens.word.as_str());
            }
            // What `solve` and `list` print beside a board.
            "input" | "cost" | "method" | "seconds" | "copies" => skip_value(tokens)?,
            // The Python package's names, which would otherwise be dropped without a word.
            "banned_rising" | "banned_falling" => {
                let cause = format!("`{key}` is no key of a board; give pairs as `diagonals`");
                mistake.get_or_insert(error_at(line, cause));
                skip_value(tokens)?;
            }
            _ => {
                mistake = mistake.or_else(|| misspelt(&key, &KEYS, line));
                stranger.get_or_insert_with(|| quote(&key));
                skip_value(tokens)?;
            }
        }
    }
    if fields.is_empty() {
        let found = stranger.map(|key| format!(", not {key}")).unwrap_or_default();
        let cause =
            format!("no key describes a board: expected `n`, `columns` or `regions`{found}");
        mistake.get_or_insert(error_at(line, cause));
    }
    Ok(solved.then(|| mistake.map_or_else(|| fields.into_entry(line, options), Err)))
}

/// Reads a key and its colon, or the end of the object.
fn next_key<R: Read>(tokens: &mut Tokens<R>, key: &mut String) -> Result<bool> {
    loop {
        match tokens.next_solid()? {
            Token::Close('}') => return Ok(false),
            Token::Separator(',') => continue,
            Token::Quote(mark) => tokens.read_string(mark)?,
            Token::Word => {}
            token => return Err(tokens.unexpected(token, "a key or `}`")),
        }
        tokens.word.trim().clone_into(key);
        return match tokens.next_solid()? {
            Token::Label => Ok(true),
            token => Err(tokens.unexpected(token, &format!("`:` after {}", quote(key)))),
        };
    }
}

fn is_null<R: Read>(tokens: &mut Tokens<R>) -> Result<bool> {
    let maybe = matches!(tokens.skip_blank()?, Some('n' | 'N'));
    Ok(maybe && matches!(tokens.source.line_ahead(4)?, b"null" | b"None"))
}

/// Skips one value. Its last word or string stays in [`Tokens::word`].
fn skip_value<R: Read>(tokens: &mut Tokens<R>) -> Result<()> {
    let mut depth = 0;
    loop {
        match tokens.next_solid()? {
            Token::Open(_) if depth == MAX_DEPTH => return Err(tokens.source.error(TOO_DEEP)),
            Token::Open(_) => depth += 1,
            Token::Close(_) if depth > 0 => depth -= 1,
            Token::Separator(_) | Token::Label if depth > 0 => {}
            Token::Quote(mark) => tokens.read_string(mark)?,
            Token::Word => {}
            token => return Err(tokens.unexpected(token, "a value")),
        }
        if depth == 0 {
            return Ok(());
        }
    }
}
