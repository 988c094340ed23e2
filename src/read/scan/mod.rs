//! Cuts the tokens into rows, and drops the titles and labels around them.

mod brackets;
mod draft;
mod prefix;
mod titles;

use std::io::Read;
use std::mem::take;

use self::draft::{Draft, Preface, Verdict};
use super::options::Reader;
use super::regions::{self, Before};
use super::row::{Gap, Heading, Kind, Row, Skipped};
use super::source::Source;
use super::tokens::{Token, Tokens};
use super::{Entry, MAX_GRID, cell, csplib, error_at, fen};
use crate::error::Result;

/// The longest name of an input in a line of `solve`'s results.
const LONGEST_NAME: usize = 4200;

/// Each title is tried as a row of regions, so endless short ones would take long to pass the
/// limit on bytes.
const MAX_TITLES: usize = 250_000;

#[derive(Debug)]
pub(super) struct Scanner<R> {
    pub tokens: Tokens<R>,
    pub options: Reader,
    /// The open brackets: what closes each, and its line.
    brackets: Vec<(char, u64)>,
    /// The innermost bracket holds rows, so it is a list and not itself a row.
    in_list: bool,
    at_line_start: bool,
    preface: Preface,
    /// What has passed since the last row.
    gap: Gap,
    skipped: Skipped,
    /// The titles since the last row.
    titles: usize,
    /// Each line starts with its number.
    numbered: bool,
    /// A result of `solve` that holds no board was skipped.
    pub unsolved: bool,
    before: Before,
    /// Region puzzles of one list that are yet to be handed on.
    listed: std::vec::IntoIter<Entry>,
}

impl<R: Read> Scanner<R> {
    pub fn new(options: Reader, input: R) -> Self {
        Scanner {
            tokens: Tokens::new(Source::new(input, options.control.clone())),
            options,
            brackets: Vec::new(),
            in_list: false,
            at_line_start: true,
            preface: Preface::None,
            gap: Gap::Break,
            skipped: Skipped::default(),
            titles: 0,
            numbered: false,
            unsolved: false,
            before: Before::Nothing,
            listed: Vec::new().into_iter(),
        }
    }

    /// Whether the next line follows the last row directly, none of it has been read, and it
    /// starts with its cells.
    pub fn at_next_line(&self) -> bool {
        self.at_line_start && self.gap == Gap::Line && !self.numbered
    }

    pub fn row(&mut self) -> Row {
        loop {
            match self.try_row() {
                Ok(Some(row)) => return row,
                Ok(None) => {}
                Err(error) => return Row { kind: Kind::Failed(error.into()), ..Row::default() },
            }
        }
    }

    /// Reads to the end of the next row, or of something that turns out to be none.
    fn try_row(&mut self) -> Result<Option<Row>> {
        if let Some(entry) = self.listed.next() {
            return Ok(Some(self.whole(Ok(entry))));
        }
        let whole_line = take(&mut self.at_line_start);
        if whole_line && self.start_line()? {
            let entry =
                csplib::read(&mut self.tokens, &self.options, self.before == Before::Nothing)?;
            (self.at_line_start, self.gap) = (true, Gap::Break);
            return Ok(entry.map(|entry| self.whole(entry)));
        }
        if whole_line && self.find_regions()? {
            return Ok(None);
        }
        self.read_cells(whole_line)
    }

    fn read_cells(&mut self, whole_line: bool) -> Result<Option<Row>> {
        let mut draft = Draft::new(self.preface, self.tokens.source.line);
        // How many cells there were when the open string began.
        let mut string = None;
        loop {
            let line = self.tokens.source.line;
            match self.tokens.next()? {
                Token::Word if draft.data == 0 && fen::is_position(&self.tokens.word) => {
                    let entry = fen::read(&self.tokens.word, line, &self.options);
                    fen::skip_fields(&mut self.tokens.source)?;
                    return Ok(Some(self.whole(entry)));
                }
                Token::Word => self.word(&mut draft, line)?,
                Token::Separator(c) if self.ends_matrix_row(&draft, c) => {
                    return self.finish_item(draft);
                }
                Token::Separator(c) => draft.separator(c),
                Token::Quote(_) => match string.take() {
                    None => string = Some(draft.row.width()),
                    Some(0) if draft.row.width() > 1 && !self.brackets.is_empty() => {
                        return self.finish_item(draft);
                    }
                    Some(_) => {}
                },
                Token::Label => draft = self.label(draft)?,
                Token::Open(closer) => return self.open(closer, draft),
                Token::Close(closer) => return self.close(closer, draft),
                Token::Newline if self.brackets.is_empty() || self.preface == Preface::Prose => {
                    return self.end_line(draft, whole_line);
                }
                Token::Newline if draft.prose > 0 || self.ends_matrix_row(&draft, '\n') => {
                    self.skip_line_number()?;
                    return self.finish_item(draft);
                }
                Token::Newline => self.skip_line_number()?,
                Token::End => return self.end(draft),
            }
        }
    }

    /// Takes the region puzzles that start on this line, and tells whether there are any.
    fn find_regions(&mut self) -> Result<bool> {
        let source = &mut self.tokens.source;
        if !regions::may_start(source.line_ahead(32)?, self.before, self.gap, &self.options) {
            return Ok(false);
        }
        let found = regions::read(source, &self.options, self.before, self.numbered)?;
        // A lone letter below other text is more of that text, and no 1 x 1 puzzle.
        let is_text = self.titles > 0 && self.options.form.is_none();
        self.listed = found
            .into_iter()
            .filter(|it| !is_text || it.puzzle.n() > 1)
            .collect::<Vec<_>>()
            .into_iter();
        Ok(self.listed.len() > 0)
    }

    fn word(&mut self, draft: &mut Draft, line: u64) -> Result<()> {
        let number = draft.word(&self.tokens.word, line)?;
        // The fast path must stop wherever the tokens would end the row, or what is read would depend
        // on how much of the input is at hand. In brackets, a separator may end the row of a matrix,
        // and a line ends one that has words.
        let may_be_matrix = || draft.row.cells.last() <= Some(&1) || draft.row.marks.need_a_grid();
        if number && !(self.brackets.len() == 1 && may_be_matrix()) {
            let has_words = draft.prose > 0 || self.preface == Preface::Prose;
            let wrap = !self.brackets.is_empty() && !self.numbered && !has_words;
            let before = draft.row.width();
            if let Some(separator) = self.tokens.read_run(&mut draft.row.cells, wrap)? {
                draft.ran(before, separator);
            }
        }
        if draft.row.width() > MAX_GRID && draft.is_clean() {
            self.tokens.grew_to(draft.row.width())?;
        }
        Ok(())
    }

    /// Drops what came before `:` or `=`.
    fn label(&mut self, draft: Draft) -> Result<Draft> {
        let inside = !self.brackets.is_empty();
        if draft.is_weighty() || inside && draft.prose == 0 && self.preface != Preface::Prose {
            return Err(self.tokens.unexpected(Token::Label, "a column or a mark"));
        }
        self.preface = if inside { Preface::Prose } else { Preface::Label };
        // `Row 3: ...` goes on with a grid, so a label is a title only if nothing follows it.
        Ok(draft.after_label(self.preface))
    }

    fn end_line(&mut self, draft: Draft, whole_line: bool) -> Result<Option<Row>> {
        let row = self.finish_line(draft, whole_line)?;
        let gap = if row.is_none() && whole_line { Gap::Blank } else { Gap::Line };
        self.gap = self.gap.max(gap);
        self.brackets.clear();
        (self.at_line_start, self.preface) = (true, Preface::None);
        Ok(row)
    }

    fn end(&mut self, draft: Draft) -> Result<Option<Row>> {
        if let Some(&(closer, line)) = self.brackets.last()
            && self.preface != Preface::Prose
        {
            return Err(error_at(line, format!("the input ends before the closing `{closer}`")));
        }
        Ok(self.finish_line(draft, true)?.or_else(|| {
            let skipped = take(&mut self.skipped);
            Some(Row { kind: Kind::End, line: 1, gap: Gap::Break, skipped, ..Row::default() })
        }))
    }

    fn finish(&mut self, draft: Draft) -> Result<Option<Row>> {
        self.finish_line(draft, false)
    }

    fn finish_line(&mut self, draft: Draft, whole_line: bool) -> Result<Option<Row>> {
        let (line, heading, slip) = (draft.row.line, draft.heading(), draft.slip());
        let strict = self.brackets.iter().any(|&(closer, _)| closer == ']');
        match draft.finish(strict && self.preface != Preface::Prose)? {
            Verdict::Data(row) => {
                if !row.rule && row.cells != [cell::BLOCK] {
                    self.progress();
                }
                self.before = match row.lone_entry() {
                    _ if row.rule => Before::Other,
                    Some(_) => Before::Number,
                    None => Before::Cells,
                };
                let (gap, skipped) = (take(&mut self.gap), take(&mut self.skipped));
                return Ok(Some(Row { gap, skipped, ..row }));
            }
            Verdict::Title(_) if self.titles == MAX_TITLES => {
                return Err(error_at(line, "over 250,000 lines in a row are no part of a board"));
            }
            Verdict::Title(word) => {
                self.titles += 1;
                let (skipped, on_line) = (&mut self.skipped, |word| Box::new((line, word)));
                (self.gap, skipped.empty_above, skipped.heading) = (Gap::Break, 0, heading);
                skipped.title = skipped.title.take().or(word.map(on_line));
                skipped.slip = skipped.slip.take().or(slip.map(on_line));
            }
            Verdict::Separators if whole_line => {
                self.skipped.empty_below_last += usize::from(self.gap != Gap::Break);
                self.skipped.empty_above += 1;
            }
            Verdict::Separators | Verdict::Nothing => {}
        }
        Ok(None)
    }

    fn progress(&mut self) {
        self.tokens.source.progress();
        self.titles = 0;
    }

    /// The row for a board that another reader has taken.
    fn whole(&mut self, entry: Result<Entry>) -> Row {
        self.progress();
        (self.before, self.gap) = (Before::Other, Gap::Break);
        (self.skipped.title, self.skipped.heading) = (None, Heading::default());
        let skipped = Skipped { slip: self.skipped.slip.take(), ..Skipped::default() };
        Row { kind: Kind::Whole(entry.into()), gap: Gap::Break, skipped, ..Row::default() }
    }
}
