//! Buffered lines of bounded length, and the spelling of numbers.

use std::fmt::{self, Display, Write as _};
use std::io;

use crate::error::Result;
use crate::runtime::Control;

const BUFFER: usize = 1 << 16;

/// A list moves to a new line from this column on. The strictest LP readers take 255 characters.
const WRAP: usize = 80;

pub(super) struct Text<'a> {
    out: &'a mut dyn io::Write,
    control: &'a Control,
    buffer: String,
    line_start: usize,
}

impl<'a> Text<'a> {
    pub(super) fn new(out: &'a mut dyn io::Write, control: &'a Control) -> Self {
        Text { out, control, buffer: String::new(), line_start: 0 }
    }

    pub(super) fn push(&mut self, words: &str) {
        self.buffer.push_str(words);
    }

    pub(super) fn put(&mut self, words: impl Display) {
        // Writing to a string cannot fail.
        _ = write!(self.buffer, "{words}");
    }

    /// Ends the line with `words`.
    pub(super) fn line(&mut self, words: impl Display) -> Result<()> {
        self.put(words);
        self.end_line()
    }

    pub(super) fn end_line(&mut self) -> Result<()> {
        self.buffer.push('\n');
        self.flush_if_full()?;
        self.line_start = self.buffer.len();
        Ok(())
    }

    pub(super) fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Puts `separator` and a space between the items, on as many lines as they need.
    pub(super) fn list(
        &mut self,
        items: impl Iterator<Item = impl Display>,
        separator: &str,
    ) -> Result<()> {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.push(separator);
                if self.buffer.len() - self.line_start >= WRAP {
                    self.end_line()?;
                    self.push("  ");
                }
                self.push(" ");
            }
            self.put(item);
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.control.check()?;
        self.out.write_all(self.buffer.as_bytes())?;
        self.buffer.clear();
        Ok(())
    }
}

/// Displays as the fewest digits that read back as the same number.
pub(super) struct Number(pub(super) f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.abs() {
            0.0 => f.write_str("0"),
            1e-4..1e15 => write!(f, "{}", self.0),
            _ => write!(f, "{:e}", self.0),
        }
    }
}
