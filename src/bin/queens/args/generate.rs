//! The options of `queens generate`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use queens::{Difficulty, Format, PuzzleKind, Rules};

use super::shared::{PictureOptions, TimeLimit};
use super::values;

const EXAMPLES: &str = "\
Examples:
  queens generate 8
  queens generate 9 --kind regions --difficulty hard --format regions
  queens generate 8 --kind regions --limit 6 --style print -o sheet.pdf --answers key.pdf
  queens generate 100 --given 30 --limit 50 --seed 1 -o completions.jsonl
  queens generate 40 --open 25% --seed 1

A puzzle has exactly one solution, unless --given or --open asks for a random benchmark.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// The side of the board
    #[arg(value_name = "N", value_parser = queens::parse_size, allow_negative_numbers = true)]
    pub size: usize,
    /// What makes the solution the only one [default: queens]
    #[arg(long, value_parser = values::one_of(PuzzleKind::all()))]
    pub kind: Option<PuzzleKind>,
    /// Make only puzzles that `hint --all` rates so
    #[arg(long, value_parser = values::one_of(Difficulty::all()))]
    pub difficulty: Option<Difficulty>,
    /// Make this many
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::number)]
    #[arg(allow_negative_numbers = true)]
    pub limit: u64,
    /// Make the same ones for the same seed [default: a fresh one, named on standard error]
    #[arg(long, value_name = "S", value_parser = values::number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Write their solutions to this file; its extension picks the format
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub answers: Option<PathBuf>,
    /// What attacks what [default: classic]
    #[arg(long, value_parser = values::rules())]
    pub rules: Option<Rules>,
    /// How to write them [default: json]
    #[arg(short, long, value_parser = values::format())]
    pub format: Option<Format>,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    pub benchmark: Benchmark,
    #[command(flatten)]
    pub picture: PictureOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Random benchmarks")]
#[group(multiple = false, conflicts_with_all = ["kind", "difficulty", "answers"])]
pub struct Benchmark {
    /// Place this many queens at random, so that none attacks another
    #[arg(long, value_name = "K", value_parser = queens::parse_size, allow_negative_numbers = true)]
    pub given: Option<usize>,
    /// Block all but this share of the squares at random: 0.25 or 25%
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true)]
    pub open: Option<f64>,
}
