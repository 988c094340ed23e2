//! Counts the colour with fewer queens without a search: every probe against every sheet.
//!
//! A *probe* is a placement on the probe quarter, and is cut into [`Terms`]. The placements of a
//! sheet that fit the whole probe are the AND of those that fit each term, and counting the bits in
//! each lane adds them to their cells. There is no branch on the data.
//!
//! A *test* is one probe against one sheet. Sheets go in pairs, which share the reading of the probes.

#![allow(unsafe_code)]

use super::placements::Placer;
use super::plan::Class;
use super::quarter::Lines;
use super::sliced::Sliced;
use super::terms::Terms;
use super::weights::MOST_SCALE;
use crate::error::Result;
use crate::runtime::Control;
use crate::simd::{BitCounter, Isa, MAX_LANES, aligned};

/// Tests go four at a time, which spreads the cost of counting bits where that is dear.
const GROUP: usize = 4;

/// A test adds at most 16 to a lane, so this many groups cannot overflow it.
const MOST_GROUPS: usize = 1023;

/// An offset into the table counts in this many lanes, as far as a load can scale its index.
const OFFSET_UNIT: usize = 4;

/// The probes of one set of rest rows.
#[derive(Clone, Copy)]
struct Run {
    /// The number of that set, among those that were listed.
    set: usize,
    /// The number of its first probe, and how many it has without the padding.
    first: usize,
    len: usize,
}

pub(super) struct Join<I: Isa> {
    isa: I,
    placer: Placer,
    terms: Terms<I>,
    /// For each term of each probe, where its entry is in the table.
    offsets: Vec<u16>,
    runs: Vec<Run>,
    counts: Vec<u32>,
}

/// The number of placements in each cell, in the order in which the join comes to them: by stack,
/// then by set of rest rows, then by lane.
pub(super) struct Counts<'a> {
    values: &'a [u32],
    stride: usize,
    /// Where each set that was wanted starts in a stack.
    places: Vec<usize>,
}

impl Counts<'_> {
    /// Each stack's counts for a set that was wanted, at the start of a slice.
    #[inline(always)]
    pub(super) fn of(&self, set: usize) -> impl Iterator<Item = &[u32]> {
        let place = self.places[set];
        self.values.chunks(self.stride).map(move |stack| &stack[place..])
    }
}

impl<I: Isa> Join<I> {
    pub(super) fn new(isa: I) -> Self {
        let (placer, offsets, runs, counts) = Default::default();
        Join { isa, placer, terms: Terms::new(isa), offsets, runs, counts }
    }

    /// Lists the probes that go with these start columns and each set of rest rows.
    #[inline(always)]
    pub(super) fn list_probes(&mut self, class: &Class, start_columns: Lines, sets: &[Lines]) {
        let quarter = &class.probe;
        let columns = quarter.all_columns ^ start_columns;
        // In the widest vectors the loads take the time, and terms of three queens save one.
        // Their table is larger, so they need many probes to share it.
        let is_wide =
            I::LANES == MAX_LANES && (5..=6).contains(&columns.count_ones()) && sets.len() >= 100;
        self.terms.begin(quarter, columns, if is_wide { 3 } else { 2 });
        let terms = self.terms.per_probe();
        self.offsets.clear();
        self.runs.clear();
        for (set, &rest_rows) in sets.iter().enumerate() {
            let first = self.offsets.len();
            let probes = self.placer.list(quarter, quarter.all_rows ^ rest_rows, columns);
            self.offsets.resize(first + probes.len().next_multiple_of(GROUP) * terms, 0);
            let offsets = &mut self.offsets[first..];
            for term in 0..terms {
                self.terms.enter(term, probes, |probe, entry| {
                    offsets[probe * terms + term] = entry * (I::LANES / OFFSET_UNIT) as u16;
                });
            }
            self.runs.push(Run { set, first: first / terms, len: probes.len() });
        }
        assert!(self.terms.entries() * I::LANES / OFFSET_UNIT <= 1 << u16::BITS, "offsets fit");
        // Loops of equal length in a row let the processor predict where they end.
        self.runs.sort_by_key(|run| run.len);
    }

    /// Counts the cells of those listed sets of rest rows that are wanted.
    pub(super) fn count(
        &mut self,
        class: &Class,
        sliced: &Sliced<I>,
        is_wanted: impl Fn(usize) -> bool,
        control: &Control,
    ) -> Result<Counts<'_>> {
        let Join { isa, terms, offsets, .. } = self;
        let runs = &Vec::from_iter(self.runs.iter().filter(|run| is_wanted(run.set)).copied());
        let mut places = vec![usize::MAX; self.runs.len()];
        runs.iter().enumerate().for_each(|(number, run)| places[run.set] = number * I::LANES);
        // The runs are sorted by length. No quarter that we know of comes near this bound.
        let most_pairs = runs.last().map_or(0, |run| run.len) * sliced.most_in_a_lane();
        assert!(most_pairs <= (u32::MAX / MOST_SCALE) as usize, "scaled counts fit");
        // An odd number, so that a set's counts do not compete for the same cache sets.
        let stride = (runs.len() | 1) * I::LANES;
        let values = aligned(&mut self.counts, stride * sliced.stacks().len());
        let mut passes = 0;
        for (stack, counts) in sliced.stacks().zip(values.chunks_exact_mut(stride)) {
            for (depth, sheets) in stack.enumerate() {
                passes += 1;
                if passes % 32 == 0 {
                    control.check()?;
                }
                isa.enabled(
                    #[inline(always)]
                    || {
                        let per_probe = terms.per_probe();
                        let tables = terms.tabulate(&class.probe, sheets);
                        let pass = Pass { isa: *isa, tables, offsets, runs, is_first: depth == 0 };
                        match per_probe {
                            1 => pass.add_fits::<1>(counts),
                            2 => pass.add_fits::<2>(counts),
                            3 => pass.add_fits::<3>(counts),
                            _ => pass.add_fits::<4>(counts),
                        }
                    },
                );
            }
        }
        Ok(Counts { values, stride, places })
    }
}

/// Every probe against one or two sheets.
struct Pass<'a, I: Isa> {
    isa: I,
    /// A table for each sheet. The second is empty if there is only one.
    tables: [&'a [I::Vector]; 2],
    offsets: &'a [u16],
    runs: &'a [Run],
    /// Whether the sheets are the first of their stack, so that the counts start from zero.
    is_first: bool,
}

impl<I: Isa> Pass<'_, I> {
    #[inline(always)]
    fn add_fits<const TERMS: usize>(&self, counts: &mut [u32]) {
        match self.tables[1] {
            [] => self.add_in_groups::<TERMS, GROUP>(counts),
            _ => self.add_in_groups::<TERMS, { GROUP / 2 }>(counts),
        }
    }

    /// A group of tests has this many `PROBES`.
    #[inline(always)]
    fn add_in_groups<const TERMS: usize, const PROBES: usize>(&self, counts: &mut [u32]) {
        let (probes, _) = self.offsets.as_chunks::<TERMS>();
        for (run, counts) in self.runs.iter().zip(counts.chunks_exact_mut(I::LANES)) {
            let mut later =
                &probes[run.first..].as_chunks::<PROBES>().0[..run.len.div_ceil(PROBES)];
            let mut totals = [0; MAX_LANES];
            loop {
                let groups;
                (groups, later) = later.split_at(later.len().min(MOST_GROUPS));
                for (total, fits) in totals.iter_mut().zip(self.isa.to_array(self.fits(groups))) {
                    *total += u32::from(fits);
                }
                if later.is_empty() {
                    break;
                }
            }
            if self.is_first {
                counts.copy_from_slice(&totals[..I::LANES]);
            } else {
                counts.iter_mut().zip(totals).for_each(|(count, total)| *count += total);
            }
        }
    }

    /// The pairs of a probe and a placement that fit, in each lane.
    #[inline(always)]
    fn fits<const TERMS: usize, const PROBES: usize>(
        &self,
        groups: &[[[u16; TERMS]; PROBES]],
    ) -> I::Vector {
        let (isa, tables) = (self.isa, self.tables.map(|table| table.as_ptr().cast::<u16>()));
        let mut counter = BitCounter::new(isa);
        for group in groups {
            let mut fits = [isa.splat(u16::MAX); GROUP];
            for (by_sheet, probe) in fits.chunks_exact_mut(GROUP / PROBES).zip(group) {
                for offset in probe {
                    // SAFETY: it is a reference. A plain read would let the compiler take the
                    // offsets through a vector, which is slower.
                    let offset =
                        OFFSET_UNIT * usize::from(unsafe { std::ptr::read_volatile(offset) });
                    for (fits, table) in by_sheet.iter_mut().zip(tables) {
                        // SAFETY: each sheet's table has every entry that `list_probes` was given.
                        *fits = isa.and(*fits, unsafe { isa.load(table.add(offset)) });
                    }
                }
            }
            counter.add(fits);
        }
        counter.total()
    }
}
