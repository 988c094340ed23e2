//! A class and its units as the kernel reads them: `Class` and `Unit` in kernel.cl.

use crate::board::ones;
use crate::count::split::plan::{Chunk, Class};
use crate::count::split::quarter::{Lines, Quarter};
use crate::count::split::tree::RowOrder;

/// What one work-group counts: the cells with this start and these rest rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub(super) start: [Lines; 2],
    pub(super) rest_rows: Lines,
    /// A cell's weight is this times a scale: the first, or the second where its columns tie.
    pub(super) weight: u16,
    scales: [u16; 2],
}

/// For each row of the four quarters, the columns that a part of a unit may use.
pub(super) type Part = [Lines; 64];

pub(super) const WHOLE: Part = [Lines::MAX; 64];

impl Unit {
    /// `None` if the fold leaves it out.
    #[inline]
    pub(super) fn new(class: &Class, start: [Lines; 2], rest_rows: Lines) -> Option<Self> {
        let (weight, scales) = class.fold.weights(start, rest_rows);
        let (weight, scales) = (weight as u16, scales.map(|scale| scale as u16));
        (weight > 0).then_some(Unit { start, rest_rows, weight, scales })
    }

    pub(super) fn all_of(chunk: Chunk<'_>) -> impl Iterator<Item = Unit> {
        let pairs = itertools::iproduct!(chunk.start_rows, &chunk.class.rest_rows);
        pairs.filter_map(move |(&rows, &rest_rows)| {
            Unit::new(chunk.class, [rows, chunk.start_columns], rest_rows)
        })
    }

    pub(super) fn words(&self, part: usize) -> [u16; 6] {
        let ([rows, columns], [scale, tied_scale]) = (self.start, self.scales);
        [rows, columns, self.rest_rows, scale, tied_scale, part as u16]
    }

    /// Two parts that share the placements of one colour between them: 0 has the fewer queens.
    /// `None` if no row of that colour has a choice left.
    pub(super) fn halve(&self, class: &Class, part: &Part, colour: usize) -> Option<[Part; 2]> {
        let ([start_rows, start_columns], any) = (self.start, Lines::MAX);
        let sets = [
            (!self.rest_rows, !start_columns),
            (!start_rows, any),
            (start_rows, start_columns),
            (self.rest_rows, any),
        ];
        let lines = [2 * colour, 2 * colour + 1].into_iter().flat_map(|number| {
            let (quarter, (rows, columns)) = (quarters(class)[number], sets[number]);
            let own = RowOrder::new(quarter).into_rows().filter(move |row| (rows >> row) & 1 == 1);
            own.map(move |row| (16 * number + row, quarter.open(row) & columns))
        });
        let mut choices = lines.map(|(line, open)| (line, open & part[line]));
        let (line, choices) = choices.find(|(_, choices)| choices.count_ones() > 1)?;
        let half: Lines = ones(choices).step_by(2).map(|column| 1 << column).sum();
        Some([half, choices ^ half].map(|columns| {
            let mut part = *part;
            part[line] = columns;
            part
        }))
    }
}

/// In the order in which the kernel fills them.
fn quarters(class: &Class) -> [&Quarter; 4] {
    [&class.probe, &class.sliced, &class.start, &class.rest]
}

/// The sets of rest columns that a tally has cells for, in the order of those.
pub(super) fn cells(class: &Class) -> impl Iterator<Item = Lines> {
    (0..=class.rest.all_columns)
        .filter(|set| set.count_ones() == class.rest_columns[0].count_ones())
}

/// The class's part of the kernel's input.
pub(super) fn of_class(class: &Class) -> Vec<u16> {
    let (start, rest) = (class.start_columns[0].count_ones(), class.rest_columns[0].count_ones());
    let (start_columns, rest_columns) = (class.start.all_columns, class.rest.all_columns);
    let queens =
        [start_columns.count_ones() - start, rest_columns.count_ones() - rest, start, rest];

    let cells: Vec<Lines> = cells(class).collect();
    let mut seen = [0; 9];
    let low_rank = |byte: u8| {
        seen[byte.count_ones() as usize] += 1;
        seen[byte.count_ones() as usize] - 1
    };
    let high_rank = |byte: u16| cells.partition_point(|&set| set < byte << 8) as u16;
    let (ranks_used, words) = (257 + (rest_columns >> 8), cells.len().div_ceil(2));

    let mut table = queens.map(|queens| queens as u16).to_vec();
    table.extend([start_columns, rest_columns, ranks_used, words as u16]);
    table.extend(quarters(class).into_iter().flat_map(lines).flatten());
    table.extend((0..=255).map(low_rank).chain((0..256).map(high_rank)));
    table.extend(cells.iter().map(|&set| class.fold.rest_key(set)).chain([0]).take(2 * words));
    table
}

fn lines(quarter: &Quarter) -> [[u16; 4]; 16] {
    let (mut lines, mut earlier) = ([[0; 4]; 16], 0);
    for row in RowOrder::new(quarter).into_rows() {
        let [falling, rising] = quarter.diagonals(row, 0);
        lines[row] = [(falling | (rising % 32) << 8) as u16, quarter.open(row), 1 << row, earlier];
        earlier |= 1 << row;
    }
    lines
}
