//! Point in rounded shape: whether a point is outside, on the outline or inside, within a margin.

use std::cmp::Ordering::Equal;

use glam::DVec2;

use super::offset_curve::Capsule;
use crate::math::aabb_f64::AabbF64;
use crate::shape::{Edge, STOP, ShapeView};

/// Where a point stands in a rounded shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Outside,
    OnOutline,
    Inside,
}

impl ShapeView<'_> {
    /// Visits each edge whose capsule comes within `margin` of `point`, with the point's signed
    /// distance from it, until `visit` returns false.
    pub(in crate::query) fn capsules_near<'f>(
        &'f self,
        point: DVec2,
        margin: f64,
        mut visit: impl FnMut(&Edge<'f>, f64) -> bool,
    ) {
        let point_box = AabbF64::at(point);
        self.search_near(&point_box, margin, |edge| {
            let height = Capsule::of(edge, 0.0).height(point);
            if height > margin || self.is_clustered_away(edge) || visit(edge, height) {
                margin
            } else {
                STOP
            }
        });
    }

    /// Where `point` lies, with the outline taken to be `margin` thick on either side.
    pub(in crate::query) fn depth_of(&self, point: DVec2, margin: f64) -> Depth {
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

    /// Whether the shape comes within `distance` of `point`.
    pub(super) fn reaches(&self, point: DVec2, distance: f64) -> bool {
        let mut near = false;
        self.capsules_near(point, distance, |_, _| {
            near = true;
            false
        });
        near || self.core_holds(point)
    }

    /// True only if the disc of radius `distance` about `point` is strictly inside. False proves
    /// nothing.
    pub(super) fn buries(&self, point: DVec2, distance: f64) -> bool {
        let (mut buried, mut on_core) = (false, false);
        self.capsules_near(point, distance, |edge, height| {
            let distance = distance + Capsule::of(edge, 0.0).error_bound(self.frame.origin);
            on_core |= height + edge.radius() <= distance;
            buried = height < -distance;
            !buried
        });
        buried || (!on_core && self.core_holds(point))
    }
}
