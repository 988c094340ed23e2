//! Grids of marks.

use queens::Reader;

use crate::{assert_reads, checker};

#[test]
fn text_in_a_sheet_leaves_no_smaller_board() {
    let four = ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,\n";
    for text in [
        format!("{four}some title\n,,,,Q\n"),
        format!("{four},,,,O\n"),
        format!(",,,,O\n{four}"),
        "Q,,,\nsome title\n,,,Q\nQ,,,\n,,Q,\n".into(),
    ] {
        let first = checker().read(text.as_bytes()).next().unwrap();
        assert!(first.unwrap_err().to_string().contains("columns but"), "{text}");
    }
    let padded = format!("First,,,,\n{four},Second,,,\n{four}The end,,,,\n");
    assert_reads(&checker(), &[(&padded, "1 3 0 2 / 1 3 0 2")]);
}

#[test]
fn a_title_as_wide_as_the_grid_is_no_row_of_regions() {
    let grids = [
        (".Q..\n...Q\nQ...\n..Q.", "1 3 0 2"),
        ("0100\n0001\n1000\n0010", "1 3 0 2"),
        ("QQQQ\nQQQQ\nQQQQ\n....", "0+1+2+3 0+1+2+3 0+1+2+3 -"),
        ("0000\n0000\n0000\n0111", "- - - 1+2+3"),
    ];
    for title in ["GOOD", "NOON", "Easy"] {
        for (grid, want) in grids {
            for reader in [checker(), Reader::new()] {
                assert_reads(&reader, &[(&format!("{title}\n{grid}"), want)]);
            }
        }
    }
}
