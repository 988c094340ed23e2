//! Counts through a checkpoint, and what is refused.

use std::fs;
use std::path::Path;

use crate::harness::{Folder, queens};

#[test]
fn a_finished_checkpoint_gives_its_total_and_is_not_written_again() {
    let folder = Folder::new();
    assert_eq!(folder.run("count 12 --checkpoint runs/q").ok(), "14200\n");
    let (files, [_, chunks]) = (folder.files("runs/q"), folder.progress("runs/q"));
    let again = folder.run("count 12 --checkpoint runs/q --unique --format json");
    assert_eq!(again.err, format!("runs/q: {chunks} of {chunks} chunks done already\n"));
    assert_eq!(again.with_status(0), "{\"n\":12,\"count\":\"1787\"}\n");
    assert_eq!(folder.run("count 12 --checkpoint runs/q --quiet").ok(), "14200\n");
    assert_eq!(folder.files("runs/q"), files);
}

#[test]
fn tiny_boards_and_puzzles_count_as_they_do_without_one() {
    let puzzles = ["9 --queen 4,4 --unique", "10 --block a1", "8 --queen a1 --queen b2", "p.txt"];
    for puzzle in ["0", "1", "2", "3", "4"].into_iter().chain(puzzles) {
        let folder = Folder::new().with("p.txt", "- 3 - - - - - -\n");
        let expected = folder.run(&format!("count {puzzle} --method backtrack -q")).ok();
        assert_eq!(folder.run(&format!("count {puzzle} --checkpoint q")).ok(), expected);
        assert!(folder.run("audit q").ok().ends_with("passed\n"), "{puzzle}");
    }
}

#[test]
fn the_time_limit_says_how_to_go_on() {
    let ran = queens("count 24 --checkpoint q --time-limit 0.05");
    let way_on = "the finished work is in q; run the same command again to go on";
    assert_eq!(ran.err, format!("stopped at the time limit\n{way_on}\n"));
    assert_eq!(ran.with_status(3), "");
}

#[test]
fn what_cannot_have_a_checkpoint_is_refused_by_name() {
    let folder = Folder::new().with("two.txt", "- - - -\n- - - - -\n");
    for (job, words) in [
        ("8 9", "one puzzle"),
        ("8-9", "one puzzle"),
        (".", "one puzzle"),
        ("two.txt", "more than one puzzle"),
        ("8 --method backtrack", "backtrack"),
        ("8 --method search", "search"),
        ("33", "32"),
        ("40 --queen 0,0", "32"),
    ] {
        folder.run(&format!("count {job} --checkpoint q")).refused(words);
    }
    folder.run("count 8 --checkpoint two.txt").refused("this is a file");
    assert_eq!(folder.names(), ["two.txt"]);
}

#[test]
fn a_checkpoint_of_another_puzzle_or_a_later_format_is_left_untouched() {
    let folder = Folder::new();
    folder.run("count 10 --checkpoint q --shard 1/2").with_status(0);
    let files = folder.files("q");
    folder.run("count 11 --checkpoint q").refused("size 10");
    folder.run("count 10 --block 0,0 --checkpoint q").refused("another puzzle");
    assert_eq!(folder.files("q"), files);

    let folder = folder.with("q/later.queens", "queens-checkpoint 999 and so on\n");
    let files = folder.files("q");
    folder.run("count 10 --checkpoint q").refused("format 999");
    folder.run("audit q").refused("format 999");
    assert_eq!(folder.files("q"), files);
}

#[test]
fn results_may_go_beside_the_records_but_not_over_them() {
    let folder = Folder::new();
    folder.run("count 10 --checkpoint q").ok();
    let (records, _) = folder.files("q").pop_first().unwrap();
    let records = records.file_name().unwrap().display();
    for job in ["count 10 --checkpoint q", "audit q", "count 10 --checkpoint q"] {
        folder.run(&format!("{job} -o q/{records}")).refused("also an input");
        folder.run(&format!("{job} -o q/total.txt --quiet")).ok();
    }
    assert_eq!(folder.read("q/total.txt"), "724\n");
}

/// Users have files like these. If this fails, mend the program: the files never change.
#[test]
fn the_checkpoints_of_earlier_releases_can_be_finished() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints");
    for (name, puzzle, is_finished) in [
        ("12-finished", "12", true),
        ("14-half", "14", false),
        ("13-half", "13", false),
        ("12-puzzle-half", "12 --queen 3,5 --block 0,0 --block 7,2", false),
    ] {
        let folder = Folder::new();
        fs::create_dir(folder.path("q")).unwrap();
        for file in fs::read_dir(kept.join(name)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path("q").join(file.file_name())).unwrap();
        }
        let [done, chunks] = folder.progress("q");
        assert_eq!(done, if is_finished { chunks } else { chunks.div_ceil(2) }, "{name}");

        let expected = folder.run(&format!("count {puzzle} --method backtrack")).ok();
        assert_eq!(folder.run(&format!("count {puzzle} --checkpoint q -q")).ok(), expected);
        assert_eq!(folder.records("q"), chunks, "{name}");
        let audit = &folder.run("audit q --sample 1e9 --format json").json(0)[0];
        assert!(audit["recounted"] == chunks && audit["count"] == expected.trim(), "{audit}");
    }
}

#[test]
#[ignore = "takes seven seconds"]
fn only_a_long_split_without_a_checkpoint_suggests_one() {
    let folder = Folder::new();
    let jobs = ["", "--checkpoint q", "--method backtrack", "--quiet"];
    let children =
        jobs.map(|job| folder.spawn(&format!("count 26 --threads 1 --time-limit 7 {job}")));
    let advised =
        children.map(|it| crate::harness::Ran::of(it).err.matches("--checkpoint").count());
    assert_eq!(advised, [1, 0, 0, 0]);
}
