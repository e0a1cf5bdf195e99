//! Containment: whether one shape wholly contains another. A convex shape is tested against the
//! disc about each inner vertex. Any other is tested with scan lines along the edges of both
//! shapes.

use std::cmp::Ordering::{Greater, Less};
use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;

use super::rounded::{
    Capsule, Depth, ExposedDiscs, ScanLine, curve_error_bound, scan, scan_line_near,
};
use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::RadiusSum;
use crate::math::relation::Relation;
use crate::math::tolerances::rounded_outlines::{CONTAINS_GROWTH, CONTAINS_MARGIN};
use crate::shape::{Edge, STOP, Shape, ShapeView};

/// Whether every point of `inner` belongs to `outer`. Outlines count, so a shape contains itself.
///
/// The answer is exact if `outer` is unrounded or convex, or if `inner` has neither area nor radius.
/// Otherwise `false` is certain, and `true` means that `inner` sticks out by less than a millionth of
/// its size plus that of the edges near it.
///
/// ```
/// use graze2d::{Shape, contains};
///
/// let screen = Shape::rectangle([0.0, 0.0], [640.0, 480.0]);
/// assert!(contains(&screen, &Shape::circle([10.0, 10.0], 10.0))?);
/// assert!(!contains(&screen, &Shape::circle([9.0, 10.0], 10.0))?);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn contains(outer: &Shape<'_>, inner: &Shape<'_>) -> Result<bool> {
    let (outer, inner) = (outer.place("outer")?, inner.place("inner")?);
    let (inner_view, outer_view) = ShapeView::pair(&inner, &outer);
    Ok(match outer.core.convex() {
        Some(_) => convex_contains(&outer_view, outer.radius, &inner_view),
        None => concave_contains(&outer_view, &inner_view),
    })
}

/// Whether `holds` for every edge whose box meets `region`.
fn all_edges<'f>(
    view: &'f ShapeView<'_>,
    region: &AabbF64,
    mut holds: impl FnMut(&Edge<'f>) -> bool,
) -> bool {
    view.search_near(region, 0.0, |edge| if holds(edge) { 0.0 } else { STOP }) != STOP
}

/// A convex shape contains another if it contains the disc about each of its vertices.
fn convex_contains(outer: &ShapeView<'_>, radius: f32, inner: &ShapeView<'_>) -> bool {
    let mut previous = None::<Vertex<'_>>;
    all_edges(inner, &inner.extent(), |edge| {
        let (from, to) = (edge.segment.from, edge.segment.to);
        let known = previous.replace(to).is_some_and(|previous| previous.is(&from));
        (known || edge.segment.is_point() || convex_holds(outer, radius, &from, edge.radius()))
            && convex_holds(outer, radius, &to, edge.radius())
    })
}

/// Whether the convex `outer`, rounded by `radius`, contains the disc of radius `disc` about
/// `centre`.
fn convex_holds(outer: &ShapeView<'_>, radius: f32, centre: &Vertex<'_>, disc: f64) -> bool {
    let (place, spare) = (outer.locate(centre), f64::from(radius) - disc);
    let reach = RadiusSum([radius, -disc as f32, (f64::from(disc as f32) - disc) as f32]);
    let region = AabbF64::around(centre).grown(disc);
    let compare = |edge: &Edge<'_>| edge.segment.compare_distance(centre, reach);
    if spare >= 0.0 {
        place != Relation::Apart || !all_edges(outer, &region, |edge| compare(edge) == Greater)
    } else {
        place == Relation::Overlapping && all_edges(outer, &region, |edge| compare(edge) != Less)
    }
}

/// Containment in any shape. A part of `inner` that sticks out must lie on an edge of `inner`, or
/// border on an edge of either shape, or border on a rounding of `outer`, so those are searched in
/// turn.
fn concave_contains(outer: &ShapeView<'_>, inner: &ShapeView<'_>) -> bool {
    let (region, origin) = (inner.extent(), outer.frame.origin);
    let covers = |line: &ScanLine<'_>| {
        let outcome = scan(line, [outer, inner], |_, [outer, inner]| {
            let covered = outer.holds >= inner.holds && outer.after.includes(inner.after);
            if covered { Continue(()) } else { Break(()) }
        });
        outcome.is_continue()
    };
    let (mut has_width, mut error_bound) = (inner.has_area(), None::<f64>);
    let along_inner = all_edges(inner, &region, |edge| {
        has_width |= edge.radius() > 0.0;
        match scan_line_near(edge, outer) {
            Some(line) => covers(&line),
            None => outer.locate(&edge.segment.from) != Relation::Apart,
        }
    });
    if !along_inner || !has_width {
        return along_inner;
    }
    let along_outer = all_edges(outer, &region, |edge| {
        if edge.radius() > 0.0 {
            error_bound =
                Some(Capsule::of(edge, 0.0).error_bound(origin).max(error_bound.unwrap_or(0.0)));
            return true;
        }
        let clear = scan_line_near(edge, inner).is_none()
            && inner.locate(&edge.segment.from) == Relation::Apart;
        clear || covers(&ScanLine::along(&edge.segment))
    });
    along_outer
        && error_bound.is_none_or(|error_bound| roundings_contain(outer, inner, error_bound))
}

/// Whether no rounded part of the outline of `outer` passes through `inner`. `outer` is grown a
/// little, so that nothing is flush. Such an outline either crosses an offset curve of `inner`, or
/// bounds a hole within `inner`, which has a corner where two offset curves of `outer` meet.
fn roundings_contain(outer: &ShapeView<'_>, inner: &ShapeView<'_>, outer_error: f64) -> bool {
    let (region, origin) = (inner.extent(), outer.frame.origin);
    let magnitude = region.min.abs().max(region.max.abs()).element_sum();
    let mut error_bound = outer_error + curve_error_bound(region.size(), magnitude, origin);
    let is_outside = |point: DVec2, margin: f64| outer.depth_of(point, margin) == Depth::Outside;
    all_edges(inner, &region, |edge| {
        error_bound = error_bound.max(outer_error + Capsule::of(edge, 0.0).error_bound(origin));
        true
    });
    let (margin, growth) = (CONTAINS_MARGIN * error_bound, CONTAINS_GROWTH * error_bound);
    let curves_start_within = all_edges(inner, &region, |edge| {
        [edge.segment.from, edge.segment.to]
            .iter()
            .all(|end| !is_outside(end.at + DVec2::X * edge.radius(), margin))
    });

    let stays_out = |edge: &Edge<'_>| {
        let Some(discs) = ExposedDiscs::of(edge, growth, outer, inner) else { return true };
        let misses = |other: &Edge<'_>, other_growth: f64, counts: &dyn Fn(DVec2) -> bool| {
            let (capsule, mut found) = (Capsule::of(edge, growth), false);
            capsule.meet(&Capsule::of(other, other_growth), &mut |point| {
                found = found
                    || (capsule.height(point) > -margin
                        && counts(point)
                        && is_outside(point, margin));
            });
            !found
        };
        let in_inner = |point| inner.depth_of(point, 0.0) != Depth::Outside;
        discs.curves_through(inner, 0.0, |_| true, |other| misses(other, 0.0, &|_| true))
            && discs.curves_through(
                outer,
                growth,
                |_| true,
                |other| other.id <= edge.id || misses(other, growth, &in_inner),
            )
    };
    curves_start_within && all_edges(outer, &region.grown(growth), stays_out)
}
