//! Brings every box of the tree up to date, keeping its structure.

use super::Tree;
use super::build::leaf_boxes;
use crate::broad::proxies::Proxies;
use crate::math::prefetch::{outgrows_cache, prefetch};
use crate::math::sides::Sides;
use crate::math::simd::{set_lanes, vectorized};

/// What a build costs, in passes over a fresh tree.
const BUILD_COST: f32 = 2.0;

impl Tree {
    /// Gives up once stretched leaves have cost as much as a build would.
    ///
    /// A leaf is visited in proportion to its area, so each refit adds the leaves' growth in
    /// area to the waste. After a teleport the first few leaves use up the allowance.
    pub(super) fn refit(&mut self, proxies: &Proxies) -> Option<()> {
        let allowance = BUILD_COST * (proxies.count / 8 + 1) as f32;
        self.refit_node(self.root, proxies, allowance).map(drop)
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

    fn refit_node(&mut self, index: u32, proxies: &Proxies, allowance: f32) -> Option<Sides> {
        if self.node(index).height == 0 {
            let leaf = self.node_mut(index);
            let bounds;
            (leaf.boxes, bounds) = vectorized!(simd => leaf_boxes(simd, &leaf.children, proxies));
            let stretch = bounds.half_perimeter().max(0.0) / leaf.fitted_size.max(1e-30);
            self.waste += (stretch * stretch - 1.0).max(0.0);
            return (self.waste <= allowance).then_some(bounds);
        }
        if self.node(index).height == 2 && outgrows_cache(&proxies.boxes) {
            self.prefetch_boxes(index, proxies);
        }
        let mut union = Sides::EMPTY;
        for position in set_lanes(self.node(index).used.into()) {
            let bounds =
                self.refit_node(self.node(index).children[position], proxies, allowance)?;
            self.node_mut(index).boxes.set(position, bounds.into());
            union = union.max(bounds);
        }
        Some(union)
    }
}
