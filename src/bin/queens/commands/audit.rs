//! `queens audit`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use queens::{Audit, Auditor, Device, Simd};
use serde_json::Value;

use crate::args::{OnDevice, TextOrJson, TimeLimit, values};
use crate::failure::{Failure, Result, Status, printable};
use crate::input::Source;
use crate::json::Object;
use crate::session::{Session, plural, timed};

const EXAMPLES: &str = "\
Examples:
  queens audit q24
  queens audit q24 --sample 0
  queens audit q24 --device gpu
  queens audit q24 --sample 1000 --time-limit 1h --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Auditing {
    /// The folder of a count's --checkpoint
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Recount this many random chunks [default: up to 32, as many as begin within ten seconds]
    #[arg(long, value_name = "K", value_parser = values::number, allow_negative_numbers = true)]
    sample: Option<u64>,
    #[command(flatten)]
    device: OnDevice,
    #[command(flatten)]
    format: TextOrJson,
    #[command(flatten)]
    pub time: TimeLimit,
}

impl Auditing {
    pub fn run(&self, session: &Session) -> Result {
        let (control, json) =
            (self.device.apply(session.timed_control())?, self.format.is_json(session)?);
        session.open_output(&Source::checkpoint(&self.folder))?;

        // A recount uses no vector instructions.
        let control = control.with_simd(Simd::Portable).map_err(Failure::bad)?;
        let auditor = Auditor::new().control(control.clone());
        let auditor = self.sample.into_iter().fold(auditor, Auditor::sample);
        let (name, audit) = (self.folder.display(), || timed(|| auditor.audit(&self.folder)));
        let (audit, took) = session.progress.wait(format!("auditing {name}"), audit);
        let audit = audit.map_err(|error| Failure::of(error, session.base()))?;

        // A fault is proven, however much of the sample was left.
        let has_failed = !audit.faults().is_empty();
        if has_failed {
            session.earn(Status::No);
        }
        if json {
            write_json(&session.output, &audit)?;
        } else {
            write_text(&session.output, &audit)?;
        }
        session.output.end_result();
        session.output.flush_all()?;
        let method = if control.device() == Device::Cpu { "backtrack" } else { "split" };
        session.describe(name, method, &control, took);
        if audit.was_cut_short() && !has_failed { Err(Failure::TimeLimit) } else { Ok(()) }
    }
}

fn write_json(out: impl Write, audit: &Audit) -> io::Result<()> {
    let mut object = Object::new(out);
    object.value("n", audit.n())?;
    object.value("chunks", audit.chunks())?;
    object.value("done", audit.done())?;
    object.value("damaged", audit.damaged())?;
    if let Some(count) = audit.count() {
        object.string("count", count)?;
    }
    let status = match audit.faults() {
        [_, ..] => "failed",
        [] if audit.was_cut_short() => "unknown",
        [] => "passed",
    };
    object.string("status", status)?;
    object.value("recounted", audit.recounted())?;
    object.value("faults", Value::from(audit.faults()))?;
    object.end()
}

fn write_text(mut out: impl Write, audit: &Audit) -> io::Result<()> {
    let (done, chunks) = (audit.done(), audit.chunks());
    // Rounded down, so that only a finished count shows 100%.
    let thousandths = (1000 * done).checked_div(chunks).unwrap_or(1000);
    let percent = thousandths as f64 / 10.0;
    writeln!(out, "size       {}", audit.n())?;
    writeln!(out, "done       {done} of {} ({percent}%)", plural(chunks, "chunk"))?;
    if audit.damaged() > 0 {
        writeln!(out, "damaged    {}", plural(audit.damaged(), "line"))?;
    }
    writeln!(out, "recounted  {}", plural(audit.recounted(), "chunk"))?;
    for fault in audit.faults() {
        writeln!(out, "fault      {}", printable(fault))?;
    }
    if let Some(count) = audit.count() {
        writeln!(out, "solutions  {count}")?;
    }
    let verdict = match audit.faults() {
        [_, ..] => "failed",
        [] if audit.was_cut_short() => "cut short, with no fault so far",
        [] if done < chunks => "passed, but the count is unfinished",
        [] => "passed",
    };
    writeln!(out, "audit      {verdict}")
}
