//! The mover's convex hull in `f64`, relative to its own position, with the projections that its
//! Minkowski obstacles need.

use glam::{DVec2, Vec2};

use crate::convex::Convex;
use crate::error::{Result, error};
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::measure::unit;
use crate::math::real::Real;
use crate::shape::Placed;

/// A corner, and the side that starts there.
#[derive(Clone, Copy, Default)]
pub(super) struct MoverSide {
    pub from: DVec2,
    pub to: DVec2,
    /// The outward unit normal, or zero if the core is a point.
    pub normal: DVec2,
}

/// This many sides are cached. Any more are computed at each use, so that nothing is allocated.
const CACHED_SIDES: usize = 16;
/// With more corners than this, testing a few likely faces first is faster than testing them all.
const FEW_CORNERS: usize = 8;

/// A convex core, already rotated, and a radius.
pub(super) struct MoverShape<'g> {
    pub shape: Placed<'g>,
    convex: Convex<'g>,
    frame: Frame,
    sides: [MoverSide; CACHED_SIDES],
    pub corner_count: usize,
    pub radius: f64,
    /// The AABB, radius included.
    pub bounds: AabbF64,
    /// The mean of the corners.
    pub centre: DVec2,
    /// The radius of a disc about `centre` that fits inside the shape.
    pub inner_radius: f64,
}

impl<'g> MoverShape<'g> {
    /// `name` is the argument to blame in an error.
    #[inline]
    pub fn new(name: &str, shape: Placed<'g>) -> Result<Self> {
        let Some(shape) = shape.convex_proxy()? else {
            return Err(error!(Argument, "{name} is empty, so there is nothing to move"));
        };
        // On a wall of no width, a mover of no width could not tell which side it came from.
        let Some(convex) = shape.core.convex().filter(|_| shape.has_area()) else {
            return Err(error!(Argument, "{name} has no area to slide with; give it a radius"));
        };
        let mut mover = Self {
            shape,
            convex,
            frame: Frame::new(shape.placement, shape.placement.position),
            sides: Default::default(),
            corner_count: convex.corner_count(),
            radius: shape.radius.into(),
            bounds: AabbF64::default(),
            centre: DVec2::ZERO,
            inner_radius: 0.0,
        };
        for index in 0..mover.corner_count.min(CACHED_SIDES) {
            mover.sides[index] = mover.compute_side(index);
        }
        let (mut min, mut max, mut sum) = (DVec2::MAX, DVec2::MIN, DVec2::ZERO);
        for MoverSide { from, .. } in mover.sides() {
            (min, max, sum) = (min.min(from), max.max(from), sum + from);
        }
        mover.bounds = AabbF64 { min, max }.grown(mover.radius);
        mover.centre = sum / mover.corner_count as f64;
        let depths = mover.sides().map(|side| side.normal.dot(side.from - mover.centre));
        mover.inner_radius = depths.fold(f64::MAX, f64::min).max(0.0) + mover.radius;
        Ok(mover)
    }

    #[inline]
    fn corner(&self, index: usize) -> DVec2 {
        self.frame.turn(self.convex.corner(index).as_dvec2())
    }

    #[inline]
    pub fn has_many_corners(&self) -> bool {
        self.corner_count > FEW_CORNERS
    }

    /// The corner with the highest score, in logarithmic time. Round the hull, the score must rise
    /// once and fall once.
    fn best_corner(&self, score: impl Fn(DVec2) -> f64) -> (usize, f64) {
        let (count, mut best) = (self.corner_count, (0, score(self.corner(0))));
        let mut stride = count.div_ceil(3);
        loop {
            let from = best.0;
            for index in [from + stride, from + count - stride] {
                let index = if index < count { index } else { index - count };
                let value = score(self.corner(index));
                if value > best.1 {
                    best = (index, value);
                }
            }
            if stride == 1 && best.0 == from {
                return best;
            }
            stride = stride.div_ceil(2);
        }
    }

    /// The side that the ray from the centre to `point` crosses, or one next to it.
    pub fn side_facing(&self, point: DVec2) -> MoverSide {
        let (index, _) = self.best_corner(|corner| {
            let along = (corner - self.centre).dot(point - self.centre);
            along * along.abs() / corner.distance_squared(self.centre)
        });
        let [a, b] = [index, index.checked_sub(1).unwrap_or(self.corner_count - 1)]
            .mapped(|it| self.side(it));
        if a.normal.dot(point - a.from) >= b.normal.dot(point - b.from) { a } else { b }
    }

    #[inline(always)]
    fn side(&self, index: usize) -> MoverSide {
        self.sides.get(index).copied().unwrap_or_else(|| self.compute_side(index))
    }

    #[inline]
    fn compute_side(&self, index: usize) -> MoverSide {
        let next = if index + 1 == self.corner_count { 0 } else { index + 1 };
        let [from, to] = [index, next].mapped(|at| self.corner(at));
        let left = unit((to - from).perp()).unwrap_or_default();
        MoverSide {
            from,
            to,
            normal: if self.shape.placement.is_mirrored() { left } else { -left },
        }
    }

    #[inline(always)]
    pub fn sides(&self) -> impl Iterator<Item = MoverSide> {
        (0..self.corner_count).map(|index| self.side(index))
    }

    /// The least and the greatest height of a corner along `direction`.
    #[inline]
    pub fn span(&self, direction: DVec2) -> (f64, f64) {
        if self.corner_count > CACHED_SIDES {
            let highest = |direction: DVec2| self.best_corner(|it| direction.dot(it)).1;
            return (-highest(-direction), highest(direction));
        }
        self.sides().fold((f64::MAX, f64::MIN), |(least, most), side| {
            let height = direction.dot(side.from);
            (height.at_most(least), height.at_least(most))
        })
    }

    /// The size along a unit vector, radius included.
    #[inline]
    pub fn width(&self, direction: DVec2) -> f64 {
        let (least, most) = self.span(direction);
        most - least + 2.0 * self.radius
    }

    /// The middle of the core's corner or side that is lowest along `direction`.
    #[inline]
    pub fn lowest(&self, direction: DVec2, tolerance: f64) -> DVec2 {
        let limit = self.span(direction).0 + tolerance;
        let (sum, count) = (self.sides().filter(|side| direction.dot(side.from) <= limit))
            .fold((DVec2::ZERO, 0.0), |(sum, count), side| (sum + side.from, count + 1.0));
        sum / count
    }

    /// The farthest that the shape reaches from its position along an axis.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.bounds.magnitude()
    }

    /// The shape, placed at `position`.
    #[inline]
    pub fn at(&self, position: Vec2) -> Placed<'g> {
        let mut shape = self.shape;
        shape.placement.position = position;
        shape
    }
}
