//! Tells whether a face has really sunk behind another, where that is plain. `../ghosts.rs` settles the rest.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::close::Lengths;
use super::lanes::{FaceGroup, FaceLanes, LaneFace};
use crate::math::real::Real;
use crate::math::tolerances::concave_contacts::{
    CHORD_PLACE, CLEAR_DEPTHS, LANE_SINE, SIDEWAYS_SHARE,
};

/// A face of shape `owner` that is partly behind a face of the other.
pub(super) struct SunkFaces<'p, S: Simd> {
    pub lanes: [&'p FaceLanes<'p, S>; 2],
    pub is_thin: [bool; 2],
    pub faces: &'p [LaneFace; 2],
    pub owner: usize,
    /// The ends of the stretch over the reference face: how far along it, and how far in front of it.
    pub places: [f32; 2],
    pub gaps: [f32; 2],
    /// How far the shapes must part along the reference face's normal.
    pub depth: f32,
}

impl<S: Simd> SunkFaces<'_, S> {
    /// `corner` is the deeper end. None if it is in doubt, or deep.
    #[inline(always)]
    pub fn is_real(&self, corner: usize, Lengths { error, range, .. }: Lengths) -> Option<bool> {
        let Self { owner, places, gaps, .. } = *self;
        let (reference, sinking) = (&self.faces[1 - owner], -gaps[corner]);
        let is_near_end = reference.half_length - places[corner].abs() < self.depth * CLEAR_DEPTHS;
        if is_near_end && self.has_shallower_axis(error)? {
            return Some(false);
        }
        // No other face may come near the chord through the middle of the sunk stretch.
        let part = CHORD_PLACE as f32 * sinking / (gaps[1 - corner].at_least(0.0) + sinking);
        let between = |ends: [f32; 2]| ends[corner] + (ends[1 - corner] - ends[corner]) * part;
        let middle = reference.middle
            + reference.tangent * between(places)
            + reference.normal() * (between(gaps) * 0.5);
        let clear = sinking * SIDEWAYS_SHARE as f32 + error;
        // The side of a thin edge depends on the faces up to twice the depth away.
        let limit = if self.is_thin[0] | self.is_thin[1] { range * 0.5 } else { range };
        let faces_cross = gaps[1 - corner] > error;
        (sinking <= limit
            && self.is_alone(1 - owner, middle, clear)
            && (faces_cross || self.is_alone(owner, middle, clear)))
        .then_some(true)
    }

    /// Whether no other face of a shape is within `range` of a point, but for the far side of a thin one.
    #[inline(always)]
    fn is_alone(&self, side: usize, point: Vec2, range: f32) -> bool {
        let (lanes, lane, mut near) = (self.lanes[side], self.faces[side].lane, 0);
        let (point, [own_x, own_y]) = (lanes.to_table(point), &lanes.table[lane / 8].middle);
        for faces in lanes.table {
            let group = FaceGroup::load(lanes.simd, faces);
            let offsets = group.offsets_of(point);
            let is_other = !(group.middle.x.simd_eq(own_x[lane % 8])
                & group.middle.y.simd_eq(own_y[lane % 8]));
            near |= (offsets.x.max(offsets.y).simd_le(range) & is_other).to_bitmask();
        }
        near == 0
    }

    /// The SAT at the convex ends of both faces. None if two axes tie.
    #[inline(always)]
    fn has_shallower_axis(&self, error: f32) -> Option<bool> {
        let mut least = f32::MAX;
        for side in 0..2 {
            let (face, other) = (&self.faces[side], &self.faces[1 - side]);
            for end in 0..2 {
                let joint = self.lanes[side].joint(face, end);
                let axis = -joint.neighbour.perp();
                // Only the end that lies farthest against the axis can have it in its cone.
                let lean = axis.dot(other.tangent);
                let mut corner = usize::from(lean < 0.0);
                if lean.abs() <= LANE_SINE {
                    corner = usize::from(self.lanes[1 - side].joint(other, 1).is_convex);
                }
                let opposite = self.lanes[1 - side].joint(other, corner);
                if joint.is_convex
                    & opposite.is_convex
                    & (opposite.within_cone(other, corner, -axis) >= -LANE_SINE)
                {
                    least = least.at_most(axis.dot(face.end(end) - other.end(corner)));
                }
            }
        }
        ((least - self.depth).abs() > error).then_some(least < self.depth)
    }
}
