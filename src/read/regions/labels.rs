//! Numbers or letters that count along the rows or the columns.

use super::line::Line;

/// The place of a label in its order: `3`, `3.`, `V3` and `c` are all third.
fn ordinal(label: &str) -> Option<u32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(letter & 31)),
        _ => label.trim_start_matches(char::is_alphabetic).trim_end_matches('.').parse().ok(),
    }
}

/// Whether the first words of two lines count up or down by one.
pub(super) fn count_on(above: &Line, below: &Line) -> bool {
    let place = |line: &Line| line.words().next().and_then(ordinal);
    place(above).zip(place(below)).is_some_and(|(a, b)| a.abs_diff(b) == 1)
}

/// How many columns `line` labels, with or without a word in the corner.
pub(super) fn labelled_columns(line: &Line) -> Option<usize> {
    (0..2).find_map(|corner| {
        let mut places = line.cells(0).skip(corner).map(ordinal);
        let first = places.next().flatten().filter(|&first| first <= 1)?;
        let counts_up = places.zip(first + 1..).all(|(place, next)| place == Some(next));
        counts_up.then(|| line.cells(0).count() - corner).filter(|&n| n > 1)
    })
}
