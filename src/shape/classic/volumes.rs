//! The bounding volumes of a polygon's BVH (AABB, circle and OBB), and one culling test for any two
//! of them.

use glam::Vec2;

use crate::convex::{Circle, Disc, FittedObb, box_along};
use crate::math::aabb::Aabb;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::obb::Obb;
use crate::math::pose::Placement;

/// A volume in a polygon's local coordinates.
pub(crate) trait BoundingVolume: Copy {
    /// Whether it is a circle, and not a box.
    const ROUND: bool = false;

    /// The smallest such volume round a convex hull.
    fn around(hull: &[Vertex<'_>]) -> Self;

    /// The volume as an OBB. A circle gives the square round it.
    fn oriented(&self) -> Obb;

    /// Whether the two are surely more than `pad` apart, when `other` is placed by `seen`.
    #[inline(always)]
    fn is_clear_of<B: BoundingVolume>(&self, other: &B, seen: &Placement, pad: f32) -> bool {
        let (ours, theirs) = (self.oriented(), other.oriented().placed(seen));
        let farther = |gap: Vec2, reach: f32| gap.length_squared() > reach * reach;
        match (Self::ROUND, B::ROUND) {
            (true, true) => farther(theirs.centre - ours.centre, ours.half.x + theirs.half.x + pad),
            (true, false) => farther(theirs.gap_to(ours.centre), ours.half.x + pad),
            (false, true) => farther(ours.gap_to(theirs.centre), theirs.half.x + pad),
            (false, false) => ours.separation(&theirs) > pad,
        }
    }
}

impl BoundingVolume for Obb {
    fn around(hull: &[Vertex<'_>]) -> Self {
        let FittedObb { pose, local } =
            FittedObb::along_hull(hull, 0.0, hull.iter().map(Disc::from), Vec2::ZERO);
        let (placement, unposed) = (Placement::of(&pose), local.oriented());
        Self { centre: placement.apply(unposed.centre), axis: placement.x_axis, half: unposed.half }
    }

    #[inline(always)]
    fn oriented(&self) -> Obb {
        *self
    }
}

impl BoundingVolume for Aabb {
    fn around(hull: &[Vertex<'_>]) -> Self {
        box_along(&Frame::IDENTITY, hull.iter().map(Disc::from))
    }

    #[inline(always)]
    fn oriented(&self) -> Obb {
        let half = (self.max - self.min) * 0.5;
        Obb { centre: self.centre(), axis: Vec2::X, half }
    }
}

impl BoundingVolume for Circle {
    const ROUND: bool = true;

    fn around(hull: &[Vertex<'_>]) -> Self {
        Self::around(hull.iter().map(Disc::from), Vec2::ZERO)
    }

    #[inline(always)]
    fn oriented(&self) -> Obb {
        Obb { centre: self.centre, axis: Vec2::X, half: Vec2::splat(self.radius) }
    }
}
