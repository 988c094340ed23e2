//! Gets the puzzles and the weights that the options name.

use std::ffi::OsString;
use std::sync::Arc;

use itertools::Itertools;
use queens::internal::Objective;
use queens::{Base, Control, Purpose, Puzzle, Reader, Square, parse_square};

use super::session::Session;
use crate::args::{Additions, Goal, Inputs, Reading};
use crate::failure::{Failure, Result};
use crate::io::input::{Input, Name, read_puzzles, read_weights};
use crate::io::source::Source;

/// Reads sources, and applies `--queen`, `--block` and `--rules` to what they hold.
pub struct Loader<'a> {
    session: &'a Session<'a>,
    reader: Reader,
    size: Option<usize>,
    additions: Option<&'a Additions>,
}

impl<'a> Loader<'a> {
    pub fn new(
        session: &'a Session,
        inputs: &'a Inputs,
        purpose: Purpose,
        control: &Control,
    ) -> Self {
        let reader = reader(session, inputs.reading, purpose, control);
        Loader { session, reader, size: inputs.reading.size, additions: Some(&inputs.additions) }
    }

    /// For boards that are held to a puzzle: `--queen`, `--block` and `--rules` describe that.
    pub fn without_additions(self) -> Self {
        Loader { additions: None, ..self }
    }

    /// For texts that answer this puzzle, if there is one.
    pub fn answering(self, puzzle: Option<Arc<Puzzle>>) -> Self {
        Loader { reader: puzzle.into_iter().fold(self.reader, Reader::puzzle), ..self }
    }

    /// Every input of every source, read only as it is needed.
    pub fn all<'s>(&'s self, sources: &'s [Source]) -> impl Iterator<Item = Input> + Send + 's {
        let (session, note) = (self.session, |words| self.session.note(words));
        sources.iter().flat_map(move |source| {
            let inputs = read_puzzles(source, &self.reader, session.base(), &session.output, note);
            inputs.map(|Input { name, base, puzzle }| {
                let puzzle = puzzle.and_then(|puzzle| self.apply_options(puzzle, source, &name));
                Input { name, base, puzzle }
            })
        })
    }

    /// The puzzle of a source that must hold exactly one.
    pub fn only(&self, source: &Source) -> Result<(Name, Base, Puzzle)> {
        self.only_among(std::slice::from_ref(source), &source.name())
    }

    /// The same for all the sources that one `argument` stands for, such as the files of a folder.
    pub fn only_among(&self, sources: &[Source], argument: &str) -> Result<(Name, Base, Puzzle)> {
        let unpack = |input: Input| input.puzzle.map(|puzzle| (input.name, input.base, puzzle));
        let inputs: Vec<_> = self.all(sources).take(2).map(unpack).try_collect()?;
        inputs.into_iter().exactly_one().map_err(|_| {
            Failure::bad(format!("{argument} holds more than one puzzle; one is needed"))
        })
    }

    fn apply_options(&self, puzzle: Puzzle, source: &Source, name: &Name) -> Result<Puzzle> {
        // The reader holds a text to `--size`, but never sees an open board.
        if let (Source::Size(_), Some(size)) = (source, self.size)
            && size != puzzle.n()
        {
            let n = puzzle.n();
            return Err(Failure::bad(format!("the size is {n}, but --size says {size}")));
        }
        let Some(additions) = self.additions else { return Ok(puzzle) };
        apply_additions(additions, puzzle, self.session.base()).map_err(|it| name.blame(it))
    }
}

pub fn reader(session: &Session, options: Reading, purpose: Purpose, control: &Control) -> Reader {
    let reader = Reader::new().purpose(purpose).control(control.clone());
    let reader = options.form.into_iter().fold(reader, Reader::form);
    let reader = options.mark.into_iter().fold(reader, Reader::mark);
    let reader = options.size.into_iter().fold(reader, Reader::size);
    let reader = options.diagonals.into_iter().fold(reader, Reader::diagonals);
    session.options.base.into_iter().fold(reader, Reader::base)
}

pub fn apply_additions(additions: &Additions, puzzle: Puzzle, base: Base) -> Result<Puzzle> {
    let puzzle = additions.rules.into_iter().try_fold(puzzle, Puzzle::with_rules);
    let puzzle = puzzle.map_err(|error| Failure::bad(error).about("--rules"))?;
    let (n, failure) = (puzzle.n(), |error| Failure::of(error, base));
    let (queens, blocks) = (
        squares("--queen", &additions.queens, n, base)?,
        squares("--block", &additions.blocks, n, base)?,
    );
    puzzle.with_queens(queens).and_then(|puzzle| puzzle.with_blocks(blocks)).map_err(failure)
}

/// The squares that the `words` of an `option` name, on a board of side `n`.
pub fn squares(option: &str, words: &[String], n: usize, base: Base) -> Result<Vec<Square>> {
    let squares = words.iter().map(|word| parse_square(word, n, base));
    squares.collect::<Result<_, _>>().map_err(|error| Failure::of(error, base).about(option))
}

/// The puzzle of `--puzzle`, which `--as` does not describe.
pub fn given_puzzle(session: &Session, inputs: &Inputs, source: &Source) -> Result<Arc<Puzzle>> {
    let reading = Reading { form: None, ..inputs.reading };
    let inputs = Inputs { reading, additions: inputs.additions.clone() };
    let loader = Loader::new(session, &inputs, Purpose::Solve, &session.control);
    loader.only(source).map(|(_, _, puzzle)| Arc::new(puzzle))
}

/// Where the weights come from. It is an input, which the output must not replace.
pub fn weights_source(goal: &Goal) -> Option<Source> {
    goal.weights().map(|path| Source::file(path.as_os_str()))
}

/// Reads the weights, if there are any.
pub fn objective(session: &Session, goal: &Goal) -> Result<Option<Objective>> {
    let Some(source) = weights_source(goal) else { return Ok(None) };
    let reader = Reader::new().base(session.base()).control(session.control.clone());
    let weights = read_weights(&source, &reader, session.base(), |words| session.note(words))?;
    Ok(Some(Objective { weights, maximize: goal.is_maximize() }))
}

/// Reads the weights, and turns the PUZZLE arguments into sources. Where there is none, the
/// weights give the size.
pub fn objective_and_sources(
    session: &Session,
    goal: &Goal,
    puzzles: &[OsString],
) -> Result<(Option<Objective>, Vec<Source>)> {
    let mut sources: Vec<_> = puzzles.iter().flat_map(|word| Source::puzzles(word)).collect();
    if weights_source(goal) == Some(Source::Stdin) && sources.contains(&Source::Stdin) {
        return Err(Failure::bad("standard input can hold the puzzle or the weights, not both"));
    }
    let objective = objective(session, goal)?;
    if let Some(objective) = objective.as_ref().filter(|_| sources.is_empty()) {
        sources.push(Source::Size(objective.weights.n().to_string()));
    }
    Ok((objective, sources))
}
