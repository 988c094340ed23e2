//! 8 lanes, on 64-bit Arm. Table lookups do the compressing.

use std::arch::aarch64::*;

use super::shuffles::PACK;
use super::{Isa, intrinsics};

const LANE_BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

#[derive(Clone, Copy)]
pub(super) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Neon(()))
    }
}

impl Isa for Neon {
    const LANES: usize = 8;
    const COUNTS_BITS: bool = true;
    type Vector = uint16x8_t;
    type Choice = uint8x16_t;
    type Positions = uint8x16_t;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    intrinsics! {
        fn splat(value: u16) -> uint16x8_t { vdupq_n_u16(value) }
        fn and(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vandq_u16(a, b) }
        fn or(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vorrq_u16(a, b) }
        fn xor(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { veorq_u16(a, b) }
        fn without(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vbicq_u16(a, b) }
        fn add(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vaddq_u16(a, b) }
        fn min(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vminq_u16(a, b) }
        fn choose(lanes: u32) -> uint8x16_t { vld1q_u8(PACK[lanes as usize & 255].as_ptr()) }
        fn excess(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vqsubq_u16(a, b) }
        fn shift_left(a: uint16x8_t, bits: u16) -> uint16x8_t { vshlq_u16(a, vdupq_n_s16(bits as i16)) }
        fn shift_right(a: uint16x8_t, bits: u16) -> uint16x8_t { vshlq_u16(a, vdupq_n_s16(-(bits as i16))) }
        fn count_ones(a: uint16x8_t) -> uint16x8_t { vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(a))) }

        fn nonzero(a: uint16x8_t) -> u32 {
            vaddvq_u16(vandq_u16(vtstq_u16(a, a), vld1q_u16(LANE_BITS.as_ptr()))).into()
        }

        fn positions(bits: uint16x8_t) -> uint8x16_t {
            // Position 15 is bytes 30 and 31 of the table, and each leading zero is two less.
            vreinterpretq_u8_u16(vmlsq_n_u16(vdupq_n_u16(0x1F1E), vclzq_u16(bits), 0x0202))
        }

        fn look_up(table: &[u16; 16], positions: uint8x16_t) -> uint16x8_t {
            vreinterpretq_u16_u8(vqtbl2q_u8(vld1q_u8_x2(table.as_ptr().cast()), positions))
        }
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, choice: uint8x16_t, a: uint16x8_t) {
        // SAFETY: `self` proves the instructions, and the caller the memory.
        unsafe { vst1q_u8(to.cast(), vqtbl1q_u8(vreinterpretq_u8_u16(a), choice)) }
    }
}
