//! Best-first searches of a figure's edges, which every measure is built on.
//!
//! `cost` gives a lower bound on what an edge within a box can score. A search skips whatever costs
//! more than the limit, tries the cheapest first, and takes a new limit from each visit; [`STOP`]
//! ends it. Boxes are sure to hold their edges, radius included.

use glam::{DVec2, Vec2};

use super::{Edge, EdgeSource, ShapeView};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::frame::Vertex;
use crate::math::simd::dispatch::set_lanes;
use crate::shape::edge_tree::EdgeNode;
use crate::shape::edge_tree::outline::LocalEdge;
use crate::shape::tiles::grid::Cells;

/// A limit that nothing is within.
pub(crate) const STOP: f64 = f64::NEG_INFINITY;

/// Up to this many cells are searched edge by edge.
const FEW_CELLS: usize = 12;

#[derive(Clone, Copy)]
enum SearchItem {
    Node(EdgeNode),
    Cells(Cells),
    Edge(u32),
    TileEdge(u32, LocalEdge),
}

#[derive(Clone, Copy)]
struct SearchNode {
    item: SearchItem,
    extent: AabbF64,
}

// The callbacks are trait objects: a search is 10 KB of code, and there are some sixty callers.
type Cost<'c> = &'c dyn Fn(&AabbF64) -> f64;
type PairCost<'c> = &'c dyn Fn(&AabbF64, &AabbF64) -> f64;
type Open<'o> = &'o mut dyn FnMut(&SearchNode, f64) -> f64;
type VisitPair<'v, 'f> = &'v mut dyn FnMut(&Edge<'f>, &Edge<'f>) -> f64;

/// Up to eight children of a branch, to be opened cheapest first.
struct Queue<'q> {
    cost: Cost<'q>,
    open: Open<'q>,
    limit: f64,
    branches: [Option<SearchNode>; 8],
    order: [(f64, usize); 8],
    count: usize,
}

impl Queue<'_> {
    #[inline]
    fn offer(&mut self, item: SearchItem, extent: AabbF64) {
        let cost = (self.cost)(&extent);
        if cost <= self.limit {
            let mut place = self.count;
            while place > 0 && self.order[place - 1].0 > cost {
                self.order[place] = self.order[place - 1];
                place -= 1;
            }
            (self.order[place], self.branches[self.count]) =
                ((cost, self.count), Some(SearchNode { item, extent }));
            self.count += 1;
            if self.count == self.order.len() {
                self.drain();
            }
        }
    }

    #[inline]
    fn drain(&mut self) {
        for &(cost, place) in &self.order[..std::mem::take(&mut self.count)] {
            if let Some(branch) = self.branches[place].as_ref().filter(|_| cost <= self.limit) {
                self.limit = (self.open)(branch, self.limit);
            }
        }
    }
}

impl ShapeView<'_> {
    /// A box that is sure to hold the figure, radius included.
    pub fn extent(&self) -> AabbF64 {
        self.extent_of(self.core_bounds())
    }

    #[inline]
    fn extent_of(&self, local: Aabb) -> AabbF64 {
        self.frame.extent_of(local, self.largest_radius().into())
    }

    #[inline]
    fn extent_between(&self, from: Vec2, to: Vec2, radius: f32) -> AabbF64 {
        let ends = AabbF64::around(&self.frame.vertex(from))
            .union(AabbF64::around(&self.frame.vertex(to)));
        // The radius gets room for the rounding of the sums that it goes into.
        ends.grown(f64::from(radius) * (1.0 + VERTEX))
    }

    /// Holds at least the edges that meet `region`. A map's search then starts at the right cells,
    /// whatever its size.
    #[inline]
    fn root(&self, region: &dyn Fn() -> Option<AabbF64>) -> SearchNode {
        let EdgeSource::Tiles(map) = self.edges else {
            return SearchNode {
                item: SearchItem::Node(self.tree().root()),
                extent: self.extent(),
            };
        };
        let cells =
            region().map_or(map.all_cells(), |region| map.cells_near(self.local_region(region)));
        SearchNode { item: SearchItem::Cells(cells), extent: self.extent_of(map.bounds(cells)) }
    }

    #[inline(always)]
    fn edge_of(&self, item: SearchItem) -> Option<Edge<'_>> {
        match item {
            SearchItem::Edge(index) => Some(self.edge(index)),
            SearchItem::TileEdge(index, edge) => Some(self.place_edge(index, &edge)),
            SearchItem::Node(_) | SearchItem::Cells(_) => None,
        }
    }

    /// Calls `open` for each child that costs no more than `limit`, and returns the last limit.
    #[inline(never)]
    fn open_children(&self, item: SearchItem, cost: Cost<'_>, limit: f64, open: Open<'_>) -> f64 {
        let mut queue =
            Queue { cost, open, limit, branches: [None; 8], order: [(0.0, 0); 8], count: 0 };
        match (item, &self.edges) {
            (SearchItem::Cells(cells), EdgeSource::Tiles(map)) if cells.count() <= FEW_CELLS => {
                map.edges(cells).for_each(|(index, edge)| {
                    queue.offer(
                        SearchItem::TileEdge(index, edge),
                        self.extent_between(edge.from, edge.to, self.largest_radius()),
                    );
                })
            }
            (SearchItem::Cells(cells), EdgeSource::Tiles(map)) => {
                for part in cells.quarters().filter(|&part| map.may_have_edges(part)) {
                    queue.offer(SearchItem::Cells(part), self.extent_of(map.bounds(part)));
                }
            }
            (SearchItem::Node(node), _) if node.level == 0 => {
                let leaf = &self.tree().leaves[node.index as usize];
                for lane in set_lanes(leaf.edges()) {
                    let index = node.child(lane).index;
                    queue.offer(
                        SearchItem::Edge(index),
                        self.extent_between(
                            leaf.point(lane),
                            leaf.point(lane + 1),
                            self.radius_of(index),
                        ),
                    );
                }
            }
            (SearchItem::Node(node), _) => {
                let tree = self.tree();
                let boxes = tree.boxes(node);
                for lane in (0..8).filter(|&lane| boxes.min_x[lane] <= boxes.max_x[lane]) {
                    queue
                        .offer(SearchItem::Node(node.child(lane)), self.extent_of(boxes.get(lane)));
                }
            }
            _ => {}
        }
        queue.drain();
        queue.limit
    }

    /// Searches this figure's edges. Returns the last limit.
    pub fn search<'f>(
        &'f self,
        cost: impl Fn(&AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        self.search_branch(&self.root(&|| None), &cost, limit, &mut visit)
    }

    /// [`ShapeView::search`] by the distance from `region`, with a limit that never grows.
    pub fn search_near<'f>(
        &'f self,
        region: &AabbF64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        self.search_branch(
            &self.root(&|| Some(region.grown(limit))),
            &|extent| extent.gap(region),
            limit,
            &mut visit,
        )
    }

    fn search_branch<'f>(
        &'f self,
        branch: &SearchNode,
        cost: Cost<'_>,
        limit: f64,
        visit: &mut dyn FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        match self.edge_of(branch.item) {
            Some(edge) => visit(&edge),
            None => self.open_children(branch.item, cost, limit, &mut |child, limit| {
                self.search_branch(child, cost, limit, visit)
            }),
        }
    }

    /// Searches the pairs of an edge of this figure and one of `other`. Returns the last limit.
    pub fn search_pairs<'f>(
        &'f self,
        other: &'f ShapeView<'_>,
        cost: impl Fn(&AabbF64, &AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        self.search_roots(
            &self.root(&|| None),
            other,
            &other.root(&|| None),
            &cost,
            limit,
            &mut visit,
        )
    }

    /// [`ShapeView::search_pairs`] of at least the edges that come within `range` of each other while
    /// this figure moves by `motion`.
    pub fn search_pairs_near<'f>(
        &'f self,
        other: &'f ShapeView<'_>,
        (motion, range): (DVec2, f64),
        cost: impl Fn(&AabbF64, &AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        let ours = self.root(&|| Some(other.extent().swept(-motion).grown(range)));
        let theirs = other.root(&|| Some(self.extent().swept(motion).grown(range)));
        self.search_roots(&ours, other, &theirs, &cost, limit, &mut visit)
    }

    fn search_roots<'f>(
        &'f self,
        ours: &SearchNode,
        other: &'f ShapeView<'_>,
        theirs: &SearchNode,
        cost: PairCost<'_>,
        limit: f64,
        visit: VisitPair<'_, 'f>,
    ) -> f64 {
        if cost(&ours.extent, &theirs.extent) > limit {
            limit
        } else {
            self.search_branches(ours, other, theirs, cost, limit, visit)
        }
    }

    fn search_branches<'f>(
        &'f self,
        ours: &SearchNode,
        other: &'f ShapeView<'_>,
        theirs: &SearchNode,
        cost: PairCost<'_>,
        limit: f64,
        visit: VisitPair<'_, 'f>,
    ) -> f64 {
        let is_edge = |branch: &SearchNode| {
            matches!(branch.item, SearchItem::Edge(_) | SearchItem::TileEdge(..))
        };
        if !is_edge(ours) && (is_edge(theirs) || ours.extent.size() > theirs.extent.size()) {
            let open = &mut |child: &SearchNode, limit| {
                self.search_branches(child, other, theirs, cost, limit, visit)
            };
            self.open_children(ours.item, &|extent| cost(extent, &theirs.extent), limit, open)
        } else if !is_edge(theirs) {
            let open = &mut |child: &SearchNode, limit| {
                self.search_branches(ours, other, child, cost, limit, visit)
            };
            other.open_children(theirs.item, &|extent| cost(&ours.extent, extent), limit, open)
        } else {
            self.edge_of(ours.item)
                .zip(other.edge_of(theirs.item))
                .map_or(limit, |(ours, theirs)| visit(&ours, &theirs))
        }
    }

    /// Visits exactly the edges whose cores hold `point`.
    pub fn edges_at<'f>(&'f self, point: &Vertex<'_>, mut visit: impl FnMut(&Edge<'f>)) {
        self.search_near(&AabbF64::around(point), 0.0, |edge| {
            if edge.segment.holds(point) {
                visit(edge);
            }
            0.0
        });
    }
}
