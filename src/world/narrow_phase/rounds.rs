//! Rounds: the count by which a cache tells which bodies have changed since it was filled.

use crate::world::bodies::body_state::BodyState;

/// Some consecutive rounds. A body keeps only the low 16 bits of the round in which it last changed,
/// so an older change may seem to be among them. That only repeats some work.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Rounds {
    first: u16,
    count: u32,
}

impl Rounds {
    pub const ALL: Self = Self { first: 0, count: 1 << 16 };

    /// From `first` up to, but without, `end`.
    pub fn between(first: u64, end: u64) -> Self {
        Self { first: first as u16, count: (end - first).min(Self::ALL.count.into()) as u32 }
    }

    /// Whether a body may have changed in these rounds.
    #[inline(always)]
    pub fn saw_change(self, state: &BodyState) -> bool {
        u32::from(state.changed_in.wrapping_sub(self.first)) < self.count
    }
}
