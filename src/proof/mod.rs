//! Proofs that a puzzle's OPB model has no solution, which the checker VeriPB can follow.
//!
//! A proof adds lemmas to the model's constraints until one is a contradiction. A `pol` step is a sum of
//! constraints. A `rup` step is a constraint whose denial leads to a conflict by unit propagation, which
//! here means: a queen closes the squares that it attacks, and a line that needs a queen takes its last
//! square. The short arguments are in this file, and `search/notes.rs` has those of a search.

mod steps;

use std::io;
use std::sync::Mutex;

use itertools::chain;
use rustc_hash::FxHashMap;

use crate::board::{Diagonal, Puzzle, Reason, Rules, Square};
use crate::error::{Error, Result};
use crate::model::{Line, MAX_MODEL_ROWS, Model};
use crate::runtime::threads::lock;
pub(crate) use steps::{Half, Steps};

/// So much text is gathered before it is written.
const BUFFER: usize = 1 << 16;

/// A proof on its way to a writer. Any thread can add to it.
pub(crate) struct Proof<'a> {
    model: Model<'a>,
    /// The checker's number for each line's constraint. An equation's half "at most" has the next one.
    numbers: FxHashMap<Line, usize>,
    /// The text that is not yet written, and the count of all the lemmas so far.
    pending: Mutex<Steps>,
    write: Write<'a>,
}

/// A function, so that the writer's type and lifetime do not spread through the search.
type Write<'a> = Box<dyn Fn(&[u8]) -> io::Result<()> + Sync + 'a>;

impl<'a> Proof<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, out: impl io::Write + Send + 'a) -> Result<Self> {
        let (n, model) = (puzzle.n(), Model { puzzle, objective: None });
        if n > MAX_MODEL_ROWS {
            return Err(Error::limit(format!(
                "a proof refers to the puzzle's model, which holds at most 2,000 rows, not {n}"
            )));
        }
        let (mut numbers, mut next) = (FxHashMap::default(), 1);
        for line in model.lines().take_while(|line| !matches!(line, Line::Window(_))) {
            numbers.insert(line, next);
            next += 1 + usize::from(line.is_exact());
        }
        let mut pending = Steps::default();
        pending.put("pseudo-Boolean proof version 3.0\n");
        let out = Mutex::new(out);
        let write = Box::new(move |text: &[u8]| lock(&out).write_all(text));
        Ok(Proof { model, numbers, pending: Mutex::new(pending), write })
    }

    /// The number of a square's variable.
    pub(crate) fn variable(&self, square: Square) -> usize {
        self.model.number(square)
    }

    /// The row, the column and the two crossings of `square`.
    pub(crate) fn lines_through(&self, square: Square) -> [Line; 4] {
        Line::straight_through(square, self.model.puzzle.geometry())
    }

    /// Writes the number of a half of a line's constraint. A plain diagonal has only "at most".
    pub(crate) fn name(&self, steps: &mut Steps, line: Line, half: Half) {
        steps.number(self.numbers[&line] + usize::from(half == Half::AtMost && line.is_exact()));
    }

    /// Moves `steps` into the proof, and then deletes the `obsolete` lemmas. Returns the number that the
    /// first lemma of the steps has in the whole proof.
    pub(crate) fn append(&self, steps: &mut Steps, obsolete: &[u64]) -> Result<u64> {
        let pending = &mut *lock(&self.pending);
        let first = pending.lemmas;
        pending.lemmas += std::mem::take(&mut steps.lemmas);
        if pending.text().len() + steps.text().len() < BUFFER {
            pending.put(steps.text());
        } else {
            (self.write)(pending.text())?;
            (self.write)(steps.text())?;
            pending.truncate(0);
        }
        steps.truncate(0);
        pending.delete(obsolete.iter().copied());
        Ok(first)
    }

    /// Ends the proof of a puzzle that is impossible for this `reason`.
    pub(crate) fn conclude(&self, reason: &Reason) -> Result<()> {
        let (mut steps, name) =
            (Steps::default(), |it: &mut _, line, half| self.name(it, line, half));
        match *reason {
            Reason::Crowded { ref rows, ref columns } => {
                // The more numerous lines need more queens than the others can hold.
                let sign = if rows.len() > columns.len() { 1 } else { -1 };
                let rows = rows.iter().map(|&row| (Line::Row(row), -sign));
                let columns = columns.iter().map(|&column| (Line::Column(column), sign));
                steps.put("pol").sum(chain(rows, columns), name).end_lemma();
            }
            Reason::ImpossibleSize(n, Rules::Toroidal) => {
                // Dividing by n rounds each half of the equation away from the other.
                steps.put("pol");
                for sign in [1, -1] {
                    let weights = polya(n).map(|(line, weight)| (line, sign * weight));
                    steps.sum(weights, name).put(" ").number(n).put(" d");
                }
                steps.put(" +").end_lemma();
            }
            // Propagation is enough, with any lemmas of a search.
            _ => {}
        }
        steps.clause(b"");
        steps.put("output NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;\n");
        self.append(&mut steps, &[])?;
        Ok((self.write)(lock(&self.pending).text())?)
    }
}

/// Pólya's argument, for a torus whose side 2 or 3 divides: a weight for each line, such that n divides
/// the sum of those through any square, but not the sum of them all.
///
/// For an even n it rests on (r + c) - r - c = 0, and otherwise on (r + c)² + (r - c)² - 2r² - 2c² = 0.
fn polya(n: usize) -> impl Iterator<Item = (Line, i64)> {
    (0..n).flat_map(move |number| {
        let k = number as i64;
        // The falling diagonal k has r - c = k + 1, modulo n.
        let [straight, rising, falling] =
            if n.is_multiple_of(2) { [-k, k, 0] } else { [-2 * k * k, k * k, (k + 1) * (k + 1)] };
        let weights = [
            (Line::Row(number), straight),
            (Line::Column(number), straight),
            (Line::Wrapped(Diagonal::Rising(number)), rising),
            (Line::Wrapped(Diagonal::Falling(number)), falling),
        ];
        weights.map(|(line, weight)| (line, weight % n as i64))
    })
}
