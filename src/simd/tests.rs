//! Each operation of each instruction set, against what it means for one lane.

use proptest::prelude::*;
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::{BitCounter, Isa, Kernel, MAX_LANES, Simd};
use crate::runtime::Random;

struct Operations([[u16; MAX_LANES]; 4], [u16; 16], u32);

impl Kernel for Operations {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Operations(inputs @ [a, b, ..], table, chosen) = self;
        let vectors @ [va, vb, ..] = inputs.map(|lanes| isa.read(&lanes));
        let assert_lanes = |name, vector, lane: &dyn Fn(usize) -> u16| {
            let expected: Vec<_> = (0..I::LANES).map(lane).collect();
            assert_eq!(isa.to_array(vector)[..I::LANES], expected, "{name}");
        };
        assert_lanes("splat", isa.splat(a[0]), &|_| a[0]);
        assert_lanes("and", isa.and(va, vb), &|i| a[i] & b[i]);
        assert_lanes("or", isa.or(va, vb), &|i| a[i] | b[i]);
        assert_lanes("without", isa.without(va, vb), &|i| a[i] & !b[i]);
        assert_lanes("add", isa.add(va, vb), &|i| a[i].wrapping_add(b[i]));
        assert_lanes("min", isa.min(va, vb), &|i| a[i].min(b[i]));
        assert_lanes("lowest", isa.lowest(va), &|i| a[i] & a[i].wrapping_neg());
        assert_lanes("without_lowest", isa.without_lowest(va), &|i| a[i] & a[i].wrapping_sub(1));
        assert_lanes("xor", isa.xor(va, vb), &|i| a[i] ^ b[i]);
        assert_lanes("excess", isa.excess(va, vb), &|i| a[i].saturating_sub(b[i]));
        assert_lanes("count_ones", isa.count_ones(va), &|i| a[i].count_ones() as u16);
        let distance = 1 + table[0] % 15;
        assert_lanes("shift_left", isa.shift_left(va, distance), &|i| a[i] << distance);
        assert_lanes("shift_right", isa.shift_right(va, distance), &|i| a[i] >> distance);
        let bits = a.map(|lane| 1 << (lane % 16));
        assert_lanes("spread", isa.spread(isa.read(&bits), distance), &|i| {
            bits[i] | bits[i] << distance | bits[i] >> distance
        });
        assert_lanes("nothing to spread", isa.spread(isa.splat(0), distance), &|_| 0);
        let mut counter = BitCounter::new(isa);
        (0..distance).for_each(|_| counter.add(vectors));
        assert_lanes("BitCounter", counter.total(), &|i| {
            inputs.iter().map(|lanes| distance * lanes[i].count_ones() as u16).sum()
        });

        let by_byte = |byte: &dyn Fn(usize) -> u8| u16::from_le_bytes([byte(0), byte(1)]);
        let of = |lane: u16, half: usize| lane.to_le_bytes()[half];
        let bytes: &[u8; 128] = bytemuck::cast_ref(inputs.last_chunk::<2>().unwrap());
        assert_lanes("add_bytes", isa.add_bytes(va), &|i| (a[i] & 255) + (a[i] >> 8));
        assert_lanes("look_up_bytes", isa.look_up_bytes(bytes, va), &|i| {
            by_byte(&|half| bytes[usize::from(of(a[i], half)) % 128])
        });
        let merged = isa.where_bytes_match([va, vb], vectors[2], vectors[3]);
        assert_lanes("where_bytes_match", merged, &|i| {
            by_byte(&|half| {
                of(inputs[if of(a[i], half) == of(b[i], half) { 2 } else { 3 }][i], half)
            })
        });

        let positions = isa.positions(isa.read(&bits));
        assert_lanes("look_up", isa.look_up(&table, positions), &|i| table[a[i] as usize % 16]);
        assert_lanes("no bit", isa.look_up(&[0; 16], isa.positions(isa.splat(0))), &|_| 0);

        let nonzero: u32 = (0..I::LANES).map(|i| u32::from(a[i] != 0) << i).sum();
        assert_eq!(isa.nonzero(va), nonzero);

        let chosen = chosen >> (MAX_LANES - I::LANES);
        let kept: Vec<_> = (0..I::LANES).filter(|i| chosen >> i & 1 == 1).map(|i| a[i]).collect();
        let mut packed = [0; MAX_LANES];
        // SAFETY: no vector has more than `MAX_LANES` lanes.
        unsafe { isa.store_chosen(packed.as_mut_ptr(), isa.choose(chosen), va) };
        assert_eq!(packed[..kept.len()], kept);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn operations_mean_the_same_everywhere(seed: u64, table: [u16; 16], chosen: u32) {
        // A strategy for each lane would overflow WebAssembly's stack.
        let mut random = Random::new(seed);
        let mut lane = |_| [0, u16::MAX, random.bits() as u16][random.below(3)];
        let inputs = [(); 4].map(|()| std::array::from_fn(&mut lane));
        for simd in Simd::tested() {
            simd.run(Operations(inputs, table, chosen));
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_takes_neon() {
    assert_eq!(Simd::best(), Simd::Neon);
}

#[test]
#[cfg(target_family = "wasm")]
fn a_browser_takes_simd128() {
    assert_eq!(Simd::best(), Simd::Simd128);
}
