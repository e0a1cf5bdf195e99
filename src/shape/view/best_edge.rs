//! Finds the edge, or the pair of edges, that scores best: the nearest, or the first to be hit. This is
//! best-first search (branch and bound) of a BVH, and distances, casts and contacts are built on it.
//!
//! `cost` gives a lower bound on what an edge within a box can score. A search skips whatever costs
//! more than the limit, tries the cheapest first, and takes a new limit from each visit; [`STOP`]
//! ends it. Boxes are sure to hold their edges, radius included.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use super::storage::{ChildBounds, StorageNode};
use super::{Edge, ShapeView};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::sort::insertion_sort_by_key;

/// A limit that nothing is within, so a visit that returns it ends the search.
pub(crate) const STOP: f64 = f64::NEG_INFINITY;

/// A node with a box that holds it where the shape stands, radius included.
#[derive(Clone, Copy)]
struct SearchNode {
    item: StorageNode,
    extent: AabbF64,
    /// A local box outside which no edge matters. It rules out children eight at a time.
    region: Aabb,
}

// The callbacks are trait objects: a search is 10 KB of code, and it has dozens of callers.

type PairCost<'c> = &'c dyn Fn(&AabbF64, &AabbF64) -> f64;
type Open<'o> = &'o mut dyn FnMut(&SearchNode, f64) -> f64;
type VisitPair<'v, 'f> = &'v mut dyn FnMut(&Edge<'f>, &Edge<'f>) -> f64;

/// The cost of a box: a [`PairCost`] with one side fixed. A closure would add a second indirect call.
#[derive(Clone, Copy)]
struct Cost<'c> {
    of_pair: PairCost<'c>,
    fixed: &'c AabbF64,
    fixed_is_first: bool,
}

impl Cost<'_> {
    #[inline(always)]
    fn of(&self, extent: &AabbF64) -> f64 {
        let (first, second) =
            if self.fixed_is_first { (self.fixed, extent) } else { (extent, self.fixed) };
        (self.of_pair)(first, second)
    }
}

/// The quarters of a block of cells, each with its cost and its box.
type Quarters = ArrayVec<(f64, StorageNode, AabbF64), 4>;

/// Up to eight children of a branch, to be opened cheapest first.
struct Queue<'q> {
    cost: Cost<'q>,
    open: Open<'q>,
    limit: f64,
    region: Aabb,
    branches: [Option<SearchNode>; 8],
    order: [(f64, usize); 8],
    count: usize,
}

impl Queue<'_> {
    #[inline(always)]
    fn offer(&mut self, item: StorageNode, extent: AabbF64) {
        let cost = self.cost.of(&extent);
        if cost <= self.limit {
            let mut place = self.count;
            while place > 0 && self.order[place - 1].0 > cost {
                self.order[place] = self.order[place - 1];
                place -= 1;
            }
            (self.order[place], self.branches[self.count]) =
                ((cost, self.count), Some(SearchNode { item, extent, region: self.region }));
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
    /// A box that is sure to hold an edge where the shape stands, radius included.
    #[inline(always)]
    fn extent_between(&self, from: Vec2, to: Vec2, radius: f32) -> AabbF64 {
        let ends = AabbF64::around(&self.frame.vertex(from))
            .union(AabbF64::around(&self.frame.vertex(to)));
        // The radius gets room for the rounding of the sums that it goes into.
        ends.grown(f64::from(radius) * (1.0 + VERTEX))
    }

    /// A node that holds at least the edges that meet `region`.
    #[inline]
    fn root(&self, region: Option<AabbF64>) -> SearchNode {
        let region = region
            .filter(|region| region.size() < f64::from(f32::MAX))
            .map(|region| self.local_region(region));
        let (item, bounds) = self.storage.root(|| region);
        SearchNode {
            item,
            extent: self.extent_of(bounds),
            region: region.unwrap_or(Aabb::EVERYTHING),
        }
    }

    #[inline(always)]
    fn edge_of(&self, item: StorageNode) -> Option<Edge<'_>> {
        let (index, edge) = self.storage.edge_of(item)?;
        Some(self.place_edge(index, &edge))
    }

    /// The one step of every best-first search: calls `open` for each child that costs no more than
    /// `limit`, cheapest first, and returns the last limit.
    #[inline(always)]
    fn open_children(&self, node: &SearchNode, cost: &Cost<'_>, limit: f64, open: Open<'_>) -> f64 {
        if node.item.has_quarters() {
            self.open_quarters(node, cost, limit, open)
        } else {
            self.open_by_eights(node, cost, limit, open)
        }
    }

    /// A map is up to 16 levels deep, and two searches may be nested, so its levels get a small stack frame.
    #[inline(never)]
    fn open_quarters(
        &self,
        node: &SearchNode,
        cost: &Cost<'_>,
        mut limit: f64,
        open: Open<'_>,
    ) -> f64 {
        let mut quarters = Quarters::new();
        self.list_quarters(node, cost, limit, &mut quarters);
        for &(cost, item, extent) in &quarters {
            if cost <= limit {
                limit = open(&SearchNode { item, extent, region: node.region }, limit);
            }
        }
        limit
    }

    #[inline(never)]
    fn list_quarters(
        &self,
        node: &SearchNode,
        cost: &Cost<'_>,
        limit: f64,
        quarters: &mut Quarters,
    ) {
        self.storage.quarters(node.item, |item, local| {
            let extent = self.extent_of(local);
            quarters.extend(
                Some((cost.of(&extent), item, extent)).filter(|quarter| quarter.0 <= limit),
            );
        });
        insertion_sort_by_key(quarters, |quarter| quarter.0);
    }

    #[inline(never)]
    fn open_by_eights(
        &self,
        &SearchNode { item, region, .. }: &SearchNode,
        cost: &Cost<'_>,
        limit: f64,
        open: Open<'_>,
    ) -> f64 {
        let mut queue = Queue {
            cost: *cost,
            open,
            limit,
            region,
            branches: [None; 8],
            order: [(0.0, 0); 8],
            count: 0,
        };
        self.storage.children_near(
            item,
            region,
            #[inline(always)]
            |child, bounds| {
                let extent = match bounds {
                    ChildBounds::Box(local) => self.extent_of(local),
                    ChildBounds::Edge(index, from, to) => {
                        self.extent_between(from, to, self.radius_of(index))
                    }
                };
                queue.offer(child, extent);
            },
        );
        queue.drain();
        queue.limit
    }

    /// Searches this shape's edges. Returns the last limit.
    pub fn search<'f>(
        &'f self,
        cost: impl Fn(&AabbF64) -> f64,
        limit: f64,
        visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        self.search_within(None, cost, limit, visit)
    }

    /// [`ShapeView::search`] of at least the edges that reach `region`, if one is given.
    pub fn search_within<'f>(
        &'f self,
        region: Option<AabbF64>,
        cost: impl Fn(&AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        let root = self.root(region);
        let of_pair = &|extent: &AabbF64, _: &AabbF64| cost(extent);
        let cost = Cost { of_pair, fixed: &root.extent, fixed_is_first: false };
        self.search_branch(&root, &cost, limit, &mut visit)
    }

    /// [`ShapeView::search`] by the distance from `region`, with a limit that never grows.
    pub fn search_near<'f>(
        &'f self,
        region: &AabbF64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        let cost = Cost { of_pair: &AabbF64::gap, fixed: region, fixed_is_first: false };
        self.search_branch(&self.root(Some(region.grown(limit))), &cost, limit, &mut visit)
    }

    fn search_branch<'f>(
        &'f self,
        branch: &SearchNode,
        cost: &Cost<'_>,
        limit: f64,
        visit: &mut dyn FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        match self.edge_of(branch.item) {
            Some(edge) => visit(&edge),
            None => self.open_children(branch, cost, limit, &mut |child, limit| {
                self.search_branch(child, cost, limit, visit)
            }),
        }
    }

    /// Searches the pairs of an edge of this shape and one of `other`. Returns the last limit.
    pub fn search_pairs<'f>(
        &'f self,
        other: &'f ShapeView<'_>,
        cost: impl Fn(&AabbF64, &AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        self.search_roots(&self.root(None), other, &other.root(None), &cost, limit, &mut visit)
    }

    /// [`ShapeView::search_pairs`] of at least the edges that come within `range` of each other while
    /// this shape moves by `motion`.
    pub fn search_pairs_near<'f>(
        &'f self,
        other: &'f ShapeView<'_>,
        (motion, range): (DVec2, f64),
        cost: impl Fn(&AabbF64, &AabbF64) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        let ours = self.root(Some(other.extent().swept(-motion).grown(range)));
        let theirs = other.root(Some(self.extent().swept(motion).grown(range)));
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

    /// Opens the larger of two nodes, until both are edges.
    fn search_branches<'f>(
        &'f self,
        ours: &SearchNode,
        other: &'f ShapeView<'_>,
        theirs: &SearchNode,
        cost: PairCost<'_>,
        limit: f64,
        visit: VisitPair<'_, 'f>,
    ) -> f64 {
        if !ours.item.is_edge()
            && (theirs.item.is_edge() || ours.extent.size() > theirs.extent.size())
        {
            let open = &mut |child: &SearchNode, limit| {
                self.search_branches(child, other, theirs, cost, limit, visit)
            };
            let cost = Cost { of_pair: cost, fixed: &theirs.extent, fixed_is_first: false };
            self.open_children(ours, &cost, limit, open)
        } else if !theirs.item.is_edge() {
            let open = &mut |child: &SearchNode, limit| {
                self.search_branches(ours, other, child, cost, limit, visit)
            };
            let cost = Cost { of_pair: cost, fixed: &ours.extent, fixed_is_first: true };
            other.open_children(theirs, &cost, limit, open)
        } else {
            self.edge_of(ours.item)
                .zip(other.edge_of(theirs.item))
                .map_or(limit, |(ours, theirs)| visit(&ours, &theirs))
        }
    }
}
