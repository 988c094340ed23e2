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
    let texts = [
        "AABB\nCABB\nCCDD\nCCDD",
        "\u{feff}aaAA\r\nbaAA\r\nbbBB\r\nbbBB\r\n\r\n",
        "QQxx\n0Qxx\n00DD\n00DD\n",
        "Easy\nAABB\nCABB\nCCDD\nCCDD\ndone\n",
        "Level 12 (easy)\n\nAABB\n\nCABB # tricky\n\nCCDD\n\nCCDD\n",
        "A A B B\nC A B B\nC C D D\nC C D D",
        "Title;;;;;\n;;;;;\n;A;A;B;B;\n;C;A;B;B;\n;C;C;D;D;\n;C;C;D;D;\n;;;;;\n",
        "\"A\",\"A\",\"B\",\"B\"\n\"C\",\"A\",\"B\",\"B\"\n\"C\",\"C\",\"D\",\"D\"\n\"C\",\"C\",\"D\",\"D\"",
        "1122\n3122\n3344\n3344",
        "0011\n2011\n2233\n2233",
        "0 0 1 1\n2 0 1 1\n2 2 3 3\n2 2 3 3",
        "10\t10\t11\t11\n12\t10\t11\t11\n12\t12\t13\t13\n12\t12\t13\t13",
        "red red blue blue\ngreen red blue blue\ngreen green pink pink\ngreen green pink pink",
        "dark red,dark red,blue,blue\ngreen,dark red,blue,blue\ngreen,green,red,red\ngreen,green,red,red",
        "1e0 1 2 2\n3 1.0 2 2\n3 3 4 4\n3 3 4 4",
        "🟥🟥🟦🟦\n⬜\u{fe0f}🟥🟦🟦\n⬜⬜🟩🟩\n⬜⬜🟩🟩",
        "[\"AABB\",\"CABB\",\"CCDD\",\"CCDD\"]",
        "regions = [\n  '1122',\n  '3122',\n  '3344',\n  '3344',\n]\n",
        "[[1,1,2,2],[3,1,2,2],[3,3,4,4],[3,3,4,4]]",
        "[[0 0 1 1]\n [2 0 1 1]\n [2 2 3 3]\n [2 2 3 3]]",
        "array([['A', 'A', 'B', 'B'],\n ['C', 'A', 'B', 'B'],\n ['C', 'C', 'D', 'D'],\n ['C', 'C', 'D', 'D']], dtype='<U1')",
        "['A', 'A', 'B', 'B']\n['C', 'A', 'B', 'B']\n['C', 'C', 'D', 'D']\n['C', 'C', 'D', 'D']",
        "+---------+\n| A A B B |\n| C A B B |\n| C C D D |\n| C C D D |\n+---------+",
        "EASY\nAABB\nCABB\nCCDD\nCCDD\nWXYZ\n",
        "4\nAABB\nCABB\nCCDD\nCCDD",
        "4\n1122\n3122\n3344\n3344",
        "4\n\n1 1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4",
        "4 4\n1 1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4",
        "|A|A|B|B|\n|-|-|-|-|\n|C|A|B|B|\n|C|C|D|D|\n|C|C|D|D|",
        "|1|1|2|2|\n|-|-|-|-|\n|3|1|2|2|\n|3|3|4|4|\n|3|3|4|4|",
        "|a|b|c|d|\n|:-|:-|:-|:-|\n|A|A|B|B|\n|C|A|B|B|\n|C|C|D|D|\n|C|C|D|D|",
        "| | | | |\n|-|-|-|-|\n|A|A|B|B|\n|C|A|B|B|\n|C|C|D|D|\n|C|C|D|D|",
        "----\nAABB\nCABB\nCCDD\nCCDD\n----",
        "1 2 3 4\nA A B B\nC A B B\nC C D D\nC C D D",
        "4 A A B B 4\n3 C A B B 3\n2 C C D D 2\n1 C C D D 1\n  1 2 3 4",
        "1 AABB\n2 CABB\n3 CCDD\n4 CCDD",
        ",0,1,2,3\n0,1,1,2,2\n1,3,1,2,2\n2,3,3,4,4\n3,3,3,4,4",
        "row,a,b,c,d\n1,A,A,B,B\n2,C,A,B,B\n3,C,C,D,D\n4,C,C,D,D",
        "     1\tAABB\n     2\tCABB\n     3\tCCDD\n     4\tCCDD\n",
    ];
    for reader in
        [Reader::new(), Reader::new().purpose(Purpose::Draw), checker().form(Form::Regions)]
    {
        assert_puzzles(&reader, &texts, &[puzzle(&ROWS)]);
    }
    let utf16 = Vec::from_iter(texts[1].encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(puzzles(&checker(), &utf16), Ok(vec![puzzle(&ROWS)]));
}

#[test]
fn a_markdown_rule_is_no_row() {
    let told = checker().form(Form::Regions);
    for above in ["", "Title\n", "4\n", "4 4\n\n"] {
        for rule in ["|-|-|-|-|", "| - | - | - | - |", "|---|---|---|---|", "|:-:|:-:|:-:|:-:|"] {
            let top = format!("{above}|1|1|2|2|\n{rule}\n|3|1|2|2|\n");
            let whole = format!("{top}|3|3|4|4|\n|3|3|4|4|\n");
            assert_puzzles(&told, &[&whole], &[puzzle(&ROWS)]);
            assert_puzzles(&Reader::new(), &[&whole], &[puzzle(&ROWS)]);
            // With the rule, these would be four rows of four names.
            let line = above.lines().count() as u64 + 1;
            assert_refuses(&told, &[(&format!("{top}|3|3|2|2|\n"), line, "but 3 rows")]);
        }
    }
    assert_puzzles(&told, &["|a|a|b|\n|a|b|b|\n|-|-|-|"], &[puzzle(&["AAB", "ABB", "CCC"])]);
}

#[test]
fn several_puzzles() {
    let texts = [
        "AABB\nCABB\nCCDD\nCCDD\n\nABCD\nABCD\nABCD\nAACD\n",
        "A A B B\nC A B B\nC C D D\nC C D D\n\nA B C D\nA B C D\nA B C D\nA A C D\n",
        "Level 1\nAABB\nCABB\nCCDD\nCCDD\nLevel 2\nABCD\nABCD\nABCD\nAACD\n",
        "4\n1122\n3122\n3344\n3344\n4\n1234\n1234\n1234\n1134\n",
        "4 4\n1 1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4\n4 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 1 3 4\n",
        "1122\n3122\n3344\n3344\n\n1234\n1234\n1234\n1134\n",
        "1 1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4\n\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 1 3 4\n",
        "[[\"AABB\",\"CABB\",\"CCDD\",\"CCDD\"],[\"ABCD\",\"ABCD\",\"ABCD\",\"AACD\"]]",
    ];
    let both = [puzzle(&ROWS), puzzle(&["ABCD", "ABCD", "ABCD", "AACD"])];
    assert_puzzles(&Reader::new(), &texts, &both);
}

#[test]
fn a_puzzle_larger_than_the_buffer() {
    let n = 200;
    let names = Vec::from_iter((0..n * n).map(|at| format!("zone{}", at / n)));
    let text = Vec::from_iter(names.chunks(n).map(|row| row.join(","))).join("\n");
    assert_puzzles(&Reader::new(), &[&text], &[Regions::new(n, names).unwrap().into()]);
}

#[test]
fn other_forms_come_first() {
    let (marks, latin, numbers) = ("01\n10", "0 1 2\n1 2 0\n2 0 1", "0 0 2\n0 1 2\n1 1 2");
    assert_reads(
        &Reader::new(),
        &[
            (marks, "1 0"),
            (latin, "0 1 2 / 1 2 0 / 2 0 1"),
            ("0001\n0003\n0000\n0002", "1 3 0 2"),
            ("None\nNone\nNone\nNone", "- - - -"),
            ("[None, None, None, None]", "- - - -"),
            ("Row 0 column 1\nRow 1 column 3\nRow 2 column 0\nRow 3 column 2\n1 3 0 2", "1 3 0 2"),
            ("a,b,c,d\n0,0,1,0\n1,1,0,0\n2,0,0,1", "1 0 2"),
            ("Four queens\nby hand\n1 3 0 2", "1 3 0 2"),
        ],
    );
    assert_reads(&checker(), &[(numbers, "0 0 2 / 0 1 2 / 1 1 2")]);
    let square = Puzzle::new(30).unwrap().with_queen((12, 21)).unwrap();
    assert_puzzles(&Reader::new().size(30), &["(12, 21)", "[[12, 21]]"], &[square]);
    let told = checker().form(Form::Regions);
    assert_puzzles(&told, &[marks, ".#\n#."], &[puzzle(&["AB", "BA"])]);
    assert_puzzles(&told, &[latin], &[puzzle(&["ABC", "BCA", "CAB"])]);
    assert_puzzles(&Reader::new(), &[numbers], &[puzzle(&["AAC", "ABC", "BBC"])]);
    assert_refuses(&told, &[("1 3 0 2", 1, "no square table")]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let three = "3 regions, but a 4 x 4 puzzle needs 4";
    assert_refuses(
        &Reader::new(),
        &[
            ("Title\n\nAABB\nCABB\nCCBB\nCCBB", 3, three),
            ("1 1 2 2\n3 1 2 2\n3 3 2 2\n3 3 2 2", 1, three),
            ("[\"AABB\",\"CABB\",\"CCBB\",\"CCBB\"]", 1, three),
            ("AABB\nCABB\nCCDD\nCCDd", 1, "5 regions"),
            ("AABB\nCABB\nCCDD\nCCDD\n\nAABB\nCABB\nCCBB\nCCBB", 6, three),
            ("0100\n0001\n1O00\n0010", 1, three),
            ("0100\n0001\n1O00\n0010", 1, "`O` on line 3"),
            ("0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", 1, "`2` on line 2"),
            ("AABB\nCAB\nCCDD\nCCDD", 2, "3 cells"),
            ("AABB\nCABB\nCCDD", 1, "4 columns but 3 rows"),
            ("AABB\nAABB\nCABB\nCCDD\nCCDD", 1, "more rows"),
            ("A A B B\nC AB B\nC C D D\nC C D D", 2, "3 cells"),
            ("1122\n3122\n3344\n", 1, "4 columns but 3 rows"),
            ("4\nAABB\nCABB\nCCDD", 2, "4 columns but 3 rows"),
            ("AABBAABB\nCABB\nCCDD\nCCDD", 1, "row 1 of the regions has 8 cells"),
            ("AABB\nCABBEFGHIJ\nCCDD\nCCDD", 2, "10 cells"),
            ("AABB\nCABB\nCCDD\nCCDDCCDD", 4, "8 cells"),
            ("AABB\nCA.B\nCCDD\nCCDD", 2, "`.`"),
            ("A,A,B,B\nC,,B,B\nC,C,D,D\nC,C,D,D", 2, "empty cell"),
            ("1302\n2031\n1302\n2031", 1, "--as regions"),
        ],
    );
}

#[test]
fn rows_are_neither_titles_nor_another_puzzle() {
    let texts = [
        "AA BB\nCA BB\nCC DD\nCC DD\n",
        "AA BB\nCC DD\nCC DD\n",
        "AAA BBB\nAAA BBB\nCCC DDD\nCCC DDD\nEEE FFF\nEEE FFF\n",
        "red blue\nred blue\npink gold\npink gold\n",
        "EEFF\nAABB\nCABB\nCCDD\nCCDD\n",
        "EFGH\nEFGH\nAABB\nCABB\nCCDD\nCCDD\n",
        "AABB\nCABB\nCCDD\nCCDD\nEEFF\n",
        "AABB\nCABB\nCCDD\nCCDD\nEFGH\nEFGH\nEFGH\nEEGH\n",
    ];
    for reader in [Reader::new(), checker().form(Form::Regions)] {
        assert_refuses(&reader, &texts.map(|text| (text, 1, "columns but more rows")));
    }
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
    assert_reads(&Reader::new(), &[("A", "-"), ("\nA\n", "-")]);
    assert_refuses(&Reader::new(), &[("y\nn\nz\n", 1, "found no board")]);
}
