//! A window on the input: characters one by one, or the raw bytes for the fast path.

use std::io::{ErrorKind, Read};

use super::decode::{Decoder, is_binary};
use super::error_at;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::memory;

/// Small enough to stay in the processor's cache between the read and the parse.
const WINDOW: usize = 1 << 17;
/// The most text that may pass without adding to a board. It bounds words and comments too.
const IDLE_LIMIT: usize = 16 << 20;

#[derive(Debug)]
pub(super) struct Source<R> {
    input: Decoder<R>,
    control: Control,
    window: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    idle: usize,
    /// The line of the next character, from 1.
    pub line: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, control: Control) -> Self {
        let (input, window) = (Decoder::new(input), vec![0; WINDOW]);
        Source { input, control, window, start: 0, end: 0, ended: false, idle: 0, line: 1 }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        error_at(self.line, cause)
    }

    pub fn binary(&self) -> Error {
        self.error("this is binary data, not text; save a spreadsheet as CSV")
    }

    /// Says that the text so far has added to a board.
    pub fn progress(&mut self) {
        self.idle = 0;
    }

    /// The bytes that are at hand without waiting.
    pub fn bytes(&self) -> &[u8] {
        &self.window[self.start..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// The next character and its length in bytes.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<(char, usize)>> {
        match self.bytes().first() {
            Some(&byte) if byte.is_ascii() => Ok(Some((byte.into(), 1))),
            _ => self.peek_at(0),
        }
    }

    /// The character that starts `offset` bytes ahead, and its length. The window grows to hold it.
    pub fn peek_at(&mut self, offset: usize) -> Result<Option<(char, usize)>> {
        loop {
            let bytes = &self.bytes()[offset..];
            let bytes = &bytes[..bytes.len().min(4)];
            let valid = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            if let Some(c) = valid {
                return Ok(Some((c, c.len_utf8())));
            } else if bytes.len() == 4 || bytes.iter().any(u8::is_ascii) || !self.refill()? {
                // What is not UTF-8 is most likely Latin-1, whose bytes are their own code points.
                return Ok(self.bytes().get(offset).map(|&byte| (char::from(byte), 1)));
            }
        }
    }

    /// Takes the next character if it is `wanted`.
    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Result<Option<char>> {
        let next = self.peek()?.filter(|&(c, _)| wanted(c));
        Ok(next.map(|(c, length)| {
            self.start += length;
            c
        }))
    }

    /// Goes on to the next line, after the `\n` or `\r` that was just taken.
    pub fn end_line(&mut self, taken: char) -> Result<()> {
        self.take_if(|next| taken == '\r' && next == '\n')?;
        self.line += 1;
        Ok(())
    }

    /// The rest of the line without its end, or the first `most` bytes of it.
    pub fn line_ahead(&mut self, most: usize) -> Result<&[u8]> {
        loop {
            let bytes = &self.bytes()[..most.min(self.end - self.start)];
            let (length, end) = (bytes.len(), memchr::memchr2(b'\n', b'\r', bytes));
            if end.is_some() || length == most || !self.refill()? {
                return Ok(&self.bytes()[..end.unwrap_or(length)]);
            }
        }
    }

    /// Reads more, after the bytes at hand. False at the end of the input.
    fn refill(&mut self) -> Result<bool> {
        let first = self.end == 0 && self.line == 1;
        self.window.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.window.len() < self.end + WINDOW / 2 {
            memory::reserve(&mut self.window, WINDOW)?;
            self.window.resize(self.end + WINDOW, 0);
        }
        while !self.ended {
            self.control.check()?;
            if self.idle > IDLE_LIMIT {
                return Err(self.error("gave up after 16 MiB of text that adds nothing to a board"));
            }
            match self.input.read(&mut self.window[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.end += read;
                    self.idle += read;
                    let binary = first && self.bytes().iter().copied().any(is_binary);
                    return if binary { Err(self.binary()) } else { Ok(true) };
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(false)
    }
}
