//! Plain tables of numbers, which `layout` has read as rows to tell them from vectors.

use std::io::Read;
use std::iter::repeat_with;

use itertools::Itertools;

use super::build;
use super::shape::{flaw, usual_row};
use crate::error::Result;
use crate::read::row::Gap;
use crate::read::rows::Rows;
use crate::read::{Entry, error_at};

/// Reads the next `n` rows, which are `n` numbers each and may have rules between them.
pub(in crate::read) fn read_numbers<R: Read>(rows: &mut Rows<R>, n: usize) -> Result<Entry> {
    let ahead = repeat_with(|| rows.take()).filter_ok(|row| !row.rule);
    let table: Vec<_> = ahead.take(n).try_collect()?;
    let cells = table.iter().flat_map(|row| row.cells.iter().map(|it| (it.to_string(), row.line)));
    let line = table[0].line;
    Ok(Entry::new(build::from_names(n, cells, line, true)?, line, rows.options()))
}

/// Fails if the next rows are a block of numbers that repeat in each row. As vectors, none of them
/// could be solved. A row of the wrong width may have lost its repeat to the typo.
pub(in crate::read) fn refuse_mistyped<R: Read>(rows: &mut Rows<R>) -> Result<()> {
    let (mut block, mut plain) = (Vec::new(), None);
    for index in 0..=rows.peek(0).width() {
        let row = rows.peek(index);
        if index > 0 && !(row.continues() && row.gap <= Gap::Line) {
            break;
        }
        let full = row.marks.is_empty() && !row.together && row.bracket != Some(')');
        if !full || row.cells.iter().all_unique() && plain.replace(row.width()).is_some() {
            return Ok(());
        }
        block.push((row.line, row.width()));
    }
    let n = block[usual_row(&block)].1;
    if n < 3 || plain == Some(n) || block.len() < 2 + usize::from(plain.is_some()) {
        return Ok(());
    }
    let (line, cause) = flaw(&block);
    Err(error_at(line, format!("{cause}; use --as vectors if each line is a board")))
}
