//! The eight rotations and reflections of a board.

use super::Square;

/// A transposition or none, followed by a flip of the rows, the columns, both or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    pub(crate) const HALF_TURN: Self = Self::numbered(0b011);
    pub(crate) const QUARTER_TURN: Self = Self::numbered(0b101);

    const fn numbered(bits: u8) -> Self {
        Symmetry { transpose: bits & 4 != 0, flip_rows: bits & 2 != 0, flip_columns: bits & 1 != 0 }
    }

    /// All eight, the identity first.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self::numbered)
    }

    #[inline]
    pub(crate) fn apply(self, n: usize, Square { row, column }: Square) -> Square {
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let flipped = |flip, line| if flip { n - 1 - line } else { line };
        Square::new(flipped(self.flip_rows, row), flipped(self.flip_columns, column))
    }

    /// The image of a solution's vector.
    pub(crate) fn image(self, columns: &[u32]) -> Vec<u32> {
        let mut image = vec![0; columns.len()];
        for (row, &column) in columns.iter().enumerate() {
            let square = self.apply(columns.len(), Square::new(row, column as usize));
            image[square.row] = square.column as u32;
        }
        image
    }
}
