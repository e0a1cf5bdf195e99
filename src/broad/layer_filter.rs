//! Collision filtering by layer masks.

/// The layers that something is on, and those it does not ignore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LayerFilter {
    pub layers: u64,
    pub accepts: u64,
}

impl LayerFilter {
    /// Admits nothing, and leaves a union unchanged.
    pub const NONE: Self = Self { layers: 0, accepts: 0 };
    /// Admits whatever admits anything.
    pub const ALL: Self = Self { layers: u64::MAX, accepts: u64::MAX };

    /// Whether each has a layer that the other accepts.
    #[inline(always)]
    pub fn admits(self, other: Self) -> bool {
        (self.layers & other.accepts != 0) & (other.layers & self.accepts != 0)
    }

    /// Admits whatever either does.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { layers: self.layers | other.layers, accepts: self.accepts | other.accepts }
    }
}
