//! Brackets, which may hold a row, a list of rows, a JSON object, or a part of a title.

use std::io::Read;

use super::draft::{Draft, Preface};
use super::{LONGEST_NAME, Scanner};
use crate::error::Result;
use crate::read::row::{Gap, Row};
use crate::read::tokens::Token;
use crate::read::{MAX_DEPTH, TOO_DEEP, error_at, json};

impl<R: Read> Scanner<R> {
    pub(super) fn open(&mut self, closer: char, draft: Draft) -> Result<Option<Row>> {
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
            return Err(error_at(line, TOO_DEEP));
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

    pub(super) fn close(&mut self, closer: char, mut draft: Draft) -> Result<Option<Row>> {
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

    /// Whether `separator` parts rows, as in `[0 1 0; 0 0 1; 1 0 0]`.
    pub(super) fn ends_matrix_row(&self, draft: &Draft, separator: char) -> bool {
        matches!(separator, ';' | '|' | '\n')
            && self.brackets.len() == 1
            && draft.separator.is_some_and(|usual| usual != separator)
            && draft.row.width() > 2
            && draft.row.line + u64::from(separator == '\n') == self.tokens.source.line
            && (draft.row.marks.need_a_grid() || draft.row.cells.iter().all(|&cell| cell <= 1))
    }

    /// Ends a row that has no brackets of its own, so that those around it are a list.
    pub(super) fn finish_item(&mut self, draft: Draft) -> Result<Option<Row>> {
        self.in_list = true;
        self.finish(draft)
    }
}
