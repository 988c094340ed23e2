//! The solutions that share a prefix, a word each.

/// Solutions that differ only in some rows, where all use the same columns.
pub(crate) struct Family<'a> {
    /// A solution's vector, right in the rows that they share.
    pub(super) vector: &'a mut [u32],
    /// The other rows, in order: at most 16.
    pub(crate) rows: &'a [usize],
    /// The columns that those rows have between them, and then padding.
    pub(crate) columns: [u32; 16],
    /// For each solution in order, the index in `columns` of each row's queen, in four bits. The
    /// first row has the highest.
    pub(crate) keys: &'a [u64],
}

impl Family<'_> {
    #[inline(always)]
    pub(crate) fn vector_of(&mut self, mut key: u64) -> &[u32] {
        for &row in self.rows {
            key = key.rotate_left(4);
            self.vector[row] = self.columns[key as usize % 16];
        }
        self.vector
    }
}
