//! The time limit. The library keeps it while it computes, through a [`Control`]. Reading and
//! writing can block and cannot keep it, so the supervisor also watches it from another thread.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens::Control;
use queens::internal::lock;

pub struct Deadline {
    limit: Option<Duration>,
    clock: Mutex<Clock>,
}

struct Clock {
    started: Instant,
    /// How many calls of [`Deadline::suspend`] are running.
    suspensions: usize,
}

impl Deadline {
    pub fn new(limit: Option<Duration>) -> Self {
        Deadline { limit, clock: Mutex::new(Clock { started: Instant::now(), suspensions: 0 }) }
    }

    /// Gives `control` the whole time limit, from now.
    pub fn apply(&self, control: Control) -> Control {
        self.limit.into_iter().fold(control, Control::with_time_limit)
    }

    /// Starts the time afresh, for a command that gives each input the whole limit.
    pub fn restart(&self) {
        lock(&self.clock).started = Instant::now();
    }

    /// Runs work that the supervisor must not cut short, and starts the time afresh after it.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        lock(&self.clock).suspensions += 1;
        let result = work();
        self.restart();
        lock(&self.clock).suspensions -= 1;
        result
    }

    /// Gives `work` the whole time. It keeps that limit itself, unless it `may_block` on a file.
    pub fn run<T>(&self, may_block: bool, work: impl FnOnce() -> T) -> T {
        self.restart();
        if may_block { work() } else { self.suspend(work) }
    }

    /// Whether the time ran out more than `margin` ago.
    pub fn has_passed_by(&self, margin: Duration) -> bool {
        let clock = lock(&self.clock);
        let has_passed = |limit: Duration| clock.started.elapsed() > limit.saturating_add(margin);
        clock.suspensions == 0 && self.limit.is_some_and(has_passed)
    }
}
