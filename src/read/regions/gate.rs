//! The first look at a line, which keeps long files of vectors and grids off the look ahead.

use crate::read::options::{Form, Reader};
use crate::read::row::Gap;

/// What the scanner has met so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::read) enum Before {
    #[default]
    Nothing,
    /// What may be an entry of a vector that is written downwards.
    Number,
    /// Any other row of cells.
    Cells,
    /// A whole board, or a rule.
    Other,
}

/// Whether a line that starts with `text` is worth a closer look.
pub(in crate::read) fn may_start(text: &[u8], before: Before, gap: Gap, options: &Reader) -> bool {
    if let Some(form) = options.form {
        return form == Form::Regions;
    }
    // Directly below a row, only letters can start something new.
    if gap == Gap::Line && matches!(before, Before::Number | Before::Cells) {
        return text.first().is_some_and(u8::is_ascii_alphabetic)
            && !text.iter().any(|byte| byte.is_ascii_digit() || b".-_".contains(byte));
    }
    let is_empty = |byte: &u8| matches!(byte, b'.' | b'-' | b'_');
    let in_grid = |byte: &u8| is_empty(byte) || matches!(byte, b'Q' | b'q' | b'#' | b' ');
    if text.iter().all(in_grid) && text.iter().any(is_empty) {
        return false;
    }
    if text.iter().any(|byte| byte.is_ascii_alphabetic() || b"\"'|".contains(byte) || *byte > 127) {
        return true;
    }
    // Digits that are written together, the labels of columns, or the start of a list.
    let mut numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [None, ..] => text.contains(&b'['),
        [_, _, None] => before != Before::Number || gap == Gap::Break,
        [Some(b"0"), Some(b"1"), Some(b"2")] | [Some(b"1"), Some(b"2"), Some(b"3")] => true,
        _ => false,
    }
}
