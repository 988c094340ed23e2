//! Knuth's estimator. A probe places a random safe queen in each row. The product of its numbers
//! of choices, which is 0 at a dead end, is on average the number of solutions.

use std::sync::Mutex;

use crate::control::Control;
use crate::error::Result;
use crate::random::Random;
use crate::threads::{self, lock};

/// Probes run side by side and without branches, so that none waits for its own last step.
const ABREAST: usize = 8;

/// The probes of one task.
const BATCH: usize = 1 << 12;

/// Fewer probes could miss every solution of a large board, and so look exact.
const FEWEST: f64 = 65_536.0;

/// The mean of many probes lies within this many standard errors 95 times in 100.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Default)]
pub(super) struct Probes {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Probes {
    pub(super) fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// Half the width of the 95% interval.
    pub(super) fn error(&self) -> f64 {
        let variance = (self.squares / self.count - self.mean().powi(2)).max(0.0);
        Z * (variance / self.count).sqrt()
    }
}

/// Probes the open board in batches, until the sums so far are enough.
pub(super) fn probe(
    n: usize,
    seed: u64,
    control: &Control,
    is_enough: impl Fn(&Probes) -> bool + Sync,
) -> Result<Probes> {
    let (probes, mut seeds) = (Mutex::new(Probes::default()), Random::new(seed));
    let next_seed = || {
        let so_far = *lock(&probes);
        (so_far.count < FEWEST || !is_enough(&so_far)).then(|| seeds.bits())
    };
    threads::sum(control, std::iter::from_fn(next_seed), || {
        |seed| {
            let (mut random, mut sum, mut squares) = (Random::new(seed), 0.0, 0.0);
            for product in (0..BATCH / ABREAST).flat_map(|_| products(n, &mut random)) {
                (sum, squares) = (sum + product, squares + product * product);
            }
            let probes = &mut *lock(&probes);
            probes.count += BATCH as f64;
            probes.sum += sum;
            probes.squares += squares;
            Ok(0)
        }
    })?;
    Ok(*lock(&probes))
}

fn products(n: usize, random: &mut Random) -> [f64; ABREAST] {
    let mut attacks = [[!(((1u64 << n) - 1) as u32), 0, 0]; ABREAST];
    let mut products = [1.0; ABREAST];
    for _ in 0..n {
        let draws: [u32; ABREAST] = bytemuck::cast([(); ABREAST / 2].map(|()| random.bits()));
        for (([columns, rising, falling], product), draw) in
            attacks.iter_mut().zip(&mut products).zip(draws)
        {
            let (queen, choices) = pick(!(*columns | *rising | *falling), draw);
            *product *= f64::from(choices);
            (*columns, *rising, *falling) =
                (*columns | queen, (*rising | queen) >> 1, (*falling | queen) << 1);
        }
    }
    products
}

/// For each byte, the positions of its set bits.
static POSITIONS: [[u8; 8]; 256] = {
    let (mut table, mut i) = ([[0; 8]; 256], 0);
    while i < 256 * 8 {
        let (byte, bit) = (i / 8, i % 8);
        if (byte >> bit) & 1 == 1 {
            table[byte][usize::count_ones(byte & ((1 << bit) - 1)) as usize] = bit as u8;
        }
        i += 1;
    }
    table
};

/// The set bit of `open` that lies `draw` / 2^32 of the way through them, and their number.
/// With none, the bit is arbitrary.
#[inline]
fn pick(open: u32, draw: u32) -> (u32, u32) {
    let pairs = open - ((open >> 1) & 0x5555_5555);
    let nibbles = (pairs & 0x3333_3333) + ((pairs >> 2) & 0x3333_3333);
    // Each byte holds the number of bits in it and in the bytes below.
    let up_to = ((nibbles + (nibbles >> 4)) & 0x0F0F_0F0F).wrapping_mul(0x0101_0101);
    let choices = up_to >> 24;
    let nth = ((u64::from(draw) * u64::from(choices)) >> 32) as u32;
    let passed = (((nth * 0x0001_0101) | 0x0080_8080) - (up_to & 0x00FF_FFFF)) & 0x0080_8080;
    let shift = ((passed >> 4).wrapping_mul(0x0101_0101) >> 24) % 32;
    let within = nth - (((up_to << 8) >> shift) & 255);
    let position = POSITIONS[(open >> shift) as usize % 256][within as usize % 8];
    (1 << (shift + u32::from(position)), choices)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn picking_agrees_with_walking_the_bits(a: u32, b: u32, thin: bool, draw: u32) {
        let open = if thin { a & b & a.rotate_left(7) } else { a | 1 };
        let nth = (u64::from(draw) * u64::from(open.count_ones())) >> 32;
        let expected = crate::board::ones(open).nth(nth as usize).map(|position| 1 << position);
        let (bit, choices) = pick(open, draw);
        proptest::prop_assert_eq!((expected.unwrap_or(bit), open.count_ones()), (bit, choices));
    }
}
