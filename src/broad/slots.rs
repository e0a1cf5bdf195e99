//! Slot numbers, which index every array of the broad phase, and a bit set of them.

use super::copy_pass::CopyPass;
use crate::error::{Result, sum_heap_bytes};
use crate::math::simd::dispatch::set_lanes;

/// Every slot number fits in this many bits.
pub(crate) const SLOT_BITS: u32 = 24;

/// Makes `list` at least `length` long, with no spare capacity.
pub(crate) fn lengthen<T: Clone>(list: &mut Vec<T>, length: usize, filler: T) -> Result<()> {
    if length > list.len() {
        list.try_reserve_exact(length - list.len())?;
        list.resize(length, filler);
    }
    Ok(())
}

/// A set of slots, one bit each.
#[derive(Debug, Default)]
pub(crate) struct SlotSet {
    words: Vec<u64>,
    /// A bit for each word that is not 0, so that iterating a sparse set skips the empty words.
    summary: Vec<u64>,
}

sum_heap_bytes!(SlotSet: words, summary);

impl SlotSet {
    /// Makes room for the slots below `slots`.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.summary, slots.div_ceil(64 * 64), 0)?;
        lengthen(&mut self.words, slots.div_ceil(64), 0)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: u32) {
        let word = slot as usize / 64;
        self.words[word] |= 1 << (slot % 64);
        self.summary[word / 64] |= 1 << (word % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: u32) {
        let word = slot as usize / 64;
        self.words[word] &= !(1 << (slot % 64));
        self.summary[word / 64] &= !(u64::from(self.words[word] == 0) << (word % 64));
    }

    #[inline(always)]
    pub fn contains(&self, slot: u32) -> bool {
        self.words[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        let of_group = |(group, &used): (usize, &u64)| {
            set_lanes(used)
                .map(|word| self.words[64 * group + word].count_ones() as usize)
                .sum::<usize>()
        };
        self.summary.iter().enumerate().map(of_group).sum()
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let bits = |word: usize, bits: u64| set_lanes(bits).map(move |bit| 64 * word + bit);
        (self.summary.iter().enumerate())
            .flat_map(move |(group, &used)| bits(group, used))
            .flat_map(move |word| bits(word, self.words[word]))
            .map(|slot| slot as u32)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { words, summary } = source;
        pass.list(&mut self.summary, summary)?;
        pass.list(&mut self.words, words)
    }
}
