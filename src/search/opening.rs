//! The start of a search's proof: an equation for each line of the grid, over its open squares.
//!
//! The halves of line k's equation have the labels `@lk` (at least) and `@mk` (at most). A plain diagonal's
//! has a new variable `ek` as well, which is true if the diagonal is empty.

use itertools::iproduct;

use super::grid::Grid;
use crate::error::Result;
use crate::model::Line;
use crate::proof::{Half, Proof, Steps};
use crate::runtime::{Control, memory};

/// A proof that has its opening, and so can take the notes of searches on the grid.
#[derive(Clone, Copy)]
pub(crate) struct Opened<'a> {
    pub(super) proof: &'a Proof<'a>,
    pub(super) grid: &'a Grid,
}

/// A line of the grid, with its place among a square's lines and the variables of its open squares.
struct OpenLine {
    line: Line,
    kind: usize,
    variables: Vec<u32>,
}

impl<'a> Opened<'a> {
    /// Every line that needs a queen must have an open square.
    pub(crate) fn new(proof: &'a Proof<'a>, grid: &'a Grid, control: &Control) -> Result<Self> {
        let mut lines = Vec::from_iter((0..grid.lines).map(|_| None));
        for &candidate in &grid.squares {
            let square = grid.square(candidate);
            for (kind, &number) in candidate.lines.iter().enumerate().take(grid.kinds) {
                let first = || OpenLine {
                    line: proof.lines_through(square)[kind],
                    kind,
                    variables: vec![],
                };
                let variables = &mut lines[number as usize].get_or_insert_with(first).variables;
                memory::push(variables, proof.variable(square) as u32)?;
            }
        }
        let lines = Vec::from_iter((0..).zip(lines).filter_map(|(at, line)| Some((at, line?))));
        let mut steps = Steps::default();
        for (number, line) in &lines {
            control.check()?;
            restate(*number, line, proof, &mut steps);
            proof.append(&mut steps, &[])?;
        }
        if !grid.numbers.is_empty() {
            sum_diagonals(&lines, grid, &mut steps);
            proof.append(&mut steps, &[])?;
        }
        Ok(Opened { proof, grid })
    }
}

pub(super) fn label(steps: &mut Steps, line: u32, half: Half) {
    steps.put(if half == Half::AtLeast { "@l" } else { "@m" }).number(line);
}

fn restate(
    number: u32,
    OpenLine { line, variables, .. }: &OpenLine,
    proof: &Proof,
    steps: &mut Steps,
) {
    let start = |steps: &mut Steps, half, rule, term| {
        label(steps, number, half);
        steps.put(rule);
        variables.iter().for_each(|&variable| _ = steps.put(term).number(variable));
    };
    if line.is_exact() {
        start(steps, Half::AtLeast, " rup", " 1 x");
        steps.put(" >= 1").end_lemma();
        start(steps, Half::AtMost, " ia", " 1 ~x");
        proof.name(steps.put(" >= ").number(variables.len() - 1).put(" : "), *line, Half::AtMost);
    } else {
        // A `red` step defines the new variable, by saying how to set it where the step does not hold.
        start(steps, Half::AtLeast, " red", " 1 x");
        steps.put(format!(" 1 e{number} >= 1 : e{number} -> 1")).end_lemma();
        start(steps, Half::AtMost, " red", " 1 ~x");
        steps.put(format!(" 1 ~e{number} >= {} : e{number} -> 0", variables.len()));
        if variables.len() > 1 {
            proof.name(steps.put(" : subproof proofgoal #1 pol -1 "), *line, Half::AtMost);
            steps.put(" +; qed : -1; qed");
        }
    }
    steps.end_lemma();
}

/// For each direction, how many diagonals are empty, and what their numbers add up to. The sum comes
/// with the numbers counted from either end, so that propagation can close in on a last one from both sides.
fn sum_diagonals(lines: &[(u32, OpenLine)], grid: &Grid, steps: &mut Steps) {
    let far = grid.numbers.iter().fold(0, |far, number| i64::from(number.abs()).max(far));
    let countings = [(1, 0), (far, 1), (far, -1)];
    for (direction, (start, slope), sign) in iproduct!([2, 3], countings, [1, -1]) {
        // The rows and the columns take every square back, which leaves the variables of the diagonals.
        let weight = |&(line, OpenLine { kind, .. }): &(u32, OpenLine)| {
            let slant = slope * i64::from(grid.numbers[line as usize]);
            let weight = match kind {
                0 => -start - slant,
                1 if direction == 2 => -slant,
                1 => slant,
                _ if kind == direction => start + slant,
                _ => 0,
            };
            (line, sign * weight)
        };
        steps.put("pol").sum(lines.iter().map(weight), label).end_lemma();
    }
}
