//! `queens draw`

use std::ffi::OsString;

use clap::{Args, ValueHint};
use itertools::Itertools;
use queens::{Format, Purpose, Style};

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
  queens list 6 | queens draw -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// A file, - for standard input, the board itself, or the size of an empty one
    #[arg(value_name = "BOARD", required = true, allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    boards: Vec<OsString>,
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
        session.open_output(&sources)?;
        self.picture.apply(session, format, sources.len())?;
        let printer = session.printer(format);
        let (lossy, mut warned) = (what_loses_blocks(format, self.picture.style), false);
        let mut draw = |Input { name, base, puzzle }| {
            let puzzle = puzzle?;
            let printed = if format.is_picture() {
                session.picture.add(puzzle.board(), &puzzle, base)
            } else {
                let printed = printer.print(puzzle.board(), &puzzle, &mut &session.output);
                printed.map(|()| session.output.end_result()).map_err(|it| Failure::of(it, base))
            };
            printed.map_err(|failure| name.blame(failure))?;
            if let Some(lossy) = lossy.as_ref().filter(|_| !warned && super::has_blocks(&puzzle)) {
                session.note(format!("note: the {lossy} leaves out the blocked squares"));
                warned = true;
            }
            Ok(())
        };
        let loader = self.inputs.loader(session, Purpose::Draw, &session.control);
        loader.all(&sources).try_for_each(|input| {
            session.picture.make_room(input.puzzle.is_ok().into())?;
            session.carry_on(draw(input))
        })
    }
}

fn what_loses_blocks(format: Format, style: Option<Style>) -> Option<String> {
    use Format::{Chess, Csv, Fen, Tuple, Vector};
    match (format, style) {
        (Vector | Tuple | Csv | Chess | Fen, _) => Some(format!("{format} format")),
        (_, Some(Style::Gray)) => Some("gray style".into()),
        _ => None,
    }
}
