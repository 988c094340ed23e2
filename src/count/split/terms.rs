//! Probes cut into *terms*, and the table of the placements that fit each term.
//!
//! A term is a probe's queens in up to three of its columns. Many probes share it, so what fits it
//! is worked out once for each sheet, from what fits its last queen and what fits the others.

#![allow(unsafe_code)]

use std::ops::Range;

use super::placements::Placement;
use super::quarter::{Lines, Quarter};
use super::sliced::Sheet;
use crate::board::ones;
use crate::simd::Isa;

/// Entry 0 stays empty, for the probes that pad a group.
const NO_QUEEN: usize = 1;
/// Each square of the probes' columns has an entry from here on. Longer terms follow those.
const FIRST_SQUARE: usize = 2;

/// A term's code has four bits for each queen's row.
const CODES: usize = 1 << 12;

pub(super) struct Terms<I: Isa> {
    isa: I,
    columns: Vec<usize>,
    rows: usize,
    /// For each term of a probe, where its queens are in `columns`.
    spans: Vec<Range<usize>>,
    /// For each column, by their codes, the entries of the terms that end there. 0 is for none yet.
    known: Vec<[u16; CODES]>,
    /// For each entry of more than one queen, the two earlier ones that it is the AND of.
    recipes: Vec<[u16; 2]>,
    tables: Vec<I::Vector>,
}

impl<I: Isa> Terms<I> {
    pub(super) fn new(isa: I) -> Self {
        let (columns, spans, known, recipes, tables) = Default::default();
        Terms { isa, columns, rows: 0, spans, known, recipes, tables }
    }

    /// Starts afresh, for probes on these columns whose terms have at most `widest` queens.
    pub(super) fn begin(&mut self, quarter: &Quarter, columns: Lines, widest: usize) {
        self.columns = ones(columns).collect();
        self.rows = (quarter.all_rows.count_ones() as usize).max(1);
        let (queens, terms) = (self.columns.len(), self.columns.len().div_ceil(widest).max(1));
        self.spans = (0..terms).map(|i| i * queens / terms..(i + 1) * queens / terms).collect();
        self.known.resize(queens, [0; CODES]);
        self.known.iter_mut().for_each(|entries| entries[..1 << (4 * widest)].fill(0));
        self.recipes.clear();
    }

    /// The terms of a probe: at most 4, as a probe has at most 8 queens.
    pub(super) fn per_probe(&self) -> usize {
        self.spans.len()
    }

    /// Passes on the entry of this term of each probe, and adds those that are new.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        term: usize,
        probes: &[Placement],
        found: impl FnMut(usize, u16),
    ) {
        match self.spans[term].len() {
            0 => self.enter_queens::<0>(term, probes, found),
            1 => self.enter_queens::<1>(term, probes, found),
            2 => self.enter_queens::<2>(term, probes, found),
            _ => self.enter_queens::<3>(term, probes, found),
        }
    }

    #[inline(always)]
    fn enter_queens<const QUEENS: usize>(
        &mut self,
        term: usize,
        probes: &[Placement],
        mut found: impl FnMut(usize, u16),
    ) {
        let (first, rows, longer) = (self.spans[term].start, self.rows, self.first_recipe());
        let (columns, known) =
            (&self.columns[first..][..QUEENS], &mut self.known[first..][..QUEENS]);
        for (number, probe) in probes.iter().enumerate() {
            let (mut entry, mut code) = (NO_QUEEN as u16, 0);
            for queen in 0..QUEENS {
                let row = probe.row_of(columns[queen]);
                let square = (FIRST_SQUARE + (first + queen) * rows + row) as u16;
                code = 16 * code + row;
                if queen > 0 && known[queen][code] == 0 {
                    known[queen][code] = (longer + self.recipes.len()) as u16;
                    self.recipes.push([entry, square]);
                }
                entry = if queen > 0 { known[queen][code] } else { square };
            }
            found(number, entry);
        }
    }

    pub(super) fn entries(&self) -> usize {
        self.first_recipe() + self.recipes.len()
    }

    fn first_recipe(&self) -> usize {
        FIRST_SQUARE + self.columns.len() * self.rows
    }

    /// For each of one or two sheets, its placements that fit each entry. The second may be empty.
    #[inline(always)]
    pub(super) fn tabulate<'s>(
        &mut self,
        quarter: &Quarter,
        sheets: impl Iterator<Item = Sheet<'s, I>>,
    ) -> [&[I::Vector]; 2] {
        let (isa, first) = (self.isa, self.first_recipe());
        let (len, mut tables) = (self.entries(), [&[][..]; 2]);
        self.tables.resize(2 * len, isa.splat(0));
        for ((table, sheet), made) in self.tables.chunks_exact_mut(len).zip(sheets).zip(&mut tables)
        {
            table[..FIRST_SQUARE].copy_from_slice(&[isa.splat(0), sheet.present()]);
            let squares = table[FIRST_SQUARE..].chunks_exact_mut(self.rows);
            for (entries, &column) in squares.zip(&self.columns) {
                for (row, fits) in entries.iter_mut().enumerate() {
                    *fits = sheet.avoiding(isa, quarter.diagonals(row, column));
                }
            }
            let entries = table.as_mut_ptr();
            for (entry, &[a, b]) in (first..).zip(&self.recipes) {
                // SAFETY: there is an entry for each recipe, and a recipe names earlier ones.
                unsafe {
                    *entries.add(entry) = isa.and(*entries.add(a.into()), *entries.add(b.into()))
                };
            }
            *made = table;
        }
        tables
    }
}
