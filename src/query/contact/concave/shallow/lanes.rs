//! The faces of one shape in SIMD lanes, each as an OBB of no width with the solid on its left.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec2;

use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::{LEAST_LANE_LENGTH, MAX_PLAIN_LEAVES};
use crate::shape::NOWHERE;

/// A mask has a bit for each face, and room for a carry.
pub(super) const GROUPS: usize = MAX_PLAIN_LEAVES;
/// The neighbour of a face that goes on out of reach.
pub(super) const NO_FACE: u8 = u8::MAX;
/// The lane of the face that meets each one at its start, and at its end.
pub(super) type Neighbours = [[u8; 64]; 2];

#[derive(Clone, Copy)]
pub(super) struct FaceGroup<S: Simd> {
    pub middle: Points8<S>,
    /// Of length 1, even for a lone point.
    pub tangent: Points8<S>,
    pub half_length: f32x8<S>,
    pub radius: f32x8<S>,
}

impl<S: Simd> FaceGroup<S> {
    /// How far a point is beside each face, and how far past either end.
    #[inline(always)]
    pub fn offsets_of(&self, point: Vec2) -> Points8<S> {
        let off = (self.middle - point).along(self.tangent).abs();
        Points8 { x: off.x - self.half_length, y: off.y }
    }
}

/// One face, out of its lane.
#[derive(Clone, Copy)]
pub(super) struct LaneFace {
    pub lane: usize,
    pub middle: Vec2,
    pub tangent: Vec2,
    pub half_length: f32,
    pub radius: f32,
}

impl LaneFace {
    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        -self.tangent.perp()
    }

    #[inline(always)]
    pub fn end(&self, end: usize) -> Vec2 {
        self.middle + self.tangent * (self.half_length * toward(end))
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.half_length == 0.0
    }
}

/// The sign of the way from the middle of a face to one of its ends.
#[inline(always)]
pub(super) fn toward(end: usize) -> f32 {
    [-1.0, 1.0][end % 2]
}

/// An end of a face.
#[derive(Clone, Copy)]
pub(super) struct LaneJoint {
    /// The tangent of the face that meets it there, or zero if that is unknown.
    pub neighbour: Vec2,
    pub is_convex: bool,
}

impl LaneJoint {
    /// How far `direction` is within the normal cone of this end of `face`; negative if it is outside.
    #[inline(always)]
    pub fn within_cone(&self, face: &LaneFace, end: usize, direction: Vec2) -> f32 {
        let direction = direction * toward(end);
        direction.dot(face.tangent).min(-direction.dot(self.neighbour))
    }
}

pub(super) struct FaceLanes<S: Simd> {
    pub simd: S,
    /// A bit for each lane that is a face. Lanes next to each other hold faces that meet.
    pub faces: u64,
    /// A bit for each of them that is a lone point.
    pub points: u64,
    pub neighbours: Neighbours,
    pub groups: ArrayVec<FaceGroup<S>, GROUPS>,
}

impl<S: Simd> FaceLanes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, faces: 0, points: 0, neighbours: [[NO_FACE; 64]; 2], groups: ArrayVec::new() }
    }

    /// Adds the next group of `faces`. `step` goes from the start of each to its end. None if one is too short.
    #[inline(always)]
    pub fn push(&mut self, middle: Points8<S>, step: Points8<S>, radius: f32x8<S>) -> Option<()> {
        let (simd, first, length) = (self.simd, 8 * self.groups.len(), step.dot(step).sqrt());
        let (is_short, one) = (length.simd_lt(LEAST_LANE_LENGTH), f32x8::splat(simd, 1.0));
        let (is_face, divisor) =
            (mask32x8::from_bitmask(simd, self.faces >> first), is_short.select(one, length));
        let group = FaceGroup {
            middle: Points8 { x: is_face.select(middle.x, f32x8::splat(simd, NOWHERE)), ..middle },
            tangent: Points8 { x: is_short.select(one, step.x) / divisor, y: step.y / divisor },
            half_length: length * 0.5,
            radius,
        };
        self.groups.try_push(group).ok()?;
        (is_short.to_bitmask() & (self.faces & !self.points) >> first == 0).then_some(())
    }

    #[inline(always)]
    pub fn face(&self, lane: usize) -> LaneFace {
        let (group, at) = (&self.groups[lane / 8], lane % 8);
        let (middle, tangent) = (group.middle.get(at), group.tangent.get(at));
        LaneFace {
            lane,
            middle,
            tangent,
            half_length: group.half_length[at],
            radius: group.radius[at],
        }
    }

    /// A tip that turns right back is convex.
    #[inline(always)]
    pub fn joint(&self, face: &LaneFace, end: usize) -> LaneJoint {
        let lane = usize::from(self.neighbours[end % 2][face.lane % 64]);
        let neighbour =
            self.groups.get(lane / 8).map_or(Vec2::ZERO, |group| group.tangent.get(lane % 8));
        let turn = face.tangent.perp_dot(neighbour) * toward(end);
        LaneJoint {
            neighbour,
            is_convex: (turn > 0.0) | ((turn == 0.0) & (face.tangent.dot(neighbour) < 0.0)),
        }
    }
}
