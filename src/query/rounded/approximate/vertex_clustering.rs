//! Vertex clustering: leaves out detail that is tiny beside a huge radius.
//!
//! If edges are far closer together than their error bound, all their offset curves seem to be on
//! the outline, and comparing each with each would take too long. So vertices are binned in a grid,
//! and one short edge stands for all that start in its cell.

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::rounded_outlines::CLUSTER_CELL;
use crate::shape::{Edge, STOP, ShapeView};

impl ShapeView<'_> {
    /// This view with vertex clustering turned on, for [`ShapeView::is_clustered_away`].
    pub(in crate::query) fn clustered(mut self) -> Self {
        self.is_clustered = true;
        self
    }

    /// Whether another edge stands for this one: it is shorter than a cell, and an edge with a
    /// lower id and the same radius starts in the same cell.
    #[inline]
    pub(in crate::query) fn is_clustered_away(&self, edge: &Edge<'_>) -> bool {
        let cell_size = edge.radius() * CLUSTER_CELL;
        self.is_clustered
            && edge.segment.direction().abs().max_element() < cell_size
            && self.has_earlier_edge_in(cell_size, edge)
    }

    fn has_earlier_edge_in(&self, cell_size: f64, edge: &Edge<'_>) -> bool {
        let cell = |edge: &Edge<'_>| (edge.segment.from.at / cell_size).floor();
        // An edge's AABB includes its radius. So any edge that starts in this cell has an AABB that
        // contains `start ± reach`, and the search can skip nodes that do not.
        let (start, reach) = (edge.segment.from.at, DVec2::splat(edge.radius() - 2.0 * cell_size));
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
