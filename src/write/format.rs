//! The names of the output formats.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::board::MAX_SIZE;
use crate::error::{Error, Result};

/// A way to write a board. The examples show the solution `1 3 0 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `1 3 0 2`, with `-` for an open row.
    Vector,
    /// `(1, 3, 0, 2)`, as Python prints it, with `None` for an open row.
    Tuple,
    /// `1,3,0,2`, with `-` for an open row.
    Csv,
    /// Rows such as `-Q--`, then an empty line. `#` is a blocked square.
    Ascii,
    /// Rows such as `.Q..`, then `===`. `#` is a blocked square.
    Dots,
    /// Rows such as `0 1 0 0`, then an empty line. `#` is a blocked square.
    Matrix,
    /// `b4 d3 a2 c1`, for up to 26 rows.
    Chess,
    /// `1Q2/3Q/Q3/2Q1`; an 8 x 8 board gets all six fields.
    Fen,
    /// A chequered board with labels, or a dot plot where that does not fit.
    Board,
    /// `{"n":4,"columns":[1,3,0,2]}`, or a list of `"queens"` unless each row has exactly one.
    Json,
    /// A picture that scales, for up to 10,000 rows.
    Svg,
    /// A picture in pixels. It needs the cargo feature `png`, which is on by default.
    Png,
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> + Clone {
        use Format::*;
        [Vector, Tuple, Csv, Ascii, Dots, Matrix, Chess, Fen, Board, Json, Svg, Png].into_iter()
    }

    /// The format that a file name's extension, without its dot, stands for.
    pub fn from_extension(extension: &str) -> Option<Format> {
        match extension.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Format::Json),
            other => other.parse().ok(),
        }
    }

    /// The name by which the format is displayed and parsed.
    pub fn name(self) -> &'static str {
        match self {
            Format::Vector => "vector",
            Format::Tuple => "tuple",
            Format::Csv => "csv",
            Format::Ascii => "ascii",
            Format::Dots => "dots",
            Format::Matrix => "matrix",
            Format::Chess => "chess",
            Format::Fen => "fen",
            Format::Board => "board",
            Format::Json => "json",
            Format::Svg => "svg",
            Format::Png => "png",
        }
    }

    /// Whether this is a picture, in which several boards need a [`Gallery`](crate::Gallery).
    pub fn is_picture(self) -> bool {
        matches!(self, Format::Svg | Format::Png)
    }

    pub(super) fn max_size(self) -> usize {
        match self {
            Format::Chess => super::chess::FILES,
            Format::Ascii | Format::Dots | Format::Matrix | Format::Fen => 10_000,
            Format::Svg => super::picture::MAX_EXACT,
            Format::Png => MAX_SIZE,
            Format::Vector | Format::Tuple | Format::Csv | Format::Board | Format::Json => MAX_SIZE,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Format::all().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Format::all().format(", ");
            Error::invalid(format!("{name:?} is not a format; the formats are {names}"))
        })
    }
}
