//! Single cells of large boards against plain backtracking, where no whole count is in reach.

use std::collections::HashMap;

#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::kernel::Worker;
use super::plain;
use super::plan::{Chunk, Plan};
use super::planes::{Packing, Planes};
use super::quarter::Lines;
use super::sliced::SlicedCache;
use super::tags::Tags;
use crate::runtime::{Control, Random};
use crate::simd::{Isa, Kernel, Simd};
use crate::testing::every_simd;

struct Rows<'a>(Chunk<'a>, &'a [Lines]);

impl Kernel for Rows<'_> {
    type Output = u128;

    fn run<I: Isa>(self, isa: I) -> u128 {
        Worker::new(isa, &SlicedCache::default(), &Control::new())
            .count_rows(&self.0, self.1)
            .unwrap()
    }
}

/// Compares `samples` random starts that have solutions, each with two sets of rest rows.
fn compare_cells(n: usize, samples: usize, controls: &[Control]) {
    let plan = Plan::new(&vec![((1u64 << n) - 1) as u32; n]);
    let (mut random, mut compared) = (Random::new(n as u64), 0);
    while compared < samples {
        let mut chunk = plan.chunk(random.below(plan.chunks() as usize) as u64);
        chunk.start_rows = &chunk.start_rows[random.below(chunk.start_rows.len())..][..1];
        let sets = &chunk.class.rest_rows;
        let sets = &sets[random.below(sets.len())..];
        let sets = &sets[..sets.len().min(2)];
        if !chunk.class.counts([chunk.start_rows[0], chunk.start_columns], sets[0]) {
            continue;
        }
        let start = [chunk.start_rows[0], chunk.start_columns];
        let plainly =
            |&set| plain::value_of_rows(chunk.class, start, set, &Control::new()).unwrap();
        let expected: u128 = sets.iter().map(plainly).sum();
        for control in controls {
            assert_eq!(
                control.simd().run(Rows(chunk, sets)),
                expected,
                "n = {n}, {}",
                control.simd()
            );
        }
        compared += usize::from(expected > 0);
    }
}

#[test]
fn cells_of_middling_boards() {
    (17..=26).for_each(|n| compare_cells(n, 3, &Vec::from_iter(every_simd())));
}

/// Only many sets of rest rows get terms of three queens, and the weights within a batch differ only
/// where a set ties with one of its starts.
#[test]
fn whole_batches_with_every_set_of_rest_rows() {
    for (n, starts) in [(17, 5), (19, 2), (20, 2)] {
        let plan = Plan::new(&vec![(1 << n) - 1; n]);
        let mut chunks = (0..plan.chunks()).map(|number| plan.chunk(number));
        let mut chunk = chunks.rfind(|chunk| std::ptr::eq(chunk.class, &plan.classes[0])).unwrap();
        chunk.start_rows = &chunk.start_rows[chunk.start_rows.len().saturating_sub(starts)..];
        let expected = plain::value(&chunk, &Control::new()).unwrap();
        assert!(expected > 0);
        for control in every_simd() {
            let value = control.simd().run(Rows(chunk, &chunk.class.rest_rows));
            assert_eq!(value, expected, "n = {n}, {}", control.simd());
        }
    }
}

/// Real counts on boards that have planes seldom need more than two.
#[test]
fn planes_add_up_as_a_table_does() {
    struct Sum<'a>(&'a Packing, &'a [u32], u32, &'a [u16]);

    impl Kernel for Sum<'_> {
        type Output = u64;

        fn run<I: Isa>(self, isa: I) -> u64 {
            let (Sum(packing, counts, bits, tags), mut planes) = (self, Planes::default());
            planes.add(isa, packing, 0, counts, bits);
            planes.sum(isa, packing, 0, tags)
        }
    }

    let mut random = Random::new(1);
    for (n, bits) in itertools::iproduct!([8, 20, 26], [0, 1, 8, 9, 17, 32]) {
        let class = &Plan::new(&vec![(1 << n) - 1; n]).classes[0];
        let kind = Tags::new(&class.rest);
        let cells = itertools::iproduct!(0..kind.batch_len(), &class.rest_columns);
        let every: Vec<u16> = cells.map(|(start, &columns)| kind.of(start, columns)).collect();
        let lanes: Vec<u16> = every.iter().copied().filter(|_| random.below(4) > 0).collect();
        let mut counts = vec![0; lanes.len().next_multiple_of(128)];
        let most = u32::MAX.unbounded_shr(32 - bits);
        counts[..lanes.len()].fill_with(|| [most, random.bits() as u32 & most][random.below(2)]);
        let by_tag: HashMap<u16, u32> = lanes.iter().copied().zip(counts.clone()).collect();
        let tags: Vec<u16> =
            (0..random.below(20_000)).map(|_| every[random.below(every.len())]).collect();
        let expected: u64 =
            tags.iter().filter_map(|tag| by_tag.get(tag)).map(|&it| u64::from(it)).sum();
        let packing = Packing::new(kind, &lanes).unwrap();
        assert_eq!(Simd::Avx512.run(Sum(&packing, &counts, bits, &tags)), expected, "{n} {bits}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn cells_of_the_widest_boards() {
    let available = Vec::from_iter(every_simd().filter(|it| it.simd().is_available()));
    (27..=32).for_each(|n| compare_cells(n, 2, &available));
}

/// These probe rows and columns have 7,240 placements, more than one run of the join can add up.
#[test]
#[ignore = "takes a minute"]
fn the_most_probes_do_not_overflow_a_lane() {
    let plan = Plan::new(&[u32::MAX; 32]);
    let (start_rows, start_columns, rest_rows) = (0x7C0E, 0xAAAA, 0x0FF0);
    let chunk = Chunk { start_rows: &[start_rows], start_columns, ..plan.chunk(0) };
    let start = [start_rows, start_columns];
    let expected = plain::value_of_rows(chunk.class, start, rest_rows, &Control::new()).unwrap();
    assert!(expected > 0);
    // Lanes have 16 bits under every instruction set, and the portable ones would take minutes.
    assert_eq!(Simd::best().run(Rows(chunk, &[rest_rows])), expected);
}

/// The saved checkpoints are of small boards, and the bands of large ones are narrower.
#[test]
fn large_boards_keep_their_chunks() {
    let chunks =
        [26, 27, 28, 29, 30, 31, 32].map(|n| Plan::new(&vec![u32::MAX >> (32 - n); n]).chunks());
    assert_eq!(chunks, [166832, 900348, 5021576, 5816070, 19406072, 26508047, 75161085]);
}

/// A checkpoint holds only chunks' numbers and values. If this fails, users' files would add up to a
/// wrong count: mend the plan, or give it a new `Split::VERSION` and keep the old one.
#[test]
fn a_chunks_number_keeps_its_cells_and_their_weights() {
    let mut digest = crc32fast::Hasher::new();
    for n in 4..=32 {
        let plan = Plan::new(&vec![u32::MAX >> (32 - n); n]);
        for number in (0..plan.chunks()).step_by(plan.chunks() as usize / 61 + 1) {
            let Chunk { class, start_rows, start_columns, .. } = plan.chunk(number);
            let rest_rows = class.rest_rows[number as usize % class.rest_rows.len()];
            let weights = class.fold.weights([start_rows[0], start_columns], rest_rows);
            let tie =
                class.fold.rest_key(class.rest_columns[number as usize % class.rest_columns.len()]);
            let cells = format!("{start_rows:?} {start_columns} {rest_rows} {weights:?} {tie}");
            digest.update(cells.as_bytes());
        }
    }
    assert_eq!(digest.finalize(), 0x639bad27);
}
