//! Cuts a line into a label and cells.

use std::ops::Range;

use super::number;
use crate::board::MAX_WEIGHTS;

const SPACES: u8 = b' ';

pub(super) struct Row {
    pub line: u64,
    text: String,
    pub separator: u8,
    /// The empty cells that it starts with.
    pub indent: usize,
    pub label: Option<Range<usize>>,
    /// The cells after the label, up to the last that is not empty.
    cells: Vec<Range<usize>>,
    /// The value of each cell, or NaN.
    pub values: Vec<f64>,
}

impl Row {
    /// Splits `text` at the table's separator, or at its own if none is known.
    pub fn new(line: u64, text: String, separator: Option<u8>) -> Self {
        let separator = match separator {
            // People mix tabs and spaces.
            Some(b'\t' | SPACES) if !has_tabs(&text) => SPACES,
            Some(SPACES) => b'\t',
            Some(separator) => separator,
            None => detect(&text),
        };
        let mut cells = split(&text, separator);
        let indent = cells.iter().take_while(|cell| cell.is_empty()).count();
        cells.drain(..indent);
        let words = cells.iter().map(|cell| &text[cell.clone()]);
        let mut length = words.clone().take_while(|word| is_label(word)).count();
        if separator != SPACES {
            length = length.min(1);
        } else if let Some(last) = words.take(4).position(|word| word.ends_with(':')) {
            length = last + 1;
        }
        let label = cells.drain(..length).reduce(|first, last| first.start..last.end);
        let value = |cell: &Range<usize>| number::parse(&text[cell.clone()]).unwrap_or(f64::NAN);
        let values = cells.iter().map(value).collect();
        Row { line, text, separator, indent, label, cells, values }
    }

    pub fn split_again(self, separator: u8) -> Self {
        Row::new(self.line, self.text, Some(separator))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The number of cells from the start of the line.
    pub fn reach(&self) -> usize {
        self.indent + usize::from(self.label.is_some()) + self.width()
    }

    pub fn cell(&self, column: usize) -> &str {
        &self.text[self.cells[column].clone()]
    }

    pub fn label(&self) -> Option<&str> {
        self.label.clone().map(|label| &self.text[label])
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == SPACES
    }

    pub fn numbers(&self) -> usize {
        self.values.iter().filter(|value| !value.is_nan()).count()
    }

    /// Whether it may be a row of weights, with or without mistakes.
    pub fn has_weights(&self) -> bool {
        self.numbers() > 0 || (0..self.width()).any(|column| number::is_missing(self.cell(column)))
    }

    pub fn is_mostly_numbers(&self) -> bool {
        self.numbers() > 0 && 2 * self.numbers() >= self.width()
    }

    /// The first cell that is not a number.
    pub fn fault(&self) -> Option<usize> {
        self.values.iter().position(|value| value.is_nan())
    }
}

fn is_label(cell: &str) -> bool {
    let is_marked = cell.starts_with('[') || cell.ends_with(':');
    (is_marked || cell.contains(char::is_alphabetic))
        && cell.parse::<f64>().is_err()
        && number::parse(cell).is_none()
        && !number::is_missing(cell)
}

fn detect(text: &str) -> u8 {
    let inner = text.trim_matches([' ', '\t']).trim_end_matches([';', ',', ' ']);
    let parts = |separator| split(inner, separator);
    let numbers = |separator| {
        let cells = parts(separator).into_iter().map(|cell| number::parse(&inner[cell]));
        cells.map(|value| if value.is_some() { 1 } else { -1 }).sum::<isize>()
    };
    let has = |separator| parts(separator).len() > 1;
    if has(b';') {
        b';'
    } else if has_tabs(text) && !inner.contains(",\t") {
        b'\t'
    } else if has(b'|') || inner.starts_with('|') {
        b'|'
    } else if has(b',') && (numbers(SPACES) <= numbers(b',').max(0) || inner.contains(", ")) {
        b','
    } else {
        SPACES
    }
}

/// Whether tabs, and tabs alone, part the numbers. The space in `1 234` parts no cells.
fn has_tabs(text: &str) -> bool {
    let is_two = |cell: &str| {
        let mut words = cell.split_ascii_whitespace();
        let is_group = |word: &str| word.bytes().take_while(u8::is_ascii_digit).count() == 3;
        cell.contains(' ')
            && words.clone().all(|word| number::parse(word).is_some())
            && words.nth(1).is_some_and(|word| !is_group(word))
    };
    text.trim().contains('\t') && !(text.contains(' ') && text.split('\t').any(is_two))
}

/// The cells without their spaces and quotes. It stops soon after the most that a table may have.
fn split(text: &str, separator: u8) -> Vec<Range<usize>> {
    let bytes = text.trim_end_matches([';', ',', '|', ' ', '\t']).as_bytes();
    let is_blank = |byte: u8| byte == b' ' || (byte == b'\t' && separator != b'\t');
    let parts = |byte: u8| byte == separator || (separator == SPACES && byte == b'\t');
    let trim = |Range { mut start, mut end }| {
        start += bytes[start..end].iter().take_while(|&&byte| is_blank(byte)).count();
        end -= bytes[start..end].iter().rev().take_while(|&&byte| is_blank(byte)).count();
        start..end
    };
    let (mut cells, mut at) = (Vec::<Range<usize>>::new(), 0);
    while at < bytes.len() && cells.len() < 2 * MAX_WEIGHTS {
        let start = trim(at..bytes.len()).start;
        let quote = bytes.get(start).filter(|byte| matches!(byte, b'"' | b'\''));
        let close = quote.and_then(|&quote| closing_quote(bytes, start, quote));
        let from = close.unwrap_or(start);
        let end = from + bytes[from..].iter().take_while(|&&byte| !parts(byte)).count();
        let cell = trim(start..end);
        cells.push(if close.is_some_and(|close| close + 1 == cell.end) {
            trim(start + 1..cell.end - 1)
        } else {
            cell
        });
        at = end + 1;
    }
    while cells.pop_if(|cell| Range::is_empty(cell)).is_some() {}
    cells
}

/// The end of the quotation that opens at `start`. Inside it, a quote is written twice.
fn closing_quote(bytes: &[u8], start: usize, quote: u8) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(quote, &bytes[start + 1..]).map(|at| start + 1 + at);
    loop {
        let at = quotes.next()?;
        if bytes.get(at + 1) != Some(&quote) {
            return Some(at);
        }
        quotes.next();
    }
}
