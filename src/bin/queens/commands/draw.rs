//! `queens draw`

use std::ffi::OsString;

use clap::{Args, ValueHint};
use itertools::Itertools;
use queens::{Format, Purpose, Puzzle};

use crate::args::{Inputs, values};
use crate::failure::{Failure, Result};
use crate::input::{Input, Source};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  queens draw 0 4 7 5 2 6 1 3
  queens draw 8 --queen d4 --block 0,0
  queens draw grids.txt --format vector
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
}

impl Draw {
    pub fn run(&self, session: &Session) -> Result {
        let sources = Source::boards(&self.boards).into_iter().map(Source::or_size).collect_vec();
        let format = session.format(self.format)?.unwrap_or(Format::Board);
        session.open_output(&sources)?;
        let printer = session.printer(format);
        let mut warned = false;
        let mut draw = |Input { name, base, puzzle }| {
            let puzzle = puzzle?;
            let printed = printer.print(puzzle.board(), &puzzle, &mut &session.output);
            printed.map_err(|error| name.blame(Failure::of(error, base)))?;
            session.output.end_result();
            if !warned && loses_blocks(format, &puzzle) {
                session.note(format!("note: the {format} format leaves out the blocked squares"));
                warned = true;
            }
            Ok(())
        };
        let loader = self.inputs.loader(session, Purpose::Draw, &session.control);
        loader.all(&sources).try_for_each(|input| session.carry_on(draw(input)))
    }
}

fn loses_blocks(format: Format, puzzle: &Puzzle) -> bool {
    use Format::{Chess, Csv, Fen, Tuple, Vector};
    matches!(format, Vector | Tuple | Csv | Chess | Fen) && super::has_blocks(puzzle)
}
