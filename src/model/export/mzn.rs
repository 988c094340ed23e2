//! The MiniZinc language.

use super::text::{Text, Variable};
use super::{Constraint, Model, squares, title, weights};
use crate::board::Objective;
use crate::error::Result;

const OUTPUT: &str = r#"output ["q = \([c | r, c in Side where fix(x[r, c]) = 1]);\n"];"#;

pub(super) fn write(model: Model, text: &mut Text) -> Result<()> {
    let n = model.n();
    text.line(format_args!("% {}", title(n)))?;
    for square in squares(n) {
        text.line(format_args!("var 0..1: {};", Variable(square)))?;
    }
    text.line(format_args!("set of int: Side = 0..{};", n as i64 - 1))?;
    text.push("array[Side, Side] of var int: x = array2d(Side, Side, [");
    text.list(squares(n).map(Variable), ",")?;
    text.line("]);")?;

    for constraint in Constraint::all(model) {
        text.put(format_args!("constraint :: \"{constraint}\" sum(["));
        text.list(constraint.squares(model).map(Variable), ",")?;
        text.line(format_args!("]) {};", constraint.relation()))?;
    }

    match model.objective.filter(|_| n > 0) {
        Some(objective) => write_objective(model, objective, text)?,
        None => text.line("solve satisfy;")?,
    }
    text.line(OUTPUT)
}

/// Many of MiniZinc's solvers have no floats, and Gecode's integers have 32 bits. So the weights
/// are scaled to integers where those fit.
fn write_objective(model: Model, objective: &Objective, text: &mut Text) -> Result<()> {
    let values = || weights(model).map(|(_, weight)| weight);
    let fits = |scale: &f64| values().map(f64::abs).sum::<f64>() * scale < 2e9;
    match objective.weights.scale().filter(fits) {
        Some(scale) => {
            if scale > 1.0 {
                text.line(format_args!("% The weights and the cost are multiplied by {scale}."))?;
            }
            text.push("array[Side, Side] of int: weight = array2d(Side, Side, [");
            text.list(values().map(|weight| (weight * scale).round() as i64), ",")?;
        }
        None => {
            text.push("array[Side, Side] of float: weight = array2d(Side, Side, [");
            text.list(values().map(|weight| format!("{weight:?}")), ",")?;
        }
    }
    text.line("]);")?;
    let sense = if objective.maximize { "maximize" } else { "minimize" };
    text.line(format_args!("solve {sense} sum(r, c in Side)(weight[r, c] * x[r, c]);"))
}
