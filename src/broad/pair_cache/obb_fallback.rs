//! Decides when the pair cache falls back from fat AABBs to the OBB tree, and when it goes back.

/// The OBB tree is tried once AABBs give more than about this many pairs for each slot.
const CROWD: usize = 32;
/// Rebuilding the OBB tree in every refresh pays if it gives this many times fewer pairs than AABBs
/// do.
const OBB_GAIN: usize = 8;
/// While the OBB tree pays, this many refreshes skip the AABBs between two tries of them.
const RETRY_PAUSE: u8 = 15;

/// What earlier refreshes found out about the two methods.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ObbFallback {
    /// The refreshes that are left until AABBs get another try.
    pause: u8,
    /// AABBs may give this many pairs, because the OBB tree is known not to do enough better.
    tolerated: usize,
}

impl ObbFallback {
    pub fn rules_out_aabbs(self) -> bool {
        self.pause > 0
    }

    /// The most AABB pairs that are worth keeping for this many slots. The OBB tree never pays in a
    /// small world.
    pub fn limit(self, slots: usize) -> usize {
        self.tolerated.max(CROWD * (slots + CROWD))
    }

    /// Records that AABBs gave this many pairs.
    pub fn aabbs_found(&mut self, pairs: usize) {
        self.tolerated = self.tolerated.min(pairs.saturating_mul(OBB_GAIN));
    }

    /// Records that the OBB tree gave this many pairs where AABBs gave more than `limit`. If the
    /// bodies really are piled up, OBBs do little better, and the next refresh goes back to AABBs.
    pub fn obbs_found(&mut self, pairs: usize, limit: usize) {
        self.tolerated = pairs.saturating_mul(OBB_GAIN);
        self.pause = if self.tolerated > limit {
            0
        } else {
            self.pause.checked_sub(1).unwrap_or(RETRY_PAUSE)
        };
    }
}
