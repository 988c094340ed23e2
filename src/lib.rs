//! Place n queens on an n x n board so that none attacks another.
//!
//! Every verb takes a [`Puzzle`]. The plain functions choose the best method and use every core;
//! [`Solver`], [`Lister`], [`Counter`] and [`Checker`] take options, and a [`Control`] that can
//! stop them. A [`Reader`] turns text into puzzles, and a [`Printer`] boards into text
//! or pictures.
//!
//! ```
//! use queens::Puzzle;
//!
//! let puzzle = Puzzle::new(8)?;
//! assert_eq!(queens::count(&puzzle)?, 92);
//!
//! let first = queens::solutions(&puzzle)?.next().transpose()?;
//! assert_eq!(first.unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
//! # Ok::<(), queens::Error>(())
//! ```

mod bits;
mod board;
mod check;
mod choice;
mod control;
mod count;
mod device;
mod error;
mod hash;
#[doc(hidden)]
pub mod internal;
mod list;
mod memory;
mod message;
mod model;
mod random;
mod read;
mod search;
mod simd;
mod solve;
#[cfg(test)]
mod testing;
mod threads;
#[cfg(test)]
mod variant_tests;
mod write;

pub use board::{Board, Diagonal, MAX_SIZE, Puzzle, Regions, Rules, Solution, Square, Weights};
pub use check::{Checker, Verdict, check};
pub use control::Control;
pub use count::{
    Audit, Auditor, Checkpoint, CountMethod, Counter, Estimate, Estimator, Shard, count, estimate,
};
pub use device::Device;
pub use error::{Error, Result};
pub use list::{ListMethod, Lister, Solutions, solutions};
pub use message::{Base, Message};
pub use model::{Exporter, IlpSolver, ModelFormat};
pub use read::{Entries, Entry, Form, Mark, Purpose, Reader, parse_size, parse_square};
pub use simd::Simd;
pub use solve::{Method, Outcome, Report, Solver, solve};
pub use write::{Format, Gallery, Printer, Style};
