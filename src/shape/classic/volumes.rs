//! The three volumes of a hierarchy, and one test for any two of them.

use glam::Vec2;

use crate::convex::{Circle, Disc, FittedObb, box_along};
use crate::math::aabb::Aabb;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::pose::Placement;

/// A volume in a polygon's local coordinates.
pub(crate) trait Bound: Copy {
    /// Whether it is a circle, and not a box.
    const ROUND: bool = false;

    fn around(hull: &[Vertex<'_>]) -> Self;

    fn oriented(&self) -> Oriented;

    /// Whether the two are surely more than `pad` apart, when `other` is placed by `seen`.
    #[inline(always)]
    fn is_clear_of<B: Bound>(&self, other: &B, seen: &Placement, pad: f32) -> bool {
        let (ours, theirs) = (self.oriented(), other.oriented());
        let (offset, axis) = (seen.apply(theirs.centre) - ours.centre, seen.turn(theirs.axis));
        let beyond = |axis: Vec2, half: Vec2| along(offset, axis).abs() - half;
        let farther = |gap: Vec2, reach: f32| gap.length_squared() > reach * reach;
        match (Self::ROUND, B::ROUND) {
            (true, true) => farther(offset, ours.half.x + theirs.half.x + pad),
            (true, false) => farther(beyond(axis, theirs.half).max(Vec2::ZERO), ours.half.x + pad),
            (false, true) => {
                farther(beyond(ours.axis, ours.half).max(Vec2::ZERO), theirs.half.x + pad)
            }
            (false, false) => {
                // Two boxes that are apart are so along a side of one of them.
                let turn = along(axis, ours.axis).abs();
                let spread =
                    |half: Vec2| Vec2::new(turn.dot(half), turn.dot(Vec2::new(half.y, half.x)));
                let on_ours = beyond(ours.axis, ours.half + spread(theirs.half));
                on_ours.max(beyond(axis, theirs.half + spread(ours.half))).max_element() > pad
            }
        }
    }
}

/// The coordinates of `vector` along a unit `axis` and across it.
#[inline(always)]
fn along(vector: Vec2, axis: Vec2) -> Vec2 {
    Vec2::new(axis.dot(vector), axis.perp_dot(vector))
}

/// A box at any angle. It also describes a circle, as the square round it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Oriented {
    pub centre: Vec2,
    /// Of length 1, along `half.x`.
    pub axis: Vec2,
    pub half: Vec2,
}

impl Oriented {
    pub fn of_segment(from: Vec2, to: Vec2) -> Self {
        let (axis, length) = (to.as_dvec2() - from.as_dvec2()).normalize_and_length();
        let half = Vec2::new(0.5 * length as f32, 0.0);
        Self { centre: from.midpoint(to), axis: axis.as_vec2(), half }
    }
}

impl Bound for Oriented {
    fn around(hull: &[Vertex<'_>]) -> Self {
        let FittedObb { pose, local } =
            FittedObb::along_hull(hull, 0.0, hull.iter().map(Disc::from), Vec2::ZERO);
        let (placement, unposed) = (Placement::of(&pose), local.oriented());
        Self { centre: placement.apply(unposed.centre), axis: placement.x_axis, half: unposed.half }
    }

    #[inline(always)]
    fn oriented(&self) -> Oriented {
        *self
    }
}

impl Bound for Aabb {
    fn around(hull: &[Vertex<'_>]) -> Self {
        box_along(&Frame::IDENTITY, hull.iter().map(Disc::from))
    }

    #[inline(always)]
    fn oriented(&self) -> Oriented {
        let half = (self.max - self.min) * 0.5;
        Oriented { centre: self.min.midpoint(self.max), axis: Vec2::X, half }
    }
}

impl Bound for Circle {
    const ROUND: bool = true;

    fn around(hull: &[Vertex<'_>]) -> Self {
        Self::around(hull.iter().map(Disc::from), Vec2::ZERO)
    }

    #[inline(always)]
    fn oriented(&self) -> Oriented {
        Oriented { centre: self.centre, axis: Vec2::X, half: Vec2::splat(self.radius) }
    }
}
