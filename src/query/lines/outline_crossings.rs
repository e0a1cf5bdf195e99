//! The intersection points of two outlines. Unrounded edges are followed exactly, as scan lines.
//! Pairs of rounded edges intersect their offset curves, within an error bound.

use std::ops::ControlFlow::Continue;

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::rounded_outlines::MERGE_DISTANCE;
use crate::query::rounded::{Capsule, Depth, ExposedDiscs, scan, scan_line_near};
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
    if along_unrounded_edges(&a, &b, false, &mut report)
        && along_unrounded_edges(&b, &a, true, &mut |point, ours, theirs| {
            report(point, theirs, ours)
        })
    {
        between_roundings(&a.clustered(), &b.clustered(), &mut report);
    }
    Ok(())
}

/// Takes a point, and each shape's part there.
type Report<'r> = dyn FnMut(DVec2, u32, u32) + 'r;

/// Reports the points on the unrounded edges of `owner`, but not those on unrounded edges of `other`
/// if these are `done`. Returns whether a rounded edge of `owner` comes near `other`.
fn along_unrounded_edges(
    owner: &ShapeView<'_>,
    other: &ShapeView<'_>,
    done: bool,
    report: &mut Report<'_>,
) -> bool {
    let (region, mut rounded) = (other.extent(), false);
    let follow = |edge: &Edge<'_>| {
        rounded |= edge.radius() > 0.0;
        if edge.radius() == 0.0
            && let Some(scan_line) = scan_line_near(edge, other)
        {
            let _ = scan(&scan_line, [owner, other], |here, [ours, theirs]| {
                if ours.first_unrounded_edge == Some(edge.id)
                    && !(done && theirs.first_unrounded_edge.is_some())
                    && let Some(second) = theirs.surface(here)
                    && let Some(first) = ours.surface(here)
                {
                    report(scan_line.point(here), first.part, second.part);
                }
                Continue(())
            });
        }
        0.0
    };
    owner.search_near(&region, 0.0, follow);
    rounded
}

/// Reports the points where two rounded edges meet. Several pairs of edges may find the same point,
/// and the pair with the lowest ids reports it.
fn between_roundings(a: &ShapeView<'_>, b: &ShapeView<'_>, report: &mut Report<'_>) {
    let region = b.extent();
    let is_visible = |found: &CurveCrossing<'_>| {
        [a, b].iter().all(|view| view.depth_of(found.point, found.margin) != Depth::Inside)
    };
    let is_first = |found: &CurveCrossing<'_>| {
        let (point, near, mut first) = (found.point, found.margin * MERGE_DISTANCE, true);
        let around = AabbF64::at(point).grown(near);
        a.capsules_near(point, near, |ours, _| {
            first = ours.id > found.rank.0
                || curve_crossings(a, ours, b, &around, |rival| {
                    rival.rank >= found.rank
                        || rival.point.distance(point) > near
                        || !is_visible(rival)
                });
            first
        });
        first
    };
    let follow = |ours: &Edge<'_>| {
        curve_crossings(a, ours, b, &region, |found| {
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

/// A point where the offset curves of two edges meet. Other edges may bury it.
struct CurveCrossing<'e> {
    point: DVec2,
    theirs: &'e Edge<'e>,
    /// The ids of the edges, and the point's number for that pair.
    rank: (u64, u64, u32),
    /// The error bound of `point`.
    margin: f64,
}

/// Visits the points where the offset curve of `ours` meets that of an edge of `b` near `region`.
/// Returns false as soon as `visit` does.
fn curve_crossings(
    a: &ShapeView<'_>,
    ours: &Edge<'_>,
    b: &ShapeView<'_>,
    region: &AabbF64,
    mut visit: impl FnMut(&CurveCrossing<'_>) -> bool,
) -> bool {
    let Some(discs) = (ours.radius() > 0.0 && !a.is_clustered_away(ours))
        .then(|| ExposedDiscs::of(ours, 0.0, a, b))
        .flatten()
    else {
        return true;
    };
    let (first, origin) = (Capsule::of(ours, 0.0), b.frame.origin);
    let mut meet = |theirs: &Edge<'_>| {
        let second = Capsule::of(theirs, 0.0);
        let (margin, mut number, mut going) =
            (first.error_bound(origin) + second.error_bound(origin), 0, true);
        first.meet(&second, &mut |point| {
            number += 1;
            if going && first.height(point).min(second.height(point)) >= -margin {
                going = visit(&CurveCrossing {
                    point,
                    theirs,
                    rank: (ours.id, theirs.id, number),
                    margin,
                });
            }
        });
        going
    };
    discs.outside(b).curves_through(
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
