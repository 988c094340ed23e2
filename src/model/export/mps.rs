//! The free MPS format, which lists the matrix a variable at a time.
//!
//! HiGHS obeys an OBJSENSE section, CBC ignores it and GLPK refuses it. So the file has none, and
//! always minimises.

use itertools::Itertools;

use super::listing::Listing;
use super::text::{Number, Text};
use crate::error::Result;

/// Without the last word CBC reads short names by fixed columns.
const NAME: &str = "NAME queens FREE";

/// Solvers refuse a model without a variable, or give it a status of its own.
const EMPTY_BOARD: &str = "\
ROWS
 N cost
 E empty_board
COLUMNS
 unused empty_board 1
RHS
BOUNDS
 BV bound unused
ENDATA";

pub(super) fn write(listing: &Listing, text: &mut Text) -> Result<()> {
    let maximize = listing.model.objective.is_some_and(|objective| objective.maximize);
    let (cost, sign) = if maximize { ("negated_cost", -1.0) } else { ("cost", 1.0) };
    text.line(format_args!("* {}", listing.title()))?;
    if maximize {
        text.line("* The weights are negated: minimising this model maximises their sum.")?;
    }
    text.line(NAME)?;
    if listing.is_empty() {
        return text.line(EMPTY_BOARD);
    }

    text.line("ROWS")?;
    text.line(format_args!(" N {cost}"))?;
    for constraint in listing.constraints() {
        let kind = if constraint.is_exact() { 'E' } else { 'L' };
        text.line(format_args!(" {kind} {constraint}"))?;
    }

    text.line("COLUMNS")?;
    text.line(" integers 'MARKER' 'INTORG'")?;
    for variable in listing.variables() {
        if let Some(weight) = listing.weight(variable) {
            text.line(format_args!(" {variable} {cost} {}", Number(sign * weight)))?;
        }
        let mut pairs = listing.constraints_on(variable).tuples();
        for (first, second) in &mut pairs {
            text.line(format_args!(" {variable} {first} 1 {second} 1"))?;
        }
        for last in pairs.into_buffer() {
            text.line(format_args!(" {variable} {last} 1"))?;
        }
    }
    text.line(" integers 'MARKER' 'INTEND'")?;

    text.line("RHS")?;
    for constraint in listing.constraints() {
        text.line(format_args!(" rhs {constraint} {}", constraint.sum()))?;
    }

    text.line("BOUNDS")?;
    for variable in listing.variables() {
        text.line(format_args!(" BV bound {variable}"))?;
    }
    text.line("ENDATA")
}
