//! Symmetry: of the eight images of a cell, count one, eight times.
//!
//! Each rule gives some set of lines a key, and keeps the image where the keys are in a certain
//! order. Images that tie share the weight, so weights are in twelfths.

use std::cmp::Ordering;

use super::quarter::Lines;

/// The weight of a cell that stands for itself alone.
pub(super) const WHOLE: u32 = 12;

/// Which cells of a class are counted, and how many times.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fold {
    /// Every cell once, for a puzzle.
    None,
    /// An open board of even side, with `lines` of each parity.
    ///
    /// Transposing and turning it half round permute the four sets of a cell, once the rest's are
    /// read backwards, and can bring any of them to the start rows: keep the image where those are
    /// the largest. A mirror swaps the colours, so only the classes with more dark queens exist.
    /// Where the colours are `level` it maps the class to itself and complements the sets, so
    /// there a set's key is the smaller of it and its complement.
    Even { lines: u32, level: bool },
    /// An open board of odd side, with this many lines of the start's parities.
    ///
    /// The two flips reverse the start rows or the start columns: keep the smaller of each.
    /// Transposing swaps the start columns with the rows of their parity: keep the image where
    /// the columns are the smaller.
    Odd { rows: u32, columns: u32 },
}

impl Fold {
    pub(super) fn keeps_start_rows(self, set: Lines) -> bool {
        match self {
            Fold::None => true,
            Fold::Even { .. } => self.key(set) == set,
            Fold::Odd { rows, .. } => set <= reversed(set, rows),
        }
    }

    pub(super) fn keeps_start_columns(self, set: Lines) -> bool {
        match self {
            Fold::Odd { columns, .. } => set <= reversed(set, columns),
            _ => true,
        }
    }

    /// The largest key that start columns can have beside these start rows.
    pub(super) fn largest_key(self, start_rows: Lines) -> Lines {
        match self {
            Fold::Even { .. } => start_rows,
            Fold::Odd { rows, columns } if rows == columns => start_rows,
            _ => Lines::MAX,
        }
    }

    pub(super) fn key(self, set: Lines) -> Lines {
        match self {
            Fold::Even { lines, level: true } => set.min(set ^ reversed(Lines::MAX, lines)),
            Fold::Odd { columns, .. } => set.min(reversed(set, columns)),
            _ => set,
        }
    }

    /// How a set of rest columns stands to the start rows. `Greater` is never counted.
    pub(super) fn rank(self, start_rows: Lines, rest_columns: Lines) -> Ordering {
        match self {
            Fold::Even { .. } => self.rest_key(rest_columns).cmp(&start_rows),
            _ => Ordering::Less,
        }
    }

    /// What [`Self::rank`] compares with the start rows. It is 0 where the rank makes no difference.
    pub(super) fn rest_key(self, rest_columns: Lines) -> Lines {
        match self {
            Fold::Even { lines, .. } => self.key(reversed(rest_columns, lines)),
            _ => 0,
        }
    }

    /// How a set of rest rows stands to the start. Its weights depend on nothing else about it, and
    /// `Greater` is never counted.
    #[inline(always)]
    pub(super) fn rank_of_rows(
        self,
        [start_rows, start_columns]: [Lines; 2],
        rest_rows: Lines,
    ) -> Ordering {
        match self {
            Fold::None => Ordering::Less,
            Fold::Even { .. } if self.key(start_columns) > start_rows => Ordering::Greater,
            Fold::Even { .. } => self.rank(start_rows, rest_rows),
            Fold::Odd { rows, columns } => {
                start_columns.cmp(&self.key(if rows == columns { start_rows } else { rest_rows }))
            }
        }
    }

    /// The weights of the cells with this start and these rest rows, as a factor that they share
    /// and two small scales: for rest columns that do not tie, and for those that do.
    pub(super) fn weights(self, start: [Lines; 2], rest_rows: Lines) -> (u32, [u32; 2]) {
        let untied = self.weight(start, rest_rows, Ordering::Less);
        match self.weight(start, rest_rows, Ordering::Equal) {
            tied if tied == untied => (untied, [1, 1]),
            // A tie shares with one more image, so the two are as 2 to 1, 3 to 2 or 4 to 3.
            tied => (untied - tied, [untied, tied].map(|weight| weight / (untied - tied))),
        }
    }

    /// The weight of a cell whose start is kept, and whose rest columns have this [`Self::rank`].
    pub(super) fn weight(self, start: [Lines; 2], rest_rows: Lines, rank: Ordering) -> u32 {
        let [start_rows, start_columns] = start;
        let rows_rank = self.rank_of_rows(start, rest_rows);
        match self {
            Fold::None => WHOLE,
            Fold::Even { .. } => {
                let ranks = [self.key(start_columns).cmp(&start_rows), rows_rank, rank];
                let ties = ranks.iter().filter(|rank| rank.is_eq()).count() as u32;
                if ranks.contains(&Ordering::Greater) { 0 } else { 8 * WHOLE / (1 + ties) }
            }
            Fold::Odd { rows, columns } => {
                let flips = |set, lines| if reversed(set, lines) == set { 1 } else { 2 };
                let transposes = match rows_rank {
                    Ordering::Less => 2,
                    Ordering::Equal => 1,
                    Ordering::Greater => 0,
                };
                WHOLE * flips(start_rows, rows) * flips(start_columns, columns) * transposes
            }
        }
    }
}

/// The mirror image of a set among this many lines.
fn reversed(set: Lines, lines: u32) -> Lines {
    set.reverse_bits() >> (Lines::BITS - lines)
}
