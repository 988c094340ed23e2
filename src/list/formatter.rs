//! Solutions as text or raw numbers, in batches that end on a whole solution.

use std::io::Write;
use std::time::Duration;

use super::batch::Batch;
use super::table::Table;
use crate::board::{Board, Puzzle};
use crate::error::{Error, Result};
use crate::runtime::{Control, Stopwatch};
use crate::search::ordered::{Classes, Family, Found, SolutionSource};
use crate::write::Printer;

/// A batch is passed on once it is this long...
pub(super) const BATCH_BYTES: usize = 1 << 18;
/// ...or this old, so that a slow list still trickles out.
pub(super) const PATIENCE: Duration = Duration::from_millis(20);

/// A batch can outgrow its length by this many lines.
const WRITTEN_TOGETHER: usize = 256;

/// Writes the solutions of one puzzle, leaving out those that `--unique` does.
pub(super) struct Formatter<'a> {
    puzzle: &'a Puzzle,
    classes: Option<&'a Classes>,
    encoding: Encoding<'a>,
}

pub(super) enum Encoding<'a> {
    /// A line of numbers, by its table for each size of class from 0 (not told).
    Tabulated(Vec<Table>),
    Printed(&'a Printer),
    /// Each column as an integer of this many bytes.
    Raw(usize),
}

impl<'a> Encoding<'a> {
    pub(super) fn text(n: usize, printer: &'a Printer, tells_copies: bool) -> Self {
        let table =
            |copies| Table::new(n, printer.vector_layout(n, (copies > 0).then_some(copies))?);
        let tables: Option<_> = (0..=if tells_copies { 8 } else { 0 }).map(table).collect();
        tables.map_or(Encoding::Printed(printer), Encoding::Tabulated)
    }
}

#[inline(always)]
fn write_raw<const BYTES: usize>(
    columns: &[u32],
    batch: &mut Batch,
    bytes: impl Fn(u32) -> [u8; BYTES],
) {
    let (start, end) = (batch.bytes(), batch.bytes() + BYTES * columns.len());
    if batch.text.len() < end {
        batch.text.resize(end + 4096, 0);
    }
    for (slot, &column) in batch.text[start..end].as_chunks_mut().0.iter_mut().zip(columns) {
        *slot = bytes(column);
    }
    batch.ends.push(end);
}

impl<'a> Formatter<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        classes: Option<&'a Classes>,
        encoding: Encoding<'a>,
    ) -> Self {
        Formatter { puzzle, classes, encoding }
    }

    #[inline(always)]
    fn push(&self, columns: &[u32], batch: &mut Batch) -> Result<()> {
        let copies = match self.classes.map(|classes| classes.copies(columns)) {
            Some(None) => return Ok(()),
            copies => copies.flatten(),
        };
        match &self.encoding {
            Encoding::Tabulated(tables) => tables[copies.unwrap_or(0)].write(columns, batch),
            Encoding::Printed(printer) => self.draw(printer, columns, copies, batch)?,
            Encoding::Raw(1) => write_raw(columns, batch, |column| [column as u8]),
            Encoding::Raw(2) => write_raw(columns, batch, |column| (column as u16).to_ne_bytes()),
            Encoding::Raw(4) => write_raw(columns, batch, u32::to_ne_bytes),
            Encoding::Raw(_) => write_raw(columns, batch, |column| u64::from(column).to_ne_bytes()),
        }
        Ok(())
    }

    /// Writes the first few solutions of a family, and takes them out of it.
    fn push_first(&self, family: &mut Family, batch: &mut Batch) -> Result<()> {
        let (keys, later) = family.keys.split_at(family.keys.len().min(WRITTEN_TOGETHER));
        if let (Encoding::Tabulated(tables), None) = (&self.encoding, self.classes)
            && tables[0].write_alike(family, keys, batch)
        {
            family.keys = later;
            return Ok(());
        }
        while batch.bytes() < BATCH_BYTES
            && let Some(&key) = family.keys.split_off_first()
        {
            self.push(family.vector_of(key), batch)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn draw(
        &self,
        printer: &Printer,
        columns: &[u32],
        copies: Option<usize>,
        batch: &mut Batch,
    ) -> Result<()> {
        batch.text.truncate(batch.bytes());
        let board = Board::from_vector(columns.to_vec());
        printer.draw_listed(&board, self.puzzle, copies, &mut batch.text)?;
        batch.ends.push(batch.text.len());
        Ok(())
    }

    /// Formats all of `source`, and passes on each batch until `deliver` returns false.
    /// Returns whether it reached the end.
    pub(super) fn pump(
        &self,
        source: &mut dyn SolutionSource,
        batch: &mut Batch,
        control: &Control,
        mut deliver: impl FnMut(&mut Batch) -> Result<bool>,
    ) -> Result<bool> {
        let mut since = Stopwatch::start();
        let mut going = Ok::<_, Error>(true);
        loop {
            control.check()?;
            let more = source.advance_together(&mut |mut found| {
                while matches!(going, Ok(true)) {
                    let is_done = match &mut found {
                        Found::One(columns) => self.push(columns, batch).map(|()| true),
                        Found::Many(family) => {
                            self.push_first(family, batch).map(|()| family.keys.is_empty())
                        }
                    };
                    if is_done.is_ok() && batch.bytes() >= BATCH_BYTES {
                        going = deliver(batch);
                        batch.ends.clear();
                    }
                    match is_done {
                        Ok(false) => {}
                        Ok(true) => return,
                        Err(error) => going = Err(error),
                    }
                }
            })?;
            if matches!(going, Ok(true)) && (!more || since.elapsed() >= PATIENCE) {
                going = deliver(batch);
                batch.ends.clear();
                since = Stopwatch::start();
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
        source: &mut dyn SolutionSource,
        formatter: &Formatter,
        control: &Control,
    ) -> Result<()> {
        if self.wants_more() {
            formatter.pump(source, &mut Batch::default(), control, |batch| self.accept(batch))?;
        }
        Ok(())
    }
}
