//! `queens estimate`

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use queens::{Control, Estimate, Estimator, Puzzle, Rules, parse_size};
use serde_json::Value;

use crate::args::{OnDevice, TextOrJson, values};
use crate::failure::{Failure, Result};
use crate::json::Object;
use crate::progress::span;
use crate::session::{Session, devices, plural, timed};

const EXAMPLES: &str = "\
Examples:
  queens estimate 27
  queens estimate 24 --threads 4
  queens estimate 32 --time-limit 1m --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sampling {
    /// The size of an open board, up to 32
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: String,
    /// What attacks what [default: classic]
    #[arg(long, value_parser = values::rules())]
    rules: Option<Rules>,
    /// Draw other samples
    #[arg(long, value_name = "S", value_parser = values::number, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Sample for about this long: 30, 90s, 5m, 2h or 2d [default: 10]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    device: OnDevice,
    #[command(flatten)]
    format: TextOrJson,
}

impl Sampling {
    pub fn run(&self, session: &Session) -> Result {
        let (control, json) =
            (&self.device.apply(session.control.clone())?, self.format.is_json(session)?);
        let puzzle = parse_size(&self.size).and_then(Puzzle::new);
        let puzzle = puzzle
            .and_then(|it| it.with_rules(self.rules.unwrap_or_default()))
            .map_err(Failure::bad)?;
        session.open_output([])?;

        let estimator = Estimator::new().control(control.clone());
        let estimator = self.seed.into_iter().fold(estimator, Estimator::seed);
        let estimator = self.time_limit.into_iter().fold(estimator, Estimator::time_limit);
        let sample = || timed(|| estimator.estimate(&puzzle));
        let (estimate, took) = session.progress.wait(format!("sampling {}", self.size), sample);
        let estimate = estimate.map_err(|error| Failure::of(error, session.base()))?;

        if json {
            write_json(&session.output, puzzle.n(), &estimate)?;
        } else {
            write_text(&session.output, control, &estimate)?;
        }
        session.output.end_result();
        if let Some(reason) = puzzle.why_impossible() {
            session.note(reason);
        }
        session.describe(&self.size, "sampling", control, took);
        Ok(())
    }
}

fn write_json(out: impl Write, n: usize, estimate: &Estimate) -> io::Result<()> {
    let mut object = Object::new(out);
    object.value("n", n)?;
    object.value("estimate", Value::from(estimate.estimate()))?;
    object.value("low", Value::from(estimate.low()))?;
    object.value("high", Value::from(estimate.high()))?;
    object.value("seconds", Value::from(estimate.seconds()))?;
    object.end()
}

fn write_text(mut out: impl Write, control: &Control, estimate: &Estimate) -> io::Result<()> {
    let [count, low, high] = [estimate.estimate(), estimate.low(), estimate.high()].map(figure);
    let time = match estimate.seconds() {
        ..1.0 => "under a second".to_owned(),
        seconds => format!("about {}", span(seconds)),
    };
    writeln!(out, "solutions      about {count}")?;
    writeln!(out, "95% interval   {low} to {high}")?;
    let threads =
        || format!("{} with {}", plural(control.threads() as u64, "thread"), control.simd());
    writeln!(out, "time to count  {time}, on {}", devices(control).unwrap_or_else(threads))
}

/// Enough digits that rounding is small beside the narrowest interval.
fn figure(number: f64) -> String {
    if number < 1e6 { format!("{number:.0}") } else { format!("{number:.4e}") }
}

#[test]
fn large_figures_have_five_digits() {
    let figures = [0.0, 91.97, 365_596.2, 2.231_769_96e16].map(figure);
    assert_eq!(figures, ["0", "92", "365596", "2.2318e16"]);
}
