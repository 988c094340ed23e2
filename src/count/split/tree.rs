//! Sets of rest rows as a tree, in which sets that begin alike share their first levels.

use std::ops::Range;

use super::quarter::{Lines, Quarter};
use crate::board::ones;
use crate::simd::{Attacks, Row};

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

    pub(super) fn into_rows(self) -> impl Iterator<Item = usize> {
        self.0.into_iter()
    }

    /// A set of rows, with bit i for the row that is filled i-th.
    fn turns(&self, rows: Lines) -> Lines {
        self.0.iter().enumerate().map(|(turn, row)| ((rows >> row) & 1) << turn).sum()
    }

    /// Puts sets that begin alike together.
    pub(super) fn sort(&self, sets: &mut [Lines]) {
        sets.sort_by_cached_key(|&rows| !self.turns(rows).reverse_bits());
    }
}

pub(super) struct Tree {
    /// The rows whose open columns a start must bring.
    pub(super) rows: Vec<usize>,
    pub(super) root: Node,
}

/// A level of the search.
pub(super) struct Node {
    /// The row that it fills, then every later row that some set below it has.
    pub(super) rows: Vec<Row<'static>>,
    /// The numbers of the sets below it. A node without children has one.
    pub(super) sets: Range<usize>,
    pub(super) children: Vec<Node>,
}

impl Tree {
    /// The tree of `sets`, which are distinct, of one size, and sorted by `order`.
    pub(super) fn new(order: &RowOrder, sets: &[Lines]) -> Self {
        let turns: Vec<Lines> = sets.iter().map(|&rows| order.turns(rows)).collect();
        let ahead = turns.iter().fold(0, |some, set| some | set);
        let children = Builder { order, turns: &turns }.children(0..sets.len(), None, ahead);
        let root = Node { rows: Vec::new(), sets: 0..sets.len(), children };
        Tree { rows: ones(ahead).map(|turn| order.0[turn]).collect(), root }
    }
}

struct Builder<'a> {
    order: &'a RowOrder,
    turns: &'a [Lines],
}

impl Builder<'_> {
    /// The nodes below one that has filled the row `newest` and holds the turns `ahead`.
    fn children(&self, sets: Range<usize>, newest: Option<usize>, ahead: Lines) -> Vec<Node> {
        if ahead == 0 {
            return Vec::new();
        }
        let next_turn = |set: &Lines| (set & ahead).trailing_zeros() as usize;
        let mut first = sets.start;
        let child = |alike: &[Lines]| {
            let needed = alike.iter().fold(0, |some, set| some | set) & ahead;
            let common = alike.iter().fold(ahead, |all, set| all & set);
            let row = |turn: usize| Row {
                index: (ahead & ((1 << turn) - 1)).count_ones() as usize,
                attacks: &ATTACKS[newest.map_or(0, |row| row.abs_diff(self.order.0[turn]))],
                required: (common >> turn) & 1 == 1,
            };
            let (sets, filled) = (first..first + alike.len(), self.order.0[next_turn(&alike[0])]);
            first = sets.end;
            let children = self.children(sets.clone(), Some(filled), needed & (needed - 1));
            Node { rows: ones(needed).map(row).collect(), sets, children }
        };
        self.turns[sets].chunk_by(|a, b| next_turn(a) == next_turn(b)).map(child).collect()
    }
}
