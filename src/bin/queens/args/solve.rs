//! The options of `queens solve`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use queens::{Format, IlpSolver, Method};

use super::shared::{Goal, Inputs, PictureOptions, TimeLimit};
use super::values;

const EXAMPLES: &str = "\
Examples:
  queens solve 8
  queens solve 1e6 --seed 1 -o million.txt
  queens solve 8 --queen b4 --queen d5 --block a1
  queens solve 100 --rules super
  queens solve regions.txt -o answer.png
  queens solve 30 --first
  queens solve impossible.txt --core core.txt
  queens solve impossible.txt --proof proof.pbp
  queens solve puzzles/ --time-limit 10
  queens solve 8 --format chess
  queens solve 8 -o board.png
  queens solve 4 5 6 --format json
  queens solve 128 --method ilp --verbose
  queens solve 64 --solver highs
  queens solve --minimize costs.csv --time-limit 1m

With weights, the size may be left out, and the cost goes to standard error.
With several puzzles, each gets a line: its name, its status, and a solution or a reason.
The time limit is for each puzzle.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A size such as 8 or 1e6, a file, a folder of files, or - for standard input
    #[arg(value_name = "PUZZLE", required_unless_present = "goal", allow_negative_numbers = true)]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub puzzles: Vec<OsString>,
    /// How to find a solution
    #[arg(long, default_value = "auto", value_parser = values::one_of(Method::all()))]
    pub method: Method,
    /// What solves the 0-1 model; implies --method ilp [default: builtin]
    #[arg(long, value_parser = values::one_of(IlpSolver::all()))]
    pub solver: Option<IlpSolver>,
    #[command(flatten)]
    pub goal: Goal,
    /// Find a random solution, the same one for the same seed; `sample` draws them uniformly
    #[arg(long, value_name = "S", value_parser = values::number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Find the lexicographically smallest solution
    #[arg(long)]
    pub first: bool,
    /// If it is impossible, write a minimal part that is impossible already to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub core: Option<PathBuf>,
    /// If it is impossible, write a proof to this file, for VeriPB to check against `export --format opb`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub proof: Option<PathBuf>,
    /// How to write it [default: board on a terminal, otherwise vector]
    #[arg(short, long, value_parser = values::format())]
    pub format: Option<Format>,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub picture: PictureOptions,
}
