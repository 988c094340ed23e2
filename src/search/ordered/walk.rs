//! The solutions below a sequence of prefixes.

use std::sync::Arc;

use super::prefix::{Layout, Prefix, Step};
use super::tail::Tail;
use super::{Family, Found, SolutionSource};
use crate::error::Result;

pub(crate) struct Walk<P> {
    layout: Arc<Layout>,
    pub(crate) prefixes: P,
    /// The parts of a prefix that was too large for the tail, the next one last.
    parts: Vec<Prefix>,
    tail: Tail,
    vector: Vec<u32>,
}

impl<P> Walk<P> {
    pub(crate) fn new(layout: Arc<Layout>, prefixes: P) -> Self {
        let (tail, vector) = (Tail::new(&layout), layout.fixed.clone());
        Walk { layout, prefixes, parts: Vec::new(), tail, vector }
    }
}

impl<P: Iterator<Item = Step>> SolutionSource for Walk<P> {
    fn advance(&mut self, found: &mut dyn FnMut(&[u32])) -> Result<bool> {
        self.step(|mut family| family.keys.iter().for_each(|&key| found(family.vector_of(key))))
    }

    fn advance_together(&mut self, found: &mut dyn FnMut(Found)) -> Result<bool> {
        self.step(|family| found(Found::Many(family)))
    }
}

impl<P: Iterator<Item = Step>> Walk<P> {
    fn step(&mut self, found: impl FnOnce(Family)) -> Result<bool> {
        let part = self.parts.pop().map(|part| Ok(Some(part)));
        let Some(step) = part.or_else(|| self.prefixes.next()) else { return Ok(false) };
        if let Some(prefix) = step? {
            match self.tail.complete(&self.layout, &prefix, &mut self.vector) {
                Some(family) => found(family),
                None => self.layout.open_up(prefix, &mut self.parts)?,
            }
        }
        Ok(true)
    }
}
