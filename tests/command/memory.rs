//! Runs under `ulimit`, where a failed allocation would abort the process.

use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::harness::{Folder, Ran};

fn capped(cap: &str, megabytes: usize, job: &str) -> Ran {
    let script = format!("ulimit {cap} {} && exec \"$0\" {job} >/dev/null", megabytes * 1024);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_queens")]).stderr(Stdio::piped());
    Ran::of(shell.spawn().unwrap())
}

#[test]
fn too_little_memory_for_a_thread_is_reported() {
    capped("-d", 4, "8").refused("thread");
}

#[test]
fn a_job_is_done_or_refused_under_any_cap() {
    let jobs = ["list 13", "count 15", "solve 32 --method ilp", "solve 3e5 --seed 1", "4 5 6"];
    for (job, cap) in itertools::iproduct!(jobs, ["-v", "-d"]) {
        let job = format!("{job} --threads 16");
        for megabytes in [24, 32, 48, 56, 64, 100, 200] {
            match capped(cap, megabytes, &job) {
                Ran { status: 0, .. } => {}
                ran => ran.refused("memory"),
            }
        }
        capped(cap, 400, &job).ok();
    }
}

#[test]
fn a_crowded_gallery_is_refused() {
    for format in ["svg", "tikz", "pdf"] {
        let job = format!("generate 1000 --open 50% --limit 10 --seed 1 --format {format}");
        capped("-v", 150, &job).refused("memory");
    }
}

#[test]
fn one_long_word_takes_little_memory() {
    // Its length is a square, as that of a grid on one line is.
    let folder = Folder::new().with("word.txt", &"z".repeat(2000 * 2000));
    let job = format!("check '{}'", folder.path("word.txt").display());
    capped("-v", 150, &job).refused("found no board");
}

#[test]
#[ignore = "takes many seconds to fill the memory"]
fn the_0_1_program_gives_its_best_so_far_when_memory_runs_out() {
    let products = (0..16).map(|row| (0..16).map(|column| row * column).join(" ")).join("\n");
    let folder = Folder::new().with("products.txt", &products);
    let weights = folder.path("products.txt");
    let job = format!("solve --minimize '{}' --method ilp", weights.display());
    let ran = capped("-v", 100, &job);
    assert!(
        ran.status == 3 && ran.err.contains("unproven: stopped at the memory limit"),
        "{}",
        ran.err
    );
}
