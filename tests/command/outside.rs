//! `--solver`, with scripts in the place of HiGHS and CBC.

use std::fs;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Folder, Ran, eventually};

const SOLVERS: [&str; 2] = ["highs", "cbc"];

/// The solution `1 3 0 2`, with the rounding errors of a solver.
const VALUES: &str = "x_0_0 1e-9,x_0_1 0.999999,x_1_3 1,x_2_0 1.0000001,x_3_2 1,x_3_3 -0";

/// Hangs in a process of its own, as under a wrapper script.
const HANG: &str =
    r#"sleep 60 & echo $$ $! > "$HOME/pids.new"; mv "$HOME/pids.new" "$HOME/pids"; wait"#;

/// A folder that is the home and the PATH of a run, and has its temporary files in `tmp`.
struct Fake {
    folder: Folder,
    solver: &'static str,
}

impl Fake {
    fn new(solver: &'static str, script: &str) -> Self {
        let script = format!("#!/bin/sh\nPATH='{}'\n{script}\n", std::env::var("PATH").unwrap());
        let folder = Folder::new().with("script", &script).with("w.csv", &"1,2,3,4\n".repeat(4));
        fs::create_dir(folder.path("tmp")).unwrap();
        // A file that this process has had open for writing can be too busy to run.
        let mut install = Command::new("install");
        assert!(
            install.args(["script", solver].map(|it| folder.path(it))).status().unwrap().success()
        );
        Fake { folder, solver }
    }

    /// A solver that answers with its own one of `statuses`, and with `values`.
    fn answering(solver: &'static str, statuses: [&str; 2], values: &str) -> Self {
        let lines = |shape: fn(&str) -> String| values.split(',').map(shape).collect::<String>();
        let answer = match solver {
            "highs" => format!(
                "Model status\n{}\n\n# Primal solution values\nFeasible\nObjective 0\n\
                 # Columns 16\n{}# Rows 18\nrow_0 1\n\n# Dual solution values\nx_0_0 1\n",
                statuses[0],
                lines(|value| format!("{value}\n"))
            ),
            _ => format!(
                "{} - objective value 0.00000000\n{}",
                statuses[1],
                lines(|value| format!("      7 {value}     0\n"))
            ),
        };
        let script = r#"echo "$@" | cat - *.txt > "$HOME/asked"; cp "$HOME/answer" solution.txt"#;
        let Fake { folder, .. } = Fake::new(solver, script);
        Fake { folder: folder.with("answer", &answer), solver }
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command =
            self.folder.command(&format!("solve {arguments} --solver {}", self.solver));
        command.env("PATH", self.folder.path("")).env("HOME", self.folder.path(""));
        command.env("TMPDIR", self.folder.path("tmp")).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Ran {
        let ran = Ran::unaided(self.spawn(arguments));
        assert!(self.has_no_files());
        ran
    }

    fn has_no_files(&self) -> bool {
        fs::read_dir(self.folder.path("tmp")).unwrap().next().is_none()
    }

    /// An orphan that nothing has waited for yet is not running.
    fn is_running(&self) -> bool {
        self.folder.read("pids").split_whitespace().any(|pid| {
            let stat = fs::read_to_string(format!("/proc/{pid}/stat"));
            stat.is_ok_and(|stat| !stat.contains(") Z "))
        })
    }
}

#[test]
fn a_missing_solver_comes_with_a_way_to_install_it() {
    for solver in SOLVERS {
        let fake = Fake::new(solver, "");
        fs::rename(fake.folder.path("script"), fake.folder.path(solver)).unwrap();
        fake.run("4").refused(&format!("{solver} is not on the PATH; install it with `"));
    }
}

#[test]
fn values_are_rounded_and_no_gap_is_allowed() {
    let gaps = ["mip_rel_gap = 0\nmip_abs_gap = 0\n", "-ratioGap 0 -allowableGap 0 "];
    for (solver, gaps) in SOLVERS.into_iter().zip(gaps) {
        let fake = Fake::answering(solver, ["Optimal"; 2], VALUES);
        assert_eq!(fake.run("4").ok(), "1 3 0 2\n");
        assert!(fake.folder.read("asked").contains(gaps));
    }
}

#[test]
fn an_answer_that_is_not_a_solution_is_an_error() {
    let wrong = [
        ("4", "x_0_0 1,x_1_1 1,x_2_2 1,x_3_3 1", "falling_3"),
        ("4", "x_0_1 1,x_1_3 1,x_2_0 1", "row_3"),
        ("4", "x_0_1 0.5", "x_0_1 is 0.5"),
        ("4", "x_0_1 nan", "x_0_1 is nan"),
        ("4", "x_0_4 1", "x_0_4 is not in the model"),
        ("4 --block 0,1", VALUES, "block_0_1"),
        ("4 --queen 0,2", VALUES, "queen_0_2"),
    ];
    for (solver, (puzzle, values, flaw)) in itertools::iproduct!(SOLVERS, wrong) {
        Fake::answering(solver, ["Optimal"; 2], values).run(puzzle).refused(flaw);
    }
}

#[test]
fn no_variable_is_read_after_infeasible() {
    for solver in SOLVERS {
        let fake = Fake::answering(solver, ["Infeasible", "Integer infeasible"], VALUES);
        assert_eq!(fake.run("4").with_status(1), "");
    }
}

#[test]
fn a_crash_is_an_error() {
    for solver in SOLVERS {
        Fake::new(solver, "kill -s KILL $$").run("4").refused("crashed (signal: 9");
        Fake::new(solver, "echo no licence >&2; exit 7").run("4").refused("were: no licence");
        Fake::new(solver, "echo Optimal > solution.txt").run("4").refused("without a readable");
        let statuses = ["Memory limit reached", "Stopped on difficulties"];
        Fake::answering(solver, statuses, VALUES).run("4").refused("stopped with the status");
    }
}

#[test]
fn the_time_limit_gives_the_best_so_far() {
    let (stopped, job) =
        (["Time limit reached", "Stopped on time"], "--minimize w.csv --time-limit 9");
    for solver in SOLVERS {
        assert_eq!(Fake::answering(solver, stopped, VALUES).run(job).with_status(3), "1 3 0 2\n");
        assert_eq!(Fake::answering(solver, stopped, "x_0_0 0.25").run(job).with_status(3), "");
    }
}

#[test]
fn infeasible_after_the_time_limit_proves_nothing() {
    let fake = Fake::new("cbc", "sleep 0.3; echo Infeasible - objective value 0 > solution.txt");
    assert_eq!(fake.run("4 --time-limit 0.3").with_status(3), "");
}

#[test]
fn a_solver_that_ignores_the_time_limit_is_killed() {
    let fake = Fake::new("highs", HANG);
    assert_eq!(fake.run("4 --time-limit 0.5").with_status(3), "");
    assert!(eventually(|| !fake.is_running()));
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for (signal, status) in
        [(Signal::INT, Some(130)), (Signal::TERM, Some(143)), (Signal::KILL, None)]
    {
        let fake = Fake::new("cbc", HANG);
        let mut child = fake.spawn("4");
        assert!(eventually(|| fake.folder.path("pids").exists()));
        assert!(fake.is_running() && !fake.has_no_files());
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(eventually(|| !fake.is_running() && fake.has_no_files()));
    }
}
