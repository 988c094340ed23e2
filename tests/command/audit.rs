//! Audits, and each fault that a checkpoint can have.

use std::fs;

use crate::harness::Folder;

/// A folder with the finished checkpoint `q` of size 12, in the one file `q/a.queens`.
fn finished() -> Folder {
    let folder = Folder::new();
    folder.run("count 12 --checkpoint q --threads 1").ok();
    fs::rename(folder.files("q").pop_first().unwrap().0, folder.path("q/a.queens")).unwrap();
    folder
}

/// The header and records of `text`, with chunk 0 one solution too high under a valid checksum.
/// It is made as docs/count/long-counts.md describes the format.
fn miscounted(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let (header, _) = lines[0].rsplit_once(' ').unwrap();
    let value: u128 = lines[1].split(' ').nth(1).unwrap().parse().unwrap();
    let record = format!("0 {}", value + 12);
    let checksum = crc32fast::hash(format!("{header}{record}").as_bytes());
    lines[1] = format!("{record} {checksum:08x}");
    lines.join("\n") + "\n"
}

#[test]
fn an_unfinished_checkpoint_passes_without_a_total_and_stays_unfinished() {
    let folder = Folder::new();
    folder.run("count 12 --checkpoint q --shard 2/3").with_status(0);
    let files = folder.files("q");
    let audit = &folder.run("audit q --sample 2 --format json").json(0)[0];
    assert!(audit["n"] == 12 && audit["done"] == folder.records("q"), "{audit}");
    assert!(audit["damaged"] == 0 && audit["recounted"] == 2 && audit.get("count").is_none());
    let text = folder.run("audit q").ok();
    assert!(text.contains("unfinished") && !text.contains("solutions"), "{text}");
    assert_eq!(folder.files("q"), files);
}

#[test]
fn a_torn_last_line_is_recounted_and_is_no_fault() {
    let folder = finished();
    let text = folder.read("q/a.queens");
    let folder = folder.with("q/a.queens", &text[..text.len() - 5]);
    let [done, chunks] = folder.progress("q");
    assert_eq!(done + 1, chunks);
    assert_eq!(folder.run("count 12 --checkpoint q").with_status(0), "14200\n");
}

#[test]
fn a_damaged_line_fails_until_it_is_recounted() {
    let folder = finished();
    let text = folder.read("q/a.queens").replacen("\n2 ", "\n2 7", 1);
    let folder = folder.with("q/a.queens", &text);
    let text = folder.run("audit q").with_status(1);
    assert!(text.contains("a.queens: line 4 is damaged") && text.ends_with("failed\n"), "{text}");
    let audit = &folder.run("audit q --format json").json(1)[0];
    assert!(audit["damaged"] == 1 && audit.get("count").is_none(), "{audit}");

    let mended = folder.run("count 12 --checkpoint q").saying("1 damaged line");
    assert_eq!(mended.with_status(0), "14200\n");
    assert_eq!(folder.run("audit q --format json").json(0)[0]["count"], "14200");
}

#[test]
fn a_wrong_value_is_found_by_the_recount() {
    let folder = finished();
    let text = miscounted(&folder.read("q/a.queens"));
    let text = folder.with("q/a.queens", &text).run("audit q --sample 1000").with_status(1);
    assert!(text.contains("chunk 0 is recorded as") && !text.contains("solutions"), "{text}");
}

#[test]
fn files_that_disagree_give_no_total_until_the_wrong_one_is_moved_out() {
    let folder = finished();
    let text = miscounted(&folder.read("q/a.queens"));
    let folder = folder.with("q/wrong.queens", &text);
    let ran = folder.run("count 12 --checkpoint q").saying("disagree on chunk 0");
    assert_eq!(ran.with_status(2), "");

    let faults = &folder.run("audit q --sample 0 --format json").json(1)[0]["faults"];
    assert!(faults[0].as_str().unwrap().contains("wrong.queens") && faults[1].is_null());
    folder.run("audit q --time-limit 0").with_status(1);
    fs::rename(folder.path("q/wrong.queens"), folder.path("wrong.queens")).unwrap();
    assert_eq!(folder.run("count 12 --checkpoint q").with_status(0), "14200\n");
}

#[test]
fn an_audit_that_is_cut_short_proves_nothing() {
    let text = finished().run("audit q --time-limit 0").saying("time limit").with_status(3);
    assert!(text.contains("cut short") && !text.contains("passed"), "{text}");
}

#[test]
fn what_is_no_checkpoint_is_refused() {
    let folder = Folder::new().with("notes.txt", "");
    for name in ["missing", "notes.txt", "."] {
        folder.run(&format!("audit {name}")).refused(&format!("checkpoint {name}:"));
    }
    assert_eq!(folder.names(), ["notes.txt"]);
}

#[test]
fn json_tells_an_audit_that_was_cut_short_from_one_that_passed() {
    let folder = finished();
    assert_eq!(folder.run("audit q -f json").json(0)[0]["status"], "passed");
    assert_eq!(folder.run("audit q -f json --time-limit 0").json(3)[0]["status"], "unknown");
}
