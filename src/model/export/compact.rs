//! The part of a model that the fixed queens and the blocks leave open.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::{Remainder, Square};
use crate::error::Result;
use crate::model::{Line, Model};
use crate::runtime::{Control, memory};

/// The clock is read, and room is made for the lines, once for so many squares.
const BATCH: usize = 1024;

/// Under the super rules, a square is on four lines and in nine windows.
const MOST_LINES_THROUGH: usize = 13;

#[derive(Default)]
pub(super) struct Compact {
    /// The open squares, in reading order.
    pub(super) squares: Vec<Square>,
    /// The lines that still say something, in order.
    pub(super) lines: Vec<Line>,
    /// Fixed queens conflict, or a line that needs a queen has no open square. Nothing else is kept then.
    pub(super) is_impossible: bool,
    /// Places in `squares`, line by line, and the part of them that each line has.
    places: Vec<u32>,
    parts: FxHashMap<Line, Range<u32>>,
}

impl Compact {
    pub(super) fn new(model: Model, control: &Control) -> Result<Self> {
        let impossible = Compact { is_impossible: true, ..Compact::default() };
        let Some(remainder) = Remainder::of(model.puzzle)? else { return Ok(impossible) };
        let squares = memory::collect(remainder.open_squares())?;
        let mut parts = FxHashMap::<Line, Range<u32>>::default();
        for batch in squares.chunks(BATCH) {
            control.check()?;
            memory::reserve_in_map(&mut parts, batch.len() * MOST_LINES_THROUGH)?;
            let lines = batch.iter().flat_map(|&square| model.lines_through(square));
            lines.for_each(|line| parts.entry(line).or_default().end += 1);
        }
        parts.retain(|line, part| line.is_exact() || part.len() > 1);
        let mut lines = memory::collect(parts.keys().copied())?;
        lines.sort_unstable();
        let needed = remainder.geometry.exact_kinds() * remainder.open_rows();
        if lines.iter().filter(|line| line.is_exact()).count() < needed {
            return Ok(impossible);
        }

        // Each part starts empty, and grows to the size that was just counted.
        let mut total = 0;
        for part in parts.values_mut() {
            (*part, total) = (total..total, total + part.end);
        }
        let mut places = memory::zeroed(total as usize)?;
        for (place, &square) in (0..).zip(&squares) {
            for line in model.lines_through(square) {
                if let Some(part) = parts.get_mut(&line) {
                    places[part.end as usize] = place;
                    part.end += 1;
                }
            }
        }
        Ok(Compact { squares, lines, is_impossible: false, places, parts })
    }

    pub(super) fn has(&self, line: Line) -> bool {
        self.parts.contains_key(&line)
    }

    /// The places in [`Self::squares`] of those on one of [`Self::lines`].
    pub(super) fn places_on(&self, line: Line) -> &[u32] {
        let Range { start, end } = self.parts[&line];
        &self.places[start as usize..end as usize]
    }
}
