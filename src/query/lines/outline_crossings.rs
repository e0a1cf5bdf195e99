//! Every point where two outlines meet.

use std::ops::ControlFlow::Continue;

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::rounded_outlines::MERGE_DISTANCE;
use crate::query::rounded::depth::{Depth, Exposure};
use crate::query::rounded::offset_curve::Capsule;
use crate::query::rounded::scan::{track_near, walk};
use crate::shape::{Edge, Shape, ShapeView};

/// A point of two outlines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutlineCrossing {
    /// Where it is.
    pub point: Vec2,
    /// The first shape's edge, as the caller numbered it.
    pub part_a: u32,
    /// The second shape's edge.
    pub part_b: u32,
}

/// Calls `visit` once for every point where two outlines cross or touch, in an order that depends only
/// on the shapes. Where they run together it gives the ends of that stretch and the corners within it,
/// and for two equal circles one point.
///
/// Which points there are is exact unless both shapes are rounded. Then points within a millionth of
/// the edges' size count as one, a narrower slit counts as closed, and a point hidden by less than
/// that may be reported. Detail smaller than a millionth of the radius may be left out.
pub fn outline_crossings(
    a: &Shape<'_>,
    b: &Shape<'_>,
    mut visit: impl FnMut(OutlineCrossing),
) -> Result<()> {
    let (a, b) = ShapeView::pair(&a.place("a")?, &b.place("b")?);
    let origin = b.frame.origin.as_dvec2();
    let mut report = |point: DVec2, part_a, part_b| {
        visit(OutlineCrossing { point: (point + origin).as_vec2(), part_a, part_b });
    };
    if along_bare_edges(&a, &b, false, &mut report)
        && along_bare_edges(&b, &a, true, &mut |point, ours, theirs| report(point, theirs, ours))
    {
        between_roundings(&a.coarsened(), &b.coarsened(), &mut report);
    }
    Ok(())
}

type Report<'r> = dyn FnMut(DVec2, u32, u32) + 'r;

/// Reports the points on the unrounded edges of `owner`, but not those on unrounded edges of `other`
/// if these are `done`. Returns whether a rounded edge of `owner` comes near `other`.
fn along_bare_edges(
    owner: &ShapeView<'_>,
    other: &ShapeView<'_>,
    done: bool,
    report: &mut Report<'_>,
) -> bool {
    let (region, mut rounded) = (other.extent(), false);
    let follow = |edge: &Edge<'_>| {
        rounded |= edge.radius() > 0.0;
        if edge.radius() == 0.0
            && let Some(track) = track_near(edge, other)
        {
            let _ = walk(&track, [owner, other], |here, [ours, theirs]| {
                if ours.first_bare_edge == Some(edge.id)
                    && !(done && theirs.first_bare_edge.is_some())
                    && let Some(second) = theirs.surface(here)
                    && let Some(first) = ours.surface(here)
                {
                    report(track.point(here), first.part, second.part);
                }
                Continue(())
            });
        }
        0.0
    };
    owner.search_near(&region, 0.0, follow);
    rounded
}

/// Several pairs of edges may find one point. The pair that comes first by id reports it.
fn between_roundings(a: &ShapeView<'_>, b: &ShapeView<'_>, report: &mut Report<'_>) {
    let region = b.extent();
    let is_visible = |found: &RimPoint<'_>| {
        [a, b].iter().all(|figure| figure.depth_of(found.point, found.margin) != Depth::Inside)
    };
    let is_first = |found: &RimPoint<'_>| {
        let (point, near, mut first) = (found.point, found.margin * MERGE_DISTANCE, true);
        let around = AabbF64 { min: point, max: point }.grown(near);
        a.capsules_near(point, near, |ours, _| {
            first = ours.id > found.rank.0
                || rim_points(a, ours, b, &around, |rival| {
                    rival.rank >= found.rank
                        || rival.point.distance(point) > near
                        || !is_visible(rival)
                });
            first
        });
        first
    };
    let follow = |ours: &Edge<'_>| {
        rim_points(a, ours, b, &region, |found| {
            if is_visible(found) && is_first(found) {
                report(
                    found.point,
                    a.part_at(ours, found.point),
                    b.part_at(found.theirs, found.point),
                );
            }
            true
        });
        0.0
    };
    a.search_near(&region, 0.0, follow);
}

/// Where the rims of two rounded edges meet. Other edges may bury it.
struct RimPoint<'e> {
    point: DVec2,
    theirs: &'e Edge<'e>,
    /// The ids of the edges, and the point's number for that pair.
    rank: (u64, u64, u32),
    /// Its tolerance.
    margin: f64,
}

/// Visits the points where the rounded edge `ours` meets one of `b` near `region`. `visit` returns false
/// to stop, and then so does this.
fn rim_points(
    a: &ShapeView<'_>,
    ours: &Edge<'_>,
    b: &ShapeView<'_>,
    region: &AabbF64,
    mut visit: impl FnMut(&RimPoint<'_>) -> bool,
) -> bool {
    let Some(exposure) = (ours.radius() > 0.0 && !a.is_swamped(ours))
        .then(|| Exposure::of(ours, 0.0, a, b))
        .flatten()
    else {
        return true;
    };
    let (first, origin) = (Capsule::of(ours, 0.0), b.frame.origin);
    let mut meet = |theirs: &Edge<'_>| {
        let second = Capsule::of(theirs, 0.0);
        let (margin, mut number, mut going) = (first.blur(origin) + second.blur(origin), 0, true);
        first.meet(&second, |point| {
            number += 1;
            if going && first.height(point).min(second.height(point)) >= -margin {
                going =
                    visit(&RimPoint { point, theirs, rank: (ours.id, theirs.id, number), margin });
            }
        });
        going
    };
    exposure.outside(b).rims_through(
        b,
        0.0,
        |extent| extent.gap(region) == 0.0,
        |theirs| {
            // The tolerance must not join shapes that are apart.
            let apart = || ours.segment.compare_gap(&theirs.segment, ours.reach_to(theirs)).is_gt();
            theirs.radius() == 0.0 || apart() || meet(theirs)
        },
    )
}
