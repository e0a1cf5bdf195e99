//! Any placed shape as the general routines see it: edges that can be searched, and an inside.
//!
//! | To learn | See |
//! |---|---|
//! | which edge is the nearest, or scores best in some other way | `best_edge.rs` |
//! | which edge is hit first | `along_motion.rs` |
//! | which edges may touch a region, an edge or another shape | `edges_in_reach.rs` |
//! | what all the edges are | `edge_list.rs` |
//! | what is under one node, for a search with its own queue | `nodes.rs` |
//! | whether a point is inside | `point_in_polygon.rs` |
//! | where the surface is, and which side of it is solid | `surface.rs`, `union_surface.rs` |
//! | which child, tile or pixel holds a point | `part_at_point.rs` |
//!
//! They all get their edges from `storage.rs`, which hides what kind of shape it is.

mod along_motion;
pub(super) mod best_edge;
mod compound_surface;
mod edge_list;
mod edges_in_reach;
pub(super) mod nodes;
mod part_at_point;
mod point_in_polygon;
mod solid_sides;
mod storage;
mod surface;
mod tight_extent;
mod union_surface;

use glam::{DVec2, Vec2};

use self::storage::Storage;
use super::edge_tree::EdgeTree;
use super::edge_tree::outline::{LocalEdge, Outline};
use super::edge_tree::pixel_grid::PartRun;
use super::placed::Placed;
use super::tiles::TileMap;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::{RadiusSum, Segment};

/// An edge of a shape's core. A point is one thin edge of no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge<'f> {
    pub segment: Segment<'f>,
    /// Of zero width. Any other edge has solid on one side, or in a compound perhaps on both.
    pub thin: bool,
    /// Unique among the shape's edges. In a tile map, the upper 32 bits are the cell.
    pub id: u64,
    radius: f32,
}

impl Edge<'_> {
    /// How far the shape reaches beyond this edge.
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

/// A placed shape of any kind, as edges with a radius and an inside.
pub(crate) struct ShapeView<'g> {
    pub frame: Frame,
    radius: f32,
    storage: Storage<'g>,
    /// See [`ShapeView::clustered`].
    pub(crate) is_clustered: bool,
}

impl<'g> ShapeView<'g> {
    /// Measures the shape from `origin`. Two views can only be compared if their origins are the same.
    #[inline]
    pub fn new(shape: &Placed<'g>, origin: Vec2) -> Self {
        let storage = Storage::of(shape.core, shape.hidden);
        Self {
            frame: Frame::new(shape.placement, origin),
            radius: shape.radius,
            storage,
            is_clustered: false,
        }
    }

    /// An outline that is not yet a geometry's, in its own coordinates.
    fn of_outline(outline: &'g Outline) -> Self {
        let storage = Storage::of_outline(outline);
        Self { frame: Frame::IDENTITY, radius: 0.0, storage, is_clustered: false }
    }

    /// Another map in the place of this shape, with the same radius.
    pub(super) fn with_tiles<'m>(&self, map: &'m TileMap) -> ShapeView<'m> {
        let storage = Storage::of_tiles(map);
        ShapeView { frame: self.frame, radius: self.radius, storage, is_clustered: false }
    }

    /// Both shapes, measured from the position of the second.
    #[inline]
    pub fn pair(a: &Placed<'g>, b: &Placed<'g>) -> (Self, Self) {
        (Self::new(a, b.placement.position), Self::new(b, b.placement.position))
    }

    /// Empty if the shape [derives its edges](ShapeView::derives_edges).
    #[inline(always)]
    pub(super) fn tree(&self) -> EdgeTree<'_> {
        self.storage.tree()
    }

    /// A local box that holds the core of every edge that reaches `region`.
    #[inline]
    fn local_region(&self, region: AabbF64) -> Aabb {
        self.frame.local_box(region.grown(self.largest_radius().into()))
    }

    /// Whether an edge may be buried in the solid, or in another edge's rounding, of the same shape.
    #[inline]
    pub fn is_compound(&self) -> bool {
        self.storage.compound().is_some()
    }

    /// Whether edges are worked out on each visit rather than stored, which makes a search cost more.
    #[inline]
    pub fn derives_edges(&self) -> bool {
        self.storage.derives_edges()
    }

    /// The shape's radius, plus the largest among a compound's children.
    #[inline]
    pub fn largest_radius(&self) -> f32 {
        let pieces = self.storage.compound().map(|outline| &outline.pieces);
        self.radius
            + pieces.map_or(0.0, |pieces| self.frame.placement.child_radius(pieces.largest_radius))
    }

    #[inline(always)]
    fn radius_of(&self, edge: u32) -> f32 {
        match self.storage.compound().map(|outline| &outline.pieces) {
            Some(pieces) if pieces.largest_radius > 0.0 => {
                let own = pieces.list[pieces.index_of(edge)].radius;
                self.radius + self.frame.placement.child_radius(own)
            }
            _ => self.radius,
        }
    }

    /// Whether the core, without the radius, has any area.
    #[inline]
    pub fn has_area(&self) -> bool {
        self.storage.has_area()
    }

    /// Whether it is known that whatever crosses a boundary edge between its ends enters the solid.
    #[inline]
    pub fn crossings_enter(&self) -> bool {
        self.storage.is_untangled()
            || self.storage.compound().is_some_and(|outline| outline.pieces.each_untangled)
    }

    /// Whether it is known that no edge is met by another between its ends. In a map, the tip of one
    /// tile may rest on the side of the next.
    #[inline]
    pub fn has_lone_edges(&self) -> bool {
        self.storage.is_untangled() && !self.storage.is_union()
    }

    /// An edge of the [`ShapeView::tree`].
    #[inline(always)]
    pub fn edge(&self, index: u32) -> Edge<'_> {
        self.place_edge(index, &self.storage.tree_edge(index))
    }

    #[inline(always)]
    fn place_edge(&self, index: u32, edge: &LocalEdge) -> Edge<'_> {
        let segment = Segment::new(self.frame.vertex(edge.from), self.frame.vertex(edge.to));
        let id = u64::from(edge.part) << 32 | u64::from(index);
        Edge { segment, thin: edge.thin, id, radius: self.radius_of(index) }
    }

    /// The caller's number for an edge.
    pub fn part(&self, edge: &Edge<'_>) -> u32 {
        self.storage.part(edge.id as u32, (edge.id >> 32) as u32)
    }

    /// The caller's numbers along an edge.
    #[inline]
    pub fn part_run(&self, edge: &Edge<'_>) -> PartRun {
        let (first, segment) = (self.part(edge), &edge.segment);
        let Some(pixels) = self.storage.pixels() else { return PartRun::single(first) };
        pixels.run(first, segment.to.local.as_dvec2() - segment.from.local.as_dvec2())
    }

    /// The caller's number for what is at a point of an edge.
    #[inline]
    pub fn part_at(&self, edge: &Edge<'_>, point: DVec2) -> u32 {
        self.part_run(edge).at([edge.segment.from.at, edge.segment.to.at], point)
    }

    /// A box that is sure to hold the shape, radius included.
    pub fn extent(&self) -> AabbF64 {
        self.extent_of(self.storage.bounds())
    }

    /// A box that is sure to hold the core.
    #[inline]
    pub fn core_extent(&self) -> AabbF64 {
        self.frame.extent_of(self.storage.bounds(), 0.0)
    }

    /// A box that is sure to hold a local box where the shape stands, radius included.
    #[inline(always)]
    fn extent_of(&self, local: Aabb) -> AabbF64 {
        self.frame.extent_of(local, self.largest_radius().into())
    }
}
