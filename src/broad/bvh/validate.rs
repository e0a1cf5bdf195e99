//! Checks the invariants of the BVH after each repair in debug builds, as Box2D's tree validator does.
//!
//! No check allocates, and none costs more than a constant times the repair that came before it.

use super::node::{BvhNode, Lane, NO_CHILD};
use super::{Bvh, MAX_HEIGHT};
use crate::broad::proxies::Proxies;
use crate::broad::tree_fault::{TreeFault, require};
use crate::math::aabb::Aabb;
use crate::math::packed_aabb::PackedAabb;

/// A tree of up to this many nodes is checked in full after every repair.
const SMALL_TREE: usize = 8;

impl Bvh {
    /// Checks what a repair has touched: the whole tree after a `whole_pass` (a rebuild or a refit), and
    /// otherwise the path from each changed slot to the root. The dirty lists must not yet be cleared.
    pub(super) fn validate_repair(
        &self,
        proxies: &Proxies,
        whole_pass: bool,
    ) -> Result<(), TreeFault> {
        let changes = self.moved.slots.len() + self.replaced.slots.len();
        let levels = self.nodes.get(self.root as usize).map_or(0, |root| root.height + 1);
        if whole_pass || self.nodes.len() <= SMALL_TREE + changes * usize::from(levels) {
            return self.validate(proxies);
        }
        let mut changed = self.moved.slots.iter().chain(&self.replaced.slots);
        changed.try_for_each(|&slot| self.validate_path(slot, proxies))
    }

    /// Checks every node, in linear time.
    fn validate(&self, proxies: &Proxies) -> Result<(), TreeFault> {
        require(self.nodes.is_empty() || (self.root as usize) < self.nodes.len(), TreeFault::Link)?;
        let mut slots = 0;
        for (index, node) in (0..).zip(&self.nodes) {
            self.validate_node(index, node, proxies)?;
            slots += if node.height == 0 { node.used.count_ones() as usize } else { 0 };
        }
        // Each of those lanes holds a present slot that points back at it, so no slot is counted twice.
        require(slots == proxies.count, TreeFault::Membership)
    }

    /// Checks the leaf that holds `slot`, or held it until it was removed, and that leaf's ancestors.
    fn validate_path(&self, slot: u32, proxies: &Proxies) -> Result<(), TreeFault> {
        let is_listed = self.lane_of(slot).is_some();
        require(is_listed == proxies.present.contains(slot), TreeFault::Membership)?;
        let mut index = self.lanes[slot as usize].node();
        for _ in 0..=MAX_HEIGHT {
            let Some(node) = self.nodes.get(index as usize) else { return Ok(()) };
            self.validate_node(index, node, proxies)?;
            index = node.parent.node();
        }
        require(index == Lane::NONE.node(), TreeFault::Height)
    }

    /// Checks one node against its parent and its children.
    fn validate_node(
        &self,
        index: u32,
        node: &BvhNode,
        proxies: &Proxies,
    ) -> Result<(), TreeFault> {
        require(node.height <= MAX_HEIGHT, TreeFault::Height)?;
        if index == self.root {
            require(node.parent == Lane::NONE, TreeFault::Link)?;
        } else if node.used != 0 {
            // Heights rise toward the root, so this also shows that the root reaches every node in use.
            let parent = self.nodes.get(node.parent.node() as usize).ok_or(TreeFault::Link)?;
            require(parent.children[node.parent.position()] == index, TreeFault::Link)?;
            require(parent.height.checked_sub(1) == Some(node.height), TreeFault::Height)?;
        }
        for (position, &child) in node.children.iter().enumerate() {
            let (lane, bounds) = (Lane::new(index, position), node.boxes.get(position));
            let is_used = node.used >> position & 1 != 0;
            require(is_used == (child != NO_CHILD), TreeFault::LaneUse)?;
            require(is_used == (bounds != Aabb::EMPTY), TreeFault::LaneUse)?;
            if !is_used {
                continue;
            }
            let bounds = PackedAabb::from(bounds);
            let filter = if node.height == 0 {
                require(self.lanes.get(child as usize) == Some(&lane), TreeFault::Membership)?;
                require(proxies.present.contains(child), TreeFault::Membership)?;
                require(bounds == proxies.boxes[child as usize], TreeFault::Bounds)?;
                proxies.filters[child as usize]
            } else {
                let below = self.nodes.get(child as usize).ok_or(TreeFault::Link)?;
                require(below.parent == lane, TreeFault::Link)?;
                require(below.used != 0, TreeFault::LaneUse)?;
                require(bounds.max(below.boxes.union()) == bounds, TreeFault::Bounds)?;
                below.filter
            };
            require(node.filter.union(filter) == node.filter, TreeFault::Layers)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::broad::layer_filter::LayerFilter;

    const SLOTS: u32 = 500;
    /// The slot whose path the corruptions are on.
    const SLOT: u32 = 123;

    /// A grid of boxes in a tree of four levels.
    fn tree() -> (Bvh, Proxies) {
        let (mut tree, mut proxies) = (Bvh::default(), Proxies::default());
        tree.reserve(SLOTS as usize).unwrap();
        proxies.reserve(SLOTS as usize).unwrap();
        for slot in 0..SLOTS {
            let min = Vec2::new((slot % 25) as f32, (slot / 25) as f32);
            proxies.filters[slot as usize] = LayerFilter { layers: 1 << (slot % 3), accepts: 7 };
            proxies.insert(slot, Aabb { min, max: min + 1.5 }.into());
        }
        tree.repair(&proxies);
        (tree, proxies)
    }

    /// The node `height` levels above [`SLOT`], and its lane that leads to that slot.
    fn above(tree: &mut Bvh, height: u8) -> (&mut BvhNode, usize) {
        let leaf_lane = tree.lanes[SLOT as usize];
        let lane = (0..height).fold(leaf_lane, |lane, _| tree.node(lane.node()).parent);
        (tree.node_mut(lane.node()), lane.position())
    }

    fn shrink((node, position): (&mut BvhNode, usize)) {
        node.boxes.max_x[position] = node.boxes.max_x[position].next_down();
    }

    type Corruption = fn(&mut Bvh, &mut Proxies);

    const CORRUPTIONS: [(TreeFault, Corruption); 14] = [
        (TreeFault::Bounds, |tree, _| shrink(above(tree, 0))),
        (TreeFault::Bounds, |tree, _| shrink(above(tree, 2))),
        (TreeFault::Bounds, |_, proxies| proxies.boxes[SLOT as usize].0[0] += 0.5),
        (TreeFault::Layers, |_, proxies| proxies.filters[SLOT as usize].layers = 8),
        (TreeFault::Layers, |tree, _| above(tree, 2).0.filter.accepts = 3),
        (TreeFault::Membership, |_, proxies| proxies.remove(SLOT)),
        (TreeFault::Membership, |tree, _| {
            let (leaf, position) = above(tree, 0);
            leaf.vacate(position);
        }),
        (TreeFault::Membership, |tree, proxies| {
            above(tree, 0).0.fill(7, SLOT, proxies.boxes[SLOT as usize]);
        }),
        (TreeFault::LaneUse, |tree, _| above(tree, 0).0.used = u8::MAX),
        (TreeFault::LaneUse, |tree, _| above(tree, 1).0.boxes.min_x[7] = 0.0),
        (TreeFault::Link, |tree, _| above(tree, 0).0.parent.0 ^= 1),
        (TreeFault::Link, |tree, _| above(tree, 3).0.parent = Lane::new(0, 0)),
        (TreeFault::Link, |tree, _| {
            let (node, position) = above(tree, 1);
            node.vacate(position);
        }),
        (TreeFault::Height, |tree, _| above(tree, 3).0.height += 1),
    ];

    #[test]
    fn both_checks_notice_each_corruption() {
        for (case, (fault, corrupt)) in CORRUPTIONS.into_iter().enumerate() {
            let (mut tree, mut proxies) = tree();
            assert_eq!(tree.validate(&proxies), Ok(()));
            assert_eq!(tree.validate_path(SLOT, &proxies), Ok(()));
            corrupt(&mut tree, &mut proxies);
            assert_eq!(tree.validate(&proxies), Err(fault), "case {case}");
            assert_eq!(tree.validate_path(SLOT, &proxies), Err(fault), "case {case}");
        }
    }

    #[test]
    fn a_small_repair_checks_only_its_paths() {
        let (mut tree, proxies) = tree();
        shrink(above(&mut tree, 0));
        tree.note_moved(SLOTS - 1);
        assert_eq!(tree.validate_repair(&proxies, false), Ok(()));
        assert_eq!(tree.validate_repair(&proxies, true), Err(TreeFault::Bounds));
        tree.note_moved(SLOT);
        assert_eq!(tree.validate_repair(&proxies, false), Err(TreeFault::Bounds));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "the BVH is corrupt")]
    fn a_repair_runs_the_validator() {
        let (mut tree, proxies) = tree();
        above(&mut tree, 1).0.filter = LayerFilter::NONE;
        tree.note_moved(SLOT);
        tree.repair(&proxies);
    }
}
