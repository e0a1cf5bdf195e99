//! A small neighbourhood of a figure, without the cost of searching it in order.

use glam::Vec2;

use super::best_first::STOP;
use super::{Edge, EdgeSource, ShapeView};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::simd::dispatch::set_lanes;

/// Up to this many cells of a map are read one by one.
const FEW_CELLS: usize = 64;

impl ShapeView<'_> {
    /// Visits at least the edges that reach `region`. It may stop once `visit` returns false.
    #[inline]
    pub fn edges_near<'f>(&'f self, region: &AabbF64, mut visit: impl FnMut(&Edge<'f>) -> bool) {
        let local = self.local_region(*region);
        let near = |from, to| Aabb::spanning(from, to).meets(local);
        match &self.edges {
            EdgeSource::Few(leaf, _) => {
                for lane in set_lanes(leaf.edges()) {
                    if near(leaf.point(lane), leaf.point(lane + 1)) {
                        visit(&self.edge(lane as u32));
                    }
                }
                return;
            }
            EdgeSource::Tiles(map) => {
                let cells = map.cells_near(local);
                if cells.count() <= FEW_CELLS {
                    return map.edges(cells).for_each(|(index, edge)| {
                        if near(edge.from, edge.to) {
                            visit(&self.place_edge(index, &edge));
                        }
                    });
                }
            }
            EdgeSource::Many(_) => {}
        }
        self.search_near(region, 0.0, |edge| if visit(edge) { 0.0 } else { STOP });
    }

    /// Whether the core holds `point`. For a point on an edge, either answer may come.
    #[inline]
    pub fn roughly_holds(&self, point: &Vertex<'_>) -> bool {
        self.has_area()
            && self.frame.local_bounds(point.at, point.error_bound).meets(self.core_bounds())
            && self
                .solid_beside(ImplicitPoint::Vertex(point), &Segment::local(Vec2::ZERO, Vec2::ONE))
                .left
    }
}
