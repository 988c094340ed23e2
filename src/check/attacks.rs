//! Naming the queens that attack each other, on any board.
//!
//! A bit for each line tells that a queen is attacked, but not by whom. So one pass finds the first
//! hundred queens that land on a line already taken, and a second gathers the queens on their
//! lines. That leaves a few hundred at most, to compare pair by pair.

use std::collections::HashSet;

use super::poll;
use crate::bits::BitSet;
use crate::board::{Board, Square};
use crate::control::Control;
use crate::error::Result;
use crate::memory;

const MOST_PAIRS: usize = 100;

/// With more rows than this to each queen, a hash set of lines is smaller than a bit for each.
const SPARSE: usize = 128;

/// The first pairs among `queens`, by the definition. This is also the plain twin of [`find`].
pub(super) fn pairwise(queens: &[Square]) -> Vec<(Square, Square)> {
    let attack = |&(a, b): &(Square, Square)| {
        let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        down == 0 || across == 0 || down == across
    };
    (queens.iter().enumerate())
        .flat_map(|(index, &later)| queens[..index].iter().map(move |&earlier| (earlier, later)))
        .filter(attack)
        .take(MOST_PAIRS)
        .collect()
}

/// The first pairs on a board that has this many `queens`, in linear time.
pub(super) fn find(
    board: &Board,
    queens: usize,
    control: &Control,
) -> Result<Vec<(Square, Square)>> {
    let attacked = if queens < board.n() / SPARSE {
        let mut taken = HashSet::new();
        taken.try_reserve(4 * queens).map_err(|_| memory::refused::<u64>(4 * queens))?;
        first_attacked(board, control, |line| taken.insert(line))?
    } else {
        let mut taken = BitSet::new(6 * board.n() as u64)?;
        first_attacked(board, control, |line| taken.insert(line))?
    };
    Ok(pairwise(&in_line_with(&attacked, board, control)?))
}

/// The row, column and two diagonals of `square`, with all lines numbered together below 6n.
#[inline]
fn lines(n: usize, square: Square) -> [u64; 4] {
    let [n, row, column] = [n, square.row, square.column].map(|number| number as u64);
    [row, n + column, 2 * n + row + column, 5 * n + row - column]
}

/// The first queens that an earlier one attacks. `take` marks a line and tells whether it was free.
fn first_attacked(
    board: &Board,
    control: &Control,
    mut take: impl FnMut(u64) -> bool,
) -> Result<Vec<Square>> {
    let mut attacked = Vec::new();
    for (index, queen) in board.queens().enumerate() {
        poll(control, index)?;
        if lines(board.n(), queen).map(&mut take).contains(&false) {
            attacked.push(queen);
            if attacked.len() == MOST_PAIRS {
                break;
            }
        }
    }
    Ok(attacked)
}

/// The queens, up to the last of `attacked`, that share a line with any of those.
fn in_line_with(attacked: &[Square], board: &Board, control: &Control) -> Result<Vec<Square>> {
    /// A table of this many bits stays in the fastest cache, and spares most of the hashing.
    const FILTER: u64 = 1 << 16;

    let Some(&last) = attacked.last() else { return Ok(Vec::new()) };
    let wanted: HashSet<_> = attacked.iter().flat_map(|&queen| lines(board.n(), queen)).collect();
    let mut filter = BitSet::new(FILTER)?;
    for line in &wanted {
        filter.insert(line % FILTER);
    }
    let is_wanted = |line: &u64| filter.contains(line % FILTER) && wanted.contains(line);
    let mut found = Vec::new();
    for (index, queen) in board.queens().take_while(|&queen| queen <= last).enumerate() {
        poll(control, index)?;
        if lines(board.n(), queen).iter().any(is_wanted) {
            found.push(queen);
        }
    }
    Ok(found)
}
