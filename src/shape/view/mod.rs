//! Any placed shape as the general routines see it: edges that can be searched, and an inside.

pub(super) mod all_edges;
pub(super) mod best_first;
pub(super) mod nearby;
pub(super) mod point_in_polygon;

use std::ops::ControlFlow::{self, Break, Continue};

use glam::{DVec2, Vec2};

use self::best_first::STOP;
use super::edge_tree::cull::{EdgePairSearch, EdgeProbe};
use super::edge_tree::outline::{LocalEdge, Outline};
use super::edge_tree::{EdgeBranches, EdgeTree, Leaf};
use super::geometry::Content;
use super::placed::Placed;
use super::shape::Core;
use super::tiles::TileMap;
use crate::convex::Convex;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::predicates::{RadiusSum, Segment};

/// An edge of a figure's core. A point is one thin edge of no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge<'f> {
    pub segment: Segment<'f>,
    /// Of zero width. Any other edge has solid on one side; only in a compound, on both.
    pub thin: bool,
    /// Tells it from the figure's other edges. The upper half is the cell, if it is a tile's.
    pub id: u64,
    radius: f32,
}

impl Edge<'_> {
    /// A number that no edge near this one has, with its two lowest bits clear.
    #[inline]
    pub fn feature(&self) -> u32 {
        (self.id as u32) << 2
    }

    /// How far the figure reaches beyond this edge.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius.into()
    }

    /// The sum of two edges' radii, unrounded.
    #[inline]
    pub fn reach_to(&self, other: &Edge<'_>) -> RadiusSum {
        RadiusSum([self.radius, other.radius, 0.0])
    }
}

pub(crate) enum EdgeSource<'g> {
    Few(Leaf, Aabb),
    Many(&'g Outline),
    Tiles(&'g TileMap),
}

pub(crate) struct ShapeView<'g> {
    pub frame: Frame,
    radius: f32,
    pub(crate) edges: EdgeSource<'g>,
    /// See [`ShapeView::coarsened`].
    pub(crate) is_coarse: bool,
}

impl<'g> ShapeView<'g> {
    /// Figures can be compared with each other if they share their `origin`.
    #[inline]
    pub fn new(shape: &Placed<'g>, origin: Vec2) -> Self {
        let few = |convex| EdgeSource::Few(Leaf::of_primitive(convex), shape.core.bounds());
        let edges = match shape.core {
            Core::Point(point) => few(Convex::Point(point)),
            Core::Segment(from, to) => few(Convex::Segment(from, to)),
            Core::Box(min, max) => few(Convex::Box(Aabb { min, max })),
            Core::Geometry(geometry) => match geometry.content() {
                Content::Outline(outline) => EdgeSource::Many(outline),
                Content::Tiles(map) => EdgeSource::Tiles(map),
            },
        };
        Self {
            frame: Frame::new(shape.placement, origin),
            radius: shape.radius,
            edges,
            is_coarse: false,
        }
    }

    /// Both figures, measured from the position of the second.
    #[inline]
    pub fn pair(a: &Placed<'g>, b: &Placed<'g>) -> (Self, Self) {
        (Self::new(a, b.placement.position), Self::new(b, b.placement.position))
    }

    /// Empty for a tile map, which stores no edges.
    #[inline(always)]
    pub(crate) fn tree(&self) -> EdgeTree<'_> {
        match &self.edges {
            EdgeSource::Few(leaf, bounds) => EdgeTree {
                leaves: std::slice::from_ref(leaf),
                branches: EdgeBranches::NONE,
                bounds: *bounds,
            },
            EdgeSource::Many(outline) => outline.tree(),
            EdgeSource::Tiles(_) => {
                EdgeTree { leaves: &[], branches: EdgeBranches::NONE, bounds: Aabb::EMPTY }
            }
        }
    }

    /// In local coordinates, without any radius.
    #[inline]
    pub(crate) fn core_bounds(&self) -> Aabb {
        if let EdgeSource::Tiles(map) = self.edges {
            map.bounds(map.all_cells())
        } else {
            self.tree().bounds
        }
    }

    /// A local box that holds the core of every edge that reaches `region`.
    #[inline]
    pub(crate) fn local_region(&self, region: AabbF64) -> Aabb {
        self.frame.local_box(region.grown(self.largest_radius().into()))
    }

    /// The outline of a compound.
    #[inline]
    pub(crate) fn compound(&self) -> Option<&'g Outline> {
        match self.edges {
            EdgeSource::Many(outline) if !outline.pieces.list.is_empty() => Some(outline),
            _ => None,
        }
    }

    /// Whether an edge may be buried in the solid, or in another edge's rounding, of the same figure.
    #[inline]
    pub fn is_compound(&self) -> bool {
        self.compound().is_some()
    }

    #[inline]
    pub fn is_map(&self) -> bool {
        matches!(self.edges, EdgeSource::Tiles(_))
    }

    #[inline]
    pub fn largest_radius(&self) -> f32 {
        self.radius + self.compound().map_or(0.0, |outline| outline.pieces.largest_radius)
    }

    #[inline(always)]
    pub(crate) fn radius_of(&self, edge: u32) -> f32 {
        match self.compound().map(|outline| &outline.pieces) {
            Some(pieces) if pieces.largest_radius > 0.0 => {
                self.radius + pieces.list[pieces.index_of(edge)].radius
            }
            _ => self.radius,
        }
    }

    /// Whether the core, without the radius, has any area.
    #[inline]
    pub fn has_area(&self) -> bool {
        match &self.edges {
            EdgeSource::Few(leaf, _) => leaf.boundary != 0,
            EdgeSource::Many(outline) => outline.has_area,
            EdgeSource::Tiles(map) => map.has_area(),
        }
    }

    /// Whether it is known that whatever crosses a boundary edge between its ends enters the solid.
    #[inline]
    pub fn crossings_enter(&self) -> bool {
        self.is_plain() || self.compound().is_some_and(|outline| outline.pieces.each_plain)
    }

    /// Whether it is known that no edge is met by another between its ends. In a map, the tip of one
    /// tile may rest on the side of the next.
    #[inline]
    pub fn has_lone_edges(&self) -> bool {
        self.is_plain() && !self.is_map()
    }

    /// Whether it is known that each boundary edge has its solid on the same one side all along.
    #[inline]
    pub fn is_plain(&self) -> bool {
        match &self.edges {
            EdgeSource::Few(..) => true,
            EdgeSource::Many(outline) => outline.plain,
            EdgeSource::Tiles(map) => map.is_plain(),
        }
    }

    #[inline(always)]
    pub(crate) fn edge(&self, index: u32) -> Edge<'_> {
        let tree = self.tree();
        let (from, to) = tree.edge_ends(index);
        let edge = LocalEdge { from, to, part: 0, thin: tree.is_thin(index) };
        Edge { radius: self.radius_of(index), ..self.place_edge(index, &edge) }
    }

    #[inline(always)]
    pub(crate) fn place_edge(&self, index: u32, edge: &LocalEdge) -> Edge<'_> {
        let segment = Segment::new(self.frame.vertex(edge.from), self.frame.vertex(edge.to));
        let id = u64::from(edge.part) << 32 | u64::from(index);
        Edge { segment, thin: edge.thin, id, radius: self.radius }
    }

    /// The caller's number for an edge.
    pub fn part(&self, edge: &Edge<'_>) -> u32 {
        match &self.edges {
            EdgeSource::Few(..) => edge.id as u32,
            EdgeSource::Many(outline) => outline.part(edge.id as u32),
            EdgeSource::Tiles(_) => (edge.id >> 32) as u32,
        }
    }

    /// Visits every pair of our edge and theirs that are within `reach`, and some that are not.
    /// A search of two trees breaks off if it uses up its `budget` of steps.
    #[inline]
    pub fn edge_pairs(
        &self,
        other: &ShapeView<'_>,
        reach: f32,
        budget: &mut usize,
        mut visit: impl FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_map() || other.is_map() {
            let range = f64::from(reach);
            let go_on = |ours: &Edge<'_>, theirs: &Edge<'_>| {
                if visit(ours, theirs).is_break() { STOP } else { range }
            };
            return flow(self.search_pairs_near(
                other,
                (DVec2::ZERO, range),
                AabbF64::gap,
                range,
                go_on,
            ));
        }
        let (ours, theirs) =
            ((self.tree(), &self.frame.placement), (other.tree(), &other.frame.placement));
        // The taller tree keeps its boxes as they are; turning loosens the other's.
        let swapped = theirs.0.branches.height > ours.0.branches.height;
        let (fixed, moved) = if swapped { (theirs, ours) } else { (ours, theirs) };
        EdgePairSearch::run(fixed, moved, reach, budget, &mut |first, second| {
            let (our_edge, their_edge) = if swapped { (second, first) } else { (first, second) };
            visit(&self.edge(our_edge), &other.edge(their_edge))
        })
    }

    /// Visits a vertex of every connected chain of edges that may lie wholly within `other`.
    #[inline]
    pub fn chain_starts(
        &self,
        other: &ShapeView<'_>,
        mut visit: impl FnMut(&Vertex<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tree = self.tree();
        let mut visit_start = |edge| visit(&self.frame.vertex(tree.edge_ends(edge).0));
        match self.edges {
            EdgeSource::Tiles(_) => flow(self.search_near(&other.extent(), 0.0, |edge| {
                if visit(&edge.segment.from).is_break() { STOP } else { 0.0 }
            })),
            EdgeSource::Many(outline) if outline.chains != 1 => {
                let region = EdgeProbe::of_box(self.frame.local_box(other.extent()));
                tree.search(&region, &mut |edge| {
                    edge.filter(|&edge| tree.starts_chain(edge))
                        .map_or(Continue(()), &mut visit_start)
                })
            }
            _ => visit_start(0),
        }
    }
}

/// Whether a search that ended with this limit was stopped.
fn flow(limit: f64) -> ControlFlow<()> {
    if limit == STOP { Break(()) } else { Continue(()) }
}
