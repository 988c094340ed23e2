//! The fold's weights for the cells of a batch, by set of rest rows and by lane.

use std::cmp::Ordering;

use super::plan::Chunk;
use super::quarter::Lines;
use super::sliced::Lane;
use crate::simd::MAX_LANES;

/// The fold's weights are one factor times at most this.
pub(super) const MOST_SCALE: u32 = 12;

/// The weights of some sets of rest rows, as a factor that all lanes share and a scale for each.
pub(super) struct Scales {
    pub(super) factor: u32,
    /// Padded to whole vectors.
    pub(super) by_lane: Vec<u32>,
    /// How those sets stand to each start of the batch.
    ranks: Vec<Ordering>,
}

pub(super) struct Weights {
    /// Nearly all sets have the same.
    kinds: Vec<Scales>,
    /// The kind of each set that some start counts.
    kind_of: Vec<Option<u8>>,
    /// The pairs of a start and a set that are counted.
    pub(super) units: usize,
}

impl Weights {
    pub(super) fn new(chunk: &Chunk, batch: &[Lines], sets: &[Lines], lanes: &[Lane]) -> Self {
        let starts = || batch.iter().map(|&rows| [rows, chunk.start_columns]);
        let fold = chunk.class.fold;
        let (mut kinds, mut ranks, mut units) = (Vec::<Scales>::new(), Vec::new(), 0);
        let kind_of = |&set: &Lines| {
            ranks.clear();
            ranks.extend(starts().map(|start| fold.rank_of_rows(start, set)));
            let counted = ranks.iter().filter(|rank| rank.is_le()).count();
            units += counted;
            let known = || kinds.iter().position(|kind| kind.ranks.iter().eq(&ranks));
            let kind = (counted > 0).then(known)?.unwrap_or_else(|| {
                let tied_or_not = [Ordering::Less, Ordering::Equal];
                let weights = |start| tied_or_not.map(|rank| fold.weight(start, set, rank));
                kinds.push(Scales::new(starts().map(weights).collect(), lanes, ranks.clone()));
                kinds.len() - 1
            });
            Some(kind as u8)
        };
        let kind_of = sets.iter().map(kind_of).collect();
        Weights { kinds, kind_of, units }
    }

    /// `None` if no start counts the set with this number.
    #[inline(always)]
    pub(super) fn of(&self, set: usize) -> Option<&Scales> {
        self.kind_of[set].map(|kind| &self.kinds[usize::from(kind)])
    }

    #[inline(always)]
    pub(super) fn counts_any(&self, sets: std::ops::Range<usize>) -> bool {
        self.kind_of[sets].iter().any(Option::is_some)
    }
}

impl Scales {
    /// From each start's weights, for columns that do not tie with it and for those that do.
    fn new(mut weights: Vec<[u32; 2]>, lanes: &[Lane], ranks: Vec<Ordering>) -> Self {
        let factor = weights.as_flattened().iter().fold(0, |a, &b| common_divisor(a, b));
        weights.as_flattened_mut().iter_mut().for_each(|weight| *weight /= factor);
        let scale = |lane: &Lane| weights[usize::from(lane.start)][usize::from(lane.is_tied)];
        let mut by_lane: Vec<u32> = lanes.iter().map(scale).collect();
        by_lane.resize(lanes.len().next_multiple_of(MAX_LANES), 0);
        Scales { factor, by_lane, ranks }
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
