//! Sizes and squares on the command line.

use queens::{Base, Square, parse_size, parse_square};

#[test]
fn sizes_and_squares_as_arguments() {
    for (text, n) in
        [("0", 0), ("8", 8), ("2.5e3", 2500), ("1_000_000", 1_000_000), ("1E9", 1_000_000_000)]
    {
        assert_eq!(parse_size(text).unwrap(), n);
    }
    for text in ["-1", "8.5", "1e30", "1e-1", "1000000001", "abc", "", "1e", "1e99999999999"] {
        assert!(parse_size(text).unwrap_err().to_string().contains("1,000,000,000"), "{text}");
    }
    for text in ["4,3", "(4, 3)", "d4", "Qd4"] {
        assert_eq!(parse_square(text, 8, Base::Zero).unwrap(), Square::new(4, 3));
    }
    for text in ["0,1", "9,1", "i1", "a0", "3", "3,4,5", "Kd4"] {
        assert!(parse_square(text, 8, Base::One).is_err(), "{text}");
    }
}
