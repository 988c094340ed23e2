//! Sizes and squares as they are typed on a command line.

use super::chess::ChessName;
use super::quote;
use crate::board::{MAX_SIZE, Square};
use crate::error::{Error, Result};
use crate::message::Base;

/// Reads the side of a board: `8`, `1e6`, `2.5e3` or `1_000_000`.
///
/// ```
/// assert_eq!(queens::parse_size("2.5e3")?, 2500);
/// assert!(queens::parse_size("8.5").is_err());
/// # Ok::<(), queens::Error>(())
/// ```
pub fn parse_size(text: &str) -> Result<usize> {
    let shown = quote(text);
    match whole_number(&text.trim().replace('_', "")) {
        Some(n) if n <= MAX_SIZE as u64 => Ok(n as usize),
        Some(_) => Err(Error::limit(format!("a size is at most 1,000,000,000, not {shown}"))),
        None => Err(Error::invalid(format!(
            "{shown} is not a size: give a whole number from 0 to 1,000,000,000, such as 8 or 1e6"
        ))),
    }
}

/// Reads a square of the board of side `n`: `3,4` or `(3, 4)`, as row and column counted from
/// `base`, or a chess name such as `d4` or `Qd4`.
///
/// ```
/// use queens::{Base, Square, parse_square};
///
/// assert_eq!(parse_square("d4", 8, Base::Zero)?, Square::new(4, 3));
/// assert_eq!(parse_square("(5, 4)", 8, Base::One)?, Square::new(4, 3));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn parse_square(text: &str, n: usize, base: Base) -> Result<Square> {
    let text = text.trim();
    if let Some(name) = ChessName::parse(text) {
        return name.on_board(n).map_err(Error::invalid);
    }
    let bare = (text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')))
        .or_else(|| text.strip_prefix('[')?.strip_suffix(']'))
        .unwrap_or(text);
    let number = |digits: &str| digits.trim().parse::<u64>().ok();
    match bare.split_once(',').and_then(|(row, column)| Some([number(row)?, number(column)?])) {
        Some(pair) => square_on_board(pair, n, base).map_err(Error::invalid),
        None => Err(Error::invalid(format!(
            "{} is not a square: give row,column such as 3,4 or a chess name such as d4",
            quote(text)
        ))),
    }
}

/// The square at a row and a column that count from `base`, or why there is none.
pub(super) fn square_on_board(pair: [u64; 2], n: usize, base: Base) -> Result<Square, String> {
    let first = base.offset() as u64;
    let range = first..first + n as u64;
    let [row, column] = pair;
    if range.contains(&row) && range.contains(&column) {
        return Ok(Square::new((row - first) as usize, (column - first) as usize));
    }
    let off = format!("square {row},{column} is off the {n} x {n} board");
    Err(match range.max() {
        Some(last) => format!("{off}, whose rows and columns run from {first} to {last}"),
        None => off,
    })
}

/// The exact value of a decimal such as `12`, `3.0` or `2.5e3`, if it is whole. It saturates.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if whole.is_empty() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let point = whole.len() as i64 + i64::from(exponent.parse::<i32>().ok()?);
    let point = point.max(0) as usize;
    if digits().skip(point).any(|digit| digit != b'0') {
        return None;
    }
    let append = |value: u64, digit| value.saturating_mul(10).saturating_add(u64::from(digit));
    let value = digits().take(point).map(|digit| digit - b'0').fold(0, append);
    let zeros = point.saturating_sub(whole.len() + fraction.len());
    Some(value.saturating_mul(10u64.saturating_pow(zeros as u32)))
}
