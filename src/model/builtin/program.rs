//! The model as a matrix, and what is left of it once some variables are fixed.
//!
//! Each line that may stay empty has a slack variable, which is 1 if it does. Every constraint is
//! then of one kind: exactly one of a line's variables is 1.

use crate::board::Square;
use crate::model::Model;

/// Variable `row * n + column` is a square's, and the slacks follow.
pub(super) struct Matrix {
    pub(super) n: usize,
    /// The lines that each variable is on.
    lines_of: Vec<Vec<usize>>,
    pub(super) lines: usize,
    /// The least and the most that each variable may be.
    bounds: Vec<[u8; 2]>,
}

impl Matrix {
    pub(super) fn new(model: Model) -> Self {
        let n = model.n();
        let mut bounds: Vec<_> =
            (0..n * n).map(|i| model.bounds(Square::new(i / n, i % n))).collect();
        let mut lines_of = vec![Vec::new(); n * n];
        for (index, line) in model.lines().enumerate() {
            model
                .squares(line)
                .for_each(|square| lines_of[square.row * n + square.column].push(index));
            if !line.is_exact() {
                lines_of.push(vec![index]);
                bounds.push([0, 1]);
            }
        }
        Matrix { n, lines_of, lines: model.lines().count(), bounds }
    }

    pub(super) fn variables(&self) -> usize {
        self.lines_of.len()
    }

    pub(super) fn lines_of(&self, variable: usize) -> &[usize] {
        &self.lines_of[variable]
    }

    /// The square of a variable, unless it is a slack.
    pub(super) fn square(&self, variable: usize) -> Option<Square> {
        (variable < self.n * self.n).then(|| Square::new(variable / self.n, variable % self.n))
    }

    pub(super) fn is_slack(&self, variable: usize) -> bool {
        variable >= self.n * self.n
    }
}

/// A part of the model. Each line is either covered or has two free variables or more.
#[derive(Clone)]
pub(super) struct Program<'a> {
    pub(super) matrix: &'a Matrix,
    /// The variables that are fixed at 1.
    pub(super) ones: Vec<usize>,
    /// The variables that are not fixed, in rising order.
    pub(super) free: Vec<usize>,
    covered: Vec<bool>,
}

impl<'a> Program<'a> {
    /// The model with its bounds applied, unless they plainly leave no solution.
    pub(super) fn whole(matrix: &'a Matrix) -> Option<Self> {
        let variables = 0..matrix.variables();
        let free = variables.clone().filter(|&variable| matrix.bounds[variable][1] == 1).collect();
        let program = Program { matrix, ones: vec![], free, covered: vec![false; matrix.lines] };
        program.with_ones(variables.filter(|&variable| matrix.bounds[variable][0] == 1))
    }

    /// Fixes these variables at 1, unless that plainly leaves no solution.
    pub(super) fn with_ones(&self, ones: impl IntoIterator<Item = usize>) -> Option<Self> {
        let mut program = self.clone();
        let allowed = |one| self.is_free(one) && program.take(one);
        ones.into_iter().all(allowed).then_some(program)?.settle()
    }

    /// Fixes at 0 the variables that `keep` rejects, unless that plainly leaves no solution.
    pub(super) fn keeping(&self, keep: impl FnMut(&usize) -> bool) -> Option<Self> {
        let mut program = self.clone();
        program.free.retain(keep);
        program.settle()
    }

    /// Fixes at 1 the first `count` of these free variables that share no line with an earlier one.
    pub(super) fn with_first(&self, count: usize, candidates: &[usize]) -> Option<Self> {
        let mut program = self.clone();
        candidates.iter().filter(|&&candidate| program.take(candidate)).take(count).for_each(drop);
        program.settle()
    }

    pub(super) fn is_free(&self, variable: usize) -> bool {
        self.free.binary_search(&variable).is_ok()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.free.is_empty()
    }

    pub(super) fn open_lines(&self) -> impl Iterator<Item = usize> {
        (0..self.matrix.lines).filter(|&line| !self.covered[line])
    }

    pub(super) fn open_rows(&self) -> usize {
        self.matrix.n - self.queens().count()
    }

    /// The column of each row's queen, once it is solved.
    pub(super) fn columns(&self) -> Vec<u32> {
        let mut columns = vec![0; self.matrix.n];
        self.queens().for_each(|queen| columns[queen.row] = queen.column as u32);
        columns
    }

    fn queens(&self) -> impl Iterator<Item = Square> {
        self.ones.iter().filter_map(|&one| self.matrix.square(one))
    }

    fn take(&mut self, variable: usize) -> bool {
        let lines = self.matrix.lines_of(variable);
        let fits = lines.iter().all(|&line| !self.covered[line]);
        if fits {
            lines.iter().for_each(|&line| self.covered[line] = true);
            self.ones.push(variable);
        }
        fits
    }

    /// Drops the variables of covered lines, and takes each that is the last of its line.
    fn settle(mut self) -> Option<Self> {
        let matrix = self.matrix;
        loop {
            self.free.retain(|&free| matrix.lines_of(free).iter().all(|&line| !self.covered[line]));
            let mut count_and_last = vec![(0, 0); matrix.lines];
            for &free in &self.free {
                for &line in matrix.lines_of(free) {
                    count_and_last[line] = (count_and_last[line].0 + 1, free);
                }
            }
            let fixed = self.ones.len();
            for (line, (count, last)) in count_and_last.into_iter().enumerate() {
                if !self.covered[line] && (count == 0 || (count == 1 && !self.take(last))) {
                    return None;
                }
            }
            if self.ones.len() == fixed {
                return Some(self);
            }
        }
    }
}
