//! Bounding discs for the exposed part of an edge's offset curve, which cull pairs of curves before
//! they are intersected.

use glam::DVec2;

use super::offset_curve::Capsule;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::predicates::Segment;
use crate::math::measure::unit_or;
use crate::shape::{Edge, STOP, ShapeView};

/// A disc on either side of an edge. Together they hold all of its offset curve that the
/// neighbouring edges do not hide.
///
/// Where edges are much shorter than the radius, most pairs of offset curves cross where they are
/// buried. These small discs rule such pairs out.
pub(crate) struct ExposedDiscs {
    centres: [Option<DVec2>; 2],
    radius: f64,
    extent: AabbF64,
}

impl ExposedDiscs {
    /// The discs of `edge` of `owner`, with `growth` added to its radius. A disc is dropped if
    /// `owner` buries it or `other` does not reach it. `None` if both are dropped.
    pub fn of(
        edge: &Edge<'_>,
        growth: f64,
        owner: &ShapeView<'_>,
        other: &ShapeView<'_>,
    ) -> Option<Self> {
        let capsule = Capsule::of(edge, growth);
        let (segment, error_bound) = (&edge.segment, capsule.error_bound(owner.frame.origin));
        let (middle, half) = (segment.point_at(0.5), segment.vector().length() * 0.5 + error_bound);
        if !other.reaches(middle, half + capsule.radius) {
            return None;
        }
        let radius = half
            + capsule.radius
                * segment.both_ways().map(|ray| cap_spread(&ray, edge, owner)).fold(0.0, f64::max);
        let centres = [1.0, -1.0].mapped(|side| {
            let centre = middle + segment.normal() * (side * capsule.radius);
            let hidden = || radius < capsule.radius && owner.buries(centre, radius);
            (other.reaches(centre, radius) && !hidden()).then_some(centre)
        });
        let ends = AabbF64::around(&segment.from).union(AabbF64::around(&segment.to));
        let extent = ends.grown(capsule.radius + error_bound);
        (centres != [None; 2]).then_some(Self { centres, radius, extent })
    }

    /// Drops the discs that `view` buries. It only looks if they are small, since large ones seldom
    /// are.
    pub fn outside(mut self, view: &ShapeView<'_>) -> Self {
        if self.radius * 8.0 < self.extent.size() {
            self.centres =
                self.centres.mapped(|centre| centre.filter(|&at| !view.buries(at, self.radius)));
        }
        self
    }

    /// Zero or less if an offset curve within `extent`, grown by `growth`, may pass through a disc.
    fn cost(&self, extent: &AabbF64, growth: f64) -> f64 {
        let gaps = self.centres.iter().flatten().map(|&at| extent.gap(&AabbF64::at(at)));
        (gaps.fold(f64::INFINITY, f64::min) - self.radius).max(extent.gap(&self.extent)) - growth
    }

    /// Visits the edges of `view` whose offset curves, grown by `growth`, may pass through a disc.
    /// It skips AABBs that are not `wanted`. Returns false as soon as `visit` does.
    pub fn curves_through<'f>(
        &self,
        view: &'f ShapeView<'_>,
        growth: f64,
        wanted: impl Fn(&AabbF64) -> bool,
        mut visit: impl FnMut(&Edge<'f>) -> bool,
    ) -> bool {
        let cost = |extent: &AabbF64| {
            if wanted(extent) { self.cost(extent, growth) } else { f64::INFINITY }
        };
        let limit = view.search(cost, 0.0, |edge| {
            let capsule = Capsule::of(edge, growth);
            let within = self.radius + capsule.error_bound(view.frame.origin);
            let passes =
                self.centres.iter().flatten().any(|&at| capsule.height(at).abs() <= within);
            if !passes || view.is_clustered_away(edge) || visit(edge) { 0.0 } else { STOP }
        });
        limit != STOP
    }
}

/// How far the round cap at the start of `ray` may be exposed, in radii from the end of a flat
/// side. If the next edge bends away so that the unit directions differ by δ, it hides all of the
/// cap but an angle of asin δ.
fn cap_spread(ray: &Segment<'_>, edge: &Edge<'_>, owner: &ShapeView<'_>) -> f64 {
    let unit = |segment: &Segment<'_>| unit_or(segment.direction(), DVec2::ZERO);
    let mut spread = 1.5_f64;
    owner.edges_at(&ray.from, |next| {
        for onward in next.segment.both_ways().filter(|onward| onward.from.is(&ray.from)) {
            if next.radius() >= edge.radius()
                && !onward.is_point()
                && !owner.is_clustered_away(next)
            {
                spread = spread.min(2.0 * (unit(ray) + unit(&onward)).length());
            }
        }
    });
    spread
}
