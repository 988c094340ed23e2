//! Solutions as text, in batches that end on a whole solution.

use std::io::Write;
use std::time::{Duration, Instant};

use super::Source;
use super::classes::Classes;
use crate::board::{Board, Puzzle};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::write::{Printer, VectorLayout};

/// A batch is passed on once it is this long...
pub(super) const BATCH_BYTES: usize = 1 << 18;
/// ...or this old, so that a slow list still trickles out.
pub(super) const PATIENCE: Duration = Duration::from_millis(20);

/// A column's text and its separator are copied as one word.
const WORD: usize = 8;

#[derive(Default)]
pub(super) struct Batch {
    /// The solutions, and then spare room.
    text: Vec<u8>,
    /// Where each solution ends.
    ends: Vec<usize>,
}

impl Batch {
    pub(super) fn bytes(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

/// Writes the solutions of one puzzle, leaving out those that `--unique` does.
pub(super) struct Formatter<'a> {
    puzzle: &'a Puzzle,
    printer: &'a Printer,
    classes: Option<&'a Classes>,
    /// For a format that is a line of numbers, its table for each size of class from 0 (not told).
    tables: Option<Vec<Table>>,
}

struct Table {
    layout: VectorLayout,
    /// For each column, its text and a separator, with their length in the last byte.
    words: Vec<[u8; WORD]>,
}

impl Table {
    fn new(n: usize, layout: VectorLayout) -> Option<Self> {
        let word = |column: usize| {
            let text = format!("{}{}", column + layout.offset, layout.separator);
            let mut word = [text.len() as u8; WORD];
            word[..WORD - 1].get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            Some(word)
        };
        let words = (0..n).map(word).collect::<Option<_>>()?;
        (n > 0).then_some(Table { layout, words })
    }

    #[inline]
    fn write(&self, columns: &[u32], batch: &mut Batch) {
        let VectorLayout { open, separator, close, .. } = &self.layout;
        let mut at = batch.bytes();
        let room = at + open.len() + WORD * columns.len() + close.len();
        if batch.text.len() < room {
            batch.text.resize(room + 4096, 0);
        }
        let text = &mut batch.text[..];
        let put = |text: &mut [u8], at: usize, short: &str| {
            match short.as_bytes() {
                // The usual cases should not cost a call.
                [] => {}
                [byte] => text[at] = *byte,
                bytes => text[at..at + bytes.len()].copy_from_slice(bytes),
            }
            at + short.len()
        };
        at = put(text, at, open);
        let words = &self.words[..];
        for &column in columns {
            let word = words[column as usize];
            text[at..at + WORD].copy_from_slice(&word);
            at += usize::from(word[WORD - 1]);
        }
        batch.ends.push(put(text, at - separator.len(), close));
    }
}

impl<'a> Formatter<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        printer: &'a Printer,
        classes: Option<&'a Classes>,
    ) -> Self {
        let n = puzzle.n();
        let table =
            |copies| Table::new(n, printer.vector_layout(n, (copies > 0).then_some(copies))?);
        let sizes = 0..=if classes.is_some() { 8 } else { 0 };
        Formatter { puzzle, printer, classes, tables: sizes.map(table).collect() }
    }

    #[inline]
    fn push(&self, columns: &[u32], batch: &mut Batch) -> Result<()> {
        let copies = match self.classes.map(|classes| classes.copies(columns)) {
            Some(None) => return Ok(()),
            copies => copies.flatten(),
        };
        if let Some(tables) = &self.tables {
            tables[copies.unwrap_or(0)].write(columns, batch);
        } else {
            batch.text.truncate(batch.bytes());
            let board = Board::from_vector(columns.to_vec());
            self.printer.print_listed(&board, self.puzzle, copies, &mut batch.text)?;
            batch.ends.push(batch.text.len());
        }
        Ok(())
    }

    /// Formats all of `source`, and passes on each batch until `deliver` returns false.
    /// Returns whether it reached the end.
    pub(super) fn pump(
        &self,
        source: &mut dyn Source,
        batch: &mut Batch,
        control: &Control,
        mut deliver: impl FnMut(&mut Batch) -> Result<bool>,
    ) -> Result<bool> {
        let mut since = Instant::now();
        let mut going = Ok::<_, Error>(true);
        loop {
            control.check()?;
            let more = source.advance(&mut |columns| {
                if !matches!(going, Ok(true)) {
                    return;
                }
                if let Err(error) = self.push(columns, batch) {
                    going = Err(error);
                } else if batch.bytes() >= BATCH_BYTES {
                    going = deliver(batch);
                    batch.ends.clear();
                }
            })?;
            if matches!(going, Ok(true)) && (!more || since.elapsed() >= PATIENCE) {
                going = deliver(batch);
                batch.ends.clear();
                since = Instant::now();
            }
            if !more || !matches!(going, Ok(true)) {
                return going;
            }
        }
    }
}

/// Where the batches go, until the limit is reached.
pub(super) struct Sink<'a> {
    out: &'a mut dyn Write,
    limit: u64,
    written: u64,
}

impl<'a> Sink<'a> {
    pub(super) fn new(out: &'a mut dyn Write, limit: Option<u64>) -> Self {
        Sink { out, limit: limit.unwrap_or(u64::MAX), written: 0 }
    }

    pub(super) fn written(&self) -> u64 {
        self.written
    }

    pub(super) fn wants_more(&self) -> bool {
        self.written < self.limit
    }

    /// Returns whether it wants more.
    pub(super) fn accept(&mut self, batch: &Batch) -> Result<bool> {
        let taken = (batch.ends.len() as u64).min(self.limit - self.written);
        if let Some(&end) = batch.ends[..taken as usize].last() {
            self.out.write_all(&batch.text[..end])?;
            self.out.flush()?;
            self.written += taken;
        }
        Ok(self.wants_more())
    }

    /// Takes all of `source`, on this thread.
    pub(super) fn drain(
        &mut self,
        source: &mut dyn Source,
        formatter: &Formatter,
        control: &Control,
    ) -> Result<()> {
        if self.wants_more() {
            formatter.pump(source, &mut Batch::default(), control, |batch| self.accept(batch))?;
        }
        Ok(())
    }
}
