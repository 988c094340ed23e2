//! `queens draw`

use itertools::Itertools;
use queens::{Format, Purpose};

use super::formats;
use super::load::{self, Loader};
use super::session::Session;
use crate::args::Draw;
use crate::failure::Result;
use crate::io::input::Input;
use crate::io::source::Source;

pub fn run(session: &Session, options: &Draw) -> Result {
    let sources = Source::boards(&options.boards).into_iter().map(Source::or_size).collect_vec();
    let format = formats::for_boards(session, options.format)?.unwrap_or(Format::Board);
    let puzzle_source = options.puzzle.as_deref().map(Source::puzzle);
    session.open_output(sources.iter().chain(&puzzle_source))?;
    let given = puzzle_source
        .map(|source| load::given_puzzle(session, &options.inputs, &source))
        .transpose()?;
    let printer = formats::start(session, &options.picture, format, sources.len())?;
    let mut noted = Vec::new();
    let mut draw = |Input { name, base, puzzle: entry }| {
        let entry = entry?;
        let (board, puzzle) = (entry.board(), given.as_deref().unwrap_or(&entry));
        session.draw(&printer, board, puzzle, base).map_err(|failure| name.blame(failure))?;
        let mut lost = printer.leaves_out(puzzle);
        lost.retain(|part| !noted.contains(part));
        if !lost.is_empty() {
            session.note(format!("note: {}", printer.name_losses(&lost)));
            noted.extend(lost);
        }
        Ok(())
    };
    let loader = Loader::new(session, &options.inputs, Purpose::Draw, &session.control);
    let loader = if given.is_some() { loader.without_additions() } else { loader };
    let loader = loader.answering(given.clone());
    loader.all(&sources).try_for_each(|input| {
        session.picture.make_room(input.puzzle.is_ok().into())?;
        session.skip_bad_input(draw(input))
    })
}
