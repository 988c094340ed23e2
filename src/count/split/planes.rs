//! Looks counts up in registers, a vector of tags at a time, where an instruction can do so.
//!
//! That instruction picks bytes from a *block* of 128. So the counts of a set of rest rows are kept
//! as *planes*, one for each of their bytes, and a look-up tries every block of a plane in turn.
//! Most numbers are no cell's tag, so the tags are packed into as few blocks as they need:
//!
//! ```text
//!     tag = high, low      block = blocks[high]      place in it = starts[high] + ranks[low]
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::tags::Tags;
use crate::simd::Isa;

const BLOCK: usize = 128;
type Block = [u8; BLOCK];

/// With more lanes, trying every block takes as long as a load for each tag.
const MOST_LANES: usize = 16 * BLOCK;

/// The block of a tag that adds nothing.
const NO_BLOCK: u8 = u8::MAX;

/// Look-ups go this many vectors at a time, which share the loading of each block.
const TOGETHER: usize = 4;

/// The bytes that they fill, in the widest vectors.
const STEP: usize = 2 * BLOCK;

/// This many steps cannot overflow a lane with the sum of their bytes.
const MOST_STEPS: usize = u16::MAX as usize / (2 * TOGETHER * u8::MAX as usize);

pub(super) struct Packing {
    /// For the low seven bits, how many smaller ones have as many columns.
    ranks: Block,
    /// For the next seven, where the tags that have them begin.
    blocks: Block,
    starts: Block,
    /// The blocks of a plane.
    len: usize,
    /// For each byte of a plane, the block and the place of its lane among the counts by lane.
    sources: Vec<[[u8; STEP]; 2]>,
}

impl Packing {
    /// For lanes with these tags, which have the same number of columns. `None` if they are too many
    /// or too wide.
    pub(super) fn new(kind: Tags, tags: &[u16]) -> Option<Self> {
        // The largest high bits are left to padding.
        if tags.len() > MOST_LANES || kind.bits() > 13 {
            return None;
        }
        let halves = |tag: u16| [usize::from(tag) / BLOCK, usize::from(tag) % BLOCK];
        let (mut ranks, mut alike) = ([0; BLOCK], [0; 8]);
        for (low, rank) in (0..).zip(&mut ranks) {
            *rank = alike[kind.columns_in(low)];
            alike[kind.columns_in(low)] += 1;
        }
        let group =
            |&tag: &u16| (Reverse(alike[kind.columns_in(tag % BLOCK as u16)]), halves(tag)[0]);
        let (mut blocks, mut starts, mut filled) = ([NO_BLOCK; BLOCK], [0; BLOCK], Vec::new());
        for (Reverse(len), high) in tags.iter().map(group).sorted_unstable().dedup() {
            let block =
                filled.iter().position(|&used| used <= BLOCK as u8 - len).unwrap_or_else(|| {
                    filled.push(0);
                    filled.len() - 1
                });
            (blocks[high], starts[high]) = (block as u8, filled[block]);
            filled[block] += len;
        }
        let mut sources = vec![[[NO_BLOCK; STEP]; 2]; (filled.len() * BLOCK).div_ceil(STEP)];
        for (lane, [high, low]) in tags.iter().copied().map(halves).enumerate() {
            let at = usize::from(blocks[high]) * BLOCK + usize::from(starts[high] + ranks[low]);
            let [block, place] = &mut sources[at / STEP];
            (block[at % STEP], place[at % STEP]) = ((lane / BLOCK) as u8, (lane % BLOCK) as u8);
        }
        Some(Packing { ranks, blocks, starts, len: filled.len(), sources })
    }
}

/// The planes of some sets of rest rows.
#[derive(Default)]
pub(super) struct Planes {
    blocks: Vec<Block>,
    /// The blocks of each set: those of its lowest plane first.
    of_set: Vec<Option<Range<usize>>>,
    by_lane: Vec<Block>,
}

impl Planes {
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.of_set.clear();
    }

    pub(super) fn has(&self, set: usize) -> bool {
        self.of_set.get(set).is_some_and(Option::is_some)
    }

    /// Makes the planes of a set from its counts by lane, of which none has more than `bits`.
    #[inline(always)]
    pub(super) fn add<I: Isa>(
        &mut self,
        isa: I,
        packing: &Packing,
        set: usize,
        counts: &[u32],
        bits: u32,
    ) {
        let (first, (counts, _)) = (self.blocks.len(), counts.as_chunks::<BLOCK>());
        self.by_lane.resize(counts.len(), [0; BLOCK]);
        isa.enabled(
            #[inline(always)]
            || {
                for shift in (0..bits).step_by(8) {
                    for (bytes, counts) in self.by_lane.iter_mut().zip(counts) {
                        *bytes = counts.map(|count| (count >> shift) as u8);
                    }
                    let end = self.blocks.len() + packing.len;
                    for [blocks, places] in &packing.sources {
                        let [bytes] =
                            pick(isa, [&self.by_lane], vectors(isa, blocks), vectors(isa, places));
                        self.blocks.extend_from_slice(bytemuck::cast_slice(I::lanes(&bytes)));
                    }
                    self.blocks.truncate(end);
                }
            },
        );
        self.of_set.resize(self.of_set.len().max(set + 1), None);
        self.of_set[set] = Some(first..self.blocks.len());
    }

    /// The sum of the counts of these tags, in a set that has its planes.
    #[inline(always)]
    pub(super) fn sum<I: Isa>(&self, isa: I, packing: &Packing, set: usize, tags: &[u16]) -> u64 {
        let blocks = &self.blocks[self.of_set[set].clone().expect("the set has its planes")];
        let two_planes = |(pair, blocks): (usize, &[Block])| {
            let sum = match blocks.split_at(packing.len) {
                (only, []) => sum(isa, packing, [only], tags),
                (low, high) => sum(isa, packing, [low, high], tags),
            };
            sum << (16 * pair)
        };
        blocks.chunks(2 * packing.len).enumerate().map(two_planes).sum()
    }
}

#[inline(always)]
fn sum<I: Isa, const PLANES: usize>(
    isa: I,
    packing: &Packing,
    planes: [&[Block]; PLANES],
    tags: &[u16],
) -> u64 {
    isa.enabled(
        #[inline(always)]
        || {
            let (mut total, mut last) = (0, [u16::MAX; STEP]);
            for tags in tags.chunks(MOST_STEPS * STEP) {
                let (steps, rest) = tags.as_chunks::<STEP>();
                last[..rest.len()].copy_from_slice(rest);
                let mut sums = [isa.splat(0); PLANES];
                for step in steps.iter().chain((!rest.is_empty()).then_some(&last)) {
                    let (mut blocks, mut places) = ([sums[0]; TOGETHER], [sums[0]; TOGETHER]);
                    for i in 0..TOGETHER {
                        // Two vectors of tags share one of bytes. Their order does not matter.
                        let [a, b] = [
                            isa.read(&step[2 * i * I::LANES..]),
                            isa.read(&step[(2 * i + 1) * I::LANES..]),
                        ];
                        let low = interleave(isa, a, isa.shift_left(b, 8));
                        let high = interleave(isa, isa.shift_right(a, 7), isa.shift_left(b, 1));
                        let start = isa.look_up_bytes(&packing.starts, high);
                        blocks[i] = isa.look_up_bytes(&packing.blocks, high);
                        places[i] = isa.add(start, isa.look_up_bytes(&packing.ranks, low));
                    }
                    for (sum, plane) in sums.iter_mut().zip(pick(isa, planes, blocks, places)) {
                        for bytes in plane {
                            *sum = isa.add(*sum, isa.add_bytes(bytes));
                        }
                    }
                }
                for (plane, sum) in sums.into_iter().enumerate() {
                    total += u64::from(isa.to_array(sum).into_iter().map(u32::from).sum::<u32>())
                        << (8 * plane);
                }
            }
            total
        },
    )
}

/// The low bytes of one vector's lanes, with the high bytes of another's.
#[inline(always)]
fn interleave<I: Isa>(isa: I, low: I::Vector, high: I::Vector) -> I::Vector {
    isa.or(isa.and(low, isa.splat(0xFF)), isa.without(high, isa.splat(0xFF)))
}

#[inline(always)]
fn vectors<I: Isa>(isa: I, bytes: &[u8; STEP]) -> [I::Vector; TOGETHER] {
    let lanes: [u16; STEP / 2] = bytemuck::cast(*bytes);
    let mut vectors = [isa.splat(0); TOGETHER];
    for (vector, lanes) in vectors.iter_mut().zip(lanes.chunks_exact(I::LANES)) {
        *vector = isa.read(lanes);
    }
    vectors
}

/// The bytes of each plane at these blocks and places, or zero where it has no such block.
#[inline(always)]
fn pick<I: Isa, const PLANES: usize>(
    isa: I,
    planes: [&[Block]; PLANES],
    blocks: [I::Vector; TOGETHER],
    places: [I::Vector; TOGETHER],
) -> [[I::Vector; TOGETHER]; PLANES] {
    let (mut picked, mut number) = ([[isa.splat(0); TOGETHER]; PLANES], isa.splat(0));
    for block in 0..planes[0].len() {
        for (picked, plane) in picked.iter_mut().zip(planes) {
            for i in 0..TOGETHER {
                let bytes = isa.look_up_bytes(&plane[block], places[i]);
                picked[i] = isa.where_bytes_match([blocks[i], number], bytes, picked[i]);
            }
        }
        number = isa.add(number, isa.splat(0x0101));
    }
    picked
}
