//! The ways to put queens on given rows and columns of a quarter.

use super::quarter::{Diagonals, Lines, Quarter};
use crate::board::ones;
use crate::error::Result;

/// The last rows are filled breadth first, which holds at most 8! placements.
const BROAD_ROWS: u32 = 8;

/// Queens on a quarter that do not attack each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) diagonals: Diagonals,
    /// Four bits for each column.
    rows: u64,
    columns_left: Lines,
}

impl Placement {
    /// The row of the queen in `column`.
    #[inline(always)]
    pub(super) fn row_of(&self, column: usize) -> usize {
        (self.rows >> (4 * column)) as usize % 16
    }

    /// Each way to add a queen in `row`, and whether it is safe.
    #[inline(always)]
    fn children(self, quarter: &Quarter, row: usize) -> impl Iterator<Item = (Self, bool)> {
        let open = quarter.open_columns(row, self.diagonals);
        let [falling, rising] = quarter.diagonals(row, 0);
        let diagonals: Diagonals = (1 << falling) | (1 << rising);
        ones(self.columns_left).map(move |column| {
            let child = Placement {
                diagonals: self.diagonals | (diagonals << column),
                rows: self.rows | ((row as u64) << (4 * column)),
                columns_left: self.columns_left ^ (1 << column),
            };
            (child, (open >> column) & 1 == 1)
        })
    }
}

/// Scratch space for listing placements.
#[derive(Default)]
pub(super) struct Placer([Vec<Placement>; 2]);

impl Placer {
    /// Every placement with a queen on each of these rows and columns: at most 8 of each.
    #[inline(always)]
    pub(super) fn list(&mut self, quarter: &Quarter, rows: Lines, columns: Lines) -> &[Placement] {
        debug_assert!(rows.count_ones() == columns.count_ones() && rows.count_ones() <= BROAD_ROWS);
        self.complete(quarter, rows, Placement { columns_left: columns, ..Placement::default() })
    }

    /// As [`Self::list`] for any number of rows, a batch at a time.
    pub(super) fn visit(
        &mut self,
        quarter: &Quarter,
        [rows, columns]: [Lines; 2],
        mut visit: impl FnMut(&[Placement]) -> Result<()>,
    ) -> Result<()> {
        let mut stack = vec![(rows, Placement { columns_left: columns, ..Placement::default() })];
        while let Some((rows, so_far)) = stack.pop() {
            if rows.count_ones() <= BROAD_ROWS {
                visit(self.complete(quarter, rows, so_far))?;
            } else {
                let children = so_far.children(quarter, rows.trailing_zeros() as usize);
                let safe = children.filter(|&(_, is_safe)| is_safe);
                stack.extend(safe.map(|(child, _)| (rows & (rows - 1), child)));
            }
        }
        Ok(())
    }

    /// Every child is written and only the safe ones are kept, so no branch is hard to predict.
    #[inline(always)]
    fn complete(&mut self, quarter: &Quarter, rows: Lines, so_far: Placement) -> &[Placement] {
        let [from, to] = &mut self.0;
        from.resize(from.len().max(1), so_far);
        from[0] = so_far;
        let (mut len, mut columns) = (1, rows.count_ones() as usize);
        for row in ones(rows) {
            to.resize(to.len().max(len * columns), so_far);
            let (children, mut kept) = (&mut to[..], 0);
            for parent in &from[..len] {
                for (child, is_safe) in parent.children(quarter, row) {
                    children[kept] = child;
                    kept += usize::from(is_safe);
                }
            }
            (len, columns) = (kept, columns - 1);
            std::mem::swap(from, to);
        }
        &from[..len]
    }
}
