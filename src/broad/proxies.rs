//! What the broad phase knows of each slot.

use super::copy_pass::CopyPass;
use super::layer_filter::LayerFilter;
use super::slots::{SlotSet, lengthen};
use crate::error::Result;
use crate::math::packed_aabb::PackedAabb;

/// A box and a filter for every present slot.
#[derive(Debug, Default)]
pub(super) struct Proxies {
    /// Each holds its body with room to spare, and is empty for an absent slot.
    pub boxes: Vec<PackedAabb>,
    /// An absent slot keeps its filter.
    pub filters: Vec<LayerFilter>,
    pub present: SlotSet,
    /// The number of present slots.
    pub count: usize,
    /// How many of those ignore a layer. While none does, filters need no testing.
    pub choosy: usize,
    /// Some present slot ignores each of these layers, or has since `choosy` was last 0.
    shunned: u64,
}

impl Proxies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.present.reserve(slots)?;
        lengthen(&mut self.filters, slots, LayerFilter::NONE)?;
        lengthen(&mut self.boxes, slots, PackedAabb::EMPTY)
    }

    pub fn insert(&mut self, slot: u32, bounds: PackedAabb) {
        let filter = self.filters[slot as usize];
        debug_assert!(!self.present.contains(slot) && filter.layers != 0);
        self.boxes[slot as usize] = bounds;
        self.present.insert(slot);
        self.count += 1;
        self.choosy += usize::from(filter.accepts != u64::MAX);
        self.shunned |= !filter.accepts;
    }

    pub fn remove(&mut self, slot: u32) {
        debug_assert!(self.present.contains(slot));
        self.boxes[slot as usize] = PackedAabb::EMPTY;
        self.present.remove(slot);
        self.count -= 1;
        self.choosy -= usize::from(self.filters[slot as usize].accepts != u64::MAX);
        if self.choosy == 0 {
            self.shunned = 0;
        }
    }

    /// Whether filters may rule out any pair that has one of `slots`.
    pub fn filters_matter_to(&self, slots: &[u32]) -> bool {
        let pairs_with_all = |&slot: &u32| {
            let LayerFilter { layers, accepts } = self.filters[slot as usize];
            accepts == u64::MAX && layers & !self.shunned != 0
        };
        self.choosy > 0 && !slots.iter().all(pairs_with_all)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { count, choosy, shunned, boxes, filters, present } = source;
        pass.value(&mut self.count, count);
        pass.value(&mut self.choosy, choosy);
        pass.value(&mut self.shunned, shunned);
        pass.list(&mut self.boxes, boxes)?;
        pass.list(&mut self.filters, filters)?;
        self.present.copy_from(present, pass)
    }
}
