//! What a move remembers beyond its two platforms, packed into the 64 bits that the state has for it.
//!
//! The *phase* says whether the mover is dropping, has slipped off an edge, or is crushed. A *tag* is a short
//! hash of a one-way body that was below the mover, and so picks it up if it rises past its feet.

use glam::Vec2;

use crate::math::array::Mapped;

/// How many one-way bodies are remembered besides the nearest.
pub(super) const MAX_TAGS: usize = 5;
const TAG_BITS: usize = 12;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const PHASE_SHIFT: usize = MAX_TAGS * TAG_BITS;
/// Phase 0 is ordinary, and the phases from 1 to 13 are drops of rising steepness.
const SLIPPED_PHASE: u64 = 14;
const CRUSHED_PHASE: u64 = 15;
const DROP_GRADES: f64 = 12.0;

/// Five tags of 12 bits, and a phase of 4. Every value is valid.
#[derive(Clone, Copy, Default)]
pub(super) struct MoverNotes(pub u64);

impl MoverNotes {
    /// A moving solid has crushed the mover.
    pub const CRUSHED: Self = Self(CRUSHED_PHASE << PHASE_SHIFT);
    /// The mover has landed on a floor and gone over its edge in one move.
    pub const SLIPPED: Self = Self(SLIPPED_PHASE << PHASE_SHIFT);

    /// The mover is dropping through a floor that has this share of the steepest floor's steepness.
    pub fn dropping(steepness: f64) -> Self {
        let grade = (steepness * DROP_GRADES).ceil().clamp(0.0, DROP_GRADES) as u64;
        Self((1 + grade) << PHASE_SHIFT)
    }

    #[inline]
    pub fn is_crushed(self) -> bool {
        self.0 >> PHASE_SHIFT == CRUSHED_PHASE
    }

    #[inline]
    pub fn has_slipped(self) -> bool {
        self.0 >> PHASE_SHIFT == SLIPPED_PHASE
    }

    /// What was given to [`MoverNotes::dropping`], rounded up.
    #[inline]
    pub fn drop_steepness(self) -> Option<f64> {
        let phase = self.0 >> PHASE_SHIFT;
        (1..SLIPPED_PHASE).contains(&phase).then(|| (phase - 1) as f64 / DROP_GRADES)
    }

    #[inline]
    pub fn has_tags(self) -> bool {
        self.0 & TAG_MASK != 0
    }

    /// Remembers that the body with this key is below a mover at `position`.
    pub fn set_tag(&mut self, index: usize, key: u64, position: Vec2) {
        self.0 |= tag(key, position) << (index * TAG_BITS);
    }

    /// The same notes, for a mover whose position now reads `to` in place of `from`.
    pub fn moved(self, from: Vec2, to: Vec2) -> Self {
        // A tag is a sum modulo `TAG_MASK`, so the position's term can be replaced.
        let change = TAG_MASK + tag(0, to) - tag(0, from);
        Self((0..MAX_TAGS).map(|index| index * TAG_BITS).fold(self.0, |bits, shift| {
            let old = bits >> shift & TAG_MASK;
            let new = old.checked_sub(1).map_or(0, |sum| (sum + change) % TAG_MASK + 1);
            bits ^ (old ^ new) << shift
        }))
    }

    /// Whether the body with this key was below the mover, and the mover has not been moved since.
    pub fn has_tag(self, key: u64, position: Vec2) -> bool {
        let wanted = tag(key, position);
        (0..MAX_TAGS).any(|index| (self.0 >> (index * TAG_BITS)) & TAG_MASK == wanted)
    }
}

/// A short name for a body, never 0. It depends on the mover's position, so that a platform does not
/// seem to have risen when the caller has lowered the mover.
fn tag(key: u64, position: Vec2) -> u64 {
    let [x, y] = position.to_array().mapped(|it| u64::from(it.to_bits()));
    (key + (x << 31) + y) % TAG_MASK + 1
}
