//! The real binary, driven as a user would.

mod arguments;
mod check;
mod completions;
mod count;
mod draw;
mod export;
mod harness;
mod list;
mod manual;
mod output;
#[cfg(target_os = "linux")]
mod outside;
#[cfg(feature = "png")]
mod pictures;
mod puzzles;
mod samples;
mod solve;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod terminal;
mod weights;
