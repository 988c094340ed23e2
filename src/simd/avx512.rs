//! 32 lanes, with an instruction each for compressing, counting bits and looking up.

use std::arch::x86_64::*;

use super::{Isa, intrinsics};

#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512bitalg");
        present.then_some(Avx512(()))
    }
}

impl Isa for Avx512 {
    const LANES: usize = 32;
    type Vector = __m512i;
    type Choice = u32;
    type Positions = __m512i;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512bitalg")]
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
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn nonzero(a: __m512i) -> u32 { _mm512_test_epi16_mask(a, a) }

        fn count_ones(vectors: [__m512i; 4]) -> __m512i {
            let [a, b, c, d] = vectors;
            _mm512_add_epi16(
                _mm512_add_epi16(_mm512_popcnt_epi16(a), _mm512_popcnt_epi16(b)),
                _mm512_add_epi16(_mm512_popcnt_epi16(c), _mm512_popcnt_epi16(d)),
            )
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
