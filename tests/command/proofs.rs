//! `queens solve --proof`

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;

use crate::harness::{Folder, queens};

const IMPOSSIBLE: &str = "6 --queen 0,0";

/// Whether VeriPB accepts the folder's `proof.pbp` against the model of `puzzle`.
fn is_accepted(folder: &Folder, puzzle: &str) -> bool {
    folder.run(&format!("export {puzzle} -o model.opb")).ok();
    let mut checker = Command::new("veripb");
    let ran =
        checker.args(["model.opb", "proof.pbp"]).current_dir(folder.path("")).output().unwrap();
    ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("VERIFIED UNSATISFIABLE")
}

/// Whether the puzzle is impossible. If so, its proof must be accepted.
fn is_proven(folder: &Folder, puzzle: &str) -> bool {
    let ran = folder.run(&format!("solve {puzzle} --proof proof.pbp"));
    assert!(ran.status == 0 || ran.status == 1 && is_accepted(folder, puzzle), "{puzzle}: {ran:?}");
    ran.status == 1
}

fn data(name: &str) -> PathBuf {
    let data = env::var_os("QUEENS_DATA").unwrap_or("../shared/data".into());
    PathBuf::from(data).join(name).canonicalize().unwrap()
}

#[test]
fn only_an_impossible_puzzle_leaves_a_file() {
    let folder = Folder::new().with("older.pbp", "older");
    let ran = folder.run("solve 6 --proof a.pbp").saying("no proof is written");
    assert_eq!(ran.with_status(0), queens("solve 6").ok());
    let endless = "60 --rules super --first --time-limit 0.2";
    folder.run(&format!("solve {endless} --proof older.pbp")).saying("not proven").with_status(3);
    assert_eq!(
        (folder.names(), folder.read("older.pbp")),
        (vec!["older.pbp".into()], "older".into())
    );

    folder.run(&format!("solve {IMPOSSIBLE} --proof a.pbp --core core.txt")).with_status(1);
    assert!(folder.read("a.pbp").ends_with("end pseudo-Boolean proof;\n"));
    assert_eq!(folder.names(), ["a.pbp", "core.txt", "older.pbp"]);
}

#[test]
fn it_is_refused_by_name_where_there_is_no_proof() {
    let folder = Folder::new().with("puzzle.txt", "0 - - - - -\n");
    fs::create_dir(folder.path("sub")).unwrap();
    for (options, words) in [
        ("3 --method local", "the local method writes no proof"),
        ("3 --method construct", "the construct method writes no proof"),
        ("3 --solver highs", "the ilp method writes no proof"),
        ("2001", "a proof refers to the puzzle's model, which holds at most 2,000 rows"),
        ("2 3", "--proof takes one puzzle"),
        ("3 -o a.txt", "already takes the results"),
        ("3 -o sub/../a.txt", "already takes the results"),
        ("3 --core a.txt", "already takes the core"),
    ] {
        folder.run(&format!("solve {options} --proof a.txt")).refused(words);
    }
    folder.run("solve puzzle.txt --proof puzzle.txt").refused("also an input");
    folder.run("solve 3 --proof nowhere/a.pbp").refused("cannot write to nowhere");
    assert_eq!(folder.names(), ["puzzle.txt", "sub"]);
    folder.run("solve 3 --proof /dev/stdout").refused("already takes the results");
}

#[cfg(target_os = "linux")]
#[test]
fn the_time_limit_ends_a_proof_that_nobody_reads() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let _unread = fs::File::options().read(true).write(true).open(folder.path("pipe")).unwrap();
    let solving = folder.spawn("solve 1995 --rules toroidal --proof pipe --time-limit 0.2");
    crate::harness::Ran::unaided(solving).saying("time limit").with_status(3);
}

#[test]
#[ignore = "needs veripb"]
fn a_proof_is_rejected_against_a_puzzle_that_has_a_solution() {
    let folder = Folder::new();
    for (impossible, solvable) in [
        (IMPOSSIBLE, "6 --queen 0,1"),
        ("4 --block 0,1 --block 0,2", "4 --block 0,1"),
        ("9 --rules toroidal", "9"),
        ("9 --rules super", "9"),
    ] {
        assert!(is_proven(&folder, impossible) && !is_accepted(&folder, solvable), "{impossible}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn weights_do_not_get_in_the_way() {
    let folder = Folder::new().with("w.csv", &crate::weights::table(6));
    folder.run(&format!("solve {IMPOSSIBLE} --minimize w.csv --proof proof.pbp")).with_status(1);
    assert!(is_accepted(&folder, IMPOSSIBLE));
}

#[test]
#[ignore = "needs veripb, python3, and hard.py in QUEENS_DATA"]
fn the_hard_families_are_proven() {
    let folder = Folder::new();
    let script = "import hard, json\n\
        for name, puzzle in dict(diamond=hard.diamond(32), colour=hard.one_colour(60), \
            quadrant=hard.quadrant(60), **{f'regions{k}': hard.regions(30, k) for k in range(6)}).items():\n \
            json.dump(puzzle, open(name + '.json', 'w'))";
    let mut python = Command::new("python3");
    python.args(["-Bc", script]).env("PYTHONPATH", data("")).current_dir(folder.path(""));
    assert!(python.status().unwrap().success());
    let proven = folder.names().into_iter().filter(|name| is_proven(&folder, name)).collect_vec();
    assert_eq!(proven[..3], ["colour.json", "diamond.json", "quadrant.json"]);
    assert!(proven.len() > 3, "no region puzzle was impossible");
}

#[test]
#[ignore = "needs veripb, and CSPLib's instances in QUEENS_DATA"]
fn some_of_csplibs_instances_are_proven() {
    for (set, start) in [("blocked", "blockedqueens.28."), ("diagonals", "diag-19-")] {
        let files = fs::read_dir(data(set)).unwrap().map(|file| file.unwrap().path()).sorted();
        let folder = Folder::new();
        let is_proven = |file: &PathBuf| {
            fs::copy(file, folder.path("it.param")).unwrap();
            is_proven(&folder, "it.param")
        };
        let files = files.filter(|it| it.file_name().unwrap().to_string_lossy().starts_with(start));
        assert_eq!(files.filter(is_proven).take(2).count(), 2, "{set}");
    }
}
