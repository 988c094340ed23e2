//! Boards to text and pictures.

mod chess;
mod colour;
mod colouring;
mod conflicts;
mod digits;
mod format;
mod grid;
mod heat;
mod json;
mod look;
mod losses;
mod picture;
mod regions;
mod shades;
mod terminal;
#[cfg(test)]
mod tests;
mod vector;

use std::io::Write;

pub use format::Format;
pub use look::Look;
pub use picture::{Gallery, Labels, Paper, Style};
pub(crate) use vector::VectorLayout;

use crate::board::{Board, FILES, Puzzle};
use crate::error::{Base, Error, Result};
use crate::runtime::Control;

/// The board as chequered text, or as a dot plot if it is large. A [`Printer`] has the other formats.
///
/// ```
/// let text = queens::draw(&queens::Board::from_columns([1, 3, 0, 2])?)?;
/// assert_eq!(text.matches('♛').count(), 4);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn draw(board: &Board) -> Result<String> {
    let mut text = Vec::new();
    Printer::new(Format::Board).draw(board, &Puzzle::new(board.n())?, &mut text)?;
    Ok(String::from_utf8(text).expect("the format is text"))
}

/// Writes boards in one [`Format`].
///
/// ```
/// use queens::{Board, Format, Printer, Puzzle};
///
/// let mut text = Vec::new();
/// let board = Board::from_columns([1, 3, 0, 2])?;
/// Printer::new(Format::Chess).draw(&board, &Puzzle::new(4)?, &mut text)?;
/// assert_eq!(text, b"b4 d3 a2 c1\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Printer {
    format: Format,
    base: Base,
    colour: bool,
    screen: Screen,
    picture: picture::Options,
    control: Control,
}

/// The room for a drawing, in characters.
#[derive(Clone, Copy, Debug)]
struct Screen {
    columns: usize,
    rows: usize,
}

impl Printer {
    /// Counts from 0, uses no colour, and draws within 210 columns and 72 rows.
    pub fn new(format: Format) -> Self {
        let screen = Screen { columns: 210, rows: 72 };
        Printer {
            format,
            base: Base::Zero,
            colour: false,
            screen,
            picture: picture::Options::default(),
            control: Control::new(),
        }
    }

    /// Where vectors and labels start counting. JSON always counts from 0.
    pub fn base(mut self, base: Base) -> Self {
        self.base = base;
        self
    }

    /// Whether [`Format::Board`] may use ANSI colours.
    pub fn color(mut self, color: bool) -> Self {
        self.colour = color;
        self
    }

    /// The room, in characters, for [`Format::Board`]. A larger board becomes a dot plot.
    pub fn fit(mut self, columns: usize, rows: usize) -> Self {
        self.screen = Screen { columns, rows };
        self
    }

    /// How a picture looks.
    pub fn style(mut self, style: Style) -> Self {
        self.picture.style = style;
        self
    }

    /// The width of a whole picture, from 16 to 10,000 pixels. By default it suits the boards.
    pub fn width(mut self, pixels: usize) -> Self {
        self.picture.width = Some(pixels);
        self
    }

    /// Whether a picture or [`Format::Board`] shades the attacked squares, for up to 256 rows.
    pub fn attacks(mut self, attacks: bool) -> Self {
        self.picture.attacks = attacks;
        self
    }

    /// What a picture calls its rows and columns.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.picture.labels = Some(labels);
        self
    }

    /// How many boards a gallery has in each row, from 1 to 100. By default it is about square.
    pub fn per_row(mut self, boards: usize) -> Self {
        self.picture.per_row = Some(boards);
        self
    }

    /// Whether a picture numbers its boards, from 1.
    pub fn numbered(mut self, numbered: bool) -> Self {
        self.picture.numbered = numbered;
        self
    }

    /// A line of up to 200 characters at the top of a picture, or of each of its pages.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.picture.title = Some(title.into()).filter(|title| !title.trim().is_empty());
        self
    }

    /// Puts a PDF on pages of this size. By default a gallery is on A4, while a single board, or a
    /// gallery with a [`width`](Self::width), is one page that just holds it.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.picture.paper = Some(paper);
        self
    }

    /// Lets the printing of a large board be stopped part of the way through.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Fails if the format holds no board of side `n`, or the options make no picture of one.
    pub fn check_size(&self, n: usize) -> Result<()> {
        let (format, most) = (self.format, self.format.max_size());
        if n > most {
            let others = if format.is_picture() { "png holds" } else { "vector and json hold" };
            return Err(Error::limit(format!(
                "the {format} format holds boards of up to {most} rows, not {n}; {others} any size"
            )));
        }
        let shades = self.picture.attacks && (format.is_picture() || format == Format::Board);
        let has_letters = self.picture.labels == Some(Labels::Chess) && format.is_picture();
        for (applies, what, most) in [
            (shades, "shaded attacks", picture::MAX_DETAILED),
            (has_letters, "chess labels", FILES),
        ] {
            if applies && n > most {
                return Err(Error::limit(format!("{what} are for up to {most} rows, not {n}")));
            }
        }
        if format.is_picture() { self.picture.check(format) } else { Ok(()) }
    }

    fn check_pair(&self, board: &Board, puzzle: &Puzzle) -> Result<()> {
        let (n, m) = (board.n(), puzzle.n());
        if n != m {
            return Err(Error::invalid(format!("the board is {n} x {n}, the puzzle {m} x {m}")));
        }
        self.check_size(n)
    }

    /// Whether its format [is a picture](Format::is_picture).
    #[doc(hidden)]
    pub fn is_picture(&self) -> bool {
        self.format.is_picture()
    }

    /// Writes `board`, with the regions, blocked squares and fixed queens of `puzzle` where the
    /// format can show them. If the format cannot hold the board, nothing is written.
    ///
    /// Small boards are written in small pieces, so `out` should be buffered. A picture is a
    /// whole file; a [`Gallery`] puts several boards in one.
    pub fn draw(&self, board: &Board, puzzle: &Puzzle, out: &mut impl Write) -> Result<()> {
        self.draw_listed(board, puzzle, None, out)
    }

    /// As [`Self::draw`]; JSON also tells how many `copies` the symmetries make of the board.
    pub(crate) fn draw_listed(
        &self,
        board: &Board,
        puzzle: &Puzzle,
        copies: Option<usize>,
        out: &mut impl Write,
    ) -> Result<()> {
        let (n, control) = (board.n(), &self.control);
        self.check_pair(board, puzzle)?;
        match self.format {
            Format::Vector => vector::write(board, &VectorLayout::bare(" ", self.base), self, out),
            Format::Csv => vector::write(board, &VectorLayout::bare(",", self.base), self, out),
            Format::Tsv => vector::write(board, &VectorLayout::bare("\t", self.base), self, out),
            Format::Tuple => vector::write(board, &VectorLayout::tuple(n, self.base), self, out),
            Format::Ascii => grid::ASCII.write(board, puzzle, control, out),
            Format::Dots => grid::DOTS.write(board, puzzle, control, out),
            Format::Matrix => grid::MATRIX.write(board, puzzle, control, out),
            Format::Chess => chess::write_names(board, out),
            Format::Fen => chess::write_fen(board, out),
            Format::Json => json::write(board, puzzle, copies, self, out),
            Format::Board => terminal::write(board, puzzle, self, out),
            Format::Regions => regions::write(board, puzzle, control, out),
            Format::Svg | Format::Png | Format::Tikz | Format::Pdf => {
                let mut gallery = Gallery::new(self)?;
                gallery.add(board, puzzle)?;
                gallery.write(out)
            }
        }
    }

    /// How a solution of side `n` is laid out, if the format writes it as one line of numbers.
    pub(crate) fn vector_layout(&self, n: usize, copies: Option<usize>) -> Option<VectorLayout> {
        match self.format {
            Format::Vector => Some(VectorLayout::bare(" ", self.base)),
            Format::Csv => Some(VectorLayout::bare(",", self.base)),
            Format::Tsv => Some(VectorLayout::bare("\t", self.base)),
            Format::Tuple => Some(VectorLayout::tuple(n, self.base)),
            Format::Json => Some(json::layout(n, copies)),
            _ => None,
        }
    }
}
