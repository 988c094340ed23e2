//! The next step of a puzzle, as a person would reason it.

mod chain;
mod deduce;
mod explain;
mod layout;
mod marks;
mod position;
mod technique;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt;

use explain::Explainer;
pub use explain::Hint;
use itertools::Itertools;
pub(crate) use layout::Layout;
use marks::{Mark, Referee};
pub(crate) use position::Position;
pub use technique::{Difficulty, Technique};

use crate::board::{Puzzle, Reason, Remainder, Solution, Square};
use crate::error::{Error, Message, Result};
use crate::runtime::Control;
use crate::solve::{find, is_unique};

/// The table of attacks grows with the fourth power of the open rows.
pub(crate) const MAX_OPEN_ROWS: usize = 100;
const MAX_ROWS: usize = 10_000;

/// The easiest next deduction, or `None` if the board is full. It is an error if the puzzle has no
/// solution, or has several and no deduction is left.
///
/// ```
/// let puzzle = queens::Puzzle::new(4)?.with_queen((0, 1))?;
/// let hint = queens::hint(&puzzle)?.unwrap();
/// assert_eq!(hint.to_string(), "Row 1 has only one square left, so its queen goes on 1,3.");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn hint(puzzle: &Puzzle) -> Result<Option<Hint>> {
    let mut hints = Hinter::new().hints(puzzle)?;
    match (hints.next().transpose()?, hints.obstacle()) {
        (None, Some(obstacle)) => Err(Error::invalid(obstacle)),
        (hint, _) => Ok(hint),
    }
}

/// [`hint`] with a player's marks, and every step to the end.
///
/// ```
/// use queens::{Difficulty, Hinter, Puzzle, Technique};
///
/// let mut hints = Hinter::new().crossed([(1, 3)]).hints(&Puzzle::new(4)?.with_queen((0, 1))?)?;
/// assert_eq!(hints.next().unwrap()?.technique(), Technique::Mistake);
/// assert_eq!(hints.by_ref().count(), 3);
/// assert_eq!(hints.difficulty(), Some(Difficulty::Easy));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Hinter {
    placed: Vec<Square>,
    crossed: Vec<Square>,
    control: Control,
}

impl Hinter {
    /// For a player who has made no mark.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds queens that the player has placed. Unlike the puzzle's own, they may be wrong.
    pub fn placed<S: Into<Square>>(mut self, squares: impl IntoIterator<Item = S>) -> Self {
        self.placed.extend(squares.into_iter().map(Into::into));
        self
    }

    /// Adds squares that the player has crossed out.
    pub fn crossed<S: Into<Square>>(mut self, squares: impl IntoIterator<Item = S>) -> Self {
        self.crossed.extend(squares.into_iter().map(Into::into));
        self
    }

    /// The threads and time limit.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// The steps from the player's marks on, for a puzzle of up to 10,000 rows, of which up to 100 are open.
    pub fn hints(&self, puzzle: &Puzzle) -> Result<Hints> {
        let (n, open, control) = (puzzle.n(), puzzle.open_rows(), &self.control);
        if open > MAX_OPEN_ROWS || n > MAX_ROWS {
            return Err(Error::limit(format!(
                "hint takes up to 10,000 rows, of which up to {MAX_OPEN_ROWS} lack a fixed queen; \
                 this has {n}, and {open} lack one"
            )));
        }
        let (queens, crosses) = (self.placed.iter().copied(), self.crossed.iter().copied());
        let mut marks =
            queens.map(Mark::Queen).chain(crosses.map(Mark::Cross)).unique().collect_vec();
        marks.iter().try_for_each(|mark| mark.square().check_on_board(n))?;
        let solution = match find(puzzle, control)? {
            Ok(solution) => solution,
            Err(reason) => return Ok(Hints(Err(reason))),
        };
        let is_unique = is_unique(puzzle, &solution, control)?;
        let mut referee = Referee { puzzle, solution, is_unique, control };
        let mistakes = referee.mistakes(&mut marks)?.into();

        let (layout, solution) = laid_out(puzzle, &referee.solution)?;
        let mut position = Position::new(&layout);
        for mark in marks {
            match (mark, layout.place_of(mark.square())) {
                (Mark::Queen(_), Some(place)) => position.place(&layout, place),
                (Mark::Cross(_), Some(place)) => position.open.remove(place),
                (_, None) => {}
            }
        }
        let (puzzle, control, hardest) = (puzzle.clone(), control.clone(), Technique::Single);
        Ok(Hints(Ok(Game {
            puzzle,
            layout,
            solution,
            is_unique,
            mistakes,
            position,
            hardest,
            control,
        })))
    }
}

/// The hints for a puzzle, each of which takes those before it as followed. Mistakes come first.
///
/// If the puzzle has several solutions, the hints hold for all that agree with the player's marks,
/// and end where no technique applies. If it has none, there is no hint.
pub struct Hints(Result<Game, Reason>);

struct Game {
    puzzle: Puzzle,
    layout: Layout,
    solution: Vec<usize>,
    is_unique: bool,
    mistakes: VecDeque<Hint>,
    position: Position,
    hardest: Technique,
    control: Control,
}

impl Hints {
    /// Whether the puzzle has exactly one solution.
    pub fn has_one_solution(&self) -> bool {
        self.0.as_ref().is_ok_and(|game| game.is_unique)
    }

    /// Why the puzzle has no solution, if it has none.
    pub fn why_impossible(&self) -> Option<&Reason> {
        self.0.as_ref().err()
    }

    /// Whether the hints so far have placed the last queen.
    pub fn is_solved(&self) -> bool {
        self.0.as_ref().is_ok_and(|game| game.position.is_solved())
    }

    /// Once the hints have solved a puzzle with one solution, how hard they were. There is no
    /// difficulty if they needed a search.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let game = self.0.as_ref().ok().filter(|_| self.has_one_solution() && self.is_solved())?;
        Difficulty::needing(game.hardest)
    }

    /// Once the hints have ended, why they did not solve the puzzle.
    pub fn obstacle(&self) -> Option<Message> {
        match &self.0 {
            Err(reason) => Some(reason.message().after("the puzzle has no solution: ")),
            Ok(_) if self.is_solved() => None,
            Ok(_) => Some("the puzzle has several solutions, and no deduction is left".into()),
        }
    }
}

impl Iterator for Hints {
    type Item = Result<Hint>;

    fn next(&mut self) -> Option<Result<Hint>> {
        let game = self.0.as_mut().ok()?;
        game.mistakes.pop_front().map(Ok).or_else(|| game.advance().transpose())
    }
}

impl fmt::Debug for Hints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").finish_non_exhaustive()
    }
}

impl Game {
    fn advance(&mut self) -> Result<Option<Hint>> {
        let Game { puzzle, layout, solution, position, .. } = self;
        let Some(scarcest) = position.scarcest_line(layout) else { return Ok(None) };
        self.control.check()?;
        let explainer = Explainer { puzzle, layout, position };
        let hint = if let Some(deduction) = position.deduce(layout, solution, Technique::Chain) {
            let hint = explainer.deduction(&deduction);
            position.apply(layout, &deduction);
            hint
        } else if self.is_unique {
            let queen = position.on(layout, scarcest).find(|it| solution.contains(it));
            let queen = queen.expect("no deduction closes a square of the solution");
            let hint = explainer.search(scarcest, layout.squares[queen]);
            position.place(layout, queen);
            hint
        } else {
            return Ok(None);
        };
        self.hardest = self.hardest.max(hint.technique);
        Ok(Some(hint))
    }
}

/// A puzzle's layout, and the places in it of a solution's queens.
pub(crate) fn laid_out(puzzle: &Puzzle, solution: &Solution) -> Result<(Layout, Vec<usize>)> {
    let layout = Layout::new(&Remainder::of(puzzle)?.expect("the puzzle has a solution"));
    let places = solution.board().queens().filter_map(|queen| layout.place_of(queen)).collect();
    Ok((layout, places))
}

/// The difficulty of a puzzle that has this solution, if the techniques find it.
pub(crate) fn rate(puzzle: &Puzzle, solution: &Solution) -> Result<Option<Difficulty>> {
    if puzzle.open_rows() > MAX_OPEN_ROWS {
        return Ok(None);
    }
    let (layout, solution) = laid_out(puzzle, solution)?;
    let mut position = Position::new(&layout);
    let hardest = position.deduce_all(&layout, &solution, Technique::Chain);
    Ok(Difficulty::needing(hardest).filter(|_| position.is_solved()))
}
