//! `N` lanes in plain Rust, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use super::{Isa, MAX_LANES};

#[derive(Clone, Copy)]
pub(super) struct Portable<const N: usize>;

impl<const N: usize> Isa for Portable<N> {
    const LANES: usize = N;
    // The widest stands in for AVX-512 in tests, so it takes the same paths.
    const COUNTS_BITS: bool = N == MAX_LANES;
    const LOOKS_UP_BYTES: bool = N == MAX_LANES;
    type Vector = [u16; N];
    /// Where each lane goes. A lane that is not chosen is overwritten by the next.
    type Choice = [usize; N];
    type Positions = [usize; N];

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> [u16; N] {
        [value; N]
    }

    #[inline(always)]
    fn and(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn without(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i] & !b[i])
    }

    #[inline(always)]
    fn add(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn min(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i].min(b[i]))
    }

    #[inline(always)]
    fn xor(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn excess(self, a: [u16; N], b: [u16; N]) -> [u16; N] {
        from_fn(|i| a[i].saturating_sub(b[i]))
    }

    #[inline(always)]
    fn shift_left(self, a: [u16; N], bits: u16) -> [u16; N] {
        a.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, a: [u16; N], bits: u16) -> [u16; N] {
        a.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn count_ones(self, a: [u16; N]) -> [u16; N] {
        a.map(|lane| lane.count_ones() as u16)
    }

    #[inline(always)]
    fn nonzero(self, a: [u16; N]) -> u32 {
        (0..N).map(|i| u32::from(a[i] != 0) << i).sum()
    }

    #[inline(always)]
    fn choose(self, lanes: u32) -> [usize; N] {
        let mut next = 0;
        from_fn(|i| {
            let place = next;
            next += lanes as usize >> i & 1;
            place
        })
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, choice: [usize; N], a: [u16; N]) {
        for (place, value) in choice.into_iter().zip(a) {
            // SAFETY: no lane moves up, so this is one of the `N` values the caller vouches for.
            unsafe { to.add(place).write(value) };
        }
    }

    #[inline(always)]
    fn positions(self, bits: [u16; N]) -> [usize; N] {
        bits.map(|bit| bit.trailing_zeros() as usize % 16)
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16], positions: [usize; N]) -> [u16; N] {
        positions.map(|position| table[position])
    }
}
