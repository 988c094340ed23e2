//! Adds up what completed placements are worth: the other colour's count in the cell of each.
//!
//! On a large board this is the busiest loop of all, and no instruction set gathers faster than
//! plain loads do. So it is written for the fewest scalar instructions a placement.

#![allow(unsafe_code)]

use super::quarter::Lines;

/// With more placements than this for each lane, it pays to index the counts by columns first.
const MANY_PER_LANE: usize = 3;

/// The lanes of the sets of rest columns. A set is known by its *short* form, without the last
/// column, which follows from the size of the set. That halves the tables.
pub(super) struct Lanes {
    /// The bits of the short form.
    pub(super) short: Lines,
    /// The short set of each lane that has one.
    sets: Vec<Lines>,
    /// The lane of each short set. Those that add nothing share the lane after the last.
    lane_of: Vec<u16>,
}

impl Lanes {
    pub(super) fn new(all_columns: Lines, sets: impl Iterator<Item = Lines>) -> Self {
        let short = all_columns >> 1;
        let sets: Vec<Lines> = sets.map(|set| set & short).collect();
        let mut lane_of = vec![sets.len() as u16; usize::from(short) + 1];
        (0..).zip(&sets).for_each(|(lane, &set)| lane_of[usize::from(set)] = lane);
        Lanes { short, sets, lane_of }
    }

    /// The number of lanes, with the one that stays empty.
    pub(super) fn len(&self) -> usize {
        self.sets.len() + 1
    }
}

pub(super) struct Worth<'a> {
    lanes: &'a Lanes,
    /// Counts by short set. Sets without a lane stay at zero.
    by_set: Vec<u32>,
    /// This many counts cannot overflow 32 bits.
    safe_sum: usize,
}

impl<'a> Worth<'a> {
    /// For counts that are at most `bound`.
    pub(super) fn new(lanes: &'a Lanes, bound: u32) -> Self {
        Worth { lanes, by_set: Vec::new(), safe_sum: (u32::MAX / bound.max(1)) as usize }
    }

    /// The sum of the `counts`, by lane, of placements on these short sets.
    ///
    /// # Safety
    /// No set has a bit outside [`Lanes::short`].
    #[inline(never)]
    pub(super) unsafe fn of(&mut self, sets: &[Lines], counts: &[u32]) -> u64 {
        let (lane_of, counts) = (&self.lanes.lane_of[..], &counts[..self.lanes.len()]);
        if sets.len() <= MANY_PER_LANE * counts.len() {
            // SAFETY: every short set has a lane, and every lane a count.
            return self.sum(sets, |set| unsafe {
                *counts.get_unchecked(usize::from(*lane_of.get_unchecked(set)))
            });
        }
        self.by_set.resize(lane_of.len(), 0);
        for (&set, &count) in self.lanes.sets.iter().zip(counts) {
            self.by_set[usize::from(set)] = count;
        }
        // SAFETY: the table has just been given an entry for every short set.
        self.sum(sets, |set| unsafe { *self.by_set.get_unchecked(set) })
    }

    /// A 32-bit sum takes its load and its addition in one instruction.
    #[inline(always)]
    fn sum(&self, sets: &[Lines], count: impl Fn(usize) -> u32) -> u64 {
        let block_sum = |block: &[Lines]| {
            let (groups, last) = block.as_chunks::<8>();
            let mut sums = [last.iter().map(|&set| count(set.into())).sum::<u32>(), 0];
            for group in groups {
                for (i, &set) in group.iter().enumerate() {
                    sums[i % 2] += count(set.into());
                }
            }
            u64::from(sums[0] + sums[1])
        };
        sets.chunks(self.safe_sum).map(block_sum).sum()
    }
}
