//! The CPLEX LP format.

use std::fmt;

use super::text::{Number, Text, Variable};
use super::{Constraint, Model, squares, title, weights};
use crate::board::Square;
use crate::error::Result;

/// GLPK refuses a model without a variable or without a constraint.
const EMPTY_BOARD: &str = "\
Minimize
 cost: 0 unused
Subject To
 empty_board: unused = 0
Binary
 unused
End";

pub(super) fn write(model: Model, text: &mut Text) -> Result<()> {
    let n = model.n();
    text.line(format_args!("\\ {}", title(n)))?;
    if n == 0 {
        return text.line(EMPTY_BOARD);
    }
    let maximize = model.objective.is_some_and(|objective| objective.maximize);
    text.line(if maximize { "Maximize" } else { "Minimize" })?;
    text.push(" cost: ");
    match model.objective {
        Some(_) => text.list(weights(model).map(|(square, weight)| term(square, weight)), "")?,
        None => text.push("0 x_0_0"),
    }
    text.end_line()?;

    text.line("Subject To")?;
    for constraint in Constraint::all(model) {
        text.put(format_args!(" {constraint}: "));
        text.list(constraint.squares(model).map(Variable), " +")?;
        text.line(format_args!(" {}", constraint.relation()))?;
    }

    text.line("Binary")?;
    text.push(" ");
    text.list(squares(n).map(Variable), "")?;
    text.end_line()?;
    text.line("End")
}

fn term(square: Square, weight: f64) -> impl fmt::Display {
    let sign = if weight < 0.0 { '-' } else { '+' };
    fmt::from_fn(move |f| write!(f, "{sign} {} {}", Number(weight.abs()), Variable(square)))
}
