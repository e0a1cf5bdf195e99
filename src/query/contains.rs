//! Whether one shape wholly contains another.

use std::cmp::Ordering::{Greater, Less};
use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;

use super::rounded::depth::{Depth, Exposure};
use super::rounded::offset_curve::{Capsule, tolerance};
use super::rounded::scan::{track_near, walk};
use super::rounded::scan_line::ScanLine;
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
    let (inner_figure, outer_figure) = ShapeView::pair(&inner, &outer);
    Ok(match outer.core.convex() {
        Some(_) => convex_contains(&outer_figure, outer.radius, &inner_figure),
        None => figure_contains(&outer_figure, &inner_figure),
    })
}

/// Whether `holds` for every edge whose box meets `region`.
fn all_edges<'f>(
    figure: &'f ShapeView<'_>,
    region: &AabbF64,
    mut holds: impl FnMut(&Edge<'f>) -> bool,
) -> bool {
    figure.search_near(region, 0.0, |edge| if holds(edge) { 0.0 } else { STOP }) != STOP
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

/// A part of `inner` that is outside either lies on one of its edges, or borders on an edge of one of
/// the two, or borders on a rounding of `outer`.
fn figure_contains(outer: &ShapeView<'_>, inner: &ShapeView<'_>) -> bool {
    let (region, origin) = (inner.extent(), outer.frame.origin);
    let covers = |track: &ScanLine<'_>| {
        let walk = walk(track, [outer, inner], |_, [outer, inner]| {
            let covered = outer.holds >= inner.holds && outer.after.includes(inner.after);
            if covered { Continue(()) } else { Break(()) }
        });
        walk.is_continue()
    };
    let (mut has_width, mut blur) = (inner.has_area(), None::<f64>);
    let along_inner = all_edges(inner, &region, |edge| {
        has_width |= edge.radius() > 0.0;
        match track_near(edge, outer) {
            Some(track) => covers(&track),
            None => outer.locate(&edge.segment.from) != Relation::Apart,
        }
    });
    if !along_inner || !has_width {
        return along_inner;
    }
    let along_outer = all_edges(outer, &region, |edge| {
        if edge.radius() > 0.0 {
            blur = Some(Capsule::of(edge, 0.0).blur(origin).max(blur.unwrap_or(0.0)));
            return true;
        }
        let clear = track_near(edge, inner).is_none()
            && inner.locate(&edge.segment.from) == Relation::Apart;
        clear || covers(&ScanLine::along(&edge.segment))
    });
    along_outer && blur.is_none_or(|blur| roundings_contain(outer, inner, blur))
}

/// Looks for a point of `inner` on the outline of `outer`, grown a little so that nothing is flush.
/// That outline either crosses a rim of `inner`, or is a hole within it, and then has a corner.
fn roundings_contain(outer: &ShapeView<'_>, inner: &ShapeView<'_>, outer_blur: f64) -> bool {
    let (region, origin) = (inner.extent(), outer.frame.origin);
    let magnitude = region.min.abs().max(region.max.abs()).element_sum();
    let mut blur = outer_blur + tolerance(region.size(), magnitude, origin);
    let is_outside = |point: DVec2, margin: f64| outer.depth_of(point, margin) == Depth::Outside;
    all_edges(inner, &region, |edge| {
        blur = blur.max(outer_blur + Capsule::of(edge, 0.0).blur(origin));
        true
    });
    let (margin, growth) = (CONTAINS_MARGIN * blur, CONTAINS_GROWTH * blur);
    let rims_start_within = all_edges(inner, &region, |edge| {
        [edge.segment.from, edge.segment.to]
            .iter()
            .all(|end| !is_outside(end.at + DVec2::X * edge.radius(), margin))
    });

    let stays_out = |edge: &Edge<'_>| {
        let Some(exposure) = Exposure::of(edge, growth, outer, inner) else { return true };
        let misses = |other: &Edge<'_>, other_growth: f64, counts: &dyn Fn(DVec2) -> bool| {
            let (rim, mut found) = (Capsule::of(edge, growth), false);
            rim.meet(&Capsule::of(other, other_growth), |point| {
                found = found
                    || (rim.height(point) > -margin && counts(point) && is_outside(point, margin));
            });
            !found
        };
        let in_inner = |point| inner.depth_of(point, 0.0) != Depth::Outside;
        exposure.rims_through(inner, 0.0, |_| true, |other| misses(other, 0.0, &|_| true))
            && exposure.rims_through(
                outer,
                growth,
                |_| true,
                |other| other.id <= edge.id || misses(other, growth, &in_inner),
            )
    };
    rims_start_within && all_edges(outer, &region.grown(growth), stays_out)
}
