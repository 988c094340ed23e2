//! The one tokeniser that every format shares. It drops spaces and comments.

use std::io::Read;

use super::decode::is_binary;
use super::source::Source;
use super::{cell, digits, quote};
use crate::board::MAX_SIZE;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Anything else, up to the next space or token. Its text is [`Tokens::word`].
    Word,
    /// `,`, `;`, a tab, or `|` for any upright line.
    Separator(char),
    /// `:` or `=`.
    Label,
    /// A bracket, named by the one that closes it.
    Open(char),
    Close(char),
    /// `"` or `'`, for the curly ones too.
    Quote(char),
    Newline,
    End,
}

/// What `c` starts, or `None` for a space.
#[inline]
pub(super) fn classify(c: char) -> Option<Token> {
    Some(match c {
        '0'..='9' => Token::Word,
        ',' | ';' | '\t' | '|' => Token::Separator(c),
        '│' | '┃' | '║' => Token::Separator('|'),
        ':' | '=' => Token::Label,
        '(' => Token::Open(')'),
        '[' => Token::Open(']'),
        '{' => Token::Open('}'),
        ')' | ']' | '}' => Token::Close(c),
        '"' | '“' | '”' => Token::Quote('"'),
        '\'' | '‘' | '’' => Token::Quote('\''),
        '\n' | '\r' => Token::Newline,
        // Byte-order marks, invisible characters, and the selectors that follow `♛`.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}' => return None,
        _ if c.is_whitespace() => return None,
        _ => Token::Word,
    })
}

/// Whether `word` has only the characters that frames are drawn with.
pub(super) fn is_frame(word: &str) -> bool {
    word.chars().all(|c| matches!(c, '+' | '-' | '~' | '\u{2500}'..='\u{257f}'))
}

#[derive(Debug)]
pub(super) struct Tokens<R> {
    pub source: Source<R>,
    pub word: String,
    /// The last quotation mark, as it was typed.
    pub quote: char,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: Source<R>) -> Self {
        Tokens { source, word: String::new(), quote: '"' }
    }

    pub fn next(&mut self) -> Result<Token> {
        loop {
            let Some((c, length)) = self.source.peek()? else { return Ok(Token::End) };
            let Some(token) = classify(c) else {
                self.source.consume(length);
                continue;
            };
            if token != Token::Word {
                self.source.consume(length);
                if token == Token::Newline {
                    self.source.end_line(c)?;
                } else if let Token::Quote(_) = token {
                    self.quote = c;
                }
            } else if self.at_comment(c)? {
                self.skip_line()?;
                continue;
            } else {
                self.read_word()?;
            }
            return Ok(token);
        }
    }

    /// The next token, where lines and indentation mean nothing.
    pub fn next_solid(&mut self) -> Result<Token> {
        loop {
            match self.next()? {
                Token::Newline | Token::Separator('\t') => {}
                token => return Ok(token),
            }
        }
    }

    /// Skips to the end of the line, which stays.
    pub fn skip_line(&mut self) -> Result<()> {
        while self.source.take_if(|c| !matches!(c, '\n' | '\r'))?.is_some() {}
        Ok(())
    }

    /// Skips spaces, empty lines and comments, and tells the character that follows.
    pub fn skip_blank(&mut self) -> Result<Option<char>> {
        while let Some((c, length)) = self.source.peek()? {
            match classify(c) {
                None | Some(Token::Separator('\t')) => self.source.consume(length),
                Some(Token::Newline) => drop(self.next()?),
                _ if self.at_comment(c)? => self.skip_line()?,
                _ => return Ok(Some(c)),
            }
        }
        Ok(None)
    }

    #[inline]
    fn at_comment(&mut self, c: char) -> Result<bool> {
        // `#` is also a blocked square, so it needs a letter that no mark or number has.
        let prose = |byte: &u8| byte.is_ascii_alphabetic() && !b"QqXxe".contains(byte);
        Ok(match c {
            '$' | '%' => true,
            '/' => self.source.line_ahead(2)? == b"//",
            '#' => {
                let text = self.source.line_ahead(32)?;
                text.iter().any(prose) && !cell::starts_with_error(text)
            }
            _ => false,
        })
    }

    fn read_word(&mut self) -> Result<()> {
        self.word.clear();
        while let Some(mut c) = self.source.take_if(|c| classify(c) == Some(Token::Word))? {
            if u8::try_from(c).is_ok_and(is_binary) {
                return Err(self.source.binary());
            } else if c == '\\' {
                c = self.unicode_escape()?.unwrap_or(c);
            }
            self.word.push(c);
            // NumPy prints the number 3 in a list as `np.int64(3)`.
            if c == '.' && self.word == "np." {
                return self.unwrap_numpy();
            }
        }
        Ok(())
    }

    fn unwrap_numpy(&mut self) -> Result<()> {
        while let Some(c) = self.source.take_if(|c| c.is_ascii_alphanumeric())? {
            self.word.push(c);
        }
        let number = self.word.contains("int") || self.word.contains("float");
        if number && self.source.take_if(|c| c == '(')?.is_some() {
            self.word.clear();
            while let Some(c) = self.source.take_if(|c| classify(c) == Some(Token::Word))? {
                self.word.push(c);
            }
            self.source.take_if(|c| c == ')')?;
        }
        Ok(())
    }

    /// After a backslash, the character that JSON writes as `\u265b`.
    fn unicode_escape(&mut self) -> Result<Option<char>> {
        let hex = self.source.line_ahead(5)?.strip_prefix(b"u").filter(|hex| hex.len() == 4);
        let code = hex.and_then(|hex| u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok());
        Ok(code.and_then(char::from_u32).inspect(|_| self.source.consume(5)))
    }

    /// Reads into [`Self::word`] the rest of a string that began with `mark`.
    pub fn read_string(&mut self, mark: char) -> Result<()> {
        self.read_until(|c| classify(c) == Some(Token::Quote(mark)))
    }

    /// The same, for a string that a character `closes`.
    pub fn read_until(&mut self, closes: impl Fn(char) -> bool) -> Result<()> {
        self.word.clear();
        let mut escaped = false;
        while let Some(c) = self.source.take_if(|c| !matches!(c, '\n' | '\r'))? {
            if !escaped && closes(c) {
                return Ok(());
            }
            escaped = !escaped && c == '\\';
            self.word.push(c);
        }
        Err(self.source.error(format!("the string {} is never closed", quote(&self.word))))
    }

    /// Just after a number, appends the plain numbers that follow it with the same separator after
    /// each, and returns that separator, with a space for none. Lines end the run unless `wrap`.
    pub fn read_run(&mut self, numbers: &mut Vec<u32>, wrap: bool) -> Result<Option<char>> {
        let bytes = self.source.bytes();
        let (mut length, mut lines, mut separator) = (0, 0, ' ');
        for &byte in bytes.iter().take(8) {
            match byte {
                b',' | b';' | b'\t' if separator == ' ' => separator = byte.into(),
                b'\n' if wrap => lines += 1,
                b'\r' if wrap && bytes.get(length + 1) == Some(&b'\n') => {}
                b' ' => {}
                _ => break,
            }
            length += 1;
        }
        if length == 0 || !bytes.get(length).is_some_and(u8::is_ascii_digit) {
            return Ok(None);
        }
        let before = numbers.len();
        let taken = digits::read_run(&bytes[length..], &bytes[..length], numbers)?;
        self.source.consume(length + taken);
        self.source.line += lines * (1 + numbers.len() - before) as u64;
        Ok(Some(separator))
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

    /// Counts a longer vector as progress, up to the limit.
    pub fn grew_to(&mut self, length: usize) -> Result<()> {
        self.source.progress();
        if length > MAX_SIZE {
            return Err(self.source.error("a vector has at most 1,000,000,000 entries"));
        }
        Ok(())
    }

    /// The error for `token`, which was just read where `wanted` should be.
    pub fn unexpected(&self, token: Token, wanted: &str) -> Error {
        let found = match token {
            Token::Word => quote(&self.word),
            Token::Separator(c) | Token::Close(c) | Token::Quote(c) => format!("`{c}`"),
            Token::Label => "`:` or `=`".into(),
            Token::Open(_) => "an opening bracket".into(),
            Token::Newline => "the end of the line".into(),
            Token::End => "the end of the input".into(),
        };
        self.source.error(format!("expected {wanted}, but found {found}"))
    }
}
