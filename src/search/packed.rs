//! The fast inner search, for a remainder that is small enough to tabulate every attack.
//!
//! Each line that needs a queen is a 16-bit lane, with a bit for each of its open squares. Lines
//! with more than 16 go on in further planes, and a last plane marks those that are unfilled:
//!
//! ```text
//!             row 0     row 1    ...   column 0   column 1   ...
//! plane 0     0010110   0000100        0001001    1100000
//! unfilled    1         1              1          0
//! ```
//!
//! A table holds, for each square, the bits that a queen there clears. So placing a queen is a few
//! vector operations, and the same pass finds the lines that have one square left, or none.

use super::choice::Choice;
use super::grid::{Candidate, Grid};
use super::notes::Notes;
use super::relax::Budget;
use crate::error::Result;
use crate::runtime::Control;
use crate::simd::{Isa, Kernel, MAX_LANES};

/// Beyond these the table would outgrow the cache, and cost more to make than it saves.
const MAX_LINES: usize = 256;
const LONGEST_LINE: usize = 128;
const MAX_SQUARES: usize = 2048;

/// After each so many nodes, they are counted and the clock is read.
pub(super) const POLL_NODES: u64 = 1 << 14;

/// As a number of planes that is known when compiling: it is not.
const ANY_PLANES: usize = 0;

/// What it counts for when a line is down to one square.
const NEAR_FAILURE: f32 = 0.25;

pub(super) fn fits(lines: usize, longest_line: usize, squares: usize) -> bool {
    lines <= MAX_LINES && longest_line <= LONGEST_LINE && squares <= MAX_SQUARES
}

/// What one search came to.
pub(super) struct Tally {
    pub(super) solutions: u64,
    /// The queens where the search stopped, at the first solution or for lack of time.
    pub(super) queens: Vec<Candidate>,
    /// The squares that were still to try after so many of those queens.
    pub(super) untried: Vec<(usize, Vec<Candidate>)>,
    pub(super) nodes: u64,
}

pub(super) struct Packed<'a, 'proof> {
    /// Every row and column that they have must get a queen. The earlier ones are tried first.
    pub(super) squares: &'a [Candidate],
    pub(super) grid: &'a Grid,
    pub(super) first_only: bool,
    pub(super) most_nodes: u64,
    /// Solutions that cost more do not count.
    pub(super) budget: Option<Budget<'a>>,
    /// How often each of the grid's lines has run out of squares. The search adds to it.
    pub(super) failures: &'a mut [f32],
    pub(super) notes: Option<&'a mut Notes<'proof>>,
    pub(super) control: &'a Control,
}

impl Packed<'_, '_> {
    #[inline(always)]
    fn allows(&self, queens: &[usize]) -> bool {
        self.budget.is_none_or(|Budget { costs, most }| {
            queens.iter().map(|&at| costs[self.grid.place(self.squares[at])]).sum::<f64>() <= most
        })
    }
}

impl Kernel for Packed<'_, '_> {
    type Output = Result<Tally>;

    fn run<I: Isa>(mut self, isa: I) -> Result<Tally> {
        let mut engine = Engine::new(isa, &self);
        let tally = isa.enabled(
            #[inline(always)]
            // With the usual number of planes known, the loops over them vanish.
            || match engine.planes {
                1 => engine.search::<1>(&mut self),
                _ => engine.search::<ANY_PLANES>(&mut self),
            },
        );
        for (&line, &failures) in engine.lines.iter().zip(&engine.failures) {
            self.failures[line as usize] = failures;
        }
        tally
    }
}

struct Engine<I: Isa> {
    isa: I,
    /// The lanes in a plane, and the planes of squares.
    width: usize,
    planes: usize,
    /// The square of each bit of each lane.
    square_at: Vec<u16>,
    /// For each square, the bits of a state that a queen there clears.
    clears: Vec<I::Vector>,
    /// The state before each branching, and then the present one.
    states: Vec<I::Vector>,
    /// The grid's number for the line of each lane, and its failures.
    lines: Vec<u32>,
    failures: Vec<f32>,
}

/// What placing a queen led to.
enum Next {
    Failed(usize),
    Forced(usize),
    Open,
}

/// A line whose squares are being tried.
struct Branch {
    lane: usize,
    next_bit: usize,
    queens: usize,
}

impl<I: Isa> Engine<I> {
    fn new(isa: I, job: &Packed) -> Self {
        let (grid, kinds) = (job.grid, job.grid.exact_kinds);
        let mut lane_of = vec![usize::MAX; grid.lines];
        let (mut sizes, mut lines) = (Vec::<usize>::new(), Vec::new());
        let place = |&line: &u32| {
            let lane = &mut lane_of[line as usize];
            if *lane == usize::MAX {
                *lane = sizes.len();
                sizes.push(0);
                lines.push(line);
            }
            sizes[*lane] += 1;
            (*lane, sizes[*lane] - 1)
        };
        let places: Vec<_> =
            job.squares.iter().flat_map(|square| grid.exact_lines(square)).map(place).collect();
        let width = sizes.len().next_multiple_of(MAX_LANES);
        let planes = sizes.iter().max().map_or(0, |most| most.div_ceil(16));
        let size = (planes + 1) * width;

        // A queen clears the squares of its four lines, so first gather those of each line.
        let mut slot_of = vec![usize::MAX; grid.lines];
        let (mut on_line, mut all) = (Vec::<u16>::new(), vec![0u16; size]);
        let mut square_at = vec![0; 16 * planes * width];
        for (number, (square, places)) in job.squares.iter().zip(places.chunks(kinds)).enumerate() {
            for line in square.lines {
                if slot_of[line as usize] == usize::MAX {
                    slot_of[line as usize] = on_line.len();
                    on_line.resize(on_line.len() + size, 0);
                }
            }
            for (own_line, &(lane, bit)) in square.lines.into_iter().zip(places) {
                square_at[lane * 16 * planes + bit] = number as u16;
                let (at, mask) = (bit / 16 * width + lane, 1 << (bit % 16));
                square.lines.iter().for_each(|&line| on_line[slot_of[line as usize] + at] |= mask);
                on_line[slot_of[own_line as usize] + planes * width + lane] = 1;
                all[at] |= mask;
                all[planes * width + lane] = 1;
            }
        }
        let mut clears = Vec::with_capacity(job.squares.len() * size / I::LANES);
        let (mut states, mut near) = (Vec::new(), vec![0u16; size]);
        let reachable = job.squares.iter().filter(|&&square| grid.reach(square).is_some());
        let mut by_place: Vec<_> = reachable
            .map(|square| (square.lines[0], square.lines[1]))
            .zip(places.chunks(kinds))
            .collect();
        by_place.sort_unstable_by_key(|&(place, _)| place);
        isa.enabled(
            #[inline(always)]
            || {
                for square in job.squares {
                    let [a, b, c, d] =
                        square.lines.map(|line| &on_line[slot_of[line as usize]..][..size]);
                    // The squares within reach join those of the row.
                    let a = grid.reach(*square).map_or(a, |[rows, columns]| {
                        near.copy_from_slice(a);
                        let before = |place| by_place.partition_point(|&(other, _)| other < place);
                        let in_row = |row| {
                            &by_place[before((row, columns.start))..before((row, columns.end))]
                        };
                        for &(lane, bit) in rows.flat_map(in_row).flat_map(|&(_, places)| places) {
                            near[bit / 16 * width + lane] |= 1 << (bit % 16);
                        }
                        &near
                    });
                    for at in (0..size).step_by(I::LANES) {
                        let straight = isa.or(isa.read(&a[at..]), isa.read(&b[at..]));
                        clears
                            .push(isa.or(straight, isa.or(isa.read(&c[at..]), isa.read(&d[at..]))));
                    }
                }
                states.extend(all.chunks(I::LANES).map(|lanes| isa.read(lanes)));
                states.resize(states.len() * (sizes.len() / 2 + 2), isa.splat(0));
            },
        );
        let mut failures = Vec::from_iter(lines.iter().map(|&line| job.failures[line as usize]));
        failures.resize(width, 1.0);
        Engine { isa, width, planes, square_at, clears, states, lines, failures }
    }

    #[inline(always)]
    fn planes<const PLANES: usize>(&self) -> usize {
        if PLANES == ANY_PLANES { self.planes } else { PLANES }
    }

    /// The vectors in a plane, and in a state.
    #[inline(always)]
    fn shape<const PLANES: usize>(&self) -> (usize, usize) {
        let plane = self.width / I::LANES;
        (plane, plane * (self.planes::<PLANES>() + 1))
    }

    #[inline(always)]
    fn search<const PLANES: usize>(&mut self, job: &mut Packed) -> Result<Tally> {
        let mut tally = Tally { solutions: 0, queens: Vec::new(), untried: Vec::new(), nodes: 0 };
        let (mut branches, mut queens) = (Vec::<Branch>::new(), Vec::new());
        let mut is_open = true;
        loop {
            if is_open {
                match self.choose::<PLANES>(branches.len()) {
                    Some(lane) => branches.push(Branch { lane, next_bit: 0, queens: queens.len() }),
                    None => tally.solutions += u64::from(job.allows(&queens)),
                }
            }
            let is_found = job.first_only && tally.solutions > 0;
            if is_found || tally.nodes >= job.most_nodes && !branches.is_empty() {
                tally.queens = queens.iter().map(|&queen: &usize| job.squares[queen]).collect();
                let untried = |(depth, branch): (usize, &Branch)| {
                    (branch.queens, self.untried::<PLANES>(depth, branch, job))
                };
                tally.untried = branches.iter().enumerate().map(untried).collect();
                return Ok(tally);
            }
            let mut square = loop {
                let depth = branches.len();
                let Some(branch) = branches.last_mut() else { return Ok(tally) };
                if let Some(bit) = self.next_bit::<PLANES>(depth - 1, branch.lane, branch.next_bit)
                {
                    if job.notes.is_some() {
                        self.note(depth - 1, branch, bit, job);
                    }
                    branch.next_bit = bit + 1;
                    queens.truncate(branch.queens);
                    break self.square::<PLANES>(branch.lane, bit);
                }
                branches.pop();
            };
            tally.nodes += 1;
            if tally.nodes.is_multiple_of(POLL_NODES) {
                job.control.statistics().add("nodes", POLL_NODES);
                job.control.check()?;
            }
            let (depth, mut from) = (branches.len(), branches.len() - 1);
            is_open = loop {
                queens.push(square);
                match self.place::<PLANES>(square, from, depth) {
                    Next::Open => break true,
                    Next::Failed(lane) => {
                        self.failures[lane] += 1.0;
                        break false;
                    }
                    Next::Forced(lane) => {
                        self.failures[lane] += NEAR_FAILURE;
                        square = self.square::<PLANES>(
                            lane,
                            self.next_bit::<PLANES>(depth, lane, 0).unwrap_or(0),
                        );
                    }
                }
                from = depth;
            };
        }
    }

    /// Notes that the branch at `depth` goes on to the square of `bit`. Its last square needs no
    /// assumption, as the clauses of the others force it.
    #[inline(never)]
    fn note(&self, depth: usize, branch: &Branch, bit: usize, job: &mut Packed) {
        let Some(notes) = &mut job.notes else { return };
        if branch.next_bit > 0 {
            notes.refute();
        }
        if self.next_bit::<ANY_PLANES>(depth, branch.lane, bit + 1).is_some() {
            notes.assume(Choice::Place(job.squares[self.square::<ANY_PLANES>(branch.lane, bit)]));
        }
    }

    /// The squares that the branch at `depth` has still to try.
    fn untried<const PLANES: usize>(
        &self,
        depth: usize,
        branch: &Branch,
        job: &Packed,
    ) -> Vec<Candidate> {
        let next = |first| self.next_bit::<PLANES>(depth, branch.lane, first);
        let bits = std::iter::successors(next(branch.next_bit), |bit| next(bit + 1));
        bits.map(|bit| job.squares[self.square::<PLANES>(branch.lane, bit)]).collect()
    }

    #[inline(always)]
    fn square<const PLANES: usize>(&self, lane: usize, bit: usize) -> usize {
        self.square_at[lane * 16 * self.planes::<PLANES>() + bit].into()
    }

    /// The first open square of a line in the state at `depth`, from bit `first` on.
    #[inline(always)]
    fn next_bit<const PLANES: usize>(
        &self,
        depth: usize,
        lane: usize,
        first: usize,
    ) -> Option<usize> {
        let state = &I::lanes(&self.states)[depth * (self.planes::<PLANES>() + 1) * self.width..];
        if PLANES == 1 {
            let bits = u32::from(state[lane]) >> first;
            return (bits != 0).then(|| first + bits.trailing_zeros() as usize);
        }
        let planes = (0..self.planes::<PLANES>())
            .map(|p| u128::from(state[p * self.width + lane]) << (16 * p));
        let bits = planes.sum::<u128>().checked_shr(first as u32)?;
        (bits != 0).then(|| first + bits.trailing_zeros() as usize)
    }

    /// Makes the state at depth `to` from the one at `from` and a queen on `square`.
    #[inline(always)]
    fn place<const PLANES: usize>(&mut self, square: usize, from: usize, to: usize) -> Next {
        let (isa, planes, (plane, size)) =
            (self.isa, self.planes::<PLANES>(), self.shape::<PLANES>());
        let (clears, states) = (&self.clears[square * size..][..size], &mut self.states[..]);
        let mut forced = usize::MAX;
        for first in 0..plane {
            let mut clear = |at: usize| {
                states[to * size + at] = isa.without(states[from * size + at], clears[at]);
                states[to * size + at]
            };
            let mut some = clear(first);
            let mut several = isa.without_lowest(some);
            for later in 1..planes {
                let open = clear(later * plane + first);
                several = isa.or(several, isa.or(isa.without_lowest(open), isa.min(some, open)));
                some = isa.or(some, open);
            }
            let unfilled = isa.nonzero(clear(size - plane + first));
            let lane = |lanes: u32| first * I::LANES + lanes.trailing_zeros() as usize;
            let (empty, single) = (unfilled & !isa.nonzero(some), unfilled & !isa.nonzero(several));
            if empty != 0 {
                return Next::Failed(lane(empty));
            }
            forced =
                forced.min(std::hint::select_unpredictable(single != 0, lane(single), usize::MAX));
        }
        if forced == usize::MAX { Next::Open } else { Next::Forced(forced) }
    }

    /// The unfilled line with the fewest squares for its failures.
    #[inline(always)]
    fn choose<const PLANES: usize>(&self, depth: usize) -> Option<usize> {
        let (width, planes) = (self.width, self.planes::<PLANES>());
        let state = &I::lanes(&self.states)[depth * (planes + 1) * width..];
        let mut least = u32::MAX;
        for first in (0..width).step_by(MAX_LANES) {
            let mut counts = [0u16; MAX_LANES];
            for plane in 0..planes {
                let lanes = &state[plane * width + first..][..MAX_LANES];
                counts
                    .iter_mut()
                    .zip(lanes)
                    .for_each(|(count, lane)| *count += lane.count_ones() as u16);
            }
            let failures = &self.failures[first..][..MAX_LANES];
            for lane in 0..MAX_LANES {
                // Positive floats order as their bits do, and the lane rides in the lowest.
                // A filled line has no squares, and its zero wraps round to the top.
                let count = f32::from(counts[lane]);
                let score = (count * count / failures[lane]).to_bits().wrapping_sub(1);
                least = least.min((score & !255) | (first + lane) as u32);
            }
        }
        (least < !255).then_some(least as usize % 256)
    }
}
