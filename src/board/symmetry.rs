//! The eight rotations and reflections of a board.

use super::{Diagonal, Puzzle, Regions, Square};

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

    /// Those that map the puzzle's fixed queens and its blocked squares to themselves, and each
    /// region to a region.
    pub(crate) fn of(puzzle: &Puzzle) -> Vec<Self> {
        let n = puzzle.n();
        let keeps = |symmetry: &Self| {
            let stays_blocked = |square| puzzle.is_blocked(symmetry.apply(n, square));
            let stays_banned = |diagonal: Diagonal| diagonal.squares(n).all(stays_blocked);
            puzzle.board().queens().all(|queen| puzzle.board().has_queen(symmetry.apply(n, queen)))
                && puzzle.blocks().all(stays_blocked)
                && puzzle.banned_diagonals().all(stays_banned)
                && puzzle.regions().is_none_or(|regions| symmetry.keeps(regions))
        };
        Self::all().filter(keeps).collect()
    }

    fn keeps(self, regions: &Regions) -> bool {
        let (n, mut images) = (regions.n(), vec![None; regions.n()]);
        itertools::iproduct!(0..n, 0..n).map(Square::from).all(|square| {
            let image = regions.number(self.apply(n, square));
            *images[regions.number(square)].get_or_insert(image) == image
        })
    }

    #[inline]
    pub(crate) fn apply(self, n: usize, Square { row, column }: Square) -> Square {
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let flipped = |flip, line| if flip { n - 1 - line } else { line };
        Square::new(flipped(self.flip_rows, row), flipped(self.flip_columns, column))
    }

    /// The image of a solution's vector.
    pub(crate) fn image(self, columns: &[u32]) -> Vec<u32> {
        let mut rows = vec![0; columns.len()];
        (0..).zip(columns).for_each(|(row, &column)| rows[column as usize] = row);
        self.image_of(columns, &rows).collect()
    }

    /// The image of a solution, given its column in each row and its row in each column.
    #[inline]
    pub(crate) fn image_of<'a>(
        self,
        columns: &'a [u32],
        rows: &'a [u32],
    ) -> impl Iterator<Item = u32> {
        let vector = if self.transpose { rows } else { columns };
        let n = vector.len();
        (0..n).map(move |row| {
            let column = vector[if self.flip_rows { n - 1 - row } else { row }];
            if self.flip_columns { n as u32 - 1 - column } else { column }
        })
    }
}
