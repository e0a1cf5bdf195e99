//! The one file of `view/` that knows which kind of storage a [`ShapeView`](super::ShapeView) has.
//!
//! Every query is built on four operations, all in local coordinates:
//!
//! | Operation | Gives | For |
//! |---|---|---|
//! | [`Storage::root`] | the top of a hierarchy of boxes | best-first search |
//! | [`Storage::children`] | the boxes or edges under a node | best-first search |
//! | [`Storage::edges`] | every edge | area, hulls, copies |
//! | [`Storage::parity`] | whether a ray crosses the boundary an odd number of times | point in polygon |
//!
//! To add a kind of geometry, add a variant to [`StorageKind`] and fill in each `match` here. The order in
//! which edges come decides ties between them, so it is part of the results.

use std::ops::ControlFlow;

use glam::{DMat2, DVec2, IVec2, Vec2};

use crate::convex::Convex;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::set_lanes;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::edge_tree::pixel_grid::PixelGrid;
use crate::shape::edge_tree::winding::Winding;
use crate::shape::edge_tree::{EdgeBranches, EdgeNode, EdgeTree, Leaf};
use crate::shape::geometry::Content;
use crate::shape::shape::Core;
use crate::shape::tiles::TileMap;
use crate::shape::tiles::grid::Cells;
use crate::shape::tiles::layers::HiddenTiles;
use crate::shape::tiles::seen::{SCANNED_CELLS, SeenTiles};

/// A block of up to this many cells has edges for children, and a larger one has quarters.
const LEAF_CELLS: usize = 12;

/// Where the edges and the inside of a core come from.
pub(super) struct Storage<'g>(StorageKind<'g>);

enum StorageKind<'g> {
    /// A point, a segment, a box or nothing at all, as an edge tree of one leaf.
    Primitive(Leaf, Aabb),
    /// A polygon, a polyline, a mask or a compound.
    Outline(&'g Outline),
    Tiles(SeenTiles<'g>),
}

/// A node of the hierarchy over a storage's edges. The nodes at the bottom are single edges.
#[derive(Clone, Copy)]
pub(super) struct StorageNode(NodeKind);

#[derive(Clone, Copy)]
enum NodeKind {
    Subtree(EdgeNode),
    Cells(Cells),
    TreeEdge(u32),
    TileEdge(u32, LocalEdge),
}

impl StorageNode {
    /// The child in a lane of a node of the [`Storage::tree`].
    #[inline(always)]
    pub fn under(node: EdgeNode, lane: usize) -> Self {
        let child = node.child(lane);
        Self(if node.level == 0 {
            NodeKind::TreeEdge(child.index)
        } else {
            NodeKind::Subtree(child)
        })
    }

    /// The node of the [`Storage::tree`] that this is, if any.
    #[inline(always)]
    pub fn subtree(self) -> Option<EdgeNode> {
        if let NodeKind::Subtree(node) = self.0 { Some(node) } else { None }
    }

    #[inline(always)]
    pub fn is_edge(&self) -> bool {
        matches!(self.0, NodeKind::TreeEdge(_) | NodeKind::TileEdge(..))
    }

    /// Whether it is a block of cells whose children are up to four smaller blocks.
    #[inline(always)]
    pub fn has_quarters(&self) -> bool {
        matches!(self.0, NodeKind::Cells(cells) if cells.count() > LEAF_CELLS)
    }
}

/// Where a child of a node lies.
pub(super) enum ChildBounds {
    Box(Aabb),
    /// The edge's number and its ends, which give a tighter box than its own once they are turned.
    Edge(u32, Vec2, Vec2),
}

impl<'g> Storage<'g> {
    #[inline(always)]
    pub fn of(core: Core<'g>, hidden: HiddenTiles) -> Self {
        let primitive = |convex| StorageKind::Primitive(Leaf::of_primitive(convex), core.bounds());
        Self(match core {
            Core::Point(point) => primitive(Convex::Point(point)),
            Core::Segment(from, to) => primitive(Convex::Segment(from, to)),
            Core::Box(min, max) => primitive(Convex::Box(Aabb { min, max })),
            Core::Geometry(geometry) => match geometry.content() {
                Content::Outline(outline) => StorageKind::Outline(outline),
                Content::Tiles(map) => StorageKind::Tiles(SeenTiles { map, hidden }),
            },
            Core::Scaled(..) => StorageKind::Primitive(Leaf::default(), core.bounds()),
        })
    }

    pub fn of_outline(outline: &'g Outline) -> Self {
        Self(StorageKind::Outline(outline))
    }

    pub fn of_tiles(map: &'g TileMap) -> Self {
        Self(StorageKind::Tiles(SeenTiles { map, hidden: HiddenTiles::NONE }))
    }

    /// A node that holds at least the edges that meet `region`, and its box. A search of a tile map
    /// thus starts at the right cells, whatever the map's size.
    #[inline(always)]
    pub fn root(&self, region: impl FnOnce() -> Option<Aabb>) -> (StorageNode, Aabb) {
        match self.0 {
            StorageKind::Primitive(..) | StorageKind::Outline(_) => {
                let tree = self.tree();
                (StorageNode(NodeKind::Subtree(tree.root())), tree.bounds)
            }
            StorageKind::Tiles(SeenTiles { map, .. }) => {
                let cells = region().map_or(map.all_cells(), |region| map.cells_near(region));
                (StorageNode(NodeKind::Cells(cells)), map.bounds(cells))
            }
        }
    }

    /// Visits the children of one of this storage's nodes. An edge has none.
    #[inline(always)]
    pub fn children(&self, node: StorageNode, visit: impl FnMut(StorageNode, ChildBounds)) {
        self.children_near(node, Aabb::EVERYTHING, visit);
    }

    /// Visits at least those of the [`Storage::children`] that meet `region`.
    #[inline(always)]
    pub fn children_near(
        &self,
        node: StorageNode,
        region: Aabb,
        mut visit: impl FnMut(StorageNode, ChildBounds),
    ) {
        match (node.0, &self.0) {
            (NodeKind::Cells(cells), StorageKind::Tiles(seen)) if cells.count() <= LEAF_CELLS => {
                seen.edges(cells).for_each(|(index, edge)| {
                    let bounds = ChildBounds::Edge(index, edge.from, edge.to);
                    visit(StorageNode(NodeKind::TileEdge(index, edge)), bounds);
                });
            }
            (NodeKind::Cells(_), _) => {
                self.quarters(node, |part, bounds| visit(part, ChildBounds::Box(bounds)))
            }
            (NodeKind::Subtree(node), _) if node.level == 0 => {
                let leaf = &self.tree().leaves[node.index as usize];
                let [from, to] = leaf.ends(baseline());
                for lane in set_lanes(leaf.edges() & from.boxes_to(to).meeting(baseline(), region))
                {
                    let index = node.child(lane).index;
                    let bounds = ChildBounds::Edge(index, leaf.point(lane), leaf.point(lane + 1));
                    visit(StorageNode(NodeKind::TreeEdge(index)), bounds);
                }
            }
            (NodeKind::Subtree(node), _) => {
                let tree = self.tree();
                let boxes = tree.boxes(node);
                for lane in set_lanes(boxes.meeting(baseline(), region)) {
                    let child = StorageNode(NodeKind::Subtree(node.child(lane)));
                    visit(child, ChildBounds::Box(boxes.get(lane)));
                }
            }
            _ => {}
        }
    }

    /// Visits the children of a node that [has quarters](StorageNode::has_quarters), with their boxes.
    #[inline(always)]
    pub fn quarters(&self, node: StorageNode, mut visit: impl FnMut(StorageNode, Aabb)) {
        if let (NodeKind::Cells(cells), StorageKind::Tiles(SeenTiles { map, .. })) =
            (node.0, &self.0)
        {
            for part in cells.quarters().filter(|&part| map.may_have_edges(part)) {
                visit(StorageNode(NodeKind::Cells(part)), map.bounds(part));
            }
        }
    }

    /// The edge that a node is, with its number.
    #[inline(always)]
    pub fn edge_of(&self, node: StorageNode) -> Option<(u32, LocalEdge)> {
        match node.0 {
            NodeKind::TreeEdge(index) => Some((index, self.tree_edge(index))),
            NodeKind::TileEdge(index, edge) => Some((index, edge)),
            NodeKind::Subtree(_) | NodeKind::Cells(_) => None,
        }
    }

    /// Every edge with its number: along the outline, or row by row of a tile map.
    pub fn edges(&self) -> impl Iterator<Item = (u32, LocalEdge)> + Clone {
        let seen = match &self.0 {
            StorageKind::Primitive(..) | StorageKind::Outline(_) => None,
            StorageKind::Tiles(seen) => Some(seen),
        };
        let stored = self.tree().edge_numbers().map(|index| (index, self.tree_edge(index)));
        stored.chain(seen.into_iter().flat_map(|seen| seen.edges(seen.map.all_cells())))
    }

    /// Whether listing the derived edges in a region would read only a modest number of cells.
    #[inline]
    pub fn has_few_cells_in(&self, region: Aabb) -> bool {
        let StorageKind::Tiles(seen) = &self.0 else { return false };
        seen.map.cells_near(region).count() <= 16 * SCANNED_CELLS
    }

    /// A shortcut for small regions: visits at least the edges that meet `region`, if they are quick to
    /// list. Otherwise it visits none, and returns false.
    #[inline(always)]
    pub fn list_edges_near(&self, region: Aabb, mut visit: impl FnMut(u32, &LocalEdge)) -> bool {
        let near = |from, to| Aabb::spanning(from, to).meets(region);
        match &self.0 {
            StorageKind::Primitive(leaf, _) => {
                for lane in set_lanes(leaf.edges()) {
                    if near(leaf.point(lane), leaf.point(lane + 1)) {
                        visit(lane as u32, &self.tree_edge(lane as u32));
                    }
                }
            }
            StorageKind::Outline(_) => return false,
            StorageKind::Tiles(seen) => {
                let cells = seen.map.cells_near(region);
                if cells.count() > SCANNED_CELLS {
                    return false;
                }
                seen.edges(cells).for_each(|(index, edge)| {
                    if near(edge.from, edge.to) {
                        visit(index, &edge);
                    }
                });
            }
        }
        true
    }

    /// Visits at least the edges that meet `region`, with their numbers and their true parts.
    #[inline(always)]
    pub fn each_edge_in(
        &self,
        region: Aabb,
        visit: &mut impl FnMut(u32, &LocalEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.0 {
            StorageKind::Primitive(..) | StorageKind::Outline(_) => {
                self.tree().each_in_box(region, |index| {
                    visit(index, &LocalEdge { part: self.part(index, 0), ..self.tree_edge(index) })
                })
            }
            StorageKind::Tiles(ref seen) => seen.each_edge_of(seen.map.cells_near(region), visit),
        }
    }

    /// Which side of every edge is solid, if that is the same for all. Without area, either will do.
    #[inline(always)]
    pub fn winding(&self) -> Option<Winding> {
        match &self.0 {
            StorageKind::Primitive(leaf, _) => Some(Winding {
                solid_is_left: true,
                is_simple_ring: leaf.boundary != 0,
                may_run_on: false,
            }),
            StorageKind::Outline(outline) if !outline.has_area => {
                Some(Winding::of_chains(true, true))
            }
            StorageKind::Outline(outline) => outline.winding,
            StorageKind::Tiles(_) => None,
        }
    }

    /// The edges of a leaf that have the solid on their left, if that is known without a search.
    #[inline(always)]
    pub fn solid_on_left(&self, leaf: &Leaf) -> Option<u8> {
        match (self.winding(), &self.0) {
            (Some(winding), _) => Some(if winding.solid_is_left { u8::MAX } else { 0 }),
            (None, StorageKind::Outline(outline)) => {
                outline.has_solid_sides.then_some(leaf.solid_on_left)
            }
            (None, _) => None,
        }
    }

    /// Whether the solid is to the left of an edge, if that is known without a search.
    #[inline(always)]
    pub fn solid_is_left(&self, index: u32, edge: &LocalEdge) -> Option<bool> {
        match self.0 {
            StorageKind::Primitive(..) | StorageKind::Outline(_) => {
                let leaf = &self.tree().leaves[index as usize / 8];
                Some(self.solid_on_left(leaf)? >> (index % 8) & 1 != 0)
            }
            StorageKind::Tiles(ref seen) => seen.solid_is_left(index, edge),
        }
    }

    #[inline]
    pub fn has_thin_edges(&self) -> bool {
        match &self.0 {
            StorageKind::Primitive(leaf, bounds) => leaf.thin != 0 && bounds.min != bounds.max,
            StorageKind::Outline(outline) => outline.has_thin_edges,
            StorageKind::Tiles(seen) => seen.map.has_thin_edges(),
        }
    }

    /// A bit for each of some `rays` toward +x, all from within `start`, set if it starts inside.
    ///
    /// `above` gives the rays that a point is above, and `crossings` those that cross an edge. `nearby`
    /// is told of each edge of the [`Storage::tree`] that may hold a start.
    #[inline(always)]
    pub fn parity(
        &self,
        start: Aabb,
        rays: u8,
        above: &impl Fn(Vec2) -> u8,
        crossings: impl Fn(Vec2, Vec2) -> u8,
        mut nearby: impl FnMut(u32),
    ) -> u8 {
        let tree = self.tree();
        let mut stored = |index| {
            nearby(index);
            let (from, to) = tree.edge_ends(index);
            if tree.is_thin(index) { 0 } else { crossings(from, to) }
        };
        match (&self.0, self.compound()) {
            (StorageKind::Tiles(seen), _) => seen.parity(start, rays, &crossings),
            (_, Some(outline)) => outline.union_parity(start, stored),
            (StorageKind::Primitive(..) | StorageKind::Outline(_), None) => {
                tree.ray_parity(start, above, &mut stored)
            }
        }
    }

    /// Whether edges are worked out on each visit, rather than kept in the [`Storage::tree`].
    #[inline(always)]
    pub fn derives_edges(&self) -> bool {
        match self.0 {
            StorageKind::Primitive(..) | StorageKind::Outline(_) => false,
            StorageKind::Tiles(_) => true,
        }
    }

    /// The stored edges, for the SIMD queries of `edge_tree/`. Empty if edges are derived.
    #[inline(always)]
    pub fn tree(&self) -> EdgeTree<'_> {
        match &self.0 {
            StorageKind::Primitive(leaf, bounds) => EdgeTree {
                leaves: std::slice::from_ref(leaf),
                branches: EdgeBranches::NONE,
                bounds: *bounds,
            },
            StorageKind::Outline(outline) => outline.tree(),
            StorageKind::Tiles(_) => {
                EdgeTree { leaves: &[], branches: EdgeBranches::NONE, bounds: Aabb::EMPTY }
            }
        }
    }

    /// An edge of the [`Storage::tree`]. Its part is left at 0: [`Storage::part`] looks that up.
    #[inline(always)]
    pub fn tree_edge(&self, index: u32) -> LocalEdge {
        let tree = self.tree();
        let (from, to) = tree.edge_ends(index);
        LocalEdge { from, to, part: 0, thin: tree.is_thin(index) }
    }

    /// The caller's number for the edge that came with this `index` and `part`.
    #[inline(always)]
    pub fn part(&self, index: u32, part: u32) -> u32 {
        match self.0 {
            StorageKind::Primitive(..) => index,
            StorageKind::Outline(outline) => outline.part(index),
            StorageKind::Tiles(_) => part,
        }
    }

    /// The box of the core, without any radius.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.root(|| None).1
    }

    #[inline]
    pub fn has_area(&self) -> bool {
        match &self.0 {
            StorageKind::Primitive(leaf, _) => leaf.boundary != 0,
            StorageKind::Outline(outline) => outline.has_area,
            StorageKind::Tiles(seen) => seen.map.has_area(),
        }
    }

    /// Whether it is known that each boundary edge has its solid on the same one side all along.
    #[inline]
    pub fn is_untangled(&self) -> bool {
        match self.0 {
            StorageKind::Primitive(..) => true,
            StorageKind::Outline(outline) => outline.untangled,
            StorageKind::Tiles(SeenTiles { map, .. }) => map.is_untangled(),
        }
    }

    /// Whether the inside is a union of pieces. Then a point on the side of one may be deep in the
    /// whole, and the tip of one may rest on the side of the next.
    #[inline]
    pub fn is_union(&self) -> bool {
        match self.0 {
            StorageKind::Primitive(..) => false,
            StorageKind::Outline(_) => self.compound().is_some(),
            StorageKind::Tiles(_) => true,
        }
    }

    /// Whether it is known that the edges form one connected chain.
    #[inline]
    pub fn is_one_chain(&self) -> bool {
        match &self.0 {
            StorageKind::Primitive(leaf, _) => leaf.starts != 0,
            StorageKind::Outline(outline) => outline.chains == 1,
            StorageKind::Tiles(_) => false,
        }
    }

    /// The outline, if it is a compound's.
    #[inline]
    pub fn compound(&self) -> Option<&'g Outline> {
        match self.0 {
            StorageKind::Outline(outline) if !outline.pieces.list.is_empty() => Some(outline),
            _ => None,
        }
    }

    /// The pixels, if this is a mask.
    #[inline]
    pub fn pixels(&self) -> Option<&'g PixelGrid> {
        match self.0 {
            StorageKind::Outline(outline) => {
                outline.pixels.as_ref().filter(|pixels| pixels.has_runs)
            }
            _ => None,
        }
    }

    /// The pixels or cells that number the inside, if this is a mask, a tile map or a copy of one.
    pub fn cells(&self) -> Option<PixelGrid> {
        match self.0 {
            StorageKind::Primitive(..) => None,
            StorageKind::Outline(outline) => outline.pixels,
            StorageKind::Tiles(SeenTiles { map, .. }) => {
                let tile_size = map.bounds(Cells::single([0; 2])).max.as_dvec2();
                Some(PixelGrid {
                    to_pixels: DMat2::from_diagonal(tile_size.recip()),
                    size: IVec2::from(map.all_cells().high.mapped(|count| count as i32)),
                    corner: DVec2::ZERO,
                    has_runs: false,
                })
            }
        }
    }
}
