//! What a method does, one step at a time.

use crate::board::Square;
use crate::error::{Base, Message, choices};

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Puts a queen on the square.
    Place,
    /// Takes the queen off the square.
    Remove,
    /// Moves a queen along its row to the square.
    Move,
    /// Finds that the square is attacked or blocked. The board stays as it is.
    Reject,
    /// Finds that the board is a solution.
    Solution,
}

choices!(Action, "an action":
    Place = "place", Remove = "remove", Move = "move", Reject = "reject", Solution = "solution",
);

/// One step of a [`Trace`](crate::Trace).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) number: u64,
    pub(super) action: Action,
    pub(super) square: Option<Square>,
    pub(super) origin: Option<Square>,
    pub(super) attacker: Option<Square>,
    pub(super) closed_row: Option<usize>,
}

impl Step {
    pub(super) const SOLUTION: Step = Step {
        number: 0,
        action: Action::Solution,
        square: None,
        origin: None,
        attacker: None,
        closed_row: None,
    };

    pub(super) fn new(action: Action, square: Square) -> Self {
        Step { action, square: Some(square), ..Step::SOLUTION }
    }

    pub(super) fn moving(origin: Square, column: usize) -> Self {
        Step { origin: Some(origin), ..Step::new(Action::Move, Square::new(origin.row, column)) }
    }

    /// Its turn, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What it does.
    pub fn action(&self) -> Action {
        self.action
    }

    /// Where, unless it finds a solution.
    pub fn square(&self) -> Option<Square> {
        self.square
    }

    /// The square that a queen moves from.
    pub fn origin(&self) -> Option<Square> {
        self.origin
    }

    /// A queen that attacks a rejected square. There is none if the square is blocked.
    pub fn attacker(&self) -> Option<Square> {
        self.attacker
    }

    /// When forward checking takes a queen straight back, the row that it left with no square.
    pub fn closed_row(&self) -> Option<usize> {
        self.closed_row
    }

    /// The step in words, such as `reject 1,0: attacked by 0,0`.
    pub fn text(&self) -> Message {
        Message::new(|base: Base| {
            let (action, name) = (self.action, |square: Square| square.describe(base));
            let Some(square) = self.square.map(name) else { return action.to_string() };
            match (self.origin.map(name), self.attacker.map(name), self.closed_row) {
                (Some(origin), ..) => format!("{action} {origin} to {square}"),
                (_, Some(attacker), _) => format!("{action} {square}: attacked by {attacker}"),
                (.., Some(row)) => {
                    format!("{action} {square}: row {} has no open square", row + base.offset())
                }
                _ if action == Action::Reject => format!("{action} {square}: blocked"),
                _ => format!("{action} {square}"),
            }
        })
    }
}
