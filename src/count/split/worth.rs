//! Adds up what completed placements are worth: the other colour's count in the cell of each.
//!
//! On a large board this is the busiest loop of all. No instruction set gathers from memory faster
//! than plain loads do, so it is written for the fewest scalar instructions a placement. Only a
//! table that fits a few registers has a faster way: see [`planes`](super::planes).

#![allow(unsafe_code)]

use std::ops::Range;

use super::index::Index;
use super::join::Counts;
use super::planes::Planes;
use super::weights::Weights;
use crate::simd::{Isa, MAX_LANES};

/// With more placements than this for each lane, it pays to index the counts by tags first.
const MANY_PER_LANE: usize = 3;

/// The memory that one batch's [`Worth`] leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// The scaled counts of one set of rest rows.
    by_lane: Vec<u32>,
    by_tag: Vec<u32>,
    planes: Planes,
}

pub(super) struct Worth<'a, I: Isa> {
    isa: I,
    pub(super) index: &'a Index,
    counts: Counts<'a>,
    weights: &'a Weights,
    scratch: &'a mut Scratch,
}

impl<'a, I: Isa> Worth<'a, I> {
    pub(super) fn new(
        isa: I,
        index: &'a Index,
        counts: Counts<'a>,
        weights: &'a Weights,
        scratch: &'a mut Scratch,
    ) -> Self {
        let lanes = (index.tags.len() + 1).next_multiple_of(128);
        for (table, len) in
            [(&mut scratch.by_lane, lanes), (&mut scratch.by_tag, index.lane_of.len())]
        {
            table.clear();
            table.resize(len, 0);
        }
        scratch.planes.clear();
        Worth { isa, index, counts, weights, scratch }
    }

    #[inline(always)]
    pub(super) fn counts_any(&self, sets: Range<usize>) -> bool {
        self.weights.counts_any(sets)
    }

    /// The worth of placements with these tags, on the set of rest rows with this number.
    ///
    /// # Safety
    /// No tag has a bit outside [`Index::kept_bits`].
    #[inline(never)]
    pub(super) unsafe fn of(&mut self, set: usize, tags: &[u16]) -> u128 {
        let Some(scales) = self.weights.of(set) else { return 0 };
        let (isa, index, Scratch { by_lane, by_tag, planes }) =
            (self.isa, self.index, &mut *self.scratch);
        let mut scale = || scale(isa, self.counts.of(set), &scales.by_lane, by_lane);
        let sum = if let Some(packing) = index.packing.as_ref().filter(|_| I::LOOKS_UP_BYTES) {
            if !planes.has(set) {
                if !index.keeps_planes {
                    planes.clear();
                }
                let bits = scale();
                planes.add(isa, packing, set, by_lane, bits);
            }
            planes.sum(isa, packing, set, tags)
        } else if tags.len() <= MANY_PER_LANE * index.tags.len() {
            let bits = scale();
            // SAFETY: every tag has a lane, and every lane a count.
            sum(tags, bits, |tag| unsafe {
                *by_lane.get_unchecked(usize::from(*index.lane_of.get_unchecked(tag)))
            })
        } else {
            let (bits, by_tag) = (scale(), &mut by_tag[..]);
            for (&tag, &count) in index.tags.iter().zip(&by_lane[..]) {
                // SAFETY: the table has an entry for every tag.
                unsafe { *by_tag.get_unchecked_mut(usize::from(tag)) = count };
            }
            // SAFETY: as above.
            sum(tags, bits, |tag| unsafe { *by_tag.get_unchecked(tag) })
        };
        u128::from(sum) * u128::from(scales.factor)
    }
}

/// Brings the stacks' counts together, scaled, and returns the bits that the largest needs.
#[inline(always)]
fn scale<'a, I: Isa>(
    isa: I,
    stacks: impl Iterator<Item = &'a [u32]>,
    scales: &[u32],
    by_lane: &mut [u32],
) -> u32 {
    isa.enabled(
        #[inline(always)]
        || {
            let mut any = [0; MAX_LANES];
            let places = by_lane.chunks_exact_mut(I::LANES).zip(scales.chunks_exact(I::LANES));
            for (counts, (place, scales)) in stacks.zip(places) {
                let (counts, mut scaled) = (&counts[..I::LANES], [0; MAX_LANES]);
                for lane in 0..I::LANES {
                    scaled[lane] = counts[lane] * scales[lane];
                    any[lane] |= scaled[lane];
                }
                place.copy_from_slice(&scaled[..I::LANES]);
            }
            u32::BITS - any.into_iter().fold(0, |a, b| a | b).leading_zeros()
        },
    )
}

/// A 32-bit sum takes its load and its addition in one instruction. No count has more than `bits`.
#[inline(always)]
fn sum(tags: &[u16], bits: u32, count: impl Fn(usize) -> u32) -> u64 {
    let block_sum = |block: &[u16]| {
        let (groups, last) = block.as_chunks::<8>();
        let mut sums = [last.iter().map(|&tag| count(tag.into())).sum::<u32>(), 0];
        for group in groups {
            for (i, &tag) in group.iter().enumerate() {
                sums[i % 2] += count(tag.into());
            }
        }
        u64::from(sums[0] + sums[1])
    };
    tags.chunks(1 << (u32::BITS - bits.max(1))).map(block_sum).sum()
}
