//! The one lexer that every format shares. It drops what is not there for a reader: spaces, comments,
//! frames, terminal colours, Markdown's emphasis and bare tags.

use std::io::Read;

use super::cell::{Cell, is_failed_formula};
use super::digits;
use super::source::Source;
use crate::error::Result;

const WEB_PAGE: &str =
    "this is a web page or other markup, not a board; copy the board from it as plain text";
const BINARY: &str = "this is binary data, not text; save a spreadsheet as CSV";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Plain digits, with no zero in front.
    Number(u32),
    /// Anything else, up to the next space or token. Its text is [`Lexer::word`].
    Word,
    /// The same, from between quotes.
    String,
    /// The same, from square brackets that hold nothing more: `[Q]`, `[ ]`, or R's `[1,]`.
    Boxed,
    /// Either of the quotes around several cells, as in `"1 3 0 2"`.
    Quote,
    /// `,`, `;`, a tab, or `|` for any upright line.
    Separator(u8),
    /// `=`, or `:` for a colon or an arrow.
    Label(char),
    /// A bracket, named by the one that closes it.
    Open(char),
    Close(char),
    Newline,
    End,
}

/// How much of the lexer applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Dialect {
    Boards,
    /// JSON objects and weights, in which a string is one cell whatever it holds.
    Strings,
    /// A solver's log, which has no comments and no markup.
    Log,
}

/// The token that `c` is on its own, `Word` if it is part of one, or `None` for a space.
#[inline]
fn classify(c: char) -> Option<Token> {
    Some(match c {
        '0'..='9' => Token::Word,
        ',' | ';' | '\t' | '|' => Token::Separator(c as u8),
        '，' | '、' => Token::Separator(b','),
        '│' | '┃' | '║' => Token::Separator(b'|'),
        '=' => Token::Label('='),
        ':' | '：' | '→' => Token::Label(':'),
        '(' => Token::Open(')'),
        '[' => Token::Open(']'),
        '{' => Token::Open('}'),
        ')' | ']' | '}' => Token::Close(c),
        '"' | '“' | '”' => Token::Quote,
        '\n' | '\r' => Token::Newline,
        // Frames, Markdown's code, and the Ctrl-Z that ends the files of old DOS editors.
        '\u{2500}'..='\u{257f}' | '`' | '\u{1a}' => return None,
        _ if c.is_whitespace() => return None,
        _ => Token::Word,
    })
}

/// Byte-order marks, invisible characters, and the selectors that follow `♛`.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The straight quote that `c` is, or is the curly form of.
fn straightened(c: char) -> Option<char> {
    match c {
        '"' | '“' | '”' => Some('"'),
        '\'' | '‘' | '’' => Some('\''),
        _ => None,
    }
}

#[derive(Debug)]
pub(super) struct Lexer<R: ?Sized> {
    pub word: String,
    pub dialect: Dialect,
    /// Something other than spaces has passed.
    pub has_text: bool,
    /// The quote or the `*` of an emphasis that is open on this line.
    open_mark: Option<char>,
    pub source: Source<R>,
}

impl<R> Lexer<R> {
    pub fn new(source: Source<R>, dialect: Dialect) -> Self {
        Lexer { word: String::new(), dialect, has_text: false, open_mark: None, source }
    }
}

impl<R: Read + ?Sized> Lexer<R> {
    pub fn next(&mut self) -> Result<Token> {
        loop {
            let Some((c, length)) = self.source.peek()? else { return Ok(Token::End) };
            self.has_text = self.has_text || !c.is_whitespace();
            let token = match classify(c) {
                _ if straightened(c).is_some() => self.read_quote(c, length)?,
                Some(Token::Word) if self.is_comment(c)? => {
                    self.source.skip_line().and(Ok(None))?
                }
                Some(Token::Word) => self.read_word()?,
                Some(Token::Open(']')) if self.read_boxed()? => Some(Token::Boxed),
                token => {
                    self.source.consume(length);
                    token.map(|token| self.complete(token, c)).transpose()?
                }
            };
            if let Some(token) = token {
                return Ok(token);
            }
        }
    }

    /// Takes what belongs to the `token` that started with `c`.
    fn complete(&mut self, token: Token, c: char) -> Result<Token> {
        if token == Token::Newline {
            // On Windows, Python's CSV writer often ends a line with two returns.
            let mut is_ahead = |at, c| self.source.peek_at(at).map(|it| it == Some((c, 1)));
            if c == '\r' && is_ahead(0, '\r')? && is_ahead(1, '\n')? {
                self.source.consume(1);
            }
            self.source.take_if(|next| c == '\r' && next == '\n')?;
            (self.source.line, self.open_mark) = (self.source.line + 1, None);
        } else if let Token::Label(_) = token {
            // `=>`, `:=`, and the smiley `:(`, which opens no bracket.
            self.source.take_if(|next| matches!(next, '>' | '='))?;
            if c == ':' && self.source.line_ahead(3)?.trim_ascii_end() == b"(" {
                self.source.consume(1);
            }
        }
        Ok(token)
    }

    /// These signs are also cells of grids, so they need words after them to start a comment.
    #[inline]
    fn is_comment(&mut self, c: char) -> Result<bool> {
        if !matches!(c, '#' | '$' | '%' | '/') || self.dialect == Dialect::Log {
            return Ok(false);
        }
        let text = self.source.line_ahead(64)?;
        let text = &text[..memchr::memchr(0x1b, text).unwrap_or(text.len())];
        let letters = |text: &[u8]| text.iter().take_while(|it| it.is_ascii_alphanumeric()).count();
        let is_colour = letters(&text[1..]) == 6 && text[1..7].iter().all(u8::is_ascii_hexdigit);
        let is_prose = |byte: &u8| byte.is_ascii_alphabetic() && !b"QqXxe".contains(byte);
        Ok(match (c, text.get(1)) {
            ('/', next) => next == Some(&b'/'),
            (_, Some(b'0'..=b'9')) => false,
            ('#', _) => text.iter().any(is_prose) && !is_colour && !is_failed_formula(text),
            _ => text.len() == 1 || text.iter().any(|it| is_prose(it) || matches!(it, b'2'..=b'9')),
        })
    }

    /// `None` if there was only markup.
    fn read_word(&mut self) -> Result<Option<Token>> {
        self.word.clear();
        while let Some((c, length)) = self.source.peek()? {
            if !c.is_ascii_alphanumeric() {
                if c == '-' && self.source.line_ahead(2)? == b"->" {
                    if self.word.is_empty() {
                        self.source.consume(2);
                        return Ok(Some(Token::Label(':')));
                    }
                    break;
                } else if c == ':' && self.source.line_ahead(3)? == b"://" {
                    self.read_while(|c| c.is_ascii_graphic() && !"\"'<>()[],;".contains(c))?;
                    break;
                } else if self.skip_markup(c, length)? {
                    continue;
                } else if classify(c) != Some(Token::Word) || self.closes_quote(c) {
                    break;
                } else if c.is_ascii_control() {
                    return Err(self.source.error(BINARY));
                }
            }
            self.source.consume(length);
            // East Asian keyboards have full-width signs and digits.
            self.word.push(if matches!(c, '＋'..='９') {
                (c as u32 - 0xfee0) as u8 as char
            } else {
                c
            });
        }
        // NumPy prints the number 3 in a list as `np.int64(3)`.
        let is_numpy = ["np.int", "np.uint", "np.float"].iter().any(|it| self.word.starts_with(it));
        if is_numpy && self.source.take_if(|c| c == '(')?.is_some() {
            self.word.clear();
            self.read_while(|c| classify(c) == Some(Token::Word))?;
            self.source.take_if(|c| c == ')')?;
        }
        let is_plain = matches!(self.word.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
        let number = self.word.parse().ok().filter(|_| is_plain && self.word.len() < 10);
        Ok((!self.word.is_empty()).then_some(number.map_or(Token::Word, Token::Number)))
    }

    fn read_while(&mut self, is_part: fn(char) -> bool) -> Result<()> {
        while let Some(c) = self.source.take_if(is_part)? {
            self.word.push(c);
        }
        Ok(())
    }

    /// Skips the markup that starts with `c`, and tells whether there was any.
    fn skip_markup(&mut self, c: char, length: usize) -> Result<bool> {
        let length = match c {
            _ if is_invisible(c) => length,
            '\u{1b}' => {
                let text = self.source.line_ahead(32)?;
                text.iter().position(u8::is_ascii_alphabetic).map_or(1, |end| end + 1)
            }
            '*' => self.emphasis_length()?,
            '<' if self.dialect != Dialect::Log => self.tag_length()?,
            _ => 0,
        };
        self.source.consume(length);
        Ok(length > 0)
    }

    /// `**Q**` may be a row of a grid, so only stars around words or numbers are dropped here.
    fn emphasis_length(&mut self) -> Result<usize> {
        if self.source.line_ahead(2)? != b"**" {
            return Ok(0);
        } else if self.open_mark.take_if(|mark| *mark == '*').is_some() {
            return Ok(2);
        } else if !self.word.is_empty() || self.open_mark.is_some() {
            return Ok(0);
        }
        let text = &self.source.line_ahead(1024)?[2..];
        let inside = memchr::memmem::find(text, b"**").map_or(&[][..], |end| &text[..end]);
        let is_text = inside.iter().filter(|byte| byte.is_ascii_alphanumeric()).count() > 1
            && !inside.iter().all(|byte| b"Qq*".contains(byte));
        self.open_mark = is_text.then_some('*');
        Ok(if is_text { 2 } else { 0 })
    }

    /// A tag such as `<pre>` only wraps a board, but one with attributes belongs to a web page.
    fn tag_length(&mut self) -> Result<usize> {
        let text = self.source.line_ahead(256)?;
        let end = memchr::memchr(b'>', text);
        let tag = String::from_utf8_lossy(&text[1..end.unwrap_or(text.len())]).to_lowercase();
        let name = tag.trim_matches('/').split(' ').next().unwrap_or_default();
        let is_name = name.starts_with(|c: char| c.is_ascii_lowercase() && c != 'q')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_bare = !tag.contains('=') || ["pre", "code"].contains(&name);
        let has_attributes = is_name && !is_bare && tag.contains('"');
        if has_attributes || ["script", "style", "!doctype"].contains(&name) {
            return Err(self.source.error(WEB_PAGE));
        }
        Ok(end.filter(|_| is_name && is_bare).map_or(0, |end| end + 1))
    }

    fn read_boxed(&mut self) -> Result<bool> {
        let text = &self.source.line_ahead(12)?[1..];
        let Some(end) = memchr::memchr(b']', text).filter(|&end| end > 0) else { return Ok(false) };
        let is_r_label = text[..end].iter().filter(|byte| !byte.is_ascii_digit()).eq(b",");
        let word = String::from_utf8_lossy(&text[..end]);
        let word = word.trim_matches([' ', ',']);
        let is_cells = word.contains(|c| classify(c) != Some(Token::Word) || c == '\'');
        if is_cells || self.dialect != Dialect::Boards && !is_r_label {
            return Ok(false);
        }
        // R's `[,1]` heads a column, and must not pass for an entry.
        self.word = if text[0] == b',' { format!("V{word}") } else { word.into() };
        self.source.consume(end + 2);
        Ok(true)
    }

    fn closes_quote(&self, c: char) -> bool {
        self.open_mark.is_some() && straightened(c) == self.open_mark
    }

    /// Reads a string as one cell, unless it holds several. A quote that is never closed is dropped.
    fn read_quote(&mut self, opener: char, length: usize) -> Result<Option<Token>> {
        self.source.consume(length);
        if self.closes_quote(opener) {
            self.open_mark = None;
            return Ok(Some(Token::Quote));
        }
        let Some(length) = self.peek_string(opener)? else { return Ok(None) };
        let is_cells = self.word.contains(|c| classify(c) != Some(Token::Word))
            && !self.word.trim().is_empty()
            && !self.word.split([' ', ',']).all(|it| it.len() > 2 && Cell::Word(it).is_prose());
        if is_cells && self.dialect == Dialect::Boards {
            self.open_mark = straightened(opener);
            return Ok(Some(Token::Quote));
        }
        if self.word.contains('\\') {
            self.word =
                serde_json::from_str(&format!("\"{}\"", self.word)).unwrap_or(self.word.clone());
        }
        self.word.retain(|c| !is_invisible(c) && c != '\0');
        self.source.consume(length);
        Ok(Some(Token::String))
    }

    /// Copies the rest of a string into [`Self::word`], and returns its length with the last quote.
    fn peek_string(&mut self, opener: char) -> Result<Option<usize>> {
        self.word.clear();
        // Between straight quotes, a curly one is text.
        let closes =
            |c| c == opener || !opener.is_ascii() && straightened(c) == straightened(opener);
        let (mut offset, mut is_escaped) = (0, false);
        while let Some((c, length)) = self.source.peek_at(offset)? {
            offset += length;
            if matches!(c, '\n' | '\r') {
                break;
            } else if closes(c) && !is_escaped {
                // CSV writes a quote in a string twice.
                if self.word.is_empty() || self.source.peek_at(offset)? != Some((c, length)) {
                    return Ok(Some(offset));
                }
                offset += length;
            }
            is_escaped = !is_escaped && c == '\\';
            self.word.push(c);
        }
        Ok(None)
    }

    /// Just after a number, appends the plain numbers that follow it with `separator` around each.
    /// Tells whether it took anything. Lines end the run unless it may `wrap`.
    pub fn read_run(&mut self, numbers: &mut Vec<u32>, separator: u8, wrap: bool) -> Result<bool> {
        let bytes = self.source.bytes();
        let (mut length, mut lines, mut found) = (0, 0, b' ');
        for &byte in bytes.iter().take(8) {
            match byte {
                b',' | b';' | b'\t' if found == b' ' => found = byte,
                b'\n' if wrap => lines += 1,
                b'\r' if wrap && bytes.get(length + 1) == Some(&b'\n') => {}
                b' ' => {}
                _ => break,
            }
            length += 1;
        }
        if length == 0 || found != separator {
            return Ok(false);
        }
        let before = numbers.len();
        let taken = digits::read_run(&bytes[length..], &bytes[..length], numbers)?;
        if taken > 0 {
            // The last separator stays, for the lexer to see.
            self.source.consume(taken);
            self.source.line += lines * (numbers.len() - before) as u64;
        }
        Ok(taken > 0)
    }

    /// At the start of a line, appends the plain numbers that have a line each.
    pub fn read_column(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        for newline in [&b"\n"[..], b"\r\n"] {
            let before = numbers.len();
            let taken = digits::read_run(self.source.bytes(), newline, numbers)?;
            self.source.consume(taken);
            self.source.line += (numbers.len() - before) as u64;
        }
        Ok(())
    }
}
