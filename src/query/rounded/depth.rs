//! How deep a point lies in a rounded figure, and which parts of a rim may be on its outline.

use std::cmp::Ordering::Equal;

use glam::DVec2;

use super::offset_curve::Capsule;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::Segment;
use crate::math::measure::unit_or;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::shape::{Edge, STOP, ShapeView};

/// Where a point stands in a rounded figure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Outside,
    OnOutline,
    Inside,
}

impl ShapeView<'_> {
    /// Visits each capsule that comes within `margin` of `point`, until `visit` returns false.
    pub(crate) fn capsules_near<'f>(
        &'f self,
        point: DVec2,
        margin: f64,
        mut visit: impl FnMut(&Edge<'f>, f64) -> bool,
    ) {
        let spot = AabbF64 { min: point, max: point };
        self.search_near(&spot, margin, |edge| {
            let height = Capsule::of(edge, 0.0).height(point);
            if height > margin || self.is_swamped(edge) || visit(edge, height) {
                margin
            } else {
                STOP
            }
        });
    }

    /// The outline is taken to be `margin` thick on either side.
    pub(crate) fn depth_of(&self, point: DVec2, margin: f64) -> Depth {
        let (mut depth, mut on_core, mut flat) = (Depth::Outside, false, None);
        self.capsules_near(point, margin, |edge, height| {
            let segment = &edge.segment;
            on_core |= !edge.thin && height + edge.radius() <= margin;
            // Two flat sides that face each other leave a seam, which is no outline.
            let along = segment.direction().normalize_or_zero();
            let is_flat = edge.radius() > margin
                && along.dot(point - segment.from.at) > margin
                && along.dot(segment.to.at - point) > margin;
            let seam = is_flat && {
                let outward = point - segment.nearest_to(point);
                let (other, other_outward) = *flat.get_or_insert((*segment, outward));
                outward.dot(other_outward) < 0.0 && segment.turn(&other) == Equal
            };
            depth = if seam || height < -margin { Depth::Inside } else { Depth::OnOutline };
            depth != Depth::Inside
        });
        if depth == Depth::Inside || on_core || !self.core_holds(point) {
            depth
        } else {
            Depth::Inside
        }
    }

    /// Whether the figure comes within `distance` of `point`.
    fn reaches(&self, point: DVec2, distance: f64) -> bool {
        let mut near = false;
        self.capsules_near(point, distance, |_, _| {
            near = true;
            false
        });
        near || self.core_holds(point)
    }

    /// True only if all within `distance` of `point` is strictly inside.
    pub(crate) fn buries(&self, point: DVec2, distance: f64) -> bool {
        let (mut buried, mut on_core) = (false, false);
        self.capsules_near(point, distance, |edge, height| {
            let distance = distance + Capsule::of(edge, 0.0).blur(self.frame.origin);
            on_core |= height + edge.radius() <= distance;
            buried = height < -distance;
            !buried
        });
        buried || (!on_core && self.core_holds(point))
    }

    /// The point is rounded to a sum of two floats.
    fn core_holds(&self, point: DVec2) -> bool {
        let origin = self.frame.origin;
        let position = (origin.as_dvec2() + point).as_vec2();
        let frame = Frame::new(Placement { position, ..Placement::IDENTITY }, origin);
        let rest = (point - (position.as_dvec2() - origin.as_dvec2())).as_vec2();
        self.has_area() && self.locate(&frame.vertex(rest)) == Relation::Overlapping
    }
}

/// A disc on either side of an edge. They hold all of its rim that neighbouring edges do not hide.
///
/// Where edges are much shorter than the radius, most pairs of rims cross out of sight, and these
/// small discs rule such pairs out.
pub(crate) struct Exposure {
    centres: [Option<DVec2>; 2],
    radius: f64,
    extent: AabbF64,
}

impl Exposure {
    /// For `edge` of `owner` with `growth` more radius. A disc is dropped if `owner` buries it or
    /// `other` does not reach it.
    pub fn of(
        edge: &Edge<'_>,
        growth: f64,
        owner: &ShapeView<'_>,
        other: &ShapeView<'_>,
    ) -> Option<Self> {
        let capsule = Capsule::of(edge, growth);
        let (segment, blur) = (&edge.segment, capsule.blur(owner.frame.origin));
        let (middle, half) = (segment.point_at(0.5), segment.vector().length() * 0.5 + blur);
        if !other.reaches(middle, half + capsule.radius) {
            return None;
        }
        let radius = half
            + capsule.radius
                * segment.both_ways().map(|ray| cap_spread(&ray, edge, owner)).fold(0.0, f64::max);
        let centres = [1.0, -1.0].map(|side| {
            let centre = middle + segment.normal() * (side * capsule.radius);
            let hidden = || radius < capsule.radius && owner.buries(centre, radius);
            (other.reaches(centre, radius) && !hidden()).then_some(centre)
        });
        let ends = AabbF64::around(&segment.from).union(AabbF64::around(&segment.to));
        let extent = ends.grown(capsule.radius + blur);
        (centres != [None; 2]).then_some(Self { centres, radius, extent })
    }

    /// Leaves out the discs that `figure` buries.
    pub fn outside(mut self, figure: &ShapeView<'_>) -> Self {
        if self.radius * 8.0 < self.extent.size() {
            self.centres =
                self.centres.map(|centre| centre.filter(|&at| !figure.buries(at, self.radius)));
        }
        self
    }

    /// Not positive if a rim within `extent`, grown by `growth`, may pass through a disc.
    fn cost(&self, extent: &AabbF64, growth: f64) -> f64 {
        let gaps =
            self.centres.iter().flatten().map(|&at| extent.gap(&AabbF64 { min: at, max: at }));
        (gaps.fold(f64::INFINITY, f64::min) - self.radius).max(extent.gap(&self.extent)) - growth
    }

    /// Searches the edges of `figure` whose rims, grown by `growth`, may pass through a disc, and for
    /// whose boxes `wanted` holds. `visit` returns false to stop, and then so does this.
    pub fn rims_through<'f>(
        &self,
        figure: &'f ShapeView<'_>,
        growth: f64,
        wanted: impl Fn(&AabbF64) -> bool,
        mut visit: impl FnMut(&Edge<'f>) -> bool,
    ) -> bool {
        let cost = |extent: &AabbF64| {
            if wanted(extent) { self.cost(extent, growth) } else { f64::INFINITY }
        };
        let limit = figure.search(cost, 0.0, |edge| {
            let capsule = Capsule::of(edge, growth);
            let within = self.radius + capsule.blur(figure.frame.origin);
            let passes =
                self.centres.iter().flatten().any(|&at| capsule.height(at).abs() <= within);
            if !passes || figure.is_swamped(edge) || visit(edge) { 0.0 } else { STOP }
        });
        limit != STOP
    }
}

/// How many radii from a side's end the cap at the start of `ray` may be exposed. An edge that goes on
/// from there, off straight by the unit vectors' difference δ, hides all but an angle of asin δ.
fn cap_spread(ray: &Segment<'_>, edge: &Edge<'_>, owner: &ShapeView<'_>) -> f64 {
    let unit = |segment: &Segment<'_>| unit_or(segment.direction(), DVec2::ZERO);
    let mut spread = 1.5_f64;
    owner.edges_at(&ray.from, |next| {
        for onward in next.segment.both_ways().filter(|onward| onward.from.is(&ray.from)) {
            if next.radius() >= edge.radius() && !onward.is_point() && !owner.is_swamped(next) {
                spread = spread.min(2.0 * (unit(ray) + unit(&onward)).length());
            }
        }
    });
    spread
}
