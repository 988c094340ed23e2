//! Counts the set bits in each lane of many vectors.
//!
//! Where no instruction counts them, carry-save adders (Harley and Seal) first sum the vectors bit
//! by bit, so that only one vector in four has to be counted.

use super::Isa;

pub(crate) struct BitCounter<I: Isa> {
    isa: I,
    /// The two lowest digits of the sum at each bit.
    ones: I::Vector,
    twos: I::Vector,
    /// What has been counted: every bit, or else the carries out of `twos`.
    counted: I::Vector,
}

impl<I: Isa> BitCounter<I> {
    #[inline(always)]
    pub(crate) fn new(isa: I) -> Self {
        let zero = isa.splat(0);
        BitCounter { isa, ones: zero, twos: zero, counted: zero }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, [a, b, c, d]: [I::Vector; 4]) {
        let isa = self.isa;
        let counted = if I::COUNTS_BITS {
            let first = isa.add(isa.count_ones(a), isa.count_ones(b));
            isa.add(first, isa.add(isa.count_ones(c), isa.count_ones(d)))
        } else {
            let twos = [carry(isa, &mut self.ones, [a, b]), carry(isa, &mut self.ones, [c, d])];
            isa.count_ones(carry(isa, &mut self.twos, twos))
        };
        self.counted = isa.add(self.counted, counted);
    }

    /// The number of set bits so far in each lane, modulo 65,536.
    #[inline(always)]
    pub(crate) fn total(&self) -> I::Vector {
        let (isa, mut total) = (self.isa, self.counted);
        if !I::COUNTS_BITS {
            for digit in [self.twos, self.ones] {
                total = isa.add(isa.add(total, total), isa.count_ones(digit));
            }
        }
        total
    }
}

/// Adds two bits to each bit of `sum`, and returns the carries.
#[inline(always)]
fn carry<I: Isa>(isa: I, sum: &mut I::Vector, [a, b]: [I::Vector; 2]) -> I::Vector {
    let either = isa.xor(a, b);
    let carries = isa.or(isa.and(a, b), isa.and(*sum, either));
    *sum = isa.xor(*sum, either);
    carries
}
