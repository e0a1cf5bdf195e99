//! Dirty lists: the slots that have changed, in storage of a fixed capacity.

use super::copy_pass::CopyPass;
use super::slots::lengthen;
use crate::error::{Result, sum_heap_bytes};

/// Slots that wait for some work. When too many do, the work is done for all slots at once.
#[derive(Debug, Default)]
pub(super) struct DirtyList {
    pub slots: Vec<u32>,
    /// Whether some slot did not fit in the list, so that any slot may be waiting.
    overflowed: bool,
}

sum_heap_bytes!(DirtyList: slots);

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

    /// Lets any slot be waiting.
    pub fn note_all(&mut self) {
        self.overflowed = true;
    }

    /// Whether more than `limit` slots may be waiting.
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

/// A set of slots with a constant-time membership test. While it is small, listing and clearing it
/// take time in proportion to its size.
#[derive(Debug, Default)]
pub(super) struct DirtySet {
    /// Whether each slot is in the set.
    pub is_member: Vec<bool>,
    /// The members, without repeats.
    pub list: DirtyList,
}

sum_heap_bytes!(DirtySet: is_member, list);

impl DirtySet {
    pub fn reserve(&mut self, slots: usize, listed: usize) -> Result<()> {
        self.list.reserve(listed)?;
        lengthen(&mut self.is_member, slots, false)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.is_member[slot as usize], true) {
            self.list.note(slot);
        }
    }

    pub fn insert_all(&mut self) {
        self.is_member.fill(true);
        self.list.note_all();
    }

    pub fn clear(&mut self) {
        if self.list.exceeds(self.is_member.len() / 32) {
            self.is_member.fill(false);
        } else {
            self.list.slots.iter().for_each(|&slot| self.is_member[slot as usize] = false);
        }
        self.list.clear();
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { is_member, list } = source;

        pass.list(&mut self.is_member, is_member)?;
        self.list.copy_from(list, pass)
    }
}
