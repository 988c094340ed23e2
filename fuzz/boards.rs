//! The reader of boards never panics, does not depend on how its input arrives, and what it reads
//! can be written as JSON and read again.

#![no_main]

use std::io::Read;

use queens::{Base, Form, Format, Mark, Printer, Purpose, Puzzle, Reader};

/// Hands out a few bytes at a time, as a pipe can.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(3);
        self.0.read(&mut buffer[..len])
    }
}

/// The options come from the length, so that any sample file is a seed as it stands.
fn reader(text: &[u8]) -> Reader {
    let mut choices = text.len();
    let mut choose = |bound: usize| {
        let choice = choices % bound;
        choices /= bound;
        choice
    };
    let reader = Purpose::all().nth(choose(3)).into_iter().fold(Reader::new(), Reader::purpose);
    let reader = Form::all().nth(choose(11)).into_iter().fold(reader, Reader::form);
    let reader = Mark::all().nth(text.len() % 7).into_iter().fold(reader, Reader::mark);
    let reader = [Base::Zero, Base::One]
        .into_iter()
        .skip(text.len() % 13)
        .take(1)
        .fold(reader, Reader::base);
    let answered = Puzzle::new(4).and_then(|it| it.with_queen((0, 1))).unwrap();
    let reader = if text.len().is_multiple_of(2) { reader.puzzle(answered) } else { reader };
    if text.len().is_multiple_of(17) { reader.size(4) } else { reader }
}

fn outcomes(reader: &Reader, input: impl Read) -> Vec<Result<Puzzle, String>> {
    let entries = reader.read(input).take(50);
    entries.map(|entry| entry.map(|it| it.into_puzzle()).map_err(|it| it.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let reader = reader(text);
    let whole = outcomes(&reader, text);
    // Which of two faults is met first may differ, but not what is read.
    if whole.iter().all(Result::is_ok) {
        assert_eq!(whole, outcomes(&reader, Trickle(text)));
    }
    for puzzle in whole.into_iter().flatten().filter(|puzzle| puzzle.n() <= 100) {
        let mut json = Vec::new();
        Printer::new(Format::Json).draw(puzzle.board(), &puzzle, &mut json).unwrap();
        assert_eq!(queens::read(&json[..]).unwrap(), [puzzle]);
    }
});
