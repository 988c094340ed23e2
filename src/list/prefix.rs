//! The top of the search tree: the first rows, placed one state at a time and in order.

use std::sync::Arc;

use super::classes::Classes;
use crate::board::{MAX_SMALL, Puzzle, ones, open_columns};

/// The rows and columns that are still to be filled. The search knows them by their index here.
pub(super) struct Layout {
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
    /// The columns that each row may use.
    open: Vec<u32>,
    /// A solution's vector, right in every other row.
    pub(super) fixed: Vec<u32>,
    /// For a queen on each square, the columns that it attacks in each row.
    attacks: Vec<[u32; MAX_SMALL]>,
}

impl Layout {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let n = puzzle.n();
        let (rows, columns): (Vec<_>, Vec<_>) = ((0..n).collect(), (0..n).collect());
        let mut attacks = vec![[0; MAX_SMALL]; rows.len() * columns.len()];
        let index = |column: Option<usize>| columns.binary_search(&column?).ok();
        for (attacks, (&row, &column)) in
            attacks.iter_mut().zip(itertools::iproduct!(&rows, &columns))
        {
            for (attacked, other) in attacks.iter_mut().zip(&rows) {
                let distance = other.abs_diff(row);
                let hit = [column.checked_sub(distance), Some(column), Some(column + distance)];
                *attacked = hit.into_iter().filter_map(index).fold(0, |set, i| set | 1 << i);
            }
        }
        Layout { rows, columns, open: open_columns(puzzle), fixed: vec![0; n], attacks }
    }

    /// The number of rows to leave to the vector search. A larger board has fewer solutions below
    /// a prefix, so it takes more rows to fill the vectors.
    pub(super) fn tail_rows(&self) -> usize {
        (11 + self.rows.len().saturating_sub(15) / 2).min(16)
    }
}

/// Queens in the first rows, such that every later row still has an open column.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub(super) len: usize,
    pub(super) columns: [u8; MAX_SMALL],
    /// The open columns of each row from `len` on.
    pub(super) open: [u32; MAX_SMALL],
}

impl Prefix {
    /// Every prefix that is one row longer, in order.
    pub(super) fn children(self, layout: &Layout) -> impl Iterator<Item = Prefix> {
        ones(self.open[self.len]).filter_map(move |column| {
            let mut child = self;
            child.len += 1;
            child.columns[self.len] = column as u8;
            let attacks = &layout.attacks[self.len * layout.columns.len() + column];
            for (open, attacked) in child.open.iter_mut().zip(attacks) {
                *open &= !attacked;
            }
            (!child.open[child.len..layout.rows.len()].contains(&0)).then_some(child)
        })
    }
}

/// Every prefix that leaves [`Layout::tail_rows`] rows or fewer, in order.
pub(super) struct Prefixes {
    layout: Arc<Layout>,
    len: usize,
    /// The subtrees still to visit, the next one last.
    stack: Vec<Prefix>,
}

impl Prefixes {
    pub(super) fn new(layout: Arc<Layout>, classes: Option<&Classes>) -> Self {
        let mut root = Prefix { len: 0, columns: [0; MAX_SMALL], open: [0; MAX_SMALL] };
        root.open[..layout.open.len()].copy_from_slice(&layout.open);
        let mut stack = vec![root];
        if let (Some(classes), Some(0)) = (classes, layout.rows.first()) {
            stack =
                ones(root.open[0]).map(|top| smallest_only(root, top, &layout, classes)).collect();
            stack.reverse();
        }
        Prefixes { len: layout.rows.len().saturating_sub(layout.tail_rows()), layout, stack }
    }
}

/// The `root` with its top queen in column `top`, and without the squares that rules out.
fn smallest_only(mut root: Prefix, top: usize, layout: &Layout, classes: &Classes) -> Prefix {
    root.open[0] = 1 << top;
    for square in classes.ruled_out(layout.columns[top]) {
        let row = layout.rows.binary_search(&square.row);
        if let (Ok(row), Ok(column)) = (row, layout.columns.binary_search(&square.column)) {
            root.open[row] &= !(1 << column);
        }
    }
    root
}

/// Replaces the top of a stack of subtrees with its children.
pub(super) fn open_up(stack: &mut Vec<Prefix>, prefix: Prefix, layout: &Layout) {
    let first = stack.len();
    stack.extend(prefix.children(layout));
    stack[first..].reverse();
}

impl Iterator for Prefixes {
    type Item = Prefix;

    fn next(&mut self) -> Option<Prefix> {
        // A long run of dead ends hands out a short prefix, so that the caller can look up.
        for _ in 0..10_000 {
            let prefix = self.stack.pop()?;
            if prefix.len >= self.len {
                return Some(prefix);
            }
            open_up(&mut self.stack, prefix, &self.layout);
        }
        self.stack.pop()
    }
}
