use std::fs;
use std::path::{Path, PathBuf};

use super::format::Header;
use crate::count::Split;
use crate::{Auditor, Control, Counter, Error, Puzzle, Result, Shard};

fn open(n: usize) -> Puzzle {
    Puzzle::new(n).unwrap()
}

fn counter() -> Counter {
    Counter::new().control(Control::new().with_threads(1))
}

fn count(puzzle: &Puzzle, folder: &Path) -> Result<u128> {
    counter().open(puzzle, folder)?.count()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The text of a finished checkpoint.
fn finished(puzzle: &Puzzle) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    count(puzzle, folder.path()).unwrap();
    fs::read(&files(folder.path())[0]).unwrap()
}

fn holding(text: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.queens"), text).unwrap();
    folder
}

#[test]
fn every_small_board_and_puzzle_is_counted_and_audited_whole() {
    let puzzles = (0..=13).map(open).chain([
        open(12).with_queen((3, 3)).unwrap().with_block((0, 5)).unwrap(),
        open(11).with_block((5, 5)).unwrap(),
        open(8).with_queens([(0, 0), (1, 1)]).unwrap(),
    ]);
    for puzzle in puzzles {
        let (folder, expected) = (tempfile::tempdir().unwrap(), crate::count(&puzzle).unwrap());
        assert_eq!(count(&puzzle, folder.path()).unwrap(), expected);
        let audit = Auditor::new().sample(u64::MAX).audit(folder.path()).unwrap();
        assert_eq!((audit.count(), audit.recounted()), (Some(expected), audit.chunks()));

        let unique = Counter::new().unique(true);
        assert_eq!(
            unique.open(&puzzle, folder.path()).unwrap().count().unwrap(),
            unique.count(&puzzle).unwrap()
        );
        assert_eq!(files(folder.path()).len(), 1, "a finished checkpoint is only read");
    }
}

#[test]
fn overlapping_shards_give_the_exact_count() {
    let (puzzle, folder) = (open(13), tempfile::tempdir().unwrap());
    // Opened before any has run, so they all count their whole shares.
    let shards =
        ["1/3", "1/3", "2/5", "7/7"].map(|shard| (counter().open(&puzzle, folder.path()), shard));
    for (checkpoint, shard) in shards {
        checkpoint.unwrap().count_shard(shard.parse().unwrap()).unwrap();
    }
    let audit = Auditor::new().audit(folder.path()).unwrap();
    assert!(audit.faults().is_empty() && audit.count().is_none());
    assert!((1..audit.chunks()).contains(&audit.done()));
    assert_eq!(count(&puzzle, folder.path()).unwrap(), 73712);
    assert!(["0/3", "4/3", "1/0", "3", "-1/2"].iter().all(|shard| shard.parse::<Shard>().is_err()));
}

#[test]
fn a_file_cut_anywhere_is_finished_exactly() {
    let text = finished(&open(8));
    for len in 0..=text.len() {
        let folder = holding(&text[..len]);
        assert_eq!(counter().open(&open(8), folder.path()).unwrap().damaged(), 0);
        assert_eq!(count(&open(8), folder.path()).unwrap(), 92, "cut at {len}");
    }
}

#[test]
fn a_file_damaged_anywhere_never_gives_a_wrong_count() {
    let text = finished(&open(8));
    for (at, flip) in itertools::iproduct!(0..text.len(), [1, 2, 0x80]) {
        let mut damaged = text.clone();
        damaged[at] ^= flip;
        let folder = holding(&damaged);
        match count(&open(8), folder.path()) {
            Ok(count) => assert_eq!(count, 92, "byte {at}"),
            // A version that has grown cannot be told from a later one.
            Err(error) => {
                assert!(text[at] == b'1' && error.to_string().contains("later release"), "{error}")
            }
        }
    }
}

#[test]
fn damage_fails_an_audit_until_it_is_counted_again() {
    let (puzzle, text) = (open(10), String::from_utf8(finished(&open(10))).unwrap());
    // Line 3 is chunk 1. The last chunks are left out, so that the count stays unfinished.
    let kept = text.lines().take(8).collect::<Vec<_>>().join("\n") + "\n";
    let folder = holding(kept.replacen("\n1 ", "\n1 9", 1).as_bytes());
    let audit = Auditor::new().audit(folder.path()).unwrap();
    assert_eq!((audit.done(), audit.damaged()), (6, 1));
    assert!(audit.faults()[0].contains("line 3 is damaged"));

    counter()
        .open(&puzzle, folder.path())
        .unwrap()
        .count_shard(Shard::new(2, 1000).unwrap())
        .unwrap();
    let audit = Auditor::new().audit(folder.path()).unwrap();
    assert_eq!((audit.done(), audit.damaged(), audit.faults().len()), (7, 0, 0));
}

#[test]
fn counting_again_mends_a_damaged_header() {
    let text = String::from_utf8(finished(&open(8))).unwrap();
    let folder = holding(text.replacen("ff", "fe", 1).as_bytes());
    assert!(Auditor::new().audit(folder.path()).is_err());
    assert_eq!(count(&open(8), folder.path()).unwrap(), 92);
    assert_eq!(Auditor::new().audit(folder.path()).unwrap().count(), Some(92));
}

#[test]
fn a_wrong_value_is_caught_by_its_twin_or_by_recounting() {
    let (puzzle, text) = (open(8), finished(&open(8)));
    let header = Header::of(&Split::new(&puzzle));
    let wrong = header.line() + &header.record(2, 12_000);

    let folder = holding(&text);
    fs::write(folder.path().join("wrong.queens"), &wrong).unwrap();
    assert!(count(&puzzle, folder.path()).unwrap_err().to_string().contains("disagree on chunk 2"));
    assert!(counter().open(&puzzle, folder.path()).unwrap().count_shard(Shard::WHOLE).is_err());
    let audit = Auditor::new().sample(0).audit(folder.path()).unwrap();
    assert!(matches!(audit.faults(), [fault] if fault.contains("wrong.queens: chunk 2")));
    assert_eq!(audit.count(), None);

    let audit = Auditor::new().audit(holding(wrong.as_bytes()).path()).unwrap();
    assert_eq!(audit.faults().len(), 1);
}

#[test]
fn another_puzzle_or_a_later_format_is_refused_untouched() {
    let text = String::from_utf8(finished(&open(8))).unwrap();
    let (blocked, later) = (open(8).with_block((0, 0)).unwrap(), text.replacen(" 1 ", " 2 ", 1));
    for (puzzle, text, words) in [
        (open(9), &text, "size 8, not 9"),
        (blocked, &text, "another puzzle"),
        (open(8), &later, "format 2"),
    ] {
        let folder = holding(text.as_bytes());
        let error = count(&puzzle, folder.path()).unwrap_err();
        assert!(
            matches!(error, Error::Checkpoint(_)) && error.to_string().contains(words),
            "{error}"
        );
        assert_eq!(files(folder.path()).len(), 1);
    }
}

#[test]
fn other_files_and_windows_line_ends_change_nothing() {
    let text = String::from_utf8(finished(&open(8))).unwrap();
    let folder = holding(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes());
    fs::write(folder.path().join("notes.txt"), "1 2 3\n").unwrap();
    fs::write(folder.path().join("._a.queens"), [0, 5, 22, 7, b'\n']).unwrap();
    let checkpoint =
        counter().open(&open(8), folder.path()).map(|it| (it.done() == it.chunks(), it.damaged()));
    assert_eq!(checkpoint.unwrap(), (true, 0));
}
