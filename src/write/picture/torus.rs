//! A line of attack that wraps round the edges.

use super::canvas::{Point, Tile};
use crate::board::Square;

/// The straight pieces of the shorter way between two squares of a wrapped diagonal, of which
/// `upper` comes first. Each piece but the last ends at an edge, opposite the start of the next.
pub(super) fn pieces([upper, lower]: [Square; 2], board: Tile, n: usize) -> Vec<[Point; 2]> {
    let rows = lower.row - upper.row;
    let across = if (upper.column + rows) % n == lower.column { 1.0 } else { -1.0 };
    let (steps, direction) =
        if 2 * rows <= n { (rows, [across, 1.0]) } else { (n - rows, [-across, -1.0]) };

    // Lengths are whole or half squares, which floating point holds exactly.
    let (side, mut left) = (n as f64, steps as f64);
    let pixel = |[x, y]: Point| [board.x + x / side * board.side, board.y + y / side * board.side];
    let edge = direction.map(|it| if it > 0.0 { side } else { 0.0 });
    let (mut from, mut pieces) = ([upper.column, upper.row].map(|it| it as f64 + 0.5), Vec::new());
    while left > 0.0 {
        let length = (0..2).map(|axis| (edge[axis] - from[axis]).abs()).fold(left, f64::min);
        let to = [0, 1].map(|axis| from[axis] + length * direction[axis]);
        pieces.push([from, to].map(pixel));
        from = [0, 1].map(|axis| if to[axis] == edge[axis] { side - to[axis] } else { to[axis] });
        left -= length;
    }
    pieces
}

#[test]
fn a_line_comes_back_at_the_opposite_edge() {
    let board = Tile { x: 0.0, y: 0.0, side: 16.0 };
    let way = |a: (usize, usize), b: (usize, usize)| pieces([a.into(), b.into()], board, 8);
    assert_eq!(way((2, 7), (3, 0)), [[[15.0, 5.0], [16.0, 6.0]], [[0.0, 6.0], [1.0, 7.0]]]);
    assert_eq!(way((0, 2), (7, 3)), [[[5.0, 1.0], [6.0, 0.0]], [[6.0, 16.0], [7.0, 15.0]]]);
    assert_eq!(way((0, 1), (6, 7))[1], [[2.0, 16.0], [0.0, 14.0]]);
}
