//! Ends the run promptly, whatever the command is doing.
//!
//! The command runs on a thread of its own, while the main thread watches for a signal, a closed
//! pipe and the time limit. A command that is asked to stop normally does. One that is blocked in
//! reading or writing cannot, so after a short grace period the process ends without it.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, Scope};
use std::time::Duration;

use queens::internal::{adapt_to_cap, ensure_spare};

use crate::commands::Session;
use crate::failure::{Failure, Result, Status, cause};
use crate::io::signals::Signals;

const TICK: Duration = Duration::from_millis(20);
/// How long a command gets to stop by itself.
const GRACE: Duration = Duration::from_millis(250);
const STACK_BYTES: usize = 8 << 20;

/// Runs `command`, saves its output and exits with its status.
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
        // Drawing may outlast the grace period, and a command that is blocked never gets to it.
        if session.output.is_staged() {
            failure = session.picture.finish(&session.output).err().or(failure);
        }
        if let Err(error) = session.output.save() {
            failure = Some(Failure::bad(format!("cannot save the output: {}", cause(&error))));
        }
        for file in [&session.side, &session.proof].iter().filter(|it| it.output.is_staged()) {
            failure = file.save().err().or(failure);
        }
        let signal = signals.received();
        session.record_status(signal.unwrap_or_default());
        session.record_status(match failure {
            Some(Failure::TimeLimit) => Status::GaveUp,
            Some(_) => Status::Bad,
            None => Status::Done,
        });
        let resume_hint = session.take_resume_hint();
        if failure.is_some() || signal.is_some() || resume_hint.is_some() {
            let final_messages = Arc::new(move || {
                session.progress.end();
                failure.as_ref().inspect(|failure| session.report(failure));
                signal.inspect(|_| session.note("interrupted"));
                resume_hint.as_ref().inspect(|words| session.note(words));
            });
            let shared = final_messages.clone();
            // Standard error may be a stalled pipe too.
            match start(scope, move || shared()) {
                Some(said) => _ = said.recv_timeout(GRACE),
                None => final_messages(),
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

/// Writes what the command left pending, and reports what went wrong.
fn finish(session: &Session, result: Result) {
    session.pass_on_notes();
    let drawn = session.deadline.suspend(|| session.picture.finish(&session.output));
    let flushed = match result {
        Err(Failure::Write(_)) => Ok(()),
        _ => session.output.flush_all().map_err(Failure::Write),
    };
    let saved = session.deadline.suspend(|| session.side.save());
    for failure in [result, drawn, flushed, saved].into_iter().filter_map(Result::err) {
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
        if session.deadline.has_passed_by(GRACE) {
            session.control.cancel();
            return Some(Failure::TimeLimit);
        }
    }
}
