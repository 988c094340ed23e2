//! Lists on several threads, in order and in bounded memory.
//!
//! A worker takes the next few prefixes as a task, and queues a channel for the task's batches.
//! The calling thread empties those channels in turn. The queue and the channels are short, so
//! workers that get ahead of the output wait for it.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::batch::{BATCH_BYTES, Batch, Formatter, PATIENCE, Sink};
use super::prefix::{Layout, Prefixes};
use super::walk::Walk;
use crate::control::Control;
use crate::error::Result;
use crate::threads;

/// More workers than this would only wait for the one writer, and hold memory.
const MAX_WORKERS: usize = 32;

/// The batches that a task can make before it has to wait for its turn.
const BATCHES_AHEAD: usize = 8;

/// A board this small is listed before threads could start.
const SMALL_ROWS: usize = 12;

type Task = Receiver<Result<Batch>>;

pub(super) fn write(
    layout: Arc<Layout>,
    prefixes: Prefixes,
    formatter: &Formatter,
    control: &Control,
    sink: &mut Sink,
) -> Result<()> {
    let workers = control.threads().min(MAX_WORKERS);
    let prefixes = Mutex::new(prefixes);
    if workers > 1 && layout.rows.len() > SMALL_ROWS && sink.wants_more() {
        let (queue, tasks) = sync_channel::<Task>(2 * workers);
        let (layout, shared) = (&layout, &prefixes);
        std::thread::scope(|scope| {
            threads::spawn(scope, workers, move || {
                work(layout, shared, formatter, control, &queue)
            });
            // Leaving the loop drops the receivers, which is what stops the workers.
            for batch in tasks.into_iter().flatten() {
                if !sink.accept(&batch?)? {
                    break;
                }
            }
            Result::<()>::Ok(())
        })?;
    }
    // This is the whole list on one thread, or if no worker could be started.
    let prefixes = prefixes.into_inner().unwrap_or_else(PoisonError::into_inner);
    sink.drain(&mut Walk::new(layout, prefixes, control.simd()), formatter, control)
}

fn work(
    layout: &Arc<Layout>,
    prefixes: &Mutex<Prefixes>,
    formatter: &Formatter,
    control: &Control,
    queue: &SyncSender<Task>,
) {
    let mut walk = Walk::new(layout.clone(), Vec::new().into_iter(), control.simd());
    let mut stride = 1;
    loop {
        let (batches, task) = sync_channel(BATCHES_AHEAD);
        {
            let mut prefixes = prefixes.lock().unwrap_or_else(PoisonError::into_inner);
            walk.prefixes = prefixes.by_ref().take(stride).collect::<Vec<_>>().into_iter();
            if walk.prefixes.len() == 0 || queue.send(task).is_err() {
                return;
            }
        }
        let (began, mut bytes) = (Instant::now(), 0);
        let pumped = formatter.pump(&mut walk, control, |batch| {
            bytes += batch.bytes();
            Ok(batches.send(Ok(std::mem::take(batch))).is_ok())
        });
        match pumped {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => return drop(batches.send(Err(error))),
        }
        // Tasks should be long enough to hide the handing over, and short enough not to wait.
        let is_short = bytes < BATCHES_AHEAD * BATCH_BYTES / 2 && began.elapsed() < PATIENCE / 4;
        stride = if is_short { (stride + 1 + stride / 4).min(1024) } else { stride.div_ceil(2) };
    }
}
