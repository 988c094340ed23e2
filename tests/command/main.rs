//! The real binary, driven as a user would.

mod answers;
mod arguments;
mod audit;
mod check;
mod checkpoint;
mod completions;
mod count;
#[cfg(all(target_os = "linux", feature = "gpu"))]
mod device;
mod draw;
mod estimate;
mod export;
mod grading;
mod harness;
mod list;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod output;
#[cfg(target_os = "linux")]
mod outside;
#[cfg(feature = "png")]
mod pictures;
#[cfg(all(feature = "font", feature = "pdf", feature = "png"))]
mod print;
mod proofs;
mod puzzles;
#[cfg(unix)]
mod resuming;
mod rules;
mod samples;
mod shards;
mod solve;
#[cfg(unix)]
mod stopping;
mod survey;
mod teaching;
#[cfg(unix)]
mod terminal;
mod weights;
