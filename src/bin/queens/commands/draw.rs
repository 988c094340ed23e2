//! `queens draw`

use std::ffi::OsString;
use std::mem::take;

use clap::{Args, ValueHint};
use itertools::Itertools;
use queens::{Format, Purpose, Puzzle, Style};

use crate::args::{Inputs, values};
use crate::failure::{Failure, Result};
use crate::input::{Input, Source};
use crate::picture::PictureOptions;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  queens draw 0 4 7 5 2 6 1 3
  queens draw 8 --queen d4 --block 0,0
  queens draw grids.txt --format vector
  queens draw 1 3 2 0 -o attack.png
  queens draw answer.txt --puzzle regions.txt
  queens list 6 | queens draw -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// A file, - for standard input, the board itself, or the size of an empty one
    #[arg(value_name = "BOARD", required = true, allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    boards: Vec<OsString>,
    /// Draw the boards on this puzzle's regions, fixed queens and blocked squares
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    puzzle: Option<OsString>,
    /// How to write the boards [default: board]
    #[arg(short, long, value_parser = values::format())]
    format: Option<Format>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Draw {
    pub fn run(&self, session: &Session) -> Result {
        let sources = Source::boards(&self.boards).into_iter().map(Source::or_size).collect_vec();
        let format = session.format(self.format)?.unwrap_or(Format::Board);
        let puzzle_source = self.puzzle.as_deref().map(Source::puzzle);
        session.open_output(sources.iter().chain(&puzzle_source))?;
        let given = puzzle_source.map(|source| self.inputs.puzzle(session, &source)).transpose()?;
        self.picture.apply(session, format, sources.len())?;
        let printer = session.printer(format);
        let mut losses = Losses::new(format, self.picture.style);
        let mut draw = |Input { name, base, puzzle: entry }| {
            let entry = entry?;
            let (board, puzzle) = (entry.board(), given.as_ref().unwrap_or(&entry));
            let printed = if format.is_picture() {
                session.picture.add(board, puzzle, base)
            } else {
                let printed = printer.draw(board, puzzle, &mut &session.output);
                printed.map(|()| session.output.end_result()).map_err(|it| Failure::of(it, base))
            };
            printed.map_err(|failure| name.blame(failure))?;
            if let Some(note) = losses.note(puzzle) {
                session.note(note);
            }
            Ok(())
        };
        let loader = self.inputs.loader(session, Purpose::Draw, &session.control);
        let loader = if given.is_some() { loader.without_additions() } else { loader };
        loader.all(&sources).try_for_each(|input| {
            session.picture.make_room(input.puzzle.is_ok().into())?;
            session.carry_on(draw(input))
        })
    }
}

/// What the output leaves out, and has not been noted yet.
struct Losses {
    output: String,
    blocks: bool,
    regions: bool,
}

impl Losses {
    fn new(format: Format, style: Option<Style>) -> Self {
        use Format::{Ascii, Chess, Csv, Dots, Fen, Matrix, Tuple, Vector};
        let is_gray = style == Some(Style::Gray);
        let output = if is_gray { "gray style".into() } else { format!("{format} format") };
        let blocks = is_gray || matches!(format, Vector | Tuple | Csv | Chess | Fen);
        Losses { output, blocks, regions: blocks || matches!(format, Ascii | Dots | Matrix) }
    }

    fn note(&mut self, puzzle: &Puzzle) -> Option<String> {
        let regions = puzzle.regions().is_some() && take(&mut self.regions);
        let blocks = puzzle.has_blocks() && take(&mut self.blocks);
        let lost = match (regions, blocks) {
            (true, true) => "the regions and the blocked squares",
            (true, false) => "the regions",
            (false, true) => "the blocked squares",
            (false, false) => return None,
        };
        Some(format!("note: the {} leaves out {lost}", self.output))
    }
}

#[test]
fn lost_regions_are_noted_once() {
    let puzzle = Puzzle::from(queens::Regions::new(1, ["A"]).unwrap()).with_block((0, 0)).unwrap();
    let note = |format| Losses::new(format, None).note(&puzzle);
    assert_eq!(note(Format::Ascii).unwrap(), "note: the ascii format leaves out the regions");
    assert_eq!([Format::Board, Format::Json, Format::Svg].map(note), [None, None, None]);
    let mut losses = Losses::new(Format::Svg, Some(Style::Gray));
    let both = "note: the gray style leaves out the regions and the blocked squares";
    assert_eq!([losses.note(&puzzle), losses.note(&puzzle)], [Some(both.into()), None]);
}
