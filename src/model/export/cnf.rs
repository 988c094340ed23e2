//! The DIMACS CNF format.
//!
//! Along each line an auxiliary variable says "a queen so far", and excludes a queen on the next
//! square. It is defined in both directions, so the squares fix every auxiliary and each solution
//! is exactly one model. A square costs four clauses for each line through it.

use super::listing::Listing;
use super::text::Text;
use crate::error::{Error, Result};

pub(super) fn write(listing: &Listing, text: &mut Text) -> Result<()> {
    if listing.model.objective.is_some() {
        return Err(Error::invalid("the cnf format cannot hold weights; lp, mps and mzn can"));
    }
    // The header needs the totals, and encoding twice is cheaper than keeping the clauses.
    let mut clauses = 0u64;
    let variables = encode(listing, |_| {
        clauses += 1;
        Ok(())
    })?;
    listing.explain_numbers("c", text)?;
    text.line("c The squares determine the other variables, so a solution is exactly one model.")?;
    text.line(format_args!("p cnf {variables} {clauses}"))?;
    let mut digits = itoa::Buffer::new();
    encode(listing, |clause| {
        for &literal in clause {
            text.push(digits.format(literal));
            text.push(" ");
        }
        text.push("0");
        text.end_line()
    })?;
    Ok(())
}

/// Hands every clause to `clause`, and returns the number of variables.
fn encode(listing: &Listing, mut clause: impl FnMut(&[i32]) -> Result<()>) -> Result<i32> {
    let mut variables = listing.variables().count() as i32;
    for constraint in listing.constraints() {
        let mut terms = listing.terms(constraint).map(|variable| variable.number() as i32);
        if constraint.sum() == 0 {
            terms.try_for_each(|term| clause(&[-term]))?;
            continue;
        }
        // At most one of these two is true, and one is if any square so far has a queen.
        let mut open: Vec<i32> = Vec::with_capacity(2);
        for term in terms {
            if let [earlier, last] = open[..] {
                variables += 1;
                clause(&[-earlier, variables])?;
                clause(&[-last, variables])?;
                clause(&[earlier, last, -variables])?;
                open.clear();
                open.push(variables);
            }
            if let [earlier] = open[..] {
                clause(&[-earlier, -term])?;
            }
            open.push(term);
        }
        if constraint.is_exact() {
            clause(&open)?;
        }
    }
    Ok(variables)
}
