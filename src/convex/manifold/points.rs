//! The contact manifold of two convex pieces: its normal, its points and their feature ids.

use glam::Vec2;

use crate::math::real::Real;
use crate::math::tolerances::manifold::SECOND_POINT_GRACE;

/// A point of contact, midway between the surfaces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    pub point: Vec2,
    pub depth: f32,
    pub id: u32,
}

impl ManifoldPoint {
    /// `other` if `condition` holds, or else `self`. It blends, because a choice between floats
    /// compiles to a branch.
    #[inline(always)]
    fn or_if(self, condition: bool, other: Self) -> Self {
        let weight = f32::from(condition);
        Self {
            point: self.point * (1.0 - weight) + other.point * weight,
            depth: self.depth * (1.0 - weight) + other.depth * weight,
            id: std::hint::select_unpredictable(condition, other.id, self.id),
        }
    }
}

/// A normal and one or two points of contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the first piece to the second.
    pub normal: Vec2,
    /// The index of the side of each piece that the points lie on.
    pub sides: [usize; 2],
    /// In the order of the first piece's corners. No depth is below minus the margin.
    pub touches: [ManifoldPoint; 2],
    /// Whether there is a second point. If not, it is all zero.
    pub both: bool,
    /// The greatest depth, which is within `error` of the true one.
    pub depth: f32,
    pub error: f32,
}

impl Manifold {
    /// Keeps the deeper point, and the other if it is `distinct` and within the margin.
    #[inline(always)]
    pub(super) fn new(
        normal: Vec2,
        sides: [usize; 2],
        [first, second]: [ManifoldPoint; 2],
        distinct: bool,
        margin: f32,
        error: f32,
    ) -> Self {
        let least = 0.0 - margin;
        let both =
            distinct & (first.depth.at_most(second.depth) >= least - error * SECOND_POINT_GRACE);
        let skip_first = (second.depth > first.depth) & !both;
        let in_range =
            |point: ManifoldPoint| ManifoldPoint { depth: point.depth.at_least(least), ..point };
        let touches = [
            in_range(first.or_if(skip_first, second)),
            ManifoldPoint::default().or_if(both, in_range(second)),
        ];
        Self { normal, sides, touches, both, depth: first.depth.at_least(second.depth), error }
    }
}

/// The feature id of a point, from the nearest corner of each piece's side. A circle's one point
/// always has the id 0.
#[inline(always)]
pub(super) fn id(first: usize, second: usize) -> u32 {
    first as u32 ^ (second as u32).rotate_left(16)
}
