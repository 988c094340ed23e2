//! Completes the colour with more queens, for many sets of rest rows at once.
//!
//! The start placements are extended a row at a time, a whole [`Frontier`] in one pass. Sets of
//! rest rows that begin alike share those first levels: the sets form a tree, and each level of
//! the search keeps the open columns of every row that some set below it still needs.

#![allow(unsafe_code)]

use super::plan::Class;
use super::quarter::{Lines, Quarter};
use crate::board::ones;
use crate::control::Control;
use crate::error::Result;
use crate::simd::{Attacks, Frontier, Isa, Row, Tag};

/// The most states that are expanded together: enough to hide the cost of a pass, and few enough
/// that their children stay in the cache.
const SLICE: usize = 2048;

/// What a queen attacks in a quarter, by how many of its rows away. Entry 0 is for no queen.
static ATTACKS: [Attacks; 16] = {
    let (mut table, mut i) = ([[0; 16]; 16], 16);
    while i < 256 {
        let (distance, queen) = (i / 16, 1u16 << (i % 16));
        table[distance][i % 16] = queen | (queen << distance) | (queen >> distance);
        i += 1;
    }
    table
};

/// The order in which a quarter's rows are filled: from the centre, where the fewest squares are
/// open, outwards.
pub(super) struct RowOrder(Vec<usize>);

impl RowOrder {
    pub(super) fn new(quarter: &Quarter) -> Self {
        let mut rows: Vec<usize> = ones(quarter.all_rows).collect();
        let last = rows.len().saturating_sub(1);
        rows.sort_by_key(|&row| (2 * row).abs_diff(last));
        RowOrder(rows)
    }

    /// A set of rows, with bit i for the row that is filled i-th.
    pub(super) fn turns(&self, rows: Lines) -> Lines {
        self.0.iter().enumerate().map(|(turn, row)| ((rows >> row) & 1) << turn).sum()
    }

    /// Puts sets that begin alike together.
    pub(super) fn sort(&self, sets: &mut [Lines]) {
        sets.sort_by_cached_key(|&rows| !self.turns(rows).reverse_bits());
    }
}

/// A set of rest rows to complete.
pub(super) struct Target<'a> {
    /// Its rows, as [`RowOrder::turns`].
    pub(super) turns: Lines,
    /// What a completed placement is worth, by the lane of its columns.
    pub(super) worth: &'a [u32],
    pub(super) total: u128,
}

pub(super) struct Search<'a, I> {
    pub(super) isa: I,
    pub(super) class: &'a Class,
    pub(super) order: &'a RowOrder,
    pub(super) lane_of: &'a [u16],
    pub(super) control: &'a Control,
}

/// What a level of the search has behind it and ahead of it, as turns.
#[derive(Clone, Copy)]
struct Level {
    /// The row of its newest queen.
    newest: Option<usize>,
    /// The rows whose open columns it holds.
    ahead: Lines,
}

/// The frontiers for a search of this many rows.
pub(super) fn frontiers(rows: usize) -> Vec<Frontier> {
    (0..=rows).map(|placed| Frontier::new(SLICE * rows.max(1), rows - placed)).collect()
}

impl<I: Isa> Search<'_, I> {
    /// Adds to each target's total the worth of every placement of this colour on its rows.
    /// The targets are in the order of [`RowOrder::sort`].
    pub(super) fn run(
        &self,
        [rows, columns]: [Lines; 2],
        targets: &mut [Target],
        frontiers: &mut [Frontier],
    ) -> Result<()> {
        let lanes = self.lane_of.iter().max().map_or(0, |&last| usize::from(last) + 1);
        assert!(targets.iter().all(|target| target.worth.len() >= lanes));
        assert!(self.lane_of.len() > usize::from(self.class.rest.all_columns));

        let ahead = targets.iter().fold(0, |all, target| all | target.turns);
        let rest_rows: Vec<usize> = ones(ahead).map(|turn| self.order.0[turn]).collect();
        let mut starts = self.class.start.placements(rows, columns);
        loop {
            frontiers[0].clear();
            for start in starts.by_ref().take(SLICE) {
                let open = |&row: &usize| self.class.rest.open_columns(row, start.diagonals);
                frontiers[0].push_root(rest_rows.iter().map(open));
            }
            if frontiers[0].len() == 0 {
                return Ok(());
            }
            self.control.check()?;
            self.descend(frontiers, Level { newest: None, ahead }, targets)?;
        }
    }

    fn descend(&self, frontiers: &mut [Frontier], at: Level, targets: &mut [Target]) -> Result<()> {
        let (parent, below) = frontiers.split_first_mut().expect("there is one for each row");
        if at.ahead == 0 {
            targets[0].total += u128::from(self.look_up(parent, targets[0].worth));
            return Ok(());
        }
        if targets[0].turns & at.ahead > 0 && (targets[0].turns & at.ahead).count_ones() > 4 {
            self.control.check()?;
        }
        let next_turn = |target: &Target| (target.turns & at.ahead).trailing_zeros() as usize;
        let slice = parent.len().div_ceil(parent.len().div_ceil(SLICE));
        for branch in targets.chunk_by_mut(|a, b| next_turn(a) == next_turn(b)) {
            let (some, all) = (branch.iter())
                .fold((0, at.ahead), |(some, all), next| (some | next.turns, all & next.turns));
            let needed = some & at.ahead;
            let mut rows = [Row { index: 0, attacks: &ATTACKS[0], required: false }; 16];
            for (row, turn) in rows.iter_mut().zip(ones(needed)) {
                let distance = at.newest.map_or(0, |newest| newest.abs_diff(self.order.0[turn]));
                *row = Row {
                    index: (at.ahead & ((1 << turn) - 1)).count_ones() as usize,
                    attacks: &ATTACKS[distance],
                    required: (all >> turn) & 1 == 1,
                };
            }
            let rows = &rows[..needed.count_ones() as usize];
            let newest = Some(self.order.0[next_turn(&branch[0])]);
            let level = Level { newest, ahead: needed & (needed - 1) };
            for first in (0..parent.len()).step_by(slice) {
                let states = first..parent.len().min(first + slice);
                let fits = below[0].expand(self.isa, parent, states, rows, Tag::Columns);
                assert!(fits, "a state has at most one child for each column");
                if below[0].len() > 0 {
                    self.descend(below, level, branch)?;
                }
            }
        }
        Ok(())
    }

    /// The total worth of a frontier of completed placements.
    fn look_up(&self, leaves: &mut Frontier, worth: &[u32]) -> u64 {
        self.isa.enabled(
            #[inline(always)]
            || {
                let mut sums = [0u64; 4];
                // SAFETY: a leaf has only columns of the rest quarter, and `run` has checked that
                // every set of those has a lane and every lane a worth.
                let worth = |columns: u16| unsafe {
                    let lane = *self.lane_of.get_unchecked(usize::from(columns));
                    u64::from(*worth.get_unchecked(usize::from(lane)))
                };
                let (groups, last) = leaves.all_columns(self.isa).as_chunks::<4>();
                for group in groups {
                    for (sum, &columns) in sums.iter_mut().zip(group) {
                        *sum += worth(columns);
                    }
                }
                sums.iter().sum::<u64>() + last.iter().map(|&columns| worth(columns)).sum::<u64>()
            },
        )
    }
}
