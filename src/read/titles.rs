//! Lines that pass for titles or cells, and are something else.

use super::argument::ChessName;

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

/// The length of the number and the tab that `cat -n` puts before a line.
pub(super) fn line_number(line: &[u8]) -> Option<usize> {
    let tab = memchr::memchr(b'\t', line).filter(|&tab| tab >= 6)?;
    let digits = line[..tab].trim_ascii_start();
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(tab + 1)
}

/// Whether a text that starts with `line` went through `cat -n`, and is no table of padded cells.
pub(super) fn starts_numbering(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"     1\t");
    rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(b"    "))
}
