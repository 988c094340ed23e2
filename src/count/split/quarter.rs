//! The squares whose row and column have given parities.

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
    pub(super) parities: [usize; 2],
    pub(super) all_rows: Lines,
    pub(super) all_columns: Lines,
    /// The columns of each row that the puzzle leaves open.
    open: [Lines; 16],
    /// The numbers of the two diagonals through column 0 of each row.
    first_diagonals: [[u8; 2]; 16],
}

impl Quarter {
    /// The quarter of a board whose rows have these `open` columns.
    pub(super) fn new(open: &[u32], row_parity: usize, column_parity: usize) -> Self {
        let n = open.len();
        let lines = |parity| (parity..n).step_by(2).enumerate();
        let all = |parity| lines(parity).map(|(i, _)| 1 << i).sum();
        let mut quarter = Quarter {
            n,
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

    /// The columns of `row` that the puzzle leaves open.
    pub(super) fn open(&self, row: usize) -> Lines {
        self.open[row]
    }

    /// The rows that have an open square.
    pub(super) fn usable_rows(&self) -> Lines {
        (0..16).map(|row| Lines::from(self.open[row] != 0) << row).sum()
    }

    pub(super) fn usable_columns(&self) -> Lines {
        self.open.iter().fold(0, |columns, open| columns | open)
    }

    /// The numbers of the two diagonals through a square.
    #[inline]
    pub(super) fn diagonals(&self, row: usize, column: usize) -> [usize; 2] {
        self.first_diagonals[row].map(|first| usize::from(first) + column)
    }

    /// As [`Self::open_columns`], with the bits of `used` and of the result in reverse order.
    #[inline(always)]
    pub(super) fn open_columns_reversed(&self, row: usize, used: Diagonals) -> Lines {
        let [falling, rising] = self.first_diagonals[row].map(|first| 48 - first);
        self.open[row].reverse_bits() & !((used >> falling) | (used >> rising)) as Lines
    }

    /// The columns of `row` that are open and on none of the `used` diagonals.
    #[inline]
    pub(super) fn open_columns(&self, row: usize, used: Diagonals) -> Lines {
        let [falling, rising] = self.first_diagonals[row];
        self.open[row] & !((used >> falling) | (used >> rising)) as Lines
    }
}
