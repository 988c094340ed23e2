//! Writes a solution as a line of numbers, by a table of each column's text.

use super::batch::Batch;
use crate::search::ordered::Family;
use crate::write::VectorLayout;

/// A column's text and its separator are copied as one word.
const WORD: usize = 8;

/// The largest board whose numbers take less than 256 bytes. With a byte for the position and a
/// byte for the column, the inner loop needs no bounds check.
const MAX_TABULATED: usize = 60;
const LINE: usize = 256 + WORD;

pub(super) struct Table {
    layout: VectorLayout,
    /// For each column, its text and a separator, with their length in the last byte.
    words: Box<[[u8; WORD]; 256]>,
}

impl Table {
    pub(super) fn new(n: usize, layout: VectorLayout) -> Option<Self> {
        if !(1..=MAX_TABULATED).contains(&n) {
            return None;
        }
        let mut words = Box::new([[0; WORD]; 256]);
        for (column, word) in words[..n].iter_mut().enumerate() {
            let text = format!("{}{}", column + layout.offset, layout.separator);
            word[..text.len()].copy_from_slice(text.as_bytes());
            word[WORD - 1] = text.len() as u8;
        }
        Some(Table { layout, words })
    }

    #[inline]
    pub(super) fn write(&self, columns: &[u32], batch: &mut Batch) {
        let VectorLayout { open, separator, close, .. } = &self.layout;
        let start = batch.bytes();
        let room = start + open.len() + LINE + close.len();
        if batch.text.len() < room {
            batch.text.resize(room + 4096, 0);
        }
        let start = put(&mut batch.text, start, open);
        let line: &mut [u8; LINE] = batch.text[start..].first_chunk_mut().expect("there is room");
        let mut at = 0u8;
        for &column in columns {
            let word = &self.words[usize::from(column as u8)];
            line[usize::from(at)..][..WORD].copy_from_slice(word);
            at = at.wrapping_add(word[WORD - 1]);
        }
        let end = put(&mut batch.text, start + usize::from(at) - separator.len(), close);
        batch.ends.push(end);
    }

    /// Writes the solutions of a family with these `keys`, if its rows are neighbours. Their lines
    /// then have one length, and differ only in one stretch.
    pub(super) fn write_alike(&self, family: &mut Family, keys: &[u64], batch: &mut Batch) -> bool {
        let (&[first_row, .., last_row], [first_key, ..]) = (family.rows, keys) else {
            return false;
        };
        if last_row - first_row + 1 != family.rows.len() {
            return false;
        }
        let (start, words) = (batch.bytes(), family.columns.map(|column| self.word(column)));
        let first = family.vector_of(*first_key);
        self.write(first, batch);
        let after = |rows: usize| -> usize {
            let lens = first[..rows].iter().map(|&column| usize::from(self.word(column)[WORD - 1]));
            self.layout.open.len() + lens.sum::<usize>()
        };
        let (from, to) = (after(first_row), after(last_row + 1) - self.layout.separator.len());

        let len = batch.bytes() - start;
        let (all, mut copied) = (len * keys.len(), len);
        batch.text.resize(batch.text.len().max(start + all + LINE), 0);
        let text = &mut batch.text[start..];
        while copied < all {
            text.copy_within(..copied.min(all - copied), copied);
            copied *= 2;
        }
        // The last word of a stretch spills over what follows it, which is then put back.
        let following: [u8; WORD] = *text[to..].first_chunk().expect("there is room");
        for (number, mut key) in keys.iter().copied().enumerate() {
            let stretch: &mut [u8; LINE] =
                text[number * len + from..].first_chunk_mut().expect("there is room");
            let mut at = 0u8;
            for _ in first_row..last_row + 1 {
                key = key.rotate_left(4);
                let word = &words[key as usize % 16];
                stretch[usize::from(at)..][..WORD].copy_from_slice(word);
                at = at.wrapping_add(word[WORD - 1]);
            }
            stretch[to - from..][..WORD].copy_from_slice(&following);
        }
        batch.ends.extend((2..keys.len() + 1).map(|lines| start + lines * len));
        true
    }

    fn word(&self, column: u32) -> [u8; WORD] {
        self.words[usize::from(column as u8)]
    }
}

/// Writes `short` at `at`, and returns where it ends.
#[inline(always)]
fn put(text: &mut [u8], at: usize, short: &str) -> usize {
    match short.as_bytes() {
        // The usual cases should not cost a call.
        [] => {}
        [byte] => text[at] = *byte,
        bytes => text[at..at + bytes.len()].copy_from_slice(bytes),
    }
    at + short.len()
}
