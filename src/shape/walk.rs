//! Every edge of a figure, for work that concerns all of it.

use super::figure::Edges;
use super::{Edge, Figure};
use crate::convex::enclose::Disc;
use crate::math::extent::Extent;
use crate::math::segment::{Meeting, Segment};

impl Figure<'_> {
    /// In order of their indices, which is mostly along the outline.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> + Clone {
        let map = if let Edges::Tiles(map) = self.edges { Some(map) } else { None };
        let of_tiles = map.into_iter().flat_map(|map| map.edges(map.all_cells()));
        let stored = self.tree().edge_numbers().map(|index| self.edge(index));
        stored.chain(of_tiles.map(|(index, edge)| self.place_edge(index, &edge)))
    }

    /// The ends of the edges with their radius, perhaps with repeats. Their hull is the figure's.
    pub fn discs(&self) -> impl Iterator<Item = Disc<'_>> + Clone {
        let ends = self.edges().scan(None, |last, edge| {
            let Segment { from, to } = edge.segment;
            let joined = last.replace(to).is_some_and(|last| from.is(&last));
            let disc = |centre| Disc { centre, radius: edge.radius() as f32 };
            Some([disc(from), disc(to)].into_iter().skip(usize::from(joined)))
        });
        ends.flatten()
    }

    /// Visits exactly the other edges that share a point with `edge`, which comes first in a meeting.
    pub fn edges_meeting<'f>(&'f self, edge: &Edge<'_>, mut visit: impl FnMut(&Edge<'f>, Meeting)) {
        let Segment { from, to } = &edge.segment;
        let start = Extent::around(from).grown(from.slack + 2.0 * to.slack);
        let when = |extent: &Extent| start.time_to_meet(extent, edge.segment.vector());
        self.search(when, 1.0, |other| {
            if other.index != edge.index {
                match edge.segment.meet(&other.segment) {
                    Meeting::Apart => {}
                    meeting => visit(other, meeting),
                }
            }
            1.0
        });
    }
}
