//! Which child, tile or pixel holds a point that lies inside a shape, away from its edges.

use glam::DVec2;

use super::ShapeView;
use crate::math::aabb::Aabb;
use crate::math::measure::ray_crosses_edge;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::edge_tree::pixel_grid::PixelGrid;

impl ShapeView<'_> {
    /// The pixels or cells that number the inside, if there are any.
    pub(in crate::shape) fn cells(&self) -> Option<PixelGrid> {
        self.storage.cells()
    }

    /// The part that holds a point of the core, which is farther from every edge than rounding could
    /// move it. `None` if the shape's parts are its edges.
    pub fn part_around(&self, point: DVec2) -> Option<u32> {
        let local = self.frame.to_local(point);
        match self.storage.compound() {
            Some(outline) => child_around(outline, local),
            None => self.cells().map(|cells| cells.number_at(local)),
        }
    }
}

/// The part of the first piece whose edges a ray from `point` crosses an odd number of times.
fn child_around(outline: &Outline, point: DVec2) -> Option<u32> {
    let nearest = point.as_vec2();
    let start = Aabb { min: nearest.map(f32::next_down), max: nearest.map(f32::next_up) };
    let mut entered = None::<u32>;
    outline.union_parity(start, |edge| {
        let tree = outline.tree();
        let crosses = !tree.is_thin(edge) && ray_crosses_edge(point, tree.edge_ends(edge));
        // Edges come piece by piece, so one that is left over from an earlier piece is the answer.
        let piece = |edge| outline.pieces.index_of(edge);
        if crosses && entered.is_none_or(|earlier| piece(earlier) == piece(edge)) {
            entered = entered.xor(Some(edge));
        }
        0
    });
    entered.map(|edge| outline.part(edge))
}
