//! The constraints that the rules make: sets of squares that hold one queen, or at most one.

use std::fmt;
use std::ops::Range;

use itertools::{chain, iproduct};

use crate::board::{Diagonal, Geometry, Rules, Square};

/// Squares of which a solution uses exactly one, or at most one. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Line {
    Row(usize),
    Column(usize),
    Diagonal(Diagonal),
    /// A diagonal below n, together with the one that it wraps round to.
    Wrapped(Diagonal),
    Region(usize),
    /// The squares within reach of each other that have this top left corner.
    Window(Square),
}

impl Line {
    /// Diagonals of one square are left out.
    pub(super) fn all(geometry: Geometry) -> impl Iterator<Item = Line> + Clone + use<> {
        let n = geometry.n;
        let only_if = |is_wanted, numbers: Range<usize>| if is_wanted { numbers } else { 0..0 };
        let both_ways = |numbers: Range<usize>| {
            numbers.clone().map(Diagonal::Rising).chain(numbers.map(Diagonal::Falling))
        };
        let plain = only_if(geometry.has_plain_diagonals(), 1..(2 * n).saturating_sub(2));
        chain!(
            (0..n).map(Line::Row),
            (0..n).map(Line::Column),
            both_ways(plain).map(Line::Diagonal),
            both_ways(only_if(geometry.rules == Rules::Toroidal, 0..n)).map(Line::Wrapped),
            only_if(geometry.rules == Rules::Regions, 0..n).map(Line::Region),
            iproduct!(corners(geometry), corners(geometry)).map(|at| Line::Window(at.into())),
        )
    }

    /// Those of [`Self::all`] that hold `square`, in the same order.
    pub(super) fn through(
        square: Square,
        geometry: Geometry,
    ) -> impl Iterator<Item = Line> + use<> {
        let lines = Line::straight_through(square, geometry);
        let kinds = if geometry.rules == Rules::Regions { 3 } else { 4 };
        let n = geometry.n;
        let is_limit = move |line: &Line| !matches!(line, Line::Diagonal(it) if it.squares(n).nth(1).is_none());
        let over = |line: usize| {
            line.saturating_sub(geometry.reach())..corners(geometry).end.min(line + 1)
        };
        chain!(
            lines.into_iter().take(kinds).filter(is_limit),
            iproduct!(over(square.row), over(square.column)).map(|at| Line::Window(at.into())),
        )
    }

    /// The row, the column and the two crossings of `square`. A region stands as both.
    pub(crate) fn straight_through(square: Square, geometry: Geometry) -> [Line; 4] {
        let [first, second] = geometry.crossings(square);
        let diagonals = [Diagonal::Rising(first), Diagonal::Falling(second - 2 * geometry.n)];
        let [first, second] = match geometry.rules {
            Rules::Regions => [Line::Region(first); 2],
            Rules::Toroidal => diagonals.map(Line::Wrapped),
            _ => diagonals.map(Line::Diagonal),
        };
        [Line::Row(square.row), Line::Column(square.column), first, second]
    }

    /// Whether it must hold a queen.
    pub(crate) fn is_exact(self) -> bool {
        !matches!(self, Line::Diagonal(_) | Line::Window(_))
    }

    pub(super) fn squares(self, geometry: Geometry<'_>) -> Box<dyn Iterator<Item = Square> + '_> {
        let n = geometry.n;
        let block =
            |rows: Range<usize>, columns: Range<usize>| iproduct!(rows, columns).map(Square::from);
        let side = |first: usize| first..n.min(first + geometry.reach() + 1);
        match self {
            Line::Row(row) => Box::new(block(row..row + 1, 0..n)),
            Line::Column(column) => Box::new(block(0..n, column..column + 1)),
            Line::Diagonal(diagonal) => Box::new(diagonal.squares(n)),
            Line::Wrapped(diagonal) => {
                let rest = match diagonal {
                    Diagonal::Rising(number) => Diagonal::Rising(number + n),
                    Diagonal::Falling(number) => Diagonal::Falling(number + n),
                };
                Box::new(diagonal.squares(n).chain(rest.squares(n)))
            }
            Line::Region(number) => {
                Box::new(geometry.regions.into_iter().flat_map(move |it| it.squares(number)))
            }
            Line::Window(corner) => Box::new(block(side(corner.row), side(corner.column))),
        }
    }
}

/// The rows, or the columns, in which a window can begin. A board smaller than one still has one.
fn corners(geometry: Geometry) -> Range<usize> {
    match geometry.reach() {
        0 => 0..0,
        reach => 0..geometry.n.saturating_sub(reach).max(geometry.n.min(1)),
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Line::Row(row) => write!(f, "row_{row}"),
            Line::Column(column) => write!(f, "column_{column}"),
            Line::Diagonal(diagonal) | Line::Wrapped(diagonal) => match diagonal {
                Diagonal::Rising(number) => write!(f, "rising_{number}"),
                Diagonal::Falling(number) => write!(f, "falling_{number}"),
            },
            // Not by its name, which is the user's text.
            Line::Region(number) => write!(f, "region_{number}"),
            Line::Window(Square { row, column }) => write!(f, "window_{row}_{column}"),
        }
    }
}
