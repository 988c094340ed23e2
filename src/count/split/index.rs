//! The way from a tag to its lane.

use super::planes::Packing;
use super::tags::Tags;
use crate::simd::Isa;

pub(super) struct Index {
    /// The bits of a tag that are looked up. Without a packing, that is all but the first column,
    /// which follows from the number of the others. That halves the tables.
    pub(super) kept_bits: u16,
    /// No lane has a larger tag.
    pub(super) largest: u16,
    /// The kept bits of each lane's tag.
    pub(super) tags: Vec<u16>,
    /// The lane of each tag. Those that add nothing share the lane after the last.
    pub(super) lane_of: Vec<u16>,
    pub(super) packing: Option<Packing>,
    /// Whether the board is so large that a set's placements come in many slices.
    pub(super) keeps_planes: bool,
}

impl Index {
    pub(super) fn new<I: Isa>(kind: Tags, mut tags: Vec<u16>) -> Self {
        let packing = I::LOOKS_UP_BYTES.then(|| Packing::new(kind, &tags)).flatten();
        let largest = tags.iter().copied().max().unwrap_or(0);
        let kept_bits = u16::MAX >> (u16::BITS - kind.bits() + u32::from(packing.is_none()));
        let mut lane_of = Vec::new();
        if packing.is_none() {
            lane_of.resize(usize::from(kept_bits) + 1, tags.len() as u16);
            for (lane, tag) in (0..).zip(&mut tags) {
                *tag &= kept_bits;
                lane_of[usize::from(*tag)] = lane;
            }
        }
        Index { kept_bits, largest, tags, lane_of, packing, keeps_planes: kind.batch_len() == 1 }
    }
}
