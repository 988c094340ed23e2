//! Files whose answers are known: the samples in `tests/boards`, and CSPLib's instances.

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;

use crate::harness::{Folder, Ran};

/// Runs `queens` in `folder`.
fn run(folder: &Path, arguments: &str) -> Ran {
    Ran::of(Folder::new().command(arguments).current_dir(folder).spawn().unwrap())
}

#[test]
fn every_sample_gives_its_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards");
    let cases = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(cases.lines().count() > 40);
    for case in cases.lines().skip(1) {
        let (name, command, status, expected) = case.split('\t').collect_tuple().unwrap();
        let ran = run(&folder, &command.replace("{}", name));
        let holds = match status {
            "0" => ran.out.trim_end() == expected,
            "1" => ran.out.starts_with("invalid: "),
            _ => ran.out.is_empty() && ran.err.replace(name, "").contains(expected),
        };
        assert!(holds && ran.status.to_string() == status, "{case}: {ran:?}");
    }
}

#[test]
#[ignore = "needs the CSPLib instances in QUEENS_DATA"]
fn csplib_answers_are_as_published() {
    let data = PathBuf::from(env::var_os("QUEENS_DATA").unwrap_or("../shared/data".into()));
    for (set, instances) in [("blocked", 200), ("diagonals", 420)] {
        let folder = data.join(set);
        let answers = fs::read_to_string(folder.join("expected.tsv")).unwrap();
        assert_eq!(answers.lines().count(), 1 + instances);
        for line in answers.lines().skip(1) {
            let (puzzle, status) = match line.split('\t').collect_vec()[..] {
                [name, status, _] => (name.to_owned(), status),
                [name, count, status, _] => (format!("{name} --diagonals {count}"), status),
                _ => panic!("{line}"),
            };
            let ran = run(&folder, &format!("solve {puzzle}"));
            assert_eq!(ran.status, i32::from(status == "impossible"), "{line}: {ran:?}");
            if status == "solved" {
                let verdict = run(&folder, &format!("check {} --puzzle {puzzle}", ran.out));
                assert_eq!(verdict.out, "valid\n", "{line}: {verdict:?}");
            }
        }
    }
}
