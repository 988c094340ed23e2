//! Puzzles whose fixed queens or blocked squares leave one solution.
//!
//! Clues are added wherever the allowed techniques come to a stop, and then the spare ones are taken
//! away, the oldest first. That may stop the techniques again, so it is repeated while it brings them further.

use itertools::Itertools;

use super::{Generated, MAX_RATED, PuzzleKind};
use crate::board::{Puzzle, Rules, Solution, Square};
use crate::error::{Error, Result};
use crate::hint::{self, Difficulty, Layout, Position};
use crate::runtime::{Control, Random};
use crate::solve::{Method, Solver, find};

/// Up to this side a puzzle is for people, so it should need no search even if no difficulty is asked for.
const MAX_FOR_PEOPLE: usize = 12;
const MOST_ROUNDS: usize = 30;

pub(super) fn make(
    board: &Puzzle,
    kind: PuzzleKind,
    wanted: Option<Difficulty>,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Generated>> {
    let (n, solution) = (board.n(), random_solution(board, random, control)?);
    let mut clues = Vec::new();
    if n > MAX_RATED {
        clues.extend(solution.board().queens());
        random.shuffle(&mut clues);
        drop_spares(board, kind, &mut clues, control)?;
    } else {
        let (layout, queens) = hint::laid_out(board, &solution)?;
        let setter =
            Setter { layout, queens, kind, difficulty: wanted.unwrap_or(Difficulty::Hard) };
        let should_be_rated = wanted.is_some() || n <= MAX_FOR_PEOPLE;
        let mut least_open = usize::MAX;
        for round in 0..if should_be_rated { MOST_ROUNDS } else { 1 } {
            let mut next = clues.clone();
            random.shuffle(&mut next);
            // Scattered blocks look better, so they are tried first where they have a chance.
            let may_scatter = setter.difficulty == Difficulty::Hard && n <= MAX_FOR_PEOPLE;
            setter.add_enough(&mut next, may_scatter && 2 * round < MOST_ROUNDS, random);
            drop_spares(board, kind, &mut next, control)?;
            let open = setter.deduced(&next).open.count_ones(..);
            if open <= least_open {
                (clues, least_open) = (next, open);
            }
            if open == 0 {
                break;
            }
        }
        if wanted.is_some() && least_open > 0 {
            return Ok(None);
        }
    }
    let puzzle = with_clues(board, kind, &clues, &[])?;
    let difficulty = hint::rate(&puzzle, &solution)?;
    Ok(Some(Generated { puzzle, solution: Some(solution), difficulty }))
}

fn random_solution(board: &Puzzle, random: &mut Random, control: &Control) -> Result<Solution> {
    // Otherwise a torus would get only the solutions that lie on a straight line.
    let is_small_torus = board.rules() == Rules::Toroidal && board.n() <= MAX_RATED;
    let solver = Solver::new().method(if is_small_torus { Method::Search } else { Method::Auto });
    solver.seed(random.bits()).control(control.clone()).settle(board)?.map_err(|_| {
        let (n, rules) = (board.n(), board.rules());
        Error::invalid(format!("no puzzle of {n} rows has a solution under the {rules} rules"))
    })
}

/// Sets clues that lead to one solution by the techniques of one difficulty.
struct Setter {
    layout: Layout,
    queens: Vec<usize>,
    kind: PuzzleKind,
    difficulty: Difficulty,
}

impl Setter {
    /// Where the techniques stop.
    fn deduced(&self, clues: &[Square]) -> Position {
        let mut position = Position::new(&self.layout);
        self.apply(clues.iter().filter_map(|&clue| self.layout.place_of(clue)), &mut position);
        position
    }

    fn apply(&self, clues: impl IntoIterator<Item = usize>, position: &mut Position) {
        for clue in clues {
            if self.kind == PuzzleKind::Queens {
                position.place(&self.layout, clue)
            } else {
                position.open.remove(clue)
            }
        }
        position.deduce_all(&self.layout, &self.queens, self.difficulty.hardest_technique());
    }

    fn add_enough(&self, clues: &mut Vec<Square>, is_scattered: bool, random: &mut Random) {
        let mut position = self.deduced(clues);
        while let Some(line) = random.pick(&position.scarcest_lines(&self.layout)) {
            let squares = match self.kind {
                // The techniques get further if the blocks gather on a few lines.
                PuzzleKind::Blocks if !is_scattered => {
                    position.on(&self.layout, line).collect_vec()
                }
                _ => position.open.ones().collect_vec(),
            };
            let fitting = squares
                .into_iter()
                .filter(|it| self.queens.contains(it) == (self.kind == PuzzleKind::Queens));
            let clue = random.pick(&fitting.collect_vec()).expect("no line has just one square");
            self.apply([clue], &mut position);
            clues.push(self.layout.squares[clue]);
        }
    }
}

/// A clue is spare if no solution of the others breaks it. The first are tried first.
fn drop_spares(
    board: &Puzzle,
    kind: PuzzleKind,
    clues: &mut Vec<Square>,
    control: &Control,
) -> Result<()> {
    for _ in 0..clues.len() {
        let clue = clues.remove(0);
        if find(&with_clues(board, kind, clues, &[clue])?, control)?.is_ok() {
            clues.push(clue);
        }
    }
    Ok(())
}

fn with_clues(
    board: &Puzzle,
    kind: PuzzleKind,
    kept: &[Square],
    broken: &[Square],
) -> Result<Puzzle> {
    let (queens, blocks) = if kind == PuzzleKind::Queens { (kept, broken) } else { (broken, kept) };
    board.clone().with_queens(queens.iter().copied())?.with_blocks(blocks.iter().copied())
}
