//! What the kernel can measure of itself, for benchmarks.

/// What an instrumented kernel did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// The work-groups that ran.
    pub groups: u64,
    /// The lanes of each.
    pub lanes: usize,
    /// The rounds of sharing, added up over the lanes.
    pub rounds: u64,
    /// The steps, likewise.
    pub steps: u64,
    /// Those in which the lane placed a queen.
    pub busy: u64,
    /// The placements of either colour that were completed.
    pub leaves: u64,
    /// The most states on any stack.
    pub deepest: u32,
    /// The work-groups that proved too large.
    pub splits: u64,
}

impl Counters {
    pub(super) fn add(&mut self, measured: &[u32], lanes: usize) {
        (self.groups, self.lanes) = (self.groups + 1, lanes);
        self.steps += u64::from(measured[0]) * lanes as u64;
        self.rounds += u64::from(measured[4]) * lanes as u64;
        self.busy += u64::from(measured[1]);
        self.leaves += u64::from(measured[2]);
        self.deepest = self.deepest.max(measured[3]);
    }
}
