//! Cuts a text into the lines of a table. Inside brackets, a line is what the brackets make a row.

use std::io::Read;

use crate::error::Result;
use crate::read::decode::is_binary;
use crate::read::source::Source;
use crate::read::tokens::{Token, classify};

pub(super) struct Lines<R> {
    pub source: Source<R>,
    /// What closes each open bracket.
    brackets: Vec<char>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: Source<R>) -> Self {
        Lines { source, brackets: Vec::new() }
    }

    /// The number and text of the next line that is not empty, a comment or the rule of a frame.
    pub fn next(&mut self) -> Result<Option<(u64, String)>> {
        while self.source.peek()?.is_some() {
            let (mut text, line, nested) = (String::new(), self.source.line, self.is_nested());
            self.read(&mut text)?;
            text.truncate(comment_start(&text));
            if text.contains(char::is_alphanumeric) {
                let text = if nested { text.trim_start().to_owned() } else { text };
                return Ok(Some((line, text)));
            }
        }
        match self.brackets.last() {
            Some(closer) => {
                Err(self.source.error(format!("the table ends without its `{closer}`")))
            }
            None => Ok(None),
        }
    }

    fn is_nested(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// Reads one line, with one spelling for each kind of space, quote, bar and minus.
    fn read(&mut self, text: &mut String) -> Result<()> {
        loop {
            let bytes = self.source.bytes();
            let plain = bytes.iter().take_while(|byte| matches!(byte, b'+'..=b'9' | b' ')).count();
            text.push_str(str::from_utf8(&bytes[..plain]).unwrap_or_default());
            self.source.consume(plain);

            let Some(c) = self.source.take_if(|_| true)? else { return Ok(()) };
            match classify(c) {
                Some(Token::Newline) => {
                    self.source.end_line(c)?;
                    // NumPy wraps long rows, and JSON may give each number a line.
                    if self.brackets.len() < 2 || !text.contains(char::is_alphanumeric) {
                        return Ok(());
                    }
                    text.truncate(comment_start(text));
                    text.push(' ');
                }
                Some(Token::Open(closer)) if self.opens_rows(text, closer)? => {
                    if self.brackets.len() == 8 {
                        return Err(self.source.error("too many brackets for a table"));
                    }
                    self.brackets.push(closer);
                    return Ok(());
                }
                Some(Token::Close(_)) if self.brackets.last() == Some(&c) => {
                    self.brackets.pop();
                    return Ok(());
                }
                // As in `[1 2; 3 4]` and `[| 1, 2 | 3, 4 |]`.
                Some(Token::Separator(';' | '|')) if self.is_nested() => return Ok(()),
                Some(Token::Separator('\t')) if self.is_nested() => text.push(' '),
                Some(Token::Separator(c) | Token::Quote(c)) => text.push(c),
                None if c.is_whitespace() => text.push(' '),
                None => {}
                _ if matches!(c, '−' | '–') => text.push('-'),
                // The full-width signs and digits of East Asian keyboards.
                _ if matches!(c, '＋'..='９') => text.push((c as u32 - 0xfee0) as u8 as char),
                _ if u8::try_from(c).is_ok_and(is_binary) => return Err(self.source.binary()),
                _ => text.push(c),
            }
        }
    }

    /// Whether the bracket after `before` holds rows, and is not part of a title or a label.
    fn opens_rows(&mut self, before: &str, closer: char) -> Result<bool> {
        let tail = before.as_bytes().rchunks(64).next().unwrap_or_default().trim_ascii_end();
        if self.is_nested() {
            // After a number it would cut a row in two, where `(5)` may mean -5.
            return Ok(!tail.iter().any(u8::is_ascii_digit) || tail.ends_with(b":"));
        }
        let leads = [&b"="[..], b":", b"array", b"matrix", b"tensor"];
        let may_open = tail.is_empty() || leads.iter().any(|lead| tail.ends_with(lead));
        let after = self.source.line_ahead(64)?.trim_ascii_start();
        // R calls its rows `[1,]` and its columns `[,1]`.
        let inside = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let rest = after[inside..].strip_prefix(b",").unwrap_or(&after[inside..]);
        let is_label = rest.first() == Some(&(closer as u8));
        let starts = |byte: &u8| !byte.is_ascii_alphabetic() && *byte != b',';
        Ok(may_open && !is_label && after.first().is_none_or(starts))
    }
}

/// Where a comment starts, or else the length. `#` needs a space: `#N/A` is a cell.
fn comment_start(text: &str) -> usize {
    let bytes = text.as_bytes();
    let starts = |&at: &usize| {
        (at == 0 || bytes[at - 1] == b' ')
            && ["# ", "% ", "//"].iter().any(|mark| text[at..].starts_with(mark))
    };
    memchr::memchr3_iter(b'#', b'%', b'/', bytes).find(starts).unwrap_or(text.len())
}
