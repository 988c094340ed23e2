//! Exact search over a puzzle's open rows.
//!
//! A [`Grid`] lists the open squares. [`obstacle`] looks for a short reason why they hold no
//! solution. Otherwise a [`Tree`] shares branches between threads, and [`explore`] follows them, guided
//! and pruned by the linear relaxation in [`relax`], until [`packed`] can finish at full speed.
//! On large puzzles, [`dive`] and [`spare`] use the relaxation to guess instead, and [`trial`] draws
//! solutions at random. [`opening`] and [`notes`] turn a search into a proof.

mod choice;
mod count;
mod dive;
mod explore;
mod grid;
mod lane;
mod node;
mod notes;
mod obstacle;
mod opening;
pub(crate) mod ordered;
mod packed;
#[cfg(all(test, not(target_family = "wasm")))]
mod proof_tests;
mod relax;
#[cfg(test)]
mod soundness_tests;
mod spare;
#[cfg(test)]
mod tests;
mod tree;
mod trial;

pub(crate) use count::{FEW_ROWS, count, estimate_nodes};
pub(crate) use dive::Diver;
pub(crate) use explore::Packing;
pub(crate) use grid::{Candidate, Grid, MAX_OPEN_ROWS, check_open_rows};
pub(crate) use lane::Goal;
pub(crate) use obstacle::{closed_line, crowded_rows, short_reason};
pub(crate) use opening::Opened;
pub(crate) use relax::{Budget, Prices, refutes};
pub(crate) use spare::Loads;
pub(crate) use tree::{Finding, Tree};
pub(crate) use trial::{Hit, MAX_TRIAL_ROWS, Trials, Weight};
