//! A shape's hierarchy of boxes one node at a time, for a search that keeps its own queue.

use super::storage::{ChildBounds, StorageNode};
use super::{Edge, ShapeView};
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::frame::Vertex;

/// Some of the edges of one [`ShapeView`], or a single one.
#[derive(Clone, Copy)]
pub(crate) struct EdgeGroup(StorageNode);

/// Where a member of an [`EdgeGroup`] stands. All members of one group have the same variant.
pub(crate) enum MemberBounds<'f> {
    /// A box that is sure to hold it, radius included.
    Box(AabbF64),
    /// The ends of an edge of a shape that has no radius anywhere.
    Ends(Vertex<'f>, Vertex<'f>),
}

impl ShapeView<'_> {
    /// A group that holds at least the edges that reach `region`, and its box.
    #[inline]
    pub fn group_near(&self, region: AabbF64) -> (EdgeGroup, AabbF64) {
        let (node, bounds) = self.storage.root(|| Some(self.local_region(region)));
        (EdgeGroup(node), self.extent_of(bounds))
    }

    /// Visits the members of one of this shape's groups. A single edge has none.
    #[inline(always)]
    pub fn members<'f>(
        &'f self,
        group: EdgeGroup,
        mut visit: impl FnMut(EdgeGroup, MemberBounds<'f>),
    ) {
        let is_rounded = self.largest_radius() > 0.0;
        self.storage.children(
            group.0,
            #[inline(always)]
            |child, bounds| {
                let bounds = match bounds {
                    ChildBounds::Box(local) => MemberBounds::Box(self.extent_of(local)),
                    ChildBounds::Edge(index, from, to) => {
                        let (from, to) = (self.frame.vertex(from), self.frame.vertex(to));
                        if is_rounded {
                            let ends = AabbF64::around(&from).union(AabbF64::around(&to));
                            MemberBounds::Box(
                                ends.grown(f64::from(self.radius_of(index)) * (1.0 + VERTEX)),
                            )
                        } else {
                            MemberBounds::Ends(from, to)
                        }
                    }
                };
                visit(EdgeGroup(child), bounds);
            },
        );
    }

    /// The edge that a group is, if it is a single one.
    #[inline(always)]
    pub fn single_edge(&self, group: EdgeGroup) -> Option<Edge<'_>> {
        self.storage.edge_of(group.0).map(|(index, edge)| self.place_edge(index, &edge))
    }
}
