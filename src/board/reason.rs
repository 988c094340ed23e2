//! Why a board is no solution, why a puzzle has none, or why that is unknown.

use std::fmt;

use itertools::Itertools;

use super::{Attack, Rules, Square};
use crate::error::{Base, Error, Message};

/// Words name at most this many rows or columns.
const MOST_NAMED: usize = 12;

/// A reason as data. Rows and columns count from 0, and [`message`](Self::message) puts it in words.
///
/// ```
/// use queens::{Puzzle, Reason, Solver};
///
/// let report = Solver::new().report(&Puzzle::new(4)?.with_queens([(0, 0), (1, 2)])?)?;
/// assert_eq!(report.why(), Some(&Reason::ClosedRow(2)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// These two queens attack each other, in this way.
    Attack(Square, Square, Attack),
    /// This queen stands on a blocked square.
    BlockedQueen(Square),
    /// The board lacks this fixed queen of the puzzle.
    MissingQueen(Square),
    /// This many rows have no queen.
    EmptyRows(usize),
    /// The board is not of the puzzle's size.
    #[non_exhaustive]
    WrongSize {
        /// The side of the board.
        board: usize,
        /// The side of the puzzle.
        puzzle: usize,
    },
    /// No board of this size has a solution under these rules.
    ImpossibleSize(usize, Rules),
    /// This row has no open square.
    ClosedRow(usize),
    /// This column has no open square.
    ClosedColumn(usize),
    /// The region of this name has no open square.
    ClosedRegion(String),
    /// Some rows and columns cannot be matched: the more numerous have open squares only in the others.
    #[non_exhaustive]
    Crowded {
        /// In rising order.
        rows: Vec<usize>,
        /// In rising order.
        columns: Vec<usize>,
    },
    /// A complete search found no solution.
    Exhausted,
    /// Not even fractions of queens fit. A price for each line proves it, in whole numbers: the rows'
    /// cheapest squares cost more than all the lines.
    NoFractions,
    /// A solver found the 0-1 program infeasible.
    Infeasible,
    /// The time ran out.
    TimeLimit,
    /// The memory ran out.
    MemoryLimit,
    /// Local search gave up.
    LocalSearchFailed,
    /// A torus that is too large for exact search has no solution on a straight line.
    NoStraightLine,
}

impl Reason {
    /// The name of its variant, such as `closed_row`.
    pub fn kind(&self) -> &'static str {
        match self {
            Reason::Attack(..) => "attack",
            Reason::BlockedQueen(_) => "blocked_queen",
            Reason::MissingQueen(_) => "missing_queen",
            Reason::EmptyRows(_) => "empty_rows",
            Reason::WrongSize { .. } => "wrong_size",
            Reason::ImpossibleSize(..) => "impossible_size",
            Reason::ClosedRow(_) => "closed_row",
            Reason::ClosedColumn(_) => "closed_column",
            Reason::ClosedRegion(_) => "closed_region",
            Reason::Crowded { .. } => "crowded",
            Reason::Exhausted => "exhausted",
            Reason::NoFractions => "no_fractions",
            Reason::Infeasible => "infeasible",
            Reason::TimeLimit => "time_limit",
            Reason::MemoryLimit => "memory_limit",
            Reason::LocalSearchFailed => "local_search_failed",
            Reason::NoStraightLine => "no_straight_line",
        }
    }

    /// The rows that it names.
    pub fn rows(&self) -> &[usize] {
        match self {
            Reason::ClosedRow(row) => std::slice::from_ref(row),
            Reason::Crowded { rows, .. } => rows,
            _ => &[],
        }
    }

    /// The columns that it names.
    pub fn columns(&self) -> &[usize] {
        match self {
            Reason::ClosedColumn(column) => std::slice::from_ref(column),
            Reason::Crowded { columns, .. } => columns,
            _ => &[],
        }
    }

    /// The squares that it names.
    pub fn squares(&self) -> Vec<Square> {
        match *self {
            Reason::Attack(first, second, _) => vec![first, second],
            Reason::BlockedQueen(queen) | Reason::MissingQueen(queen) => vec![queen],
            _ => Vec::new(),
        }
    }

    /// The name of the region that it names.
    pub fn region(&self) -> Option<&str> {
        if let Reason::ClosedRegion(name) = self { Some(name) } else { None }
    }

    /// The reason in words.
    pub fn message(&self) -> Message {
        Message::new(|base| self.describe(base))
    }

    fn describe(&self, base: Base) -> String {
        match self {
            Reason::Attack(first, second, how) => {
                format!(
                    "the queens at {} and {} {how}",
                    first.describe(base),
                    second.describe(base)
                )
            }
            Reason::BlockedQueen(it) => {
                format!("the queen at {} is on a blocked square", it.describe(base))
            }
            Reason::MissingQueen(it) => {
                format!("the puzzle's queen at {} is missing", it.describe(base))
            }
            Reason::EmptyRows(1) => "no attacks, but 1 row has no queen".into(),
            Reason::EmptyRows(rows) => format!("no attacks, but {rows} rows have no queen"),
            Reason::WrongSize { board, puzzle } => {
                format!("the board is {board} x {board}, but the puzzle is {puzzle} x {puzzle}")
            }
            Reason::ImpossibleSize(n, rules) => {
                rules.why_impossible(*n).unwrap_or("the size is impossible").into()
            }
            Reason::ClosedRow(row) => format!("row {} has no open square", row + base.offset()),
            Reason::ClosedColumn(it) => format!("column {} has no open square", it + base.offset()),
            Reason::ClosedRegion(name) => {
                format!("region {} has no open square", name.escape_debug())
            }
            Reason::Crowded { rows, columns } => {
                let words = [name("row", rows, base), name("column", columns, base)];
                let more = usize::from(columns.len() > rows.len());
                format!("{} have open squares only in {}", words[more], words[1 - more])
            }
            Reason::Exhausted | Reason::NoFractions => "a complete search found no solution".into(),
            Reason::Infeasible => "the 0-1 program is infeasible".into(),
            Reason::TimeLimit => Error::TimeLimit.to_string(),
            Reason::MemoryLimit => "stopped at the memory limit".into(),
            Reason::LocalSearchFailed => {
                "local search found no solution, and cannot prove that there is none".into()
            }
            Reason::NoStraightLine => {
                "found no solution on a straight line, and exact search takes \
                                       at most 4,096 open rows"
                    .into()
            }
        }
    }
}

/// Such as "the 3 rows 1, 4, 6".
fn name(kind: &str, lines: &[usize], base: Base) -> String {
    let numbers = lines.iter().take(MOST_NAMED).map(|line| line + base.offset()).join(", ");
    match lines.len() {
        1 => format!("{kind} {numbers}"),
        count @ ..=MOST_NAMED => format!("the {count} {kind}s {numbers}"),
        count => format!("the {count} {kind}s {numbers}, ..."),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Base::Zero))
    }
}
