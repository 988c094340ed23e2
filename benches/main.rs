//! Times the release binary against `baselines/` and `rivals/`, and prints Markdown tables.

mod complete;
mod count;
mod device;
mod grade;
mod hard;
mod ilp;
mod large;
mod list;
mod long;
mod package;
mod programs;
mod proofs;
mod puzzles;
mod python;
mod release;
mod rules;
mod solve;
mod start;
mod survey;
mod table;
mod teach;
mod timing;

use std::num::NonZeroUsize;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use queens::{Control, Device};

use crate::table::Table;

type Measure = fn(&Options) -> Result<Table>;

/// The tables that call the library come last, as a child's peak memory starts from its parent's.
/// That of memory is the first of them, as the others leave some behind.
const TABLES: [(&str, Measure); 25] = [
    ("count", count::measure),
    ("release", release::measure),
    ("folder", count::folder),
    ("list", list::measure),
    ("cores", list::second_core),
    ("solve", solve::measure),
    ("grade", grade::measure),
    ("start", start::measure),
    ("complete", complete::measure),
    ("puzzles", puzzles::measure),
    ("hard", hard::puzzles),
    ("weights", hard::weights),
    ("proofs", proofs::measure),
    ("rules", rules::measure),
    ("ilp", ilp::measure),
    ("python", package::measure),
    ("memory", large::memory),
    ("hints", teach::measure),
    ("survey", survey::measure),
    ("estimates", long::estimates),
    ("checkpoints", long::checkpoints),
    ("device", device::rate),
    ("kernel", device::kernel),
    ("samples", large::speed),
    ("balance", large::balance),
];

const USAGE: &str = "\
usage: cargo bench [-- [TABLE]... [--runs K] [--device D] [--quick]]

  TABLE      count, release, folder, list, cores, solve, grade, start, complete, puzzles, hard,
             weights, proofs, rules, ilp, python, memory, hints, survey, estimates, checkpoints,
             device, kernel, samples or balance; all by default
  --runs K   take the median of K runs, instead of 3
  --device D for the device and kernel tables: gpu or opencl:K
  --quick    use small boards, to see that the benchmark works";

struct Options {
    tables: Vec<String>,
    runs: usize,
    device: Option<Device>,
    quick: bool,
}

fn main() -> Result<()> {
    if device::serve_oclgrind()? {
        return Ok(());
    }
    // `cargo test --all-targets` runs this program too, but without `--bench`.
    if !env::args().any(|argument| argument == "--bench") {
        println!("{USAGE}");
        return Ok(());
    }
    let options = parse_options()?;
    println!("{}", describe_machine()?);
    println!("Times are wall-clock medians of alternating runs ({} of each).", options.runs);
    for (name, measure) in TABLES {
        if options.tables.is_empty() || options.tables.iter().any(|table| table == name) {
            print!("\n{}", measure(&options)?);
        }
    }
    Ok(())
}

fn parse_options() -> Result<Options> {
    let mut options = Options { tables: Vec::new(), runs: 3, device: None, quick: false };
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--quick" => options.quick = true,
            "--device" => options.device = Some(arguments.next().unwrap_or_default().parse()?),
            "--runs" => {
                let runs = arguments.next().and_then(|runs| runs.parse::<NonZeroUsize>().ok());
                options.runs = runs.context("--runs takes a whole number from 1 up")?.get();
            }
            table if TABLES.iter().any(|&(name, _)| name == table) => options.tables.push(argument),
            other => bail!("'{other}' is neither a table nor an option\n\n{USAGE}"),
        }
    }
    Ok(options)
}

fn describe_machine() -> Result<String> {
    let details = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let detail = |key: &str| {
        let mut pairs = details.lines().filter_map(|line| line.split_once(':'));
        pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    };
    // Virtual machines often hide the exact name, but not the family and model.
    let processor = match (detail("model name"), detail("cpu family"), detail("model")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        (name, ..) => name.unwrap_or(env::consts::ARCH).to_owned(),
    };
    let control = Control::new();
    Ok(format!(
        "{processor}, {} threads, {}, {}. Baselines built by {}.",
        control.threads(),
        control.simd(),
        env::consts::OS,
        programs::compiler_version()?,
    ))
}
