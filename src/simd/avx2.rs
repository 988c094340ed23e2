//! 16 lanes. Byte shuffles stand in for compressing, counting bits and looking up.

use std::arch::x86_64::*;

use super::shuffles::{DE_BRUIJN, OFFSETS, PACK};
use super::{Isa, intrinsics};

const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(table: &[u8; 16], indices: __m256i) -> __m256i {
    // SAFETY: the table is 16 bytes long.
    let table = unsafe { _mm_loadu_si128(table.as_ptr().cast()) };
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), indices)
}

impl Isa for Avx2 {
    const LANES: usize = 16;
    type Vector = __m256i;
    /// The shuffle that packs each half, and how many lanes the low half keeps.
    type Choice = (__m256i, usize);
    /// Shuffles for the table's low and high half. Each gives zero in the other's lanes.
    type Positions = [__m256i; 2];

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn inside<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { inside(work) }
    }

    intrinsics! {
        fn splat(value: u16) -> __m256i { _mm256_set1_epi16(value as i16) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi16(a, b) }
        fn min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu16(a, b) }
        fn excess(a: __m256i, b: __m256i) -> __m256i { _mm256_subs_epu16(a, b) }
        fn shift_left(a: __m256i, bits: u16) -> __m256i { _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits.into())) }
        fn shift_right(a: __m256i, bits: u16) -> __m256i { _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits.into())) }

        fn count_ones(a: __m256i) -> __m256i {
            let nibble = _mm256_set1_epi8(15);
            let low = shuffle(&NIBBLE_ONES, _mm256_and_si256(a, nibble));
            let high = shuffle(&NIBBLE_ONES, _mm256_and_si256(_mm256_srli_epi16(a, 4), nibble));
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        }

        fn nonzero(a: __m256i) -> u32 {
            let zero = _mm256_cmpeq_epi16(a, _mm256_setzero_si256());
            let halves = (_mm256_castsi256_si128(zero), _mm256_extracti128_si256(zero, 1));
            _mm_movemask_epi8(_mm_packs_epi16(halves.0, halves.1)) as u32 ^ 0xFFFF
        }

        fn choose(lanes: u32) -> Self::Choice {
            let (low, high) = (lanes as usize & 255, lanes as usize >> 8 & 255);
            let pack = _mm256_loadu2_m128i(PACK[high].as_ptr().cast(), PACK[low].as_ptr().cast());
            (pack, low.count_ones() as usize)
        }

        fn positions(bits: __m256i) -> Self::Positions {
            let product = _mm256_mullo_epi16(bits, _mm256_set1_epi16(DE_BRUIJN as i16));
            let in_both_bytes =
                _mm256_mullo_epi16(_mm256_srli_epi16(product, 12), _mm256_set1_epi16(0x0101));
            let bytes = _mm256_or_si256(shuffle(&OFFSETS, in_both_bytes), _mm256_set1_epi16(0x0100));
            // A shuffle gives zero where the index has its top bit set.
            [
                _mm256_add_epi8(bytes, _mm256_set1_epi8(0x70)),
                _mm256_sub_epi8(bytes, _mm256_set1_epi8(0x10)),
            ]
        }

        fn look_up(table: &[u16; 16], positions: Self::Positions) -> __m256i {
            let [low, high] = &*table.as_ptr().cast::<[[u8; 16]; 2]>();
            _mm256_or_si256(shuffle(low, positions[0]), shuffle(high, positions[1]))
        }
    }

    #[inline(always)]
    fn spread(self, bits: __m256i, distance: u16) -> __m256i {
        // SAFETY: `self` proves the instructions.
        let and_left = unsafe { _mm256_mullo_epi16(bits, self.splat(1 | 1 << distance)) };
        self.or(and_left, self.shift_right(bits, distance))
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, (pack, low): Self::Choice, a: __m256i) {
        // SAFETY: `self` proves the instructions. `low` is at most 8, so both stores stay within
        // the 16 values that the caller vouches for.
        unsafe {
            let packed = _mm256_shuffle_epi8(a, pack);
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(to.add(low).cast(), _mm256_extracti128_si256(packed, 1));
        }
    }
}
