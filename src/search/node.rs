//! A node of the search: some queens, and the squares that they leave.

use std::sync::{Arc, Mutex};

use super::choice::Choice;
use super::grid::{Candidate, Grid};
use super::notes::Notes;
use super::relax::Prices;
use crate::error::Result;
use crate::runtime::threads::lock;

/// A node with more squares than this keeps them only if they are half as many as it could get from
/// above, which bounds the memory of a deep search on a large board.
const ALWAYS_KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Node {
    pub(super) parent: Option<Arc<Node>>,
    /// What leads here from the parent.
    pub(super) choice: Choice,
    /// Those that the parent does not have.
    pub(super) queens: Vec<Candidate>,
    /// The rows that are left, and the cost of all the queens so far.
    pub(super) rows: usize,
    pub(super) cost: f64,
    /// It is empty if they were not kept.
    pub(super) squares: Vec<Candidate>,
    pub(super) prices: Prices,
    /// It has lost squares that its queens do not account for, so it must keep the rest.
    pub(super) is_narrowed: bool,
    /// The lemmas of a proof that are needed until all its branches are done.
    pub(super) lemmas: Mutex<Vec<u64>>,
}

impl Node {
    /// The node below `parent` that `choice` leads to, which has these `queens` more.
    pub(super) fn below(
        parent: Arc<Node>,
        choice: Choice,
        queens: &[Candidate],
        grid: &Grid,
        costs: Option<&[f64]>,
    ) -> Result<Node> {
        let (mut since, mut above) = (queens.to_vec(), &*parent);
        while let (true, Some(next)) = (above.squares.is_empty(), &above.parent) {
            since.extend(&above.queens);
            above = next;
        }
        let (squares, prices) = (grid.left_by_all(&since, &above.squares)?, parent.prices.clone());
        let Node { rows, cost, .. } = *parent;
        let mut node =
            Node { parent: Some(parent), choice, rows, cost, squares, prices, ..Node::default() };
        queens.iter().for_each(|&queen| node.add(queen, grid, costs));
        Ok(node)
    }

    pub(super) fn place(&mut self, queen: Candidate, grid: &Grid, costs: Option<&[f64]>) {
        grid.close(queen, &mut self.squares);
        self.add(queen, grid, costs);
    }

    fn add(&mut self, queen: Candidate, grid: &Grid, costs: Option<&[f64]>) {
        self.queens.push(queen);
        self.prices.needed.retain(|line| !queen.lines.contains(line));
        (self.rows, self.cost) = (self.rows - 1, self.cost + grid.cost(queen, costs));
    }

    pub(super) fn leave_empty(&mut self, line: u32) {
        self.squares.retain(|square| !square.lines.contains(&line));
        self.is_narrowed = true;
    }

    /// Makes it a parent.
    pub(super) fn share(mut self) -> Arc<Node> {
        let len = self.squares.len();
        if len > ALWAYS_KEPT
            && !self.is_narrowed
            && self.ancestry().skip(1).any(|it| (1..2 * len).contains(&it.squares.len()))
        {
            self.squares = Vec::new();
        }
        Arc::new(self)
    }

    /// Lets go of a node. If no branch is left below it, it is refuted, and then perhaps its parent too.
    pub(super) fn retire(self: Arc<Self>, notes: &mut Notes) -> Result<()> {
        let mut next = Some(self);
        while let Some(node) = next.and_then(Arc::into_inner) {
            notes.move_to(node.choices());
            let clause = notes.refute_node(&lock(&node.lemmas))?;
            node.parent.iter().for_each(|parent| lock(&parent.lemmas).push(clause));
            next = node.parent;
        }
        Ok(())
    }

    pub(super) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.ancestry().map(|node| node.choice)
    }

    pub(super) fn all_queens(&self) -> Vec<Candidate> {
        self.ancestry().flat_map(|node| &node.queens).copied().collect()
    }

    pub(super) fn ancestry(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }
}
