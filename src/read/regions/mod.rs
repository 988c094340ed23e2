//! Region puzzles. Any word can name a region, so a row alone cannot be told from a title: the
//! scanner asks here first, and the lines ahead are judged as a whole, in this order.
//!
//! 1. `gate` turns most lines away by their first bytes.
//! 2. `lines` looks ahead, and splits the text into words without taking it.
//! 3. `search` steps over a size or a rule, and stops at a FEN position, a vector or a grid.
//! 4. `cut` finds where the table ends, for each way in which its rows and columns may be labelled.
//! 5. `intent` leaves grids, vectors and squares to the scanner.
//! 6. The first cut that `build` can make a puzzle of is taken.
//! 7. Failing that, a cut that `intent` finds to be meant as regions is an error.
//! 8. Failing that, the line is left to pass for a title, unless `search` finds it to be a surplus
//!    or mistyped row of a table just below.
//!
//! Two forms come another way. Plain tables of numbers overlap with vectors, so `layout` reads them
//! on the fast path and hands them to `numbers`. The value in a JSON object goes to `field`.

mod build;
mod cut;
mod field;
mod gate;
mod intent;
mod labels;
mod line;
mod lines;
mod numbers;
mod search;
mod shape;
mod table;
mod words;

use std::io::Read;

pub(super) use self::gate::{Before, may_start};
use self::lines::Lines;
pub(super) use self::numbers::{read_numbers, refuse_mistyped};
use self::search::Search;
use super::options::Reader;
use super::source::Source;
use super::{Entry, error_at};
use crate::error::Result;

/// Takes the puzzle that starts on this line, or all those of the list that does, if there is one.
pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    options: &Reader,
    before: Before,
    numbered: bool,
) -> Result<Vec<Entry>> {
    let mut search = Search { lines: Lines::new(source, numbered), options, before };
    let (mut entries, mut first) = (Vec::new(), 0);
    while let Some((entry, mut last)) = search.find(first)? {
        search.lines.source.progress();
        // This also looks past the last row, where the closing brackets are.
        last += usize::from(search.has_footer(last, entry.puzzle.n())?);
        entries.push(entry);
        if let Some((bytes, line)) = search.lines.seen[last].end {
            source.consume(bytes);
            source.line = line;
            return Ok(entries);
        }
        first = last + 1;
    }
    match entries.last() {
        Some(entry) => Err(error_at(entry.line, "expected more regions or `]` after this puzzle")),
        None => Ok(entries),
    }
}
