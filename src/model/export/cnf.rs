//! The DIMACS CNF format.
//!
//! Along each line an auxiliary variable says "a queen so far", and excludes a queen on the next
//! square. It is defined in both directions, so the squares fix every auxiliary and each solution
//! is exactly one model. A square costs four clauses for each line through it.

use super::text::Text;
use super::{Constraint, Model};
use crate::board::Square;
use crate::error::{Error, Result};

pub(super) fn write(model: Model, text: &mut Text) -> Result<()> {
    if model.objective.is_some() {
        return Err(Error::invalid("the cnf format cannot hold weights; lp, mps and mzn can"));
    }
    // The header needs the totals, and encoding twice is cheaper than keeping the clauses.
    let mut clauses = 0u64;
    let variables = encode(model, |_| {
        clauses += 1;
        Ok(())
    })?;
    let n = model.n();
    text.line(format_args!(
        "c {n} queens. Row r and column c, from 0, are variable {n}r + c + 1."
    ))?;
    text.line("c The squares determine the other variables, so a solution is exactly one model.")?;
    text.line(format_args!("p cnf {variables} {clauses}"))?;
    let mut digits = itoa::Buffer::new();
    encode(model, |clause| {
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
fn encode(model: Model, mut clause: impl FnMut(&[i32]) -> Result<()>) -> Result<i32> {
    let n = model.n();
    let variable = |square: Square| (square.row * n + square.column + 1) as i32;
    let mut variables = (n * n) as i32;
    for constraint in Constraint::all(model) {
        if let Constraint::Block(square) = constraint {
            clause(&[-variable(square)])?;
            continue;
        }
        // At most one of these two is true, and one is if any square so far has a queen.
        let mut open: Vec<i32> = Vec::with_capacity(2);
        for square in constraint.squares(model) {
            if let [earlier, last] = open[..] {
                variables += 1;
                clause(&[-earlier, variables])?;
                clause(&[-last, variables])?;
                clause(&[earlier, last, -variables])?;
                open.clear();
                open.push(variables);
            }
            if let [earlier] = open[..] {
                clause(&[-earlier, -variable(square)])?;
            }
            open.push(variable(square));
        }
        if constraint.is_exact() {
            clause(&open)?;
        }
    }
    Ok(variables)
}
