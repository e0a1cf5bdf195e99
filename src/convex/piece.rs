//! The operand of every convex test: a point, segment, box or convex polygon, with a radius.

use glam::Vec2;

use super::polygon::ConvexPolygon;
use super::sides8::Sides8;
use crate::math::aabb::Aabb;
use crate::math::pose::Placement;

/// A convex set in local coordinates. No variant is degenerate: a segment has length, and a box has
/// area.
#[derive(Clone, Copy, Debug)]
// A tag of a whole word keeps copies from stalling on store forwarding.
#[repr(u64)]
pub(crate) enum Convex<'h> {
    Point(Vec2),
    Segment(Vec2, Vec2),
    Box(Aabb),
    Polygon(&'h ConvexPolygon),
}

impl<'h> Convex<'h> {
    #[inline]
    pub fn corner_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Segment(..) => 2,
            Self::Box(_) => 4,
            Self::Polygon(polygon) => polygon.corners().len(),
        }
    }

    /// Corners run counterclockwise, with y up. The first corner of a box is its minimum.
    #[inline]
    pub fn corner(&self, index: usize) -> Vec2 {
        match *self {
            Self::Point(point) => point,
            Self::Segment(from, to) => [from, to][index],
            Self::Box(Aabb { min, max }) => [min, max.with_y(min.y), max, min.with_y(max.y)][index],
            Self::Polygon(polygon) => polygon.corners()[index],
        }
    }

    /// The caller's number for the side that starts at corner `side`, or `None` if that side stands
    /// for several edges.
    #[inline(always)]
    pub fn part(&self, side: usize) -> Option<u32> {
        match self {
            Self::Point(_) | Self::Segment(..) => Some(0),
            Self::Box(_) => Some(side as u32),
            Self::Polygon(polygon) => polygon.part(side),
        }
    }
}

/// A convex set with a placement and a rounding radius. Only a polygon can be scaled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'p> {
    pub convex: Convex<'p>,
    pub radius: f32,
    pub placement: &'p Placement,
}

impl<'p> Piece<'p> {
    /// An upper bound on the distance of a scaled corner from the local origin.
    #[inline(always)]
    pub fn extent(&self) -> f32 {
        match self.convex {
            Convex::Point(point) => point.abs().element_sum(),
            Convex::Segment(a, b) | Convex::Box(Aabb { min: a, max: b }) => {
                a.abs().max(b.abs()).element_sum()
            }
            Convex::Polygon(polygon) if self.placement.is_scaled() => {
                polygon.scaled_extent(self.placement.scale)
            }
            Convex::Polygon(polygon) => polygon.extent(),
        }
    }

    /// The scaled sides in groups of eight. Those that are not stored are built in `spare`. The result
    /// is empty for a point, and for a polygon with too many corners for the SAT kernels.
    #[inline(always)]
    pub fn sides<'s>(&self, spare: &'s mut Option<Sides8>) -> &'s [Sides8]
    where
        'p: 's,
    {
        match self.convex {
            Convex::Point(_) => &[],
            Convex::Segment(from, to) => {
                std::slice::from_ref(spare.insert(Sides8::of_segment(from, to)))
            }
            Convex::Box(bounds) => std::slice::from_ref(spare.insert(Sides8::of_box(bounds))),
            Convex::Polygon(polygon) if self.placement.is_scaled() => {
                polygon.scaled_sides(self.placement.scale, spare)
            }
            Convex::Polygon(polygon) => polygon.sides(),
        }
    }
}

/// The magnitude of the coordinates that the pieces are compared in.
#[inline(always)]
pub(super) fn scale(a: &Piece<'_>, b: &Piece<'_>) -> f32 {
    let offset = (a.placement.position - b.placement.position).abs().element_sum();
    offset + a.extent() + b.extent()
}
