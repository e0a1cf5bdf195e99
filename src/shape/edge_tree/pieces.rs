//! Which of a compound's edges belong to which of its pieces.

use crate::error::sum_heap_bytes;
use crate::math::aabb::Aabb;

/// One even-odd outline of a compound, with one radius. Its edges are consecutive in the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CompoundPiece {
    pub edge_count: u32,
    pub radius: f32,
    /// The number of its last edge in the tree.
    pub last_edge: u32,
    pub bounds: Aabb,
    /// Whether its solid is to the left of each edge, if that is the same side for all.
    pub solid_is_left: Option<bool>,
}

/// Empty unless the outline is a compound's.
#[derive(Debug, Default)]
pub(crate) struct CompoundPieces {
    /// In the order of their edges.
    pub list: Vec<CompoundPiece>,
    pub largest_radius: f32,
    /// Whether every piece, taken alone, is untangled.
    pub each_untangled: bool,
    /// At least the width of any piece, so a ray need go no farther to leave it.
    pub widest: f32,
}

sum_heap_bytes!(CompoundPieces: list);

impl CompoundPieces {
    /// The solid side of an edge of a rounded piece, if it is known. Such edges are never resolved against
    /// other pieces, because a rounding may stick out of the piece that buries its core.
    #[inline]
    pub fn rounded_side(&self, edge: u32) -> Option<bool> {
        let piece = (self.largest_radius > 0.0).then(|| &self.list[self.index_of(edge)])?;
        piece.solid_is_left.filter(|_| piece.radius > 0.0)
    }

    /// The index of the piece that an edge belongs to.
    #[inline]
    pub fn index_of(&self, edge: u32) -> usize {
        self.list.partition_point(|piece| piece.last_edge < edge)
    }
}
