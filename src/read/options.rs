//! What a caller can say about a text before it is read.

use std::sync::Arc;

use crate::board::Puzzle;
use crate::error::{Base, choices};
use crate::runtime::Control;

/// What a text holds, where its content leaves a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Vectors of columns, a board to a line.
    Vectors,
    /// Grids of marks, a row to a line.
    Grid,
    /// Lists of the squares that hold queens.
    Squares,
    /// Square tables that name the region of each square.
    Regions,
}

choices!(Form, "a form":
    Vectors = "vectors", Grid = "grid", Squares = "squares", Regions = "regions",
);

/// What `*`, `x` or another doubtful sign means in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A queen.
    Queen,
    /// A blocked square.
    Blocked,
    /// An empty square.
    Empty,
}

choices!(Mark, "a mark": Queen = "queen", Blocked = "blocked", Empty = "empty");

/// What the boards are read for. A finished board says more about itself than a puzzle does, so
/// `Check` and `Draw` accept some texts that `Solve` finds ambiguous.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// To solve, list, count or export them.
    #[default]
    Solve,
    /// To check whether they are solutions.
    Check,
    /// To show or convert them.
    Draw,
}

choices!(Purpose, "a purpose": Solve = "solve", Check = "check", Draw = "draw");

/// Reads boards and puzzles from text, and tells the format from the content.
///
/// ```
/// let text = ".Q..\n...Q\nQ...\n..Q.\n\n(2, 0, 3, 1)\n";
/// for entry in queens::Reader::new().read(text.as_bytes()) {
///     assert_eq!(entry?.puzzle().board().queens().count(), 4);
/// }
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) purpose: Purpose,
    pub(super) form: Option<Form>,
    pub(super) mark: Option<Mark>,
    pub(super) base: Option<Base>,
    pub(super) size: Option<usize>,
    pub(super) diagonals: Option<usize>,
    pub(super) puzzle: Option<Arc<Puzzle>>,
    pub(super) control: Control,
}

impl Reader {
    /// A reader of puzzles that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the boards are for.
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.purpose = purpose;
        self
    }

    /// Reads the text as this form, whatever else it could be.
    pub fn form(mut self, form: Form) -> Self {
        self.form = Some(form);
        self
    }

    /// Says what `*`, `x` or another doubtful sign means in a grid.
    pub fn mark(mut self, mark: Mark) -> Self {
        self.mark = Some(mark);
        self
    }

    /// Counts vectors and squares from `base`. JSON objects and CSPLib files keep their own.
    pub fn base(mut self, base: Base) -> Self {
        self.base = Some(base);
        self
    }

    /// Gives the side of the board, which a list of squares does not tell. A board of another
    /// size is then an error.
    pub fn size(mut self, n: usize) -> Self {
        self.size = Some(n);
        self
    }

    /// Bans only the first `count` diagonals of a CSPLib file.
    pub fn diagonals(mut self, count: usize) -> Self {
        self.diagonals = Some(count);
        self
    }

    /// Gives the puzzle that the text answers. Only a solver's answer to a
    /// [compact](crate::Exporter::compact) model needs it, and takes the fixed queens from it.
    pub fn puzzle(mut self, puzzle: impl Into<Arc<Puzzle>>) -> Self {
        self.puzzle = Some(puzzle.into());
        self
    }

    /// Stops reading when `control` is cancelled or its time is up.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}
