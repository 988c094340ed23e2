//! What a branch of the search takes for granted.

use super::grid::Candidate;

#[derive(Clone, Copy, Default)]
pub(super) enum Choice {
    /// The root needs none.
    #[default]
    None,
    Place(Candidate),
    /// This diagonal gets a queen.
    Use(u32),
    LeaveEmpty(u32),
}
