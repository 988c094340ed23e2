use itertools::Itertools;

use crate::harness::{Folder, is_solution, queens};

#[test]
fn tuples_are_the_filtered_permutations() {
    let solutions = (0..8).permutations(8).filter(|it| is_solution(&it.iter().join(" "), 8));
    let expected: String = solutions.map(|it| format!("({})\n", it.iter().join(", "))).collect();
    for options in ["", "--method permutations", "--method backtrack --threads 3"] {
        assert_eq!(queens(&format!("list 8 --format tuple {options}")).ok(), expected);
    }
}

#[test]
fn unique_and_limit() {
    let classes = queens("list 8 --unique --format json").json(0);
    assert_eq!(classes.len(), 12);
    assert_eq!(classes.iter().map(|it| it["copies"].as_u64().unwrap()).sum::<u64>(), 92);
    assert_eq!(queens("list 8 --limit 2 --base 1").ok(), "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 2 5\n");
    assert_eq!(queens("list 8 --limit 0").ok(), "");
}

#[test]
fn an_empty_list_is_done() {
    assert_eq!(queens("list 3").saying("3 x 3").with_status(0), "");
    assert_eq!(queens("list 0 --format tuple").ok(), "()\n");
}

#[test]
fn refusals() {
    queens("list 14 --method permutations").refused("13");
    queens("list 27 --format chess").refused("26");
    Folder::new().feed("list -", "- - - -\n- - - -\n").refused("more than one");
}

#[test]
fn a_list_that_is_cut_short_is_saved_whole() {
    let folder = Folder::new().with("some.txt", "older");
    assert_eq!(folder.run("list 18 --time-limit 0.2 -o some.txt").with_status(3), "");
    let text = folder.read("some.txt");
    assert!(text.is_empty() || text.ends_with('\n'));
    assert!(text.lines().all(|line| is_solution(line, 18)));
    assert_eq!(folder.names(), ["some.txt"]);
}
