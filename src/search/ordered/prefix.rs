//! The top of the search tree: the first rows, placed one state at a time and in order.

use std::sync::Arc;

use itertools::Itertools;

use super::classes::Classes;
use crate::board::{MAX_SMALL, Puzzle, Remainder, Rules, Square, ones};
use crate::error::Result;
use crate::runtime::Control;
use crate::search::{Finding, Goal, Grid, Packing, Prices, Tree};

/// A dead subtree with this many rows takes longer to walk than exact search takes to refute it.
const REFUTED_ROWS: usize = 20;
const REFUTED_REGIONS: usize = 9;
const REFUTING_STEPS: u64 = 1 << 24;

/// A puzzle with at most 32 open rows. The search knows its rows and columns by their indices.
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) n: usize,
    pub(crate) rules: Rules,
    pub(crate) control: Control,
    /// A solution's vector, right in the rows that are fixed.
    pub(crate) fixed: Vec<u32>,
    /// For a queen on each square, the columns that it attacks in each later row.
    attacks: Vec<[u32; MAX_SMALL]>,
}

impl Layout {
    /// `None` if the fixed queens already rule out every solution.
    pub(crate) fn new(puzzle: &Puzzle, control: &Control) -> Result<Option<Self>> {
        let Some(remainder) = Remainder::of(puzzle)? else { return Ok(None) };
        let grid = Grid::new(&remainder, &Control::new())?;
        let (rows, columns) = (&grid.rows, &grid.columns);
        assert!(rows.len() <= MAX_SMALL);
        let mut attacks = vec![[0; MAX_SMALL]; rows.len() * columns.len()];
        for (attacks, (&row, &column)) in
            attacks.iter_mut().zip(itertools::iproduct!(rows, columns))
        {
            let is_hit = |other| remainder.geometry.attacks(Square::new(row, column), other);
            for (attacked, &later) in
                attacks.iter_mut().zip(rows).filter(|&(_, &later)| later > row)
            {
                let hit = columns.iter().positions(|&other| is_hit(Square::new(later, other)));
                *attacked = hit.fold(0, |set, i| set | 1 << i);
            }
        }
        Ok(Some(Layout {
            grid,
            n: puzzle.n(),
            rules: puzzle.rules(),
            control: control.clone(),
            fixed: remainder.vector()?,
            attacks,
        }))
    }

    /// The number of rows to leave to the vector search. A larger board has fewer solutions below
    /// a prefix, and so have a tight puzzle and other rules, so it takes more rows to fill the vectors.
    /// It knows attacks only by their distance, which says nothing of regions.
    pub(crate) fn tail_rows(&self) -> usize {
        let rows = self.grid.rows.len();
        match self.rules {
            Rules::Regions => 0,
            Rules::Classic | Rules::Super if !self.grid.is_tight() => {
                let for_size = rows.saturating_sub(13) / 3;
                (11 + usize::from(self.rules == Rules::Super) + for_size).min(16)
            }
            _ => 16,
        }
    }

    /// Adds the children of `prefix` to a stack of subtrees, so that the first is on top.
    pub(crate) fn open_up(&self, prefix: Prefix, stack: &mut Vec<Prefix>) -> Result<()> {
        if !self.is_refuted(&prefix)? {
            let first = stack.len();
            stack.extend(prefix.children(self));
            stack[first..].reverse();
        }
        Ok(())
    }

    fn is_refuted(&self, prefix: &Prefix) -> Result<bool> {
        let (grid, rows) = (&self.grid, self.grid.rows.len() - prefix.len);
        if rows < if self.rules == Rules::Regions { REFUTED_REGIONS } else { REFUTED_ROWS } {
            return Ok(false);
        }
        let mut squares = grid.squares.clone();
        squares.retain(|&square| {
            let [row, column] = grid.indices(square);
            row >= prefix.len && (prefix.open[row] >> column) & 1 == 1
        });
        // The list has its own threads.
        let (mut tree, control) = (
            Tree::new(grid, squares, rows, Prices::default(), Packing::Late, None),
            self.control.clone().with_threads(1),
        );
        let finding = tree.advance(Goal::Any, REFUTING_STEPS, &control)?;
        Ok(matches!(finding, Finding::Nothing))
    }
}

/// Queens in the first rows, such that every later row still has an open column.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    pub(crate) len: usize,
    pub(crate) columns: [u8; MAX_SMALL],
    /// The open columns of each row from `len` on.
    pub(crate) open: [u32; MAX_SMALL],
}

impl Prefix {
    /// Every prefix that is one row longer, in order.
    pub(crate) fn children(self, layout: &Layout) -> impl Iterator<Item = Prefix> {
        let rows = layout.grid.rows.len();
        ones(self.open[self.len]).filter_map(move |column| {
            let mut child = self;
            child.len += 1;
            child.columns[self.len] = column as u8;
            for (open, attacked) in
                child.open.iter_mut().zip(&layout.attacks[self.len * rows + column])
            {
                *open &= !attacked;
            }
            (!child.open[child.len..rows].contains(&0)).then_some(child)
        })
    }
}

/// The prefixes that leave [`Layout::tail_rows`] rows or fewer, in order. Each item is one step of
/// the walk, which may have found none, so that the caller is never kept waiting.
pub(crate) struct Prefixes {
    layout: Arc<Layout>,
    len: usize,
    /// The subtrees still to visit, the next one last.
    stack: Vec<Prefix>,
}

pub(crate) type Step = Result<Option<Prefix>>;

impl Prefixes {
    pub(crate) fn new(layout: Arc<Layout>, classes: Option<&Classes>) -> Self {
        let grid = &layout.grid;
        let mut root = Prefix { len: 0, columns: [0; MAX_SMALL], open: [0; MAX_SMALL] };
        for [row, column] in grid.squares.iter().map(|&square| grid.indices(square)) {
            root.open[row] |= 1 << column;
        }
        let mut stack = vec![root];
        if let (Some(classes), Some(0)) = (classes, grid.rows.first()) {
            stack = ones(root.open[0]).map(|top| smallest_only(root, top, grid, classes)).collect();
            stack.reverse();
        }
        Prefixes { len: grid.rows.len().saturating_sub(layout.tail_rows()), layout, stack }
    }

    /// The subtrees still to visit, and the length of the prefixes that it yields.
    pub(crate) fn into_roots(self) -> (Vec<Prefix>, usize) {
        (self.stack, self.len)
    }
}

/// The `root` with its top queen in column `top`, and without the squares that rules out.
fn smallest_only(mut root: Prefix, top: usize, grid: &Grid, classes: &Classes) -> Prefix {
    root.open[0] = 1 << top;
    for square in classes.ruled_out(grid.columns[top]) {
        let row = grid.rows.binary_search(&square.row);
        if let (Ok(row), Ok(column)) = (row, grid.columns.binary_search(&square.column)) {
            root.open[row] &= !(1 << column);
        }
    }
    root
}

impl Iterator for Prefixes {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let prefix = self.stack.pop()?;
        if prefix.len >= self.len {
            return Some(Ok(Some(prefix)));
        }
        Some(self.layout.open_up(prefix, &mut self.stack).map(|()| None))
    }
}
