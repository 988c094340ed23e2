//! Ends the run promptly, whatever the command is doing.
//!
//! The command runs on a thread of its own, while the main thread watches for a signal, a closed
//! pipe and the time limit. A command that is asked to stop normally does. One that is blocked in
//! reading or writing cannot, so after a short grace the process ends without it.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use queens::internal::{adapt_to_cap, ensure_spare, lock};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Result, Status, cause};
use crate::session::Session;

const TICK: Duration = Duration::from_millis(20);
const GRACE: Duration = Duration::from_millis(250);
const STACK_BYTES: usize = 8 << 20;

/// Runs `command`, saves its output and exits with the status that it earned.
pub fn run(session: &Session, command: impl FnOnce() -> Result + Send) -> ! {
    adapt_to_cap();
    let signals = Signals::listen();
    thread::scope(|scope| {
        if !session.options.quiet && io::stderr().is_terminal() {
            start(scope, || session.progress.draw_forever(&session.control));
        }
        let mut failure = match start(scope, || finish(session, command())) {
            Some(finished) => watch(session, &signals, &finished),
            None => {
                Some(Failure::bad("cannot start a thread: too little memory or too many processes"))
            }
        };
        // Drawing may outlast the grace, and a command that is blocked never gets to it.
        if session.output.is_staged() {
            failure = session.picture.finish(&session.output).err().or(failure);
        }
        if let Err(error) = session.output.save() {
            failure = Some(Failure::bad(format!("cannot save the output: {}", cause(&error))));
        }
        let signal = signals.received();
        session.earn(signal.unwrap_or_default());
        session.earn(match failure {
            Some(Failure::TimeLimit) => Status::GaveUp,
            Some(_) => Status::Bad,
            None => Status::Done,
        });
        let way_on = session.way_on();
        if failure.is_some() || signal.is_some() || way_on.is_some() {
            let last_words = Arc::new(move || {
                session.progress.end();
                failure.as_ref().inspect(|failure| session.report(failure));
                signal.inspect(|_| session.note("interrupted"));
                way_on.as_ref().inspect(|words| session.note(words));
            });
            let shared = last_words.clone();
            // Standard error may be a stalled pipe too.
            match start(scope, move || shared()) {
                Some(said) => _ = said.recv_timeout(GRACE),
                None => last_words(),
            }
        }
        std::process::exit(session.status().code().into())
    })
}

/// Starts `work` on a thread, if the system allows one. The receiver hears when it has returned.
fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> Option<Receiver<()>> {
    let (sender, receiver) = mpsc::channel();
    // A thread that only just fits would abort as it starts.
    ensure_spare::<u8>(STACK_BYTES).ok()?;
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
        work();
        _ = sender.send(());
    });
    thread.ok().map(|_| receiver)
}

fn finish(session: &Session, result: Result) {
    let drawn = session.watchdog.excuse(|| session.picture.finish(&session.output));
    let flushed = match result {
        Err(Failure::Write(_)) => Ok(()),
        _ => session.output.flush_all().map_err(Failure::Write),
    };
    for failure in [result, drawn, flushed].into_iter().filter_map(Result::err) {
        session.report(&failure);
    }
}

/// Waits for the command to finish or be given up. Returns a failure that it could not report.
fn watch(session: &Session, signals: &Signals, finished: &Receiver<()>) -> Option<Failure> {
    loop {
        match finished.recv_timeout(TICK) {
            Ok(()) => return None,
            Err(RecvTimeoutError::Disconnected) => return Some(Failure::bad("internal error")),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if signals.received().is_some() || session.output.is_closed() {
            session.control.cancel();
        }
        if session.control.check().is_err() {
            _ = finished.recv_timeout(GRACE);
            return None;
        }
        if session.watchdog.is_overdue() {
            session.control.cancel();
            return Some(Failure::TimeLimit);
        }
    }
}

struct Signals(Arc<AtomicUsize>);

impl Signals {
    const CAUGHT: &[(i32, Status)] = &[
        (SIGINT, Status::Interrupted),
        (SIGTERM, Status::Terminated),
        #[cfg(target_os = "linux")]
        (signal_hook::consts::SIGHUP, Status::HungUp),
    ];

    /// A signal that cannot be caught still ends the process, so failures are ignored.
    fn listen() -> Self {
        let received = Arc::<AtomicUsize>::default();
        for &(signal, status) in Self::CAUGHT {
            // A run under `nohup` must outlive its terminal.
            if status == Status::HungUp && may_be_ignored(signal) {
                continue;
            }
            _ = signal_hook::flag::register_usize(signal, received.clone(), signal as usize);
        }
        // Once this is caught, passing the limit on a file's size is a failed write like any other.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Signals(received)
    }

    fn received(&self) -> Option<Status> {
        let received = self.0.load(Relaxed) as i32;
        Self::CAUGHT.iter().find_map(|&(signal, status)| (signal == received).then_some(status))
    }
}

/// False only if Linux says that this process does not ignore `signal`.
fn may_be_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Applies the time limit to reading and writing, which cannot poll for it.
pub struct Watchdog {
    limit: Option<Duration>,
    state: Mutex<Watch>,
}

struct Watch {
    since: Instant,
    excused: usize,
}

impl Watchdog {
    pub fn new(limit: Option<Duration>) -> Self {
        Watchdog { limit, state: Mutex::new(Watch { since: Instant::now(), excused: 0 }) }
    }

    /// Starts the time afresh.
    pub fn renew(&self) {
        lock(&self.state).since = Instant::now();
    }

    /// Runs work that keeps a time limit of its own, and starts the time afresh after it.
    pub fn excuse<T>(&self, work: impl FnOnce() -> T) -> T {
        lock(&self.state).excused += 1;
        let result = work();
        self.renew();
        lock(&self.state).excused -= 1;
        result
    }

    fn is_overdue(&self) -> bool {
        let state = lock(&self.state);
        let passed = |limit: Duration| state.since.elapsed() > limit.saturating_add(GRACE);
        state.excused == 0 && self.limit.is_some_and(passed)
    }
}
