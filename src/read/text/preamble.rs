//! What the start of a line shows before it is cut into cells.

use crate::board::SolveStatus;

/// The longest name of an input in a line of `solve`'s results.
pub(super) const LONGEST: usize = 4200;

/// Words that only a solver writes. All that follows their line is its log or its solution file.
const SOLVERS: [&[&str]; 7] = [
    &["Running HiGHS", "Model status", "Index Status", ": Number of columns and rows"],
    &["Welcome to the CBC", " - objective value "],
    &["GLPK LP/MIP Solver", "Non-zeros: "],
    &["Gurobi Optimizer", "# Solution for model ", "\"SolutionInfo\""],
    &["CPLEX(R)", "<CPLEXSolution", "Version identifier: "],
    &["SCIP version", "solution status: ", "[ Problem Statistics ]"],
    &["Answer to a compact model"],
];

/// Whether the line is of a kind that a solver's answer starts with.
pub(super) fn starts_a_log(line: &[u8]) -> bool {
    // This spares vectors and grids the search.
    let has_word = line.iter().take(80).any(|byte| b"aiou".contains(byte));
    let says = |words: &&str| memchr::memmem::find(line, words.as_bytes()).is_some();
    // A bare list of a compact model's values has no heading, but has this variable before the squares.
    let is_compact =
        || matches!(line.trim_ascii_start().strip_prefix(b"fixed_"), Some([b'0'..=b'9', ..]));
    has_word && (is_compact() || SOLVERS.iter().copied().flatten().any(says))
}

/// Whether the line is what a SAT solver or an XML file says of itself. In a grid, `c` may label a
/// row or name a region, so it needs a word after it.
pub(super) fn is_remark(line: &[u8], follows_one: bool) -> bool {
    let is_word = |three: &[u8]| three.iter().all(|it| it.is_ascii_alphabetic()) || three == b"---";
    matches!(line, [b'c' | b's', b' ', ..] if follows_one)
        || line.starts_with(b"<?xml")
        || line.starts_with(b"c ") && line.windows(3).any(is_word)
}

/// Whether the line is like `|:--|:-:|`, whose colons are no labels.
pub(super) fn is_markdown_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| b"|:- ".contains(byte)) && line.contains(&b':')
}

/// The status in a line of `solve`'s results, and the length of the line up to its end.
pub(super) fn status(line: &[u8]) -> Option<(SolveStatus, usize)> {
    // Without a tab the line may be CSV, where a separator in quotes is part of the name.
    let is_unquoted =
        |&at: &usize| memchr::memchr_iter(b'"', &line[..at]).count().is_multiple_of(2);
    let after = |at: usize| {
        let cell = line[at + 1..].split(|&byte| byte == line[at]).next()?;
        let word = cell.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(cell);
        Some((SolveStatus::named(word)?, at + 1 + cell.len()))
    };
    let in_csv = |separator| after(memchr::memchr_iter(separator, line).find(is_unquoted)?);
    memchr::memchr(b'\t', line).map_or_else(|| in_csv(b',').or_else(|| in_csv(b';')), after)
}

/// The length of the number and the tab that `cat -n` puts before a line.
pub(super) fn line_number(line: &[u8]) -> Option<usize> {
    let tab = memchr::memchr(b'\t', line).filter(|&tab| tab >= 6)?;
    let digits = line[..tab].trim_ascii_start();
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(tab + 1)
}

/// Whether a text that starts with `line` went through `cat -n`, and is no table of padded cells.
pub(super) fn starts_numbering(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"     1\t");
    rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(b"    "))
}

/// Why a file that starts with `line` cannot be read, if that shows it to be no text.
pub(super) fn refusal(line: &[u8]) -> Option<&'static str> {
    let pictures = [&b"\x89PNG"[..], b"\xff\xd8\xff", b"GIF8", b"RIFF", b"<svg"];
    let documents = [&b"%PDF-"[..], b"{\\rtf"];
    if pictures.iter().any(|start| line.starts_with(start)) {
        Some("this is a picture, not text; type the board as a grid, such as .Q.. for a row")
    } else if documents.iter().any(|start| line.starts_with(start)) {
        Some("this is a PDF or RTF document; copy the board from it as plain text")
    } else {
        None
    }
}
