//! What other programs put before a line: the numbers of `cat -n`, and the name and status of a
//! result of `solve`.

use std::io::Read;

use super::{LONGEST_NAME, Scanner};
use crate::error::Result;
use crate::read::row::Gap;
use crate::read::{UNSOLVED, csplib};

impl<R: Read> Scanner<R> {
    /// Skips the name and status that start a result of `solve`, or all of a result without a
    /// board. Tells whether the line is a CSPLib statement instead.
    pub(super) fn start_line(&mut self) -> Result<bool> {
        if self.tokens.source.line == 1 {
            self.numbered = starts_numbering(self.tokens.source.line_ahead(LONGEST_NAME)?);
        }
        self.skip_line_number()?;
        let line = self.tokens.source.line_ahead(LONGEST_NAME)?;
        let name = memchr::memchr(b'\t', line).map_or(line.len(), |tab| tab + 1);
        match line[name..].split(|&byte| byte == b'\t').next().unwrap_or_default() {
            b"solved" => {
                self.tokens.source.consume(name + "solved".len());
                self.tokens.source.take_if(|c| c == '\t')?;
                self.gap = Gap::Break;
            }
            b"feasible" if line.ends_with(b"feasible") => {
                self.unsolved = true;
                self.skip_grid()?;
            }
            status if UNSOLVED.iter().any(|name| name.as_bytes() == status) => {
                self.unsolved = true;
                self.tokens.skip_line()?;
            }
            _ => return Ok(csplib::starts_statement(line)),
        }
        Ok(false)
    }

    pub(super) fn skip_line_number(&mut self) -> Result<()> {
        if self.numbered
            && let Some(length) = line_number(self.tokens.source.line_ahead(LONGEST_NAME)?)
        {
            self.tokens.source.consume(length);
        }
        Ok(())
    }

    /// Skips this line and the grid below it, up to the empty line or rule that ends the grid.
    fn skip_grid(&mut self) -> Result<()> {
        while !matches!(self.tokens.source.line_ahead(3)?, b"" | b"===") {
            self.tokens.skip_line()?;
            self.tokens.next()?;
        }
        Ok(())
    }
}

/// The length of the number and the tab that `cat -n` puts before a line.
fn line_number(line: &[u8]) -> Option<usize> {
    let tab = memchr::memchr(b'\t', line).filter(|&tab| tab >= 6)?;
    let digits = line[..tab].trim_ascii_start();
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(tab + 1)
}

/// Whether a text that starts with `line` went through `cat -n`, and is no table of padded cells.
fn starts_numbering(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"     1\t");
    rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(b"    "))
}
