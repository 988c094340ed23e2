//! One level of a breadth-first search over at most 16 columns, a vector of states at a time.
//!
//! A state is a lane. It has a 16-bit value in each of several arrays:
//!
//! ```text
//!            lane 0   lane 1   lane 2   lane 3
//! choices    010110   000001   010100   010000    the newest queen stands on the lowest bit
//! tag          ..       ..       ..       ..      the caller's: columns so far, or the parent
//! open(0)    101001   110010   101001   101001    the open columns of each row still to come
//! open(1)    001011   011100   001011   001011
//! ```
//!
//! Lanes 2 and 3 are copies of lane 0 with one more choice struck out each. That is how a level
//! grows: [`Frontier::select`] takes the states that have a choice from the level before. Then
//! [`Frontier::fan_out`] appends every state with a second choice again without its first, and
//! treats the copies likewise when their turn comes. Every vector is full, and no branch depends on
//! how many children a state has. The caller applies the newest queen's attacks in either step.

use std::ops::Range;

use super::{Isa, MAX_LANES};

const CHOICES: usize = 0;
const TAG: usize = 1;
const OPEN: usize = 2;

/// A vector of states that have `ROWS` rows to come.
#[derive(Clone, Copy)]
pub(crate) struct States<I: Isa, const ROWS: usize> {
    pub(crate) choices: I::Vector,
    pub(crate) tag: I::Vector,
    pub(crate) open: [I::Vector; ROWS],
}

/// Calls a function with the number of rows to come as a constant, from 0 to 15. Its loops then
/// unroll, and a state stays in registers.
macro_rules! with_rows {
    ($rows:expr, $name:ident => $call:expr) => {
        $crate::simd::with_rows!($rows, $name => $call, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($rows:expr, $name:ident => $call:expr, $($count:literal)*) => {
        match $rows {
            $($count => {
                const $name: usize = $count;
                $call
            })*
            _ => unreachable!("a search has at most 16 rows"),
        }
    };
}
pub(crate) use with_rows;

/// Room for `CAPACITY` states. With that a constant, all arrays are addressed from one register.
pub(crate) struct Frontier<const CAPACITY: usize> {
    values: Vec<u16>,
    /// Where the first array starts in `values`: on a cache line.
    start: usize,
    rows: usize,
    len: usize,
}

impl<const CAPACITY: usize> Frontier<CAPACITY> {
    /// Slack for whole vectors past the end, and an odd number of cache lines so that the arrays do
    /// not compete for the same cache sets.
    const STRIDE: usize = ((CAPACITY.div_ceil(MAX_LANES) + 2) | 1) * MAX_LANES;

    /// For states with up to `rows` rows to come. Memory is touched only as it is used.
    pub(crate) fn new(rows: usize) -> Self {
        let values = vec![0; (OPEN + rows) * Self::STRIDE + MAX_LANES];
        let start = values.as_ptr().addr().wrapping_neg() % (2 * MAX_LANES) / 2;
        Frontier { values, start, rows, len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds states that have no queen yet. The caller fills in their open columns, a row at a time.
    #[inline(always)]
    pub(crate) fn add_roots(&mut self, count: usize, tag: u16) -> impl Iterator<Item = &mut [u16]> {
        let added = self.len..self.len + count;
        assert!(added.end <= CAPACITY);
        self.len = added.end;
        let arrays = self.values[self.start..].chunks_exact_mut(Self::STRIDE);
        let mut arrays = arrays.map(move |array| &mut array[added.clone()]);
        for (value, array) in [0, tag].into_iter().zip(&mut arrays) {
            array.fill(value);
        }
        arrays
    }

    /// Each state's newest queen stands on the lowest bit of its value here.
    #[inline]
    pub(crate) fn choices(&self) -> &[u16] {
        &self.values[self.start + CHOICES * Self::STRIDE..][..self.len]
    }

    #[inline]
    pub(crate) fn tags(&self) -> &[u16] {
        &self.values[self.start + TAG * Self::STRIDE..][..self.len]
    }

    /// Becomes what `child` makes of the `range` of `parent`, less the lanes that it marks with zero.
    ///
    /// `child` takes the index of a vector's first state, its open columns in the parent's row
    /// number `next`, and the states with just the parent's `rows`.
    #[inline(always)]
    pub(crate) fn select<I: Isa, const ROWS: usize>(
        &mut self,
        isa: I,
        (parent, range): (&Self, Range<usize>),
        (next, rows): (usize, [usize; ROWS]),
        child: impl Fn(usize, I::Vector, States<I, ROWS>) -> (States<I, ROWS>, I::Vector),
    ) {
        assert!(range.end <= parent.len && range.len() <= CAPACITY && ROWS <= self.rows);
        assert!(next < parent.rows && rows.iter().all(|&row| row < parent.rows));
        let (to, from) = (self.arrays_mut(), parent.arrays());
        let (mut at, mut len) = (range.start, 0);
        // SAFETY: the assertions keep `at` and `len` within the capacities, and the rows within the
        // arrays, each of which has a vector of slack.
        unsafe {
            while at + I::LANES <= range.end {
                let (states, alive) =
                    child(at, from.read(isa, OPEN + next, at), from.load(isa, rows, at));
                len += to.append(isa, len, isa.nonzero(alive), states);
                at += I::LANES;
            }
            let (states, alive) =
                child(at, from.read(isa, OPEN + next, at), from.load(isa, rows, at));
            len += to.append(isa, len, isa.nonzero(alive) & first_lanes(range.end - at), states);
        }
        self.len = len;
    }

    /// Appends a copy of each state for each of its further choices. Where `settle` gives a tag and
    /// open columns, those replace a state's own once its copy is made.
    ///
    /// Returns false, with no states, if they do not fit.
    #[inline(always)]
    pub(crate) fn fan_out<I: Isa, const ROWS: usize>(
        &mut self,
        isa: I,
        settle: impl Fn(States<I, ROWS>) -> Option<States<I, ROWS>>,
    ) -> bool {
        assert!(ROWS <= self.rows);
        let (arrays, rows) = (self.arrays_mut(), std::array::from_fn(|row| row));
        let (mut at, mut len) = (0, self.len);
        self.len = 0;
        // SAFETY: `at` and `len` are within the capacity at each use, and each array has a vector
        // of slack.
        unsafe {
            while at + I::LANES <= len {
                let states = arrays.load(isa, rows, at);
                let copies = States { choices: isa.without_lowest(states.choices), ..states };
                len += arrays.append(isa, len, isa.nonzero(copies.choices), copies);
                if len > CAPACITY {
                    return false;
                }
                arrays.replace(at, settle(states));
                at += I::LANES;
            }
            // Reading back what was only just stored would stall, so the last, short vector makes
            // all its copies from the registers.
            let (mut copies, mut again) = (arrays.load(isa, rows, at), first_lanes(len - at));
            while again != 0 {
                copies.choices = isa.without_lowest(copies.choices);
                again &= isa.nonzero(copies.choices);
                len += arrays.append(isa, len, again, copies);
                if len > CAPACITY {
                    return false;
                }
            }
            while at < len {
                arrays.replace(at, settle(arrays.load(isa, rows, at)));
                at += I::LANES;
            }
        }
        self.len = len;
        true
    }

    #[inline(always)]
    fn arrays(&self) -> Arrays {
        let first = self.values.as_ptr().cast_mut().wrapping_add(self.start);
        Arrays { first, stride: Self::STRIDE }
    }

    #[inline(always)]
    fn arrays_mut(&mut self) -> Arrays {
        Arrays { first: self.values.as_mut_ptr().wrapping_add(self.start), stride: Self::STRIDE }
    }
}

/// A frontier's memory. Each method needs its arrays to exist, and to have a vector's room at `at`.
#[derive(Clone, Copy)]
struct Arrays {
    first: *mut u16,
    stride: usize,
}

impl Arrays {
    #[inline(always)]
    fn place(self, array: usize, at: usize) -> *mut u16 {
        self.first.wrapping_add(at).wrapping_add(array * self.stride)
    }

    #[inline(always)]
    unsafe fn read<I: Isa>(self, isa: I, array: usize, at: usize) -> I::Vector {
        // SAFETY: the caller vouches for the place.
        unsafe { isa.load(self.place(array, at)) }
    }

    #[inline(always)]
    unsafe fn load<I: Isa, const ROWS: usize>(
        self,
        isa: I,
        rows: [usize; ROWS],
        at: usize,
    ) -> States<I, ROWS> {
        // SAFETY: the caller vouches for the places.
        unsafe {
            let (choices, tag) = (self.read(isa, CHOICES, at), self.read(isa, TAG, at));
            let mut open = [tag; ROWS];
            for i in 0..ROWS {
                open[i] = self.read(isa, OPEN + rows[i], at);
            }
            States { choices, tag, open }
        }
    }

    #[inline(always)]
    unsafe fn replace<I: Isa, const ROWS: usize>(self, at: usize, states: Option<States<I, ROWS>>) {
        let Some(States { tag, open, .. }) = states else { return };
        // SAFETY: the caller vouches for the places.
        unsafe {
            self.place(TAG, at).cast::<I::Vector>().write_unaligned(tag);
            for (row, &open) in open.iter().enumerate() {
                self.place(OPEN + row, at).cast::<I::Vector>().write_unaligned(open);
            }
        }
    }

    /// Packs the states in `lanes` at `at`, and returns their number.
    #[inline(always)]
    unsafe fn append<I: Isa, const ROWS: usize>(
        self,
        isa: I,
        at: usize,
        lanes: u32,
        states: States<I, ROWS>,
    ) -> usize {
        let choice = isa.choose(lanes);
        // SAFETY: the caller vouches for the places.
        unsafe {
            isa.store_chosen(self.place(CHOICES, at), choice, states.choices);
            isa.store_chosen(self.place(TAG, at), choice, states.tag);
            for (row, &open) in states.open.iter().enumerate() {
                isa.store_chosen(self.place(OPEN + row, at), choice, open);
            }
        }
        lanes.count_ones() as usize
    }
}

/// The set of the first lanes, which are fewer than a vector has.
#[inline(always)]
fn first_lanes(lanes: usize) -> u32 {
    (1 << lanes) - 1
}
