//! The lines of a checkpoint's files. docs/count/long-counts.md describes them for users.
//!
//! ```text
//! queens-checkpoint 1 plan 1 n 4 chunks 2 open f,f,f,f CHECKSUM
//! CHUNK VALUE CHECKSUM
//! ```

use itertools::Itertools;

use crate::board::MAX_SMALL;
use crate::count::Split;

/// Only files with this extension belong to a checkpoint.
pub(super) const EXTENSION: &str = "queens";

const MAGIC: &str = "queens-checkpoint";
const FORMAT: u32 = 1;

/// A file's first line, which names the puzzle and how it is cut up.
#[derive(Clone, PartialEq)]
pub(super) struct Header {
    /// Without the checksum.
    text: String,
    checksum: u32,
    chunks: u64,
}

/// What a file's first line turned out to be.
pub(super) enum FirstLine {
    /// A valid header, with the mask of open columns for each row of its puzzle.
    Intact(Vec<u32>, Header),
    /// Written by a later release. The text names the version, such as `format 2`.
    Newer(String),
    Damaged,
}

impl Header {
    pub(super) fn of(split: &Split) -> Self {
        Self::new(split.open_columns(), split.chunks())
    }

    fn new(open: &[u32], chunks: u64) -> Self {
        let (plan, n, open) = (Split::VERSION, open.len(), open.iter().format(","));
        let text = format!("{MAGIC} {FORMAT} plan {plan} n {n} chunks {chunks} open {open:x}");
        Header { checksum: crc32fast::hash(text.as_bytes()), text, chunks }
    }

    pub(super) fn line(&self) -> String {
        format!("{} {:08x}\n", self.text, self.checksum)
    }

    pub(super) fn parse(line: &str) -> FirstLine {
        let words = line.split(' ').collect_vec();
        let is_after =
            |word: &str, known: u32| word.parse::<u32>().is_ok_and(|number| number > known);
        match words[..] {
            [MAGIC, format, ..] if is_after(format, FORMAT) => {
                FirstLine::Newer(format!("format {format}"))
            }
            [MAGIC, _, "plan", plan, ..] if is_after(plan, Split::VERSION) => {
                FirstLine::Newer(format!("plan {plan}"))
            }
            [.., "chunks", chunks, "open", open, _] => {
                let open = open.split_terminator(',').map(|row| u32::from_str_radix(row, 16).ok());
                let header = open.collect::<Option<Vec<_>>>().zip(chunks.parse().ok());
                // A line is intact if it is what would be written for the puzzle that it names.
                match header.map(|(open, chunks)| (Header::new(&open, chunks), open)) {
                    Some((header, open))
                        if open.len() <= MAX_SMALL && header.line().trim_end() == line =>
                    {
                        FirstLine::Intact(open, header)
                    }
                    _ => FirstLine::Damaged,
                }
            }
            _ => FirstLine::Damaged,
        }
    }

    /// A record's checksum continues the header's, so a record of another puzzle never passes.
    fn checksum_of(&self, record: &str) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(record.as_bytes());
        hasher.finalize()
    }

    pub(super) fn record(&self, chunk: u64, value: u128) -> String {
        let text = format!("{chunk} {value}");
        format!("{text} {:08x}\n", self.checksum_of(&text))
    }

    /// The chunk and value of an intact record.
    pub(super) fn parse_record(&self, line: &str) -> Option<(u64, u128)> {
        let (text, checksum) = line.rsplit_once(' ')?;
        let (chunk, value) = text.split_once(' ')?;
        let is_intact = u32::from_str_radix(checksum, 16) == Ok(self.checksum_of(text));
        // No real value comes near the limit, which keeps any sum of them from overflowing.
        let value = value.parse().ok().filter(|&value| value < 1 << 96)?;
        Some((chunk.parse().ok().filter(|&chunk| is_intact && chunk < self.chunks)?, value))
    }
}
