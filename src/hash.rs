//! A quick hash for the numbers of lines.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type LineMap<V> = HashMap<u64, V, BuildHasherDefault<Scramble>>;

/// One multiplication, where the standard hash would take most of its callers' time.
#[derive(Default)]
pub(crate) struct Scramble(u64);

impl Hasher for Scramble {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
