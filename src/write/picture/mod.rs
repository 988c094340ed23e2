//! Boards as pictures.
//!
//! Each board is first reduced to a [`Sketch`]. Once all are known, [`Sheet`] gives each a tile,
//! and [`page`] describes them in the few shapes of a [`canvas::Canvas`], which every format draws.

mod axes;
mod canvas;
mod font;
mod heat;
mod inks;
mod options;
mod page;
mod path;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod raster;
mod regions;
mod scene;
mod sheet;
mod sketch;
mod svg;
mod symbols;
mod tikz;
mod torus;

use std::io::Write;

pub(super) use self::options::Options;
pub use self::options::{Labels, Paper, Style};
pub(super) use self::regions::colours as region_colours;
use self::sheet::Sheet;
use self::sketch::Sketch;
use super::shades::Shades;
use super::{Format, Printer};
use crate::board::{Board, HeatMap, Puzzle};
use crate::error::{Error, Result};
use crate::runtime::memory;

/// The largest board of which a picture shows every queen.
pub(super) const MAX_EXACT: usize = 10_000;
/// The largest board whose regions and attacked squares are drawn, which takes a shape for each square.
pub(super) const MAX_DETAILED: usize = 256;
const MAX_BOARDS: usize = 1000;
/// The most memory that a shape takes while the text of a picture grows and is put together.
const SHAPE_BYTES: usize = 200;

/// Up to 1,000 boards in one picture, in reading order.
///
/// ```
/// use queens::{Format, Gallery, Printer, Puzzle};
///
/// let puzzle = Puzzle::new(6)?;
/// let mut gallery = Gallery::new(&Printer::new(Format::Svg).width(600))?;
/// for solution in queens::solutions(&puzzle)? {
///     gallery.add(solution?.board(), &puzzle)?;
/// }
/// let mut picture = Vec::new();
/// gallery.write(&mut picture)?;
/// assert!(picture.starts_with(b"<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gallery {
    printer: Printer,
    sketches: Vec<Sketch>,
    shapes: usize,
}

impl Gallery {
    /// An empty gallery with the options of `printer`, whose format must be a picture.
    pub fn new(printer: &Printer) -> Result<Self> {
        let format = printer.format;
        if !format.is_picture() {
            return Err(Error::invalid(format!(
                "a gallery is svg, png, pdf or tikz, not {format}"
            )));
        }
        printer.picture.check(format)?;
        Ok(Gallery { printer: printer.clone(), sketches: Vec::new(), shapes: 0 })
    }

    pub(super) fn of_heat_map(printer: &Printer, map: &HeatMap, puzzle: &Puzzle) -> Result<Self> {
        let mut gallery = Gallery::new(printer)?;
        gallery.add(puzzle.board(), puzzle)?;
        gallery.sketches[0].heat = Some(Shades::new(map, puzzle, MAX_DETAILED));
        Ok(gallery)
    }

    /// The number of boards so far.
    pub fn len(&self) -> usize {
        self.sketches.len()
    }

    /// Whether there is no board yet.
    pub fn is_empty(&self) -> bool {
        self.sketches.is_empty()
    }

    /// Fails unless there is room for this many `more` boards.
    #[doc(hidden)]
    pub fn check_room(&self, more: usize) -> Result<()> {
        let boards = self.len().saturating_add(more);
        if boards > MAX_BOARDS {
            return Err(Error::limit(format!(
                "a gallery holds up to {MAX_BOARDS} boards, and there are more; \
                 take fewer, or choose a text format"
            )));
        }
        match self.printer.picture.width {
            Some(width) if width < sheet::least_width(boards, &self.printer.picture) => {
                Err(Error::limit(format!(
                    "a width of {width} pixels is too small for {boards} boards or more"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Adds `board`, with the regions, fixed queens and blocked squares of `puzzle`. Of a very large
    /// board only a summary is kept. After an error the gallery is as it was.
    pub fn add(&mut self, board: &Board, puzzle: &Puzzle) -> Result<()> {
        self.check_room(1)?;
        self.printer.check_pair(board, puzzle)?;
        let bins = sheet::bins(self.len() + 1, &self.printer.picture);
        let sketch = Sketch::new(board, puzzle, bins, &self.printer)?;
        let shapes = self.shapes + sketch.shapes();
        if self.printer.format != Format::Png {
            memory::ensure_spare::<[u8; SHAPE_BYTES]>(shapes)?;
        }
        self.sketches.push(sketch);
        self.shapes = shapes;
        Ok(())
    }

    /// Writes the picture, which is blank if there is no board. The printer's control does not
    /// stop this, so that a run that was cut short can still save what it has.
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let Gallery { printer, sketches, .. } = self;
        let sheet = &Sheet::new(sketches, &printer.picture, printer.format);
        let bytes = match printer.format {
            #[cfg(feature = "png")]
            Format::Png => page::draw_all(
                sketches,
                sheet,
                printer,
                raster::Raster::new(sheet, printer.picture.style)?,
            ),
            #[cfg(feature = "pdf")]
            Format::Pdf => page::draw_all(sketches, sheet, printer, pdf::Pdf::new(sheet)),
            Format::Tikz => page::draw_all(sketches, sheet, printer, tikz::Tikz::new(sheet)),
            _ => page::draw_all(sketches, sheet, printer, svg::Svg::new(sheet)),
        };
        Ok(out.write_all(&bytes?)?)
    }
}
