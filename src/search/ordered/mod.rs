//! Every solution of up to 32 open rows, in lexicographic order. Listing and counting share it.
//!
//! [`prefix`] walks the first rows one square at a time, and [`tail`] finishes the rest in vectors.

mod classes;
mod family;
mod prefix;
mod tail;
mod walk;

pub(crate) use classes::Classes;
pub(crate) use family::Family;
pub(crate) use prefix::{Layout, Prefix, Prefixes, Step};
pub(crate) use walk::Walk;

use crate::error::Result;

/// Solutions in order, a moment's work at a time.
pub(crate) trait SolutionSource {
    /// Passes on the next few solutions, which may be none. Returns false once there are no more.
    fn advance(&mut self, found: &mut dyn FnMut(&[u32])) -> Result<bool>;

    /// As [`Self::advance`], with solutions that were found together passed on together.
    fn advance_together(&mut self, found: &mut dyn FnMut(Found)) -> Result<bool> {
        self.advance(&mut |columns| found(Found::One(columns)))
    }
}

pub(crate) enum Found<'a> {
    One(&'a [u32]),
    Many(Family<'a>),
}
