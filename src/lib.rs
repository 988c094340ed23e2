//! Place n queens on an n x n board so that none attacks another.

mod board;
mod control;
mod error;
mod memory;
mod message;
mod read;
mod simd;
mod write;

pub use board::{Board, Diagonal, MAX_SIZE, Puzzle, Solution, Square};
pub use control::Control;
pub use error::{Error, Result};
pub use message::{Base, Message};
pub use read::{Entries, Entry, Form, Mark, Purpose, Reader, parse_size, parse_square};
pub use simd::Simd;
pub use write::{Format, Printer};
