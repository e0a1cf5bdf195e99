//! Leaves out detail that a huge radius swamps.
//!
//! The rims of edges that are far closer together than their tolerance all seem to be on the outline,
//! and comparing each with each would never end. So one short edge stands for all in its grain.

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::rounded_outlines::CLUSTER_CELL;
use crate::shape::{Edge, STOP, ShapeView};

impl ShapeView<'_> {
    /// This figure, with [`ShapeView::is_swamped`] in force.
    pub fn coarsened(mut self) -> Self {
        self.is_coarse = true;
        self
    }

    /// Whether the edge is shorter than a grain, and an earlier one of its radius starts in the same.
    #[inline]
    pub fn is_swamped(&self, edge: &Edge<'_>) -> bool {
        let grain = edge.radius() * CLUSTER_CELL;
        self.is_coarse
            && edge.segment.direction().abs().max_element() < grain
            && self.has_earlier_edge_in(grain, edge)
    }

    fn has_earlier_edge_in(&self, grain: f64, edge: &Edge<'_>) -> bool {
        let cell = |edge: &Edge<'_>| (edge.segment.from.at / grain).floor();
        // Boxes hold the radius, so those of the edges that start here hold this box.
        let (start, reach) = (edge.segment.from.at, DVec2::splat(edge.radius() - 2.0 * grain));
        let cost = |extent: &AabbF64| {
            (extent.min - (start - reach)).max(start + reach - extent.max).max_element().max(0.0)
        };
        let limit = self.search(cost, 0.0, |other| {
            let is_alike = other.radius() == edge.radius() && cell(other) == cell(edge);
            if is_alike && other.id < edge.id { STOP } else { 0.0 }
        });
        limit == STOP
    }
}
