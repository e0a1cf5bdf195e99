//! Chooses between the two ways to find candidates: by kept boxes, or by planks.

/// From this many pairs of boxes a slot, it may be quicker to build a tree of planks in every call.
const CROWD: usize = 32;
/// It is, if planks leave fewer than one pair in this many.
const PLANK_GAIN: usize = 8;
/// Boxes are then left untried for so many calls.
const RETRY_PAUSE: u8 = 15;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ObbFallback {
    /// Calls to go until boxes get another try.
    pause: u8,
    /// So many pairs of boxes are known to be not much more than planks would give.
    tolerated: usize,
}

impl ObbFallback {
    pub fn rules_out_boxes(self) -> bool {
        self.pause > 0
    }

    /// The most pairs of boxes worth keeping for so many slots. Planks never pay for a few.
    pub fn limit(self, slots: usize) -> usize {
        self.tolerated.max(CROWD * (slots + CROWD))
    }

    pub fn boxes_found(&mut self, pairs: usize) {
        self.tolerated = self.tolerated.min(pairs.saturating_mul(PLANK_GAIN));
    }

    /// For when boxes gave more than `limit`. In a real heap planks do no better, so boxes are back
    /// at once.
    pub fn planks_found(&mut self, pairs: usize, limit: usize) {
        self.tolerated = pairs.saturating_mul(PLANK_GAIN);
        self.pause = if self.tolerated > limit {
            0
        } else {
            self.pause.checked_sub(1).unwrap_or(RETRY_PAUSE)
        };
    }
}
