//! How much room a moving box gets, so that its next moves cost the broad phase nothing.

use glam::Vec2;

use crate::math::packed_aabb::PackedAabb;

/// Room is not worth its extra candidates unless the box takes this many steps to cross itself.
const LEAST_STEPS: f32 = 6.0;
/// Steady motion gets room for up to this many steps.
const MOST_STEPS: f32 = 24.0;
/// The share of its size that even a creeping box gets on every side.
const LEAST_ROOM: f32 = 1.0 / 256.0;

/// What a body did when it last left its box: the top halves of its step's two floats, and in the
/// lowest bit whether it was taken to move steadily.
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

/// The box to keep for a body that has stepped from `from` to `to`, and so left `kept`.
#[inline(always)]
pub(super) fn next_fat_box(
    slot: u32,
    habit: &mut MotionHistory,
    kept: PackedAabb,
    from: PackedAabb,
    to: PackedAabb,
) -> PackedAabb {
    let (growth, size) = (to - from, to + to.opposite());
    // Mostly the short side: room that suits a long box's length would swamp its width.
    let (width, height) = (size.0[0], size.0[1]);
    let scale = (width + height) * 0.125 + if width < height { width } else { height } * 0.75;
    if growth.abs().lanes_at_most(scale * (1.0 / LEAST_STEPS)) != 0b1111 {
        return to.padded();
    }
    let (step, least_room) = (growth.abs().max_lane(), scale * LEAST_ROOM);
    let heading = growth.doubled_centre();
    // One that wanders leaves again at once, so it must repeat itself closely: chance should not do.
    let strictness = if habit.was_steady() { 4.0 } else { 64.0 };
    let repeats = strictness * heading.distance_squared(habit.heading()) < heading.length_squared();
    let steady = repeats || *habit == MotionHistory::UNKNOWN;
    let was_steady = std::mem::replace(habit, MotionHistory::new(heading, steady)).was_steady();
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
    // It wanders, and will probably come back to where it has been.
    let around = to + PackedAabb::splat((step * 0.75).max(least_room));
    let visited = kept.max(around);
    let is_small = visited.half_perimeter() - to.half_perimeter() < 2.0 * scale;
    if is_small && !was_steady { visited } else { around }.padded()
}
