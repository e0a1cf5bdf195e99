//! The BVH one node at a time, for a search that keeps its own queue.

use super::Bvh;
use crate::math::aabb::Aabb;
use crate::math::simd::dispatch::set_lanes;

/// A node of a [`Bvh`], or a slot in one of its leaves.
#[derive(Clone, Copy)]
pub(crate) enum BvhItem {
    Node(u32),
    Slot(u32),
}

impl Bvh {
    /// None if the tree has no root.
    #[inline]
    pub fn top(&self) -> Option<BvhItem> {
        (!self.nodes.is_empty()).then_some(BvhItem::Node(self.root))
    }

    /// The children of a node with their fat AABBs, or none if nothing below it is on one of `layers`.
    #[inline]
    pub fn children(&self, node: u32, layers: u64) -> impl Iterator<Item = (BvhItem, Aabb)> {
        let node = self.node(node);
        let used = if node.filter.layers & layers == 0 { 0 } else { node.used };
        let item = if node.height == 0 { BvhItem::Slot } else { BvhItem::Node };
        set_lanes(used.into()).map(move |lane| (item(node.children[lane]), node.boxes.get(lane)))
    }
}
