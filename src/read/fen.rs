//! Forsyth-Edwards notation, for any size: rows between slashes, with numbers for empty runs.

use std::io::Read;

use super::options::Reader;
use super::source::Source;
use super::{Entry, error_at};
use crate::board::Puzzle;
use crate::error::Result;
use crate::memory;

/// Whether `word` is meant as a position, and is not a date or a fraction.
pub(super) fn is_position(word: &str) -> bool {
    let piece = |byte: u8| b"QqKkRrBbNnPp".contains(&byte);
    if !word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/' || piece(byte)) {
        return false;
    }
    let n = word.bytes().filter(|&byte| byte == b'/').count() + 1;
    n > 1 && (n > 3 || word.contains('Q') || word.split('/').all(|row| row.parse() == Ok(n)))
}

pub(super) fn read(position: &str, line: u64, options: &Reader) -> Result<Entry> {
    let n = position.split('/').count();
    let mut queens = Vec::new();
    for (row, text) in position.split('/').enumerate() {
        let (mut column, mut run) = (0usize, 0usize);
        for c in text.chars() {
            if let Some(digit) = c.to_digit(10) {
                run = run.saturating_mul(10).saturating_add(digit as usize);
            } else if c.eq_ignore_ascii_case(&'q') {
                column = column.saturating_add(std::mem::take(&mut run));
                memory::push(&mut queens, (row, column))?;
                column = column.saturating_add(1);
            } else {
                return Err(error_at(line, format!("the position holds `{c}`, which is no queen")));
            }
        }
        let (number, width) = (row + 1, column.saturating_add(run));
        if width != n {
            let cause = format!("the position has {n} rows, but row {number} has {width} squares");
            return Err(error_at(line, cause));
        }
    }
    Ok(Entry::new(Puzzle::new(n)?.with_queens(queens)?, line, options))
}

/// Skips whose move it is and the other fields, which say nothing about queens.
pub(super) fn skip_fields<R: Read>(source: &mut Source<R>) -> Result<()> {
    while source.take_if(|c| matches!(c, ' ' | '\t' | '\u{a0}'))?.is_some() {}
    if source.take_if(|c| matches!(c, 'w' | 'b' | 'W' | 'B'))?.is_some() {
        while source.take_if(|c| !"\n\r\"',;]".contains(c))?.is_some() {}
    }
    Ok(())
}
