//! Best-first searches of a figure's edges, which every measure is built on.
//!
//! `cost` gives a lower bound on what an edge within a box can score. A search skips whatever costs
//! more than the limit, tries the cheapest first, and takes a new limit from each visit; [`STOP`]
//! ends it. Boxes are sure to hold their edges, radius included.

use glam::DVec2;

use super::edge_tree::Node;
use super::{Edge, Figure};
use crate::math::aabb::Aabb;
use crate::math::error_bounds::VERTEX;
use crate::math::extent::Extent;
use crate::math::frame::Vertex;
use crate::math::simd::set_lanes;

/// A limit that nothing is within.
pub(crate) const STOP: f64 = f64::NEG_INFINITY;

/// A subtree or a single edge.
#[derive(Clone, Copy)]
struct Branch {
    node: Node,
    extent: Extent,
}

impl Branch {
    fn is_edge(&self) -> bool {
        self.node.level == u32::MAX
    }
}

impl Figure<'_> {
    /// A box that is sure to hold the figure, radius included.
    pub fn extent(&self) -> Extent {
        self.extent_of(self.tree().bounds)
    }

    #[inline]
    fn extent_of(&self, local: Aabb) -> Extent {
        self.frame.extent_of(local, f64::from(self.radius))
    }

    fn root(&self) -> Branch {
        Branch { node: self.tree().root(), extent: self.extent() }
    }

    /// Calls `open` for each child that costs no more than `limit`, cheapest first.
    #[inline]
    fn open_children(
        &self,
        node: Node,
        cost: impl Fn(&Extent) -> f64,
        mut limit: f64,
        mut open: impl FnMut(&Branch, f64) -> f64,
    ) -> f64 {
        let tree = self.tree();
        let (mut extents, mut order, mut count) = ([Extent::default(); 8], [(0.0, 0); 8], 0);
        let mut consider = |lane: usize, extent: Extent| {
            let cost = cost(&extent);
            if cost <= limit {
                extents[lane] = extent;
                let mut place = count;
                while place > 0 && order[place - 1].0 > cost {
                    order[place] = order[place - 1];
                    place -= 1;
                }
                order[place] = (cost, lane);
                count += 1;
            }
        };
        if node.level == 0 {
            let leaf = &tree.leaves[node.index as usize];
            for lane in set_lanes(leaf.edges()) {
                let [from, to] =
                    [lane, lane + 1].map(|end| Extent::around(&self.frame.vertex(leaf.point(end))));
                consider(lane, from.union(to).grown(padded(self.radius)));
            }
        } else {
            let boxes = tree.boxes(node);
            for lane in (0..8).filter(|&lane| boxes.min_x[lane] <= boxes.max_x[lane]) {
                consider(lane, self.extent_of(boxes.get(lane)));
            }
        }
        for &(cost, lane) in &order[..count] {
            if cost <= limit {
                limit = open(&Branch { node: node.child(lane), extent: extents[lane] }, limit);
            }
        }
        limit
    }

    /// Searches this figure's edges. Returns the last limit.
    pub fn search<'f>(
        &'f self,
        cost: impl Fn(&Extent) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        self.search_branch(&self.root(), &cost, limit, &mut visit)
    }

    fn search_branch<'f>(
        &'f self,
        branch: &Branch,
        cost: &impl Fn(&Extent) -> f64,
        limit: f64,
        visit: &mut impl FnMut(&Edge<'f>) -> f64,
    ) -> f64 {
        if branch.is_edge() {
            return visit(&self.edge(branch.node.index));
        }
        self.open_children(branch.node, cost, limit, |child, limit| {
            self.search_branch(child, cost, limit, visit)
        })
    }

    /// Searches the pairs of an edge of this figure and one of `other`. Returns the last limit.
    pub fn search_pairs<'f>(
        &'f self,
        other: &'f Figure<'_>,
        cost: impl Fn(&Extent, &Extent) -> f64,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        let (ours, theirs) = (self.root(), other.root());
        if cost(&ours.extent, &theirs.extent) > limit {
            return limit;
        }
        self.search_branches(&ours, other, &theirs, &cost, limit, &mut visit)
    }

    fn search_branches<'f>(
        &'f self,
        ours: &Branch,
        other: &'f Figure<'_>,
        theirs: &Branch,
        cost: &impl Fn(&Extent, &Extent) -> f64,
        limit: f64,
        visit: &mut impl FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) -> f64 {
        if ours.is_edge() && theirs.is_edge() {
            visit(&self.edge(ours.node.index), &other.edge(theirs.node.index))
        } else if theirs.is_edge() || (!ours.is_edge() && ours.extent.size() > theirs.extent.size())
        {
            let open = |child: &Branch, limit| {
                self.search_branches(child, other, theirs, cost, limit, visit)
            };
            self.open_children(ours.node, |extent| cost(extent, &theirs.extent), limit, open)
        } else {
            let open = |child: &Branch, limit| {
                self.search_branches(ours, other, child, cost, limit, visit)
            };
            other.open_children(theirs.node, |extent| cost(&ours.extent, extent), limit, open)
        }
    }

    /// Visits exactly the edges whose cores hold `point`.
    pub fn edges_at<'f>(&'f self, point: &Vertex<'_>, mut visit: impl FnMut(&Edge<'f>)) {
        let spot = Extent::around(point);
        let outside = |extent: &Extent| {
            (extent.min - spot.max).max(spot.min - extent.max).max(DVec2::ZERO).max_element()
        };
        self.search(outside, 0.0, |edge| {
            if edge.segment.holds(point) {
                visit(edge);
            }
            0.0
        });
    }
}

/// A radius, with room for the rounding of the sums it goes into.
#[inline]
fn padded(radius: f32) -> f64 {
    f64::from(radius) * (1.0 + VERTEX)
}
