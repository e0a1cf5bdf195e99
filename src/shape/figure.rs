//! Any placed shape as the general routines see it: edges that can be searched, and an inside.

use std::ops::ControlFlow::{self, Continue};

use glam::Vec2;

use super::edge_tree::{Branches, EdgeTree, Leaf};
use super::outline::Outline;
use super::traverse::{PairSearch, Probe};
use super::{Core, Placed};
use crate::convex::Convex;
use crate::math::aabb::Aabb;
use crate::math::frame::{Frame, Vertex};
use crate::math::segment::{Reach, Segment};

/// An edge of a figure's core. A point is one thin edge of no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge<'f> {
    pub segment: Segment<'f>,
    /// Of zero width. Any other edge has solid on exactly one side.
    pub thin: bool,
    /// Its place in the figure's outline.
    pub index: u32,
    radius: f32,
}

impl Edge<'_> {
    /// How far the figure reaches beyond this edge.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius.into()
    }

    /// The sum of two edges' radii, unrounded.
    #[inline]
    pub fn reach_to(&self, other: &Edge<'_>) -> Reach {
        Reach([self.radius, other.radius, 0.0])
    }
}

enum Edges<'g> {
    Few(Leaf, Aabb),
    Many(&'g Outline),
}

pub(crate) struct Figure<'g> {
    pub frame: Frame,
    pub(super) radius: f32,
    edges: Edges<'g>,
}

impl<'g> Figure<'g> {
    /// Figures can be compared with each other if they share their `origin`.
    #[inline]
    pub fn new(shape: &Placed<'g>, origin: Vec2) -> Self {
        let few = |convex| Edges::Few(Leaf::of_primitive(convex), shape.core.bounds());
        let edges = match shape.core {
            Core::Point(point) => few(Convex::Point(point)),
            Core::Segment(from, to) => few(Convex::Segment(from, to)),
            Core::Box(min, max) => few(Convex::Box(Aabb { min, max })),
            Core::Geometry(geometry) => Edges::Many(geometry.outline()),
        };
        Self { frame: Frame::new(shape.placement, origin), radius: shape.radius, edges }
    }

    /// Both figures, measured from the position of the second.
    #[inline]
    pub fn pair(a: &Placed<'g>, b: &Placed<'g>) -> (Self, Self) {
        (Self::new(a, b.placement.position), Self::new(b, b.placement.position))
    }

    #[inline(always)]
    pub(super) fn tree(&self) -> EdgeTree<'_> {
        match &self.edges {
            Edges::Few(leaf, bounds) => EdgeTree {
                leaves: std::slice::from_ref(leaf),
                branches: Branches::NONE,
                bounds: *bounds,
            },
            Edges::Many(outline) => outline.tree(),
        }
    }

    /// Whether the core, without the radius, has any area.
    #[inline]
    pub fn has_area(&self) -> bool {
        match &self.edges {
            Edges::Few(leaf, _) => leaf.boundary != 0,
            Edges::Many(outline) => outline.has_area,
        }
    }

    /// Whether it is known that no edge is met by another between its ends, so that whatever crosses
    /// a boundary edge there enters the solid.
    #[inline]
    pub fn is_plain(&self) -> bool {
        match &self.edges {
            Edges::Few(..) => true,
            Edges::Many(outline) => outline.plain,
        }
    }

    #[inline(always)]
    pub(super) fn edge(&self, index: u32) -> Edge<'_> {
        let tree = self.tree();
        let (from, to) = tree.edge_ends(index);
        Edge {
            segment: Segment::new(self.frame.vertex(from), self.frame.vertex(to)),
            thin: tree.is_thin(index),
            index,
            radius: self.radius,
        }
    }

    /// The caller's number for an edge.
    pub fn part(&self, edge: &Edge<'_>) -> u32 {
        match &self.edges {
            Edges::Few(..) => edge.index,
            Edges::Many(outline) => outline.part(edge.index),
        }
    }

    /// Visits every pair of our edge and theirs that are within `reach`, and some that are not.
    #[inline]
    pub fn edge_pairs(
        &self,
        other: &Figure<'_>,
        reach: f32,
        mut visit: impl FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (ours, theirs) =
            ((self.tree(), &self.frame.placement), (other.tree(), &other.frame.placement));
        // The taller tree keeps its boxes as they are; turning loosens the other's.
        let swapped = theirs.0.branches.height > ours.0.branches.height;
        let (fixed, moved) = if swapped { (theirs, ours) } else { (ours, theirs) };
        PairSearch::run(fixed, moved, reach, &mut |first, second| {
            let (our_edge, their_edge) = if swapped { (second, first) } else { (first, second) };
            visit(&self.edge(our_edge), &other.edge(their_edge))
        })
    }

    /// Visits a vertex of every connected chain of edges that may lie wholly within `other`.
    #[inline]
    pub fn chain_starts(
        &self,
        other: &Figure<'_>,
        mut visit: impl FnMut(&Vertex<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tree = self.tree();
        let mut visit_start = |edge| visit(&self.frame.vertex(tree.edge_ends(edge).0));
        if !matches!(self.edges, Edges::Many(outline) if outline.chains != 1) {
            return visit_start(0);
        }
        let Aabb { min, max } = other.tree().bounds;
        let corners = [min, max.with_y(min.y), max, min.with_y(max.y)]
            .map(|corner| other.frame.vertex(corner));
        let region = corners
            .iter()
            .map(|corner| self.frame.local_bounds(corner.at, corner.slack))
            .fold(Aabb::EMPTY, Aabb::union);
        tree.search(&Probe::of_box(region), &mut |edge| match edge {
            Some(edge) if tree.starts_chain(edge) => visit_start(edge),
            _ => Continue(()),
        })
    }
}
