//! Every edge of a figure, for work that concerns all of it.

use std::ops::ControlFlow::{Break, Continue};

use super::best_first::STOP;
use super::{Edge, EdgeSource, ShapeView};
use crate::convex::Disc;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::predicates::{Segment, SegmentIntersection};
use crate::shape::edge_tree::cull::EdgeProbe;

impl ShapeView<'_> {
    /// Mostly in order along the outline.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> + Clone {
        let map = if let EdgeSource::Tiles(map) = self.edges { Some(map) } else { None };
        let of_tiles = map.into_iter().flat_map(|map| map.edges(map.all_cells()));
        let stored = self.tree().edge_numbers().map(|index| self.edge(index));
        stored.chain(of_tiles.map(|(index, edge)| self.place_edge(index, &edge)))
    }

    /// How many edges there are. A map's count may stop at `enough`.
    pub(crate) fn count_edges(&self, enough: usize) -> usize {
        match self.edges {
            EdgeSource::Tiles(map) => map.edges(map.all_cells()).take(enough).count(),
            _ => self.tree().leaves.iter().map(|leaf| leaf.edges().count_ones() as usize).sum(),
        }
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

    /// Visits exactly the other edges that share a point with `edge`, which comes first in a meeting,
    /// until a visit fails.
    pub fn edges_meeting<'f, E>(
        &'f self,
        edge: &Edge<'_>,
        mut visit: impl FnMut(&Edge<'f>, SegmentIntersection) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Segment { from, to }, mut outcome) = (&edge.segment, Ok(()));
        let mut goes_on = |other: &Edge<'f>| {
            let meeting = edge.segment.meet(&other.segment);
            if other.id != edge.id && meeting != SegmentIntersection::Apart {
                outcome = visit(other, meeting);
            }
            outcome.is_ok()
        };
        if let EdgeSource::Tiles(_) = self.edges {
            let region = AabbF64::around(from).union(AabbF64::around(to));
            self.search_near(&region, 0.0, |other| if goes_on(other) { 0.0 } else { STOP });
        } else {
            let pad = kernel_error(from.local.abs().max(to.local.abs()).element_sum());
            let _ =
                self.tree().search(&EdgeProbe::along(from.local, to.local, pad), &mut |index| {
                    if index.is_none_or(|index| goes_on(&self.edge(index))) {
                        Continue(())
                    } else {
                        Break(())
                    }
                });
        }
        outcome
    }
}
