//! Builds the BVH bottom-up from boxes in Hilbert order, like a packed Hilbert R-tree (Kamel and
//! Faloutsos, 1993).

use fearless_simd::Simd;

use super::hilbert::HilbertSort;
use super::node::{BvhNode, Lane, NO_CHILD};
use super::{Bvh, FEW};
use crate::broad::layer_filter::LayerFilter;
use crate::broad::proxies::Proxies;
use crate::math::aabb::Aabb8;
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::vectorized;

impl Bvh {
    /// Builds with `fill` lanes of each node in use.
    pub(super) fn build(&mut self, proxies: &Proxies, fill: usize) {
        // `lanes` is not cleared, because `lane_of` checks an entry against the leaf that it names.
        self.nodes.clear();
        self.edits_left = proxies.count + 2 * FEW;
        self.waste = 0.0;

        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        proxies.present.iter().for_each(|slot| scratch.push(slot));
        scratch.resize(2 * proxies.count, 0);
        let (order, spare) = scratch.split_at_mut(proxies.count);
        let filters = (proxies.filtering > 0).then_some(&proxies.filters[..]);
        HilbertSort { boxes: &proxies.boxes, filters, cells: &mut self.lanes }.sort(order, spare);
        vectorized!(simd => for members in order.chunks(fill) {
            self.add_leaf(simd, members, proxies);
        });
        self.scratch = scratch;

        let mut level = 0..self.nodes.len();
        while level.len() > 1 {
            for first in level.clone().step_by(fill) {
                self.add_parent(first as u32..level.end.min(first + fill) as u32);
            }
            level = level.end..self.nodes.len();
        }
        self.root = level.start as u32;
    }

    #[inline(always)]
    fn add_leaf<S: Simd>(&mut self, simd: S, members: &[u32], proxies: &Proxies) {
        let index = self.nodes.len() as u32;
        let mut children = [NO_CHILD; 8];
        let mut filter = LayerFilter::NONE;
        for (position, (child, &member)) in children.iter_mut().zip(members).enumerate() {
            *child = member;
            self.lanes[*child as usize] = Lane::new(index, position);
            if proxies.filtering > 0 {
                filter = filter.union(proxies.filters[*child as usize]);
            }
        }
        let (boxes, bounds) = leaf_boxes(simd, &children, proxies);
        self.nodes.push(BvhNode {
            boxes,
            children,
            filter: if proxies.filtering > 0 { filter } else { LayerFilter::ALL },
            fitted_size: bounds.half_perimeter(),
            used: u8::MAX >> (8 - members.len()),
            ..BvhNode::empty(0)
        });
    }

    /// Adds a node above `children`, of which there are one to eight.
    pub(super) fn add_parent(&mut self, children: impl IntoIterator<Item = u32>) -> u32 {
        let index = self.nodes.len() as u32;
        let mut parent = BvhNode::empty(0);
        for (position, child) in children.into_iter().enumerate() {
            let node = self.node_mut(child);
            node.parent = Lane::new(index, position);
            parent.fill(position, child, node.boxes.union());
            parent.filter = parent.filter.union(node.filter);
            parent.height = node.height + 1;
        }
        self.nodes.push(parent);
        index
    }
}

/// The current boxes of a leaf's slots, and their union.
#[inline(always)]
pub(super) fn leaf_boxes<S: Simd>(
    simd: S,
    slots: &[u32; 8],
    proxies: &Proxies,
) -> (Aabb8, PackedAabb) {
    Aabb8::gather(
        simd,
        #[inline(always)]
        |position| *proxies.boxes.get(slots[position] as usize).unwrap_or(&PackedAabb::EMPTY),
    )
}
