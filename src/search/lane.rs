//! A part of a search: a stack of branches, which can be put aside and shared out.

use std::sync::Arc;

use super::choice::Choice;
use super::grid::Candidate;
use super::node::Node;
use super::relax::Budget;
use crate::runtime::Random;

/// What a search is for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    Count,
    Any,
    /// Ever cheaper solutions. The function gives the budget that is needed to beat one.
    Cheapest(Budget<'a>, &'a (dyn Fn(&[Candidate]) -> f64 + Sync)),
}

impl<'a> Goal<'a> {
    pub(super) fn budget(self) -> Option<Budget<'a>> {
        if let Goal::Cheapest(budget, _) = self { Some(budget) } else { None }
    }

    pub(super) fn costs(self) -> Option<&'a [f64]> {
        self.budget().map(|budget| budget.costs)
    }
}

/// What is still to be searched below a node.
pub(super) struct Branch {
    pub(super) parent: Arc<Node>,
    pub(super) choice: Choice,
}

#[derive(Default)]
pub(super) struct Lane {
    pub(super) stack: Vec<Branch>,
    pub(super) solutions: u128,
    /// The last solution, and the budget that is needed to beat it.
    pub(super) found: Option<(Vec<Candidate>, f64)>,
    /// Shakes the order in which squares are tried.
    pub(super) random: Option<Random>,
    /// How often each line that needs a queen has run out of squares.
    pub(super) failures: Vec<f32>,
    /// A clock that is the same on every machine.
    pub(super) steps: u64,
}

impl Lane {
    pub(super) fn new(root: Node, random: Option<Random>) -> Self {
        let stack = vec![Branch { parent: Arc::new(root), choice: Choice::None }];
        Lane { stack, random, ..Lane::default() }
    }

    /// The first of `choices` is tried first.
    pub(super) fn branch(
        &mut self,
        parent: Arc<Node>,
        choices: impl DoubleEndedIterator<Item = Choice>,
    ) {
        self.stack.extend(choices.rev().map(|choice| Branch { parent: parent.clone(), choice }));
    }

    pub(super) fn record(&mut self, queens: Vec<Candidate>, goal: Goal) {
        self.solutions += 1;

        let to_beat = if let Goal::Cheapest(_, to_beat) = goal { to_beat(&queens) } else { 0.0 };
        // Rounding may let in a solution that is no better.
        if goal.budget().is_none_or(|budget| to_beat < budget.most) {
            self.found = Some((queens, to_beat));
        }
    }

    /// Gives away the likeliest branch of the node nearest the root. It must have two branches or more.
    pub(super) fn split(&mut self) -> Lane {
        let (highest, others) = (&self.stack[0].parent, &self.stack[1..self.stack.len() - 1]);
        let at = others.iter().take_while(|branch| Arc::ptr_eq(&branch.parent, highest)).count();
        let random = self.random.as_mut().map(|random| Random::new(random.bits()));
        let (stack, failures) = (vec![self.stack.remove(at)], self.failures.clone());
        Lane { stack, failures, random, ..Lane::default() }
    }
}
