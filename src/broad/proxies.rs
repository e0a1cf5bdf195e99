//! The proxies of the broad phase: a fat AABB, a layer filter and a group for each slot.

use super::copy_pass::CopyPass;
use super::layer_filter::LayerFilter;
use super::lazy_column::LazyColumn;
use super::slots::{SlotSet, lengthen};
use crate::error::{Result, sum_heap_bytes};
use crate::math::packed_aabb::PackedAabb;

/// A box and a filter for every present slot.
#[derive(Debug, Default)]
pub(super) struct Proxies {
    /// The fat AABBs. That of an absent slot is empty.
    pub boxes: Vec<PackedAabb>,
    /// An absent slot keeps its filter.
    pub filters: Vec<LayerFilter>,
    /// Slots that share a group other than 0 never pair. An absent slot keeps its group.
    pub groups: LazyColumn<u64>,
    pub present: SlotSet,
    /// The number of present slots.
    pub count: usize,
    /// The number of present slots that ignore a layer. While it is 0, filters need no testing.
    pub filtering: usize,
    /// The layers that some present slot ignores, and perhaps more: it is only reset when
    /// `filtering` falls to 0.
    ignored_layers: u64,
}

sum_heap_bytes!(Proxies: boxes, filters, groups, present);

impl Proxies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.present.reserve(slots)?;
        self.groups.reserve(slots)?;
        lengthen(&mut self.filters, slots, LayerFilter::NONE)?;
        lengthen(&mut self.boxes, slots, PackedAabb::EMPTY)
    }

    pub fn insert(&mut self, slot: u32, bounds: PackedAabb) {
        let filter = self.filters[slot as usize];
        debug_assert!(!self.present.contains(slot) && filter.layers != 0);
        self.boxes[slot as usize] = bounds;
        self.present.insert(slot);
        self.count += 1;
        self.filtering += usize::from(filter.accepts != u64::MAX);
        self.ignored_layers |= !filter.accepts;
    }

    pub fn remove(&mut self, slot: u32) {
        debug_assert!(self.present.contains(slot));
        self.boxes[slot as usize] = PackedAabb::EMPTY;
        self.present.remove(slot);
        self.count -= 1;
        self.filtering -= usize::from(self.filters[slot as usize].accepts != u64::MAX);
        if self.filtering == 0 {
            self.ignored_layers = 0;
        }
    }

    /// Whether two slots have the same group, other than 0.
    #[inline(always)]
    pub fn share_group(&self, a: u32, b: u32) -> bool {
        let group = self.groups.get(a);
        (group != 0) & (group == self.groups.get(b))
    }

    /// Whether filters may rule out any pair that has one of `slots`.
    pub fn filters_matter_to(&self, slots: &[u32]) -> bool {
        let pairs_with_all = |&slot: &u32| {
            let LayerFilter { layers, accepts } = self.filters[slot as usize];
            accepts == u64::MAX && layers & !self.ignored_layers != 0
        };
        self.filtering > 0 && !slots.iter().all(pairs_with_all)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { count, filtering, ignored_layers, boxes, filters, groups, present } = source;
        pass.value(&mut self.count, count);
        pass.value(&mut self.filtering, filtering);
        pass.value(&mut self.ignored_layers, ignored_layers);
        pass.list(&mut self.boxes, boxes)?;
        pass.list(&mut self.filters, filters)?;
        self.groups.copy_from(groups, pass)?;
        self.present.copy_from(present, pass)
    }
}
