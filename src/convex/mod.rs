//! One convex piece: corners and a radius. Knows nothing of shape kinds or trees.

mod close;
mod difference;
pub(crate) mod enclose;
mod hull;
mod manifold;
mod manifold_quick;
mod manifold_walk;
mod quick;
mod separation;
mod sweep;

use glam::Vec2;

pub(crate) use difference::{Corners, relate_corners};
pub(crate) use hull::Hull;
pub(crate) use manifold::{Manifold, Touch, manifold};
pub(crate) use quick::quick_relation;
#[cfg(feature = "capi")]
pub(crate) use quick::{quick_boxes, quick_discs};
pub(crate) use separation::separation;
pub(crate) use sweep::{Landing, Sweep, quick_sweep};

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
    Hull(&'h Hull),
}

impl Convex<'_> {
    #[inline]
    pub fn corner_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Segment(..) => 2,
            Self::Box(_) => 4,
            Self::Hull(hull) => hull.corners().len(),
        }
    }

    /// Corners run counterclockwise, with y up. A box's start at its minimum.
    #[inline]
    pub fn corner(&self, index: usize) -> Vec2 {
        match *self {
            Self::Point(point) => point,
            Self::Segment(from, to) => [from, to][index],
            Self::Box(Aabb { min, max }) => [min, max.with_y(min.y), max, min.with_y(max.y)][index],
            Self::Hull(hull) => hull.corners()[index],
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
            Self::Hull(hull) => hull.extent(),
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
