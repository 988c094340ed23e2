//! 8 lanes in plain Rust, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use super::Isa;

type Vector = [u16; 8];

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Isa for Portable {
    const LANES: usize = 8;
    type Vector = Vector;
    /// Where each lane goes. A lane that is not chosen is overwritten by the next.
    type Choice = [usize; 8];
    type Positions = [usize; 8];

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Vector {
        [value; 8]
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn without(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & !b[i])
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn min(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i].min(b[i]))
    }

    #[inline(always)]
    fn count_ones(self, vectors: [Vector; 4]) -> Vector {
        from_fn(|i| vectors.iter().map(|vector| vector[i].count_ones() as u16).sum())
    }

    #[inline(always)]
    fn nonzero(self, a: Vector) -> u32 {
        (0..8).map(|i| u32::from(a[i] != 0) << i).sum()
    }

    #[inline(always)]
    fn choose(self, lanes: u32) -> [usize; 8] {
        let mut next = 0;
        from_fn(|i| {
            let place = next;
            next += lanes as usize >> i & 1;
            place
        })
    }

    #[inline(always)]
    unsafe fn store_chosen(self, to: *mut u16, choice: [usize; 8], a: Vector) {
        for (place, value) in choice.into_iter().zip(a) {
            // SAFETY: no lane moves up, so this is one of the 8 values the caller vouches for.
            unsafe { to.add(place).write(value) };
        }
    }

    #[inline(always)]
    fn positions(self, bits: Vector) -> [usize; 8] {
        bits.map(|bit| bit.trailing_zeros() as usize % 16)
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 16], positions: [usize; 8]) -> Vector {
        positions.map(|position| table[position])
    }
}
