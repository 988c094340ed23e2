//! `queens count`

mod checkpoint;
mod remarks;

use std::ffi::{OsStr, OsString};
use std::io::Write;

use checkpoint::{Saved, Saving};
use clap::{Args, ValueHint};
use queens::{Control, CountMethod, Counter, Purpose, Puzzle, Rules, parse_size};

use crate::args::{Inputs, OnDevice, TextOrJson, TimeLimit, values};
use crate::failure::{Failure, Result, printable};
use crate::input::{Input, Loader, Name, Source, is_folder};
use crate::json::Object;
use crate::session::{Session, timed};

const EXAMPLES: &str = "\
Examples:
  queens count 8
  queens count 4-16 --unique
  queens count 8 --queen b4 --queen d5
  queens count 13 --rules toroidal
  queens count regions.txt
  queens count 20 --threads 4 --time-limit 5m
  queens count 12 --format json
  queens count 24 --checkpoint q24
  queens count 24 --device gpu
  queens count 26 --checkpoint q26 --shard 3/8";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// A size such as 8, a range such as 4-12, a file, a folder of files, or - for standard input
    #[arg(value_name = "PUZZLE", required = true, allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::AnyPath)]
    puzzles: Vec<OsString>,
    /// Count classes of solutions under rotation and reflection
    #[arg(long)]
    unique: bool,
    /// How to count
    #[arg(long, default_value = "auto", value_parser = values::one_of(CountMethod::all()))]
    method: CountMethod,
    #[command(flatten)]
    device: OnDevice,
    #[command(flatten)]
    format: TextOrJson,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    inputs: Inputs,
}

struct Counting<'a> {
    session: &'a Session<'a>,
    control: Control,
    counter: Counter,
    unique: bool,
    json: bool,
}

impl Count {
    pub fn run(&self, session: &Session) -> Result {
        let (control, json) =
            (self.device.apply(session.timed_control())?, self.format.is_json(session)?);
        let counter = Counter::new().method(self.method).unique(self.unique);
        let counter = counter.control(control.clone());
        let loader = self.inputs.loader(session, Purpose::Solve, &control);
        let counting = Counting { session, control, counter, unique: self.unique, json };
        if let Some(saved) = self.saving.resolve(session)? {
            return counting.count_saved(&self.puzzles, &loader, &saved);
        }
        let sources: Vec<_> = self.puzzles.iter().map(|word| Source::puzzles(word)).collect();
        session.open_output(sources.iter().flatten())?;

        let mut in_time = Ok(());
        for (word, sources) in self.puzzles.iter().zip(sources) {
            let (sources, named) = match range(word) {
                None => (Ok(sources), self.puzzles.len() > 1 || is_folder(word)),
                Some((first, last)) => {
                    (counting.sizes(first, last, self.inputs.additions.rules), true)
                }
            };
            let counted = sources.and_then(|sources| {
                let mut inputs = loader.all(&sources);
                inputs.try_for_each(|input| session.carry_on(counting.count(input, named)))
            });
            match counted {
                // Later inputs get no time either, but may still turn out to be bad.
                Err(Failure::TimeLimit) => in_time = Err(Failure::TimeLimit),
                other => session.carry_on(other)?,
            }
        }
        in_time
    }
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
        let count = || timed(|| self.counter.count(&puzzle));
        let (count, took) = remarks::accompany(session, label, could_checkpoint, count);
        let count = count.map_err(failure)?;
        self.print(&name, &puzzle, count, named)?;
        if let Some(remark) =
            self.remark(&puzzle, count).filter(|_| !named && !name.is_one_of_many())
        {
            session.note(remark);
        }
        session.describe(&name, method, &self.control, took);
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

    fn count_saved(&self, words: &[OsString], loader: &Loader, saved: &Saved) -> Result {
        let source = match words {
            [word] if range(word).is_none() && !is_folder(word) => Source::puzzle(word),
            _ => {
                return Err(Failure::bad(
                    "--checkpoint takes one puzzle; give each its own folder",
                ));
            }
        };
        let session = self.session;
        session.open_output(Source::checkpoint(saved.folder).iter().chain([&source]))?;
        let (name, base, puzzle) = loader.only(&source)?;
        let (count, took) = timed(|| saved.count(session, &self.counter, &name, &puzzle));
        if let Some(count) = count.map_err(|error| Failure::of(error, base))? {
            self.print(&name, &puzzle, count, false)?;
        }
        session.describe(&name, CountMethod::Split, &self.control, took);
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
