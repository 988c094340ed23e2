//! Whole solutions as bytes, ready to be written.

#[derive(Default)]
pub(super) struct Batch {
    /// The solutions, and then spare room.
    pub(super) text: Vec<u8>,
    /// Where each solution ends.
    pub(super) ends: Vec<usize>,
}

impl Batch {
    pub(super) fn bytes(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}
