//! Traversals of the BVH: an AABB overlap query, a packet traversal for many rays at once, and an
//! ordered traversal for casts and nearest-neighbour queries. None of them allocates.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::lower_bound::{AabbLanes, LowerBound};
use super::node::BvhNode;
use super::{Bvh, MAX_HEIGHT};
use crate::math::aabb::Aabb;
use crate::math::simd::compress::chosen_first;
use crate::math::simd::dispatch::vectorized;

const LEVELS: usize = MAX_HEIGHT as usize + 1;

/// An AABB query queues up to this many nodes and slots, and then recurses into those that are
/// left.
const QUEUE: usize = 64;
/// The longest batch of [`Bvh::each_meeting`].
pub(crate) const MOST_SLOTS: usize = QUEUE + 8;
/// [`Bvh::each_within`] collects up to this many children before it goes down a level.
const WAVE: usize = 256;
const MOST_FOUND: usize = WAVE + 8;

/// The bits of a cost that a sort key keeps. The lowest three hold the lane instead.
const COST_BITS: u32 = 0x7FFF_FFF8;

/// A batch of [`Bvh::each_within`], as lists of one length.
pub(crate) struct BatchHits<'a> {
    /// For each hit, the index of its query. They are in the order of `chosen`.
    pub queries: &'a [u32],
    pub slots: &'a [u32],
    /// The cost of each slot's fat AABB, which is at most that of its tight box.
    pub costs: &'a mut [f32],
}

impl Bvh {
    /// Hands over, in batches, at least the slots on one of `layers` whose boxes meet `bounds`.
    #[inline(always)]
    pub fn each_meeting(
        &self,
        bounds: Aabb,
        layers: u64,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.nodes.is_empty() {
            return Continue(());
        }
        self.breadth_first(self.root, bounds, layers, &mut visit)
    }

    /// Searches the subtree of `top` breadth first, which needs no branch for a lane and lets the
    /// loads of a level overlap. All leaves have one depth, so the queue holds nodes first and
    /// slots after them.
    fn breadth_first(
        &self,
        top: u32,
        bounds: Aabb,
        layers: u64,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut queue = [top; MOST_SLOTS];
        let (unopened, end) = vectorized!(simd => {
            let (mut next, mut first_slot, mut end) = (0, 1, 1);
            while next < first_slot && end < QUEUE {
                let node = self.node(queue[next % QUEUE]);
                let meeting = AabbLanes::of_eight(simd, &node.boxes).meeting(bounds);
                end += append_children(simd, node, layers, meeting, &mut queue[end..]);
                first_slot = select_unpredictable(node.height > 0, end, first_slot);
                next += 1;
            }
            (next..first_slot, end)
        });
        visit(&queue[unopened.end..end])?;
        queue[unopened].iter().try_for_each(|&node| self.breadth_first(node, bounds, layers, visit))
    }

    /// Runs many queries at once, level by level, so that their loads overlap.
    ///
    /// A query is a lower bound and a limit, and `chosen` has the indices of those to run. For
    /// each, `visit` gets at least the slots on one of `layers` that cost no more than the limit.
    pub fn each_within(
        &self,
        queries: &[(impl LowerBound, f32)],
        chosen: &[u32],
        layers: u64,
        mut visit: impl FnMut(BatchHits<'_>),
    ) {
        if let Some(root) = self.nodes.get(self.root as usize) {
            for chosen in chosen.chunks(QUEUE) {
                self.descend(
                    queries,
                    root.height,
                    [chosen, &[self.root; QUEUE]],
                    layers,
                    &mut visit,
                );
            }
        }
    }

    /// Tests the query `indices[i]` against the children of `nodes[i]`, for each i. All the nodes
    /// have this `height`.
    fn descend(
        &self,
        queries: &[(impl LowerBound, f32)],
        height: u8,
        [indices, nodes]: [&[u32]; 2],
        layers: u64,
        visit: &mut impl FnMut(BatchHits<'_>),
    ) {
        let (mut next_indices, mut children, mut done) = ([0; MOST_FOUND], [0; MOST_FOUND], 0);
        let mut found_costs = [0.0; MOST_FOUND];
        while done < indices.len() {
            let found;
            (done, found) = vectorized!(simd => {
                let (mut done, mut found) = (done, 0);
                while done < indices.len() && found < WAVE {
                    let (index, node) = (indices[done], self.node(nodes[done]));
                    let (lower_bound, limit) = &queries[index as usize];
                    let costs = lower_bound.costs(AabbLanes::of_eight(simd, &node.boxes));
                    let within = costs.simd_le(*limit);
                    if height == 0 {
                        costs.compress(within).store_slice(&mut found_costs[found..found + 8]);
                    }
                    next_indices[found..found + 8].fill(index);
                    found += append_children(simd, node, layers, within, &mut children[found..]);
                    done += 1;
                }
                (done, found)
            });
            let (indices, slots) = (&next_indices[..found], &children[..found]);
            match height {
                0 => visit(BatchHits { queries: indices, slots, costs: &mut found_costs[..found] }),
                _ => self.descend(queries, height - 1, [indices, slots], layers, visit),
            }
        }
    }

    /// Visits at least the slots on one of `layers` that cost no more than the last `limit`, which is
    /// finite. The cheapest branch of each node comes first.
    ///
    /// `tight_box` gives a box within a slot's own, or none to pass over the slot. `visit` gets the cost
    /// of that box, which does not depend on the tree, and returns the new limit: negative to stop.
    #[inline(always)]
    pub fn cheapest_first(
        &self,
        lower_bound: &impl LowerBound,
        layers: u64,
        limit: f32,
        tight_box: impl Fn(u32) -> Option<Aabb>,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        let Some(root) = self.nodes.get(self.root as usize) else { return };
        vectorized!(simd => {
            let (mut node, mut limit) = (root, limit);
            let mut keys = keys_of(simd, lower_bound.costs(AabbLanes::of_eight(simd, &node.boxes)));
            let (mut above, mut depth) = ([(node, keys); LEVELS], 0);
            loop {
                let least = keys.reduce_min();
                if f32::from_bits(least & COST_BITS) <= limit {
                    keys = keys.simd_eq(least).select(u32x8::splat(simd, NEVER), keys);
                    let child = node.children[least as usize % 8];
                    if node.height > 0 {
                        let below = self.node(child);
                        if below.filter.layers & layers != 0 {
                            above[depth] = (node, keys);
                            (node, depth) = (below, depth + 1);
                            let costs = lower_bound.costs(AabbLanes::of_eight(simd, &node.boxes));
                            keys = keys_of(simd, costs);
                        }
                    } else if let Some(bounds) = tight_box(child) {
                        let cost = lower_bound.cost(simd, bounds);
                        if cost <= limit {
                            limit = visit(child, cost);
                        }
                    }
                } else if depth > 0 {
                    depth -= 1;
                    (node, keys) = above[depth];
                } else {
                    return;
                }
            }
        })
    }
}

/// Writes eight numbers that begin with the children in `lanes`, and returns how many those are.
#[inline(always)]
fn append_children<S: Simd>(
    simd: S,
    node: &BvhNode,
    layers: u64,
    lanes: mask32x8<S>,
    out: &mut [u32],
) -> usize {
    chosen_first(node.children.simd_into(simd), lanes).store_slice(&mut out[..8]);
    if node.filter.layers & layers == 0 { 0 } else { lanes.to_bitmask().count_ones() as usize }
}

/// The key of a lane that has been visited.
const NEVER: u32 = f32::INFINITY.to_bits();

/// A key for each lane that orders by its cost, rounded down, and has the lane in its lowest bits.
#[inline(always)]
fn keys_of<S: Simd>(simd: S, costs: f32x8<S>) -> u32x8<S> {
    costs.bitcast::<u32x8<S>>() & COST_BITS | u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}
