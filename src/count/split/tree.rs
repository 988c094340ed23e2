//! Sets of rest rows as a tree, in which sets that begin alike share their first levels.

use std::ops::Range;

use super::quarter::{Lines, Quarter};
use crate::board::ones;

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
    pub(super) sets: Vec<Lines>,
    /// The rows whose open columns a start must bring.
    pub(super) rows: Vec<usize>,
    pub(super) root: Node,
}

/// A level of the search.
pub(super) struct Node {
    /// Which of its parent's rows it fills.
    pub(super) next: usize,
    /// Every later row that some set below it has.
    pub(super) rows: Vec<Row>,
    /// The numbers of the sets below it. A node without children has one.
    pub(super) sets: Range<usize>,
    pub(super) children: Vec<Node>,
}

/// A row that a node leaves open.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Which of the parent's rows it is.
    pub(super) index: usize,
    /// How far it is from the row that the node fills.
    pub(super) distance: u16,
    /// Whether every set below has it, so that a state is dead once it has no open column.
    pub(super) required: bool,
}

impl Tree {
    /// The tree of `sets`, which are distinct, of one size, and sorted by `order`.
    pub(super) fn new(order: &RowOrder, sets: &[Lines]) -> Self {
        let turns: Vec<Lines> = sets.iter().map(|&rows| order.turns(rows)).collect();
        let ahead = turns.iter().fold(0, |some, set| some | set);
        let children = Builder { order, turns: &turns }.children(0..sets.len(), ahead);
        let root = Node { next: 0, rows: Vec::new(), sets: 0..sets.len(), children };
        Tree { sets: sets.to_vec(), rows: ones(ahead).map(|turn| order.0[turn]).collect(), root }
    }
}

struct Builder<'a> {
    order: &'a RowOrder,
    turns: &'a [Lines],
}

impl Builder<'_> {
    /// The nodes below one that holds the turns `ahead`.
    fn children(&self, sets: Range<usize>, ahead: Lines) -> Vec<Node> {
        if ahead == 0 {
            return Vec::new();
        }
        let next_turn = |set: &Lines| (set & ahead).trailing_zeros() as usize;
        let mut first = sets.start;
        let child = |alike: &[Lines]| {
            let needed = alike.iter().fold(0, |some, set| some | set) & ahead;
            let common = alike.iter().fold(ahead, |all, set| all & set);
            let (own, later) = (next_turn(&alike[0]), needed & (needed - 1));
            let index = |turn: usize| (ahead & ((1 << turn) - 1)).count_ones() as usize;
            let row = |turn: usize| Row {
                index: index(turn),
                distance: self.order.0[own].abs_diff(self.order.0[turn]) as u16,
                required: (common >> turn) & 1 == 1,
            };
            let sets = first..first + alike.len();
            first = sets.end;
            let children = self.children(sets.clone(), later);
            Node { next: index(own), rows: ones(later).map(row).collect(), sets, children }
        };
        self.turns[sets].chunk_by(|a, b| next_turn(a) == next_turn(b)).map(child).collect()
    }
}
