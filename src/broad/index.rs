//! Takes changes to boxes at once, and passes them on to the tree when it is next needed.

use super::deferred::Deferred;
use super::proxies::Proxies;
use super::tree::Tree;
use super::{Filter, SlotSet, margin};
use crate::error::Result;
use crate::math::sides::Sides;

/// The boxes of a world. Only [`Index::reserve`] allocates.
///
/// A box handed in may have each side rounded to nearest: what is kept is strictly larger.
#[derive(Debug, Default)]
pub(crate) struct Index {
    pub(super) proxies: Proxies,
    tree: Deferred<Tree>,
    /// The slots whose proxy has changed since the candidates were last brought up to date.
    pub(super) stale: SlotSet,
    /// At least the number of stale slots.
    pub(super) stale_count: usize,
}

impl Index {
    /// Makes room for the slots below `slots`.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.proxies.reserve(slots)?;
        self.stale.reserve(slots)?;
        self.tree.edit().reserve(slots)
    }

    #[inline(always)]
    pub fn contains(&self, slot: u32) -> bool {
        self.proxies.present.contains(slot)
    }

    #[inline(always)]
    pub fn filter(&self, slot: u32) -> Filter {
        self.proxies.filters[slot as usize]
    }

    /// Sets the filter of an absent slot, which must come before filling it.
    #[inline]
    pub fn set_filter(&mut self, slot: u32, filter: Filter) {
        debug_assert!(!self.contains(slot));
        self.proxies.filters[slot as usize] = filter;
    }

    /// Fills an absent slot.
    #[inline]
    pub fn insert(&mut self, slot: u32, bounds: Sides) {
        self.proxies.insert(slot, bounds.padded());
        self.tree.edit().note_replaced(slot);
        self.mark_stale(slot);
    }

    /// Empties a present slot.
    #[inline]
    pub fn remove(&mut self, slot: u32) {
        self.proxies.remove(slot);
        self.tree.edit().note_replaced(slot);
        self.mark_stale(slot);
    }

    /// Moves a slot's box from `from` to `to`. An absent slot stays absent.
    #[inline(always)]
    pub fn shift(&mut self, slot: u32, from: Sides, to: Sides) {
        let kept = &mut self.proxies.boxes[slot as usize];
        if !kept.surrounds(to) && !kept.is_empty() {
            *kept = margin::next_box(slot, *kept, from, to);
            self.tree.edit().note_moved(slot);
            self.mark_stale(slot);
        }
    }

    /// The tree, with every change applied. The first caller does that work and the others wait.
    #[inline]
    pub fn tree(&self) -> &Tree {
        self.tree.read(|tree| tree.repair(&self.proxies))
    }

    #[inline(always)]
    fn mark_stale(&mut self, slot: u32) {
        self.stale.insert(slot);
        self.stale_count = self.stale_count.saturating_add(1);
    }
}
