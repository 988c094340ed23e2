//! Counts the different solutions in a stream, at 16 bytes for each whatever their size.

use std::hash::{BuildHasher, Hasher, RandomState};

use queens::Board;

use crate::failure::{Failure, Result};

/// Up to this size a key holds the solution itself, at five bits a row.
const EXACT_ROWS: usize = 25;

#[derive(Default)]
pub struct Distinct {
    keys: Vec<u128>,
    hashers: [RandomState; 2],
}

impl Distinct {
    pub fn insert(&mut self, solution: &Board) -> Result {
        if self.keys.len() == self.keys.capacity() {
            let room = self.count() / 2 + 1024;
            let refused = |_| Failure::bad("not enough memory to tell which boards are distinct");
            self.keys.try_reserve_exact(room).map_err(refused)?;
        }
        self.keys.push(self.key(solution));
        Ok(())
    }

    pub fn count(&mut self) -> usize {
        self.keys.sort_unstable();
        self.keys.dedup();
        self.keys.len()
    }

    /// Exact keys keep the order of `list`, which makes sorting them linear. Larger boards get a
    /// 127-bit hash with a random key, so two collide with a chance of about 1 in 10^38.
    fn key(&self, solution: &Board) -> u128 {
        let columns = || solution.queens().map(|queen| queen.column as u32);
        if solution.n() <= EXACT_ROWS {
            return columns().fold(1, |key, column| key << 5 | u128::from(column));
        }
        let [high, low] = self.hashers.each_ref().map(|state| {
            let mut hasher = state.build_hasher();
            columns().for_each(|column| hasher.write_u32(column));
            u128::from(hasher.finish())
        });
        1 << 127 | high << 64 | low
    }
}
