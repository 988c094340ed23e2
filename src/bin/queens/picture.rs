//! The options for pictures, and the one picture that gathers the boards of a run.

use std::sync::Mutex;

use clap::Args;
use queens::internal::lock;
use queens::{Base, Board, Format, Gallery, Puzzle, Style};

use crate::args::values;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Picture options (svg and png)")]
pub struct PictureOptions {
    /// A labelled chessboard, or the 0/1 matrix as white on black [default: chess]
    #[arg(long, value_parser = values::one_of(Style::all()))]
    pub style: Option<Style>,
    /// The width of the whole picture, from 16 to 10000 [default: to suit the boards]
    #[arg(long, value_name = "PIXELS", value_parser = pixels, allow_negative_numbers = true)]
    width: Option<usize>,
}

fn pixels(text: &str) -> Result<usize, &'static str> {
    let pixels = values::number(text.trim_end_matches("px")).ok();
    pixels.and_then(|it| it.try_into().ok()).ok_or("give a whole number of pixels, such as 800")
}

impl PictureOptions {
    /// Starts the session's picture, for at least this many `boards`, if `format` is one.
    pub fn apply(&self, session: &Session, format: Format, boards: usize) -> Result {
        if !format.is_picture() {
            let given = self.style.map(|_| "--style").or(self.width.map(|_| "--width"));
            let advice = "add -o FILE.svg, -o FILE.png or --format svg";
            let refusal = |option| format!("{option} is for pictures, not {format}; {advice}");
            return given.map_or(Ok(()), |option| Err(Failure::bad(refusal(option))));
        }
        if format == Format::Png && session.output.is_terminal() {
            return Err(Failure::bad("a terminal cannot show a PNG; save it with -o FILE.png"));
        }
        let printer = session.printer(format).style(self.style.unwrap_or_default());
        let printer = self.width.into_iter().fold(printer, queens::Printer::width);
        let gallery = Gallery::new(&printer).map_err(Failure::bad)?;
        *lock(&session.picture.0) = Some(gallery);
        session.picture.make_room(boards)
    }
}

/// Shared, so that the supervisor can save the boards of a run that was stopped.
#[derive(Default)]
pub struct Picture(Mutex<Option<Gallery>>);

impl Picture {
    /// Gives up the whole picture unless it has room for this many `more` boards.
    pub fn make_room(&self, more: usize) -> Result {
        let mut gallery = lock(&self.0);
        let room = gallery.as_ref().map_or(Ok(()), |gallery| gallery.check_room(more));
        room.inspect_err(|_| *gallery = None).map_err(Failure::bad)
    }

    pub fn add(&self, board: &Board, puzzle: &Puzzle, base: Base) -> Result {
        self.make_room(1)?;
        let added = lock(&self.0).as_mut().map_or(Ok(()), |gallery| gallery.add(board, puzzle));
        added.map_err(|error| Failure::of(error, base))
    }

    /// Writes the picture, unless it has no board or has been written.
    pub fn finish(&self, output: &Output) -> Result {
        self.write_if(output, |gallery| !gallery.is_empty())
    }

    /// Writes the picture, though it may be blank.
    pub fn finish_even_if_blank(&self, output: &Output) -> Result {
        self.write_if(output, |_| true)
    }

    fn write_if(&self, mut output: &Output, wanted: impl Fn(&Gallery) -> bool) -> Result {
        // The lock is held to the end, so that a second caller waits for the whole picture.
        let mut gallery = lock(&self.0);
        if let Some(gallery) = gallery.take().filter(wanted) {
            gallery.write(&mut output).map_err(|error| Failure::of(error, Base::Zero))?;
            output.end_result();
        }
        Ok(())
    }
}
