//! Reads the edges of any shape back for combining, as even-odd outlines that each have one radius.

use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::exact::predicates::Segment;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::geometry::{Content, Geometry};
use crate::shape::shape::Core;
use crate::shape::spatial_order::sort_spatially;
use crate::shape::transform::check_edge_count;
use crate::shape::view::ShapeView;

/// One even-odd outline of a shape, with one radius, before any scale or pose.
pub(crate) struct ShapePiece {
    pub edges: Vec<LocalEdge>,
    pub radius: f32,
}

impl ShapePiece {
    /// The pieces of a compound, or else the whole core. An error calls the shape `name`.
    pub fn all_of(name: &str, core: Core<'_>, view: &ShapeView<'_>) -> Result<Vec<Self>> {
        check_edge_count(name, [core].into_iter())?;
        let whole = core.pieces().is_empty().then_some(usize::MAX);
        let sizes = core.pieces().iter().map(|piece| piece.edge_count as usize).chain(whole);
        let (mut pieces, mut edges) = (Vec::new(), view.edges());
        for size in sizes {
            let mut radius = 0.0;
            let mut own = Vec::try_collect(edges.by_ref().take(size).map(|edge| {
                let Segment { from, to } = edge.segment;
                radius = edge.radius() as f32;
                LocalEdge { from: from.local, to: to.local, part: 0, thin: edge.thin }
            }))?;
            // Derived edges come row by row, and an edge tree needs neighbours to be consecutive.
            if view.derives_edges() {
                sort_spatially(&mut own, &|edge| {
                    let ends =
                        [edge.from, edge.to].mapped(|end| end.to_array().mapped(f32::to_bits));
                    (edge.from.midpoint(edge.to), (edge.thin, ends))
                });
            }
            pieces.try_push(Self { edges: own, radius })?;
        }
        Ok(pieces)
    }

    /// Whether it has edges that cover no area.
    pub fn has_bare_edges(&self) -> bool {
        self.radius == 0.0 && self.edges.iter().any(|edge| edge.thin)
    }

    /// Its core, less the edges that cover no area.
    pub fn area_core(&self) -> Result<Geometry> {
        let edges = self.edges.iter().filter(|edge| self.radius > 0.0 || !edge.thin);
        Geometry::of(
            Content::Outline(Outline::new(&Vec::try_collect(edges.copied())?)?),
            Vec::new(),
        )
    }
}
