//! Columns to decimal text, with no branch that depends on the number of digits.
//!
//! In a random solution the lengths of the numbers cannot be predicted. So eight digits are always
//! looked up and stored as one word, with the leading zeros shifted out, and the next number
//! overwrites what was stored in excess.

use crate::board::OPEN_ROW;

/// The most bytes that one entry touches: ten digits and a separator, or a stored word's excess.
const ROOM: usize = 16;

const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// The four digits of each number as the values 0 to 9, the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut i = 0;
    while i < 10_000 {
        table[i as usize] = (i / 1000) | (i / 100 % 10) << 8 | (i / 10 % 10) << 16 | (i % 10) << 24;
        i += 1;
    }
    table
};

/// How the entries of a vector are spelt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    /// One or two bytes.
    pub separator: &'static str,
    pub open_row: &'static str,
    pub offset: u32,
}

impl Spelling {
    /// The text of `columns`, with a separator after each. It is built in `buffer`.
    pub(super) fn spell<'a>(self, columns: &[u32], buffer: &'a mut Vec<u8>) -> &'a [u8] {
        if buffer.len() < columns.len() * ROOM {
            buffer.resize(columns.len() * ROOM, 0);
        }
        let (buffer, mut end) = (buffer.as_mut_slice(), 0);
        let mut separator = [0; 2];
        separator[..self.separator.len()].copy_from_slice(self.separator.as_bytes());
        for &column in columns {
            let room = &mut buffer[end..end + ROOM];
            let length = if column < 999_999_999 {
                put_nine_digits(column + self.offset, room)
            } else {
                self.put_rare(column, room)
            };
            room[length..length + 2].copy_from_slice(&separator);
            end += length + self.separator.len();
        }
        &buffer[..end]
    }

    /// An open row, or the one column that can take ten digits.
    #[cold]
    fn put_rare(self, column: u32, room: &mut [u8]) -> usize {
        let mut put = |text: &str| {
            room[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        };
        match column {
            OPEN_ROW => put(self.open_row),
            _ => put(&(column + self.offset).to_string()),
        }
    }
}

/// Writes a number of up to nine digits at the start of `room`, and returns its length.
#[inline(always)]
fn put_nine_digits(number: u32, room: &mut [u8]) -> usize {
    let (ninth, low) = (number / 100_000_000, number % 100_000_000);
    let four_digits = |part: u32| u64::from(FOUR_DIGITS[part as usize]);
    let digits = four_digits(low / 10_000) | four_digits(low % 10_000) << 32;
    let has_ninth = ninth != 0;
    // The last digit always stays, and after a ninth they all do.
    let zeros = (digits | 1 << 56 | u64::from(has_ninth)).trailing_zeros() / 8;
    let start = usize::from(has_ninth);
    room[0] = b'0' + ninth as u8;
    room[start..start + 8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    start + 8 - zeros as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn spell_plainly(spelling: Spelling, columns: &[u32]) -> String {
        let entry = |&column| match column {
            OPEN_ROW => format!("{}{}", spelling.open_row, spelling.separator),
            _ => format!("{}{}", column + spelling.offset, spelling.separator),
        };
        columns.iter().map(entry).collect()
    }

    fn column() -> impl Strategy<Value = u32> {
        let near_power = (0..=9u32, 0..4u32)
            .prop_map(|(power, step)| (10u32.pow(power) + step).saturating_sub(2).min(999_999_999));
        let any_length = (1..=9u32).prop_flat_map(|digits| 0..10u32.pow(digits));
        prop_oneof![4 => any_length, 2 => near_power, 1 => Just(OPEN_ROW)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..Default::default() })]

        #[test]
        fn agrees_with_the_standard_library(
            columns in prop::collection::vec(column(), 0..200),
            separator in prop::sample::select(vec![" ", ", "]),
            offset in 0..2u32,
        ) {
            let spelling = Spelling { separator, open_row: "None", offset };
            let fast = String::from_utf8(spelling.spell(&columns, &mut Vec::new()).to_vec())?;
            prop_assert_eq!(fast, spell_plainly(spelling, &columns));
        }
    }
}
