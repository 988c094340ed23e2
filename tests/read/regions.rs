//! Tables of regions.

use queens::{Form, Purpose, Puzzle, Reader, Regions};

use crate::{assert_reads, assert_refuses, checker, outline, puzzles};

pub const ROWS: [&str; 4] = ["AABB", "CABB", "CCDD", "CCDD"];

pub fn puzzle(rows: &[&str]) -> Puzzle {
    Regions::new(rows.len(), rows.concat().chars().map(String::from)).unwrap().into()
}

#[track_caller]
pub fn assert_puzzles(reader: &Reader, texts: &[&str], want: &[Puzzle]) {
    let found = texts.iter().map(|text| (text, puzzles(reader, text.as_bytes())));
    let wrong = found.filter(|(_, found)| found.as_deref() != Ok(want));
    let wrong = Vec::from_iter(wrong.map(|(text, _)| (text, outline(reader, text.as_bytes()))));
    assert!(wrong.is_empty(), "text, found: {wrong:#?}");
}

#[test]
fn one_puzzle_in_many_spellings() {
    let pairs = [
        "AA BB\nCA BB\nCC DD\nCC DD\n",
        "AA BB\nCC DD\nCC DD\n",
        "AAA BBB\nAAA BBB\nCCC DDD\nCCC DDD\nEEE FFF\nEEE FFF\n",
        "red blue\nred blue\npink gold\npink gold\n",
    ];
    let texts = [
        "EEFF\nAABB\nCABB\nCCDD\nCCDD\n",
        "EFGH\nEFGH\nAABB\nCABB\nCCDD\nCCDD\n",
        "AABB\nCABB\nCCDD\nCCDD\nEEFF\n",
    ];
    for reader in [Reader::new(), checker().form(Form::Regions)] {
        assert_refuses(&reader, &texts.map(|text| (text, 1, "columns but more rows")));
        assert_refuses(&reader, &pairs.map(|text| (text, 1, "found no board")));
    }
}

#[test]
fn a_top_row_with_a_cell_too_many_is_no_title() {
    let text = "AABCDD\nAABCC\nBBBCC\nEEEFC\nEEEFF\nEEFFF\n";
    assert_refuses(&Reader::new(), &[(text, 1, "row 1 of the regions has 6 cells")]);
}

#[test]
fn a_repeated_message_is_no_puzzle() {
    let text = |repeats| "Trying the next row\n".repeat(repeats) + "1 3 0 2\n";
    assert_reads(&checker().size(4), &[(&text(4), "1 3 0 2"), (&text(200), "1 3 0 2")]);
    assert_reads(&checker(), &[(&text(4), "1 3 0 2"), (&text(20), "1 3 0 2")]);
}

#[test]
fn numbers_that_repeat_are_mistyped_regions_to_a_solver() {
    let cases = [
        ("1 1 2 2\n3 1 2\n3 3 4 4\n3 3 4 4\n", 2, "3 cells, but row 1 has 4; use --as vectors"),
        ("1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4\n", 1, "3 cells, but row 2 has 4; use --as vectors"),
        ("1 1 2 2\n3 1 2 2\n3 3 4 4\n", 1, "4 columns but 3 rows; use --as vectors"),
        ("1 1 2\n1 2 2\n3 3 2\n3 3 3\n", 1, "more rows"),
    ];
    assert_refuses(&Reader::new(), &cases);
    for reader in
        [checker(), Reader::new().purpose(Purpose::Draw), Reader::new().form(Form::Vectors)]
    {
        assert_reads(&reader, &[(cases[2].0, "1 1 2 2 / 3 1 2 2 / 2 2 3 3")]);
    }
    let vectors = ["0 0 2 2", "0 0 2 2\n1 3 0 2\n0 0 3 3", "0 0 2 -\n0 0 3 -"];
    for text in vectors {
        assert_reads(&Reader::new(), &[(text, &text.replace('\n', " / "))]);
    }
}

#[test]
fn a_vector_written_downwards_has_no_size_line() {
    let start = [3, 100, 101, 102];
    let columns = start.into_iter().chain((0..103).filter(|column| !start.contains(column)));
    let columns = Vec::from_iter(columns.map(|column| column.to_string()));
    assert_reads(&Reader::new(), &[(&columns.join("\n"), &columns.join(" "))]);
}

#[test]
fn a_lone_letter_is_a_puzzle_only_if_it_is_all_the_text() {
    assert_reads(&Reader::new(), &[("A", "-"), ("\nA\n", "-"), (r#"{"regions":[["red"]]}"#, "-")]);
    assert_refuses(&Reader::new(), &[("y\nn\nz\n", 1, "found no board")]);
}
