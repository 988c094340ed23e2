//! Vectors: along a line, down the lines, and in tables with an index.

use queens::{Base, Board, Form, Puzzle, Reader};

use crate::{assert_reads, assert_refuses, checker, entries, outline, puzzles};

#[test]
fn an_index_is_no_column() {
    let tables = [
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1\n",
        ",0,1,2,3\n\n0,2,4,1,3\n\n7,3,1,4,2\n",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n",
        "\ta\tb\tc\td\n0\t1\t3\t0\t2\n1\t2\t0\t3\t1\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",2,4,1,3\n\"2\",3,1,4,2\n",
        "[1] 2 4 1 3\n[1] 3 1 4 2\n",
        "found[0] = 1 3 0 2\nfound[1] = [2, 0, 3, 1]\n",
    ];
    for reader in [checker(), Reader::new(), checker().form(Form::Vectors)] {
        assert_reads(&reader, &tables.map(|text| (text, "1 3 0 2 / 2 0 3 1")));
    }
    assert_reads(&checker(), &[("0 1 2 3\n0 2 4 1 3", "0 1 2 3 / 0 2 4 1 3")]);
    assert_refuses(
        &checker(),
        &[("q[0] = 0\nq[1] = 1", 1, "no board"), ("0: 1\n1: 3", 1, "in no list")],
    );
}

#[test]
fn an_index_may_have_a_name_or_no_header() {
    let tables = [
        "id,a,b,c,d\n1,1,3,0,2\n2,2,0,3,1\n",
        "id,a,b,c,d\n3,1,3,0,2\nsecond half\n4,2,0,3,1\n",
        "id,a,b,c,d\r\r\n1,1,3,0,2\r\r\n2,2,0,3,1\r\r\n",
        "Solution;q1;q2;q3;q4\n7;2;4;1;3\n9;3;1;4;2\n",
        "     1\t1 3 0 2\n     2\t2 0 3 1\n",
        "     1\t[1, 3,\n     2\t 0, 2]\n     3\tc4 a3 d2 b1\n",
        "     1\t1\n     2\t3\n     3\t0\n     4\t2\n     5\t\n     6\t2\n     7\t0\n     8\t3\n     9\t1",
    ];
    assert_reads(&checker(), &tables.map(|text| (text, "1 3 0 2 / 2 0 3 1")));
    let bare = "0,1,3,0,2\n1,2,0,3,1\n";
    assert_refuses(&checker(), &[(bare, 1, "--size 4")]);
    assert_reads(&checker().size(4), &[(bare, "1 3 0 2 / 2 0 3 1")]);
    assert_reads(&checker().size(5), &[(bare, "0 1 3 0 2 / 1 2 0 3 1")]);
    assert_reads(
        &checker(),
        &[
            ("0 2 4 1 3\n1 3 0 2 4", "0 2 4 1 3 / 1 3 0 2 4"),
            ("Solution for the five queens\n0 2 4 1 3", "0 2 4 1 3"),
            ("     1\t     3\t     0\t     2", "1 3 0 2"),
        ],
    );
}

#[test]
fn an_index_stays_one_where_the_last_cell_is_empty() {
    let (first, later) = ("id,a,b,c,d\n1,1,3,0,\n", "id,a,b,c,d\n1,1,3,0,2\n2,2,0,3,1\n3,2,0,,\n");
    let told = Reader::new().form(Form::Vectors);
    assert_reads(&told, &[(first, "1 3 0 -"), (later, "1 3 0 2 / 2 0 3 1 / 2 0 - -")]);
    assert_refuses(&checker(), &[(first, 2, "an empty cell"), (later, 4, "an empty cell")]);
}

#[test]
fn results_that_a_spreadsheet_saved_again_are_read() {
    let tables = [
        "input;status;solution\na,b.txt;solved;1 3 0 2\n3;impossible;\n",
        "\"input\",\"status\",\"solution\"\n\"a;b.txt\",\"solved\",\"1 3 0 2\"\n",
        "row,col\r\r\n0,1\r\r\n1,3\r\r\n2,0\r\r\n3,2\r\r\n",
    ];
    assert_reads(&checker(), &tables.map(|text| (text, "1 3 0 2")));
}

#[test]
fn a_mistyped_entry_is_no_title() {
    assert_refuses(
        &checker(),
        &[
            ("1\n3\n0\n2\n4x\n", 5, "`4x`"),
            ("4x\n1\n3\n0\n2\n", 1, "`4x`"),
            ("2\n0\n3\nl", 4, "`l`"),
            ("b4\nd3\na2\nc1x\n", 4, "`c1x`"),
            ("b4\n3d\na2\nc1\n", 2, "`3d`"),
            ("b4\nd3\na2\ncl\n", 4, "`cl`"),
            ("(0,1)\n(1,3)\n(2,0)\n(3,2x)\n", 4, "`2x`"),
        ],
    );
    let titled = ["4x4\n1\n3\n0\n2\ndone", "c\n1\n3\n0\n2\nTime: 4s", "#12\nb4\nd3\na2\nc1\nOK"];
    assert_reads(&checker(), &titled.map(|text| (text, "1 3 0 2")));
}

#[test]
fn a_failed_formula_is_no_comment() {
    assert_refuses(
        &checker(),
        &[
            ("a,b,c,d\n#DIV/0!,3,0,2\n2,0,3,1\n", 2, "`#DIV/0!`"),
            ("1,0,2,#NAME?\n", 1, "`#NAME?`"),
            ("1\n3\n#N/A\n0\n2\n", 3, "`#N/A`"),
            ("1,3,#N/A,#N/A\n2,0,3,1\n", 1, "failed formula"),
            ("#REF!\n1\n0\n", 1, "`#REF!`"),
        ],
    );
    let comments = ["#NOTE\n1 3 0 2", "1 3 0 2 #Found!", "1 3 0 2 # OK!", "Total,#REF!\n1,3,0,2"];
    assert_reads(&checker(), &comments.map(|text| (text, "1 3 0 2")));
}

#[test]
fn an_inferred_base_is_noted() {
    let read = entries(&checker(), b"Title\n\n2 4 1 3\n1 3 0 2").unwrap();
    let facts = read.iter().map(|entry| (entry.line(), entry.base(), entry.note().is_some()));
    assert_eq!(Vec::from_iter(facts), [(3, Base::One, true), (4, Base::Zero, false)]);
}

#[test]
fn long_vectors() {
    let n = 50_021;
    let columns = Vec::from_iter((0..n).map(|row| (row % 997 != 5).then_some(row * 7919 % n)));
    let want = Ok(vec![Puzzle::from(Board::from_columns(columns.clone()).unwrap())]);
    let words = Vec::from_iter(columns.iter().map(|c| c.map_or("null".into(), |c| c.to_string())));
    for (open, separator, close) in [
        ("", " ", ""),
        ("(", ", ", ")"),
        ("", "\n", ""),
        ("", "\r\n", ""),
        ("[\n", ",\n  ", "\n]"),
        ("{\"columns\":[", ",", "]}"),
    ] {
        let text = format!("{open}{}{close}\n", words.join(separator));
        assert!(puzzles(&checker(), text.as_bytes()) == want, "{separator:?}");
        let (text, line) = (format!("{text}]"), text.lines().count() + 1);
        assert!(outline(&checker(), text.as_bytes()).starts_with(&format!("line {line}:")));
    }
}
