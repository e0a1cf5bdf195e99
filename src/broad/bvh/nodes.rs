//! The BVH one node at a time, for a search that keeps its own queue.

use super::Bvh;
use crate::math::aabb::Aabb8;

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

    /// The fat AABBs of a node's children, a bit for each, and the child in each lane. It has none if nothing
    /// below it is on one of `layers`.
    #[inline]
    pub fn children(&self, node: u32, layers: u64) -> (Aabb8, u8, impl Fn(usize) -> BvhItem) {
        let node = self.node(node);
        let used = if node.filter.layers & layers == 0 { 0 } else { node.used };
        let item = if node.height == 0 { BvhItem::Slot } else { BvhItem::Node };
        (node.boxes, used, move |lane| item(node.children[lane]))
    }
}
