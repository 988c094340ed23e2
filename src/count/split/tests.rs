//! Single cells of large boards against plain backtracking, where no whole count is in reach.

use std::collections::HashMap;

use super::kernel::Worker;
use super::plan::{Chunk, Plan};
use super::quarter::{Lines, Quarter};
use super::sliced::SlicedCache;
use crate::board::ones;
use crate::control::Control;
use crate::random::Random;
use crate::simd::{Isa, Kernel};
use crate::testing::every_simd;

/// The placements of one colour, by the columns that its second quarter uses. The first quarter
/// is held to `columns`.
fn tally(quarters: [(&Quarter, Lines); 2], columns: Lines) -> HashMap<Lines, u128> {
    fn place(rows: &[(usize, usize, u32)], used: [u64; 3], found: &mut impl FnMut(u64)) {
        let Some((&(row, n, allowed), rows)) = rows.split_first() else { return found(used[0]) };
        let attacked = used[0] | used[1] >> row | used[2] >> (n - 1 - row);
        for column in ones(allowed & !attacked as u32) {
            let queen = 1 << column;
            place(
                rows,
                [used[0] | queen, used[1] | queen << row, used[2] | queen << (n - 1 - row)],
                found,
            );
        }
    }
    let mut rows = Vec::new();
    for ((quarter, lines), columns) in
        quarters.into_iter().zip([columns, quarters[1].0.all_columns])
    {
        let allowed = ones(columns).map(|i| 1 << (2 * i + quarter.parities[1])).sum();
        rows.extend(ones(lines).map(|i| (2 * i + quarter.parities[0], quarter.n, allowed)));
    }
    let mut by_columns: HashMap<u64, u128> = HashMap::new();
    place(&rows, [0; 3], &mut |columns| *by_columns.entry(columns).or_default() += 1);
    let second = |all: u64| {
        (0..16).map(|i| ((all >> (2 * i + quarters[1].0.parities[1]) & 1) as Lines) << i).sum()
    };
    by_columns.into_iter().map(|(columns, count)| (second(columns), count)).collect()
}

fn plain_value(chunk: &Chunk, rest_rows: Lines) -> u128 {
    let (class, start) = (chunk.class, [chunk.start_rows[0], chunk.start_columns]);
    let more = tally([(&class.start, start[0]), (&class.rest, rest_rows)], start[1]);
    let fewer = tally(
        [
            (&class.probe, class.probe.all_rows ^ rest_rows),
            (&class.sliced, class.sliced.all_rows ^ start[0]),
        ],
        class.probe.all_columns ^ start[1],
    );
    let cell = |(&columns, count): (&Lines, &u128)| {
        let weight = class.fold.weight(start, rest_rows, class.fold.rank(start[0], columns));
        count * fewer.get(&(class.sliced.all_columns ^ columns)).unwrap_or(&0) * u128::from(weight)
    };
    more.iter().map(cell).sum()
}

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
fn compare_cells(n: usize, samples: usize) {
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
        let expected: u128 = sets.iter().map(|&set| plain_value(&chunk, set)).sum();
        for control in every_simd() {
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
    (17..=26).for_each(|n| compare_cells(n, 3));
}

#[test]
#[ignore = "takes a minute"]
fn cells_of_the_widest_boards() {
    (27..=32).for_each(|n| compare_cells(n, 2));
}
