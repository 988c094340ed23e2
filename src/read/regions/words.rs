//! What a single word may be.

use crate::read::cell;

/// Letters and digits, as in `A`, `12` and `light blue`, or a coloured shape.
pub(super) fn is_name(cell: &str) -> bool {
    let shape = |c| matches!(c, '⬛' | '⬜' | '⚪' | '⚫' | '❤' | '\u{1f300}'..='\u{1faff}');
    cell.starts_with(|c: char| c.is_alphanumeric() || shape(c))
}

/// Whether a grid of queens can hold it.
pub(super) fn is_mark(cell: &str) -> bool {
    cell.is_empty() || cell::from_word(cell).is_some_and(|cell| cell::fit_a_grid(&[cell]))
}

/// Whether a vector or a grid can hold it.
pub(super) fn is_entry(cell: &str) -> bool {
    cell::from_word(cell).is_some()
}

/// Whether it is written in digits alone.
pub(super) fn is_plain_number(cell: &str) -> bool {
    cell.parse::<u32>().is_ok()
}

/// Whether it may be a word of a language.
pub(super) fn is_word(word: &str) -> bool {
    word.len() > 2 && word.chars().all(char::is_alphabetic)
}

pub(super) fn is_long(cell: &str) -> bool {
    cell.chars().nth(1).is_some()
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

/// The text that a JSON string stands for.
pub(super) fn unescape(text: &str) -> Option<String> {
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match escape.bytes().next()? {
            b'u' => (u16::from_str_radix(escape.get(1..5)?, 16).ok()?, 5),
            b'b' => (8, 1),
            b't' => (9, 1),
            b'n' => (10, 1),
            b'f' => (12, 1),
            b'r' => (13, 1),
            byte @ (b'"' | b'\'' | b'\\' | b'/') => (byte.into(), 1),
            _ => return None,
        };
        units.push(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16(&units).ok()
}
