//! The squares whose row and column have given parities, and the placements of queens on them.

/// A set of the even lines, or of the odd ones: bit i is line 2i, or line 2i + 1.
pub(super) type Lines = u16;

/// The diagonals of one colour: falling ones in the low half, rising ones in the high half. They
/// are numbered so that a shift lines them up with the columns of a quarter's row.
pub(super) type Diagonals = u64;

#[derive(Clone, Debug)]
pub(super) struct Quarter {
    /// The side of the board, which is also how many diagonals a colour can have each way.
    pub(super) n: usize,
    /// Of its rows, and of its columns.
    #[cfg(test)]
    pub(super) parities: [usize; 2],
    pub(super) all_rows: Lines,
    pub(super) all_columns: Lines,
    /// The columns of each row that the puzzle leaves open.
    open: [Lines; 16],
    /// The numbers of the two diagonals through column 0 of each row.
    first_diagonals: [[u8; 2]; 16],
}

/// Queens on a quarter that do not attack each other.
pub(super) struct Placement {
    pub(super) diagonals: Diagonals,
    /// The row of the queen in each column that has one.
    pub(super) row_of: [u8; 16],
}

impl Quarter {
    /// The quarter of a board whose rows have these `open` columns.
    pub(super) fn new(open: &[u32], row_parity: usize, column_parity: usize) -> Self {
        let n = open.len();
        let lines = |parity| (parity..n).step_by(2).enumerate();
        let all = |parity| lines(parity).map(|(i, _)| 1 << i).sum();
        let mut quarter = Quarter {
            n,
            #[cfg(test)]
            parities: [row_parity, column_parity],
            all_rows: all(row_parity),
            all_columns: all(column_parity),
            open: [0; 16],
            first_diagonals: [[0; 2]; 16],
        };
        for (i, row) in lines(row_parity) {
            let is_open = |(j, column): (usize, usize)| (((open[row] >> column) & 1) as Lines) << j;
            quarter.open[i] = lines(column_parity).map(is_open).sum();
            let (falling, rising) = (column_parity + n - 1 - row, column_parity + row);
            quarter.first_diagonals[i] = [(falling / 2) as u8, (32 + rising / 2) as u8];
        }
        quarter
    }

    /// The numbers of the two diagonals through a square.
    #[inline]
    pub(super) fn diagonals(&self, row: usize, column: usize) -> [usize; 2] {
        self.first_diagonals[row].map(|first| usize::from(first) + column)
    }

    /// The columns of `row` that are open and on none of the `used` diagonals.
    #[inline]
    pub(super) fn open_columns(&self, row: usize, used: Diagonals) -> Lines {
        let [falling, rising] = self.first_diagonals[row];
        self.open[row] & !((used >> falling) | (used >> rising)) as Lines
    }

    /// Every placement with one queen on each of these rows and each of these columns.
    #[inline]
    pub(super) fn placements(&self, rows: Lines, columns: Lines) -> Placements<'_> {
        debug_assert_eq!(rows.count_ones(), columns.count_ones());
        let mut stack = [Step::default(); 17];
        // Step 0 stands for the empty board, and has one way on.
        stack[0] = Step { rows, columns, untried: 1, ..Step::default() };
        Placements { quarter: self, stack, depth: 0, row_of: [0; 16] }
    }
}

/// Depth-first search with its own stack, so that the caller can stop at any placement.
pub(super) struct Placements<'a> {
    quarter: &'a Quarter,
    stack: [Step; 17],
    depth: usize,
    row_of: [u8; 16],
}

/// A row being filled, and what the rows before it left.
#[derive(Clone, Copy, Default)]
struct Step {
    row: u8,
    untried: Lines,
    /// The rows after this one.
    rows: Lines,
    columns: Lines,
    used: Diagonals,
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        loop {
            let step = &mut self.stack[self.depth];
            if step.untried == 0 {
                self.depth = self.depth.checked_sub(1)?;
                continue;
            }
            let column = step.untried.trailing_zeros() as usize;
            step.untried &= step.untried - 1;
            let Step { row, rows, mut columns, mut used, .. } = *step;
            if self.depth > 0 {
                let [falling, rising] = self.quarter.diagonals(row.into(), column);
                used |= (1 << falling) | (1 << rising);
                columns ^= 1 << column;
                self.row_of[column] = row;
            }
            if rows == 0 {
                return Some(Placement { diagonals: used, row_of: self.row_of });
            }
            let row = rows.trailing_zeros() as u8;
            let untried = columns & self.quarter.open_columns(row.into(), used);
            self.stack[self.depth + 1] =
                Step { row, untried, rows: rows & (rows - 1), columns, used };
            self.depth += usize::from(untried != 0);
        }
    }
}
