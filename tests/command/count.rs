use crate::harness::{Folder, queens};

#[test]
fn one_size_gives_a_bare_number() {
    for options in ["", "--method backtrack", "--method split --simd portable --threads 3"] {
        assert_eq!(queens(&format!("count 10 {options}")).ok(), "724\n");
    }
    assert_eq!(queens("count 3").saying("3 x 3").with_status(0), "0\n");
    assert_eq!(queens("count 8 --unique --format json").ok(), "{\"n\":8,\"count\":\"12\"}\n");
}

#[test]
fn ranges_and_several_inputs_are_named() {
    assert_eq!(queens("count 0-4 8").ok(), "0\t1\n1\t1\n2\t0\n3\t0\n4\t2\n8\t92\n");
    assert_eq!(queens("count 8-8").ok(), "8\t92\n");
    let folder = Folder::new().with("two.txt", "- - - -\n- - - - -\n");
    assert_eq!(folder.run("count two.txt").ok(), "two.txt:1\t2\ntwo.txt:2\t10\n");
    assert_eq!(folder.run("count two.txt --format json").json(0)[1]["input"], "two.txt:2");
}

#[test]
fn limits_are_met_before_any_counting() {
    queens("count 33").refused("32");
    queens("count 4-40").refused("32");
    queens("count 4-999999999").refused("32");
    queens("count 12-4").refused("4-12");
}

#[test]
fn every_input_is_tried() {
    assert_eq!(queens("count 33 missing.txt 6").with_status(2), "6\t4\n");
    assert_eq!(queens("count 24 missing.txt --time-limit 0.05").with_status(2), "");
}

#[test]
fn a_partial_count_is_never_printed() {
    let ran = queens("count 24 --time-limit 0.05");
    assert!(ran.err.contains("time limit"));
    assert_eq!(ran.with_status(3), "");
}
