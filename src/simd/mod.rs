//! One small vector trait, its five implementations, and the search frontier built on it.
//!
//! Every kernel is written once over [`Isa`], in 16-bit lanes. A value of an `Isa` type can only
//! be made on a processor that has its instructions, so holding one is the proof that makes its
//! methods safe.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bit_counter;
mod frontier;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod shuffles;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

use crate::error::choices;
pub(crate) use bit_counter::BitCounter;
pub(crate) use frontier::{Frontier, States, with_rows};

/// An instruction set for the vector kernels. The choice never changes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// x86-64 with AVX-512, VBMI, VBMI2 and BITALG included: Ice Lake, Zen 4 and later.
    Avx512,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// Plain Rust, for any processor.
    Portable,
    /// WebAssembly, in a build with the target feature `simd128`.
    Simd128,
}

impl Simd {
    /// The instruction sets that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        Self::all().filter(|simd| simd.is_available())
    }

    /// The fastest instruction set that this processor can run.
    pub fn best() -> Simd {
        Self::available().next().unwrap_or(Simd::Portable)
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::Avx512::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Avx2::detect().is_some(),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => neon::Neon::detect().is_some(),
            Simd::Simd128 => cfg!(target_feature = "simd128"),
            other => other == Simd::Portable,
        }
    }

    /// Those that tests run. AVX-512 is always among them: where the processor lacks it, as many
    /// portable lanes stand in, so that every machine tries the kernels at their widest.
    #[cfg(test)]
    pub(crate) fn tested() -> impl Iterator<Item = Simd> {
        Self::all().filter(|&simd| simd == Simd::Avx512 || simd.is_available())
    }

    /// Runs `kernel` on this instruction set, which must be available.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        const CHECKED: &str = "a Control only holds an instruction set that is available";
        match self {
            #[cfg(test)]
            Simd::Avx512 if !self.is_available() => kernel.run(portable::Portable::<MAX_LANES>),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => kernel.run(avx512::Avx512::detect().expect(CHECKED)),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => kernel.run(avx2::Avx2::detect().expect(CHECKED)),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => kernel.run(neon::Neon::detect().expect(CHECKED)),
            #[cfg(target_feature = "simd128")]
            Simd::Simd128 => kernel.run(simd128::Simd128),
            other => {
                assert_eq!(other, Simd::Portable, "{CHECKED}");
                kernel.run(portable::Portable::<8>)
            }
        }
    }
}

choices!(Simd, "an instruction set":
    Avx512 = "avx512", Avx2 = "avx2", Neon = "neon", Simd128 = "simd128", Portable = "portable"
);

/// Work that is generic over the instruction set: a closure with a type parameter.
pub(crate) trait Kernel {
    type Output;
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 32;

/// A slice of `values` that has this length and starts on a cache line. Its contents are left over
/// from earlier uses.
pub(crate) fn aligned<T: Copy + Default>(values: &mut Vec<T>, len: usize) -> &mut [T] {
    const LINE: usize = 64;
    if values.len() < len + LINE {
        // Growing would copy the old values, and hold twice the memory meanwhile.
        *values = Vec::new();
        values.resize(len + LINE, T::default());
    }
    let start = values.as_ptr().addr().wrapping_neg() % LINE / size_of::<T>();
    &mut values[start..][..len]
}

/// The operations on vectors of 16-bit lanes that the kernels need.
pub(crate) trait Isa: Copy + Send + Sync + 'static {
    const LANES: usize;
    /// Whether [`Isa::count_ones`] is as cheap as an addition.
    const COUNTS_BITS: bool = false;
    /// Whether [`Isa::look_up_bytes`] is one instruction, on vectors of [`MAX_LANES`].
    const LOOKS_UP_BYTES: bool = false;
    type Vector: Copy + Send + Sync;
    /// A choice of lanes, ready for [`Isa::store_chosen`].
    type Choice: Copy;
    /// A bit's position in each lane, ready for [`Isa::look_up`].
    type Positions: Copy;

    /// Runs `work` with the instructions enabled. Mark the closure `#[inline(always)]`, or it is
    /// compiled without them and every operation becomes a call.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;

    fn splat(self, value: u16) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps round.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a - b`, or zero if that would be negative.
    fn excess(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// By fewer than 16 bits, as is [`Isa::shift_right`].
    fn shift_left(self, a: Self::Vector, bits: u16) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u16) -> Self::Vector;
    /// The number of set bits in each lane.
    fn count_ones(self, a: Self::Vector) -> Self::Vector;

    /// Bit i is set if lane i is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;
    /// The lanes whose bits are set in `lanes`.
    fn choose(self, lanes: u32) -> Self::Choice;
    /// Packs the chosen lanes at `to`, in order. What follows them is undefined.
    ///
    /// # Safety
    /// `to` is valid for writing [`Isa::LANES`] values.
    unsafe fn store_chosen(self, to: *mut u16, choice: Self::Choice, a: Self::Vector);

    /// The position of each lane's only set bit.
    fn positions(self, bits: Self::Vector) -> Self::Positions;
    /// The entry at each lane's position. A lane that had no bit gets some entry, or zero.
    fn look_up(self, table: &[u16; 16], positions: Self::Positions) -> Self::Vector;

    /// # Safety
    /// `from` is valid for reading [`Isa::LANES`] values.
    #[inline(always)]
    unsafe fn load(self, from: *const u16) -> Self::Vector {
        // SAFETY: a vector is `LANES` plain integers, and the caller vouches for the memory.
        unsafe { from.cast::<Self::Vector>().read_unaligned() }
    }

    /// The first [`Isa::LANES`] values of a slice.
    #[inline(always)]
    fn read(self, from: &[u16]) -> Self::Vector {
        // SAFETY: the slicing checks the length.
        unsafe { self.load(from[..Self::LANES].as_ptr()) }
    }

    /// Vectors as their lanes.
    #[inline(always)]
    fn lanes(vectors: &[Self::Vector]) -> &[u16] {
        // SAFETY: a vector is `LANES` plain integers, and is aligned at least as they are.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::LANES) }
    }

    /// The lanes of `a`, then zeros.
    #[inline(always)]
    fn to_array(self, a: Self::Vector) -> [u16; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        // SAFETY: no vector has more than `MAX_LANES` lanes.
        unsafe { lanes.as_mut_ptr().cast::<Self::Vector>().write_unaligned(a) };
        lanes
    }

    /// Each lane's only set bit, and those that are `distance` to either side: from 1 to 15.
    /// A lane that has no bit gets none.
    #[inline(always)]
    fn spread(self, bits: Self::Vector, distance: u16) -> Self::Vector {
        self.or(bits, self.or(self.shift_left(bits, distance), self.shift_right(bits, distance)))
    }

    /// The sum of each lane's two bytes.
    #[inline(always)]
    fn add_bytes(self, a: Self::Vector) -> Self::Vector {
        self.add(self.and(a, self.splat(0xFF)), self.shift_right(a, 8))
    }

    /// For each byte of `places`, the entry at its low seven bits.
    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 128], places: Self::Vector) -> Self::Vector {
        let entries = |lane: u16| lane.to_ne_bytes().map(|place| table[usize::from(place % 128)]);
        self.read(&self.to_array(places).map(|lane| u16::from_ne_bytes(entries(lane))))
    }

    /// The bytes of `new` where the two `keys` have the same, and elsewhere those of `old`.
    #[inline(always)]
    fn where_bytes_match(
        self,
        keys: [Self::Vector; 2],
        new: Self::Vector,
        old: Self::Vector,
    ) -> Self::Vector {
        let if_zero =
            |lane: u16| lane.to_ne_bytes().map(|byte| if byte == 0 { u8::MAX } else { 0 });
        let differences = self.to_array(self.xor(keys[0], keys[1]));
        let same = self.read(&differences.map(|lane| u16::from_ne_bytes(if_zero(lane))));
        self.or(self.and(new, same), self.without(old, same))
    }

    /// Each lane without its lowest set bit.
    #[inline(always)]
    fn without_lowest(self, a: Self::Vector) -> Self::Vector {
        self.and(a, self.add(a, self.splat(u16::MAX)))
    }

    /// Each lane's lowest set bit.
    #[inline(always)]
    fn lowest(self, a: Self::Vector) -> Self::Vector {
        self.without(a, self.add(a, self.splat(u16::MAX)))
    }
}

/// Defines methods of an [`Isa`] that are a few intrinsics each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($arg:ident: $type:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($arg: $type),*) -> $output {
            // SAFETY: `self` proves that the processor has the instructions, and the only
            // memory read is a whole table behind a reference.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use intrinsics;
