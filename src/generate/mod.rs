//! New puzzles: with exactly one solution, or from the random families of the literature.

mod clues;
mod families;
mod regions;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

use itertools::{Itertools, iproduct};

use crate::board::{Puzzle, Rules, Solution, Square};
use crate::error::{Error, Result, choices};
use crate::hint::Difficulty;
use crate::runtime::{Control, Random, tasks};

/// A difficulty can be asked for up to this side.
const MAX_RATED: usize = 32;

/// A puzzle of side `n` with exactly one solution, and no fixed queen to spare. The same seed gives
/// the same puzzle on every machine.
///
/// ```
/// assert_eq!(queens::count(queens::generate(8, 1)?.puzzle())?, 1);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn generate(n: usize, seed: u64) -> Result<Generated> {
    Generator::new(seed).puzzles(n)?.next().expect("only an error ends the puzzles")
}

/// What makes a puzzle's solution the only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Fixed queens, with none to spare, for up to 1,000 rows.
    #[default]
    Queens,
    /// Blocked squares, with none to spare, for up to 32 rows.
    Blocks,
    /// Connected regions of like size, for up to 20 rows.
    Regions,
}

choices!(PuzzleKind, "a kind of puzzle": Queens = "queens", Blocks = "blocks", Regions = "regions");

#[derive(Clone, Copy, Debug)]
enum Family {
    Unique(PuzzleKind),
    Given(usize),
    Open(f64),
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Puzzle,
    solution: Option<Solution>,
    difficulty: Option<Difficulty>,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its only solution, unless it is a random benchmark.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Its rating by the techniques of [`hint`](crate::hint()), unless it needs a search or is a
    /// random benchmark.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }
}

/// [`generate`] with options.
///
/// ```
/// use queens::{Difficulty, Generator, PuzzleKind};
///
/// let generator = Generator::new(7).kind(PuzzleKind::Regions).difficulty(Difficulty::Easy);
/// for made in generator.puzzles(8)?.take(3) {
///     assert_eq!(queens::count(made?.puzzle())?, 1);
/// }
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    family: Family,
    difficulty: Option<Difficulty>,
    rules: Option<Rules>,
    control: Control,
}

impl Generator {
    /// Makes puzzles of [`PuzzleKind::Queens`]. The same seed gives the same ones on every machine and with
    /// any number of threads, though it may give others in a later release.
    pub fn new(seed: u64) -> Self {
        let family = Family::Unique(PuzzleKind::Queens);
        Generator { seed, family, difficulty: None, rules: None, control: Control::new() }
    }

    /// Makes puzzles of this kind, with exactly one solution.
    pub fn kind(mut self, kind: PuzzleKind) -> Self {
        self.family = Family::Unique(kind);
        self
    }

    /// Makes benchmarks instead, with any number of solutions: this many queens, each placed on a
    /// random square that none attacks.
    pub fn given(mut self, queens: usize) -> Self {
        self.family = Family::Given(queens);
        self
    }

    /// Makes benchmarks instead, with any number of solutions: all but this share of the squares are
    /// blocked, at random.
    pub fn open(mut self, share: f64) -> Self {
        self.family = Family::Open(share);
        self
    }

    /// Makes only puzzles of this difficulty, for up to 32 rows.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some(difficulty);
        self
    }

    /// What attacks what. Region puzzles have their own rules.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = Some(rules);
        self
    }

    /// The threads and time limit.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Puzzles of side `n` without end. Those with one solution are all different, and when no other
    /// turns up, the last item is [`Error::GaveUp`].
    pub fn puzzles(&self, n: usize) -> Result<GeneratedPuzzles> {
        let is_regions = matches!(self.family, Family::Unique(PuzzleKind::Regions));
        let (what, most) = match self.family {
            Family::Unique(PuzzleKind::Queens) => ("puzzles with fixed queens", 1000),
            Family::Unique(PuzzleKind::Blocks) => ("puzzles with blocked squares", 32),
            Family::Unique(PuzzleKind::Regions) => ("region puzzles", 20),
            Family::Given(_) => ("benchmarks with given queens", 1_000_000),
            Family::Open(_) => ("benchmarks with blocked squares", 2000),
        };
        if !(1..=most).contains(&n) {
            return Err(Error::limit(format!(
                "generate makes {what} of 1 to {most} rows, not {n}"
            )));
        } else if self.difficulty.is_some() && n > MAX_RATED {
            return Err(Error::limit(format!(
                "a difficulty is for up to {MAX_RATED} rows, not {n}"
            )));
        }
        let board = Puzzle::new(n)?;
        let board =
            self.rules.filter(|_| !is_regions).into_iter().try_fold(board, Puzzle::with_rules)?;
        let refusal = match (self.family, self.rules, board.why_impossible()) {
            (_, Some(rules), _) if is_regions && rules != Rules::Regions => {
                format!("a region puzzle has its own rules, not {rules}")
            }
            (Family::Unique(_), _, Some(why)) => {
                format!("no puzzle of {n} rows has a solution: {why}")
            }
            (Family::Given(_) | Family::Open(_), ..) if self.difficulty.is_some() => {
                "a random benchmark may have any number of solutions, so it has no difficulty"
                    .into()
            }
            (Family::Given(queens), _, Some(why)) if queens == n => {
                format!("{n} queens do not fit: {why}")
            }
            (Family::Given(queens), ..) if queens > n => {
                format!("{queens} queens do not fit in {n} rows")
            }
            (Family::Open(share), ..) if !(0.0..=1.0).contains(&share) => {
                format!("the share of open squares is from 0 to 1, not {share}")
            }
            _ => {
                let (generator, seeds) = (self.clone(), Random::new(self.seed));
                let (ready, seen) = Default::default();
                return Ok(GeneratedPuzzles {
                    generator,
                    board,
                    seeds,
                    ready,
                    seen,
                    has_ended: false,
                });
            }
        };
        Err(Error::invalid(refusal))
    }

    /// One try, which may come to nothing.
    fn attempt(&self, board: &Puzzle, seed: u64) -> Result<Option<Generated>> {
        let (random, control) = (&mut Random::new(seed), &self.control.clone().with_threads(1));
        let benchmark = |puzzle| Generated { puzzle, solution: None, difficulty: None };
        let made = match self.family {
            Family::Unique(PuzzleKind::Regions) => {
                regions::make(board.n(), self.difficulty, random, control)?
            }
            Family::Unique(kind) => clues::make(board, kind, self.difficulty, random, control)?,
            Family::Given(queens) => {
                families::given(board, queens, random, control)?.map(benchmark)
            }
            Family::Open(share) => Some(benchmark(families::open(board, share, random)?)),
        };
        Ok(made.filter(|made| self.difficulty.is_none_or(|wanted| made.difficulty == Some(wanted))))
    }

    /// How many tries in a row may come to nothing. Those on a large board take longer.
    fn patience(&self, n: usize) -> usize {
        match self.family {
            Family::Given(_) => (20_000_000 / n).min(5000),
            Family::Unique(PuzzleKind::Queens | PuzzleKind::Blocks) => (20_000 / (n * n)).max(20),
            _ => (200_000 / (n * n)).clamp(200, 5000),
        }
    }
}

/// The puzzles of a [`Generator`], made as they are asked for.
#[derive(Debug)]
pub struct GeneratedPuzzles {
    generator: Generator,
    board: Puzzle,
    seeds: Random,
    /// The tries that have been made, in the order of their seeds.
    ready: VecDeque<Option<Generated>>,
    seen: HashSet<Vec<u32>>,
    has_ended: bool,
}

impl GeneratedPuzzles {
    fn make(&mut self) -> Result<Generated> {
        let GeneratedPuzzles { generator, board, seeds, ready, seen, .. } = self;
        let (n, control) = (board.n(), &generator.control);
        for _ in 0..generator.patience(n) {
            if ready.is_empty() {
                let seeds = (0..control.threads()).map(|_| seeds.bits());
                *ready = tasks::map(control, seeds, |seed| generator.attempt(board, seed))?.into();
            }
            if let Some(made) = ready.pop_front().flatten()
                && (made.solution.is_none() || seen.insert(identity(&made.puzzle)))
            {
                return Ok(made);
            }
        }
        let (tries, other) = (generator.patience(n), if seen.is_empty() { "" } else { "other " });
        let grade = generator.difficulty.map_or(String::new(), |it| format!("{it} "));
        Err(Error::GaveUp(match generator.family {
            Family::Given(queens) => format!(
                "the open squares ran out before {queens} queens were placed, in each of {tries} tries"
            ),
            _ => format!(
                "made {}, and found no {other}{grade}puzzle of this kind with {n} rows in {tries} \
                 tries; there may be none",
                seen.len()
            ),
        }))
    }
}

impl Iterator for GeneratedPuzzles {
    type Item = Result<Generated>;

    fn next(&mut self) -> Option<Self::Item> {
        let made = (!self.has_ended).then(|| self.make())?;
        self.has_ended = made.is_err();
        Some(made)
    }
}

/// What tells a puzzle from the others of its kind and size.
fn identity(puzzle: &Puzzle) -> Vec<u32> {
    let n = puzzle.n();
    match puzzle.regions() {
        Some(regions) => {
            iproduct!(0..n, 0..n).map(|it| regions.number(it.into()) as u32).collect_vec()
        }
        None => {
            let clues = puzzle.board().queens().chain(puzzle.blocks());
            clues.map(|Square { row, column }| (row * n + column) as u32).collect()
        }
    }
}
