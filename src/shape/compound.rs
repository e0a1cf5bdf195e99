//! Compounds: the edges of all children in one tree, and the pieces that they belong to.
//!
//! Each piece is filled even-odd by itself, and the compound is the union of the pieces. So, unlike
//! anywhere else, a boundary edge here may have solid on both sides.

use triomphe::Arc;

use super::edge_tree::outline::{LocalEdge, Outline};
use super::edge_tree::pieces::{CompoundPiece, CompoundPieces};
use super::geometry::{Geometry, MAX_POINTS};
use super::placed::Placed;
use super::shape::Shape;
use super::spatial_order::sort_spatially;
use super::transform::{TransformedOutline, check_edge_count, transform_pieces};
use crate::error::{Result, TryGrow, check_count};
use crate::math::input::check_length;

impl Geometry {
    /// The union of shapes of any kinds, compounds included. Results name a child by its index.
    ///
    /// The children are copied, each vertex rounded to the nearest floats where its scale and pose put
    /// it. A radius given to the compound adds to each child's, and that sum is rounded too.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape, cast_ray};
    ///
    /// let body = Shape::rectangle([-2.0, 0.0], [2.0, 6.0]);
    /// let zombie = Geometry::compound(&[body, Shape::circle([0.0, 7.0], 1.5)])?;
    /// let hit = cast_ray([-9.0, 7.0], [20.0, 0.0], &Shape::geometry(&zombie))?;
    /// assert_eq!(hit.map(|hit| hit.part), Some(1));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn compound(children: &[Shape<'_>]) -> Result<Self> {
        check_count("children", children.len(), MAX_POINTS)?;
        check_edge_count("children", children.iter().map(|child| child.core))?;
        let mut union = CompoundBuilder::default();
        for (index, child) in (0..).zip(children) {
            let name = format_args!("children[{index}]");
            child.check(name)?;
            transform_pieces(&Placed::new(child), &mut |piece| {
                check_length("radius", piece.radius)?;
                union.add(&piece, Some(index))
            })
            .map_err(|error| error.within(name))?;
        }
        union.finish()
    }
}

/// A compound in the making.
#[derive(Default)]
pub(super) struct CompoundBuilder {
    edges: Vec<LocalEdge>,
    /// Each with the index of its first edge.
    pieces: Vec<(CompoundPiece, usize)>,
    any_tangled: bool,
}

impl CompoundBuilder {
    /// Adds a piece. If `part` is given, it replaces the part of each of its edges.
    pub fn add(
        &mut self,
        TransformedOutline { outline, radius, .. }: &TransformedOutline,
        part: Option<u32>,
    ) -> Result<()> {
        let first = self.edges.len();
        for (_, edge) in outline.local_edges() {
            self.edges.try_push(LocalEdge { part: part.unwrap_or(edge.part), ..edge })?;
        }
        self.any_tangled |= outline.has_area && !outline.untangled;
        let (edge_count, bounds) = ((self.edges.len() - first) as u32, outline.tree().bounds);
        // A piece without area has no solid side, so either will do.
        let solid_is_left = outline
            .winding
            .map(|winding| winding.solid_is_left)
            .or((!outline.has_area).then_some(true));
        let piece =
            CompoundPiece { edge_count, radius: *radius, last_edge: 0, bounds, solid_is_left };
        if edge_count == 0 { Ok(()) } else { self.pieces.try_push((piece, first)) }
    }

    pub fn finish(mut self) -> Result<Geometry> {
        sort_spatially(&mut self.pieces, &|(piece, first)| (piece.bounds.centre(), *first));
        let mut edges = Vec::new();
        edges.try_reserve_exact(self.edges.len())?;
        let pieces = Vec::try_collect(self.pieces.iter().map(|(piece, _)| *piece))?;
        for (piece, first) in self.pieces {
            edges.extend_from_slice(&self.edges[first..][..piece.edge_count as usize]);
        }
        drop(self.edges);
        Geometry::of_pieces(&edges, pieces, !self.any_tangled)
    }
}

impl Geometry {
    /// The compound of pieces whose edges follow each other in `edges`.
    pub(super) fn of_pieces(
        edges: &[LocalEdge],
        list: Vec<CompoundPiece>,
        each_untangled: bool,
    ) -> Result<Self> {
        let mut pieces = CompoundPieces { each_untangled, ..CompoundPieces::default() };
        for &CompoundPiece { radius, bounds, .. } in &list {
            pieces.largest_radius = pieces.largest_radius.max(radius);
            pieces.widest = pieces.widest.max((bounds.max.x - bounds.min.x).next_up());
        }
        let mut outline = Outline::new(edges)?;
        outline.pieces = pieces;
        outline.set_pieces(list);
        outline.surface = outline.resolved_surface()?.map(Arc::try_new).transpose()?;
        Self::new(outline, None, None)
    }
}
