//! Lists all of a shape's edges or vertices, for work that concerns the whole: area, hulls and copies.

use super::{Edge, ShapeView};
use crate::convex::Disc;
use crate::math::exact::predicates::Segment;

impl ShapeView<'_> {
    /// Every edge, mostly in order along the outline.
    #[inline(never)]
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> + Clone {
        OutOfLine(self.storage.edges().map(|(index, edge)| self.place_edge(index, &edge)))
    }

    /// How many edges there are. The count may stop at `enough`.
    pub(in crate::shape) fn count_edges(&self, enough: usize) -> usize {
        if self.derives_edges() {
            return self.edges().take(enough).count();
        }
        self.tree().leaves.iter().map(|leaf| leaf.edges().count_ones() as usize).sum()
    }

    /// The ends of the edges with their radius, perhaps with repeats. Their hull is the shape's.
    #[inline(never)]
    pub fn discs(&self) -> impl Iterator<Item = Disc<'_>> + Clone {
        let ends = self.edges().scan(None, |last, edge| {
            let Segment { from, to } = edge.segment;
            let joined = last.replace(to).is_some_and(|last| from.is(&last));
            let disc = |centre| Disc { centre, radius: edge.radius() as f32 };
            Some([disc(from), disc(to)].into_iter().skip(usize::from(joined)))
        });
        OutOfLine(ends.flatten())
    }
}

/// An iterator whose code exists once. Inlined, the loops over a tile map cost each caller several KB.
struct OutOfLine<I>(I);

impl<I: Iterator> Iterator for OutOfLine<I> {
    type Item = I::Item;

    #[inline(never)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: Clone> Clone for OutOfLine<I> {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
