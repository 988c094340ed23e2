//! `--rules`, and region puzzles. The manual's examples cover the plain cases.

use crate::harness::{Folder, queens};

const REGIONS: &str = "AABB\nCABB\nCCDD\nCCDD\n";

#[test]
fn every_command_follows_the_rules() {
    assert_eq!(queens("list 10 --rules super --unique").ok(), "2 5 8 0 3 6 9 1 4 7\n");
    assert_eq!(queens("solve 10 --rules super --method ilp --first").ok(), "2 5 8 0 3 6 9 1 4 7\n");
    assert_eq!(queens("count 7 --rules toroidal --queen 0,0 --block 1,2").ok(), "3\n");
    assert!(queens("export 5 --rules super").ok().contains("window_2_2: x_2_2 + x_2_3"));
    assert_eq!(queens("estimate 13 --rules toroidal -f json").json(0)[0]["estimate"], 4524.0);
    assert!(queens("check 1 3 0 2 --rules super").with_status(1).contains("knight's move"));
}

#[test]
fn an_empty_torus_is_answered_at_any_size() {
    queens("solve 999999999 --rules toroidal --queen 5,5").saying("Pólya").with_status(1);
    assert_eq!(queens("list 1e9 --rules toroidal").with_status(0), "");
    assert!(queens("count 100 --rules toroidal -f json").json(0)[0]["reason"].is_string());
    assert_eq!(queens("count 32-34 --rules toroidal").ok(), "32\t0\n33\t0\n34\t0\n");
    queens("count 32-36 --rules toroidal").refused("not 35");
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let folder = Folder::new().with("r", REGIONS);
    folder.run("count 13 --rules super --checkpoint q").saying("checkpoints").with_status(2);
    folder.run("count r --method split").refused("split");
    folder.run("solve r --rules toroidal").refused("its own rules");
    folder.feed("solve -", r#"{"n":8,"rules":"regions"}"#).refused("regions");
    assert_eq!(folder.names(), ["r"]);
}

#[test]
fn a_setter_learns_whether_a_puzzle_is_unique() {
    let folder = Folder::new().with("r", REGIONS).with("rows", "AAAA\nBBBB\nCCCC\nDDDD\n");
    assert_eq!(folder.run("count rows").saying("not unique").with_status(0), "2\n");
    assert_eq!(folder.run("count r --block 0,1").saying("no solution").with_status(0), "0\n");
    assert_eq!(folder.run("count r rows").ok(), "r\t1\nrows\t2\n");
}

#[test]
fn a_board_is_checked_by_its_regions_and_not_by_diagonals() {
    let rows = r#""regions":["AAAAAA","BBBBBB","CCCCCC","DDDDDD","EEEEEE","FFFFFF"]"#;
    let folder = Folder::new()
        .with("puzzle", &format!("{{{rows}}}"))
        .with("answer", &format!(r#"{{{rows},"columns":[0,2,4,1,3,5]}}"#));
    folder.run("check 0 2 4 1 3 5").with_status(1);
    assert_eq!(folder.run("check 0 2 4 1 3 5 --puzzle puzzle").ok(), "valid\n");
    assert_eq!(folder.run("check answer").ok(), "valid\n");
    assert!(folder.run("check 0 1 4 2 5 3 --puzzle puzzle").with_status(1).contains("touch"));
}

#[test]
fn rules_and_regions_read_back_from_json() {
    let folder = Folder::new().with("r", REGIONS).with("words", "red,\"<b>\"\n\"<b>\",red\n");
    for (puzzle, count) in [
        ("r --queen 0,1", "1\n"),
        ("11 --rules super --block 0,0", "40\n"),
        ("words --as regions", "0\n"),
    ] {
        let json = folder.run(&format!("draw {puzzle} -f json")).ok();
        assert_eq!(folder.feed("draw - -f json", &json).ok(), json);
        assert_eq!(folder.feed("count - -q", &json).ok(), count);
    }
}

#[test]
fn a_saved_answer_is_drawn_on_its_puzzle() {
    let folder = Folder::new().with("r", REGIONS);
    let (answer, drawn) = (folder.run("solve r").ok(), folder.run("solve r -f board").ok());
    assert_eq!(folder.feed("draw - --puzzle r", &answer).ok(), drawn);
    assert_ne!(folder.feed("draw -", &answer).ok(), drawn);
    folder.run("draw 8 --puzzle r").refused("the board is 8 x 8");
}

#[test]
fn every_command_says_why_a_torus_is_empty() {
    for command in ["solve", "list", "count", "estimate"] {
        Folder::new().run(&format!("{command} 9 --rules toroidal")).saying("Pólya");
    }
}
