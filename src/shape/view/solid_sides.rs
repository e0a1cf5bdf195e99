//! Finds the solid side of each ring of a polygon whose rings do not touch, in whichever way each is wound.

use super::{Edge, ShapeView};
use crate::error::{Result, TryGrow};
use crate::math::exact::predicates::ImplicitPoint;
use crate::shape::edge_tree::outline::Outline;

impl ShapeView<'_> {
    /// Whether the solid is to the left of a stored edge in its own coordinates, if that is known at once.
    #[inline]
    pub fn stored_solid_side(&self, edge: &Edge<'_>) -> Option<bool> {
        self.storage.solid_is_left(edge.id as u32, &self.storage.tree_edge(edge.id as u32))
    }
}

impl Outline {
    /// Each chain must be a closed ring that touches neither itself nor another. One side of it is then
    /// solid all along, and a point-in-polygon test beside its first edge tells which.
    pub(in crate::shape) fn find_solid_sides(&mut self) -> Result<()> {
        let (view, tree, mut is_left) = (ShapeView::of_outline(self), self.tree(), false);
        let mut sides = Vec::try_collect(tree.leaves.iter().map(|_| 0u8))?;
        for number in tree.edge_numbers() {
            if tree.starts_chain(number) {
                let segment = view.edge(number).segment;
                is_left = view.solid_beside(ImplicitPoint::Vertex(&segment.from), &segment).left;
            }
            sides[number as usize / 8] |= u8::from(is_left) << (number % 8);
        }
        self.set_solid_sides(&sides);
        Ok(())
    }
}
