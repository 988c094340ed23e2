//! Cuts the tokens into rows, and drops the titles and labels around them.

use std::io::Read;
use std::mem::take;

use super::draft::{Draft, Preface, Verdict};
use super::options::Reader;
use super::regions::{self, Before};
use super::row::{Gap, Heading, Kind, Row};
use super::source::Source;
use super::tokens::{Token, Tokens};
use super::{Entry, MAX_GRID, cell, csplib, error_at, fen, json, titles};
use crate::error::Result;

/// How deeply brackets may nest.
pub(super) const MAX_DEPTH: usize = 64;
/// The longest name of an input in a line of `solve`'s results.
const LONGEST_NAME: usize = 4200;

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
    empty_rows: [usize; 2],
    /// The line and the word of the first title since the last row.
    title: Option<Box<(u64, String)>>,
    slip: Option<Box<(u64, String)>>,
    heading: Heading,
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
            empty_rows: [0; 2],
            title: None,
            slip: None,
            heading: Heading::default(),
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
        let mut draft = self.draft();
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
                    self.in_list = true;
                    return self.finish(draft);
                }
                Token::Separator(c) => draft.separator(c),
                Token::Quote(_) => match string.take() {
                    None => string = Some(draft.row.width()),
                    Some(0) if draft.row.width() > 1 && !self.brackets.is_empty() => {
                        self.in_list = true;
                        return self.finish(draft);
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
                    self.in_list = true;
                    return self.finish(draft);
                }
                Token::Newline => self.skip_line_number()?,
                Token::End => return self.end(draft),
            }
        }
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::default();
        (draft.preface, draft.row.line) = (self.preface, self.tokens.source.line);
        draft
    }

    /// Skips the name and status that start a result of `solve`, or all of a result without a
    /// board. Tells whether the line is a CSPLib statement instead.
    fn start_line(&mut self) -> Result<bool> {
        if self.tokens.source.line == 1 {
            self.numbered = titles::starts_numbering(self.tokens.source.line_ahead(LONGEST_NAME)?);
        }
        self.skip_line_number()?;
        let line = self.tokens.source.line_ahead(LONGEST_NAME)?;
        let name = memchr::memchr(b'\t', line).map_or(line.len(), |tab| tab + 1);
        match line[name..].split(|&byte| byte == b'\t').next().unwrap_or_default() {
            b"solved" => {
                self.tokens.source.consume(name + "solved".len());
                self.tokens.source.take_if(|c| c == '\t')?;
                self.gap = Gap::Break;
            }
            b"feasible" if line.ends_with(b"feasible") => {
                self.unsolved = true;
                self.skip_grid()?;
            }
            b"impossible" | b"unknown" | b"error" | b"feasible" => {
                self.unsolved = true;
                self.tokens.skip_line()?;
            }
            _ => return Ok(csplib::starts_statement(line)),
        }
        Ok(false)
    }

    /// Takes the region puzzles that start on this line, and tells whether there are any.
    fn find_regions(&mut self) -> Result<bool> {
        let source = &mut self.tokens.source;
        if !regions::may_start(source.line_ahead(32)?, self.before, self.gap, &self.options) {
            return Ok(false);
        }
        self.listed = regions::read(source, &self.options, self.before, self.numbered)?.into_iter();
        Ok(self.listed.len() > 0)
    }

    fn skip_line_number(&mut self) -> Result<()> {
        if self.numbered
            && let Some(length) = titles::line_number(self.tokens.source.line_ahead(LONGEST_NAME)?)
        {
            self.tokens.source.consume(length);
        }
        Ok(())
    }

    /// Skips this line and the grid below it, up to the empty line or rule that ends the grid.
    fn skip_grid(&mut self) -> Result<()> {
        while !matches!(self.tokens.source.line_ahead(3)?, b"" | b"===") {
            self.tokens.skip_line()?;
            self.tokens.next()?;
        }
        Ok(())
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

    /// Whether `separator` parts rows, as in `[0 1 0; 0 0 1; 1 0 0]`.
    fn ends_matrix_row(&self, draft: &Draft, separator: char) -> bool {
        matches!(separator, ';' | '|' | '\n')
            && self.brackets.len() == 1
            && draft.separator.is_some_and(|usual| usual != separator)
            && draft.row.width() > 2
            && draft.row.line + u64::from(separator == '\n') == self.tokens.source.line
            && (draft.row.marks.need_a_grid() || draft.row.cells.iter().all(|&cell| cell <= 1))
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

    fn open(&mut self, closer: char, draft: Draft) -> Result<Option<Row>> {
        let line = self.tokens.source.line;
        let inside = !self.brackets.is_empty();
        if draft.is_weighty() && (inside || closer == '}') || inside && draft.is_data() {
            return Err(self.tokens.unexpected(Token::Open(closer), "a column or a mark"));
        }
        if closer == '}' && json::starts_object(&mut self.tokens)? {
            let entry = json::read(&mut self.tokens, &self.options, line)?;
            self.unsolved |= entry.is_none();
            self.in_list = true;
            return Ok(entry.map(|entry| self.whole(entry)));
        }
        if self.brackets.len() == MAX_DEPTH {
            return Err(error_at(line, "brackets nest at most 64 deep"));
        }
        if closer != ')' {
            self.preface = Preface::None;
        } else if draft.prose > 0 {
            self.preface = Preface::Prose;
        }
        // One word before a bracket numbers or names it.
        let row = if draft.data > 1 && draft.prose == 0 { self.finish(draft)? } else { None };
        self.brackets.push((closer, line));
        self.in_list = false;
        Ok(row)
    }

    fn close(&mut self, closer: char, mut draft: Draft) -> Result<Option<Row>> {
        match self.brackets.last() {
            Some(&(wanted, _)) if wanted == closer => {}
            Some(&(wanted, _)) => {
                return Err(self.tokens.unexpected(Token::Close(closer), &format!("`{wanted}`")));
            }
            // `1)` numbers a line.
            None if closer == ')' && draft.data <= draft.prose.max(1) => return Ok(None),
            None => return Err(self.tokens.source.error(format!("`{closer}` closes nothing"))),
        }
        let was_list = std::mem::replace(&mut self.in_list, true);
        if !was_list {
            draft.row.bracket = Some(closer);
            if draft.row.width() < 2 && self.tokens.source.take_if(|c| c == '[')?.is_some() {
                return Err(self.tokens.source.error("brackets go around rows, not around cells"));
            }
            if closer == ']' && draft.row.width() == 1 && self.closed_an_index()? {
                self.brackets.pop();
                return Ok(None);
            }
        }
        let row = self.finish(draft)?;
        self.brackets.pop();
        if was_list {
            self.gap = Gap::Break;
        }
        Ok(row)
    }

    /// Whether the brackets only number what follows, as in R's `[1] 2 4 1 3` or in `q[1] = ...`.
    fn closed_an_index(&mut self) -> Result<bool> {
        let next = self.tokens.source.line_ahead(LONGEST_NAME)?.trim_ascii_start().first();
        Ok(self.brackets.len() == 1 && matches!(next, Some(b'0'..=b'9' | b'=' | b':')))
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
        let end = Row { kind: Kind::End, line: 1, gap: Gap::Break, ..Row::default() };
        let row = self.finish_line(draft, true)?;
        let (empty_rows, heading) = (self.empty_rows, self.heading);
        Ok(row.or_else(|| {
            Some(Row {
                empty_rows,
                heading,
                title: self.title.take(),
                slip: self.slip.take(),
                ..end
            })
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
                    self.tokens.source.progress();
                }
                self.before = match row.lone_entry() {
                    _ if row.rule => Before::Other,
                    Some(_) => Before::Number,
                    None => Before::Cells,
                };
                let (gap, empty_rows) = (take(&mut self.gap), take(&mut self.empty_rows));
                let (title, heading) = (self.title.take(), take(&mut self.heading));
                return Ok(Some(Row {
                    gap,
                    empty_rows,
                    title,
                    slip: self.slip.take(),
                    heading,
                    ..row
                }));
            }
            Verdict::Title(word) => {
                (self.gap, self.empty_rows[1], self.heading) = (Gap::Break, 0, heading);
                self.title = self.title.take().or(word.map(|word| Box::new((line, word))));
                self.slip = self.slip.take().or(slip.map(|word| Box::new((line, word))));
            }
            Verdict::Separators if whole_line => {
                self.empty_rows[0] += usize::from(self.gap != Gap::Break);
                self.empty_rows[1] += 1;
            }
            Verdict::Separators | Verdict::Nothing => {}
        }
        Ok(None)
    }

    fn whole(&mut self, entry: Result<Entry>) -> Row {
        self.tokens.source.progress();
        (self.before, self.title, self.gap) = (Before::Other, None, Gap::Break);
        self.heading = Heading::default();
        Row {
            kind: Kind::Whole(entry.into()),
            gap: Gap::Break,
            slip: self.slip.take(),
            ..Row::default()
        }
    }
}
