//! What every command shares: its options, its output, standard error and the status so far.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use queens::internal::lock;
use queens::{Base, Control, Format, Printer};

use crate::args::Common;
use crate::failure::{Failure, Result, Status, cause, printable};
use crate::input::Source;
use crate::output::Output;
use crate::picture::Picture;
use crate::progress::Progress;
use crate::supervisor::Watchdog;

pub struct Session<'a> {
    pub options: &'a Common,
    pub output: Output,
    pub picture: Picture,
    pub progress: Progress,
    pub watchdog: Watchdog,
    /// Has no time limit: each command starts that when it sees fit.
    pub control: Control,
    time_limit: Option<Duration>,
    status: Mutex<Status>,
    write_failed: Once,
    way_on: Mutex<Option<String>>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Common, time_limit: Option<Duration>) -> Self {
        let control = options.simd.clone().unwrap_or_default();
        Session {
            options,
            output: Output::default(),
            picture: Picture::default(),
            progress: Progress::default(),
            watchdog: Watchdog::new(time_limit),
            control: control.with_threads(options.threads.unwrap_or(0)),
            time_limit,
            status: Mutex::default(),
            write_failed: Once::new(),
            way_on: Mutex::default(),
        }
    }

    pub fn base(&self) -> Base {
        self.options.base.unwrap_or_default()
    }

    /// A control whose time limit starts now.
    pub fn timed_control(&self) -> Control {
        match self.time_limit {
            Some(limit) => self.control.clone().with_time_limit(limit),
            None => self.control.clone(),
        }
    }

    /// Opens the destination of the results, which must be none of `inputs`.
    pub fn open_output<'s>(&self, inputs: impl IntoIterator<Item = &'s Source>) -> Result {
        self.output.open(self.options.output.as_deref(), inputs)
    }

    /// The format that `--format` or else the name of the output asks for.
    pub fn format(&self, given: Option<Format>) -> Result<Option<Format>> {
        let extension = self.options.output.as_deref().and_then(Path::extension);
        let (None, Some(extension)) = (given, extension) else { return Ok(given) };
        Format::from_extension(&extension.to_string_lossy()).map_err(Failure::bad)
    }

    /// A printer that suits the output, once that is open.
    pub fn printer(&self, format: Format) -> Printer {
        let printer = Printer::new(format).base(self.base()).control(self.control.clone());
        if !self.output.is_terminal() {
            return printer;
        }
        let (rows, columns) = console::Term::stdout().size();
        printer.color(colour_is_welcome()).fit(columns.into(), rows.into())
    }

    pub fn earn(&self, status: Status) {
        let mut earned = lock(&self.status);
        *earned = status.max(*earned);
    }

    pub fn status(&self) -> Status {
        *lock(&self.status)
    }

    /// Earns the failure's status and tells the user.
    pub fn report(&self, failure: &Failure) {
        match failure {
            Failure::Bad(words) => self.error(words),
            Failure::TimeLimit => {
                self.earn(Status::GaveUp);
                self.note("stopped at the time limit");
            }
            Failure::Cancelled => {}
            Failure::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Failure::Write(error) => self.write_failed.call_once(|| {
                let name = self.options.output.as_deref().unwrap_or(Path::new("standard output"));
                self.error(format!("cannot write to {}: {}", name.display(), cause(error)));
            }),
        }
    }

    /// Reports a failure that spoils one input only, and passes on any other.
    pub fn carry_on(&self, result: Result) -> Result {
        match result {
            Err(failure @ Failure::Bad(_)) => {
                self.output.flush_all()?;
                self.report(&failure);
                Ok(())
            }
            other => other,
        }
    }

    fn error(&self, words: impl Display) {
        self.earn(Status::Bad);
        self.say(format!("error: {words}"));
    }

    pub fn note(&self, words: impl Display) {
        if !self.options.quiet {
            self.say(words.to_string());
        }
    }

    /// Sets or withdraws the words on how to go on. The supervisor says them, since a command
    /// that is slow to stop gets no chance to.
    pub fn if_stopped(&self, way_on: Option<String>) {
        *lock(&self.way_on) = way_on;
    }

    /// How to go on, if a signal or the time limit ended a run that can be resumed.
    pub fn way_on(&self) -> Option<String> {
        let was_stopped = !matches!(self.status(), Status::Done | Status::No | Status::Bad);
        lock(&self.way_on).take().filter(|_| was_stopped)
    }

    /// With `--verbose`, tells how a job was done.
    pub fn describe(
        &self,
        job: impl Display,
        method: impl Display,
        control: &Control,
        took: Duration,
    ) {
        if self.options.verbose {
            let threads =
                || format!("{}, {}", control.simd(), plural(control.threads() as u64, "thread"));
            let (hardware, seconds) =
                (devices(control).unwrap_or_else(threads), took.as_secs_f64());
            self.note(format!("{job}: method {method}, {hardware}, {seconds:.3} s"));
        }
    }

    /// A standard error that is closed or full loses the line, and nothing else.
    fn say(&self, line: String) {
        let line = printable(&line) + "\n";
        _ = self.progress.hidden(|| io::stderr().write_all(line.as_bytes()));
    }
}

fn colour_is_welcome() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    // Asking a Windows console is also what turns its colours on.
    let able = if cfg!(windows) { console::colors_enabled() } else { variable("TERM") != "dumb" };
    able && variable("NO_COLOR").is_empty()
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The names of the control's OpenCL devices, if it has any.
pub fn devices(control: &Control) -> Option<String> {
    let names = control.device().names().ok().filter(|names| !names.is_empty())?;
    Some(printable(&names.join(" and ")))
}
