//! A puzzle of up to 32 rows, as a word for each row.

use super::{Puzzle, Square};

/// The side of the largest board whose rows fit a word.
pub(crate) const MAX_SMALL: usize = 32;

/// For each row, the columns that a solution could use: a fixed queen's own square, and every
/// square that is neither blocked nor attacked.
pub(crate) fn open_columns(puzzle: &Puzzle) -> Vec<u32> {
    let n = puzzle.n();
    assert!(n <= MAX_SMALL);
    let fixed: Vec<Square> = puzzle.board().queens().collect();
    let is_attacked = |square| fixed.iter().any(|&queen| puzzle.geometry().attacks(queen, square));
    let is_open = |square| !puzzle.is_blocked(square) && !is_attacked(square);
    let word = |row| (0..n).map(|c| u32::from(is_open(Square::new(row, c))) << c).sum();
    (0..n).map(word).collect()
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(word: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
