//! The solutions below a sequence of prefixes.

use std::sync::Arc;

use super::Source;
use super::prefix::{Layout, Prefix, open_up};
use super::tail::Tail;
use crate::simd::Simd;

pub(super) struct Walk<P> {
    layout: Arc<Layout>,
    pub(super) prefixes: P,
    /// The parts of a prefix that was too large for the tail, the next one last.
    parts: Vec<Prefix>,
    tail: Tail,
    vector: Vec<u32>,
}

impl<P> Walk<P> {
    pub(super) fn new(layout: Arc<Layout>, prefixes: P, simd: Simd) -> Self {
        let (tail, vector) = (Tail::new(&layout, simd), layout.fixed.clone());
        Walk { layout, prefixes, parts: Vec::new(), tail, vector }
    }
}

impl<P: Iterator<Item = Prefix>> Source for Walk<P> {
    fn advance(&mut self, found: &mut dyn FnMut(&[u32])) -> bool {
        let Some(prefix) = self.parts.pop().or_else(|| self.prefixes.next()) else { return false };
        if !self.tail.complete(&self.layout, &prefix, &mut self.vector, found) {
            open_up(&mut self.parts, prefix, &self.layout);
        }
        true
    }
}
