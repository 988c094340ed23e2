//! Completes the colour with more queens, for many sets of rest rows at once.
//!
//! The start placements are extended a row at a time, a whole [`Frontier`] in one pass, down a
//! [`Tree`] of the sets. Each completed placement is worth the other colour's count in its cell.
//! A state's tag is that of its cell, with the columns so far.

#![allow(unsafe_code)]

use std::ops::Range;

use super::placements::{Placement, Placer};
use super::plan::Chunk;
use super::quarter::{Lines, Quarter};
use super::tags::Tags;
use super::tree::{Node, Tree};
use super::worth::Worth;
use crate::error::Result;
use crate::runtime::Control;
use crate::simd::{Frontier, Isa, States, with_rows};

/// The states in a level. A pass takes as many parents as could fill it: enough to hide the cost of
/// a pass, and few enough that their usual children stay in the second-level cache.
const CAPACITY: usize = 1 << 16;

pub(super) type Level = Frontier<CAPACITY>;

const ROOTS_TOGETHER: usize = 128;

/// Reading the clock after this many passes costs nothing, and still stops within a moment.
const PASSES_PER_CHECK: u32 = 1024;

/// The frontiers for a search on a quarter with at most this many rows and columns.
pub(super) fn frontiers(lines: usize) -> Vec<Level> {
    (0..=lines).map(|placed| Level::new(lines - placed)).collect()
}

pub(super) struct Search<'a, I: Isa> {
    isa: I,
    control: &'a Control,
    worth: Worth<'a, I>,
    total: u128,
    passes: u32,
}

impl<'a, I: Isa> Search<'a, I> {
    pub(super) fn new(isa: I, worth: Worth<'a, I>, control: &'a Control) -> Self {
        Search { isa, control, worth, total: 0, passes: 0 }
    }

    /// The worth of every placement with these start rows and columns.
    pub(super) fn run(
        mut self,
        chunk: &Chunk,
        batch: &[Lines],
        tree: &Tree,
        placer: &mut Placer,
        frontiers: &mut [Level],
    ) -> Result<u128> {
        frontiers[0].clear();
        for (start, &rows) in (0..).zip(batch) {
            placer.visit(&chunk.class.start, [rows, chunk.start_columns], |placements| {
                for placements in placements.chunks(ROOTS_TOGETHER) {
                    if frontiers[0].len() + placements.len() > CAPACITY / frontiers.len() {
                        self.descend(&tree.root, frontiers)?;
                        frontiers[0].clear();
                    }
                    let rows = frontiers[0].add_roots(placements.len(), start).zip(&tree.rows);
                    self.open_rows(&chunk.class.rest, placements, rows);
                }
                self.count_pass()
            })?;
        }
        self.descend(&tree.root, frontiers)?;
        Ok(self.total)
    }

    /// Fills in the columns that each of these placements leaves open in each row, as a tag's bits.
    #[inline(always)]
    fn open_rows<'r>(
        &self,
        rest: &Quarter,
        placements: &[Placement],
        rows: impl Iterator<Item = (&'r mut [u16], &'r usize)>,
    ) {
        self.isa.enabled(
            #[inline(always)]
            || {
                let (tags, mut reversed) = (Tags::new(rest), [0; ROOTS_TOGETHER]);
                for (reversed, placement) in reversed.iter_mut().zip(placements) {
                    *reversed = placement.diagonals.reverse_bits();
                }
                for (open, &row) in rows {
                    for (open, &used) in open.iter_mut().zip(&reversed) {
                        *open = tags.of_reversed(rest.open_columns_reversed(row, used));
                    }
                }
            },
        );
    }

    /// Completes the states of `node`, which are in the first frontier.
    fn descend(&mut self, node: &Node, frontiers: &mut [Level]) -> Result<()> {
        let (parent, below) = frontiers.split_first_mut().expect("there is one for each row");
        if node.children.is_empty() {
            // SAFETY: the last pass cut the tags to the kept bits. With no pass, they have no column.
            self.total += unsafe { self.worth.of(node.sets.start, parent.tags()) };
            return Ok(());
        }
        let slice = CAPACITY / below.len();
        for child in &node.children {
            if !self.worth.counts_any(child.sets.clone()) {
                continue;
            }
            let mut first = 0;
            while first < parent.len() {
                // Two halves are better than a slice and a sliver.
                let left = parent.len() - first;
                let len = if left <= slice { left } else { slice.min(left / 2) };
                let (states, frontier) = ((&*parent, first..first + len), &mut below[0]);
                with_rows!(child.rows.len(), ROWS => self.expand::<ROWS>(states, child, frontier));
                if below[0].len() > 0 {
                    self.descend(child, below)?;
                }
                self.count_pass()?;
                first += len;
            }
        }
        Ok(())
    }

    /// Makes `frontier` every way to add the queen of `node` to these states of its parent.
    #[inline(never)]
    fn expand<const ROWS: usize>(
        &self,
        states: (&Level, Range<usize>),
        node: &Node,
        frontier: &mut Level,
    ) {
        let (isa, index) = (self.isa, self.worth.index);
        let (too_large, kept) = (index.largest.saturating_add(1), index.kept_bits);
        let fits = isa.enabled(
            #[inline(always)]
            || {
                let rows = *node.rows.first_chunk::<ROWS>().expect("it has that many");
                let (too_large, kept) = (isa.splat(too_large), isa.splat(kept));
                frontier.select(
                    isa,
                    states,
                    (node.next, rows.map(|row| row.index)),
                    #[inline(always)]
                    move |_, choices, states| {
                        let mut alive = isa.min(choices, isa.excess(too_large, states.tag));
                        for (&open, row) in states.open.iter().zip(&rows) {
                            alive = isa.min(alive, isa.or(open, isa.splat((!row.required).into())));
                        }
                        (States { choices, ..states }, alive)
                    },
                );
                frontier.fan_out(
                    isa,
                    #[inline(always)]
                    move |mut states: States<I, ROWS>| {
                        let queen = isa.lowest(states.choices);
                        states.tag = isa.or(states.tag, queen);
                        if ROWS == 0 {
                            states.tag = isa.and(states.tag, kept);
                        }
                        for (open, row) in states.open.iter_mut().zip(&rows) {
                            *open = isa.without(*open, isa.spread(queen, row.distance));
                        }
                        Some(states)
                    },
                )
            },
        );
        assert!(fits, "a state has at most one child for each column");
    }

    #[inline(always)]
    fn count_pass(&mut self) -> Result<()> {
        self.passes = (self.passes + 1) % PASSES_PER_CHECK;
        if self.passes == 0 { self.control.check() } else { Ok(()) }
    }
}
