//! The fast path: a run of plain numbers with the same separator after each.
//!
//! Eight bytes are handled as one integer, to find where a number ends and to convert it without
//! a branch for each digit. The run stops at anything else, and the tokeniser carries on.

use crate::error::Result;
use crate::memory;

/// Nine digits and eight bytes of separator.
const REACH: usize = 17;

/// Appends each number of up to nine digits that `separator` follows, and returns how many bytes
/// of `text` they took. The separator has one to eight bytes, and no digit.
pub(super) fn read_run(text: &[u8], separator: &[u8], numbers: &mut Vec<u32>) -> Result<usize> {
    let pattern = separator.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let mask = u64::MAX >> (64 - 8 * separator.len());
    let mut rest = text;
    while let Some(bytes) = rest.first_chunk::<REACH>() {
        let digits = load(bytes, 0) ^ repeat(b'0');
        // A byte is a digit if it is below 10. A carry can only spoil bytes after the number.
        let others = (digits.wrapping_add(repeat(0x76)) | digits) & repeat(0x80);
        let mut length = others.trailing_zeros() as usize / 8;
        if length == 0 {
            break;
        }
        let mut number = convert(digits << (64 - 8 * length));
        if load(bytes, length) & mask != pattern {
            if !bytes[length].is_ascii_digit() || load(bytes, length + 1) & mask != pattern {
                break;
            }
            number = number * 10 + u32::from(bytes[length] - b'0');
            length += 1;
        }
        memory::push(numbers, number)?;
        rest = &rest[length + separator.len()..];
    }
    Ok(text.len() - rest.len())
}

const fn repeat(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

fn load(bytes: &[u8; REACH], at: usize) -> u64 {
    bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
}

/// The value of eight digits, the first in the lowest byte: joins ones, then twos, then fours.
fn convert(digits: u64) -> u32 {
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn plain_run(text: &[u8], separator: &[u8]) -> (Vec<u32>, usize) {
        let (mut numbers, mut at) = (Vec::new(), 0);
        while text.len() - at >= REACH {
            let length = text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if !(1..=9).contains(&length) || !text[at + length..].starts_with(separator) {
                break;
            }
            numbers.push(str::from_utf8(&text[at..at + length]).unwrap().parse().unwrap());
            at += length + separator.len();
        }
        (numbers, at)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(8),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_the_plain_twin(
            numbers in prop::collection::vec((any::<u32>(), 1..33u32, 1..10usize), 1..40),
            separator in prop::sample::select(vec![" ", ",", ", ", "\r\n", ",\n      "]),
            damage in any::<(prop::sample::Index, u8)>(),
        ) {
            let mut text = Vec::new();
            for (number, shift, width) in numbers {
                text.extend(format!("{:0width$}{separator}", u64::from(number) >> shift).bytes());
            }
            *damage.0.get_mut(&mut text) = damage.1;
            let mut found = Vec::new();
            let taken = read_run(&text, separator.as_bytes(), &mut found).unwrap();
            prop_assert_eq!((found, taken), plain_run(&text, separator.as_bytes()));
        }
    }
}
