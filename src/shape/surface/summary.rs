//! What the contacts of resting shapes need to know of a surface, without the cost of a view.

use glam::Vec2;

use crate::math::aabb::Aabb;
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::edge_tree::pieces::CompoundPiece;
use crate::shape::geometry::Content;
use crate::shape::placed::Placed;
use crate::shape::shape::Core;

pub(crate) struct SurfaceSummary<'g> {
    /// The local box of the core.
    pub bounds: Aabb,
    /// See [`Outline::plain_lanes`]. A segment counts as a ring that goes out and back.
    pub plain_lanes: u64,
    pub leaves: &'g [Leaf],
    /// The solid side of the `plain_lanes`, in the shape's own coordinates.
    pub solid_is_left: bool,
    pub has_thin_edges: bool,
    /// Whether it is a compound's stored surface, which is only as exact as its welds.
    pub is_welded: bool,
    /// The largest radius among a compound's children, before any scale.
    pub child_radius: f32,
    outline: Option<&'g Outline>,
}

impl<'g> SurfaceSummary<'g> {
    /// A point, a segment or a box keeps its edges in `spare`.
    #[inline(always)]
    pub fn of(shape: &Placed<'g>, spare: &'g mut Option<Leaf>) -> Self {
        if let Some(Content::Outline(whole)) = shape.core.content() {
            let outline = whole.surface.as_deref().unwrap_or(whole);
            return Self {
                bounds: whole.tree().bounds,
                plain_lanes: outline.plain_lanes,
                leaves: outline.tree().leaves,
                solid_is_left: outline.winding.is_some_and(|winding| winding.solid_is_left),
                has_thin_edges: outline.has_thin_edges,
                is_welded: whole.surface.is_some(),
                child_radius: whole.pieces.largest_radius,
                outline: Some(outline),
            };
        }
        let convex = shape.core.convex();
        *spare = convex.map(Leaf::of_primitive);
        Self {
            bounds: shape.core.bounds(),
            plain_lanes: convex.map_or(0, |convex| (1 << convex.corner_count()) - 1),
            leaves: spare.as_slice(),
            solid_is_left: true,
            has_thin_edges: matches!(shape.core, Core::Segment(..))
                || shape.tiles().is_some_and(|seen| seen.map.has_thin_edges()),
            is_welded: false,
            child_radius: 0.0,
            outline: None,
        }
    }

    /// The ends of an edge of plain rings, and the caller's number for it.
    #[inline(always)]
    pub fn edge(&self, lane: usize) -> ([Vec2; 2], u32) {
        let (leaf, number) = (&self.leaves[lane / 8], lane as u32);
        let part = match self.outline {
            Some(outline) => outline.part(number),
            None => number * u32::from(!self.has_thin_edges),
        };
        ([leaf.point(lane % 8), leaf.point(lane % 8 + 1)], part)
    }

    /// The pieces that the edges of a stored surface belong to.
    #[inline(always)]
    pub fn pieces(&self) -> &'g [CompoundPiece] {
        self.outline.map_or(&[], |outline| &outline.pieces.list)
    }
}
