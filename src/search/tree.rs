//! A search on any number of threads, whose answer does not depend on that number.
//!
//! The branches are dealt to *lanes*. In a round each lane takes the same number of steps, on whichever
//! thread is free, and only between rounds do lanes share what they have. There are more lanes as the
//! search grows longer, which also keeps one bad choice near the root from taking all the time.

use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::explore::{Explorer, Packing};
use super::grid::{Candidate, Grid};
use super::lane::{Goal, Lane};
use super::node::Node;
use super::opening::Opened;
use super::relax::{Aim, Bound, Budget, Prices, Relaxation};
use crate::error::Result;
use crate::runtime::{Control, Random, memory, tasks};

const MOST_LANES: usize = 1024;

/// Lanes together hold about this many squares near the root at most, which bounds their memory.
const MOST_SQUARES: usize = 1 << 22;

pub(crate) enum Finding {
    /// Any solution, or with a budget the cheapest so far.
    Solution(Vec<Candidate>),
    /// Proven: there is none, or none that is cheaper.
    Nothing,
    OutOfSteps,
}

pub(crate) struct Tree<'a> {
    grid: &'a Grid,
    packing: Packing,
    lanes: Vec<Lane>,
    rounds: usize,
    /// The budget that the branches were made for.
    most: Option<f64>,
    proof: Option<Opened<'a>>,
    pub(crate) steps: u64,
}

impl<'a> Tree<'a> {
    /// The steps of one lane in one round.
    pub(crate) const ROUND: u64 = 50_000;

    /// A search among `squares` for a queen on each of their `rows` rows. With `random`, the order in
    /// which squares are tried is shaken.
    pub(crate) fn new(
        grid: &'a Grid,
        squares: Vec<Candidate>,
        rows: usize,
        prices: Prices,
        packing: Packing,
        random: Option<Random>,
    ) -> Self {
        let lanes = vec![Lane::new(Node { rows, squares, prices, ..Node::default() }, random)];
        Tree { grid, packing, lanes, rounds: 0, most: None, proof: None, steps: 0 }
    }

    /// Makes a search for any solution write its steps to `proof`.
    pub(crate) fn proving(self, proof: Option<Opened<'a>>) -> Self {
        Tree { proof, ..self }
    }

    /// Searches on, for about `steps` more steps or until it finds something.
    pub(crate) fn advance(&mut self, goal: Goal, steps: u64, control: &Control) -> Result<Finding> {
        let end = self.steps.saturating_add(steps);
        if let Some(budget) = goal.budget()
            && self.most.replace(budget.most) > Some(budget.most)
        {
            self.prune(budget, control)?;
        }
        while self.steps < end && !self.lanes.is_empty() {
            if let Some(queens) = self.round(goal, steps.min(Self::ROUND), control)? {
                return Ok(Finding::Solution(queens));
            }
        }
        Ok(if self.lanes.is_empty() { Finding::Nothing } else { Finding::OutOfSteps })
    }

    fn round(
        &mut self,
        goal: Goal,
        steps: u64,
        control: &Control,
    ) -> Result<Option<Vec<Candidate>>> {
        // Where any solution will do, the first lane's is taken, so later ones need not start.
        let first_found = &AtomicUsize::new(usize::MAX);
        let Tree { grid, packing, proof, .. } = *self;
        tasks::fold(control, self.lanes.iter_mut().enumerate(), || {
            let mut explorer = Explorer::new(grid, packing, control).proving(proof);
            move |(): &mut (), (number, lane)| {
                if number < first_found.load(Relaxed) {
                    explorer.explore(lane, goal, steps)?;
                }
                if lane.found.is_some() && matches!(goal, Goal::Any) {
                    first_found.fetch_min(number, Relaxed);
                }
                Ok(())
            }
        })?;
        let started = self.lanes.iter().take(first_found.load(Relaxed).saturating_add(1));
        self.steps += started.map(|lane| lane.steps).sum::<u64>();
        let found = self.lanes.iter_mut().filter_map(|lane| lane.found.take());
        let found = found.min_by(|a, b| a.1.total_cmp(&b.1));
        self.rounds += 1;
        self.share_out();
        Ok(found.map(|(queens, _)| queens))
    }

    /// Replaces each idle lane, and now and then adds one, from the lanes whose branches are nearest the root.
    fn share_out(&mut self) {
        self.lanes.retain(|lane| !lane.stack.is_empty());
        let most = (MOST_SQUARES / (1 + self.grid.squares.len())).clamp(2, MOST_LANES);
        // A packed search learns which lines fail, and each lane has to learn that for itself.
        let rounds_per_lane = if self.packing == Packing::Early { 8 } else { 1 };
        while self.lanes.len() < most.min(1 + self.rounds / rounds_per_lane) {
            let busy = self.lanes.iter_mut().filter(|lane| lane.stack.len() > 1);
            let Some(giver) = busy.rev().max_by_key(|lane| lane.stack[0].parent.rows) else {
                break;
            };
            let lane = giver.split();
            self.lanes.push(lane);
        }
    }

    /// Drops the branches below any node that a smaller budget rules out. A node high up is often
    /// refuted at once, where its many descendants would each take long.
    fn prune(&mut self, budget: Budget, control: &Control) -> Result<()> {
        let (mut relaxation, mut verdicts) = (Relaxation::new(self.grid)?, FxHashMap::default());
        let mut is_refuted = |node: &Node| -> Result<bool> {
            let unknown = match verdicts.entry(std::ptr::from_ref(node)) {
                Entry::Occupied(known) => return Ok(*known.get()),
                Entry::Vacant(unknown) => unknown,
            };
            control.check()?;
            let mut squares = memory::collect(node.squares.iter().copied())?;
            let (mut prices, most) = (node.prices.clone(), budget.most - node.cost);
            let aim = Aim::Proof(Some(Budget { most, ..budget }));
            let mut solve = || relaxation.solve(&mut squares, node.rows, &mut prices, aim, control);
            Ok(*unknown.insert(most < 0.0 || solve()? == Bound::Refuted))
        };
        for lane in &mut self.lanes {
            'branches: for branch in std::mem::take(&mut lane.stack) {
                let kept = branch.parent.ancestry().filter(|node| !node.squares.is_empty());
                for node in Vec::from_iter(kept).into_iter().rev() {
                    if is_refuted(node)? {
                        continue 'branches;
                    }
                }
                lane.stack.push(branch);
            }
        }
        self.steps += relaxation.take_steps(control);
        self.share_out();
        Ok(())
    }
}
