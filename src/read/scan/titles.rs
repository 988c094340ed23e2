//! Words that pass for titles, and are something else.

use crate::read::chess::ChessName;

/// What people call the column that numbers the rows of a table.
const INDEX_NAMES: [&str; 10] =
    ["id", "index", "idx", "no", "nr", "num", "number", "solution", "sol", "board"];

pub(super) fn names_an_index(word: &str) -> bool {
    INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word.trim_end_matches('.')))
}

/// Whether `word` is one slip of the finger from a number or a chess name: `4x`, `dd4`, `4d`, `cl`.
pub(super) fn is_slip(word: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let is_size = word.split_once(['x', 'X', '×']).is_some_and(|(a, b)| is_number(a) && a == b);
    if word.len() > 12 || word.starts_with('#') || is_size {
        return false;
    }
    let is_entry = |text: &str| is_number(text) || ChessName::parse(text).is_some();
    let without = |(at, c): (usize, char)| [&word[..at], &word[at + c.len_utf8()..]].concat();
    word.char_indices().map(without).any(|rest| is_entry(&rest))
        || word.len() <= 2 && is_entry(&word.replace(['l', 'I'], "1"))
        || ["O", "o"].contains(&word)
}
