//! Where eight boxes or eight edges lie as seen from the eye, for culling them all in one `f32` SIMD pass.
//!
//! Every bound here errs toward "may be seen". That costs time, and never changes a view.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{DVec2, Vec2};

use super::angle::{Footprint, NearnessFloor};
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::{KERNEL_FLOOR, power_of_two};
use crate::math::exact::frame::Frame;
use crate::math::simd::points8::Points8;
use crate::shape::MemberLanes;

/// Placing a point takes seven roundings of 2⁻²⁴ on each axis, as a share of the sizes that go into it.
const PLACING: f32 = power_of_two(-20) as f32;
/// Covers the rounding of a pseudo-angle, which is at most 4, and the error of those it is compared with.
const ANGLE_PAD: f32 = power_of_two(-19) as f32;

/// Takes a shape's own coordinates to those from the eye. It measures from the point of the shape's box
/// that is nearest to the eye, so that rounding does not grow with the size of a level.
#[derive(Clone, Copy)]
pub(super) struct EyePlacement {
    anchor: Vec2,
    scale: Vec2,
    axes: [Vec2; 2],
    /// Where the anchor stands.
    offset: Vec2,
    /// The part of the error that is the same for all points.
    error: f32,
    radius: f32,
    is_mirrored: bool,
}

impl EyePlacement {
    /// The frame has the eye at its origin.
    pub fn new(frame: &Frame, bounds: Aabb, radius: f32) -> Self {
        let anchor = frame.to_local(DVec2::ZERO).as_vec2().max(bounds.min).min(bounds.max);
        let (vertex, placement) = (frame.vertex(anchor), &frame.placement);
        let offset = vertex.at.as_vec2();
        Self {
            anchor,
            scale: placement.scale,
            axes: [placement.x_axis, placement.y_axis],
            offset,
            error: (offset.abs().element_sum() + radius) * PLACING
                + 2.0 * vertex.error_bound as f32
                + KERNEL_FLOOR * (1.0 + placement.scale.max_element() * KERNEL_FLOOR),
            radius,
            is_mirrored: placement.is_mirrored(),
        }
    }

    /// From the anchor, and scaled, but not yet turned.
    #[inline(always)]
    fn scaled<S: Simd>(&self, simd: S, x: &[f32; 8], y: &[f32; 8]) -> Points8<S> {
        let points = Points8::load(simd, x, y) - self.anchor;
        Points8 { x: points.x * self.scale.x, y: points.y * self.scale.y }
    }

    #[inline(always)]
    fn placed<S: Simd>(&self, scaled: Points8<S>) -> Points8<S> {
        scaled.turned(self.axes[0], self.axes[1]) - -self.offset
    }
}

/// A [`Footprint`] for each lane.
pub(super) struct Footprints8 {
    from: [f32; 8],
    to: [f32; 8],
    nearness: [f32; 8],
    /// Whether they are of edges without a radius, rather than of boxes.
    pub are_sharp_edges: bool,
    /// The lanes that must not be culled in SIMD: they pass +x, reach the eye, or are too inaccurate.
    pub unsure: u8,
    /// The edges that turn from +x toward +y about the eye.
    pub rising: u8,
    /// The edges that surely have their solid side toward the eye. Their own shape hides them.
    pub back_faces: u8,
}

/// The pseudo-angles of eight points, and their |x| + |y|.
#[inline(always)]
fn polar8<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let length = (x.abs() + y.abs()).max(f32::MIN_POSITIVE);
    let share = x / length;
    (y.simd_lt(0.0).select(share + 3.0, -share + 1.0), length)
}

/// The point of each box that is nearest to the eye.
#[inline(always)]
fn nearest_points<S: Simd>(low: Points8<S>, high: Points8<S>) -> Points8<S> {
    Points8 { x: low.x.max(0.0).min(high.x), y: low.y.max(0.0).min(high.y) }
}

impl Footprints8 {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, members: &MemberLanes, place: &EyePlacement) -> Self {
        let Aabb8 { min_x, min_y, max_x, max_y } = &members.corners;
        let (a, b) = (place.scaled(simd, min_x, min_y), place.scaled(simd, max_x, max_y));
        let error = (a.size() + b.size()) * PLACING + place.error;
        if members.are_edges && place.radius == 0.0 {
            let [left, right] = members.solid;
            let solid = if place.is_mirrored { [right, left] } else { [left, right] };
            return Self::of_edges([place.placed(a), place.placed(b)], error, solid);
        }
        let middle = place.placed((a + b) * 0.5);
        let half = ((b - a) * 0.5).abs().turned(place.axes[0].abs(), place.axes[1].abs());
        let pad = error + place.radius;
        let half = half + Points8 { x: pad, y: pad };
        Self::of_boxes(middle - half, middle + half)
    }

    #[inline(always)]
    fn of_edges<S: Simd>([a, b]: [Points8<S>; 2], error: f32x8<S>, solid: [u8; 2]) -> Self {
        let ((a_angle, a_length), (b_angle, b_length)) = (polar8(a.x, a.y), polar8(b.x, b.y));
        let shortest = a_length.min(b_length);
        let pad = error * 4.0 / shortest + ANGLE_PAD;
        let (from, to) = (a_angle.min(b_angle) - pad, a_angle.max(b_angle) + pad);
        let is_blurred = (error * 16.0).simd_ge(shortest) | from.simd_le(0.0) | to.simd_ge(4.0);
        // Within one quadrant an edge is nearest at an end. Across an axis, its box must do.
        let within_one = (a.x * b.x).simd_gt(0.0) & (a.y * b.y).simd_gt(0.0);
        let gap = within_one.select(shortest, nearest_points(a.lesser(b), a.greater(b)).size());
        let (cross, bound) = (a.cross(b), (a_length + b_length + error) * error * 4.0);
        let [eye_is_left, eye_is_right] =
            [cross.simd_gt(bound).to_bitmask() as u8, cross.simd_lt(-bound).to_bitmask() as u8];
        Self {
            are_sharp_edges: true,
            rising: eye_is_left,
            back_faces: eye_is_left & solid[0] | eye_is_right & solid[1],
            ..Self::new([from, to], gap - error * 2.0, is_blurred | (to - from).simd_gt(1.5))
        }
    }

    #[inline(always)]
    fn of_boxes<S: Simd>(low: Points8<S>, high: Points8<S>) -> Self {
        // A corner of the silhouette has the nearest coordinate on one axis, unless the box lies wholly to
        // one side on the other.
        let Points8 { x, y } = nearest_points(low, high);
        let [right, left, above, below] =
            [x.simd_gt(0.0), x.simd_lt(0.0), y.simd_gt(0.0), y.simd_lt(0.0)];
        let (from, _) = polar8(
            above.select(high.x, below.select(low.x, x)),
            right.select(low.y, left.select(high.y, y)),
        );
        let (to, _) = polar8(
            above.select(low.x, below.select(high.x, x)),
            right.select(high.y, left.select(low.y, y)),
        );
        Self::new([from - ANGLE_PAD, to + ANGLE_PAD], x.abs() + y.abs(), from.simd_gt(to + 1.0))
    }

    /// `gap` is at most the |x| + |y| of any point of a lane.
    #[inline(always)]
    fn new<S: Simd>([from, to]: [f32x8<S>; 2], gap: f32x8<S>, unsure: mask32x8<S>) -> Self {
        let (at_eye, infinite) = (gap.simd_le(KERNEL_FLOOR), f32x8::splat(gap.simd, f32::INFINITY));
        Self {
            from: from.into(),
            to: to.into(),
            nearness: at_eye.select(infinite, (1.0 + PLACING) / gap).into(),
            are_sharp_edges: false,
            unsure: (unsure | at_eye).to_bitmask() as u8,
            rising: 0,
            back_faces: 0,
        }
    }

    /// Of a box. One that reaches the eye is nearer than anything that could hide it.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Footprint {
        Footprint { from: self.from[lane], to: self.to[lane], nearness: self.nearness[lane] }
    }

    /// The nearest of some lanes, or 0 if there are none.
    #[inline(always)]
    pub fn nearest(&self, lanes: u8) -> usize {
        let key = |lane: u32| self.nearness[lane as usize].to_bits() & !7 | lane;
        (0..8).map(|lane| key(lane) * u32::from(lanes >> lane & 1)).max().unwrap_or(0) as usize % 8
    }

    /// Pseudo-angles that are sure to hold some lanes between them.
    #[inline(always)]
    pub fn range<S: Simd>(&self, simd: S, lanes: u8) -> (f64, f64) {
        let chosen = mask32x8::from_bitmask(simd, lanes.into());
        let from = chosen.select(f32x8::simd_from(simd, self.from), f32x8::splat(simd, 4.0));
        let to = chosen.select(f32x8::simd_from(simd, self.to), f32x8::splat(simd, 0.0));
        (from.reduce_min().into(), to.reduce_max().into())
    }

    /// The lanes that may be seen between two pseudo-angles, in front of a line.
    #[inline(always)]
    pub fn in_front_of<S: Simd>(
        &self,
        line: NearnessFloor,
        start: f32x8<S>,
        end: f32x8<S>,
    ) -> mask32x8<S> {
        let simd = start.simd;
        let from = f32x8::simd_from(simd, self.from).max(start);
        let to = f32x8::simd_from(simd, self.to).min(end);
        let least = (from * line.slope).min(to * line.slope) + line.base;
        from.simd_le(to) & least.simd_le(f32x8::simd_from(simd, self.nearness))
    }
}
