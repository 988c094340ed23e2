//! The bottom of the search tree: the last rows below a prefix, breadth first and in vectors.
//!
//! At most 16 columns are left, so they are renumbered to fit a 16-bit lane, and their attacks are
//! tabulated. A classic board that fits as it is has cheaper attacks, by shifts. The rows are filled
//! in whatever order prunes best. Each solution is then read back through its parents into a
//! 64-bit key, four bits a row, and sorting the keys restores the order.

use std::array::from_fn;

use super::Family;
use super::prefix::{Layout, Prefix};
use crate::board::{Geometry, MAX_SMALL, Rules, Square, ones};
use crate::simd::{Frontier, Isa, Kernel, MAX_LANES, Simd, States, with_rows};

/// The states in a level. A parent's index must fit a lane.
const CAPACITY: usize = 1 << 14;

const READ_TOGETHER: usize = 4;

type Level = Frontier<CAPACITY>;

/// For a queen in each of 16 columns, the columns that it attacks in some other row.
type Attacks = [u16; 16];

type Pairs = [[u16; MAX_SMALL]; MAX_SMALL];

pub(super) struct Tail {
    simd: Simd,
    most_rows: usize,
    frontiers: Vec<Level>,
    /// For each two rows, a number for their distance.
    row_distances: Pairs,
    /// For each two columns, that of the rows in which queens on them attack each other, or else 0.
    /// Where there are two such distances, there is a second table.
    column_distances: Vec<Pairs>,
    /// What a queen attacks, by the number of the distance.
    attacks: Vec<Attacks>,
    /// The columns that the prefix leaves, by their new numbers.
    columns: [u8; 16],
    keys: Vec<u64>,
}

impl Tail {
    pub(super) fn new(layout: &Layout) -> Self {
        let most_rows = layout.tail_rows().min(layout.grid.rows.len());
        let rows = &layout.grid.rows[layout.grid.rows.len() - most_rows..];
        let mut distances: Vec<_> =
            itertools::iproduct!(rows, rows).map(|(a, b)| a.abs_diff(*b)).collect();
        distances.sort_unstable();
        distances.dedup();
        let pairs = |lines: &[usize]| {
            let lines = lines.iter().copied().enumerate();
            itertools::iproduct!(lines.clone(), lines)
                .map(|((i, a), (j, b))| (i, j, a.abs_diff(b)))
                .collect::<Vec<_>>()
        };
        let (mut row_distances, mut column_distances) = (Pairs::default(), Vec::<Pairs>::new());
        for (i, j, down) in pairs(&layout.grid.rows) {
            row_distances[i][j] = distances.binary_search(&down).unwrap_or(0) as u16;
        }
        let geometry = Geometry { rules: layout.rules, ..Geometry::classic(layout.n) };
        for (i, j, across) in pairs(&layout.grid.columns).into_iter().filter(|(i, j, _)| i != j) {
            let is_attack = |&number: &usize| {
                geometry.attacks(Square::new(0, 0), Square::new(distances[number], across))
            };
            for (table, number) in (1..distances.len()).filter(is_attack).enumerate() {
                column_distances.resize(column_distances.len().max(table + 1), Pairs::default());
                column_distances[table][i][j] = number as u16;
            }
        }
        Tail {
            simd: layout.control.simd(),
            most_rows,
            frontiers: (0..=most_rows).map(|len| Level::new(most_rows - len)).collect(),
            row_distances,
            column_distances,
            attacks: vec![[0; 16]; distances.len().max(1)],
            columns: [0; 16],
            keys: Vec::new(),
        }
    }

    /// Every solution that begins with `prefix`, or `None` if there are too many rows or states to
    /// hold. `vector` is right in the rows that are fixed.
    pub(super) fn complete<'a>(
        &'a mut self,
        layout: &'a Layout,
        prefix: &Prefix,
        vector: &'a mut [u32],
    ) -> Option<Family<'a>> {
        let (head, tail) = layout.grid.rows.split_at(prefix.len);
        if tail.len() > self.most_rows || !self.simd.run(Search { tail: self, layout, prefix }) {
            return None;
        }
        for (&row, &column) in head.iter().zip(&prefix.columns) {
            vector[row] = layout.grid.columns[usize::from(column)] as u32;
        }
        let columns =
            self.columns.map(|i| layout.grid.columns.get(usize::from(i)).map_or(0, |&c| c as u32));
        self.keys.sort_unstable();
        Some(Family { vector, rows: tail, columns, keys: &self.keys })
    }

    /// Gives a number to each column that `prefix` leaves, and returns the set of those numbers.
    #[inline(always)]
    fn renumber(&mut self, layout: &Layout, prefix: &Prefix) -> u16 {
        let all = ((1u64 << layout.grid.columns.len()) - 1) as u32;
        let left =
            prefix.columns[..prefix.len].iter().fold(all, |left, column| left ^ (1 << column));
        let mut numbers = 0;
        for (next, column) in ones(left).enumerate() {
            let number = if has_shifts(layout) { layout.grid.columns[column] } else { next };
            self.columns[number] = column as u8;
            numbers |= 1 << number;
        }
        numbers
    }

    /// Tabulates the attacks between the first `len` numbers.
    #[inline(always)]
    fn tabulate(&mut self, len: usize) {
        let columns = &self.columns[..len];
        self.attacks.fill(from_fn(|column| 1 << column));
        for distances in &self.column_distances {
            for (i, &a) in columns.iter().enumerate() {
                for (j, &b) in columns.iter().enumerate() {
                    let distance = distances[usize::from(a)][usize::from(b)];
                    self.attacks[usize::from(distance)][i] |= 1 << j;
                }
            }
        }
        // No two rows are at distance number 0, so its table serves where there is no queen yet.
        self.attacks[0] = [0; 16];
    }

    /// Reads each complete state back into a key. `order` is the row that each level filled.
    #[inline(always)]
    fn read_keys(&mut self, order: &[usize], first_row: usize) {
        let mut levels = [(&[][..], &[][..], 0); 16];
        for (level, (frontier, row)) in levels.iter_mut().zip(self.frontiers[1..].iter().zip(order))
        {
            *level = (frontier.choices(), frontier.tags(), 60 - 4 * (row - first_row));
        }
        // Several solutions at a time, as each step waits for the load of the one before.
        let solutions = self.frontiers[order.len()].len();
        for first in (0..solutions).step_by(READ_TOGETHER) {
            let mut states: [usize; READ_TOGETHER] = from_fn(|i| (first + i).min(solutions - 1));
            let mut keys = [0; READ_TOGETHER];
            for &(choices, parents, shift) in levels[..order.len()].iter().rev() {
                let parents: &[u16] = &parents[..choices.len()];
                for (key, state) in keys.iter_mut().zip(&mut states) {
                    *key |= u64::from(u32::from(choices[*state]).trailing_zeros()) << shift;
                    *state = parents[*state].into();
                }
            }
            self.keys.extend(keys);
        }
        self.keys.truncate(solutions);
    }
}

/// Fills the tail's keys, unless the states do not fit.
struct Search<'a> {
    tail: &'a mut Tail,
    layout: &'a Layout,
    prefix: &'a Prefix,
}

impl Kernel for Search<'_> {
    type Output = bool;

    fn run<I: Isa>(self, isa: I) -> bool {
        isa.enabled(
            #[inline(always)]
            || self.fill(isa),
        )
    }
}

impl Search<'_> {
    #[inline(always)]
    fn fill<I: Isa>(self, isa: I) -> bool {
        let Search { tail, layout, prefix } = self;
        let (numbers, rows) = (tail.renumber(layout, prefix), &layout.grid.rows);
        let len = numbers.count_ones() as usize;
        if !has_shifts(layout) {
            tail.tabulate(len);
        }
        // The rows with the fewest open columns go first.
        let (mut open, mut order) = ([0; MAX_SMALL], [0; 16]);
        for number in ones(numbers) {
            for (open, wide) in open.iter_mut().zip(prefix.open) {
                *open |= ((wide >> tail.columns[number]) & 1) << number;
            }
        }
        for (key, row) in order[..len].iter_mut().zip(prefix.len..) {
            *key = open[row].count_ones() as usize * MAX_SMALL + row;
        }
        order[..len].sort_unstable();
        let order = &order.map(|key| key % MAX_SMALL)[..len];

        tail.keys.clear();
        tail.frontiers[0].clear();
        for (root, &row) in tail.frontiers[0].add_roots(1, 0).zip(order) {
            root[0] = open[row] as u16;
        }
        for level in 0..len {
            let newest = order[level.saturating_sub(1)];
            let (above, below) = tail.frontiers.split_at_mut(level + 1);
            let (levels, later) = ((&above[level], &mut below[0]), &order[level..]);
            let fits = if has_shifts(layout) {
                // The root has no queen, so any distance will do.
                let distance = |row: usize| rows[newest].abs_diff(rows[row]).max(1) as u16;
                with_rows!(later.len() - 1, ROWS => expand::<I, _, ROWS>(isa, levels, later, distance))
            } else {
                let number =
                    |row: usize| if level == 0 { 0 } else { tail.row_distances[newest][row] };
                let attacks = |row: usize| tail.attacks[usize::from(number(row))];
                with_rows!(later.len() - 1, ROWS => expand::<I, _, ROWS>(isa, levels, later, attacks))
            };
            if !fits {
                return false;
            }
            if below[0].len() == 0 {
                return true;
            }
        }
        tail.read_keys(order, prefix.len);
        true
    }
}

/// WebAssembly does without them, to keep the playground small.
fn has_shifts(layout: &Layout) -> bool {
    !cfg!(target_family = "wasm") && layout.rules == Rules::Classic && layout.n <= 16
}

/// How to find what a queen attacks in one other row.
trait Reach: Copy + Default {
    fn of<I: Isa>(&self, isa: I, queen: I::Vector) -> I::Vector;
}

/// By the distance to that row.
impl Reach for u16 {
    #[inline(always)]
    fn of<I: Isa>(&self, isa: I, queen: I::Vector) -> I::Vector {
        isa.spread(queen, *self)
    }
}

impl Reach for Attacks {
    #[inline(always)]
    fn of<I: Isa>(&self, isa: I, queen: I::Vector) -> I::Vector {
        isa.look_up(self, isa.positions(queen))
    }
}

/// Makes `child` every way to add a queen in the first of `rows` to the states of `parent`, if they
/// fit. `ROWS` more rows follow it. `reach` tells what the parent's newest queen attacks in a row.
///
/// All its instances in one function would take minutes to compile.
#[inline(never)]
fn expand<I: Isa, R: Reach, const ROWS: usize>(
    isa: I,
    (parent, child): (&Level, &mut Level),
    rows: &[usize],
    reach: impl Fn(usize) -> R,
) -> bool {
    isa.enabled(
        #[inline(always)]
        || {
            let (in_next, mut in_later) = (reach(rows[0]), [R::default(); ROWS]);
            for (in_row, &row) in in_later.iter_mut().zip(&rows[1..]) {
                *in_row = reach(row);
            }
            let lane_numbers = isa.read(&from_fn::<_, MAX_LANES, _>(|lane| lane as u16));
            let column_count = isa.splat(ROWS as u16);
            child.select(
                isa,
                (parent, 0..parent.len()),
                (0, from_fn(|row| row + 1)),
                #[inline(always)]
                move |first, next, mut states: States<I, ROWS>| {
                    let queen = isa.lowest(states.choices);
                    states.choices = isa.without(next, in_next.of(isa, queen));
                    states.tag = isa.add(lane_numbers, isa.splat(first as u16));
                    let (mut alive, mut reachable) = (states.choices, states.choices);
                    for (open, in_row) in states.open.iter_mut().zip(&in_later) {
                        *open = isa.without(*open, in_row.of(isa, queen));
                        (alive, reachable) = (isa.min(alive, *open), isa.or(reachable, *open));
                    }
                    // Each column that is left needs a queen too. With many rows, hardly any is cut off.
                    if (2..8).contains(&ROWS) {
                        alive = isa.min(alive, isa.excess(isa.count_ones(reachable), column_count));
                    }
                    (states, alive)
                },
            );
            // The last row has only one column left.
            ROWS == 0 || child.fan_out::<I, ROWS>(isa, |_| None)
        },
    )
}
