//! Incremental insertion, removal and update in the BVH, with node splits as in an R-tree.
//!
//! A function that returns `None` has given up, and the tree must then be rebuilt.

use fearless_simd::{f32x8, prelude::*};

use super::node::{BvhNode, Lane};
use super::{Bvh, MAX_HEIGHT};
use crate::broad::layer_filter::LayerFilter;
use crate::broad::proxies::Proxies;
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// The search for a leaf looks at no more nodes than this, however many overlap.
const SEARCH_LIMIT: usize = 24;

impl Bvh {
    /// The leaf lane that holds `slot`, if any.
    #[inline(always)]
    pub(super) fn lane_of(&self, slot: u32) -> Option<Lane> {
        let lane = self.lanes[slot as usize];
        let node = self.nodes.get(lane.node() as usize)?;
        (node.height == 0 && node.children[lane.position()] == slot).then_some(lane)
    }

    /// Takes `slot` out, and puts it back if it is present.
    pub(super) fn replace(&mut self, slot: u32, proxies: &Proxies) -> Option<()> {
        if let Some(lane) = self.lane_of(slot) {
            let listed = PackedAabb::from(self.node(lane.node()).boxes.get(lane.position()));
            if listed == proxies.boxes[slot as usize] {
                // Only the filter is new, or the slot was in the dirty list twice.
                self.widen_filters(lane.node(), proxies.filters[slot as usize]);
                return Some(());
            }
            self.unlink(lane);
        }
        if proxies.present.contains(slot) { self.insert(slot, proxies) } else { Some(()) }
    }

    /// Updates the box of a slot that has moved. It stays in its leaf while it meets the union of
    /// the others there, and is otherwise inserted anew.
    pub(super) fn follow(&mut self, slot: u32, proxies: &Proxies) -> Option<()> {
        let Some(lane) = self.lane_of(slot) else { return Some(()) };
        let bounds = proxies.boxes[slot as usize];
        let leaf = self.node_mut(lane.node());
        let others = leaf.boxes.union_without(lane.position());
        if !others.meets(bounds) {
            self.unlink(lane);
            return self.insert(slot, proxies);
        }
        leaf.boxes.set(lane.position(), bounds.into());
        self.refit_ancestors(lane.node(), others.max(bounds));
        Some(())
    }

    /// Empties a lane, and unlinks each ancestor that this leaves empty.
    fn unlink(&mut self, lane: Lane) {
        let node = self.node_mut(lane.node());
        let others = node.boxes.union_without(lane.position());
        node.vacate(lane.position());
        match node.parent {
            parent if node.used == 0 && parent != Lane::NONE => self.unlink(parent),
            _ => self.refit_ancestors(lane.node(), others),
        }
    }

    /// Makes `bounds` the box of a node, and refits upward as far as that changes anything.
    #[inline(always)]
    fn refit_ancestors(&mut self, index: u32, mut bounds: PackedAabb) {
        let mut lane = self.node(index).parent;
        while lane != Lane::NONE {
            let node = self.node_mut(lane.node());
            if PackedAabb::from(node.boxes.get(lane.position())) == bounds {
                break;
            }
            let others = node.boxes.union_without(lane.position());
            node.boxes.set(lane.position(), bounds.into());
            (lane, bounds) = (node.parent, others.max(bounds));
        }
    }

    fn insert(&mut self, slot: u32, proxies: &Proxies) -> Option<()> {
        let bounds = proxies.boxes[slot as usize];
        let leaf = vectorized!(simd => self.best_leaf(simd, bounds.into()))?;
        self.link(leaf, slot, bounds, proxies.filters[slot as usize])
    }

    /// The leaf that `bounds` would enlarge least. The search opens the children that hold the
    /// box's centre, or the cheapest child of a node in which none does.
    #[inline(always)]
    fn best_leaf<S: Simd>(&self, simd: S, bounds: Aabb) -> Option<u32> {
        if self.node(self.root).height == 0 {
            return Some(self.root);
        }
        let centre = (bounds.min + bounds.max) * 0.5;
        let (mut stack, mut depth) = ([self.root; 32], 1);
        let (mut best, mut best_cost) = (None, f32::INFINITY);
        for _ in 0..SEARCH_LIMIT {
            if depth == 0 {
                break;
            }
            depth -= 1;
            let node = self.node(stack[depth]);
            let holding = node.boxes.meeting(simd, Aabb::at(centre));
            if node.height > 1 && holding != 0 {
                for position in set_lanes(holding) {
                    depth = depth.min(stack.len() - 1);
                    stack[depth] = node.children[position];
                    depth += 1;
                }
                continue;
            }
            let (position, cost) = cheapest_lane(simd, node, bounds)?;
            if node.height > 1 {
                stack[depth] = node.children[position];
                depth += 1;
            } else if cost < best_cost {
                (best, best_cost) = (Some(node.children[position]), cost);
            }
        }
        best
    }

    /// Adds a child to a node, which splits if it is full.
    fn link(
        &mut self,
        index: u32,
        child: u32,
        bounds: PackedAabb,
        filter: LayerFilter,
    ) -> Option<()> {
        self.widen_filters(index, filter);
        let node = self.node_mut(index);
        if node.used == u8::MAX {
            return self.split(index, child, bounds);
        }
        let union = node.boxes.union().max(bounds);
        node.fitted_size = union.half_perimeter();
        self.adopt(index, child, bounds);
        self.refit_ancestors(index, union);
        Some(())
    }

    /// Adds `filter` to those of a node and its ancestors.
    fn widen_filters(&mut self, mut index: u32, filter: LayerFilter) {
        while let Some(node) = self.nodes.get_mut(index as usize)
            && node.filter.union(filter) != node.filter
        {
            node.filter = node.filter.union(filter);
            index = node.parent.node();
        }
    }

    /// Puts a child into a free lane.
    #[inline(always)]
    fn adopt(&mut self, index: u32, child: u32, bounds: PackedAabb) {
        let node = self.node_mut(index);
        let position = node.used.trailing_ones() as usize;
        node.fill(position, child, bounds);
        if node.height == 0 {
            self.lanes[child as usize] = Lane::new(index, position);
        } else {
            self.node_mut(child).parent = Lane::new(index, position);
        }
    }

    /// Shares a full node's children and one more with a new sibling, across the longer axis.
    fn split(&mut self, index: u32, child: u32, bounds: PackedAabb) -> Option<()> {
        let full = *self.node(index);
        let grows = full.parent == Lane::NONE;
        if self.nodes.len() + 2 > self.nodes.capacity() || (grows && full.height == MAX_HEIGHT) {
            return None;
        }
        let mut members = [(child, bounds); 9];
        for (position, member) in members[..8].iter_mut().enumerate() {
            *member = (full.children[position], full.boxes.get(position).into());
        }
        let size = full.boxes.union().max(bounds).size();
        let along =
            members.map(|(_, bounds)| bounds.doubled_centre()[usize::from(size.y > size.x)]);

        let blank =
            BvhNode { filter: full.filter, parent: full.parent, ..BvhNode::empty(full.height) };
        let halves = [index, self.nodes.len() as u32];
        *self.node_mut(index) = blank;
        self.nodes.push(blank);
        let mut unions = [PackedAabb::EMPTY; 2];
        for (this, &(child, bounds)) in members.iter().enumerate() {
            let is_before = |&other: &usize| (along[other], other) < (along[this], this);
            let half = usize::from((0..9).filter(is_before).count() >= 5);
            self.adopt(halves[half], child, bounds);
            unions[half] = unions[half].max(bounds);
        }
        for (half, union) in halves.into_iter().zip(unions) {
            self.node_mut(half).fitted_size = union.half_perimeter();
        }
        if grows {
            self.root = self.add_parent(halves);
            return Some(());
        }
        self.refit_ancestors(index, unions[0]);
        self.link(full.parent.node(), halves[1], unions[1], full.filter)
    }
}

/// The used lane that `bounds` would enlarge least, with small lanes preferred, and that cost.
#[inline(always)]
fn cheapest_lane<S: Simd>(simd: S, node: &BvhNode, bounds: Aabb) -> Option<(usize, f32)> {
    let Aabb8 { min_x, min_y, max_x, max_y } = node.boxes;
    let (min_x, min_y) = (f32x8::simd_from(simd, min_x), f32x8::simd_from(simd, min_y));
    let (max_x, max_y) = (f32x8::simd_from(simd, max_x), f32x8::simd_from(simd, max_y));
    // An empty lane has a size of minus infinity, and so an infinite cost.
    let size = (max_x - min_x) + (max_y - min_y);
    let width = max_x.max(bounds.max.x) - min_x.min(bounds.min.x);
    let height = max_y.max(bounds.max.y) - min_y.min(bounds.min.y);
    let costs = width + height - size * 0.875;
    let least = costs.reduce_min();
    let position = set_lanes(costs.simd_eq(least).to_bitmask() & u64::from(node.used)).next()?;
    Some((position, least))
}
