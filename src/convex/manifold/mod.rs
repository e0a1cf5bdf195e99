//! Where two convex pieces meet: one normal and up to two points, by clipping a side to a side.
//!
//! Nothing in the result shows which of the two sides was the reference, so a tie between them
//! cannot make ids or their order flicker.

pub(super) mod minkowski;
pub(super) mod sat;

use std::ops::{Add, Div, Mul, Sub};

use glam::Vec2;

use self::minkowski::minkowski_manifold;
use self::sat::{SatManifold, sat_manifold};
use super::Piece;
use crate::math::tolerances::manifold::SECOND_POINT_GRACE;

/// A point of contact, midway between the surfaces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    pub point: Vec2,
    pub depth: f32,
    pub id: u32,
}

impl ManifoldPoint {
    /// Chooses by arithmetic, because a choice between floats compiles to a branch.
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the first piece to the second.
    pub normal: Vec2,
    /// The side of each piece.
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
            |touch: ManifoldPoint| ManifoldPoint { depth: touch.depth.at_least(least), ..touch };
        let touches = [
            in_range(first.or_if(skip_first, second)),
            ManifoldPoint::default().or_if(both, in_range(second)),
        ];
        Self { normal, sides, touches, both, depth: first.depth.at_least(second.depth), error }
    }
}

/// `None` only if the pieces are surely farther apart than `margin`.
#[inline(always)]
pub(crate) fn manifold(a: &Piece<'_>, b: &Piece<'_>, margin: f32) -> Option<Manifold> {
    match sat_manifold(a, b, margin) {
        SatManifold::Beyond => None,
        SatManifold::Found(manifold) => Some(manifold),
        SatManifold::Unsure => Some(minkowski_manifold(a, b, margin)),
    }
}

/// The magnitude of the coordinates that the pieces are compared in.
#[inline(always)]
pub(super) fn scale(a: &Piece<'_>, b: &Piece<'_>) -> f32 {
    let offset = (a.placement.position - b.placement.position).abs().element_sum();
    offset + a.convex.extent() + b.convex.extent()
}

/// Names a point by the nearest corner of each piece's side. A circle's one point is always 0.
#[inline(always)]
pub(super) fn id(first: usize, second: usize) -> u32 {
    first as u32 ^ (second as u32).rotate_left(16)
}

pub(super) trait Real:
    Copy
    + PartialOrd
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// One instruction, unlike `max`, which looks out for NaN.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}
impl Real for f32 {}
impl Real for f64 {}

/// The part of a side that lies over the reference side. The arrays have an entry for each end.
pub(super) struct Clipped<R> {
    pub along: [R; 2],
    pub gaps: [R; 2],
    pub distinct: bool,
}

/// Clips the side whose ends are `along` the reference, in order, and `gaps` outside it. Refuses unless
/// the nearest point that remains is `separation` away, and nothing nearer was cut off.
#[inline(always)]
pub(super) fn clip<R: Real>(
    length: R,
    along: [R; 2],
    gaps: [R; 2],
    separation: R,
    tolerance: R,
) -> Option<Clipped<R>> {
    let (zero, one) = (R::from(0.0), R::from(1.0));
    let (span, rise) = (along[1] - along[0], gaps[1] - gaps[0]);
    let share =
        |excess: R| (excess / span.at_least(f32::MIN_POSITIVE.into())).at_least(zero).at_most(one);
    let cuts = [share(zero - along[0]), share(along[1] - length)];
    let kept = [gaps[0] + rise * cuts[0], gaps[1] - rise * cuts[1]];
    let fault = (zero - along[1])
        .at_least(along[0] - length)
        .at_least(kept[0].at_most(kept[1]) - separation)
        .at_least(separation - gaps[0].at_most(gaps[1]));
    let size = span + rise.at_least(zero - rise);
    (fault <= tolerance).then_some(Clipped {
        along: [along[0] + span * cuts[0], along[1] - span * cuts[1]],
        gaps: kept,
        distinct: (one - cuts[0] - cuts[1]) * size > tolerance,
    })
}
