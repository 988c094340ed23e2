//! A row in the making: sorts words into cells and prose, and tells data from titles.

use super::titles;
use crate::error::Result;
use crate::memory;
use crate::read::cell::{self, BLANK, DASH, OPEN};
use crate::read::chess::ChessName;
use crate::read::row::{Heading, Kind, Row};
use crate::read::tokens::is_frame;
use crate::read::{MAX_GRID, error_at, grid, quote};

/// A title or a label may hold this many numbers and marks, as in `Board 8 x 8`.
const INCIDENTAL: usize = 3;

/// What came before the cells, on their line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Preface {
    #[default]
    None,
    /// `q =`: a lone number after it is a statistic, not a board.
    Label,
    /// `Table (`: the brackets are a part of the title unless they hold much.
    Prose,
}

#[derive(Debug)]
pub(super) enum Verdict {
    Data(Row),
    /// With the word that made it one, if any.
    Title(Option<String>),
    /// Separators alone: an empty line, or an empty row of a spreadsheet.
    Separators,
    Nothing,
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub row: Row,
    pub preface: Preface,
    names: Vec<u32>,
    /// Words that read as numbers, marks or squares.
    pub data: usize,
    /// Words that read as none of them.
    pub prose: usize,
    /// The first word that is no cell, and whether it led the row.
    stranger: Option<(String, bool)>,
    /// Separators since the last cell.
    pending: usize,
    /// Separators before the first word.
    indent: usize,
    /// The last separator, and the one between the first two cells. A space stands for none.
    last: char,
    pub separator: Option<char>,
    /// Both commas and semicolons part its cells, so they mean different things.
    mixed: bool,
    /// The first cell was written like `1.`, so it may number the line.
    numbered: bool,
    /// The first word of the label before it.
    label: Option<String>,
}

impl Draft {
    pub fn new(preface: Preface, line: u64) -> Self {
        Draft { row: Row { line, ..Row::default() }, preface, ..Draft::default() }
    }

    pub fn separator(&mut self, separator: char) {
        // A frame's left side has no cell before it.
        let frame = separator == '|' && self.row.cells.is_empty() && self.last != '|';
        self.pending += usize::from(separator != ' ' && !frame);
        self.last = separator;
    }

    /// Takes a word, and tells whether it was a number that more numbers may follow.
    pub fn word(&mut self, word: &str, line: u64) -> Result<bool> {
        let first = self.data == 0 && self.row.cells.is_empty();
        if first {
            self.row.line = line;
        }
        if self.data + self.prose == 0 {
            self.indent = self.pending;
        }
        let bits = first && word.len() > 1 && word.bytes().all(|b| matches!(b, b'0' | b'1'));
        if let Some(cell) = cell::from_word(word).filter(|_| !bits) {
            if self.numbered && self.data == 1 && !word.contains('.') && self.pending == 0 {
                self.row.cells.clear();
            }
            self.numbered = first && word.len() > 1 && word.ends_with('.');
            self.push(cell)?;
            self.data += 1;
            return Ok(cell::is_number(cell) && !self.numbered);
        }
        if cell::is_run(word) {
            self.run(word)?;
        } else if let Some(name) = ChessName::parse(word) {
            self.names.extend([name.file, name.rank]);
            self.data += 1;
            self.stranger.get_or_insert_with(|| (word.into(), first));
        } else if self.data > 0 && word.contains('░') {
            let cause = "a board that was drawn for the screen cannot be read back; write it with \
                         --format ascii or --format vector";
            return Err(error_at(line, cause));
        } else if cell::starts_with_error(word.as_bytes()) && !self.has_words() {
            let cause = "is a spreadsheet's failed formula, not a column, a square or a mark";
            return Err(error_at(line, format!("{} {cause}", quote(word))));
        } else if !is_frame(word) {
            let numeric =
                word.parse::<f64>().is_ok_and(f64::is_finite) || word.chars().all(char::is_numeric);
            *(if numeric { &mut self.data } else { &mut self.prose }) += 1;
            if self.stranger.is_none() || 2 * (self.data + self.prose - 1) == self.names.len() {
                self.stranger = Some((word.into(), first && !numeric));
            }
        }
        Ok(false)
    }

    /// Accounts for the numbers that the fast path put after the first `before` cells.
    pub fn ran(&mut self, before: usize, separator: char) {
        if self.row.width() > before {
            self.data += self.row.width() - before;
            self.part(before, separator);
        }
        self.separator(separator);
    }

    /// Notes what stands before the cell at `index`. A comma and then a space start `0,1 1,3`.
    fn part(&mut self, index: usize, separator: char) {
        let usual = *self.separator.get_or_insert(separator);
        self.mixed |= matches!((usual, separator), (',', ';') | (';', ','));
        if usual == ',' && separator == ' ' && index == 2 {
            self.row.kind = Kind::Pairs;
        }
    }

    /// Starts again, since all of this was a label.
    pub fn after_label(self, preface: Preface) -> Draft {
        let label = self.label.or(self.stranger.map(|(word, _)| word));
        Draft { label, ..Draft::new(preface, self.row.line) }
    }

    /// Takes cells that are written together.
    fn run(&mut self, word: &str) -> Result<()> {
        let drawn = cell::is_rule(word);
        let rule = drawn && (self.row.cells.is_empty() || self.row.rule);
        let mut cells = word.chars().filter_map(cell::from_char);
        cells.next().map(|cell| self.push(cell)).transpose()?;
        for cell in cells.take(MAX_GRID + 2) {
            self.row.marks.insert(cell);
            self.row.cells.push(cell);
        }
        (self.row.together, self.row.rule) = (true, rule);
        self.data += usize::from(!drawn);
        self.check_width()
    }

    fn push(&mut self, cell: u32) -> Result<()> {
        let blanks = std::mem::take(&mut self.pending);
        if self.row.cells.is_empty() {
            self.row.lead = blanks;
        } else {
            if let Some(number) = self.row.as_decimal().filter(|_| self.data == 1) {
                // `10` was a number after all.
                (self.row.together, self.row.cells[0]) = (false, number);
                self.row.cells.truncate(1);
            }
            let separator = if blanks == 0 { ' ' } else { self.last };
            self.part(self.row.width(), separator);
            // Between cells that spaces part, tabs only line things up.
            for _ in (1..blanks).filter(|_| self.separator != Some(' ') || separator != '\t') {
                self.row.marks.insert(BLANK);
                memory::push(&mut self.row.cells, BLANK)?;
            }
        }
        let row = &mut self.row;
        row.rule = false;
        row.marks.insert(cell);
        memory::push(&mut row.cells, if cell == OPEN { DASH } else { cell })?;
        self.check_width()
    }

    fn check_width(&self) -> Result<()> {
        let row = &self.row;
        // Two more, for labels.
        if row.width() > MAX_GRID + 2
            && (row.together || row.marks.need_a_grid() || row.marks.has(BLANK))
        {
            return Err(error_at(row.line, grid::TOO_WIDE));
        }
        Ok(())
    }

    /// Its shape, should it be a title.
    pub fn heading(&self) -> Heading {
        let corner = usize::from(self.heads_an_index());
        Heading { lead: self.indent + corner, words: self.data + self.prose - corner }
    }

    /// Whether it is a header such as `id,a,b,c,d`, whose first word stands for an empty corner.
    fn heads_an_index(&self) -> bool {
        matches!(&self.stranger, Some((word, true)) if titles::names_an_index(word))
            && self.row.cells.is_empty()
            && self.pending > 2
            && self.pending + 1 >= self.data + self.prose
    }

    /// Its only word of prose, if that may be a mistyped entry.
    pub fn slip(&self) -> Option<String> {
        let (word, _) = self.stranger.as_ref()?;
        let alone = self.prose == 1 && self.preface == Preface::None;
        (alone && titles::is_slip(word)).then(|| word.clone())
    }

    /// Whether prose or a label has come on its line.
    fn has_words(&self) -> bool {
        self.prose > 0 || self.preface != Preface::None
    }

    /// Whether it is nothing but cells so far.
    pub fn is_clean(&self) -> bool {
        self.stranger.is_none()
    }

    /// Whether it has cells or squares, and no prose.
    pub fn is_data(&self) -> bool {
        self.data > 0 && self.prose == 0
    }

    /// Whether it has too much data to be dropped as a title or a label.
    pub fn is_weighty(&self) -> bool {
        self.data > self.prose.max(INCIDENTAL)
    }

    /// Judges the row. In a list, `strict`, prose among cells is always a mistake.
    pub fn finish(mut self, strict: bool) -> Result<Verdict> {
        if self.is_title(strict) {
            let word = self.label.or(self.stranger.map(|(word, _)| word));
            let colon = || (self.preface == Preface::Label).then(|| ":".into());
            return Ok(Verdict::Title(word.or_else(colon)));
        }
        let row = &mut self.row;
        if row.cells.is_empty() && self.prose == 0 && self.data > 0 {
            if self.names.len() == 2 * self.data {
                (row.kind, row.cells) = (Kind::Chess, self.names);
                return Ok(Verdict::Data(self.row));
            }
        } else if row.cells.is_empty() && self.data == 0 && row.bracket.is_none() {
            return Ok(if self.pending > 0 { Verdict::Separators } else { Verdict::Nothing });
        }
        if let Some((word, leads)) = &self.stranger {
            // One word may name a row of a grid, or the corner above such names.
            let alone = *leads && self.prose + self.names.len() / 2 == 1 && row.width() > 1;
            let counted = row.together || self.data == row.width() + self.names.len() / 2;
            let grid = cell::fit_a_grid(&row.cells) || row.counts_up();
            if !(alone && (counted || row.marks.has(BLANK)) && grid) {
                let cause = "is not a column, a square or a mark of a grid";
                return Err(error_at(row.line, format!("{} {cause}", quote(word))));
            }
            row.lead = row.lead.saturating_sub(usize::from(self.last != '|'));
        }
        if self.mixed {
            let cause = "this line mixes commas and semicolons: use one of them between cells, \
                         no decimal commas, and a line for each row";
            return Err(error_at(row.line, cause));
        }
        // A frame's right side has no cell after it.
        row.trail = self.pending.saturating_sub(usize::from(self.last == '|'));
        let python_single = row.bracket == Some(')') && row.lead + row.width() + row.trail == 2;
        if self.separator == Some(' ') || row.together || python_single && row.lead == 0 {
            (row.lead, row.trail) = (0, 0);
        }
        Ok(Verdict::Data(self.row))
    }

    fn is_title(&self, strict: bool) -> bool {
        let row = &self.row;
        let slight = self.data <= INCIDENTAL && !row.marks.has(cell::QUEEN);
        if self.prose > 0 {
            // A single letter before cells is the name of a row.
            let led = matches!(&self.stranger, Some((word, true)) if word.len() > 2);
            // `NaN,3,0,2` is a damaged row, where `Board 8 x 8` is a title.
            let spaced = self.separator.is_none_or(|separator| separator == ' ');
            let named_row = self.prose == 1 && !led && row.together && !row.rule;
            let is_header = self.heads_an_index();
            return (self.data <= self.prose && !named_row || led && slight && spaced || is_header)
                && !(strict && self.data > 0);
        }
        match self.preface {
            _ if self.data == 0 && self.label.is_some() => !row.rule || row.width() < 4,
            Preface::None => false,
            Preface::Prose => slight,
            Preface::Label => {
                let large = |&cell: &u32| cell::is_number(cell) && cell as usize > INCIDENTAL;
                let statistic = self.data == 1 && row.marks.is_empty() && self.names.is_empty();
                let statistic = statistic && row.width() <= 3 || row.cells.iter().any(large);
                row.bracket.is_none() && slight && statistic
            }
        }
    }
}
