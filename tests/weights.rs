//! Tables of weights, as programs and people save them.

use std::io::{self, Read};

use itertools::Itertools;
use queens::{Reader, Weights};

const VALUES: [f64; 9] = [5.0, -2.5, 30.0, 4.0, 0.0, 6.0, 7.0, 8.0, 0.25];

fn read(text: &str) -> Result<Weights, String> {
    Reader::new().weights(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn every_way_to_save_a_table_gives_the_same_weights() {
    let texts = [
        "5,-2.5,30\n4,0,6\n7,8,0.25",
        "\u{feff}5;−2,5;30;;\r\n4;0;6;;\r\n7;8;0,25;;\r\n;;;;\r\n",
        "5\t-2,5\t30\r4\t0\t6\r7\t8\t0,25\r",
        "  5  -2.5 3e1\n\n +4\t0 6.\n  7 8\u{a0}.25 # last\n",
        "5 -2,5 30\n4 0 6\n7 8 0,25\n",
        "5,\t-2.5,\t30,\n4,\t0,\t6,\n7,\t8,\t0.25\n",
        "\"5\",\"-2,5\",\"30\"\n\"4\",\"0\",\"6\"\n\"7\",\"8\",\"0,25\"\n",
        "sep=;\nCosts (EUR);;\nWeek 12;;\n\n5;-2.5;30\n4;0;6\n7;8;0.25\nSource: a survey of 2024\n",
        "Costs for 2024\n5 -2.5 30\n4 0 6\n7 8 0.25\n",
        "Table 1\n5,-2.5,30\n4,0,6\n7,8,0.25\n",
        "3\n５ －２．５ 30\n4 0 6\n7 8 0.25\n",
        ",,\n,,5,-2.5,30\n,,4,0,6\n,,7,8,0.25\n",
        "a,b,c\n5,-2.5,30\n4,0,6\n7,8,0.25\n",
        "0,1,2\n5,-2.5,30\n4,0,6\n7,8,0.25\n",
        "1,5,-2.5,30\n2,4,0,6\n3,7,8,0.25\n",
        ",0,1,2\n0,5,-2.5,30\n1,4,0,6\n2,7,8,0.25\n",
        "row,1,2,3\n1,5,-2.5,30\n2,4,0,6\n3,7,8,0.25\n",
        "id,a,b,c\n0,5,-2.5,30\n1,4,0,6\n2,7,8,0.25\n",
        "row,1,2,3\nA,5,-2.5,30\nB,4,0,6\nC,7,8,0.25\n",
        ",10,20,30\n\"Paris, \"\"TX\"\"\",5,-2.5,30\nNew York,4,0,6\nL'Aquila,7,8,0.25\n",
        "   0    1     2\n0  5 -2.5 30.00\n1  4  0.0  6.00\n2  7  8.0  0.25\n\n[3 rows x 3 columns]\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,-2.5,30\n\"2\",4,0,6\n\"3\",7,8,0.25\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 5 -2.5 30\n\"2\" 4 0 6\n\"3\" 7 8 0.25\n",
        "     [,1] [,2]  [,3]\n[1,]    5 -2.5 30.00\n[2,]    4  0.0  6.00\n[3,]    7  8.0  0.25\n",
        "\t0\t1\t2\n0\t5\t-2.5\t30\n1\t4\t0\t6\n2\t7\t8\t0.25\n",
        "3 5 -2.5 30\n2 4 0 6\n1 7 8 0.25\n  a b c\n",
        "Row 1: 5 -2.5 30\nRow 2: 4 0 6\nRow 3: 7 8 0.25\n",
        "| | a | b | c |\n|---|---|---|---|\n| x | 5 | -2.5 | 30 |\n| y | 4 | 0 | 6 |\n| z | 7 | 8 | 0.25 |\n",
        "# a b c\n5.0e+00 -2.5e+00 3.0e+01\n4.0e+00 0.0e+00 6.0e+00\n7.0e+00 8.0e+00 2.5e-01\n",
        "[[5,-2.5,30],[4,0,6],[7,8,0.25]]",
        "[5, -2.5, 30]\n[4, 0, 6]\n[7, 8, 0.25]\n",
        "[[ 5.   -2.5\n  30.  ]\n [ 4.    0.\n   6.  ]\n [ 7.    8.\n   0.25]]\n",
        "w = np.array([[5, -2.5, 30],\n  [4, 0, 6],\n  [7, 8, 0.25]], dtype=float32)\n",
        "{\n\t\"weights\": [\n\t\t[\n5,\n-2.5,\n30\n],\n[4, 0, 6], [7, 8, 0.25]\n]\n}\n",
        "w = [5 -2.5 30; 4 0 6\n 7 8 0.25];\n",
        "w = [| 5, -2.5, 30 | 4, 0, 6 | 7, 8, 0.25 |];\n",
    ];
    let expected = Ok(Weights::new(3, VALUES.to_vec()).unwrap());
    let wrong = texts.iter().map(|text| (text, read(text))).filter(|(_, it)| *it != expected);
    assert_eq!(wrong.map(|it| format!("{it:?}")).join("\n"), "");

    let utf16 = texts[1].encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert_eq!(Reader::new().weights(&utf16[..]).ok(), expected.ok());
}

#[test]
fn numbers_are_labels_only_where_the_shape_shows_it() {
    let cases: [(&str, &[f64]); 6] = [
        ("7", &[7.0]),
        (",0\n0,7\n", &[7.0]),
        ("0,1\n1,2\n", &[0.0, 1.0, 1.0, 2.0]),
        ("My table\n1 2\n2 4\n", &[1.0, 2.0, 2.0, 4.0]),
        ("1,125;2\n3;4\n", &[1.125, 2.0, 3.0, 4.0]),
        ("1.125,200\n3,4\n", &[1.125, 200.0, 3.0, 4.0]),
    ];
    for (text, values) in cases {
        assert_eq!(read(text).ok(), Weights::new(values.len().isqrt(), values.to_vec()).ok());
    }
}

#[test]
fn a_comma_between_tabs_is_decimal_unless_it_could_part_thousands() {
    let first = |text| read(text).map(|weights| weights.get((0, 0)));
    assert_eq!(first("1,234\t87\n2\t3\n"), Ok(Some(1.234)));
    assert_eq!(first("1,234\t987\n2,5\t3\n"), Ok(Some(1.234)));
    assert!(first("1,234\t987\n2\t3\n").unwrap_err().contains("a fraction or thousands"));
}

#[test]
fn a_mistake_is_named() {
    let cases = [
        ("", "the input is empty"),
        ("a,b\nc,d\n", "no line is a row of numbers"),
        ("PK\u{3}\u{4}", "binary data"),
        ("5,2,3\n4,5\n7,8,9\n", "line 2: row 1, column 2 is empty: the row is shorter"),
        ("5,2,3\n4,5,6,1\n7,8,9\n", "line 2: row 1, column 3 is `1`, but the first row has only 3"),
        (",a,b,c\n3,1,4,\n2,5,9,\n1,2,6,\n", "3 x 2"),
        ("5,2,3\n4,,6\n7,8,9\n", "line 2: row 1, column 1 is empty"),
        ("5,2,3\n,5,6\n7,8,9\n", "line 2: row 1, column 0 is empty"),
        (",5,3\n1,5,6\n2,8,9\n", "line 1: row 0, column 0 is empty"),
        ("5\t2\t3\n4\t\t6\n7\t8\t9\n", "line 2: row 1, column 1 is empty"),
        ("x,5,3\n4,5,6\n7,8,9\n", "line 1: row 0, column 0 is `x`, not a number"),
        ("5,x,y\n1,5,6\n2,8,9\n", "line 1: row 0, column 1 is `x`"),
        ("5 2 3\nx y z\n7 8 9\n", "line 2: row 1, column 0 is `x`"),
        ("1,2,3\n2,5,6\n3,x,y\n", "line 3: row 2, column 1 is `x`"),
        ("1,2,3\n2,5,6\nx,y,z\n", "line 3: row 2, column 0 is `x`"),
        ("nan nan nan\n1 5 6\n2 8 9\n", "line 1: row 0, column 0 is `nan`"),
        ("NaN,1\nNaN,2\n", "line 1: row 0, column 0 is `NaN`"),
        ("Costs\n,a,b\n0,1,2\n1,#N/A,4\n", "line 4: row 1, column 0 is `#N/A`"),
        ("1,2\n3,-inf\n", "`-inf`, not a number from -1e100 to 1e100"),
        ("1,2\n3,1e101\n", "`1e101`, not a number from"),
        ("1,2\n(3),4\n", "line 2: row 1"),
        ("$1,$2\n$3,$4\n", "row 0, column 0 is `$1`"),
        ("5,2,3\n4,5,6\n", "2 x 3 (rows x columns), not square"),
        ("5,2\n4,5\n6,7\n", "3 x 2 (rows x columns), not square"),
        (",a,b\n0,5,2\n1,4,5\n2,6,7\n", "3 x 2 (rows x columns), not square"),
        ("Year,2020,2021\na,5,2\nb,4,5\n", "not square; if the first row holds labels"),
        ("Year,a,b\n2020,5,2\n2021,4,5\n", "not square; if the first column holds labels"),
        (",a,b,Total\nx,1,2,3\ny,4,5,9\nTotal,5,7,12\n", "without totals"),
        ("[[1, 2], [3, 4", "ends before the closing `]`"),
        ("1.234;1,5\n2;3\n", "row 0, column 0 is `1.234`, a fraction or thousands"),
        ("1.234;987\n2;3\n", "`1.234`, a fraction or thousands"),
        ("\"1,234\",5\n2,3\n", "`1,234`, a fraction or thousands"),
        ("1;1.234,5\n2;3\n", "without thousands separators"),
        ("1\t1 234\n2\t3\n", "without thousands separators"),
    ];
    let is_named = |text, words| read(text).is_err_and(|error| error.contains(words));
    let wrong = cases.iter().filter(|&&(text, words)| !is_named(text, words));
    assert_eq!(wrong.map(|(text, _)| format!("{text:?}: {:?}", read(text))).join("\n"), "");
}

#[test]
fn a_table_may_be_larger_than_the_buffer() {
    let values = (0..90_000).map(|i| f64::from(i * 37 % 1001 - 500) / 4.0).collect_vec();
    let rows = values.chunks(300).enumerate();
    let text = rows.map(|(i, row)| format!("{i};{}", row.iter().join(";"))).join("\r\n");
    let weights = read(&text.replace('.', ",").replace('-', "−"));
    assert_eq!(weights.unwrap(), Weights::new(300, values).unwrap());
}

#[test]
fn endless_text_is_refused() {
    let error = |text: &str, byte| {
        Reader::new().weights(text.as_bytes().chain(io::repeat(byte))).unwrap_err().to_string()
    };
    assert!(error("", b'1').contains("16 MiB"));
    assert!(error("", b'[').contains("at most 64 deep"));
    assert!(error(&"1 2\n".repeat(4), b'1').contains("more than 3 x 2"));
    assert!(read(&"1 ".repeat(10_002)).unwrap_err().contains("at most 10,000"));
}
