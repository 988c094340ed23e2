//! The OpenCL back end: a device's rate, and what its kernel does for each leaf.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use queens::internal::Split;
use queens::{Control, Counter, Device, Estimator, Puzzle};

use crate::Options;
use crate::python::output_of;
use crate::table::Table;

/// A count that would take longer is only sampled.
const LONGEST_COUNT: f64 = 60.0;

/// Set for the run of this program under Oclgrind, to a size and a number of units.
const UNDER_OCLGRIND: &str = "QUEENS_BENCH_UNDER_OCLGRIND";

/// The device that was asked for, or else the GPUs, or else any.
fn control(options: &Options, table: &mut Table) -> Option<Control> {
    let on = |device| Control::new().with_device(device);
    let control =
        options.device.map_or_else(|| on(Device::Gpu).or_else(|_| on(Device::OpenCl(0))), on);
    control.map_err(|error| table.leave_out(format!("all: {error}"))).ok()
}

pub fn rate(options: &Options) -> Result<Table> {
    let header = &["Device", "n", "Run", "Whole count", "Solutions a second"];
    let mut table = Table::new("Counting on a device", header);
    let Some(control) = control(options, &mut table) else { return Ok(table) };
    let name = control.device().names()?.join(" and ");
    for n in if options.quick { [14, 16, 18] } else { [20, 22, 26] } {
        let puzzle = Puzzle::new(n)?;
        let estimate = Estimator::new().control(control.clone()).estimate(&puzzle)?;
        let (mut run, mut seconds) = ("a sample", estimate.seconds());
        if seconds < LONGEST_COUNT {
            let began = Instant::now();
            let count = Counter::new().control(control.clone()).count(&puzzle)?;
            (run, seconds) = ("whole", began.elapsed().as_secs_f64());
            ensure!(count == queens::count(&puzzle)?, "{name} miscounted {n}");
        }
        let time = if seconds < 1e4 {
            format!("{seconds:.2} s")
        } else {
            format!("{:.1} h", seconds / 3600.0)
        };
        table.row(&[
            name.clone(),
            n.to_string(),
            run.into(),
            time,
            format!("{:.2e}", estimate.estimate() / seconds),
        ]);
    }
    Ok(table)
}

pub fn kernel(options: &Options) -> Result<Table> {
    let header = &[
        "n",
        "Units",
        "Lanes in a group",
        "Busy of 32",
        "Steps a leaf",
        "Rounds a leaf",
        "Instructions a leaf",
        "Global bytes a leaf",
        "Deepest stack",
        "Split",
    ];
    let mut table = Table::new("What the device's kernel does", header);
    let Some(control) = control(options, &mut table) else { return Ok(table) };
    let work = if options.quick {
        [(18, 200, 4), (20, 100, 2)]
    } else {
        [(22, 10_000, 12), (26, 2000, 1)]
    };
    for (n, units, interpreted) in work {
        let split = Split::new(&Puzzle::new(n)?);
        let all = split.sample(control.device(), units, true)?;
        // Oclgrind takes only a few units, whose costs for a queen and for a unit stand for all.
        let few = split.sample(control.device(), interpreted, true)?;
        let [instructions, bytes] = interpret(n, interpreted)?;
        let for_a_leaf = |total: u64| total as f64 / all.leaves as f64;
        table.row(&[
            n.to_string(),
            all.groups.to_string(),
            all.lanes.to_string(),
            format!("{:.1}", 32.0 * all.busy as f64 / all.steps as f64),
            format!("{:.2}", for_a_leaf(all.steps)),
            format!("{:.2}", for_a_leaf(all.rounds)),
            format!("{:.0}", instructions / few.busy as f64 * for_a_leaf(all.busy)),
            format!("{:.3}", bytes / few.groups as f64 * for_a_leaf(all.groups)),
            all.deepest.to_string(),
            all.splits.to_string(),
        ]);
    }
    Ok(table)
}

/// The instructions that the lanes run under Oclgrind, and the global bytes that they move.
fn interpret(n: usize, units: usize) -> Result<[f64; 2]> {
    let vendors = tempfile::tempdir()?;
    let library =
        env::var("QUEENS_OCLGRIND").unwrap_or("/usr/lib/oclgrind/liboclgrind-rt-icd.so".into());
    fs::write(vendors.path().join("oclgrind.icd"), library)?;
    let mut itself = Command::new(env::current_exe()?);
    itself.env(UNDER_OCLGRIND, format!("{n} {units}")).env("OCL_ICD_VENDORS", vendors.path());
    let counts =
        output_of(itself.env("OCLGRIND_INST_COUNTS", "1")).context("this needs Oclgrind")?;
    let (mut instructions, mut bytes) = (0.0, 0.0);
    // Lines are such as "1,234 - load global (2,468 bytes)".
    let number = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "").parse::<f64>();
    for (count, kind) in counts.lines().filter_map(|line| line.split_once(" - ")) {
        // A phi only names a register.
        instructions += if kind == "phi" { 0.0 } else { number(count)? };
        bytes += kind.split_once(" global (").map_or(Ok(0.0), |(_, moved)| number(moved))?;
    }
    Ok([instructions, bytes])
}

/// Runs the units for [`interpret`], and returns true, if this is its process.
pub fn serve_oclgrind() -> Result<bool> {
    let job = env::var(UNDER_OCLGRIND).unwrap_or_default();
    let Some((n, units)) = job.split_once(' ') else { return Ok(false) };
    Split::new(&Puzzle::new(n.parse()?)?).sample(Device::OpenCl(0), units.parse()?, false)?;
    Ok(true)
}
