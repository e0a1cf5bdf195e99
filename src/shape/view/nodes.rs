//! A shape's hierarchy of boxes one node at a time, for a search that keeps its own queue.

use super::storage::{ChildBounds, StorageNode};
use super::{Edge, ShapeView};
use crate::error::{Result, TryGrow};
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::aabb_f64::AabbF64;
use crate::math::simd::baseline::baseline;
use crate::shape::edge_tree::EdgeNode;

/// Some of the edges of one [`ShapeView`], or a single one.
#[derive(Clone, Copy)]
pub(crate) struct EdgeGroup(StorageNode);

impl EdgeGroup {
    #[inline(always)]
    pub fn is_edge(&self) -> bool {
        self.0.is_edge()
    }
}

/// Where up to eight members of an [`EdgeGroup`] lie, in the shape's own coordinates and without any radius.
pub(crate) struct MemberLanes {
    /// Their boxes. For edges, `min` holds each start and `max` each end.
    pub corners: Aabb8,
    /// A bit for each lane that is in use.
    pub used: u8,
    pub are_edges: bool,
    /// The edges that are known to have solid only on their left, and only on their right.
    pub solid: [u8; 2],
}

impl MemberLanes {
    #[inline(always)]
    pub fn of_boxes(corners: Aabb8, used: u8) -> Self {
        Self { corners, used, are_edges: false, solid: [0; 2] }
    }
}

/// The member in each lane.
#[derive(Clone, Copy)]
pub(crate) enum Members {
    Under(EdgeNode),
    /// From this index on, in the list that [`ShapeView::members`] was given.
    Listed(u32),
}

impl Members {
    #[inline(always)]
    pub fn get(self, lane: usize, listed: &[EdgeGroup]) -> EdgeGroup {
        match self {
            Self::Under(node) => EdgeGroup(StorageNode::under(node, lane)),
            Self::Listed(first) => listed[first as usize + lane],
        }
    }
}

impl ShapeView<'_> {
    /// A group that holds at least the edges that reach `region`, and its box.
    #[inline]
    pub fn group_near(&self, region: AabbF64) -> (EdgeGroup, AabbF64) {
        let (node, bounds) = self.storage.root(|| Some(self.local_region(region)));
        (EdgeGroup(node), self.extent_of(bounds))
    }

    /// The local box of the core.
    #[inline]
    pub fn core_bounds(&self) -> Aabb {
        self.storage.bounds()
    }

    /// Visits the members of one of this shape's groups, eight at a time. Those that are not stored are added
    /// to `listed`. A single edge has none.
    #[inline(always)]
    pub fn members(
        &self,
        group: EdgeGroup,
        listed: &mut Vec<EdgeGroup>,
        mut visit: impl FnMut(MemberLanes, Members) -> Result<()>,
    ) -> Result<()> {
        let Some(node) = group.0.subtree() else {
            return self.listed_members(group, listed, &mut visit);
        };
        let tree = self.storage.tree();
        if node.level > 0 {
            let boxes = tree.boxes(node);
            let used = boxes.meeting(baseline(), Aabb::EVERYTHING) as u8;
            return visit(MemberLanes::of_boxes(*boxes, used), Members::Under(node));
        }
        let leaf = &tree.leaves[node.index as usize];
        let ([min_x @ .., _], [min_y @ .., _]) = (&leaf.x, &leaf.y);
        let ([_, max_x @ ..], [_, max_y @ ..]) = (&leaf.x, &leaf.y);
        let solid = self.storage.solid_on_left(leaf).map(|left| [left, !left]);
        let lanes = MemberLanes {
            corners: Aabb8 { min_x: *min_x, min_y: *min_y, max_x: *max_x, max_y: *max_y },
            used: leaf.edges() as u8,
            are_edges: true,
            solid: solid
                .map_or([0; 2], |[left, right]| [left & leaf.boundary, right & leaf.boundary]),
        };
        visit(lanes, Members::Under(node))
    }

    /// [`ShapeView::members`] where they are worked out one by one. There may be any number.
    #[inline(never)]
    fn listed_members(
        &self,
        group: EdgeGroup,
        listed: &mut Vec<EdgeGroup>,
        visit: &mut dyn FnMut(MemberLanes, Members) -> Result<()>,
    ) -> Result<()> {
        let none = || MemberLanes::of_boxes(Aabb8::EMPTY, 0);
        let (mut lanes, mut first, mut outcome) = (none(), listed.len(), Ok(()));
        let mut add = |child, bounds| {
            if lanes.used == u8::MAX {
                visit(std::mem::replace(&mut lanes, none()), Members::Listed(first as u32))?;
                first += 8;
            }
            let corners = match bounds {
                ChildBounds::Box(bounds) => bounds,
                ChildBounds::Edge(_, from, to) => Aabb { min: from, max: to },
            };
            let lane = listed.len() - first;
            lanes.corners.set(lane, corners);
            lanes.used |= 1 << lane;
            if let Some((index, edge)) = self.storage.edge_of(child) {
                lanes.are_edges = true;
                if let Some(is_left) = self.storage.solid_is_left(index, &edge) {
                    lanes.solid[usize::from(!is_left)] |= u8::from(!edge.thin) << lane;
                }
            }
            listed.try_push(EdgeGroup(child))
        };
        self.storage.children(group.0, |child, bounds| {
            if outcome.is_ok()
                && let Err(error) = add(child, bounds)
            {
                outcome = Err(error);
            }
        });
        outcome?;
        if lanes.used == 0 { Ok(()) } else { visit(lanes, Members::Listed(first as u32)) }
    }

    /// The edge that a group is, if it is a single one.
    #[inline(always)]
    pub fn single_edge(&self, group: EdgeGroup) -> Option<Edge<'_>> {
        let (index, edge) = self.storage.edge_of(group.0)?;
        Some(self.place_edge(index, &edge))
    }
}
