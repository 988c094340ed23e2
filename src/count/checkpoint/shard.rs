//! One of several even shares of a count.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// Share `index` of `count`, from 1/K to K/K. It displays and parses as `I/K`.
///
/// A share is every K-th chunk, so share I of K is exactly the shares I, I + K, I + 2K and so on
/// of any multiple of K.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(super) const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// It is an error unless `index` is from 1 to `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if (1..=count).contains(&index) {
            return Ok(Shard { index, count });
        }
        Err(Error::invalid(format!(
            "there is no shard {index}/{count}; shards run from 1/K to K/K"
        )))
    }

    /// Its chunks, among this many.
    pub(super) fn chunks(self, chunks: u64) -> impl Iterator<Item = u64> + Send {
        (self.index - 1..chunks).step_by(self.count.try_into().unwrap_or(usize::MAX))
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, k)| i.trim().parse().ok().zip(k.trim().parse().ok()));
        let (index, count) = numbers
            .ok_or_else(|| Error::invalid(format!("a shard is I/K, such as 3/8, not {text:?}")))?;
        Shard::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
