//! The options of `queens export`.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use queens::ModelFormat;

use super::shared::{Goal, Inputs};
use super::values;

const EXAMPLES: &str = "\
Examples:
  queens export 8
  queens export 64 --queen 0,0 -o queens.mps
  queens export --maximize weights.csv -o best.lp
  queens export nearly-done.txt --compact -o small.lp
  queens export 8 --format cnf | picosat --all";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// A size such as 8, a file, or - for standard input; weights can give the size
    #[arg(required_unless_present = "goal", allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub puzzle: Option<OsString>,
    /// How to write the model [default: lp]
    #[arg(short, long, value_parser = values::one_of(ModelFormat::all()))]
    pub format: Option<ModelFormat>,
    /// Leave out the fixed queens and the closed squares; `check` and `draw` then need --puzzle
    #[arg(long)]
    pub compact: bool,
    #[command(flatten)]
    pub goal: Goal,
    #[command(flatten)]
    pub inputs: Inputs,
}
