//! The size of a picture, and the place of each board in it.

use super::Style;
use super::canvas::Tile;
use super::sketch::Sketch;
use crate::write::{Format, Printer};

/// Unless a width is asked for, no PNG or gallery is wider than this.
const WIDEST: usize = 4096;
/// The side of a gray picture that has no pixel for each square.
const SUMMARY: usize = 1024;

pub(super) struct Sheet {
    pub width: usize,
    pub height: usize,
    columns: usize,
    tile: usize,
    gap: usize,
}

impl Sheet {
    pub(super) fn new(sketches: &[Sketch], printer: &Printer) -> Self {
        let columns = columns(sketches.len());
        let rows = sketches.len().div_ceil(columns).max(1);
        let n = sketches.iter().map(|sketch| sketch.n).max().unwrap_or(0).max(1);
        let wanted = match (printer.style, columns) {
            (Style::Chess, 1) => (64 * (n.min(100) + 1)).clamp(256, 1100),
            (Style::Chess, _) => (32 * (n.min(100) + 1)).clamp(256, 640),
            (Style::Gray, 1) if n > WIDEST && printer.format == Format::Png => SUMMARY,
            (Style::Gray, 1) => 512_usize.next_multiple_of(n),
            (Style::Gray, _) => 128_usize.next_multiple_of(n).min(SUMMARY),
        };
        let room = printer.width.unwrap_or(WIDEST);
        // Chess tiles have margins of their own.
        let gap = if printer.style == Style::Gray { (room / columns / 16).clamp(1, 8) } else { 0 };
        let span = |tiles: usize, tile: usize| tiles * (tile + gap) - gap;
        let fitted = (room + gap) / columns - gap;
        let tile = match printer.width {
            Some(_) => fitted,
            None if columns == 1 || wanted <= fitted => wanted,
            None if printer.style == Style::Gray && n <= fitted => fitted / n * n,
            None => fitted,
        };
        let width = printer.width.unwrap_or(span(columns, tile));
        Sheet { width, height: span(rows, tile), columns, tile, gap }
    }

    pub(super) fn tile(&self, index: usize) -> Tile {
        let pitch = self.tile + self.gap;
        let spare = self.width + self.gap - self.columns * pitch;
        let (x, y) = (spare / 2 + index % self.columns * pitch, index / self.columns * pitch);
        Tile { x: x as f64, y: y as f64, side: self.tile as f64 }
    }
}

fn columns(boards: usize) -> usize {
    if boards <= 3 { boards.max(1) } else { (boards - 1).isqrt() + 1 }
}

pub(super) fn least_width(boards: usize) -> usize {
    8 * columns(boards)
}

/// The side of the summary of a crowded board, at two pixels a bin, among at least this many
/// `boards`. Later boards have smaller tiles, which bounds the memory of a whole gallery.
pub(super) fn bins(width: Option<usize>, boards: usize) -> usize {
    let room = width.unwrap_or(SUMMARY.min(WIDEST / columns(boards)) * columns(boards));
    (room / columns(boards) / 2).min(2048)
}
