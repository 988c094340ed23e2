//! The 0-1 program as a file for other solvers, streamed.

mod cnf;
mod compact;
mod listing;
mod lp;
mod mps;
mod mzn;
mod opb;
#[cfg(test)]
mod solver_tests;
#[cfg(test)]
mod tests;
mod text;

use std::io;

use super::Model;
use crate::board::{Objective, Puzzle, Weights};
use crate::error::{Error, Result, Setting, advise, choices};
use crate::runtime::Control;
use crate::write::Format;
pub(super) use listing::Listing;
use text::Text;

/// The most rows of a whole model, and the most open rows of a compact one.
pub(crate) const MAX_MODEL_ROWS: usize = 2_000;

/// The puzzle's 0-1 program in the LP format. An [`Exporter`] has the others, and takes weights.
///
/// ```
/// assert!(queens::export(&queens::Puzzle::new(8)?)?.contains("column_7:"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn export(puzzle: &Puzzle) -> Result<String> {
    let mut text = Vec::new();
    Exporter::new(ModelFormat::Lp).export(puzzle, &mut text)?;
    Ok(String::from_utf8(text).expect("the format is text"))
}

/// A file format for the 0-1 program. It displays as its usual extension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ModelFormat {
    /// CPLEX LP. Square (r, c) is the variable `x_r_c`.
    #[default]
    Lp,
    /// Free MPS. It always minimises, so weights to maximise are negated.
    Mps,
    /// DIMACS CNF, with one model for each solution. Square (r, c) is variable r * n + c + 1.
    Cnf,
    /// MiniZinc. It prints a solution as the vector of its columns.
    Mzn,
    /// The linear format of the pseudo-Boolean competitions. Square (r, c) is the variable `x` with the
    /// number r * n + c + 1. It always minimises, so weights to maximise are negated.
    Opb,
}

impl ModelFormat {
    /// The format for a file with this extension, without its dot: the one that it names, or LP
    /// if it promises no format, as with `txt`. Any other, such as `smt2` or `png`, is an error.
    pub fn from_extension(extension: &str) -> Result<ModelFormat> {
        match extension.to_lowercase().as_str() {
            "dimacs" => Ok(ModelFormat::Cnf),
            other => other.parse().or_else(|_| match Format::from_extension(other) {
                Ok(None) => Ok(ModelFormat::default()),
                _ => Err(Error::invalid(advise(
                    format!(
                        "a model has no {other} format; name the file .lp, .mps, .cnf, .mzn or \
                         .opb, or give a {{}}"
                    ),
                    [Setting::Format.any()],
                ))),
            }),
        }
    }
}

choices!(ModelFormat, "a format for models":
    Lp = "lp", Mps = "mps", Cnf = "cnf", Mzn = "mzn", Opb = "opb"
);

/// Writes a puzzle of up to 2,000 rows as a 0-1 program.
///
/// ```
/// use queens::{Exporter, ModelFormat, Puzzle};
///
/// let mut model = Vec::new();
/// Exporter::new(ModelFormat::Lp).export(&Puzzle::new(3)?, &mut model)?;
/// assert!(String::from_utf8_lossy(&model).contains("row_0: x_0_0 + x_0_1 + x_0_2 = 1"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Exporter {
    format: ModelFormat,
    objective: Option<Objective>,
    compact: bool,
    control: Control,
}

impl Exporter {
    /// An exporter of models without an objective.
    pub fn new(format: ModelFormat) -> Self {
        Exporter { format, ..Self::default() }
    }

    /// Makes the model ask for the least sum of the weights under the queens.
    pub fn minimize(self, weights: Weights) -> Self {
        Exporter { objective: Some(Objective { weights, maximize: false }), ..self }
    }

    /// Makes the model ask for the greatest sum of the weights under the queens.
    pub fn maximize(self, weights: Weights) -> Self {
        Exporter { objective: Some(Objective { weights, maximize: true }), ..self }
    }

    /// Whether to leave out the fixed queens and the squares that they or the blocks close. The board
    /// may then have any size, with up to 2,000 open rows. To read a solver's answer, give the puzzle to
    /// [`Reader::puzzle`](crate::Reader::puzzle).
    pub fn compact(self, compact: bool) -> Self {
        Exporter { compact, ..self }
    }

    /// Lets `control` stop the writing.
    pub fn control(self, control: Control) -> Self {
        Exporter { control, ..self }
    }

    /// Writes the model in large pieces, so `out` needs no buffer. A refusal writes nothing.
    pub fn export(&self, puzzle: &Puzzle, out: &mut impl io::Write) -> Result<()> {
        let model = Model { puzzle, objective: self.objective.as_ref() };
        check_size(model, Some(self.compact))?;
        let listing = &match self.compact {
            true => Listing::compact(model, &self.control)?,
            false => Listing::whole(model),
        };
        let mut text = Text::new(out, &self.control);
        match self.format {
            ModelFormat::Lp => lp::write(listing, &mut text),
            ModelFormat::Mps => mps::write(listing, &mut text),
            ModelFormat::Cnf => cnf::write(listing, &mut text),
            ModelFormat::Mzn => mzn::write(listing, &mut text),
            ModelFormat::Opb => opb::write(listing, &mut text),
        }?;
        text.flush()
    }
}

/// `is_compact` is `None` where the user has no such choice.
pub(super) fn check_size(model: Model, is_compact: Option<bool>) -> Result<()> {
    let (n, open_rows) = (model.n(), model.puzzle.open_rows());
    let refusal = match is_compact {
        Some(true) if open_rows > MAX_MODEL_ROWS => {
            format!("a compact model holds at most 2,000 open rows, not {open_rows}")
        }
        Some(false) | None if n > MAX_MODEL_ROWS => {
            let could_be = is_compact.is_some() && open_rows <= MAX_MODEL_ROWS;
            let unless = if could_be { ", unless it is compact" } else { "" };
            format!("a model file holds at most 2,000 rows, not {n}{unless}")
        }
        _ => return model.objective.map_or(Ok(()), |objective| objective.check_size(n)),
    };
    Err(Error::limit(refusal))
}
