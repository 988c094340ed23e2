//! The cells of a puzzle, cut into numbered chunks.
//!
//! A chunk is a band of sets of start rows, one set of start columns, and all the rest rows and
//! columns. Its value is the weighted number of solutions in those cells, whatever counts it.

use std::ops::Range;

use itertools::Itertools;

use super::fold::Fold;
use super::quarter::{Lines, Quarter};
use super::tags::Tags;

/// The cells whose start is the same quarter, with the same number of queens.
pub(super) struct Class {
    pub(super) fold: Fold,
    pub(super) start: Quarter,
    pub(super) rest: Quarter,
    pub(super) sliced: Quarter,
    pub(super) probe: Quarter,
    /// The sets that the fold keeps, by key.
    pub(super) start_rows: Vec<Lines>,
    pub(super) start_columns: Vec<Lines>,
    pub(super) rest_rows: Vec<Lines>,
    pub(super) rest_columns: Vec<Lines>,
}

/// Neighbouring sets of start rows, which are counted together because they share their probes.
struct Band {
    class: usize,
    start_rows: Range<usize>,
    /// One chunk for each set of start columns that any of them can have.
    chunks: Range<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    /// Chunks with the same band have the same class and start rows.
    pub(super) band: usize,
    /// The number of chunks in that band.
    pub(super) band_len: u64,
    pub(super) class: &'a Class,
    pub(super) start_rows: &'a [Lines],
    pub(super) start_columns: Lines,
}

impl Chunk<'_> {
    /// The number of batches, which are the sets of start rows that are searched together.
    pub(super) fn batches(&self) -> usize {
        self.start_rows.len().div_ceil(Tags::new(&self.class.rest).batch_len())
    }

    pub(super) fn batch(&self, index: usize) -> &[Lines] {
        let (len, batches) = (self.start_rows.len(), self.batches());
        &self.start_rows[index * len / batches..(index + 1) * len / batches]
    }
}

pub(super) struct Plan {
    pub(super) classes: Vec<Class>,
    bands: Vec<Band>,
}

impl Plan {
    /// The plan for a board whose rows have these `open` columns.
    pub(super) fn new(open: &[u32]) -> Self {
        let n = open.len();
        let classes: Vec<Class> = (n.div_ceil(2)..=n)
            .flat_map(|queens| [0, 1].map(|colour| Class::new(open, colour, queens)))
            .flatten()
            .collect();
        // Narrower bands keep a chunk to about a minute up to 28 rows, and a band's tables, which
        // are in memory together, to a few hundred megabytes up to 32.
        let width = match n {
            ..=26 => 16,
            27 => 4,
            _ => 2,
        };
        let (mut bands, mut chunks) = (Vec::new(), 0);
        for (number, class) in classes.iter().enumerate() {
            for first in (0..class.start_rows.len()).step_by(width) {
                let start_rows = first..class.start_rows.len().min(first + width);
                let largest = class.fold.largest_key(class.start_rows[start_rows.end - 1]);
                let kept = class.start_columns.partition_point(|&s| class.fold.key(s) <= largest);
                bands.push(Band {
                    class: number,
                    start_rows,
                    chunks: chunks..chunks + kept as u64,
                });
                chunks += kept as u64;
            }
        }
        Plan { classes, bands }
    }

    pub(super) fn chunks(&self) -> u64 {
        self.bands.last().map_or(0, |band| band.chunks.end)
    }

    pub(super) fn chunk(&self, number: u64) -> Chunk<'_> {
        let band = self.bands.partition_point(|band| band.chunks.end <= number);
        let Band { class, start_rows, chunks } = &self.bands[band];
        let class = &self.classes[*class];
        let start_columns = class.start_columns[(number - chunks.start) as usize];
        Chunk {
            band,
            band_len: chunks.end - chunks.start,
            class,
            start_rows: &class.start_rows[start_rows.clone()],
            start_columns,
        }
    }

    /// The number of cells that the kernel visits, which its time roughly follows.
    pub(super) fn work(&self) -> u64 {
        self.classes.iter().map(|class| class.work(&class.start_rows)).sum()
    }

    /// About the part of [`Self::work`] that is in these chunks, which are in order.
    pub(super) fn work_of(&self, chunks: impl Iterator<Item = u64>) -> u64 {
        let mut chunks = chunks.peekable();
        let share = |band: &Band| {
            let taken = chunks.peeking_take_while(|&chunk| chunk < band.chunks.end).count();
            let class = &self.classes[band.class];
            let work = class.work(&class.start_rows[band.start_rows.clone()]);
            work as f64 * taken as f64 / (band.chunks.end - band.chunks.start).max(1) as f64
        };
        self.bands.iter().map(share).sum::<f64>() as u64
    }
}

impl Class {
    /// The class in which `colour` (0 is dark) has this many queens, no fewer than the other.
    fn new(open: &[u32], colour: usize, queens: usize) -> Option<Self> {
        let n = open.len();
        // On an odd board, starting on the odd columns gives the join its shorter probes.
        let quarter = |rest_rows: usize, rest_columns: usize| {
            Quarter::new(open, (n + colour + rest_rows) % 2, (n + rest_columns) % 2)
        };
        let (start, rest) = (quarter(0, 0), quarter(1, 1));
        let (rows, columns) = (start.all_rows.count_ones(), start.all_columns.count_ones());
        // The sliced quarter fills the start rows and the rest columns that are left over.
        let twice = (queens as u32 + rows).checked_sub(rest.all_columns.count_ones())?;
        let (start_size, rest_size) = (twice / 2, (queens as u32).checked_sub(twice / 2)?);
        let level = 2 * queens == n;
        let is_open = n >= 2 && open.iter().all(|row| row.count_ones() as usize == n);
        let fold = match (is_open, n % 2) {
            (false, _) => Fold::None,
            (true, 0) => Fold::Even { lines: rows, level },
            (true, _) => Fold::Odd { rows, columns },
        };
        let dark_stands_for_it = colour == 1 && (level || matches!(fold, Fold::Even { .. }));
        if twice % 2 == 1 || start_size > rows.min(columns) || dark_stands_for_it {
            return None;
        }
        let (sliced, probe) = (quarter(0, 1), quarter(1, 0));
        // A line can only go to a colour that has an open square on it.
        let sets = |all: Lines, size, [own, other]: [Lines; 2]| -> Vec<Lines> {
            let is_possible = |set: &Lines| set & !own == 0 && (all ^ set) & !other == 0;
            (0..=all).filter(|set| set.count_ones() == size).filter(is_possible).collect()
        };
        let row_sets = |own: &Quarter, other: &Quarter, size| {
            sets(own.all_rows, size, [own, other].map(Quarter::usable_rows))
        };
        let column_sets = |own: &Quarter, other: &Quarter, size| {
            sets(own.all_columns, size, [own, other].map(Quarter::usable_columns))
        };
        let mut class = Class {
            fold,
            start_rows: row_sets(&start, &sliced, start_size),
            start_columns: column_sets(&start, &probe, start_size),
            rest_rows: row_sets(&rest, &probe, rest_size),
            rest_columns: column_sets(&rest, &sliced, rest_size),
            start,
            rest,
            sliced,
            probe,
        };
        class.start_rows.retain(|&set| fold.keeps_start_rows(set));
        class.start_columns.retain(|&set| fold.keeps_start_columns(set));
        class.start_columns.sort_by_key(|&set| fold.key(set));
        (class.work(&class.start_rows) > 0).then_some(class)
    }

    /// Whether any cell with this start and these rest rows is counted.
    pub(super) fn counts(&self, start: [Lines; 2], rest_rows: Lines) -> bool {
        self.fold.rank_of_rows(start, rest_rows).is_le()
    }

    /// The triples of start rows, start columns and rest rows that are counted.
    pub(super) fn units(&self) -> u64 {
        self.work(&self.start_rows) / self.rest_columns.len() as u64
    }

    fn work(&self, start_rows: &[Lines]) -> u64 {
        // A fold judges the start columns and the rest rows each against the start rows alone, or
        // else against each other alone, so the triples can be counted without listing them.
        let (fold, columns) = (self.fold, &self.start_columns);
        let columns_to = |key| columns.partition_point(|&set| fold.key(set) <= key) as u64;
        let beside = |rows| columns_to(fold.largest_key(rows));
        let triples: u64 = match fold {
            Fold::Even { .. } => start_rows.iter().map(|&rows| beside(rows).pow(2)).sum(),
            Fold::Odd { rows, columns } if rows != columns => {
                let pairs: u64 = self.rest_rows.iter().map(|&set| columns_to(fold.key(set))).sum();
                pairs * start_rows.len() as u64
            }
            _ => {
                let pairs: u64 = start_rows.iter().map(|&rows| beside(rows)).sum();
                pairs * self.rest_rows.len() as u64
            }
        };
        triples * self.rest_columns.len() as u64
    }
}
