//! Cuts tokens into rows. A row ends with its line, or in brackets at the next bracket or label.

use std::collections::VecDeque;
use std::io::Read;
use std::mem::{replace, take};

use itertools::Itertools;

use super::cell::{BLANK, Cell};
use super::lexer::{Dialect, Lexer, Token};
use super::row::{Gap, Kind, Row, WIDEST};
use super::{label, preamble};
use crate::board::{MAX_SIZE, OPEN_ROW, SolveStatus};
use crate::error::Result;
use crate::read::entry::{quote, refuse};

const MAX_DEPTH: usize = 64;
pub(in crate::read) const TOO_LONG: &str = "a vector has at most 1,000,000,000 entries";

#[derive(Debug)]
struct Bracket {
    closer: char,
    line: u64,
    /// It holds rows, and is not itself one.
    is_list: bool,
    is_object: bool,
}

/// What is known of the current line.
#[derive(Debug, Default)]
struct Line {
    is_started: bool,
    has_rows: bool,
    /// The separators since the last cell, and the last of them.
    pending: usize,
    separator: u8,
}

/// What is known of the lines before it.
#[derive(Debug, Default)]
struct Text {
    /// Those since the last row that have only separators.
    empty_lines: usize,
    /// Each starts with its number, as after `cat -n`.
    is_numbered: bool,
    has_remarks: bool,
}

#[derive(Debug)]
pub(super) struct Cutter<R: ?Sized> {
    /// The rows that are cut and not yet taken.
    pub ahead: VecDeque<Row>,
    draft: Row,
    line: Line,
    brackets: Vec<Bracket>,
    /// What has passed since the last row.
    pub gap: Gap,
    text: Text,
    /// The dialect outside objects.
    dialect: Dialect,
    pub lexer: Lexer<R>,
}

impl<R> Cutter<R> {
    pub fn new(lexer: Lexer<R>) -> Self {
        let (ahead, draft, line, brackets, text) = Default::default();
        Cutter {
            ahead,
            draft,
            line,
            brackets,
            gap: Gap::Break,
            text,
            dialect: lexer.dialect,
            lexer,
        }
    }
}

impl<R: Read + ?Sized> Cutter<R> {
    /// Whether the next line follows the last row directly, and starts with its cells.
    pub fn is_at_next_line(&self) -> bool {
        self.ahead.is_empty()
            && !self.line.is_started
            && self.gap == Gap::Line
            && !self.text.is_numbered
    }

    /// Reads a little further, which may add rows.
    pub fn advance(&mut self) -> Result<()> {
        if !replace(&mut self.line.is_started, true) {
            return self.start_line();
        }
        let line = self.lexer.source.line;
        match self.lexer.next()? {
            Token::Number(number) => self.add_numbers(number)?,
            Token::Word => self.add_word()?,
            Token::String => self.add_word().map(|()| self.draft.is_quoted = true)?,
            Token::Boxed => self.add_boxed()?,
            Token::Quote if !self.brackets.is_empty() && self.draft.width() > 1 => self.end_item(),
            Token::Quote => {}
            Token::Separator(separator) => self.separate(separator),
            Token::Label(sign) => self.end_label(sign),
            Token::Open(closer) => self.open(closer, line)?,
            Token::Close(closer) => self.close(closer)?,
            Token::Newline => self.end_line()?,
            Token::End => {
                self.end_line()?;
                if let Some(Bracket { closer, line, .. }) = self.brackets.last() {
                    let cause = format!("the input ends before the closing `{closer}`");
                    return refuse(*line, cause);
                }
                self.send(Row::of_kind(Kind::End, line));
            }
        }
        Ok(())
    }

    fn start_line(&mut self) -> Result<()> {
        let source = &mut self.lexer.source;
        let line = source.line;
        if line == 1 {
            let text = source.line_ahead(preamble::LONGEST)?;
            self.text.is_numbered = preamble::starts_numbering(text);
            preamble::refusal(text).map_or(Ok(()), |cause| refuse(1, cause))?;
        }
        if self.text.is_numbered {
            let length = preamble::line_number(source.line_ahead(preamble::LONGEST)?);
            source.consume(length.unwrap_or(0));
        }
        if !self.brackets.is_empty() {
            return Ok(());
        }
        let text = source.line_ahead(preamble::LONGEST)?;
        self.draft.indent = text.iter().take_while(|&&byte| byte == b' ').count();
        let is_boards = self.dialect == Dialect::Boards;
        if is_boards && preamble::starts_a_log(text) {
            self.dialect = Dialect::Log;
        }
        let is_remark = is_boards && preamble::is_remark(text, self.text.has_remarks);
        self.text.has_remarks |= is_remark;
        if is_remark || self.dialect == Dialect::Log {
            return self.read_log_line();
        }
        match preamble::status(text) {
            Some((SolveStatus::Solved, length)) => {
                source.consume(length);
                source.take_if(|c| matches!(c, '\t' | ',' | ';'))?;
                (self.gap, self.draft.is_result) = (Gap::Break, true);
            }
            Some((status, length)) => {
                let has_grid = status == SolveStatus::Feasible && length == text.len();
                source.skip_line()?;
                while has_grid && self.lexer.next()? == Token::Newline && self.skip_grid_line()? {}
                self.send(Row::of_kind(Kind::Unsolved, line));
            }
            None if preamble::is_markdown_rule(text) => source.skip_line()?,
            None => {}
        }
        Ok(())
    }

    /// Skips a line, unless it is the empty line or the rule that ends a grid.
    fn skip_grid_line(&mut self) -> Result<bool> {
        let is_grid = !matches!(self.lexer.source.line_ahead(3)?, b"" | b"===");
        self.lexer.source.skip_line().map(|()| is_grid)
    }

    /// Solvers' brackets, labels and tags make no rows, so a line is just its words.
    fn read_log_line(&mut self) -> Result<()> {
        let mut row = Row::of_kind(Kind::Log, self.lexer.source.line);
        self.lexer.dialect = Dialect::Log;
        let last = loop {
            match self.lexer.next()? {
                Token::Number(number) => row.push(b' ', Cell::Number(number))?,
                Token::Word | Token::String => row.push(b' ', Cell::of_text(&self.lexer.word))?,
                last @ (Token::Newline | Token::End) => break last,
                _ => {}
            }
        };
        (self.line.is_started, self.lexer.dialect) = (last == Token::End, self.dialect);
        self.send(row);
        Ok(())
    }

    fn add_numbers(&mut self, first: u32) -> Result<()> {
        Self::add(&mut self.draft, &mut self.line, self.lexer.source.line, Cell::Number(first))?;
        let draft = &mut self.draft;
        // The fast path must stop wherever tokens would end the row, or what is read would depend on
        // how much of the input is at hand. So it takes only the row's usual separator.
        if let [separator, ..] = *draft.separators() {
            let is_inside = self.brackets.len() > usize::from(self.dialect != Dialect::Boards);
            let wrap = is_inside && !self.text.is_numbered && draft.cell(0).is_data();
            if self.lexer.read_run(&mut draft.codes, separator, wrap)? {
                draft.separators.resize(draft.codes.len().min(WIDEST), separator);
            }
        }
        self.check_width()
    }

    fn add_word(&mut self) -> Result<()> {
        if self.draft.width() >= WIDEST && !self.draft.is_long_list {
            self.draft.is_long_list = self.draft.is_entries();
            if !self.draft.is_long_list {
                // A SAT solver's line is read in pieces, and any other is refused by its first.
                self.finish();
            }
        }
        // In an object a string is a name, with any spaces that it has.
        let (word, is_in_object) = (&self.lexer.word, self.lexer.dialect != self.dialect);
        let mut cell = Cell::of_text(if is_in_object { word } else { word.trim() });
        if self.draft.is_long_list {
            // Only four bytes may be kept of each entry.
            let refuse = || self.lexer.source.error(format!("{} is not a column", quote(cell)));
            let entry = cell.entry().ok_or_else(refuse)?;
            cell = if entry == OPEN_ROW { Cell::Sign('-') } else { Cell::Number(entry) };
        }
        Self::add(&mut self.draft, &mut self.line, self.lexer.source.line, cell)?;
        // `1.` numbers a line, unless it is a float among others.
        let has_stop = cell.word().is_some_and(|it| it.ends_with('.')) && cell.number().is_some();
        if has_stop && self.draft.width() == 1 && self.brackets.is_empty() {
            let next = String::from_utf8_lossy(self.lexer.source.line_ahead(32)?);
            let is_float = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
            let is_spaced = next.starts_with([' ', '\u{a0}']);
            if is_spaced && !next.split_whitespace().next().is_none_or(is_float) {
                self.take_label(0);
            }
        }
        self.check_width()
    }

    /// `[Q][ ]` are cells, but the `[1]` of `[1] 2 4 1 3` or `q[1] = 4` is a label.
    fn add_boxed(&mut self) -> Result<()> {
        self.add_word()?;
        self.draft.is_boxed = true;
        let next = self.lexer.source.line_ahead(32)?.iter().find(|it| !b" \t,;".contains(it));
        let is_first = self.draft.width() == 1 && self.brackets.is_empty();
        if is_first && next.is_some_and(|&byte| byte != b'[') {
            self.take_label(0);
            self.draft.label += "]";
        }
        Ok(())
    }

    #[inline]
    fn add(draft: &mut Row, line: &mut Line, number: u64, cell: Cell) -> Result<()> {
        let pending = take(&mut line.pending);
        let separator = if pending == 0 { b' ' } else { line.separator };
        if draft.width() == 0 {
            (draft.lead, draft.line) = (pending * usize::from(!draft.label.ends_with(']')), number);
        } else if pending > 1 && (separator != b'\t' || draft.separators().first() != Some(&b' ')) {
            // Between cells that spaces separate, tabs only line things up.
            (1..pending).try_for_each(|_| draft.push(separator, BLANK))?;
        }
        draft.push(separator, cell)
    }

    #[inline]
    fn check_width(&mut self) -> Result<()> {
        match self.draft.width() {
            ..=WIDEST => {}
            width if width > MAX_SIZE => return Err(self.lexer.source.error(TOO_LONG)),
            _ => self.lexer.source.idle = 0,
        }
        Ok(())
    }

    fn separate(&mut self, separator: u8) {
        let is_nested = !self.brackets.is_empty();
        let last = replace(&mut self.line.separator, separator);
        let ends_matrix_row = matches!(separator, b';' | b'|')
            && self.draft.separators().first().is_some_and(|&usual| usual != separator);
        let is_frame = separator == b'|' && self.draft.width() == 0 && last != b'|';
        let follows_item = self.brackets.last().map_or(self.line.has_rows, |it| it.is_list);
        if is_nested && ends_matrix_row {
            self.end_item();
        } else if separator == b'\t' && (is_nested || self.line.pending > 0 && last != b'\t') {
            self.line.separator = last;
        } else if !(is_frame || follows_item && self.draft.width() == 0) {
            self.line.pending += 1;
        }
    }

    /// Moves the cells from `start` on into the label, after finishing those before it as a row.
    fn take_label(&mut self, start: usize) {
        let (draft, line) = (&mut self.draft, self.lexer.source.line);
        let label = draft.cells().skip(start).join(" ");
        draft.truncate(start);
        self.line.pending = 0;
        if start > 0 {
            self.end_item();
        }
        let draft = &mut self.draft;
        draft.line = line;
        draft.label = format!("{} {label}", draft.label).trim().into();
        (draft.lead, draft.is_quoted, draft.is_boxed) = (0, false, false);
    }

    fn end_label(&mut self, sign: char) {
        let draft = &mut self.draft;
        let is_coordinate = draft.width() < 3
            && draft.cells().next_back().is_some_and(|key| label::is_coordinate(&key.to_string()));
        if is_coordinate && draft.width() == 2 && label::is_coordinate(&draft.label) {
            // The two coordinates of a square stay in one row.
            draft.truncate(1);
            draft.is_square = true;
            return;
        }
        let has_key = !is_coordinate && (draft.is_quoted || draft.cells().any(Cell::is_prose));
        let Some(braces) = self.brackets.last_mut().filter(|it| it.closer == '}') else {
            self.take_label(if self.draft.is_boxed { 0 } else { label::start(&self.draft) });
            self.draft.label_sign = Some(sign);
            return;
        };
        // In C and Java, braces hold plain lists, and Python's may map numbers to numbers.
        if !braces.is_object && has_key {
            (braces.is_object, self.lexer.dialect) = (true, Dialect::Strings);
            let (line, label) = (braces.line, take(&mut self.draft.label));
            let label_sign = self.draft.label_sign.take();
            self.send(Row { label, label_sign, ..Row::of_kind(Kind::ObjectStart, line) });
        } else if self.draft.width() == 1 {
            self.draft.label.clear();
        }
        self.take_label(self.draft.width().saturating_sub(1));
        self.draft.label_sign = Some(sign);
    }

    fn open(&mut self, closer: char, line: u64) -> Result<()> {
        if self.brackets.len() == MAX_DEPTH {
            return refuse(line, "brackets nest at most 64 deep");
        }
        // The `()` in SMT-LIB's `(define-fun q1 () Int 3)` is no row.
        let is_inside_row = !self.brackets.is_empty() && self.draft.width() > 0;
        if is_inside_row && self.lexer.source.take_if(|c| c == closer)?.is_some() {
            return Ok(());
        }
        let is_value = self.draft.label_sign.is_some() && self.draft.cells().all(Cell::is_data);
        self.take_label(if is_value { self.draft.width() } else { label::start(&self.draft) });
        self.brackets.last_mut().into_iter().for_each(|outer| outer.is_list = true);
        self.brackets.push(Bracket { closer, line, is_list: false, is_object: false });
        Ok(())
    }

    fn close(&mut self, closer: char) -> Result<()> {
        let source = &mut self.lexer.source;
        let Some(bracket) = self.brackets.last() else {
            // `1)` numbers a line, and prose may have a stray one.
            if closer == ')' && self.draft.cells().filter(|cell| cell.is_data()).count() < 3 {
                self.take_label(0);
                return Ok(());
            }
            return Err(source.error(format!("`{closer}` closes nothing")));
        };
        let (is_list, is_object) = (bracket.is_list, bracket.is_object);
        if let Some(wanted) = Some(bracket.closer).filter(|&it| it != closer) {
            return Err(source.error(format!("expected `{wanted}`, but found `{closer}`")));
        }
        let next = source.line_ahead(8)?.trim_ascii_start();
        // As in `x[0, 1] = 1`, `x[0,1] 1` or `(1) 2 4 1 3`.
        let is_index = self.draft.width() == 1 || closer == ']' && self.draft.is_labelled();
        let has_value = is_index && self.brackets.len() == 1 && matches!(next, [b'0'..=b'9', ..]);
        if !is_list && self.draft.width() < 3 && (has_value || matches!(next, [b':' | b'=', ..])) {
            self.brackets.pop();
            self.take_label(0);
            return Ok(());
        }
        if !is_list && !is_object || self.draft.width() > 0 {
            self.draft.join_words();
            self.send_draft();
        }
        self.brackets.pop();
        if is_object {
            self.send(Row::of_kind(Kind::ObjectEnd, self.lexer.source.line));
            if !self.brackets.iter().any(|outer| outer.is_object) {
                self.lexer.dialect = self.dialect;
            }
        }
        if is_list || is_object {
            (self.gap, self.draft, self.line.has_rows) = (Gap::Break, Row::default(), true);
        }
        Ok(())
    }

    /// Ends a row that has no brackets of its own, so that those around it are a list.
    fn end_item(&mut self) {
        self.brackets.last_mut().into_iter().for_each(|bracket| bracket.is_list = true);
        self.finish();
    }

    fn end_line(&mut self) -> Result<()> {
        if let [bracket] = &self.brackets[..] {
            let draft = &self.draft;
            let is_spaced = draft.separators().iter().all(|&separator| separator == b' ');
            let first_word = draft.cells().take(1).find(|cell| !cell.is_data());
            let is_sentence = first_word.is_some_and(|word| word != Cell::Word("define-fun"))
                && !(draft.is_quoted || bracket.is_list || bracket.is_object)
                && (bracket.closer == ')' || bracket.closer == ']' && is_spaced);
            if is_sentence {
                // A bracket in a sentence ends with its line, closed or not.
                self.brackets.clear();
            } else if self.dialect == Dialect::Strings && !bracket.is_object && draft.width() > 0 {
                self.end_item();
            }
        }
        if self.brackets.is_empty() {
            let has_separators = self.line.pending > 0;
            self.finish();
            self.text.empty_lines += usize::from(has_separators && !self.line.has_rows);
            self.gap = self.gap.max(if self.line.has_rows { Gap::Line } else { Gap::Blank });
            self.line = Line::default();
        }
        self.line.is_started = false;
        Ok(())
    }

    /// Sends the draft, unless it is nothing, or the punctuation after a bracket.
    fn finish(&mut self) {
        let draft = &mut self.draft;
        draft.join_words();
        let is_punctuation = self.line.has_rows
            && !draft.is_labelled()
            && draft.cells().all(|cell| matches!(cell, Cell::Sign('.' | '?' | '!')))
            && self.brackets.is_empty();
        if !is_punctuation && (draft.width() > 0 || !draft.label.is_empty()) {
            self.send_draft();
        } else {
            *draft = Row { is_result: draft.is_result, ..Row::default() };
        }
    }

    fn send_draft(&mut self) {
        let mut row = take(&mut self.draft);
        (row.bracket, row.depth) = (self.brackets.last().map(|it| it.closer), self.brackets.len());
        // No cell follows a frame's right side, or the comma of `(0,)` or `[1, 3, 0, 2,]`.
        let trail =
            take(&mut self.line.pending).saturating_sub((self.line.separator == b'|').into());
        row.trail = if row.depth > 0 { 0 } else { trail };
        row.line = if row.line == 0 { self.lexer.source.line } else { row.line };
        self.line.has_rows = true;
        self.send(row);
    }

    fn send(&mut self, mut row: Row) {
        row.gap = row.gap.max(take(&mut self.gap));
        row.empty_above = take(&mut self.text.empty_lines);
        self.ahead.push_back(row);
    }
}
