//! The OPB format of the pseudo-Boolean competitions. It has whole numbers only, a constraint to a
//! line, and no `<=` or `max`.

use super::listing::{Listing, Variable};
use super::text::Text;
use crate::error::{Error, Result};

pub(super) fn write(listing: &Listing, text: &mut Text) -> Result<()> {
    let objective = listing.model.objective.filter(|_| !listing.is_empty());
    let Some(scale) = objective.map_or(Some(1.0), |objective| objective.weights.scale()) else {
        return Err(Error::invalid(
            "the opb format needs weights that a power of ten makes whole and below 4.5e15 / n; \
             lp, mps and mzn take any",
        ));
    };
    let (variables, constraints) = (listing.variables().count(), listing.constraints().count());
    text.line(format_args!("* #variable= {variables} #constraint= {constraints}"))?;
    listing.explain_numbers("*", text)?;

    if let Some(objective) = objective {
        let factor = if objective.maximize { -scale } else { scale };
        if factor != 1.0 {
            text.line(format_args!("* The weights and the cost are multiplied by {factor}."))?;
        }
        text.push("min:");
        for (variable, weight) in listing.weights() {
            text.put(format_args!(
                " {:+} x{}",
                (weight * factor).round() as i64,
                variable.number()
            ));
            text.flush_if_full()?;
        }
        text.line(" ;")?;
    }

    let mut digits = itoa::Buffer::new();
    for constraint in listing.constraints() {
        for number in listing.terms(constraint).map(Variable::number) {
            text.push(if constraint.is_exact() { "+1 x" } else { "-1 x" });
            text.push(digits.format(number));
            text.push(" ");
        }
        text.push(if constraint.is_exact() { "= " } else { ">= -" });
        text.push(digits.format(constraint.sum()));
        text.line(" ;")?;
    }
    Ok(())
}
