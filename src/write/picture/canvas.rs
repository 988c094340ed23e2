//! The shapes that a picture is made of. Lengths are in pixels, from the top left.

use super::symbols::Symbol;
use crate::error::Result;

/// `[x, y]`.
pub(super) type Point = [f64; 2];

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub u32);

impl Colour {
    pub(super) const BLACK: Colour = Colour(0x000000);
    pub(super) const WHITE: Colour = Colour(0xffffff);
    pub(super) const INK: Colour = Colour(0x24201e);
    pub(super) const RED: Colour = Colour(0xd01c1c);
    pub(super) const BLUE: Colour = Colour(0x2563c9);
    pub(super) const SLATE: Colour = Colour(0x565b63);

    pub(super) fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The colour that lies `share` of the way to `other`.
    pub(super) fn towards(self, other: Colour, share: f64) -> Colour {
        let mix = |(from, to)| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round();
        let channels = self.channels().into_iter().zip(other.channels()).map(mix);
        Colour(channels.fold(0, |colour, channel| colour << 8 | channel as u32))
    }
}

/// An upright square, by its top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub x: f64,
    pub y: f64,
    pub side: f64,
}

impl Tile {
    /// One of the `n` x `n` equal parts.
    pub(super) fn part(self, n: usize, row: usize, column: usize) -> Tile {
        let side = self.side / n as f64;
        Tile { x: self.x + column as f64 * side, y: self.y + row as f64 * side, side }
    }

    pub(super) fn centre(self) -> Point {
        [self.x + self.side / 2.0, self.y + self.side / 2.0]
    }

    /// The tile of another side with the same centre.
    pub(super) fn resized(self, side: f64) -> Tile {
        let shift = (self.side - side) / 2.0;
        Tile { x: self.x + shift, y: self.y + shift, side }
    }
}

/// Later shapes cover earlier ones.
pub(super) trait Canvas {
    fn background(&mut self, colour: Colour);

    /// Squares with sharp edges.
    fn fill(&mut self, colour: Colour, tiles: impl Iterator<Item = Tile>);

    /// The parts of an `n` x `n` board whose row + column has the parity of n - 1, as a1 does.
    fn chequer(&mut self, colour: Colour, board: Tile, n: usize);

    /// Straight lines with round ends.
    fn lines(&mut self, colour: Colour, width: f64, ends: impl Iterator<Item = [Point; 2]>);

    /// A copy of `symbol` in each tile.
    fn stamp(&mut self, symbol: Symbol, tiles: impl Iterator<Item = Tile>);

    /// The bytes of the file.
    fn finish(self) -> Result<Vec<u8>>;
}
