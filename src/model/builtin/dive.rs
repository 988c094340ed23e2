//! One solution, by diving: solve the relaxation, fix the squares that it likes best, and repeat.

use std::sync::atomic::Ordering;

use super::Run;
use super::lp::{Relaxed, relax};
use super::program::Program;
use crate::error::Result;
use crate::random::Random;

/// A solution of `whole`, or `None` if it is proven to have none.
pub(super) fn find<'a>(whole: &Program<'a>, run: &Run) -> Result<Option<Program<'a>>> {
    let mut diver = Diver { run, random: Random::new(0), nodes_left: 0 };
    // The programs on the way down. A failure undoes more of them each time.
    let mut path = vec![whole.clone()];
    for undo in 1..=12 {
        while let Some(deeper) = diver.step(&path[path.len() - 1])? {
            path.push(deeper);
        }
        diver.nodes_left = 50;
        if let Some(solved) = diver.branch(path[path.len() - 1].clone())? {
            return Ok(Some(solved));
        }
        if path.len() == 1 {
            break;
        }
        path.truncate(path.len().saturating_sub(undo).max(1));
    }
    diver.nodes_left = u64::MAX;
    diver.branch(whole.clone())
}

struct Diver<'a> {
    run: &'a Run,
    random: Random,
    nodes_left: u64,
}

impl Diver<'_> {
    /// Fixes some more queens, unless few rows are left or that fails.
    fn step<'a>(&mut self, program: &Program<'a>) -> Result<Option<Program<'a>>> {
        let rows = program.open_rows();
        if rows <= 16 {
            return Ok(None);
        }
        let ranking = self.rank(program)?;
        Ok(ranking.and_then(|ranking| program.with_first((rows as f64 * 0.25) as usize, &ranking)))
    }

    /// Searches the whole of `program`, unless the nodes run out.
    fn branch<'a>(&mut self, program: Program<'a>) -> Result<Option<Program<'a>>> {
        let mut pending = vec![program];
        while let Some(program) = pending.pop().filter(|_| self.nodes_left > 0) {
            if program.is_solved() {
                return Ok(Some(program));
            }
            self.nodes_left -= 1;
            self.run.nodes.fetch_add(1, Ordering::Relaxed);
            let Some(ranking) = self.rank(&program)? else { continue };
            pending.extend(program.keeping(|&free| free != ranking[0]));
            pending.extend(program.with_ones([ranking[0]]));
            pending.extend(program.with_first(usize::MAX, &ranking).filter(Program::is_solved));
        }
        Ok(None)
    }

    /// Some free squares, from the highest in the relaxation down, unless it is infeasible.
    fn rank(&mut self, program: &Program) -> Result<Option<Vec<usize>>> {
        let matrix = program.matrix;
        let wanted = 12 * program.open_rows();
        let mut relaxed = Relaxed::Failed;
        if program.free.len() > 2 * wanted {
            let keep = |&free: &usize| {
                matrix.is_slack(free) || self.random.below(program.free.len()) < wanted
            };
            if let Some(sample) = program.keeping(keep).filter(|sample| !sample.is_solved()) {
                relaxed = relax(&sample, |_| 0.0, self.run)?;
            }
        }
        if !matches!(relaxed, Relaxed::Optimal(_)) {
            relaxed = relax(program, |_| 0.0, self.run)?;
        }
        let mut support: Vec<_> = match relaxed {
            Relaxed::Optimal(relaxation) => relaxation.support().collect(),
            Relaxed::Infeasible => return Ok(None),
            Relaxed::Failed => Vec::new(),
        };
        support.sort_by(|a, b| b.1.total_cmp(&a.1));
        support.push((program.free[0], 0.0));
        Ok(Some(support.into_iter().map(|(variable, _)| variable).collect()))
    }
}
