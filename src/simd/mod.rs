//! Instruction sets.

use std::fmt;

/// An instruction set for the vector kernels. The choice never changes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// x86-64 with AVX-512, VBMI2 and BITALG included: Ice Lake, Zen 4 and later.
    Avx512,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// Plain Rust, for any processor.
    Portable,
}

impl Simd {
    /// The instruction sets that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        [Simd::Portable].into_iter()
    }

    /// The fastest instruction set that this processor can run.
    pub fn best() -> Simd {
        Self::available().next().unwrap_or(Simd::Portable)
    }

    pub(crate) fn is_available(self) -> bool {
        true
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Simd::Avx512 => "avx512",
            Simd::Avx2 => "avx2",
            Simd::Neon => "neon",
            Simd::Portable => "portable",
        })
    }
}
