//! A *tag* names a cell's rest columns and its start rows, among those of a batch, in 16 bits.
//!
//! ```text
//!     rest columns, from the first to the last    start rows
//!     0  1  1  0  1  0  0  1  0  1                1  0
//! ```
//!
//! The fold compares rest columns as numbers in this order. A tag only grows as queens are placed,
//! so the search can drop a state as soon as its tag is past the largest that is counted.

use super::quarter::{Lines, Quarter};

/// Start rows fill a tag up to this many bits. Each further bit doubles a thread's tables.
const BITS: u32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Tags {
    column_bits: u32,
    start_bits: u32,
}

impl Tags {
    pub(super) fn new(rest: &Quarter) -> Self {
        let column_bits = rest.all_columns.count_ones();
        Tags { column_bits, start_bits: BITS.saturating_sub(column_bits).min(4) }
    }

    /// The most sets of start rows that are searched together. On a small board, one alone would
    /// make passes too short to pay for their ends.
    pub(super) fn batch_len(self) -> usize {
        1 << self.start_bits
    }

    pub(super) fn bits(self) -> u32 {
        self.column_bits + self.start_bits
    }

    pub(super) fn of(self, start: usize, columns: Lines) -> u16 {
        self.of_reversed(columns.reverse_bits()) | start as u16
    }

    /// The tag's bits for a set of columns whose 16 bits have been reversed.
    #[inline(always)]
    pub(super) fn of_reversed(self, columns: Lines) -> u16 {
        columns >> (u16::BITS - self.bits())
    }

    /// The number of columns in some of a tag's bits.
    pub(super) fn columns_in(self, tag: u16) -> usize {
        (tag >> self.start_bits).count_ones() as usize
    }
}
