//! The CPLEX LP format.

use std::fmt;

use super::listing::{Listing, Variable};
use super::text::{Number, Text};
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

pub(super) fn write(listing: &Listing, text: &mut Text) -> Result<()> {
    text.line(format_args!("\\ {}", listing.title()))?;
    let Some(first) = listing.variables().next() else { return text.line(EMPTY_BOARD) };
    let objective = listing.model.objective;
    text.line(if objective.is_some_and(|it| it.maximize) { "Maximize" } else { "Minimize" })?;
    text.push(" cost: ");
    match objective {
        Some(_) => text.list(listing.weights().map(|(it, weight)| term(it, weight)), "")?,
        None => text.put(format_args!("0 {first}")),
    }
    text.end_line()?;

    text.line("Subject To")?;
    for constraint in listing.constraints() {
        text.put(format_args!(" {constraint}: "));
        text.list(listing.terms(constraint), " +")?;
        text.line(format_args!(" {}", constraint.relation()))?;
    }

    text.line("Binary")?;
    text.push(" ");
    text.list(listing.variables(), "")?;
    text.end_line()?;
    text.line("End")
}

fn term(variable: Variable, weight: f64) -> impl fmt::Display {
    let sign = if weight < 0.0 { '-' } else { '+' };
    fmt::from_fn(move |f| write!(f, "{sign} {} {variable}", Number(weight.abs())))
}
