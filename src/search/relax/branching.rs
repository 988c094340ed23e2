//! What the fractions say to branch on, once the bound is open.

use super::Relaxation;
use super::logarithm::{exp, log};
use super::scaling::UNSHARED;
use crate::search::notes::Notes;

/// A diagonal with less doubt than this is as good as decided.
const LEAST_DOUBT: f32 = 0.02;

impl Relaxation<'_> {
    /// The line that needs a queen and promises the smallest subtrees. The one below a square is about
    /// as large as its fraction to the power 0.6.
    pub(in crate::search) fn most_decided_line(&self, notes: Option<&mut Notes>) -> u32 {
        let mut sizes = vec![0.0_f32; self.names.len()];
        for (lines, &fraction) in self.scaling.lines.iter().zip(self.fractions()) {
            let size = exp(log(fraction.max(1e-30)) * 3 / 5);
            lines.iter().for_each(|&line| sizes[usize::from(line)] += size);
        }
        // Leaving a line empty takes its price from the slack.
        let needs_queen = |&line: &usize| self.is_exact[line] || self.prices[line] > self.slack;
        let line = (1..sizes.len()).filter(needs_queen).min_by_key(|&line| sizes[line].to_bits());
        let line = line.expect("a row needs a queen");
        notes.into_iter().filter(|_| !self.is_exact[line]).for_each(|it| self.note_prices(it));
        self.names[line]
    }

    /// A diagonal to decide before any square, with its load, if few of its direction are in doubt.
    ///
    /// The numbers of a solution's diagonals have a fixed sum. Fractions can meet it where no whole choice
    /// of diagonals does, and placing queens would find that out only in the last rows.
    pub(in crate::search) fn doubtful_diagonal(&self) -> Option<(u32, f32)> {
        let (mut loads, mut unshared) = (vec![0.0_f32; self.names.len()], [0.0_f32; 2]);
        for (lines, &fraction) in self.scaling.lines.iter().zip(self.fractions()) {
            for (&line, doubt) in lines[2..].iter().zip(&mut unshared) {
                loads[usize::from(line)] += fraction;
                *doubt += if line == UNSHARED { fraction * (1.0 - fraction) } else { 0.0 };
            }
        }
        // The doubt about a diagonal is the variance of its number of queens.
        let doubt = |line: usize| {
            if self.is_exact[line] { 0.0 } else { loads[line] * (1.0 - loads[line]).max(0.0) }
        };
        // Costs that depend on the diagonals make their choice matter more.
        let most_doubt = if self.most.is_some() { 3.0 } else { 2.0 };
        let directions =
            self.scaling.kinds[2..].iter().zip(unshared).filter_map(|(lines, others)| {
                let line = lines.clone().max_by_key(|&line| doubt(line).to_bits())?;
                let total = others + lines.clone().map(doubt).sum::<f32>();
                (doubt(line) > LEAST_DOUBT && total < most_doubt).then_some((total, line))
            });
        let (_, line) = directions.min_by_key(|(total, _)| total.to_bits())?;
        Some((self.names[line], loads[line]))
    }
}
