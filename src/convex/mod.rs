//! One convex piece: corners and a radius. Knows nothing of shape kinds or trees.

mod cast;
mod fit;
mod manifold;
mod minkowski;
mod polygon;
mod sat;
mod sat_exact;
mod separation;

pub(crate) use cast::{Landing, SatCast, sat_cast};
pub(crate) use fit::Disc;
pub(crate) use fit::circle::Circle;
pub(crate) use fit::hull::{lexicographic_order, monotone_chain};
pub(crate) use fit::obb::{FittedObb, box_along};
pub(crate) use manifold::{Manifold, ManifoldPoint, manifold};
pub(crate) use minkowski::{Corners, minkowski_relation};
pub(crate) use polygon::ConvexPolygon;
pub(crate) use sat::sat_relation;
#[cfg(feature = "capi")]
pub(crate) use sat::{relate_discs, sat_boxes};
pub(crate) use separation::separation;

use glam::Vec2;

use crate::math::aabb::Aabb;
use crate::math::pose::Placement;

/// A convex set in local coordinates. Each form is a true instance: a segment has length, and a box
/// has area.
#[derive(Clone, Copy, Debug)]
// As for `Core`, a whole word of tag keeps copies from stalling.
#[repr(u64)]
pub(crate) enum Convex<'h> {
    Point(Vec2),
    Segment(Vec2, Vec2),
    Box(Aabb),
    Polygon(&'h ConvexPolygon),
}

impl Convex<'_> {
    #[inline]
    pub fn corner_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Segment(..) => 2,
            Self::Box(_) => 4,
            Self::Polygon(hull) => hull.corners().len(),
        }
    }

    /// Corners run counterclockwise, with y up. A box's start at its minimum.
    #[inline]
    pub fn corner(&self, index: usize) -> Vec2 {
        match *self {
            Self::Point(point) => point,
            Self::Segment(from, to) => [from, to][index],
            Self::Box(Aabb { min, max }) => [min, max.with_y(min.y), max, min.with_y(max.y)][index],
            Self::Polygon(hull) => hull.corners()[index],
        }
    }

    /// An upper bound on the distance of a corner from the local origin.
    #[inline(always)]
    pub fn extent(&self) -> f32 {
        match *self {
            Self::Point(point) => point.abs().element_sum(),
            Self::Segment(a, b) | Self::Box(Aabb { min: a, max: b }) => {
                a.abs().max(b.abs()).element_sum()
            }
            Self::Polygon(hull) => hull.extent(),
        }
    }
}

/// A convex set, placed and rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'p> {
    pub convex: Convex<'p>,
    pub radius: f32,
    pub placement: &'p Placement,
}
