//! Puzzles with fixed queens, blocked squares and banned diagonals, and folders of them.

use std::fs;

use itertools::Itertools;

use crate::harness::{Folder, is_solution, queens};

/// One puzzle in two spellings.
const OPTIONS: &str = "8 --queen 3,3 --block 0,1 --block 7,4";
const FILE: &str = r#"{"n":8,"queens":[[3,3]],"blocks":[[0,1],[7,4]]}"#;

fn solutions() -> Vec<String> {
    let fits = |line: &&str| {
        let columns = line.split(' ').collect_vec();
        columns[3] == "3" && columns[0] != "1" && columns[7] != "4"
    };
    queens("list 8").ok().lines().filter(fits).map(String::from).collect()
}

#[test]
fn every_method_takes_options_and_files() {
    let (folder, all) = (Folder::new().with("it.json", FILE), solutions());
    assert!(all.len() > 1);
    for puzzle in [OPTIONS, "it.json"] {
        let run =
            |command: &str, method| folder.run(&format!("{command} {puzzle} --method {method}"));
        for method in ["auto", "auto --seed 3", "local", "search", "search --seed 3", "ilp"] {
            assert!(all.contains(&run("solve", method).ok().trim_end().into()), "{method}");
        }
        for method in ["auto", "permutations", "backtrack"] {
            assert_eq!(run("list", method).ok().lines().collect_vec(), all, "{method}");
        }
        for method in ["auto", "backtrack", "split", "search"] {
            assert_eq!(run("count", method).ok(), format!("{}\n", all.len()), "{method}");
        }
        assert_eq!(run("solve --first", "auto").ok().trim_end(), all[0]);
        run("solve", "construct").refused("construct");
    }
    assert_eq!(folder.run("export it.json").ok(), queens(&format!("export {OPTIONS}")).ok());
    let verdicts = folder.feed("check - --puzzle it.json", &queens("list 8").ok()).with_status(1);
    assert_eq!(verdicts.lines().filter(|&line| line == "valid").count(), all.len());
}

#[test]
fn weights_choose_among_the_solutions_of_a_puzzle() {
    let weight = |row: usize, column: usize| (row * row * column + 5 * column * column) % 23;
    let table = (0..8).map(|row| (0..8).map(|column| weight(row, column)).join(",")).join("\n");
    let cost = |line: &str| -> usize {
        line.split(' ').enumerate().map(|(row, it)| weight(row, it.parse().unwrap())).sum()
    };
    let (folder, all) = (Folder::new().with("costs.csv", &table), solutions());
    for method in ["auto", "search", "ilp"] {
        let out = folder.run(&format!("{OPTIONS} --minimize costs.csv --method {method} -q")).ok();
        assert!(all.contains(&out.trim_end().into()));
        assert_eq!(Some(cost(out.trim_end())), all.iter().map(|it| cost(it)).min());
    }
}

#[test]
fn impossible_comes_with_a_reason() {
    for (puzzle, reason) in [
        ("........\n".repeat(6) + "Q.......\n.Q......\n", "6,0 and 7,1"),
        ("....\n####\n....\n....\n".into(), "row 1 has no open square"),
        (".#..\n".repeat(4), "column 1 has no open square"),
        (".##.####\n".repeat(3) + &"........\n".repeat(5), "rows 0, 1, 2"),
        ("Q.....\n".to_owned() + &"......\n".repeat(5), "complete search"),
    ] {
        let ran = Folder::new().feed("solve -", &puzzle);
        assert!(ran.err.starts_with("impossible: ") && ran.err.contains(reason), "{ran:?}");
        assert_eq!(ran.with_status(1), "");
        assert_eq!(Folder::new().feed("count -", &puzzle).ok(), "0\n");
        assert_eq!(Folder::new().feed("list -", &puzzle).ok(), "");
    }
}

#[test]
fn the_time_limit_proves_nothing() {
    for arguments in ["100 --first", "6 --queen 0,0 --method local"] {
        let ran = queens(&format!("solve {arguments} --time-limit 50ms"));
        assert!(ran.err.starts_with("unknown: "), "{ran:?}");
        assert_eq!(ran.with_status(3), "");
    }
}

#[test]
fn first_is_the_head_of_the_list() {
    for n in [1, 4, 8, 13, 20] {
        let head = queens(&format!("list {n} --limit 1")).ok();
        assert_eq!(queens(&format!("solve {n} --first")).ok(), head);
    }
    assert_eq!(queens("solve 3 --first").with_status(1), "");
    queens("solve 8 --first --seed 1").refused("seed");
    queens("solve 8 --first --method local").refused("first");
}

#[test]
fn a_large_list_says_that_it_is_not_lexicographic() {
    let ran = queens("list 100 --limit 5");
    assert!(ran.err.contains("not lexicographic"), "{ran:?}");
    let out = ran.with_status(0);
    assert_eq!(out.lines().filter(|line| is_solution(line, 100)).unique().count(), 5);
}

#[test]
fn a_folder_stands_for_its_files_in_natural_order() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("set/empty")).unwrap();
    let folder = folder.with("set/p10", "- 3 - -").with("set/.hidden", "junk");
    let name = |file| std::path::Path::new("set").join(file).display().to_string();
    assert_eq!(folder.run("solve set").ok(), format!("{}\tsolved\t1 3 0 2\n", name("p10")));
    assert_eq!(folder.run("count set").ok(), format!("{}\t1\n", name("p10")));

    let folder = folder.with("set/p9", "junk").with("set/P02", "0 - - -");
    let out = folder.run("solve set 1 --threads 3").with_status(2);
    let starts = out.lines().map(|line| line.split('\t').take(2).join(" ")).collect_vec();
    let expected =
        [name("P02 impossible"), name("p9 error"), name("p10 solved"), "1 solved".into()];
    assert_eq!(starts, expected);
    let counts = format!("{}\t0\n{}\t1\n", name("P02"), name("p10"));
    assert_eq!(folder.run("count set").with_status(2), counts);

    folder.run("count set/empty").refused("no files");
    assert!(folder.run("solve set/empty 4").with_status(2).ends_with("4\tsolved\t1 3 0 2\n"));
    folder.run("solve set -o set/p9").refused("also an input");
}

#[test]
fn banned_diagonals_are_drawn_as_blocked_squares() {
    let folder = Folder::new()
        .with("diagonals", "n = 4\nnumdiags = 2\ndiags = [[1,1], [5,0]]\n")
        .with("blocks", ".#..\n#...\n#...\n.#..\n");
    for format in ["board", "ascii", "matrix"] {
        let draw = |file| folder.run(&format!("draw {file} --format {format}")).ok();
        assert_eq!(draw("diagonals"), draw("blocks"), "{format}");
    }
}
