//! Every point where two outlines meet.

use std::ops::ControlFlow::Continue;

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::extent::Extent;
use crate::query::outline::{Capsule, Depth, Exposure, track_near, walk};
use crate::shape::{Edge, Figure, Shape};

/// Points of rounded outlines count as one if they are within this many tolerances of each other. Two
/// computations of one point differ by the tolerance over the sine of the angle between the outlines.
const MERGING: f64 = 64.0;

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
/// that may be reported.
pub fn outline_crossings(
    a: &Shape<'_>,
    b: &Shape<'_>,
    mut visit: impl FnMut(OutlineCrossing),
) -> Result<()> {
    let (a, b) = Figure::pair(&a.place("a")?, &b.place("b")?);
    let origin = b.frame.origin.as_dvec2();
    let mut report = |point: DVec2, part_a, part_b| {
        visit(OutlineCrossing { point: (point + origin).as_vec2(), part_a, part_b });
    };
    if along_bare_edges(&a, &b, false, &mut report)
        && along_bare_edges(&b, &a, true, &mut |point, ours, theirs| report(point, theirs, ours))
    {
        between_roundings(&a, &b, &mut report);
    }
    Ok(())
}

type Report<'r> = dyn FnMut(DVec2, u32, u32) + 'r;

/// Reports the points on the unrounded edges of `owner`, but not those on unrounded edges of `other`
/// if these are `done`. Returns whether a rounded edge of `owner` comes near `other`.
fn along_bare_edges(
    owner: &Figure<'_>,
    other: &Figure<'_>,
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
fn between_roundings(a: &Figure<'_>, b: &Figure<'_>, report: &mut Report<'_>) {
    let region = b.extent();
    let follow = |ours: &Edge<'_>| {
        visible_meetings(a, ours, b, &region, |point, theirs, number, margin| {
            let (key, near) = ((ours.id, theirs.id, number), margin * MERGING);
            let (around, mut is_first) = (Extent { min: point, max: point }.grown(near), true);
            a.capsules_near(point, near, |ours, _| {
                if ours.id <= key.0 {
                    visible_meetings(a, ours, b, &around, |rival, theirs, number, _| {
                        is_first &=
                            (ours.id, theirs.id, number) >= key || rival.distance(point) > near;
                    });
                }
                is_first
            });
            if is_first {
                report(point, a.part_at(ours, point), b.part_at(theirs, point));
            }
        });
        0.0
    };
    a.search_near(&region, 0.0, follow);
}

/// Visits the points of both outlines where the rounded edge `ours` meets one of `b` near `region`,
/// each with that edge, its number for that pair, and its tolerance.
fn visible_meetings(
    a: &Figure<'_>,
    ours: &Edge<'_>,
    b: &Figure<'_>,
    region: &Extent,
    mut visit: impl FnMut(DVec2, &Edge<'_>, u32, f64),
) {
    let Some(exposure) = (ours.radius() > 0.0).then(|| Exposure::of(ours, 0.0, a, b)).flatten()
    else {
        return;
    };
    let (first, origin) = (Capsule::of(ours, 0.0), b.frame.origin);
    let mut meet = |theirs: &Edge<'_>| {
        let second = Capsule::of(theirs, 0.0);
        let (margin, mut number) = (first.blur(origin) + second.blur(origin), 0);
        first.meet(&second, |point| {
            number += 1;
            if first.height(point).min(second.height(point)) >= -margin
                && [a, b].iter().all(|figure| figure.depth_of(point, margin) != Depth::Inside)
            {
                visit(point, theirs, number, margin);
            }
        });
    };
    exposure.outside(b).rims_through(
        b,
        0.0,
        |extent| extent.gap(region) == 0.0,
        |theirs| {
            // The tolerance must not join shapes that are apart.
            if theirs.radius() > 0.0
                && ours.segment.compare_gap(&theirs.segment, ours.reach_to(theirs)).is_le()
            {
                meet(theirs);
            }
            true
        },
    );
}
