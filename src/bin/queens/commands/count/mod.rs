//! `queens count`

mod checkpoint;
mod remarks;

use std::ffi::{OsStr, OsString};
use std::io::Write;

use checkpoint::Checkpointed;
use queens::{Control, CountMethod, Counter, Purpose, Puzzle, Rules, parse_size};

use super::by_square::{Writer, plain_layout};
use super::load::Loader;
use super::session::{Session, timed};
use crate::args::{Count, Layout};
use crate::failure::{Failure, Result};
use crate::io::input::{Input, Name};
use crate::io::json::Object;
use crate::io::source::{Source, is_folder};
use crate::text::printable;

/// Up to this size, a thread that reports on a count would take longer to start than the count.
const QUICK_SIZE: usize = 10;

pub fn run(session: &Session, options: &Count) -> Result {
    let control =
        session.timed_control().with_device(options.device.device).map_err(Failure::bad)?;
    let counter = Counter::new().method(options.method).unique(options.unique);
    let counter = counter.control(control.clone());
    let loader = Loader::new(session, &options.inputs, Purpose::Solve, &control);
    if options.figures.by_square {
        return by_square(session, options, &loader, &counter);
    }
    let json = plain_layout(session, &options.figures)? == Layout::Json;
    let counting = Counting { session, control, counter, unique: options.unique, json };
    if let Some(checkpointed) = Checkpointed::new(session, &options.long)? {
        return counting.count_checkpointed(&options.puzzles, &loader, &checkpointed);
    }
    let sources: Vec<_> = options.puzzles.iter().map(|word| Source::puzzles(word)).collect();
    session.open_output(sources.iter().flatten())?;

    let mut in_time = Ok(());
    for (word, sources) in options.puzzles.iter().zip(sources) {
        let (sources, named) = match range(word) {
            None => (Ok(sources), options.puzzles.len() > 1 || is_folder(word)),
            Some((first, last)) => {
                (counting.sizes(first, last, options.inputs.additions.rules), true)
            }
        };
        let counted = sources.and_then(|sources| {
            let mut inputs = loader.all(&sources);
            inputs.try_for_each(|input| session.skip_bad_input(counting.count(input, named)))
        });
        match counted {
            // Later inputs get no time either, but may still turn out to be bad.
            Err(Failure::TimeLimit) => in_time = Err(Failure::TimeLimit),
            other => session.skip_bad_input(other)?,
        }
    }
    in_time
}

fn by_square(session: &Session, options: &Count, loader: &Loader, counter: &Counter) -> Result {
    let source = only_source(&options.puzzles)
        .ok_or_else(|| Failure::bad("--by-square takes one puzzle"))?;
    session.open_output([&source])?;
    let (name, base, puzzle) = loader.only(&source)?;
    let writer = Writer::new(session, &options.figures, puzzle.n())?;
    let counts = remarks::with_progress(session, format!("counting {name}"), false, || {
        counter.count_by_square(&puzzle)
    });
    let counts = counts.map_err(|error| name.blame(Failure::of(error, base)))?;
    writer
        .write(session, counts.heat_map(), &puzzle, |object| object.string("count", counts.count()))
}

/// The source of a single PUZZLE that is neither a range nor a folder.
fn only_source(words: &[OsString]) -> Option<Source> {
    match words {
        [word] if range(word).is_none() && !is_folder(word) => Some(Source::puzzle(word)),
        _ => None,
    }
}

struct Counting<'a> {
    session: &'a Session<'a>,
    control: Control,
    counter: Counter,
    unique: bool,
    json: bool,
}

impl Counting<'_> {
    /// The sizes of a range, which is refused whole if its end is past a limit.
    fn sizes(&self, first: &str, last: &str, rules: Option<Rules>) -> Result<Vec<Source>> {
        let [first, last] = [first, last].map(|size| parse_size(size).map_err(Failure::bad));
        let (first, last) = (first?, last?);
        if first > last {
            let advice = format!("put the smaller size first, as in {last}-{first}");
            return Err(Failure::bad(format!("the range {first}-{last} is empty; {advice}")));
        }
        // Of any four sizes in a row, one has solutions even on a torus.
        for n in (first..=last).rev().take(4) {
            let puzzle = Puzzle::new(n).and_then(|it| it.with_rules(rules.unwrap_or_default()));
            puzzle.and_then(|puzzle| self.counter.method_for(&puzzle)).map_err(Failure::bad)?;
        }
        Ok((first..=last).map(|n| Source::Size(n.to_string())).collect())
    }

    fn count(&self, Input { name, base, puzzle }: Input, named: bool) -> Result {
        let (session, puzzle) = (self.session, puzzle?);
        let failure = |error| name.blame(Failure::of(error, base));
        let method = self.counter.method_for(&puzzle).map_err(failure)?;
        let (label, could_checkpoint) = (format!("counting {name}"), method == CountMethod::Split);
        let counter = self.counter.clone().method(method);
        let count = || timed(|| counter.count(&puzzle));
        let (count, took) = match puzzle.n() {
            ..=QUICK_SIZE => count(),
            _ => remarks::with_progress(session, label, could_checkpoint, count),
        };
        let count = count.map_err(failure)?;
        self.print(&name, &puzzle, count, named)?;
        if let Some(remark) =
            self.remark(&puzzle, count).filter(|_| !named && !name.is_one_of_many())
        {
            session.note(remark);
        }
        session.note_method(&name, method, &self.control, took);
        Ok(())
    }

    /// What the number alone does not tell.
    fn remark(&self, puzzle: &Puzzle, count: u128) -> Option<&'static str> {
        match (puzzle.rules(), count) {
            (Rules::Regions, 1) if self.unique => {
                Some("that is one class; without --unique, count tells if the solution is unique")
            }
            (Rules::Regions, 0) => Some("the puzzle has no solution"),
            (Rules::Regions, 1) => Some("the solution is unique"),
            (Rules::Regions, _) => Some("the solution is not unique; `queens list` shows them all"),
            _ => puzzle.why_impossible(),
        }
    }

    fn count_checkpointed(
        &self,
        words: &[OsString],
        loader: &Loader,
        checkpointed: &Checkpointed,
    ) -> Result {
        let source = only_source(words).ok_or_else(|| {
            Failure::bad("--checkpoint takes one puzzle; give each its own folder")
        })?;
        let session = self.session;
        session.open_output(Source::checkpoint(checkpointed.folder).iter().chain([&source]))?;
        let (name, base, puzzle) = loader.only(&source)?;
        let (count, took) = timed(|| checkpointed.count(session, &self.counter, &name, &puzzle));
        if let Some(count) = count.map_err(|error| Failure::of(error, base))? {
            self.print(&name, &puzzle, count, false)?;
        }
        session.note_method(&name, CountMethod::Split, &self.control, took);
        Ok(())
    }

    fn print(&self, name: &Name, puzzle: &Puzzle, count: u128, named: bool) -> Result {
        let mut out = &self.session.output;
        if self.json {
            let mut object = Object::new(out);
            if name.is_file() {
                object.string("input", name)?;
            }
            object.value("n", puzzle.n())?;
            object.string("count", count)?;
            if let Some(reason) = puzzle.why_impossible() {
                object.string("reason", reason)?;
            }
            object.end()?;
        } else if named || name.is_one_of_many() {
            writeln!(out, "{}\t{count}", printable(&name.to_string()))?;
        } else {
            writeln!(out, "{count}")?;
        }
        out.end_result();
        Ok(out.flush()?)
    }
}

/// The two ends of `4-12`.
fn range(word: &OsStr) -> Option<(&str, &str)> {
    let is_whole = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_digit());
    let ends = word.to_str()?.split_once('-');
    ends.filter(|(first, last)| is_whole(first) && is_whole(last))
}
