//! Which queens a drawing marks as wrong, and the lines that show why.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;

use crate::board::{Board, Puzzle, Square};
use crate::error::Result;
use crate::runtime::memory;

/// A board full of queens has several pairs for each square, which no picture could show.
const MOST_PAIRS: usize = 10_000;

pub(super) struct Conflicts {
    /// The queens that are attacked, or stand on a blocked square, in reading order.
    pub at_fault: Vec<Square>,
    /// The two ends of each line of attack, the upper one first.
    pub attacks: Vec<[Square; 2]>,
}

impl Conflicts {
    /// Among `queens`, which are in reading order, under the rules of `puzzle`.
    ///
    /// One line from the first queen of a row, column or plain diagonal to its last covers all
    /// between. Any other attack joins a pair.
    pub(super) fn find(queens: &[Square], puzzle: &Puzzle) -> Result<Self> {
        let geometry = puzzle.geometry();
        let lines = |queen| lines_through(queen, puzzle);
        let is_straight = |(kind, _): (u8, usize)| kind < 2 || geometry.has_plain_diagonals();
        let near = |queen| geometry.near(queen).filter(|it| queens.binary_search(it).is_ok());

        let (mut ends, mut pairs) = (BTreeMap::new(), BTreeSet::new());
        let mut join = |earlier: Square, later: Square| {
            if earlier < later && pairs.len() < MOST_PAIRS {
                pairs.insert([earlier, later]);
            }
        };
        for &queen in queens {
            for line in lines(queen) {
                let [_, last] = ends.entry(line).or_insert([queen; 2]);
                if !is_straight(line) {
                    join(*last, queen);
                }
                *last = queen;
            }
            near(queen).for_each(|other| join(other, queen));
        }
        ends.retain(|_, [first, last]| first != last);

        let mut at_fault = Vec::new();
        for &queen in queens {
            let shares_a_line = lines(queen).iter().any(|line| ends.contains_key(line));
            if shares_a_line || near(queen).next().is_some() || puzzle.is_blocked(queen) {
                memory::push(&mut at_fault, queen)?;
            }
        }
        ends.retain(|&line, _| is_straight(line));
        Ok(Conflicts { at_fault, attacks: ends.into_values().chain(pairs).collect() })
    }
}

/// The squares without a queen that one attacks, in reading order.
pub(super) fn attacked(board: &Board, puzzle: &Puzzle) -> Result<Vec<Square>> {
    let taken = BTreeSet::from_iter(board.queens().flat_map(|queen| lines_through(queen, puzzle)));
    let is_attacked = |&square: &Square| {
        lines_through(square, puzzle).iter().any(|line| taken.contains(line))
            || puzzle.geometry().near(square).any(|near| board.has_queen(near))
    };
    let squares = iproduct!(0..board.n(), 0..board.n()).map(Square::from);
    memory::collect(squares.filter(|&square| !board.has_queen(square)).filter(is_attacked))
}

/// Each by its kind and its number.
fn lines_through(square: Square, puzzle: &Puzzle) -> [(u8, usize); 4] {
    let [first, second] = puzzle.geometry().crossings(square);
    [(0, square.row), (1, square.column), (2, first), (3, second)]
}
