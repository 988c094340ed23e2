//! The variables and the constraints that a file lists, whatever its format.
//!
//! A compact model starts with two variables that are always 1. Two queens never share a row, so no
//! answer to a whole model starts like that, and the reader can tell the two kinds apart.

use std::fmt;

use itertools::{Either, chain, iproduct};

use super::compact::Compact;
use super::text::Text;
use crate::board::Square;
use crate::error::Result;
use crate::model::{Line, Model};
use crate::runtime::Control;

/// It displays as its name.
#[derive(Clone, Copy)]
pub(in crate::model) enum Variable {
    /// With its number, counted from 1.
    Square(Square, usize),
    /// It marks a compact model.
    Compact,
    /// It stands for this many fixed queens of a compact model, and bears their cost.
    Fixed(usize),
}

impl Variable {
    pub(super) fn number(self) -> usize {
        match self {
            Variable::Square(_, number) => number,
            Variable::Compact => 1,
            Variable::Fixed(_) => 2,
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variable::Square(Square { row, column }, _) => {
                let mut digits = itoa::Buffer::new();
                f.write_str("x_")?;
                f.write_str(digits.format(*row))?;
                f.write_str("_")?;
                f.write_str(digits.format(*column))
            }
            Variable::Compact => f.write_str("compact"),
            Variable::Fixed(queens) => write!(f, "fixed_{queens}"),
        }
    }
}

/// Variables whose sum is exactly, or at most, 0 or 1. It displays as its name.
///
/// Fixed queens and blocks are constraints, not bounds: readers disagree on whether a binary
/// variable keeps its bounds, and some refuse bounds that contradict each other.
#[derive(Clone, Copy)]
pub(in crate::model) enum Constraint {
    Line(Line),
    Queen(Square),
    Block(Square),
    /// One of the first two variables of a compact model is 1.
    Always(Variable),
    /// The first is 0 as well, since no format takes a constraint without a variable.
    Impossible,
}

impl Constraint {
    pub(super) fn is_exact(self) -> bool {
        !matches!(self, Constraint::Line(line) if !line.is_exact())
    }

    pub(super) fn sum(self) -> usize {
        usize::from(!matches!(self, Constraint::Block(_) | Constraint::Impossible))
    }

    /// `= 1`, `<= 1` or `= 0`.
    pub(super) fn relation(self) -> String {
        format!("{} {}", if self.is_exact() { "=" } else { "<=" }, self.sum())
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constraint::Line(line) => line.fmt(f),
            Constraint::Queen(Square { row, column }) => write!(f, "queen_{row}_{column}"),
            Constraint::Block(Square { row, column }) => write!(f, "block_{row}_{column}"),
            Constraint::Always(Variable::Compact) => f.write_str("is_compact"),
            Constraint::Always(_) => f.write_str("has_fixed_queens"),
            Constraint::Impossible => f.write_str("impossible"),
        }
    }
}

pub(in crate::model) struct Listing<'a> {
    pub(super) model: Model<'a>,
    compact: Option<Compact>,
}

impl<'a> Listing<'a> {
    /// A variable for each square.
    pub(in crate::model) fn whole(model: Model<'a>) -> Self {
        Listing { model, compact: None }
    }

    /// A variable for each open square.
    pub(super) fn compact(model: Model<'a>, control: &Control) -> Result<Self> {
        Ok(Listing { model, compact: Some(Compact::new(model, control)?) })
    }

    pub(super) fn is_compact(&self) -> bool {
        self.compact.is_some()
    }

    /// Whether it is the whole model of the board of side 0, which has no variable.
    pub(super) fn is_empty(&self) -> bool {
        self.variables().next().is_none()
    }

    /// The first comment of a file.
    pub(super) fn title(&self) -> String {
        let n = self.model.n();
        let kind = if self.is_compact() { ", open squares only" } else { "" };
        format!("{n} queens{kind}. x_r_c is 1 if a queen is in row r and column c, counted from 0.")
    }

    /// Comments that tell which variable has which number, each after this `mark`.
    pub(super) fn explain_numbers(&self, mark: &str, text: &mut Text) -> Result<()> {
        let n = self.model.n();
        if !self.is_compact() {
            return text.line(format_args!(
                "{mark} {n} queens. Row r and column c, from 0, are variable {n}r + c + 1."
            ));
        }
        text.line(format_args!("{mark} {}", self.title()))?;
        self.variables()
            .try_for_each(|it| text.line(format_args!("{mark} variable {} is {it}", it.number())))
    }

    /// In the order of their numbers.
    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> + '_ {
        match &self.compact {
            None => Either::Left(self.squares().map(|square| self.of_square(square))),
            Some(compact) => {
                let open = (0..compact.squares.len() as u32).map(|place| of_place(compact, place));
                Either::Right(self.markers().chain(open))
            }
        }
    }

    /// Every variable with its weight. There are none without an objective.
    pub(super) fn weights(&self) -> impl Iterator<Item = (Variable, f64)> + '_ {
        self.variables().map_while(|variable| Some((variable, self.weight(variable)?)))
    }

    pub(super) fn weight(&self, variable: Variable) -> Option<f64> {
        let weights = &self.model.objective?.weights;
        match variable {
            Variable::Square(square, _) => weights.get(square),
            Variable::Compact => Some(0.0),
            Variable::Fixed(_) => Some(weights.sum_of(self.model.puzzle.board().queens())),
        }
    }

    pub(in crate::model) fn constraints(&self) -> impl Iterator<Item = Constraint> + '_ {
        match &self.compact {
            None => Either::Left(chain(
                self.model.lines().map(Constraint::Line),
                self.squares().flat_map(|square| self.only_on(square)),
            )),
            Some(compact) => Either::Right(chain!(
                self.markers().map(Constraint::Always),
                compact.is_impossible.then_some(Constraint::Impossible),
                compact.lines.iter().copied().map(Constraint::Line),
            )),
        }
    }

    /// Those of [`Self::constraints`] that have `variable`, in the same order.
    pub(super) fn constraints_on(
        &self,
        variable: Variable,
    ) -> impl Iterator<Item = Constraint> + '_ {
        let Variable::Square(square, _) = variable else {
            let is_impossible = self.compact.as_ref().is_some_and(|it| it.is_impossible);
            let is_both = is_impossible && matches!(variable, Variable::Compact);
            let impossible = is_both.then_some(Constraint::Impossible);
            return Either::Left(chain([Constraint::Always(variable)], impossible));
        };
        let is_kept = |&line: &Line| self.compact.iter().all(|it| it.has(line));
        let lines = self.model.lines_through(square).filter(is_kept).map(Constraint::Line);
        Either::Right(lines.chain(self.only_on(square)))
    }

    /// The variables that `constraint` sums.
    pub(super) fn terms(&self, constraint: Constraint) -> impl Iterator<Item = Variable> + '_ {
        let lone = |variable| Either::Left(std::iter::once(variable));
        match constraint {
            Constraint::Line(line) => Either::Right(match &self.compact {
                None => Either::Left(self.model.squares(line).map(|it| self.of_square(it))),
                Some(compact) => {
                    Either::Right(compact.places_on(line).iter().map(|&it| of_place(compact, it)))
                }
            }),
            Constraint::Queen(square) | Constraint::Block(square) => lone(self.of_square(square)),
            Constraint::Always(variable) => lone(variable),
            Constraint::Impossible => lone(Variable::Compact),
        }
    }

    /// A constraint that the queens break.
    pub(in crate::model) fn broken_by(
        &self,
        has_queen: impl Fn(&Square) -> bool,
    ) -> Option<Constraint> {
        let is_one = |variable: &Variable| match variable {
            Variable::Square(square, _) => has_queen(square),
            Variable::Compact | Variable::Fixed(_) => true,
        };
        self.constraints().find(|&constraint| {
            let sum = self.terms(constraint).filter(is_one).count();
            sum > constraint.sum() || sum < constraint.sum() && constraint.is_exact()
        })
    }

    /// Every square, in reading order.
    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        iproduct!(0..self.model.n(), 0..self.model.n()).map(Square::from)
    }

    fn of_square(&self, square: Square) -> Variable {
        Variable::Square(square, self.model.number(square))
    }

    fn markers(&self) -> impl Iterator<Item = Variable> + use<> {
        [Variable::Compact, Variable::Fixed(self.model.puzzle.board().queens().count())].into_iter()
    }

    fn only_on(&self, square: Square) -> impl Iterator<Item = Constraint> + use<> {
        let [least, most] = self.model.bounds(square);
        let queen = (least == 1).then_some(Constraint::Queen(square));
        chain(queen, (most == 0).then_some(Constraint::Block(square)))
    }
}

fn of_place(compact: &Compact, place: u32) -> Variable {
    Variable::Square(compact.squares[place as usize], place as usize + 3)
}
