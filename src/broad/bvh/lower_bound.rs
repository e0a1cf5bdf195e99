//! Lower bounds for best-first searches of the BVH: the time at which a swept AABB enters a box
//! (the slab method), and the distance between two boxes.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec2;

use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::{BOX_LOWER_BOUND, KERNEL_FLOOR};
use crate::math::packed_aabb::PackedAabb;

/// Eight boxes in registers.
#[derive(Clone, Copy)]
pub(crate) struct AabbLanes<S: Simd> {
    min: [f32x8<S>; 2],
    max: [f32x8<S>; 2],
}

impl<S: Simd> AabbLanes<S> {
    #[inline(always)]
    pub(super) fn of_eight(simd: S, boxes: &Aabb8) -> Self {
        Self {
            min: [boxes.min_x.simd_into(simd), boxes.min_y.simd_into(simd)],
            max: [boxes.max_x.simd_into(simd), boxes.max_y.simd_into(simd)],
        }
    }

    #[inline(always)]
    pub(super) fn meeting(&self, Aabb { min, max }: Aabb) -> mask32x8<S> {
        (self.min[0].simd_le(max.x) & self.min[1].simd_le(max.y))
            & (self.max[0].simd_ge(min.x) & self.max[1].simd_ge(min.y))
    }

    #[inline(always)]
    fn of_one(simd: S, Aabb { min, max }: Aabb) -> Self {
        Self {
            min: [f32x8::splat(simd, min.x), f32x8::splat(simd, min.y)],
            max: [f32x8::splat(simd, max.x), f32x8::splat(simd, max.y)],
        }
    }
}

/// Gives each box a cost that is at most the cost of anything in it. The box's sides may be rounded
/// to nearest.
pub(crate) trait LowerBound {
    /// The cost of each box. It is never negative, and is infinite for an empty box. Even after
    /// rounding, a box never costs less than one that holds it.
    fn costs<S: Simd>(&self, boxes: AabbLanes<S>) -> f32x8<S>;

    #[inline(always)]
    fn cost<S: Simd>(&self, simd: S, bounds: Aabb) -> f32 {
        self.costs(AabbLanes::of_one(simd, bounds))[0]
    }
}

/// `bounds` with the padding that the proof of [`BOX_LOWER_BOUND`] assumes.
#[inline(always)]
fn widened(bounds: Aabb) -> Aabb {
    let sides = PackedAabb::from(bounds);
    (sides + (sides.abs() * PackedAabb::splat(BOX_LOWER_BOUND) + PackedAabb::splat(KERNEL_FLOOR)))
        .into()
}

/// The share of a motion before a moving box meets another; infinite if it never does.
#[derive(Clone, Copy)]
pub(crate) struct SweptAabb {
    start: Aabb,
    /// The reciprocal of the motion, which is finite.
    inverse_motion: Vec2,
}

impl SweptAabb {
    #[inline(always)]
    pub fn new(start: Aabb, motion: Vec2) -> Self {
        // An axis without motion gets a tiny one, so that it needs no special case. The padding of
        // `widened` covers the difference.
        let least_motion = Vec2::splat(KERNEL_FLOOR * BOX_LOWER_BOUND);
        let motion = Vec2::select(motion.abs().cmplt(least_motion), least_motion, motion);
        Self { start: widened(start), inverse_motion: motion.recip() }
    }

    /// When the boxes begin and cease to meet on one axis.
    #[inline(always)]
    fn span<S: Simd>(&self, boxes: &AabbLanes<S>, axis: usize) -> (f32x8<S>, f32x8<S>) {
        let inverse_motion = f32x8::splat(boxes.min[0].simd, self.inverse_motion[axis]);
        let at_min = (boxes.min[axis] - self.start.max[axis]) * inverse_motion;
        let at_max = (boxes.max[axis] - self.start.min[axis]) * inverse_motion;
        let backward = inverse_motion.simd_lt(0.0);
        (backward.select(at_max, at_min), backward.select(at_min, at_max))
    }
}

impl LowerBound for SweptAabb {
    #[inline(always)]
    fn costs<S: Simd>(&self, boxes: AabbLanes<S>) -> f32x8<S> {
        let (on_x, on_y) = (self.span(&boxes, 0), self.span(&boxes, 1));
        let enter = on_x.0.max(on_y.0).max(0.0) * (1.0 - BOX_LOWER_BOUND);
        enter.simd_le(on_x.1.min(on_y.1)).select(enter, f32x8::splat(enter.simd, f32::INFINITY))
    }
}

/// The distance from a box.
pub(crate) struct BoxDistance(Aabb);

impl BoxDistance {
    #[inline]
    pub fn new(bounds: Aabb) -> Self {
        Self(widened(bounds))
    }

    #[inline(always)]
    fn gap<S: Simd>(&self, boxes: &AabbLanes<S>, axis: usize) -> f32x8<S> {
        (boxes.min[axis] - self.0.max[axis]).max(-boxes.max[axis] + self.0.min[axis]).max(0.0)
    }
}

impl LowerBound for BoxDistance {
    #[inline(always)]
    fn costs<S: Simd>(&self, boxes: AabbLanes<S>) -> f32x8<S> {
        let (x, y) = (self.gap(&boxes, 0), self.gap(&boxes, 1));
        (x * x + y * y).sqrt() * (1.0 - BOX_LOWER_BOUND)
    }
}
