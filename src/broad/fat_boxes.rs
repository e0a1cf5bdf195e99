//! Fat AABBs: a moving box is enlarged, so that its next few moves cost the broad phase nothing.
//!
//! Steady motion gets room ahead of it, and erratic motion gets room on every side.

use glam::Vec2;

use crate::math::packed_aabb::PackedAabb;

/// A box gets room only if it takes at least this many steps to cross its own size. For a faster
/// one, the extra candidate pairs cost more than the room saves.
const LEAST_STEPS: f32 = 6.0;
/// Steady motion gets room for up to this many steps.
const MOST_STEPS: f32 = 24.0;
/// The least room on every side, as a share of the box's size.
const LEAST_ROOM: f32 = 1.0 / 256.0;

/// A distance by which boxes are grown on every side, so that those within a margin meet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Widening(pub f32);

impl Widening {
    /// Grows a box whose sides were rounded to nearest. The result is again rounded to nearest, from
    /// sides that are no nearer than the real ones.
    #[inline(always)]
    pub fn of(self, bounds: PackedAabb) -> PackedAabb {
        if self.0 == 0.0 { bounds } else { bounds.padded() + PackedAabb::splat(self.0) }
    }
}

/// The step with which a body last left its fat AABB, as the top halves of two floats. The lowest
/// bit says whether its motion counted as steady.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MotionHistory(u32);

impl MotionHistory {
    pub const UNKNOWN: Self = Self(0);

    #[inline(always)]
    fn new(heading: Vec2, steady: bool) -> Self {
        Self(heading.x.to_bits() & 0xFFFF_0000 | heading.y.to_bits() >> 16 & !1 | u32::from(steady))
    }

    #[inline(always)]
    fn heading(self) -> Vec2 {
        Vec2::new(f32::from_bits(self.0 & 0xFFFF_0000), f32::from_bits(self.0 << 16))
    }

    #[inline(always)]
    fn was_steady(self) -> bool {
        self.0 & 1 != 0
    }
}

/// The new fat AABB of a body that has stepped from `from` to `to`, and so left `old`.
#[inline(always)]
pub(super) fn next_fat_box(
    slot: u32,
    history: &mut MotionHistory,
    old: PackedAabb,
    from: PackedAabb,
    to: PackedAabb,
) -> PackedAabb {
    let (growth, size) = (to - from, to + to.opposite());
    // The scale is mostly the short side, because room in proportion to a long box's length would
    // be many times its width.
    let (width, height) = (size.0[0], size.0[1]);
    let scale = (width + height) * 0.125 + if width < height { width } else { height } * 0.75;
    if growth.abs().lanes_at_most(scale * (1.0 / LEAST_STEPS)) != 0b1111 {
        return to.padded();
    }
    let (step, least_room) = (growth.abs().max_lane(), scale * LEAST_ROOM);
    let heading = growth.doubled_centre();
    // An erratic body leaves room ahead of it at once. So to become steady it must repeat its step
    // more closely than it would by chance.
    let strictness = if history.was_steady() { 4.0 } else { 64.0 };
    let repeats =
        strictness * heading.distance_squared(history.heading()) < heading.length_squared();
    let steady = repeats || *history == MotionHistory::UNKNOWN;
    let was_steady = std::mem::replace(history, MotionHistory::new(heading, steady)).was_steady();
    if steady {
        // The reach differs from slot to slot, so that a crowd does not run out of room together.
        let stagger = 0.5 + (slot.wrapping_mul(0x9E37_79B9) >> 24) as f32 / 512.0;
        let steps = (scale / step.max(f32::MIN_POSITIVE)).min(MOST_STEPS) * stagger;
        let ahead = (growth * PackedAabb::splat(steps)).max(PackedAabb::splat(0.0));
        // A box that changes size as it turns may grow on any side.
        let swell = (growth + growth.opposite()).abs().max_lane();
        return (to + ahead + PackedAabb::splat((step * 0.25).max(least_room) + 2.0 * swell))
            .padded();
    }
    // An erratic body will probably come back to where it has been.
    let around = to + PackedAabb::splat((step * 0.75).max(least_room));
    let visited = old.max(around);
    let is_small = visited.half_perimeter() - to.half_perimeter() < 2.0 * scale;
    if is_small && !was_steady { visited } else { around }.padded()
}
