//! 8 lanes, in WebAssembly. Byte swizzles do the compressing and the looking up.

use std::arch::wasm32::*;

use super::Isa;
use super::shuffles::{DE_BRUIJN, OFFSETS, PACK};

/// WebAssembly cannot ask for its features as it runs, so this exists only in a build that has them.
#[derive(Clone, Copy)]
pub(super) struct Simd128;

#[inline(always)]
fn vector(bytes: &[u8; 16]) -> v128 {
    // SAFETY: there are 16 bytes, and the load needs no alignment.
    unsafe { v128_load(bytes.as_ptr().cast()) }
}

impl Isa for Simd128 {
    const LANES: usize = 8;
    type Vector = v128;
    type Choice = v128;
    /// Swizzles for the table's low and high half. Each gives zero in the other's lanes.
    type Positions = [v128; 2];

    /// A browser optimises each busy function in the background, and is done sooner with small ones.
    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> v128 {
        u16x8_splat(value)
    }

    #[inline(always)]
    fn and(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn or(self, a: v128, b: v128) -> v128 {
        v128_or(a, b)
    }

    #[inline(always)]
    fn without(self, a: v128, b: v128) -> v128 {
        v128_andnot(a, b)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        u16x8_add(a, b)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        u16x8_min(a, b)
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn excess(self, a: v128, b: v128) -> v128 {
        u16x8_sub_sat(a, b)
    }

    #[inline(always)]
    fn shift_left(self, a: v128, bits: u16) -> v128 {
        u16x8_shl(a, bits.into())
    }

    #[inline(always)]
    fn shift_right(self, a: v128, bits: u16) -> v128 {
        u16x8_shr(a, bits.into())
    }

    #[inline(always)]
    fn count_ones(self, a: v128) -> v128 {
        u16x8_extadd_pairwise_u8x16(u8x16_popcnt(a))
    }

    #[inline(always)]
    fn nonzero(self, a: v128) -> u32 {
        u32::from(u16x8_bitmask(u16x8_eq(a, u16x8_splat(0)))) ^ 0xFF
    }

    #[inline(always)]
    fn choose(self, lanes: u32) -> v128 {
        vector(&PACK[lanes as usize & 255])
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, choice: v128, a: v128) {
        // SAFETY: the caller vouches for the memory, and the store needs no alignment.
        unsafe { v128_store(to.cast(), u8x16_swizzle(a, choice)) }
    }

    #[inline(always)]
    fn positions(self, bits: v128) -> [v128; 2] {
        let top = u16x8_shr(u16x8_mul(bits, u16x8_splat(DE_BRUIJN)), 12);
        let offsets = u8x16_swizzle(vector(&OFFSETS), u16x8_mul(top, u16x8_splat(0x0101)));
        let bytes = v128_or(offsets, u16x8_splat(0x0100));
        // A swizzle gives zero where the index is 16 or more.
        [bytes, v128_xor(bytes, u8x16_splat(16))]
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16], positions: [v128; 2]) -> v128 {
        let [low, high]: &[[u8; 16]; 2] = bytemuck::cast_ref(table);
        v128_or(u8x16_swizzle(vector(low), positions[0]), u8x16_swizzle(vector(high), positions[1]))
    }
}
