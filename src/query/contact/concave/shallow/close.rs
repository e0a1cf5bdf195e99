//! Finds the pairs of faces that are close, by the SAT of each face of the second shape against all of the first.
//!
//! A run of faces that are not close lies wholly inside the other shape or wholly outside. Most such runs
//! leave its box, and a point-in-polygon test settles the rest. None may be inside.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::lanes::{FaceGroup, FaceLanes, GROUPS};
use super::side::ShallowSide;
use crate::math::simd::dispatch::set_lanes;
use crate::math::simd::points8::Points8;

#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub margin: f32,
    /// Of any length between the faces.
    pub error: f32,
    /// The deepest that the cores may have sunk. It is at least the margin.
    pub range: f32,
}

/// The lane of a face of the second shape, and a bit for each face of the first that is close to it.
pub(super) type Partners = (usize, u64);

pub(super) struct ClosePairs<'l> {
    pub list: &'l [Partners],
    /// False only if the cores are apart.
    pub may_meet: bool,
}

impl<'l> ClosePairs<'l> {
    /// None if the shapes overlap in a way that those pairs do not show.
    #[inline(always)]
    pub fn find<S: Simd>(
        [first, second]: [&FaceLanes<S>; 2],
        sides: [&ShallowSide<'_>; 2],
        Lengths { margin, error, range }: Lengths,
        list: &'l mut ArrayVec<Partners, { 8 * GROUPS }>,
    ) -> Option<Self> {
        let (simd, mut leaving, mut near) = (first.simd, [0; 2], 0);
        let boxes = [CoreBox::of(sides[0], error), CoreBox::of(sides[1], error)];
        for (index, group) in second.groups.iter().enumerate() {
            let (beyond, extent) = (boxes[0].beyond(group), boxes[0].seen(group.tangent).abs());
            let gap = (beyond.x - extent.x * group.half_length)
                .max(beyond.y - extent.y * group.half_length);
            near |= gap.simd_le(group.radius + (sides[0].largest_radius + range)).to_bitmask()
                << (8 * index);
            leaving[1] |= beyond.x.max(beyond.y).simd_gt(0.0).to_bitmask() << (8 * index);
        }
        for (index, group) in first.groups.iter().enumerate() {
            let beyond = boxes[1].beyond(group);
            leaving[0] |= beyond.x.max(beyond.y).simd_gt(0.0).to_bitmask() << (8 * index);
        }

        let (mut close, mut nearest) = ([0; 2], f32x8::splat(simd, f32::MAX));
        for lane in set_lanes(near & second.faces) {
            let (face, mut partners) = (second.face(lane), 0);
            let (tangent, reach) = (Points8::splat(simd, face.tangent), face.radius + error);
            for own in first.groups.iter().rev() {
                let (between, sine) = (own.middle - face.middle, own.tangent.cross(tangent).abs());
                let heights = [between.cross(tangent), own.tangent.cross(between)];
                let spreads = [sine * own.half_length, sine * face.half_length];
                let past_ends = between.dot(tangent).abs() - (own.half_length + face.half_length);
                let gap = (heights[0].abs() - spreads[0])
                    .max(heights[1].abs() - spreads[1])
                    .max(past_ends);
                let in_front = (heights[0] - spreads[0]).max(heights[1] - spreads[1]);
                let is_close = (gap - range).max(in_front - margin).simd_le(own.radius + reach);
                (partners, nearest) = (partners << 8 | is_close.to_bitmask(), nearest.min(gap));
            }
            if partners != 0 {
                list.try_push((lane, partners)).ok()?;
                close = [close[0] | partners, close[1] | 1 << lane];
            }
        }

        let may_meet =
            nearest.simd_le(error + sides[0].local_rounding + sides[1].local_rounding).any_true();
        for (side, lanes) in [first, second].into_iter().enumerate() {
            let excused = if may_meet { close[side] & !lanes.points } else { 0 };
            for lane in set_lanes(runs_without(lanes.faces & !excused, leaving[side])) {
                if sides[1 - side].holds(lanes.face(lane).middle) {
                    return None;
                }
            }
        }
        Some(Self { list, may_meet })
    }
}

/// An OBB that is sure to hold a core.
struct CoreBox {
    centre: Vec2,
    /// The columns of the rotation that takes a vector to the box's axes.
    back: [Vec2; 2],
    half: Vec2,
}

impl CoreBox {
    #[inline(always)]
    fn of(side: &ShallowSide<'_>, error: f32) -> Self {
        let (x_axis, y_axis) = (side.shape.placement.x_axis, side.shape.placement.y_axis);
        let back = [Vec2::new(x_axis.x, y_axis.x), Vec2::new(x_axis.y, y_axis.y)];
        Self { centre: side.centre, back, half: side.half + (side.box_error() + 2.0 * error) }
    }

    #[inline(always)]
    fn seen<S: Simd>(&self, vectors: Points8<S>) -> Points8<S> {
        vectors.turned(self.back[0], self.back[1])
    }

    /// How far the middle of each face is beyond the box, on each of its axes.
    #[inline(always)]
    fn beyond<S: Simd>(&self, group: &FaceGroup<S>) -> Points8<S> {
        self.seen(group.middle - self.centre).abs() - self.half
    }
}

/// The highest bit of each run of ones in `bits` that has none of `marks`. Adding a mark carries out of its run.
#[inline(always)]
fn runs_without(bits: u64, marks: u64) -> u64 {
    (bits << 1 & !bits & !(bits + (marks & bits))) >> 1
}
