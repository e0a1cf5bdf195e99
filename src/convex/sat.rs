//! The convex overlap test: the separating axis test (SAT) in `f32`, with a floating-point filter.
//!
//! It settles nearly every pair of small convex pieces. Where rounding could change the answer it
//! falls back on `sat_exact.rs`, or returns `None`, and the caller uses `minkowski.rs`.

use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Vec2;

use super::piece::{Convex, Piece};
use super::polygon::ConvexPolygon;
use super::sat_exact::exact_sat_relation;
use super::sides8::{Sides8, gaps, gaps_to};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::number::{Number, Unrounded};
use crate::math::pose::Placement;
use crate::math::real::Real;
use crate::math::relation::Relation;
use crate::math::simd::dispatch::{in_baseline, vectorized};

/// The sum of the radii, and the error of any length measured between the two pieces.
#[derive(Clone, Copy)]
struct SatMargins {
    reach: f32,
    error_bound: f32,
}

impl SatMargins {
    #[inline(always)]
    fn between(a: &Piece<'_>, b: &Piece<'_>) -> Self {
        let reach = a.radius + b.radius;
        let offset = (a.placement.position - b.placement.position).abs().element_sum();
        Self { reach, error_bound: kernel_error(offset + a.extent() + b.extent() + reach) }
    }

    /// Decides by the widest gap along any side's normal, which is at most the distance.
    #[inline(always)]
    fn by_separation(self, separation: f32) -> Option<Relation> {
        Self::verdict(separation - (self.reach + self.error_bound), -self.error_bound - separation)
    }

    /// Decides by the widest gap and the squared distance between the outlines.
    #[inline(always)]
    fn by_distance(self, separation: f32, squared: f32) -> Option<Relation> {
        let (far, near) = (self.reach + self.error_bound, (self.reach - self.error_bound).max(0.0));
        Self::verdict(
            (squared - far * far).at_most(separation - self.error_bound),
            (near * near - squared).at_least(-self.error_bound - separation),
        )
    }

    /// `Apart` if `apart` is positive, `Overlapping` if `overlapping` is, and otherwise `None`. One
    /// comparison for both keeps the compiler from branching on the outcome, which is
    /// unpredictable.
    #[inline(always)]
    fn verdict(apart: f32, overlapping: f32) -> Option<Relation> {
        let relation = if overlapping > 0.0 { Relation::Overlapping } else { Relation::Apart };
        (apart.at_least(overlapping) > 0.0).then_some(relation)
    }
}

/// The relation, or `None` if it is within the error bound or a piece has too many corners.
#[inline(always)]
pub(crate) fn sat_relation(a: &Piece<'_>, b: &Piece<'_>) -> Option<Relation> {
    let margins = SatMargins::between(a, b);
    match (a.convex, b.convex) {
        (Convex::Point(first), Convex::Point(second)) => {
            let offset = a.placement.position - b.placement.position;
            relate_discs(offset, a.placement.turn(first), b.placement.turn(second), margins.reach)
        }
        (Convex::Point(point), _) => disc(point, a.placement, b, margins),
        (_, Convex::Point(point)) => disc(point, b.placement, a, margins),
        (Convex::Box(first), Convex::Box(second)) if margins.reach == 0.0 => sat_boxes(
            ([first.min, first.max], a.placement),
            ([second.min, second.max], b.placement),
            0.0,
        )
        .or_else(|| aligned_boxes(first, a.placement, second, b.placement)),
        _ => vectorized!(simd => polygons(simd, a, b, margins)),
    }
}

/// Two discs whose positions differ by `offset`, with their centres turned but not yet moved.
#[inline(always)]
pub(crate) fn relate_discs(
    offset: Vec2,
    first: Vec2,
    second: Vec2,
    reach: f32,
) -> Option<Relation> {
    let error_bound =
        kernel_error((offset.abs() + first.abs() + second.abs()).element_sum() + reach);
    let excess = (offset + first - second).length_squared() - reach * reach;
    let relation = if excess < 0.0 { Relation::Overlapping } else { Relation::Apart };
    (excess.abs() > error_bound * (2.0 * reach + error_bound)).then_some(relation)
}

/// A circle about the local point `centre` against a piece that is not a point.
#[inline(always)]
fn disc(
    centre: Vec2,
    placement: &Placement,
    other: &Piece<'_>,
    margins: SatMargins,
) -> Option<Relation> {
    let centre = other
        .placement
        .turn_back(placement.turn(centre) + (placement.position - other.placement.position));
    if let Convex::Box(bounds) = other.convex {
        let outside = (bounds.min - centre).max(centre - bounds.max);
        return margins
            .by_distance(outside.max_element(), outside.max(Vec2::ZERO).length_squared());
    }
    vectorized!(simd => {
        let mut spare = None;
        let (mut widest, mut nearest) =
            (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX));
        let all_sides = other.sides(&mut spare);
        for sides in all_sides {
            let (across, squared) = measure_point(simd, sides, centre);
            (widest, nearest) = (widest.max(across), nearest.min(squared));
        }
        if all_sides.is_empty() {
            None
        } else {
            margins.by_distance(widest.reduce_max(), nearest.reduce_min())
        }
    })
}

/// How far `point` is outside each side's line, and its squared distance from each side.
#[inline(always)]
fn measure_point<S: Simd>(simd: S, sides: &Sides8, point: Vec2) -> (f32x8<S>, f32x8<S>) {
    let lanes = |values: [f32; 8]| f32x8::simd_from(simd, values);
    let (back_x, back_y) = (lanes(sides.x) - point.x, lanes(sides.y) - point.y);
    let (normal_x, normal_y) = (lanes(sides.normal_x), lanes(sides.normal_y));
    let across = -(normal_x * back_x + normal_y * back_y);
    let along = normal_y * back_x - normal_x * back_y;
    let beyond = (-along).max(along - lanes(sides.length)).max(0.0);
    (across, across * across + beyond * beyond)
}

/// Two boxes, each given by opposite corners in any order, by the gaps along their four axes.
///
/// This is the twin of `obb_gaps` in `math/obb.rs`. It has one axis in each of four lanes and needs no
/// relative placement, which saves about a sixth of the instructions of a call from C.
#[inline(always)]
pub(crate) fn sat_boxes(
    ([a1, a2], a): ([Vec2; 2], &Placement),
    ([b1, b2], b): ([Vec2; 2], &Placement),
    reach: f32,
) -> Option<Relation> {
    in_baseline!(simd => {
        let lanes = |low: Vec2, high: Vec2| f32x4::simd_from(simd, [low.x, low.y, high.x, high.y]);
        let (ours, theirs) = (lanes(a.x_axis, a.y_axis), lanes(b.x_axis, b.y_axis));
        let (x, y) = (ours.unzip_low(theirs), ours.unzip_high(theirs));
        let (from, to, offset) = (lanes(a1, -b1), lanes(a2, -b2), a.position - b.position);
        let (middle, half) = ((from + to) * 0.5, (to - from).abs() * 0.5);
        // Each axis against the other box's axis of the same name, and against its other one.
        let across = |v: f32x4<_>| f32x4::simd_from(simd, [v[2], v[3], v[0], v[1]]);
        let (same, other) = (x * across(x) + y * across(y), x * x.reverse() + y * y.reverse());
        let between = (x * offset.x + y * offset.y + middle)
            + (same * across(middle) + other * middle.reverse());
        let gaps =
            (between.abs() - half) - (same.abs() * across(half) + other.abs() * half.reverse());
        let scale = middle.abs() + half + lanes(offset.abs(), Vec2::new(reach, 0.0));
        SatMargins { reach, error_bound: kernel_error(scale.reduce_sum()) }
            .by_separation(gaps.reduce_max())
    })
}

/// The exact fallback for two axis-aligned boxes, which are often flush and so defeat the filter.
/// It needs only sums, which rarely round in `f64`.
#[inline(never)]
fn aligned_boxes(first: Aabb, a: &Placement, second: Aabb, b: &Placement) -> Option<Relation> {
    if !a.is_aligned() || !b.is_aligned() {
        return None;
    }
    let turned = |placement: &Placement, bounds: Aabb| {
        Aabb::spanning(placement.turn(bounds.min), placement.turn(bounds.max))
    };
    let (first, second, wide) = (turned(a, first), turned(b, second), Unrounded::vector);
    let offset = wide(b.position) - wide(a.position);
    let (after, before) =
        (wide(second.min) - wide(first.max) + offset, wide(first.min) - wide(second.max) - offset);
    Some(Relation::of_gap(
        after.x.sign()?.max(after.y.sign()?).max(before.x.sign()?).max(before.y.sign()?),
    ))
}

/// The SAT for any two pieces that have sides. Rounded pieces that it leaves open are decided by
/// the distances from corners to sides.
#[inline(always)]
fn polygons<S: Simd>(
    simd: S,
    a: &Piece<'_>,
    b: &Piece<'_>,
    margins: SatMargins,
) -> Option<Relation> {
    let (mut first_spare, mut second_spare) = (None, None);
    let (first, second) = (a.sides(&mut first_spare), b.sides(&mut second_spare));
    if first.is_empty() || second.is_empty() {
        return None;
    }
    let (b_seen, a_seen) = (b.placement.seen_from(a.placement), a.placement.seen_from(b.placement));
    let separation = widest_gaps(simd, first, second, &b_seen)
        .max(widest_gaps(simd, second, first, &a_seen))
        .reduce_max();
    let verdict = margins.by_separation(separation);
    if verdict.is_some() {
        return verdict;
    }
    if margins.reach == 0.0 {
        let ([first], [second]) = (first, second) else { return None };
        let has_area = a.convex.corner_count().max(b.convex.corner_count()) > 2;
        return has_area.then(|| exact_sat_relation([a, b], [first, second], margins.error_bound));
    }
    let squared = nearest_corners(simd, first, second, &b_seen)
        .min(nearest_corners(simd, second, first, &a_seen));
    margins.by_distance(separation, squared.reduce_min())
}

/// [`sat_relation`] for two unrounded, unscaled polygons of up to eight corners, without the exact fallback.
#[inline(always)]
pub(crate) fn sat_small_polygons<S: Simd>(
    simd: S,
    (first, a): (&ConvexPolygon, &Placement),
    (second, b): (&ConvexPolygon, &Placement),
) -> Option<Relation> {
    let ([ours], [theirs]) = (first.sides(), second.sides()) else { return None };
    let (b_seen, a_seen) = (b.seen_from(a), a.seen_from(b));
    let (ahead, back) = (std::slice::from_ref(theirs), std::slice::from_ref(ours));
    let widest = match first.corners().len().max(second.corners().len()) {
        ..=4 => gaps_to::<_, 4>(simd, ours, ahead, &b_seen)
            .max(gaps_to::<_, 4>(simd, theirs, back, &a_seen)),
        _ => gaps(simd, ours, ahead, &b_seen).max(gaps(simd, theirs, back, &a_seen)),
    };
    let scale = (a.position - b.position).abs().element_sum() + first.extent() + second.extent();
    SatMargins { reach: 0.0, error_bound: kernel_error(scale) }.by_separation(widest.reduce_max())
}

/// The greatest of [`gaps`] in each lane, over all groups of sides.
#[inline(always)]
fn widest_gaps<S: Simd>(
    simd: S,
    all_sides: &[Sides8],
    other: &[Sides8],
    seen: &Placement,
) -> f32x8<S> {
    let mut widest = f32x8::splat(simd, f32::MIN);
    for sides in all_sides {
        widest = widest.max(gaps(simd, sides, other, seen));
    }
    widest
}

/// Squared distances from sides to the nearest corner of `other`, placed by `seen`.
#[inline(always)]
fn nearest_corners<S: Simd>(
    simd: S,
    all_sides: &[Sides8],
    other: &[Sides8],
    seen: &Placement,
) -> f32x8<S> {
    let mut nearest = f32x8::splat(simd, f32::MAX);
    for corners in other {
        for (&x, &y) in corners.x.iter().zip(&corners.y) {
            for sides in all_sides {
                nearest = nearest.min(measure_point(simd, sides, seen.apply(Vec2::new(x, y))).1);
            }
        }
    }
    nearest
}
