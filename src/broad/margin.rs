//! How much room a moving box gets, so that its next moves cost the broad phase nothing.

use crate::math::sides::Sides;

/// Room is not worth its extra candidates unless the box takes this many steps to cross itself.
const LEAST_STEPS: f32 = 7.0;
/// Steady motion gets room for up to this many steps.
const MOST_STEPS: f32 = 32.0;

/// The box to keep for a body that has stepped from `from` to `to`, and so left `kept`.
#[inline(always)]
pub(super) fn next_box(slot: u32, kept: Sides, from: Sides, to: Sides) -> Sides {
    let step = (to - from).abs().max_lane();
    let size = to.size();
    // Mostly the short side: room that suits a long box's length would swamp its width.
    let scale = size.min_element() * 0.875 + size.max_element() * 0.125;
    if step * LEAST_STEPS >= scale {
        return to.padded();
    }
    with_room(slot, kept, from, to, step, scale).padded()
}

#[inline(always)]
fn with_room(slot: u32, kept: Sides, from: Sides, to: Sides, step: f32, scale: f32) -> Sides {
    let heading = to.doubled_centre() - from.doubled_centre();
    let drift = to.doubled_centre() - kept.doubled_centre();
    let around = Sides::splat(step);
    if drift.dot(heading) > 2.0 * heading.length_squared() {
        // It has come a long way in the direction of this step, and will probably go on.
        // The reach differs from slot to slot, so that a crowd does not run out of room together.
        let stagger = 0.5 + (slot.wrapping_mul(0x9E37_79B9) >> 24) as f32 / 512.0;
        let steps = (scale / step.max(f32::MIN_POSITIVE)).min(MOST_STEPS) * stagger;
        let ahead = to + Sides::at(heading * (0.5 * steps));
        return to.max(ahead) + around;
    }
    // It wanders, and will probably come back to where it has been.
    let visited = kept.max(to + around);
    if visited.half_perimeter() - to.half_perimeter() < 2.0 * scale { visited } else { to + around }
}
