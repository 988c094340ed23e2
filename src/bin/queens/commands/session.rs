//! What every command shares: its options, its output, standard error and the status so far.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use queens::internal::lock;
use queens::{Base, Board, Control, Printer, Puzzle};

use super::deadline::Deadline;
use crate::args::Common;
use crate::failure::{Failure, Result, Status, cause};
use crate::io::output::Output;
use crate::io::picture::Picture;
use crate::io::progress::Progress;
use crate::io::side::SideFile;
use crate::io::source::Source;
use crate::text::{plural, printable};

pub struct Session<'a> {
    pub options: &'a Common,
    pub output: Output,
    pub picture: Picture,
    pub side: SideFile,
    pub proof: SideFile,
    pub progress: Progress,
    pub deadline: Deadline,
    /// Has no time limit; [`Self::timed_control`] has.
    pub control: Control,
    status: Mutex<Status>,
    write_failed: Once,
    resume_hint: Mutex<Option<String>>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Common, time_limit: Option<Duration>) -> Self {
        let control = options.simd.clone().unwrap_or_default();
        Session {
            options,
            output: Output::default(),
            picture: Picture::default(),
            side: SideFile::default(),
            proof: SideFile::default(),
            progress: Progress::default(),
            deadline: Deadline::new(time_limit),
            control: control.with_threads(options.threads.unwrap_or(0)),
            status: Mutex::default(),
            write_failed: Once::new(),
            resume_hint: Mutex::default(),
        }
    }

    pub fn base(&self) -> Base {
        self.options.base.unwrap_or_default()
    }

    /// A control whose time limit starts now.
    pub fn timed_control(&self) -> Control {
        self.deadline.apply(self.control.clone())
    }

    /// Opens the destination of the results, which must be none of `inputs`.
    pub fn open_output<'s>(&self, inputs: impl IntoIterator<Item = &'s Source>) -> Result {
        self.output.open(self.options.output.as_deref(), inputs)
    }

    /// Writes one board of the results, or adds it to their picture.
    pub fn draw(&self, printer: &Printer, board: &Board, puzzle: &Puzzle, base: Base) -> Result {
        self.picture.add_or_print(printer, board, puzzle, base, &self.output)
    }

    /// Makes `status` the exit status, unless a greater one has been recorded.
    pub fn record_status(&self, status: Status) {
        let mut recorded = lock(&self.status);
        *recorded = status.max(*recorded);
    }

    pub fn status(&self) -> Status {
        *lock(&self.status)
    }

    /// Records the failure's status and tells the user.
    pub fn report(&self, failure: &Failure) {
        match failure {
            Failure::Bad(words) => self.error(words),
            Failure::TimeLimit => {
                self.record_status(Status::GaveUp);
                self.note("stopped at the time limit");
            }
            Failure::GaveUp(words) => {
                self.record_status(Status::GaveUp);
                self.note(words);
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
    pub fn skip_bad_input(&self, result: Result) -> Result {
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
        self.record_status(Status::Bad);
        self.say(format!("error: {words}"));
    }

    pub fn note(&self, words: impl Display) {
        if !self.options.quiet {
            self.say(words.to_string());
        }
    }

    /// Prints what the library has noted since the last time.
    pub fn pass_on_notes(&self) {
        self.control.take_notes().iter().for_each(|note| self.note(note));
    }

    /// Sets or withdraws the advice on how to resume. The supervisor prints it, since a command
    /// that is slow to stop gets no chance to.
    pub fn set_resume_hint(&self, hint: Option<String>) {
        *lock(&self.resume_hint) = hint;
    }

    /// How to resume, if a signal or the time limit ended a run that can be resumed.
    pub fn take_resume_hint(&self) -> Option<String> {
        let was_stopped = !matches!(self.status(), Status::Done | Status::No | Status::Bad);
        lock(&self.resume_hint).take().filter(|_| was_stopped)
    }

    /// With `--verbose`, tells how a job was done.
    pub fn note_method(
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

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The names of the control's OpenCL devices, if it has any.
pub fn devices(control: &Control) -> Option<String> {
    let names = control.device().names().ok().filter(|names| !names.is_empty())?;
    Some(printable(&names.join(" and ")))
}
