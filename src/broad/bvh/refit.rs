//! Refits the BVH: recomputes every box and keeps the tree's structure.

use super::build::leaf_boxes;
use super::{Bvh, FEW, LISTED_SHARE};
use crate::broad::proxies::Proxies;
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::prefetch::{outgrows_cache, prefetch, prefetch_whole};

/// What a build costs, in passes over a fresh tree.
const BUILD_COST: f32 = 2.0;
/// A leaf is prefetched this many steps before it is written.
const LOOK_AHEAD: usize = 16;

impl Bvh {
    /// Refits the tree, or returns `None` once stretched leaves have cost as much as a rebuild
    /// would.
    ///
    /// A leaf is visited in proportion to its area, so each refit adds the leaves' growth in area
    /// to `waste`. After a teleport the first few leaves use up the allowance.
    pub(super) fn refit(&mut self, proxies: &Proxies) -> Option<()> {
        let allowance = BUILD_COST * (proxies.count / 8 + 1) as f32;
        if self.moved.exceeds(FEW + proxies.count / LISTED_SHARE) {
            return self.refit_node(self.root, Some(proxies), allowance).map(drop);
        }
        for next in 0..self.moved.slots.len() {
            if let Some(&later) = self.moved.slots.get(next + LOOK_AHEAD) {
                self.prefetch_leaf(later);
            }
            let slot = self.moved.slots[next];
            if let Some(lane) = self.lane_of(slot) {
                let bounds = proxies.boxes[slot as usize].into();
                self.node_mut(lane.node()).boxes.set(lane.position(), bounds);
            }
        }
        self.refit_node(self.root, None, allowance).map(drop)
    }

    /// Starts loading the boxes of all slots below a node: they are anywhere in memory.
    fn prefetch_boxes(&self, index: u32, proxies: &Proxies) {
        let node = self.node(index);
        for position in set_lanes(node.used.into()) {
            match node.height {
                0 => prefetch(&proxies.boxes, node.children[position] as usize),
                _ => self.prefetch_boxes(node.children[position], proxies),
            }
        }
    }

    /// Refits a subtree and returns its box. The leaves' boxes are read from `proxies`, or are
    /// already up to date if that is `None`.
    fn refit_node(
        &mut self,
        index: u32,
        proxies: Option<&Proxies>,
        allowance: f32,
    ) -> Option<PackedAabb> {
        let height = self.node(index).height;
        if height == 0 {
            return Some(self.refit_leaf(index, proxies));
        }
        if let Some(proxies) =
            proxies.filter(|proxies| height == 2 && outgrows_cache(&proxies.boxes))
        {
            self.prefetch_boxes(index, proxies);
        }
        let mut union = PackedAabb::EMPTY;
        for position in set_lanes(self.node(index).used.into()) {
            let bounds = match (height, self.node(index).children[position]) {
                (1, leaf) => {
                    // A build puts the leaves in the order in which they come here.
                    prefetch_whole(&self.nodes, leaf as usize + LOOK_AHEAD);
                    self.refit_leaf(leaf, proxies)
                }
                (_, child) => self.refit_node(child, proxies, allowance)?,
            };
            self.node_mut(index).boxes.set(position, bounds.into());
            union = union.max(bounds);
        }
        (self.waste <= allowance).then_some(union)
    }

    #[inline(always)]
    fn refit_leaf(&mut self, index: u32, proxies: Option<&Proxies>) -> PackedAabb {
        let leaf = self.node_mut(index);
        let bounds;
        match proxies {
            Some(proxies) => {
                (leaf.boxes, bounds) =
                    vectorized!(simd => leaf_boxes(simd, &leaf.children, proxies));
            }
            None => bounds = leaf.boxes.union(),
        }
        // Fat AABBs are padded, so the fitted size is never 0.
        let stretch = bounds.half_perimeter() / leaf.fitted_size;
        self.waste += (stretch * stretch - 1.0).max(0.0);
        bounds
    }
}
