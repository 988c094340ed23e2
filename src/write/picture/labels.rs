//! The numbers above and beside a board, and the margins that they need.

use super::canvas::{Canvas, Point, Tile};
use super::symbols::{DIGIT_PITCH, Symbol};

/// In a smaller tile, labels could not be read.
const LEAST_TILE: f64 = 160.0;

pub(super) struct Labels {
    /// Where the squares go.
    pub board: Tile,
    tile: Tile,
    n: usize,
    first: usize,
    /// The height of a digit, if there is room for any.
    height: Option<f64>,
}

impl Labels {
    /// For a board of side `n`, not 0, whose rows are numbered from `first`.
    pub(super) fn new(tile: Tile, n: usize, first: usize) -> Self {
        let height = (tile.side / (2.2 * n as f64)).clamp(tile.side / 75.0, tile.side / 34.0);
        let height = height.max(9.0);
        let text = length(n - 1 + first, height) + 0.6 * height;
        let height = Some(height).filter(|_| tile.side >= LEAST_TILE && text < tile.side / 6.0);
        let (left, top) = height.map_or((0.0, 0.0), |height| (text, 1.6 * height));
        let edge = height.map_or(tile.side / 24.0, |height| 0.9 * height).max(1.0);
        let room = (tile.side - left.max(top) - 2.0 * edge).floor();
        // Squares of a whole number of pixels are worth a little more margin.
        let even = room - room % n as f64;
        let side = if even >= 0.92 * room { even } else { room };
        let centred = |margin: f64| ((tile.side - side + margin) / 2.0).floor();
        let board = Tile { x: tile.x + centred(left), y: tile.y + centred(top), side };
        Labels { board, tile, n, first, height }
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let Labels { board, tile, n, first, height: Some(height) } = *self else { return };
        let needed = (length(n - 1 + first, height) + 0.7 * height) / (board.side / n as f64);
        let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step =
            steps.into_iter().find(|&step| step as f64 >= needed).map_or(n, |it| it as usize);
        // From a step of 5, the label of the first row has room before the first multiple.
        let opening = Some(first).filter(|_| first > 0 && step >= 5);
        let multiples = (first.next_multiple_of(step)..n + first).step_by(step);
        for number in opening.into_iter().chain(multiples) {
            let [x, y] = board.part(n, number - first, number - first).centre();
            let half = length(number, height) / 2.0;
            if x + half < tile.x + tile.side {
                write(number, [x, board.y - 1.1 * height], height, canvas);
            }
            write(number, [board.x - 0.6 * height - half, y], height, canvas);
        }
    }
}

fn length(number: usize, height: f64) -> f64 {
    f64::from(number.checked_ilog10().unwrap_or(0) + 1) * DIGIT_PITCH * height
}

/// Centres `number` on a point.
fn write(number: usize, [x, y]: Point, height: f64, canvas: &mut impl Canvas) {
    let pitch = DIGIT_PITCH * height;
    let start = x - (length(number, height) - pitch + height) / 2.0;
    for (place, digit) in number.to_string().bytes().enumerate() {
        let tile = Tile { x: start + place as f64 * pitch, y: y - height / 2.0, side: height };
        canvas.stamp(Symbol::Digit(digit - b'0'), std::iter::once(tile));
    }
}
