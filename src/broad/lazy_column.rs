//! A value for each slot that most worlds never set, and so should not pay for.

use super::copy_pass::CopyPass;
use crate::error::{HeapBytes, Result};

/// A value for each slot, zero at first. Its memory is reserved with the slots, so setting a value
/// cannot fail. That memory is neither written nor copied until some value is not zero.
#[derive(Debug, Default)]
pub(crate) struct LazyColumn<T> {
    /// Empty, or `slots` long.
    values: Vec<T>,
    slots: usize,
}

impl<T: Copy> HeapBytes for LazyColumn<T> {
    fn heap_bytes(&self) -> usize {
        self.values.heap_bytes()
    }
}

impl<T: Copy + Default + PartialEq> LazyColumn<T> {
    /// Makes room for the slots below `slots`.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.values.try_reserve_exact(slots.saturating_sub(self.values.len()))?;
        self.slots = self.slots.max(slots);
        if self.is_in_use() {
            self.values.resize(self.slots, T::default());
        }
        Ok(())
    }

    /// Whether any value may be other than zero.
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, slot: u32) -> T {
        self.values.get(slot as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, slot: u32, value: T) {
        if value != self.get(slot) {
            self.values.resize(self.slots, T::default());
            self.values[slot as usize] = value;
        }
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { values, slots } = source;
        pass.value(&mut self.slots, slots);
        pass.list(&mut self.values, values)
    }
}
