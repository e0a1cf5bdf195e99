//! The nodes of the BVH, which take three cache lines each.

use crate::broad::layer_filter::LayerFilter;
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::packed_aabb::PackedAabb;

/// One of the eight child positions of one node, packed as `8 * node + position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lane(pub u32);

impl Lane {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: u32, position: usize) -> Self {
        Self(node * 8 + position as u32)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        self.0 / 8
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.0 as usize % 8
    }
}

/// The child of an unused lane.
pub(super) const NO_CHILD: u32 = u32::MAX;

/// A leaf or an inner node, with up to eight children.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct BvhNode {
    /// The AABB of everything below each lane. Unused lanes may be at any position, and have empty
    /// boxes.
    pub boxes: Aabb8,
    /// Slot numbers in a leaf, and node indices in an inner node.
    pub children: [u32; 8],
    /// Admits whatever a slot below does, and perhaps more.
    pub filter: LayerFilter,
    /// The parent's lane that holds this node, or [`Lane::NONE`] for the root.
    pub parent: Lane,
    /// A leaf's half-perimeter when its members last changed.
    pub fitted_size: f32,
    /// A bit for each lane in use.
    pub used: u8,
    /// 0 for a leaf.
    pub height: u8,
}

impl BvhNode {
    pub const fn empty(height: u8) -> Self {
        Self {
            boxes: Aabb8::EMPTY,
            children: [NO_CHILD; 8],
            filter: LayerFilter::NONE,
            parent: Lane::NONE,
            fitted_size: 0.0,
            used: 0,
            height,
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, position: usize, child: u32, bounds: PackedAabb) {
        self.boxes.set(position, bounds.into());
        self.children[position] = child;
        self.used |= 1 << position;
    }

    #[inline(always)]
    pub fn vacate(&mut self, position: usize) {
        self.boxes.set(position, Aabb::EMPTY);
        self.children[position] = NO_CHILD;
        self.used &= !(1 << position);
    }
}
