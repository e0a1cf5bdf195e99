//! Lower bounds for best-first searches of the BVH: the time at which a swept AABB enters a box
//! (the slab method), and the distance between two boxes. A strip tightens either for a slender shape.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec2;

use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::{BOX_LOWER_BOUND, KERNEL_FLOOR, kernel_error};
use crate::math::obb::Obb;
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

/// The points between two parallel lines.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    through: Vec2,
    /// Of length 1.
    normal: Vec2,
    /// How far it reaches from `through` against the normal, and along it.
    reach: [f32; 2],
}

impl Strip {
    /// The strip along an OBB. The padding covers the error of a gap to any box that is as near as the
    /// OBB is long, and [`BOX_LOWER_BOUND`] that of a farther one.
    pub fn of(obb: &Obb) -> Self {
        let reach = obb.half.y + kernel_error((obb.centre.abs() + obb.half).element_sum());
        Self { through: obb.centre, normal: obb.axis.perp(), reach: [reach; 2] }
    }

    /// All that it covers while it moves.
    pub fn swept(self, motion: Vec2) -> Self {
        let (shift, pad) = (self.normal.dot(motion), kernel_error(motion.abs().element_sum()));
        let reach = [self.reach[0] + (-shift).max(0.0) + pad, self.reach[1] + shift.max(0.0) + pad];
        Self { reach, ..self }
    }

    /// The distance to each box, or a negative number if it meets the strip.
    #[inline(always)]
    fn gaps<S: Simd>(&self, boxes: &AabbLanes<S>) -> f32x8<S> {
        let x = [
            (boxes.min[0] - self.through.x) * self.normal.x,
            (boxes.max[0] - self.through.x) * self.normal.x,
        ];
        let y = [
            (boxes.min[1] - self.through.y) * self.normal.y,
            (boxes.max[1] - self.through.y) * self.normal.y,
        ];
        let (lowest, highest) = (x[0].min(x[1]) + y[0].min(y[1]), x[0].max(x[1]) + y[0].max(y[1]));
        (lowest - self.reach[1]).max(-highest - self.reach[0])
    }
}

/// A lower bound for a shape that is known to lie in a strip.
pub(crate) struct WithinStrip<B> {
    pub bound: B,
    pub strip: Strip,
}

impl LowerBound for WithinStrip<BoxDistance> {
    #[inline(always)]
    fn costs<S: Simd>(&self, boxes: AabbLanes<S>) -> f32x8<S> {
        let (by_box, by_strip) =
            (self.bound.costs(boxes), self.strip.gaps(&boxes) * (1.0 - BOX_LOWER_BOUND));
        by_strip.simd_gt(by_box).select(by_strip, by_box)
    }
}

impl LowerBound for WithinStrip<SweptAabb> {
    #[inline(always)]
    fn costs<S: Simd>(&self, boxes: AabbLanes<S>) -> f32x8<S> {
        let (by_box, gaps) = (self.bound.costs(boxes), self.strip.gaps(&boxes));
        gaps.simd_gt(0.0).select(f32x8::splat(gaps.simd, f32::INFINITY), by_box)
    }
}
