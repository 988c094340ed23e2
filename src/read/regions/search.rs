//! Looks for a puzzle that starts on a given line.

use std::io::Read;

use super::build;
use super::cut::Cut;
use super::gate::Before;
use super::labels::labelled_columns;
use super::line::Line;
use super::lines::Lines;
use super::table::Table;
use super::words::{is_entry, is_mark, is_name, is_plain_number};
use crate::error::Result;
use crate::read::options::{Form, Reader};
use crate::read::row::Gap;
use crate::read::{Entry, fen};

/// A puzzle, and the index of its last line.
type Found = Option<(Entry, usize)>;

pub(super) struct Search<'a, R> {
    pub lines: Lines<'a, R>,
    pub options: &'a Reader,
    pub before: Before,
}

impl<R: Read> Search<'_, R> {
    /// The puzzle that starts with line `first`.
    pub fn find(&mut self, first: usize) -> Result<Found> {
        if self.announces_a_table(first)?
            && let Some(found) = self.find_table(first + 1)?
        {
            return Ok(Some(found));
        }
        let Some(top) = self.lines.get(first)? else { return Ok(None) };
        if top.words().any(fen::is_position) {
            return Ok(None);
        }
        // This spares a stream of vectors or grids the look ahead.
        let labels = labelled_columns(top).is_some();
        let vector = !labels && top.count > 2 && top.words().all(is_plain_number);
        let grid = top.cells(0).all(is_mark) && !top.cells(0).all(is_name);
        // `layout` would take a short rule below the line for a vector.
        let underlined =
            top.barred && self.lines.get(first + 1)?.is_some() && self.lines.seen[first].underlined;
        if !self.is_told() && (vector && !underlined || grid) {
            return Ok(None);
        }
        let found = self.find_table(first)?;
        if found.is_none() && !labels && !underlined && !self.repeats(first) {
            // The line is about to pass for a title. Two together need less to pass for rows.
            self.refuse_rows_above(first, first + 1)?;
            self.refuse_rows_above(first, first + 2)?;
        }
        Ok(found)
    }

    fn is_told(&self) -> bool {
        self.options.form == Some(Form::Regions)
    }

    /// Whether line `first` is a size or a rule that fits the line below it.
    fn announces_a_table(&mut self, first: usize) -> Result<bool> {
        let lines = &mut self.lines;
        let Some(top) = lines.get(first)? else { return Ok(false) };
        let size = top.size().filter(|&n| n > top.count);
        if size.is_none() && !top.is_rule() {
            return Ok(false);
        }
        let fits = |line: &Line| size.is_none_or(|n| line.width(0) == n);
        if !lines.get(first + 1)?.is_some_and(fits) {
            return Ok(false);
        }
        // `3`, `100`, `101` and `102` may also start a vector that is written downwards.
        let is_lone = |line: &Line| line.count == 1 && line.words().all(is_entry);
        let Some(n) = size.filter(|_| is_lone(&lines.seen[first + 1])) else { return Ok(true) };
        let goes_on = |line: &Line| is_lone(line) && line.gap <= Gap::Line && line.size() != size;
        Ok(!lines.get(first + 1 + n)?.is_some_and(goes_on))
    }

    /// As [`Self::find`], where line `first` is the top row or the labels of the columns.
    fn find_table(&mut self, first: usize) -> Result<Found> {
        let mut cuts = self.cuts(first)?;
        let (seen, told) = (&self.lines.seen, self.is_told());
        let is_square = |cut: &Cut| cut.of(seen).is_square();
        let is_another_form = |cut: &Cut| cut.of(seen).is_another_form(self.options);
        if cuts.iter().any(|cut| is_square(cut) && cut.n > 1 && is_another_form(cut)) {
            return Ok(None);
        }
        cuts.retain(|cut| !is_another_form(cut));
        // A square that is a puzzle as it stands has no labels.
        cuts.sort_by_key(|cut| !is_square(cut));
        let lettered = seen[first].words().all(|word| word.starts_with(char::is_alphabetic));
        let mut mistake = None;
        for cut in &cuts {
            let (table, alone) = (cut.of(seen), self.is_alone(cut));
            match build::from_table(table, told) {
                // One cell is a puzzle only if it is all the text.
                Ok(puzzle) if cut.n > 1 || alone && (told || lettered && cut.rows.end == 1) => {
                    let entry = Entry::new(puzzle, table.rows[0].number, self.options);
                    return Ok(Some((entry, cut.rows.end - 1)));
                }
                Err(error) if mistake.is_none() && cut.n > 1 && table.is_meant(alone) => {
                    mistake = Some(error);
                }
                _ => {}
            }
        }
        mistake.map_or(Ok(None), Err)
    }

    /// Every way to take a table from line `first`, those with fewer labels first.
    fn cuts(&mut self, first: usize) -> Result<Vec<Cut>> {
        let told = self.is_told();
        let lines = &mut self.lines;
        let columns = labelled_columns(&lines.seen[first]);
        let mut cuts = Vec::new();
        for labels in 0..3 {
            cuts.extend(Cut::new(lines, first, labels)?);
            if columns.is_some() {
                let cut = Cut::new(lines, first + 1, labels)?.filter(|cut| Some(cut.n) == columns);
                // `0 1 2 3` above numbers without labels is a vector.
                let is_vectors = |cut: &Cut| labels == 0 && cut.of(&lines.seen).is_numeric();
                cuts.extend(cut.filter(|cut| told || !is_vectors(cut)));
            }
        }
        Ok(cuts)
    }

    /// Whether the text has no board before the table, and nothing after it.
    fn is_alone(&self, cut: &Cut) -> bool {
        self.before == Before::Nothing && self.lines.at_end && cut.rows.end == self.lines.seen.len()
    }

    /// Whether three equal lines start at `first`. Such a run is judged once, at its end.
    fn repeats(&self, first: usize) -> bool {
        let [top, a, b, ..] = &self.lines.seen[first..] else { return false };
        [a, b].iter().all(|line| line.words().eq(top.words()))
    }

    /// Fails if the lines from `first` are more rows of a table at `start`, and not its titles.
    fn refuse_rows_above(&mut self, first: usize, start: usize) -> Result<()> {
        let Some(cut) = Cut::new(&mut self.lines, start, 0)? else { return Ok(()) };
        let seen = &self.lines.seen;
        let (table, above) = (cut.of(seen), &seen[first..start]);
        let whole = Table { rows: &seen[first..cut.rows.end], ..table };
        if cut.n < 2 || whole.rows[1..].iter().any(|row| row.gap > cut.spacing) {
            return Ok(());
        }
        let surplus = table.is_square()
            && above.iter().all(|line| table.resembles(line))
            && (above.len() > 1 || !table.may_be_title(&above[0]))
            && build::from_table(table, self.is_told()).is_ok();
        let mistyped = || {
            (whole.rows.len(), whole.odd_rows()) == (cut.n, 1)
                && above.iter().all(|line| line.size().is_none() && table.shares_names(line))
                && whole.is_meant(false)
        };
        if (surplus || mistyped()) && !table.is_another_form(self.options) {
            return Err(whole.misshapen());
        }
        Ok(())
    }

    /// Whether the line after `last` labels the columns of the `n` rows above it, and not those of
    /// the next table.
    pub fn has_footer(&mut self, last: usize, n: usize) -> Result<bool> {
        let lines = &mut self.lines;
        let labels = |line: &&Line| line.count > 1 && labelled_columns(line) == Some(n);
        let Some(&Line { gap, .. }) = lines.get(last + 1)?.filter(labels) else { return Ok(false) };
        let heads_more = lines.get(last + 2)?.is_some_and(|next| next.gap <= gap.max(Gap::Line));
        let labelled = lines.seen[last].count != n;
        Ok(!heads_more && (gap <= Gap::Line || labelled))
    }
}
