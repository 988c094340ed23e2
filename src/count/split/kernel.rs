//! Turns a chunk into its value: the join fills a table, and the search adds it up.

use std::sync::Arc;

use super::join::Join;
use super::placements::Placer;
use super::plan::Chunk;
use super::quarter::Lines;
use super::search::{self, Level, Search};
use super::sliced::{Sliced, SlicedBand, SlicedCache};
use super::tree::{RowOrder, Tree};
use super::weights::Weights;
use super::worth::{Scratch, Worth};
use crate::error::Result;
use crate::runtime::Control;
use crate::simd::Isa;

/// The table of counts should stay in the second-level cache...
const TABLE_CELLS: usize = 1 << 18;
/// ...but fewer sets of rest rows than this would share too little of the join and the search.
const FEWEST_SETS: usize = 64;

/// One thread's scratch space.
pub(super) struct Worker<'a, I: Isa> {
    isa: I,
    cache: &'a SlicedCache<I>,
    control: &'a Control,
    /// Keeps the last chunk's tables alive for the next.
    band: Option<Arc<SlicedBand<I>>>,
    join: Join<I>,
    placer: Placer,
    frontiers: Vec<Level>,
    scratch: Scratch,
    /// The last chunk's sets of rest rows and their trees, which the next one often shares. A tree
    /// holds only distances between rows, so it serves any class with those sets.
    forest: (Vec<Lines>, Arc<[Tree]>),
}

impl<'a, I: Isa> Worker<'a, I> {
    pub(super) fn new(isa: I, cache: &'a SlicedCache<I>, control: &'a Control) -> Self {
        let (band, placer, frontiers, forest, scratch) = Default::default();
        Worker {
            isa,
            cache,
            control,
            band,
            join: Join::new(isa),
            placer,
            frontiers,
            forest,
            scratch,
        }
    }

    /// The weighted number of solutions in `chunk`, in twelfths.
    pub(super) fn count(&mut self, chunk: &Chunk) -> Result<u128> {
        self.count_rows(chunk, &chunk.class.rest_rows)
    }

    /// The part of [`Self::count`] that has one of these sets of rest rows.
    pub(super) fn count_rows(&mut self, chunk: &Chunk, rest_rows: &[Lines]) -> Result<u128> {
        // Threads that enter a band together make its tables side by side, instead of waiting.
        let band = self.band.insert(self.cache.band(chunk)).clone();
        let indices = 0..chunk.batches();
        for index in indices.clone().filter(|&index| band.is_unclaimed(index)) {
            self.slice(chunk, index)?;
        }
        let mut total = 0;
        for tree in self.forest(chunk, rest_rows).iter() {
            self.prepare(chunk, tree);
            for index in indices.clone() {
                total += self.count_batch(chunk, index, tree)?;
            }
        }
        Ok(total)
    }

    /// Those of `rest_rows` that the chunk counts, in the trees that are each counted at once.
    pub(super) fn forest(&mut self, chunk: &Chunk, rest_rows: &[Lines]) -> Arc<[Tree]> {
        let Chunk { class, start_rows, start_columns, .. } = *chunk;
        let mut sets = rest_rows.to_vec();
        sets.retain(|&set| start_rows.iter().any(|&rows| class.counts([rows, start_columns], set)));
        if sets != self.forest.0 {
            self.forest.0.clone_from(&sets);
            let order = RowOrder::new(&class.rest);
            order.sort(&mut sets);
            let lanes = class.rest_columns.len() * start_rows.len().div_ceil(chunk.batches());
            let trees = sets.len().div_ceil(FEWEST_SETS.max(TABLE_CELLS / lanes));
            let pieces = sets.chunks(sets.len().div_ceil(trees.max(1)).max(1));
            self.forest.1 = pieces.map(|sets| Tree::new(&order, sets)).collect();
        }
        self.forest.1.clone()
    }

    /// Makes what all of the chunk's batches share for this tree.
    pub(super) fn prepare(&mut self, chunk: &Chunk, tree: &Tree) {
        let rest = &chunk.class.rest;
        let lines = rest.all_rows.count_ones().max(rest.all_columns.count_ones()) as usize;
        if self.frontiers.len() <= lines {
            self.frontiers = search::frontiers(lines);
        }
        self.isa.enabled(
            #[inline(always)]
            || self.join.list_probes(chunk.class, chunk.start_columns, &tree.sets),
        );
    }

    /// Makes the table of the chunk's batch number `index`, unless it is made.
    pub(super) fn slice(&mut self, chunk: &Chunk, index: usize) -> Result<Arc<Sliced<I>>> {
        self.band.insert(self.cache.band(chunk)).get(self.isa, chunk, index, self.control)
    }

    /// The value of the cells with that batch's start rows and the tree that was prepared.
    pub(super) fn count_batch(&mut self, chunk: &Chunk, index: usize, tree: &Tree) -> Result<u128> {
        let (class, batch, isa, control) =
            (chunk.class, chunk.batch(index), self.isa, self.control);
        let sliced = &*self.slice(chunk, index)?;
        let weights = Weights::new(chunk, batch, &tree.sets, &sliced.lanes);
        let mut total = 0;
        if weights.units > 0 && !sliced.lanes.is_empty() {
            let counts =
                self.join.count(class, sliced, |set| weights.of(set).is_some(), control)?;
            let worth = Worth::new(isa, &sliced.index, counts, &weights, &mut self.scratch);
            let search = Search::new(isa, worth, control);
            total = search.run(chunk, batch, tree, &mut self.placer, &mut self.frontiers)?;
        }
        control.advance((weights.units * class.rest_columns.len()) as u64);
        Ok(total)
    }
}
