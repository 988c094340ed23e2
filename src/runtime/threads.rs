//! Tasks on threads that belong to the call, so that nothing outlives it or a fork. Where there are
//! no threads, all of them run on the caller's.

use std::num::NonZeroUsize;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, ScopedJoinHandle, available_parallelism, scope};
use std::time::Duration;

use super::memory::spare;
use crate::error::Result;

const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// More threads than this only cost memory.
const MAX_THREADS: usize = if HAS_THREADS { 1024 } else { 1 };

/// Locks even after another thread's panic, which the end of its scope passes on anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads to use, when so many are `wanted`, or else one for each core.
pub(super) fn usable(wanted: Option<NonZeroUsize>) -> usize {
    wanted.or_else(|| available_parallelism().ok()).map_or(1, usize::from).min(MAX_THREADS)
}

/// How many of `wanted` further threads there is room for, under any cap on addresses.
pub fn affordable(wanted: usize) -> usize {
    spare::address_space().map_or(wanted, |bytes| wanted.min((bytes / spare::THREAD) as usize))
}

/// Starts `work` on up to `count` threads, and runs `own` on this one. That is told how many started,
/// which is fewer if the system has no room for them all.
pub(crate) fn beside<T: Send, R>(
    count: usize,
    work: impl FnOnce() -> T + Send + Clone,
    own: impl FnOnce(usize) -> R,
) -> (R, Vec<T>) {
    if count == 0 {
        return (own(0), Vec::new());
    }
    scope(|scope| {
        let start = move |_| Builder::new().spawn_scoped(scope, work.clone()).ok();
        let others = Vec::from_iter((0..affordable(count)).map_while(start));
        (own(others.len()), others.into_iter().map(join).collect())
    })
}

/// Runs a `job` that may be slow to stop, and leaves it behind as soon as `check` fails. The result is
/// `None` if the job panicked.
#[cfg_attr(not(feature = "ilp"), allow(dead_code))]
pub(crate) fn abandonable<T: Send + 'static>(
    check: impl Fn() -> Result<()>,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>> {
    const POLL: Duration = Duration::from_millis(5);
    check()?;
    if !HAS_THREADS {
        return Ok(Some(job()));
    }
    let (sender, receiver) = channel();
    Builder::new().spawn(move || sender.send(job()).is_ok())?;
    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => check()?,
            ended => return Ok(ended.ok()),
        }
    }
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
