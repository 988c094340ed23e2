//! The MiniZinc language.

use super::listing::Listing;
use super::text::Text;
use crate::board::Objective;
use crate::error::Result;

/// How the variables stand in the array `x`, and how that is printed.
struct Shape {
    /// The array's type, what comes before and after its items, and the sum that is the cost.
    kind: &'static str,
    brackets: [&'static str; 2],
    cost: &'static str,
    output: &'static str,
}

const BOARD: Shape = Shape {
    kind: "array[Side, Side]",
    brackets: ["array2d(Side, Side, [", "])"],
    cost: "sum(r, c in Side)(weight[r, c] * x[r, c])",
    output: r#"output ["q = \([c | r, c in Side where fix(x[r, c]) = 1]);\n"];"#,
};

/// For a compact model, which prints the names of the variables that are 1.
const LIST: Shape = Shape {
    kind: "array[int]",
    brackets: ["[", "]"],
    cost: "sum(i in index_set(x))(weight[i] * x[i])",
    output: r#"output ["Answer to a compact model\n"]
    ++ [name[i] ++ " = 1\n" | i in index_set(x) where fix(x[i]) = 1];"#,
};

pub(super) fn write(listing: &Listing, text: &mut Text) -> Result<()> {
    text.line(format_args!("% {}", listing.title()))?;
    for variable in listing.variables() {
        text.line(format_args!("var 0..1: {variable};"))?;
    }
    let shape = if listing.is_compact() {
        LIST.array("string: name", listing.variables().map(|it| format!("\"{it}\"")), text)?;
        &LIST
    } else {
        text.line(format_args!("set of int: Side = 0..{};", listing.model.n() as i64 - 1))?;
        &BOARD
    };
    shape.array("var int: x", listing.variables(), text)?;

    for constraint in listing.constraints() {
        text.put(format_args!("constraint :: \"{constraint}\" sum(["));
        text.list(listing.terms(constraint), ",")?;
        text.line(format_args!("]) {};", constraint.relation()))?;
    }

    match listing.model.objective.filter(|_| !listing.is_empty()) {
        Some(objective) => write_objective(listing, objective, shape, text)?,
        None => text.line("solve satisfy;")?,
    }
    text.line(shape.output)
}

/// Many of MiniZinc's solvers have no floats, and Gecode's integers have 32 bits. So the weights
/// are scaled to integers where those fit.
fn write_objective(
    listing: &Listing,
    objective: &Objective,
    shape: &Shape,
    text: &mut Text,
) -> Result<()> {
    let values = || listing.weights().map(|(_, weight)| weight);
    let fits = |scale: &f64| values().map(f64::abs).sum::<f64>() * scale < 2e9;
    match objective.weights.scale().filter(fits) {
        Some(scale) => {
            if scale > 1.0 {
                text.line(format_args!("% The weights and the cost are multiplied by {scale}."))?;
            }
            shape.array("int: weight", values().map(|it| (it * scale).round() as i64), text)?;
        }
        None => shape.array("float: weight", values().map(|it| format!("{it:?}")), text)?,
    }
    let sense = if objective.maximize { "maximize" } else { "minimize" };
    text.line(format_args!("solve {sense} {};", shape.cost))
}

impl Shape {
    /// Declares an array with an item for each variable.
    fn array(
        &self,
        type_and_name: &str,
        items: impl Iterator<Item = impl std::fmt::Display>,
        text: &mut Text,
    ) -> Result<()> {
        let [before, after] = self.brackets;
        text.put(format_args!("{} of {type_and_name} = {before}", self.kind));
        text.list(items, ",")?;
        text.line(format_args!("{after};"))
    }
}
