//! A list of slots with a fixed capacity.

use super::copy_pass::CopyPass;
use super::slots::lengthen;
use crate::error::Result;

/// Slots that wait for some work. When too many do, the work is done for all slots at once.
#[derive(Debug, Default)]
pub(super) struct DirtyList {
    pub slots: Vec<u32>,
    /// Some did not fit, so any slot may be waiting.
    overflowed: bool,
}

impl DirtyList {
    pub fn reserve(&mut self, limit: usize) -> Result<()> {
        Ok(self.slots.try_reserve_exact(limit.saturating_sub(self.slots.len()))?)
    }

    #[inline(always)]
    pub fn note(&mut self, slot: u32) {
        if self.slots.len() < self.slots.capacity() {
            self.slots.push(slot);
        } else {
            self.overflowed = true;
        }
    }

    pub fn exceeds(&self, limit: usize) -> bool {
        self.overflowed || self.slots.len() > limit
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.overflowed = false;
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { overflowed, slots } = source;
        pass.value(&mut self.overflowed, overflowed);
        pass.list(&mut self.slots, slots)
    }
}

/// A set of slots that is quick to ask, and to list and clear while it is small.
#[derive(Debug, Default)]
pub(super) struct DirtySet {
    pub marked: Vec<bool>,
    /// Without repeats.
    pub list: DirtyList,
}

impl DirtySet {
    pub fn reserve(&mut self, slots: usize, listed: usize) -> Result<()> {
        self.list.reserve(listed)?;
        lengthen(&mut self.marked, slots, false)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.marked[slot as usize], true) {
            self.list.note(slot);
        }
    }

    pub fn clear(&mut self) {
        if self.list.exceeds(self.marked.len() / 32) {
            self.marked.fill(false);
        } else {
            self.list.slots.iter().for_each(|&slot| self.marked[slot as usize] = false);
        }
        self.list.clear();
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { marked, list } = source;

        pass.list(&mut self.marked, marked)?;
        self.list.copy_from(list, pass)
    }
}
