//! A heat map in each format that can hold one.

use std::io::Write;

use itertools::Itertools;

use super::shades::figure;
use super::{Format, Gallery, Printer, terminal};
use crate::board::{HeatMap, Puzzle};
use crate::error::{Error, Result};

impl Printer {
    /// Writes `map`, which is of `puzzle`. [`Format::Vector`] gives a table with its columns lined up,
    /// and so do [`Format::Csv`] and [`Format::Tsv`] in their ways. [`Format::Board`] and the pictures
    /// shade the squares, and show the scale.
    pub fn draw_heat_map(
        &self,
        map: &HeatMap,
        puzzle: &Puzzle,
        out: &mut impl Write,
    ) -> Result<()> {
        self.check_heat_map(puzzle.n())?;
        if map.n() != puzzle.n() {
            return Err(Error::invalid("the heat map is of another size than the puzzle"));
        }
        let figures = || map.values().iter().map(|&value| figure(value, map.is_exact));
        let (separator, width) = match self.format {
            Format::Board => return terminal::write_heat_map(map, puzzle, self, out),
            Format::Csv => (",", 0),
            Format::Tsv => ("\t", 0),
            Format::Vector => (" ", figures().map(|it| it.len()).max().unwrap_or(0)),
            _ => return Gallery::of_heat_map(self, map, puzzle)?.write(out),
        };
        for row in &figures().chunks(map.n().max(1)) {
            self.control.check()?;
            writeln!(out, "{}", row.map(|figure| format!("{figure:>width$}")).format(separator))?;
        }
        Ok(())
    }

    /// Fails unless the format and the options can show a heat map of side `n`.
    #[doc(hidden)]
    pub fn check_heat_map(&self, n: usize) -> Result<()> {
        let (format, options) = (self.format, &self.picture);
        if !(format.is_picture()
            || matches!(format, Format::Vector | Format::Csv | Format::Tsv | Format::Board))
        {
            Err(Error::invalid(format!("the {format} format cannot hold a figure for each square")))
        } else if self.is_gray() || options.attacks || options.numbered {
            Err(Error::invalid(
                "a heat map has shades and a scale of its own, so it takes no gray style, attacks or number",
            ))
        } else {
            self.check_size(n)
        }
    }
}
