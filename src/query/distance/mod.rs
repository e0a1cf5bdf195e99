//! The distance and closest points of two shapes. Convex pairs walk their Minkowski difference.
//! Other pairs use a best-first (branch and bound) search of both edge trees.

pub(super) mod signed_distance;

pub use signed_distance::{SurfacePoint, signed_distance};
pub(super) use signed_distance::{nearest_edge, part_holding};

use std::ops::ControlFlow::{Break, Continue};

use glam::{DVec2, Vec2};

use super::convex_pair::minkowski_pair;
use super::relate::{relate_exactly, relate_placed};
use crate::convex::{Corners, sat_relation, separation};
use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Frame;
use crate::math::input::check_length;
use crate::math::measure::share;
use crate::math::relation::Relation;
use crate::shape::{Edge, Placed, STOP, Shape, ShapeView};

/// The shortest way from one shape to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// Zero exactly when the shapes are not apart; `f32::MAX` if either has no points.
    pub distance: f32,
    /// The nearest point of the first shape. If they are not apart, a point of both.
    pub point_a: Vec2,
    /// The nearest point of the second shape. If they are not apart, the same as `point_a`.
    pub point_b: Vec2,
}

/// The distance between two shapes, with the nearest point of each.
pub fn distance(a: &Shape<'_>, b: &Shape<'_>) -> Result<Gap> {
    Ok(distance_placed(&a.place("a")?, &b.place("b")?))
}

/// Whether two shapes are no farther apart than `distance`. The answer is exact.
pub fn within_distance(a: &Shape<'_>, b: &Shape<'_>, distance: f32) -> Result<bool> {
    let (a, b) = (a.place("a")?, b.place("b")?);
    check_length("distance", distance)?;
    Ok(within_distance_placed(&a, &b, distance))
}

/// [`within_distance`] for inputs that are already checked.
pub(crate) fn within_distance_placed(a: &Placed<'_>, b: &Placed<'_>, distance: f32) -> bool {
    // The SAT's error bound covers the rounding of this sum.
    let widened = Placed { radius: a.radius + distance, ..*a };
    let by_sat =
        widened.piece().zip(b.piece()).and_then(|(first, second)| sat_relation(&first, &second));
    by_sat.unwrap_or_else(|| relate_exactly(a, b, distance)) != Relation::Apart
}

/// The closest points of two outlines, relative to the query's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClosestPoints {
    /// The points of the cores.
    pub points: (DVec2, DVec2),
    pub radii: (f64, f64),
}

impl ClosestPoints {
    fn of(ours: &Edge<'_>, theirs: &Edge<'_>) -> Self {
        Self {
            points: ours.segment.nearest_points(&theirs.segment),
            radii: (ours.radius(), theirs.radius()),
        }
    }

    /// The distance between the surfaces, which is negative if the roundings overlap.
    pub fn gap(&self) -> f64 {
        self.points.0.distance(self.points.1) - (self.radii.0 + self.radii.1)
    }

    /// The closest point of each surface. If the surfaces meet, both are one point that the shapes
    /// share.
    pub fn surface_points(&self) -> (DVec2, DVec2) {
        let (first, second) = self.points;
        let span = first.distance(second).max(self.radii.0 + self.radii.1);
        (
            first.lerp(second, share(self.radii.0, span)),
            second.lerp(first, share(self.radii.1, span)),
        )
    }
}

/// [`distance`] for shapes that are already checked.
pub(crate) fn distance_placed(a: &Placed<'_>, b: &Placed<'_>) -> Gap {
    let (apart, origin) = (relate_placed(a, b) == Relation::Apart, b.placement.position);
    let closest = match minkowski_pair(a, b) {
        Some((first, second)) if apart => {
            let frames = (Frame::new(a.placement, origin), Frame::new(b.placement, origin));
            let points =
                separation(&Corners::new(first, &frames.0), &Corners::new(second, &frames.1))
                    .points;
            Some(ClosestPoints { points, radii: (a.radius.into(), b.radius.into()) })
        }
        _ => {
            let (first, second) = ShapeView::pair(a, b);
            if apart { nearest_outlines(&first, &second) } else { shared_point(&first, &second) }
        }
    };
    let Some(closest) = closest else {
        return Gap { distance: f32::MAX, point_a: a.placement.position, point_b: origin };
    };
    let (point_a, point_b) = closest.surface_points();
    let in_world = |point: DVec2| (point + origin.as_dvec2()).as_vec2();
    if apart {
        // A gap too small for a float must still not read as none.
        Gap {
            distance: (closest.gap() as f32).max(f32::MIN_POSITIVE),
            point_a: in_world(point_a),
            point_b: in_world(point_b),
        }
    } else {
        Gap { distance: 0.0, point_a: in_world(point_b), point_b: in_world(point_b) }
    }
}

/// Where the outlines come nearest, or somewhere that they meet. `None` if either has no edges.
fn nearest_outlines(a: &ShapeView<'_>, b: &ShapeView<'_>) -> Option<ClosestPoints> {
    let (mut nearest, mut limit) = (None, f64::MAX);
    a.search_pairs(b, AabbF64::gap, limit, |ours, theirs| {
        let closest = ClosestPoints::of(ours, theirs);
        if closest.gap() < limit {
            (nearest, limit) = (Some(closest), closest.gap());
        }
        if limit > 0.0 { limit } else { STOP }
    });
    nearest
}

/// A point that two shapes share. They must touch or overlap.
pub(super) fn shared_point(a: &ShapeView<'_>, b: &ShapeView<'_>) -> Option<ClosestPoints> {
    let mut met = None;
    let _ = a.edge_pairs(
        b,
        a.largest_radius() + b.largest_radius(),
        &mut { usize::MAX },
        |ours, theirs| {
            let error_bound = ours.segment.from.error_bound + theirs.segment.from.error_bound;
            met = Some(ClosestPoints::of(ours, theirs)).filter(|it| it.gap() <= error_bound);
            if met.is_some() { Break(()) } else { Continue(()) }
        },
    );
    if met.is_some() {
        return met;
    }
    let nearest = nearest_outlines(a, b)?;
    let mut place = nearest;
    for (inner, outer) in [(a, b), (b, a)] {
        if place.gap() > 0.0 && outer.has_area() {
            let _ = inner.chain_starts(outer, |start| {
                if outer.locate(start) == Relation::Apart {
                    return Continue(());
                }
                place = ClosestPoints { points: (start.at, start.at), ..nearest };
                Break(())
            });
        }
    }
    Some(place)
}
