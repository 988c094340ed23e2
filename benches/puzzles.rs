//! CSPLib's hard puzzles, a whole command for each, against the solvers of `rivals/puzzles.py`.
//! Every answer is compared with the published one, and every solution is checked.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::Options;
use crate::programs::Program;
use crate::python::{RIVALS_FOLDER, python_with_rivals};
use crate::rules::data_folder;
use crate::table::{Table, speedup, time};
use crate::timing::{Timing, alternate, summarise};

const RIVALS: [&str; 2] = ["cadical", "cpsat"];
/// A rival is stopped after this long on one instance, which then counts as its time.
const CAP: Duration = Duration::from_secs(10);

/// A folder of `QUEENS_DATA`, a size, and k: the sample is every k-th instance, from the first.
type Set = (&'static str, usize, usize);
const SETS: [Set; 3] = [("blocked", 48, 10), ("blocked", 56, 10), ("diagonals", 21, 8)];
const QUICK_SETS: [Set; 2] = [("blocked", 28, 50), ("diagonals", 12, 170)];

pub struct Instance {
    file: PathBuf,
    diagonals: Option<String>,
    pub is_solvable: bool,
}

pub fn measure(options: &Options) -> Result<Table> {
    let header = &["Work", "Time", "CaDiCaL", "CP-SAT", "Times as fast as the better"];
    let mut table = Table::new("Puzzles, on one thread", header);
    let alone = |work, ours: Timing| [work, time(&ours), "".into(), "".into(), "".into()];
    let data = data_folder();
    for &(set, n, step) in if options.quick { &QUICK_SETS[..] } else { &SETS[..] } {
        if !data.join(set).is_dir() {
            table.leave_out(format!("{set}, n = {n}, as QUEENS_DATA has no such folder"));
            continue;
        }
        let all = instances(&data.join(set), n)?;
        let sample: Vec<_> = all.iter().step_by(step).collect();
        let runs = (0..options.runs).map(|_| run_ours(sample.iter().copied()));
        let ours = summarise(runs.collect::<Result<_>>()?);
        let (python, mut best) = (python_with_rivals()?, f64::INFINITY);
        let mut cells = vec![format!("{set}, n = {n}, a sample of {}", sample.len()), time(&ours)];
        for rival in RIVALS {
            let times = sample.iter().map(|instance| run_rival(&python, rival, instance));
            let times = times.collect::<Result<Vec<_>>>()?;
            let total: f64 = times.iter().map(|time| time.unwrap_or(CAP.as_secs_f64())).sum();
            let capped = times.iter().filter(|time| time.is_none()).count();
            cells.push(format!("{} ({capped} capped)", time(&lasting(total))));
            best = best.min(total);
        }
        cells.push(speedup(&ours, &lasting(best)));
        table.row(&cells);
        table.row(&alone(format!("{set}, n = {n}, all {}", all.len()), run_ours(&all)?));
    }
    let sizes: &[usize] =
        if options.quick { &[12, 20] } else { &[30, 32, 34, 35, 39, 41, 45, 49, 53, 57, 61] };
    for n in sizes {
        let first = [Program::queens(format!("solve {n} --first --threads 1"))];
        let ours = alternate(&first, 1)?.remove(0);
        let checked =
            Program::queens(format!("check {} --size {n}", ours.output)).command().output();
        ensure!(checked?.status.success(), "{} gave no solution", first[0]);
        table.row(&alone(first[0].to_string(), ours));
    }
    Ok(table)
}

/// The instances of size `n`, in the order of the published answers.
pub fn instances(folder: &Path, n: usize) -> Result<Vec<Instance>> {
    let answers = fs::read_to_string(folder.join("expected.tsv"))?;
    let mut instances = Vec::new();
    for line in answers.lines().skip(1) {
        let (name, diagonals, status) = match Vec::from_iter(line.split('\t'))[..] {
            [name, status, _] => (name, None, status),
            [name, diagonals, status, _] => (name, Some(diagonals.to_owned()), status),
            _ => bail!("{line:?} is no published answer"),
        };
        if name.split(['.', '-']).nth(1) == Some(&n.to_string()) {
            let (file, is_solvable) = (folder.join(name), status == "solved");
            instances.push(Instance { file, diagonals, is_solvable });
        }
    }
    ensure!(!instances.is_empty(), "{} has no instance of size {n}", folder.display());
    Ok(instances)
}

impl Instance {
    /// Our command, whose `arguments` end where the puzzle belongs.
    pub fn queens(&self, arguments: &str) -> Command {
        let mut command = Program::queens(arguments).command();
        command.arg(&self.file).args(self.diagonals.iter().flat_map(|d| ["--diagonals", d]));
        command
    }

    fn ensure_published(&self, solver: &str, board: Option<&str>) -> Result<()> {
        let name = self.file.display();
        ensure!(board.is_some() == self.is_solvable, "{solver} differs from the answer to {name}");
        if let Some(board) = board {
            let checked = self.queens(&format!("check {board} --puzzle")).output()?;
            ensure!(checked.status.success(), "{solver} gave no solution of {name}");
        }
        Ok(())
    }
}

fn lasting(seconds: f64) -> Timing {
    Timing { seconds, ..Timing::default() }
}

fn run_ours<'a>(instances: impl IntoIterator<Item = &'a Instance>) -> Result<Timing> {
    let mut total = Duration::ZERO;
    for instance in instances {
        let start = Instant::now();
        let output = instance.queens("solve --threads 1").output()?;
        total += start.elapsed();
        let board = match output.status.code() {
            Some(0) => Some(str::from_utf8(&output.stdout)?),
            Some(1) => None,
            _ => bail!("queens failed: {}", String::from_utf8_lossy(&output.stderr)),
        };
        instance.ensure_published("queens", board)?;
    }
    Ok(lasting(total.as_secs_f64()))
}

/// The seconds on the rival's own clock, or `None` at the cap. python-sat cannot interrupt
/// CaDiCaL, so the cap ends the process.
fn run_rival(python: &Path, rival: &str, instance: &Instance) -> Result<Option<f64>> {
    let mut command = Command::new(python);
    command.args([&format!("{RIVALS_FOLDER}/puzzles.py"), rival]).arg(&instance.file);
    let mut child = command.args(&instance.diagonals).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    let _ready = lines.next();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Vec::from_iter(lines.map_while(Result::ok).take(2))));
    let answer = receiver.recv_timeout(CAP);
    child.kill()?;
    child.wait()?;
    match answer.as_deref() {
        Ok([seconds, board]) => {
            instance.ensure_published(rival, (board != "impossible").then_some(board))?;
            Ok(Some(seconds.parse()?))
        }
        Err(RecvTimeoutError::Timeout) => Ok(None),
        _ => bail!("{command:?} gave no answer"),
    }
}
