//! What one thread writes down of a search, so that it becomes a proof.
//!
//! | The search | The proof |
//! | --- | --- |
//! | closes squares, or places a forced queen | nothing, as the checker propagates too |
//! | counts diagonals, or adds their numbers | nothing more than the [`opening`](super::opening) |
//! | drops squares, or gives a node up, by prices | the sum of the lines, each times its price |
//! | has finished a branch | the clause that one of the choices above it is wrong |
//!
//! Every lemma holds for the whole puzzle, so those of different threads and searches can mix. A clause
//! makes the lemmas of its branch needless, and they are deleted to keep the checker quick.

use super::choice::Choice;
use super::opening::{Opened, label};
use crate::error::Result;
use crate::proof::Steps;

pub(super) struct Notes<'a> {
    opened: Opened<'a>,
    steps: Steps,
    /// The terms that deny the choices so far.
    denial: Steps,
    /// Those of the steps' lemmas that are still needed.
    lemmas: Vec<u64>,
    /// The lengths of those two before each assumption.
    marks: Vec<(usize, usize)>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(opened: Opened<'a>) -> Self {
        let (steps, denial, lemmas, marks) = Default::default();
        Notes { opened, steps, denial, lemmas, marks }
    }

    /// Turns to the node that these choices lead to.
    pub(super) fn move_to(&mut self, choices: impl Iterator<Item = Choice>) {
        self.denial.truncate(0);
        self.marks.clear();
        choices.for_each(|choice| self.deny(choice));
    }

    /// Notes the sum of the lines, each times its weight.
    pub(super) fn sum(&mut self, weights: impl Iterator<Item = (u32, i64)>) {
        self.lemmas.push(self.steps.put("pol").sum(weights, label).end_lemma());
    }

    /// Enters a branch below the node.
    pub(super) fn assume(&mut self, choice: Choice) {
        self.marks.push((self.denial.text().len(), self.lemmas.len()));
        self.deny(choice);
    }

    /// Leaves the branch of the last assumption, which has no solution.
    pub(super) fn refute(&mut self) {
        let (length, kept) = self.marks.pop().expect("a branch was entered");
        let clause = self.steps.clause(self.denial.text());
        self.steps.delete(self.lemmas.drain(kept..));
        self.lemmas.push(clause);
        self.denial.truncate(length);
    }

    /// Notes that propagation alone refutes this choice.
    pub(super) fn rule_out(&mut self, choice: Choice) {
        self.assume(choice);
        self.refute();
    }

    /// Moves the notes into the proof. Returns the numbers there of the lemmas that are still needed.
    pub(super) fn hand_in(&mut self) -> Result<Vec<u64>> {
        let first = self.opened.proof.append(&mut self.steps, &[])?;
        Ok(self.lemmas.drain(..).map(|lemma| first + lemma).collect())
    }

    /// Adds the clause of the node, which these `lemmas` of the proof have refuted, and returns its number.
    pub(super) fn refute_node(&mut self, lemmas: &[u64]) -> Result<u64> {
        let clause = self.steps.clause(self.denial.text());
        Ok(self.opened.proof.append(&mut self.steps, lemmas)? + clause)
    }

    fn deny(&mut self, choice: Choice) {
        let Opened { proof, grid } = self.opened;
        match choice {
            Choice::None => return,
            Choice::Place(queen) => {
                self.denial.put(" 1 ~x").number(proof.variable(grid.square(queen)))
            }
            Choice::Use(line) => self.denial.put(" 1 e").number(line),
            Choice::LeaveEmpty(line) => self.denial.put(" 1 ~e").number(line),
        };
    }
}
