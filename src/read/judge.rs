//! Weighs what the recognisers find against the text around it, so that a scrap of prose is not
//! believed to be a board, and a stated size is not dropped.

use std::collections::VecDeque;
use std::mem::take;

use super::entry::{Entry, quote, refuse};
use super::forms::{Candidate, Context, Found, Notation, Statement, Trust, ask_size, recognise};
use super::options::Reader;
use super::text::{GLANCE, Rows};
use crate::board::{MAX_GRID, Puzzle};
use crate::error::{Error, Message, Result, Setting, advise};

#[derive(Debug, Default)]
pub(super) struct Judge {
    /// What is decided, and not yet handed out.
    pub ready: VecDeque<Result<Entry>>,
    context: Context,
    /// Small boards, which are scraps if the text has anything else.
    doubtful: Vec<Candidate>,
    /// A board that waits for the next, and what to give in its place if there is none.
    waiting: Option<(Candidate, Option<Error>)>,
    /// The last board, and the notations that it has come in.
    last_hash: Option<u64>,
    last_notations: Vec<Notation>,
    /// The size that the text stated, until a board has been held to it.
    unchecked: Option<Statement>,
    /// Text since the last board that may name a square.
    stray: Option<Error>,
    has_prose: bool,
    has_results: bool,
    /// The error for a text without boards, and how well it explains that.
    explanation: Option<(u8, Error)>,
}

impl Judge {
    pub fn new(options: Reader) -> Self {
        Judge { context: Context { options, ..Context::default() }, ..Judge::default() }
    }

    /// Reads a little further, and tells whether the text has ended.
    pub fn advance(&mut self, rows: &mut Rows) -> bool {
        let found = recognise(rows, &self.context);
        let has_ended = matches!(found, Ok(Found::End) | Err(_));
        let context = &mut self.context;
        match found {
            Ok(Found::Nothing) => {}
            Ok(Found::Board(candidate)) => self.weigh(candidate, rows),
            Ok(Found::Answers(all)) => all.into_iter().for_each(|it| self.weigh(it.into(), rows)),
            Ok(Found::Mistake(error)) | Err(error) => self.give(Err(error)),
            Ok(Found::Number(number)) => {
                (context.number, context.previous) = (Some(number), None);
                self.explain(1, number.line, || "a lone number is not read as a size".into());
            }
            Ok(Found::Size(size)) => {
                (context.size, self.unchecked, context.number) = (Some(size), Some(size), None);
                self.explain(1, size.line, || "nothing follows this size".into());
            }
            Ok(Found::NoSolution(line, cause)) => {
                // A log says more at its end than at its start.
                (self.has_prose, context.previous, self.explanation) = (true, None, None);
                self.explain(3, line, || cause.into());
            }
            Ok(Found::Prose(row)) => {
                (self.has_prose, context.previous, context.number) = (true, None, None);
                let cause = " is not a vector, a list of squares or a row of a table";
                self.explain(2, row.line, || (quote(row.text()) + cause).into());
                self.context.title = Some(row);
            }
            Ok(Found::Stray(error)) => {
                (self.has_prose, context.previous, context.number) = (true, None, None);
                self.stray.get_or_insert(error);
                self.report_stray();
            }
            Ok(Found::End) => self.finish(rows.is_blank()),
        }
        has_ended
    }

    /// Beside a list of squares, a square that is not in it is an error.
    fn report_stray(&mut self) {
        let lists = [Notation::Squares, Notation::SquareLines, Notation::Sentences];
        let is_list = self.last_notations.last().is_some_and(|last| lists.contains(last));
        if let Some(error) = self.stray.take_if(|_| is_list) {
            self.give(Err(error));
        }
    }

    fn explain(&mut self, rank: u8, line: u64, cause: impl FnOnce() -> Message) {
        if self.explanation.as_ref().is_none_or(|(other, _)| rank > *other) {
            self.explanation = Some((rank, Error::read(line, cause().after("found no board: "))));
        }
    }

    fn weigh(&mut self, candidate: Candidate, rows: &mut Rows) {
        let (n, line) = (candidate.entry.puzzle.n(), candidate.entry.line);
        let context = &mut self.context;
        let is_believed = context.side() == Some(n)
            || context.previous.is_some_and(|(_, side)| side == n)
            || candidate.trust == Trust::Certain
            || candidate.trust == Trust::Usual && n > 2;
        if is_believed {
            rows.progress();
            // Small boards before a larger one were scraps, and before their like they were not.
            for small in take(&mut self.doubtful) {
                if small.entry.puzzle.n() == n { self.believe(small) } else { self.dismiss(small) }
            }
            self.believe(candidate);
        } else if context.last_side.is_some() {
            self.dismiss(candidate);
        } else if self.doubtful.len() < GLANCE {
            context.title = None;
            self.doubtful.push(candidate);
            self.explain(2, line, || {
                advise("if this scrap is one, give {}", [Setting::Size.to(n)])
            });
        } else if !self.has_prose {
            self.weigh(Candidate { trust: Trust::Certain, ..candidate }, rows);
        }
    }

    /// Drops a scrap, unless it could carry meaning.
    fn dismiss(&mut self, Candidate { entry, trust, .. }: Candidate) {
        if trust == Trust::Usual && entry.puzzle.n() == 2 {
            let cause = "this is no part of the boards around it; give {} if it is a board";
            self.give(refuse(entry.line, advise(cause, [Setting::Size.to(2)])));
        }
    }

    fn believe(&mut self, mut candidate: Candidate) {
        self.context.last_index = candidate.index;
        let Candidate { entry, notation, .. } = &mut candidate;
        let (n, notation, context) = (entry.puzzle.n(), *notation, &mut self.context);
        let (at, number, last_side) =
            (entry.line, context.number.take(), context.last_side.replace(n));
        (context.previous, context.title) = (Some((notation, n)), None);
        context.size = context.size.filter(|size| size.value == n);

        // A size may also come after its board, and a number above several may be how many they are.
        let stated = self.unchecked.take().filter(|_| notation != Notation::Named);
        let stated = stated.filter(|it| it.value != n && last_side != Some(it.value));
        let is_count = |it: &Statement| it.value == entry.puzzle.board().queens().count();
        let number = number.filter(|it| last_side.is_none() && it.value != n && !is_count(it));
        let but = |fact| format!("the board is {n} x {n}, but {fact}");
        let doubt =
            number.map(|it| Error::read(at, but(format!("the number above it is {}", it.value))));
        if let Some(size) = context.options.size.filter(|&size| size != n) {
            return self.give(refuse(at, ask_size(but(format!("{{}} is {size}")))));
        } else if let Some(Statement { value, line }) = stated {
            return self.give(refuse(at, but(format!("line {line} gives its size as {value}"))));
        }

        let hash = hash(&entry.puzzle);
        let is_same = hash.is_some() && hash == self.last_hash;
        entry.is_restatement = is_same && !self.last_notations.contains(&notation);
        if !entry.is_restatement {
            self.last_notations.clear();
        }
        self.last_hash = hash;
        self.last_notations.push(notation);
        self.report_stray();
        self.stray = None;
        // Sentences that describe the board before them or after them are no second board.
        let is_sentences = notation == Notation::Sentences;
        if entry.is_restatement && is_sentences {
            return;
        } else if entry.is_restatement {
            let sentences = self.waiting.take_if(|(it, _)| it.notation == Notation::Sentences);
            entry.is_restatement = sentences.is_none();
        }
        self.release();
        if doubt.is_some() || is_sentences {
            self.waiting = Some((candidate, doubt));
        } else {
            self.give(Ok(candidate.entry));
        }
    }

    fn release(&mut self) {
        self.ready.extend(self.waiting.take().map(|(candidate, _)| Ok(candidate.entry)));
    }

    fn give(&mut self, result: Result<Entry>) {
        self.release();
        self.has_results = true;
        self.ready.push_back(result);
    }

    fn finish(&mut self, is_blank: bool) {
        if !self.has_prose {
            take(&mut self.doubtful).into_iter().for_each(|it| self.believe(it));
        }
        if let Some((candidate, doubt)) = self.waiting.take() {
            self.give(doubt.map_or(Ok(candidate.entry), Err));
        }
        let what = if is_blank { "is empty" } else { "has only comments, rules and separators" };
        self.explain(0, 1, || format!("the input {what}").into());
        let explanation = self.explanation.take().filter(|it| it.0 > 2 || self.stray.is_none());
        let error = explanation.map(|it| it.1).or(self.stray.take());
        self.ready.extend(error.filter(|_| !self.has_results).map(Err));
    }
}

/// Enough to tell one board from the next. No larger one is written twice.
fn hash(puzzle: &Puzzle) -> Option<u64> {
    let squares = puzzle.board().queens().map(|queen| (queen.row << 16 | queen.column) as u64);
    let mix = |a: u64, b: u64| (a ^ b).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    (puzzle.n() <= MAX_GRID).then(|| squares.fold(!(puzzle.n() as u64), mix))
}
