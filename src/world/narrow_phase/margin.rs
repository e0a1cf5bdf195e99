//! Chooses the margin that the broad phase keeps, from the margins that recent calls asked for.
//!
//! A new margin costs a new tree and a search for all pairs, and a margin that is too wide slows
//! every query. So it grows in steps, and shrinks only after it has long been too wide.

/// A margin that is outgrown becomes at least this many times as wide.
const GROWTH: f32 = 1.5;
/// The margin may shrink once in this many refreshes of the candidates.
const PERIOD: u8 = 64;

/// What calls have asked for in the current period.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MarginHistory {
    widest: f32,
    age: u8,
}

impl MarginHistory {
    /// Whether a call of this period has asked for about as much as `margin`.
    pub fn has_seen(self, margin: f32) -> bool {
        self.widest * 2.0 >= margin
    }

    /// Records a refresh that needs the margin `asked`. Returns the margin to keep in place of `kept`.
    pub fn next(&mut self, kept: f32, asked: f32) -> f32 {
        (self.widest, self.age) = (self.widest.max(asked), self.age + 1);
        let mut margin = if asked > kept { asked.max(kept * GROWTH) } else { kept };
        if self.age == PERIOD {
            if !self.has_seen(margin) {
                margin = self.widest;
            }
            *self = Self { widest: asked, age: 0 };
        }
        margin
    }
}
