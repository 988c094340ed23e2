//! The placements of the sliced quarter, a bit each, for a batch of sets of start rows.
//!
//! A lane belongs to one of those and one set of rest columns, and each of its 16 bits to one
//! placement. A *sheet* is a vector of such lanes for each diagonal, with a 1 where the placement uses it:
//!
//! ```text
//!                    lane 0              lane 1
//!                    columns {0,2,3}     columns {1,2,5}
//!   present          0000111111111111    0000001111111111    12 and 10 placements
//!   diagonal 0       0000000000000110    0000000000000000
//!   diagonal 1       0000100001000000    0000000010000001    ...
//! ```
//!
//! Lanes with more than 16 placements go on in further sheets, which together make a *stack*.
//! The lanes are sorted by their number of placements, so that little of a stack is empty.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};

use super::index::Index;
use super::placements::Placer;
use super::plan::{Chunk, Class};
use super::quarter::{Diagonals, Lines};
use super::tags::Tags;
use crate::error::Result;
use crate::runtime::threads::lock;
use crate::runtime::{Control, memory};
use crate::simd::{Isa, MAX_LANES};

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// The place of its start rows in the batch.
    pub(super) start: u8,
    /// Whether its columns tie with those, and so weigh less.
    pub(super) is_tied: bool,
    tag: u16,
}

pub(super) struct Sliced<I: Isa> {
    pub(super) lanes: Vec<Lane>,
    pub(super) index: Index,
    /// The diagonals in each direction.
    diagonals: usize,
    /// The number of sheets in each stack.
    depths: Vec<usize>,
    vectors: Vec<I::Vector>,
}

/// The placements that are `present`, then those on each falling and each rising diagonal.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a, I: Isa>(&'a [I::Vector]);

impl<I: Isa> Sheet<'_, I> {
    #[inline(always)]
    pub(super) fn present(self) -> I::Vector {
        self.0[0]
    }

    /// The placements that use neither diagonal.
    #[inline(always)]
    pub(super) fn avoiding(self, isa: I, [falling, rising]: [usize; 2]) -> I::Vector {
        let on_either = isa.or(self.0[1 + falling], self.0[self.0.len() / 2 + rising - 31]);
        isa.without(self.present(), on_either)
    }
}

impl<I: Isa> Sliced<I> {
    fn new(isa: I, class: &Class, batch: &[Lines], control: &Control) -> Result<Self> {
        let (quarter, tags, mut placer) =
            (&class.sliced, Tags::new(&class.rest), Placer::default());
        let mut placements: Vec<Diagonals> = Vec::new();
        let mut lanes: Vec<(Lane, Range<usize>)> = Vec::new();
        let cells = itertools::iproduct!(batch.iter().enumerate(), &class.rest_columns);
        for (index, ((start, &rows), &columns)) in cells.enumerate() {
            if index % 256 == 255 {
                control.check()?;
            }
            let rank = class.fold.rank(rows, columns);
            if rank.is_gt() {
                continue;
            }
            let first = placements.len();
            for placement in
                placer.list(quarter, quarter.all_rows ^ rows, quarter.all_columns ^ columns)
            {
                memory::push(&mut placements, placement.diagonals)?;
            }
            if placements.len() > first {
                let lane = Lane {
                    start: start as u8,
                    is_tied: rank.is_eq(),
                    tag: tags.of(start, columns),
                };
                lanes.push((lane, first..placements.len()));
            }
        }
        lanes.sort_by_key(|(_, placements)| Reverse(placements.len()));

        let mut sliced = Sliced {
            lanes: lanes.iter().map(|&(lane, _)| lane).collect(),
            index: Index::new::<I>(tags, lanes.iter().map(|(lane, _)| lane.tag).collect()),
            diagonals: quarter.n,
            depths: lanes.chunks(I::LANES).map(|stack| stack[0].1.len().div_ceil(16)).collect(),
            vectors: Vec::new(),
        };
        let sheets: usize = sliced.depths.iter().sum();
        memory::reserve(&mut sliced.vectors, sheets * (1 + 2 * sliced.diagonals))?;
        for (number, stack) in lanes.chunks(I::LANES).enumerate() {
            control.check()?;
            for sheet in 0..sliced.depths[number] {
                let lanes = stack.iter().map(|(_, all)| &placements[all.clone()]);
                sliced.push(isa, lanes.map(|all| all.chunks(16).nth(sheet).unwrap_or(&[])));
            }
        }
        Ok(sliced)
    }

    fn push<'a>(&mut self, isa: I, lanes: impl Iterator<Item = &'a [Diagonals]>) {
        // For each 16 diagonals, a square of bits in each lane: a row for each placement.
        let (mut present, mut squares) = ([0; MAX_LANES], [[[0; MAX_LANES]; 16]; 4]);
        for (lane, placements) in lanes.enumerate() {
            present[lane] = ((1u32 << placements.len()) - 1) as u16;
            for (row, diagonals) in placements.iter().enumerate() {
                for (part, square) in squares.iter_mut().enumerate() {
                    square[row][lane] = (diagonals >> (16 * part)) as u16;
                }
            }
        }
        isa.enabled(
            #[inline(always)]
            || {
                self.vectors.push(isa.read(&present));
                for (part, square) in squares.iter().enumerate() {
                    let wanted = self.diagonals.saturating_sub(16 * (part % 2)).min(16);
                    self.vectors.extend_from_slice(&transposed(isa, square)[..wanted]);
                }
            },
        );
    }

    /// No lane has more placements.
    pub(super) fn most_in_a_lane(&self) -> usize {
        self.depths.first().map_or(0, |sheets| 16 * sheets)
    }

    /// The sheets of each stack, in pairs.
    pub(super) fn stacks(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = impl Iterator<Item = Sheet<'_, I>>>>
    {
        let (mut later, len) = (&self.vectors[..], 1 + 2 * self.diagonals);
        self.depths.iter().map(move |depth| {
            let stack = later.split_off(..depth * len).expect("every sheet was made");
            stack.chunks(2 * len).map(move |pair| pair.chunks_exact(len).map(Sheet))
        })
    }
}

/// Mirrors each lane's square of 16 by 16 bits in its diagonal, by swapping ever smaller blocks.
#[inline(always)]
fn transposed<I: Isa>(isa: I, square: &[[u16; MAX_LANES]; 16]) -> [I::Vector; 16] {
    let mut rows = [isa.splat(0); 16];
    for (row, lanes) in rows.iter_mut().zip(square) {
        *row = isa.read(lanes);
    }
    for (side, low_bits) in [(8, 0x00FF), (4, 0x0F0F), (2, 0x3333), (1, 0x5555)] {
        for pair in 0..8 {
            let upper = pair + pair / side * side;
            let differ = isa.xor(isa.shift_right(rows[upper], side as u16), rows[upper + side]);
            let differ = isa.and(differ, isa.splat(low_bits));
            rows[upper] = isa.xor(rows[upper], isa.shift_left(differ, side as u16));
            rows[upper + side] = isa.xor(rows[upper + side], differ);
        }
    }
    rows
}

/// The tables of a band, each made by the first thread that needs it.
pub(super) struct SlicedBand<I: Isa>(Vec<Mutex<Option<Arc<Sliced<I>>>>>);

impl<I: Isa> SlicedBand<I> {
    /// Whether no thread has made that table, or is making it.
    pub(super) fn is_unclaimed(&self, index: usize) -> bool {
        self.0[index].try_lock().is_ok_and(|table| table.is_none())
    }

    /// The table for the chunk's batch number `index`.
    pub(super) fn get(
        &self,
        isa: I,
        chunk: &Chunk,
        index: usize,
        control: &Control,
    ) -> Result<Arc<Sliced<I>>> {
        match &mut *lock(&self.0[index]) {
            Some(table) => Ok(table.clone()),
            empty => {
                let table = Sliced::new(isa, chunk.class, chunk.batch(index), control)?;
                Ok(empty.insert(Arc::new(table)).clone())
            }
        }
    }
}

/// Shares a band's tables between the threads that are in it, and frees them after the last.
pub(super) struct SlicedCache<I: Isa> {
    bands: Mutex<HashMap<usize, Weak<SlicedBand<I>>>>,
    /// Outlives its threads, as a cluster's worker gets a band in many short tasks.
    newest: Mutex<Option<Arc<SlicedBand<I>>>>,
}

impl<I: Isa> Default for SlicedCache<I> {
    fn default() -> Self {
        SlicedCache { bands: Mutex::default(), newest: Mutex::default() }
    }
}

impl<I: Isa> SlicedCache<I> {
    pub(super) fn band(&self, chunk: &Chunk) -> Arc<SlicedBand<I>> {
        let mut bands = lock(&self.bands);
        bands.get(&chunk.band).and_then(Weak::upgrade).unwrap_or_else(|| {
            let empty = (0..chunk.batches()).map(|_| Default::default());
            let band = Arc::new(SlicedBand(empty.collect()));
            *lock(&self.newest) = Some(band.clone());
            bands.retain(|_, band| band.strong_count() > 0);
            bands.insert(chunk.band, Arc::downgrade(&band));
            band
        })
    }
}
