//! 32 lanes, with an instruction each for compressing, counting bits and looking up.

use std::arch::x86_64::*;

use super::{Isa, intrinsics};

/// What [`Isa::spread`] makes of each bit, by the distance.
static SPREAD: [[u16; 16]; 16] = {
    let (mut table, mut i) = ([[0; 16]; 16], 0);
    while i < 256 {
        let (distance, bit) = (i / 16, 1u16 << (i % 16));
        table[distance][i % 16] = bit | (bit << distance) | (bit >> distance);
        i += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg");
        present.then_some(Avx512(()))
    }
}

impl Isa for Avx512 {
    const LANES: usize = 32;
    const COUNTS_BITS: bool = true;
    const LOOKS_UP_BYTES: bool = true;
    type Vector = __m512i;
    type Choice = u32;
    type Positions = __m512i;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg")]
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
        fn inside<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { inside(work) }
    }

    intrinsics! {
        fn splat(value: u16) -> __m512i { _mm512_set1_epi16(value as i16) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn nonzero(a: __m512i) -> u32 { _mm512_test_epi16_mask(a, a) }
        fn excess(a: __m512i, b: __m512i) -> __m512i { _mm512_subs_epu16(a, b) }
        fn shift_left(a: __m512i, bits: u16) -> __m512i { _mm512_sll_epi16(a, _mm_cvtsi32_si128(bits.into())) }
        fn shift_right(a: __m512i, bits: u16) -> __m512i { _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits.into())) }
        fn count_ones(a: __m512i) -> __m512i { _mm512_popcnt_epi16(a) }
        fn add_bytes(a: __m512i) -> __m512i { _mm512_maddubs_epi16(a, _mm512_set1_epi8(1)) }

        fn look_up_bytes(table: &[u8; 128], places: __m512i) -> __m512i {
            let halves = table.as_ptr().cast::<__m512i>();
            _mm512_permutex2var_epi8(_mm512_loadu_si512(halves), places, _mm512_loadu_si512(halves.add(1)))
        }

        fn where_bytes_match(keys: [__m512i; 2], new: __m512i, old: __m512i) -> __m512i {
            _mm512_mask_mov_epi8(old, _mm512_cmpeq_epi8_mask(keys[0], keys[1]), new)
        }

        fn positions(bits: __m512i) -> __m512i {
            _mm512_popcnt_epi16(_mm512_sub_epi16(bits, _mm512_set1_epi16(1)))
        }

        fn look_up(table: &[u16; 16], positions: __m512i) -> __m512i {
            let table = _mm512_zextsi256_si512(_mm256_loadu_si256(table.as_ptr().cast()));
            _mm512_permutexvar_epi16(positions, table)
        }
    }

    #[inline(always)]
    fn spread(self, bits: __m512i, distance: u16) -> __m512i {
        self.look_up(&SPREAD[usize::from(distance % 16)], self.positions(bits))
    }

    #[inline(always)]
    fn choose(self, lanes: u32) -> u32 {
        lanes
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, choice: u32, a: __m512i) {
        // Compressing straight to memory is microcoded on Zen 4, and the zeroing form waits for
        // the register's last value on Zen 4 and 5.
        // SAFETY: `self` proves the instructions, and the caller the memory.
        unsafe { _mm512_storeu_si512(to.cast(), _mm512_mask_compress_epi16(a, choice, a)) }
    }
}
