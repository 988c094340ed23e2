//! Grids of marks.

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
