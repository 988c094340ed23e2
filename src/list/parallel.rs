//! Lists on several threads, in order and in bounded memory.
//!
//! A worker takes the next few prefixes as a task, and queues a channel for the task's batches.
//! The calling thread empties those channels in turn. The queue and the channels are short, so
//! workers that get ahead of the output wait for it.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

use super::batch::Batch;
use super::formatter::{BATCH_BYTES, Formatter, PATIENCE, Sink};
use crate::error::Result;
use crate::runtime::threads::{self, lock};
use crate::runtime::{Control, Stopwatch};
use crate::search::ordered::{Layout, Prefixes, Walk};

/// More workers than this would only wait for the one writer, and hold memory.
const MAX_WORKERS: usize = 24;

/// The batches that a task can make before it has to wait for its turn.
const BATCHES_AHEAD: usize = 4;

/// The text that a task should come to. Most then end well before they have to wait.
const TASK_BYTES: usize = BATCH_BYTES * 3 / 2;

/// A board this small is listed before threads could start.
const SMALL_ROWS: usize = 12;

type Task = Receiver<Result<Batch>>;

/// What the workers and the calling thread share.
struct Shared<'a> {
    layout: Arc<Layout>,
    prefixes: Mutex<Prefixes>,
    formatter: &'a Formatter<'a>,
    control: &'a Control,
    /// Batches that have been written. Fresh memory would cost a fault for each page.
    spare: Mutex<Vec<Batch>>,
}

pub(super) fn write(
    layout: Arc<Layout>,
    prefixes: Prefixes,
    formatter: &Formatter,
    control: &Control,
    sink: &mut Sink,
) -> Result<()> {
    let workers = control.threads().min(MAX_WORKERS);
    if workers == 1 || layout.grid.rows.len() <= SMALL_ROWS || !sink.wants_more() {
        return sink.drain(&mut Walk::new(layout, prefixes), formatter, control);
    }
    let (prefixes, spare) = (Mutex::new(prefixes), Mutex::default());
    let shared = &Shared { layout, prefixes, formatter, control, spare };
    let (queue, tasks) = sync_channel::<Task>(2 * workers + 8);
    let write = |started: usize| {
        if started == 0 {
            let mut prefixes = lock(&shared.prefixes);
            let mut walk = Walk::new(shared.layout.clone(), &mut *prefixes);
            return sink.drain(&mut walk, formatter, control);
        }
        // Leaving the loop drops the receivers, which is what stops the workers.
        for batch in tasks.into_iter().flatten() {
            let batch = batch?;
            if !sink.accept(&batch)? {
                break;
            }
            lock(&shared.spare).push(batch);
        }
        Ok(())
    };
    threads::beside(workers, move || shared.work(&queue), write).0
}

impl Shared<'_> {
    fn work(&self, queue: &SyncSender<Task>) {
        let mut walk = Walk::new(self.layout.clone(), Vec::new().into_iter());
        let (mut batch, mut stride) = (Batch::default(), 1);
        loop {
            let (batches, task) = sync_channel(BATCHES_AHEAD);
            let mut prefixes = lock(&self.prefixes);
            let (began, mut bytes) = (Stopwatch::start(), 0);
            walk.prefixes = prefixes.by_ref().take(stride).collect::<Vec<_>>().into_iter();
            if walk.prefixes.len() == 0 || queue.send(task).is_err() {
                return;
            }
            drop(prefixes);
            let pumped = self.formatter.pump(&mut walk, &mut batch, self.control, |batch| {
                bytes += batch.bytes();
                let spare = lock(&self.spare).pop().unwrap_or_default();
                Ok(batches.send(Ok(std::mem::replace(batch, spare))).is_ok())
            });
            match pumped {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => return drop(batches.send(Err(error))),
            }
            // A task should be long enough to hide the handing over, and short enough not to wait.
            let is_short = bytes < TASK_BYTES && began.elapsed() < PATIENCE / 4;
            stride =
                if is_short { (stride + 1 + stride / 8).min(512) } else { stride - stride / 4 };
        }
    }
}
