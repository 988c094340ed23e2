//! Place n queens on an n x n board so that none attacks another.
//!
//! Each verb is a plain function that chooses the best method, and a builder that takes options. A
//! [`Control`] gives any builder its threads, device and time limit, and can stop it.
//!
//! | Verb | With options | Gives |
//! | --- | --- | --- |
//! | [`solve()`] | [`Solver`] | one [`Solution`] of a [`Puzzle`], or the reason that there is none |
//! | [`solutions()`] | [`Lister`] | every solution, lazily |
//! | [`count()`] | [`Counter`] | their number, if need be through a [`Checkpoint`] |
//! | [`estimate()`] | [`Estimator`] | about that number, and how long counting would take |
//! | [`count_by_square()`] | [`Counter::count_by_square`] | how many have a queen on each square |
//! | [`sample()`] | [`Sampler`] | solutions drawn uniformly |
//! | [`audit()`] | [`Auditor`] | whether to believe a checkpoint |
//! | [`check()`] | [`Checker`] | whether a [`Board`] is a solution |
//! | [`grade()`] | [`Grader`] | whether a list has every solution, and what is wrong with it |
//! | [`hint()`] | [`Hinter`] | the easiest next deduction, and its reason |
//! | [`core()`] | [`Solver::core`] | a minimal part of an impossible puzzle that is impossible already |
//! | [`generate()`] | [`Generator`] | new puzzles with exactly one solution, or random benchmarks |
//! | [`trace()`] | [`Tracer`] | each step of a textbook method |
//! | [`read()`] | [`Reader`] | the puzzles in a text |
//! | [`draw()`] | [`Printer`] | a board as text or a picture |
//! | [`export()`] | [`Exporter`] | the 0-1 program, for other solvers |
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
//!
//! # Cargo features
//!
//! All are on by default. Without one, a call that needs it returns an error.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli` | the `queens` command, which a library does not need |
//! | `font` | a [title](Printer::title) in PDF and PNG |
//! | `gpu` | [`Device`]s other than the processor |
//! | `ilp` | [`IlpSolver::Builtin`] |
//! | `pdf` | [`Format::Pdf`] |
//! | `png` | [`Format::Png`] |

mod board;
mod check;
mod count;
mod error;
mod generate;
mod grade;
mod hint;
#[doc(hidden)]
pub mod internal;
mod list;
mod model;
mod proof;
mod read;
mod runtime;
mod sample;
mod search;
mod simd;
mod solve;
#[cfg(test)]
mod testing;
mod trace;
#[cfg(test)]
mod variant_tests;
mod write;

pub use board::{
    Attack, Board, Diagonal, HeatMap, MAX_SIZE, Puzzle, Reason, Regions, Rules, Solution, Square,
    Weights,
};
pub use check::{Checker, Verdict, check};
pub use count::{
    Audit, Auditor, Checkpoint, CountMethod, Counter, Estimate, Estimator, Shard, SquareCounts,
    SquareShares, audit, count, count_by_square, estimate,
};
pub use error::{Advice, Base, Error, Message, Result, Setting};
pub use generate::{Generated, GeneratedPuzzles, Generator, PuzzleKind, generate};
pub use grade::{Grade, GradeStatus, Grader, InvalidBoard, RepeatedBoard, grade, usual_size};
pub use hint::{Difficulty, Hint, Hinter, Hints, Technique, hint};
pub use list::{ListMethod, Lister, Solutions, solutions};
pub use model::{Exporter, IlpSolver, ModelFormat, export};
pub use read::{Entries, Entry, Form, Mark, Purpose, Reader, parse_size, parse_square, read};
pub use runtime::device::Device;
pub use runtime::{Control, SearchProgress};
pub use sample::{SampleMethod, Sampler, Samples, sample};
pub use simd::Simd;
pub use solve::{Core, Method, Outcome, Report, Solver, core, solve};
pub use trace::{Action, Step, Trace, TraceMethod, Tracer, trace};
pub use write::{Format, Gallery, Labels, Paper, Printer, Style, draw};
