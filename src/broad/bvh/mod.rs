//! The dynamic bounding volume hierarchy (BVH) of the broad phase: an AABB tree with eight children
//! a node and every leaf at the same depth.
//!
//! Changes are recorded, and [`Bvh::repair`] applies them together: one by one, by a refit or by a
//! rebuild.

mod build;
mod edit;
mod hilbert;
pub(super) mod lower_bound;
mod neighbours;
mod node;
pub(super) mod nodes;
pub(super) mod query;
mod refit;
pub(super) mod self_join;
mod validate;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use self::node::{BvhNode, Lane};
use super::copy_pass::CopyPass;
use super::dirty_list::DirtyList;
use super::proxies::Proxies;
use super::slots::lengthen;
use crate::error::{Result, sum_heap_bytes};
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::{outgrows_cache, prefetch_whole};

/// A tree never gets taller than this, so a traversal can use a fixed stack.
const MAX_HEIGHT: u8 = 11;

/// If more than one box in this many has moved, refitting every node is cheaper than updating each
/// leaf. If as many have also been added or removed, a rebuild is cheaper still.
const MOVED_SHARE: usize = 16;
/// With more than one box in this many moved, a refit reads all boxes and not just those.
const LISTED_SHARE: usize = 6;
/// With more than one box in this many added or removed, a new tree is always cheaper.
const REPLACED_SHARE: usize = 8;
/// Up to this many changes are applied one by one, however small the tree.
const FEW: usize = 16;

/// The BVH over the fat AABBs of [`Proxies`]. Only [`Bvh::reserve`] allocates, so a repair cannot
/// fail.
#[derive(Debug, Default)]
pub(crate) struct Bvh {
    /// Empty if the tree has no root. A node that an edit has unlinked stays here, with no lane in
    /// use.
    nodes: Vec<BvhNode>,
    root: u32,
    /// The leaf lane of each present slot. An absent slot's entry may be out of date.
    lanes: Vec<Lane>,
    moved: DirtyList,
    replaced: DirtyList,
    /// The single edits that are allowed before the next rebuild, since each makes the tree a
    /// little worse.
    edits_left: usize,
    /// The work lost to stretched leaves since the last build: see `refit`.
    waste: f32,
    /// Two halves for sorting.
    scratch: Vec<u32>,
}

sum_heap_bytes!(Bvh: nodes, lanes, moved, replaced, scratch);

impl Bvh {
    pub(super) fn reserve(&mut self, slots: usize) -> Result<()> {
        // A build with seven lanes a node needs a sixth of `slots`. The rest is for splits.
        let nodes = slots / 5 + usize::from(MAX_HEIGHT);
        self.nodes.try_reserve_exact(nodes.saturating_sub(self.nodes.len()))?;
        self.scratch.clear();
        self.scratch.try_reserve_exact(2 * slots)?;
        self.moved.reserve(FEW + slots / LISTED_SHARE)?;
        self.replaced.reserve(FEW + slots / REPLACED_SHARE)?;
        lengthen(&mut self.lanes, slots, Lane::NONE)
    }

    /// Records that a slot's box has changed.
    #[inline(always)]
    pub(super) fn note_moved(&mut self, slot: u32) {
        self.moved.note(slot);
    }

    /// Records that any box may have changed.
    pub(super) fn note_all_moved(&mut self) {
        self.moved.note_all();
    }

    /// Records that a slot was filled or emptied.
    #[inline(always)]
    pub(super) fn note_replaced(&mut self, slot: u32) {
        self.replaced.note(slot);
    }

    /// Moves every box by `step`, which must be too short to change the sides of an empty box.
    pub(super) fn scroll(&mut self, step: Vec2) {
        vectorized!(simd => for BvhNode { boxes, .. } in &mut self.nodes {
            let moved = |sides: [f32; 8], by: f32| (f32x8::simd_from(simd, sides) + by).into();
            (boxes.min_x, boxes.max_x) = (moved(boxes.min_x, step.x), moved(boxes.max_x, step.x));
            (boxes.min_y, boxes.max_y) = (moved(boxes.min_y, step.y), moved(boxes.max_y, step.y));
        });
    }

    /// Applies the recorded changes in the cheapest way.
    pub(super) fn repair(&mut self, proxies: &Proxies) {
        let many_moved = self.moved.exceeds(FEW + proxies.count / MOVED_SHARE);
        let must_rebuild = self.mend(proxies, many_moved).is_none();
        if must_rebuild {
            // Spare lanes make edits cheap, and full nodes make whole passes cheap.
            self.build(proxies, if many_moved { 8 } else { 7 });
        }
        debug_assert_eq!(
            self.validate_repair(proxies, must_rebuild || many_moved),
            Ok(()),
            "the BVH is corrupt"
        );
        self.moved.clear();
        self.replaced.clear();
    }

    /// Applies the changes without a rebuild. Returns `None`, perhaps half-way, if the tree must be
    /// rebuilt.
    fn mend(&mut self, proxies: &Proxies, many_moved: bool) -> Option<()> {
        let share = if many_moved { MOVED_SHARE } else { REPLACED_SHARE };
        let mostly_unlinked = self.nodes.len() > FEW + proxies.count / 2;
        if self.nodes.is_empty()
            || mostly_unlinked
            || self.replaced.exceeds(FEW + proxies.count / share)
        {
            return None;
        }
        let edits = self.replaced.slots.len() + if many_moved { 0 } else { self.moved.slots.len() };
        self.edits_left = self.edits_left.checked_sub(edits)?;
        for next in 0..self.replaced.slots.len() {
            self.replace(self.replaced.slots[next], proxies)?;
        }
        if many_moved {
            return self.refit(proxies);
        }
        if outgrows_cache(&self.nodes) {
            self.moved.slots.iter().for_each(|&slot| self.prefetch_leaf(slot));
        }
        (0..self.moved.slots.len())
            .try_for_each(|next| self.follow(self.moved.slots[next], proxies))
    }

    #[inline(always)]
    fn prefetch_leaf(&self, slot: u32) {
        prefetch_whole(&self.nodes, self.lanes[slot as usize].node() as usize);
    }

    #[inline(always)]
    fn node(&self, index: u32) -> &BvhNode {
        &self.nodes[index as usize]
    }

    #[inline(always)]
    fn node_mut(&mut self, index: u32) -> &mut BvhNode {
        &mut self.nodes[index as usize]
    }

    pub(super) fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { root, edits_left, waste, nodes, lanes, moved, replaced, scratch } = source;
        pass.value(&mut self.root, root);
        pass.value(&mut self.edits_left, edits_left);
        pass.value(&mut self.waste, waste);
        pass.list(&mut self.nodes, nodes)?;
        pass.list(&mut self.lanes, lanes)?;
        pass.room(&mut self.scratch, scratch)?;
        self.moved.copy_from(moved, pass)?;
        self.replaced.copy_from(replaced, pass)
    }
}
