//! A binary BVH of any kind of bounding volume, built top down over runs of consecutive edges.

use std::ops::Range;

use super::volumes::BoundingVolume;
use crate::convex::monotone_chain;
use crate::error::{HeapBytes, Result, TryGrow, list_bytes};
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::simd::dispatch::set_lanes;
use crate::shape::edge_tree::Leaf;

/// Each node halves its run of leaves, so the tree needs no pointers.
#[derive(Debug)]
pub(crate) struct Hierarchy<B> {
    /// Children come before their parent. A lone volume has no children, however many leaves.
    volumes: Vec<B>,
    leaves: usize,
}

impl<B> HeapBytes for Hierarchy<B> {
    fn heap_bytes(&self) -> usize {
        list_bytes(&self.volumes)
    }
}

/// A node with all the volumes below it, and its run of leaves.
#[derive(Clone, Copy)]
pub(crate) struct Subtree<'h, B> {
    volumes: &'h [B],
    first_leaf: u32,
    end_leaf: u32,
}

impl<B: BoundingVolume> Hierarchy<B> {
    /// `run` is the number of leaves under a childless node: one, or all.
    pub fn new(leaves: &[Leaf], run: usize) -> Result<Self> {
        let mut hierarchy = Self { volumes: Vec::new(), leaves: leaves.len() };
        hierarchy.volumes.try_reserve_exact(2 * leaves.len() / run - 1)?;
        hierarchy.add(leaves, run)?;
        Ok(hierarchy)
    }

    /// Adds a subtree and returns its hull, which is all that the volumes above it depend on.
    fn add(&mut self, leaves: &[Leaf], run: usize) -> Result<Vec<Vertex<'static>>> {
        let hull = monotone_chain(if leaves.len() > run {
            let (first, second) = leaves.split_at(leaves.len() / 2);
            Vec::try_collect(self.add(first, run)?.into_iter().chain(self.add(second, run)?))?
        } else {
            let ends = leaves.iter().flat_map(|leaf| {
                set_lanes(leaf.edges() | leaf.edges() << 1).map(|lane| leaf.point(lane))
            });
            Vec::try_collect(ends.map(|point| Frame::IDENTITY.vertex(point)))?
        })?;
        self.volumes.push(B::around(&hull));
        Ok(hull)
    }

    pub fn root(&self) -> Subtree<'_, B> {
        Subtree { volumes: &self.volumes, first_leaf: 0, end_leaf: self.leaves as u32 }
    }
}

impl<'h, B: BoundingVolume> Subtree<'h, B> {
    #[inline(always)]
    pub fn volume(&self) -> &'h B {
        &self.volumes[self.volumes.len() - 1]
    }

    #[inline(always)]
    pub fn size(&self) -> f32 {
        self.volume().oriented().half.element_sum()
    }

    #[inline(always)]
    pub fn leaves(&self) -> Range<u32> {
        self.first_leaf..self.end_leaf
    }

    #[inline(always)]
    pub fn children(&self) -> Option<[Self; 2]> {
        let below =
            Some(&self.volumes[..self.volumes.len() - 1]).filter(|rest| !rest.is_empty())?;
        let half = (self.end_leaf - self.first_leaf) / 2;
        let ((first, second), middle) =
            (below.split_at(2 * half as usize - 1), self.first_leaf + half);
        Some([
            Self { volumes: first, end_leaf: middle, ..*self },
            Self { volumes: second, first_leaf: middle, ..*self },
        ])
    }
}
