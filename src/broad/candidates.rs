//! The sorted list of pairs whose boxes meet, kept from one call to the next.

use super::Index;
use super::Pass;
use super::methods::{Classic, PairMethod};
use super::proxies::Proxies;
use super::sort::radix_sort;
use super::tree::{BATCH, Join};
use crate::error::{Result, error};

/// Two slots, the lower first, and a byte for the owner's use. Ordered by the slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotPair(u64);

impl SlotPair {
    /// The pair of two slots in any order, with a note of 0.
    #[inline(always)]
    pub fn new(a: u32, b: u32) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)) << 8)
    }

    #[inline(always)]
    pub fn slots(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32 >> 8]
    }

    #[inline(always)]
    pub fn note(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn with_note(self, note: u8) -> Self {
        Self(self.0 & !0xFF | u64::from(note))
    }

    #[inline(always)]
    fn has_any(self, marked: &[bool]) -> bool {
        let [a, b] = self.slots();
        marked[a as usize] | marked[b as usize]
    }
}

/// Every pair of slots whose kept boxes meet and whose filters admit each other, in order.
///
/// A pair keeps its note at least until one of its slots goes stale.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    pairs: Vec<SlotPair>,
    join: Join,
    /// Stands in for the tree, if the caller chose so.
    classic: Option<Classic>,
}

/// Up to one fresh pair for this many old ones, binary searches beat a pass over the list.
const INSERT_SHARE: usize = 32;

impl Candidates {
    pub fn new(method: PairMethod) -> Self {
        Self { classic: Classic::new(method), ..Self::default() }
    }

    /// Catches up with `index`, and leaves `scratch` empty, with any capacity.
    /// After a failure the call can be repeated.
    pub fn refresh(
        &mut self,
        index: &mut Index,
        scratch: &mut Vec<SlotPair>,
    ) -> Result<&mut [SlotPair]> {
        scratch.clear();
        if index.stale.list.exceeds(0) {
            self.find_fresh(index, scratch)?;
            if !index.any_shrunk && scratch.len() <= self.pairs.len() / INSERT_SHARE {
                self.insert_missing(scratch)?;
            } else {
                self.replace_stale(scratch, &index.stale.marked)?;
            }
            scratch.clear();
            index.stale.clear();
            index.any_shrunk = false;
        }
        Ok(&mut self.pairs)
    }

    /// Lists each pair that has a stale slot, once, in any order.
    fn find_fresh(&mut self, index: &Index, fresh: &mut Vec<SlotPair>) -> Result<()> {
        let (proxies, stale) = (&index.proxies, &index.stale.marked[..]);
        let mut keep_stale = |firsts: &[u32], seconds: &[u32]| {
            append(fresh, proxies, firsts, seconds, |a, b| stale[a as usize] | stale[b as usize])
        };
        if let Some(classic) = &mut self.classic {
            return classic.all_pairs(proxies, &mut keep_stale);
        }
        let tree = index.tree();
        match index.few_stale() {
            // Two stale slots find each other, and every slot finds itself.
            Some(slots) => tree.pairs_of(slots, proxies, &mut self.join, &mut |firsts, seconds| {
                append(fresh, proxies, firsts, seconds, |a, b| (a < b) | !stale[b as usize])
            }),
            None => tree.all_pairs(proxies, &mut self.join, &mut keep_stale),
        }
    }

    /// Adds those of a few `fresh` pairs that are new.
    fn insert_missing(&mut self, fresh: &mut Vec<SlotPair>) -> Result<()> {
        fresh.retain(|pair| self.pairs.binary_search_by_key(pair, |old| old.with_note(0)).is_err());
        fresh.sort_unstable();
        let mut end = self.pairs.len();
        make_room(&mut self.pairs, end + fresh.len())?;
        self.pairs.extend_from_slice(fresh);
        for (before, &pair) in fresh.iter().enumerate().rev() {
            let start = self.pairs[..end].partition_point(|&old| old < pair);
            self.pairs.copy_within(start..end, start + before + 1);
            self.pairs[start + before] = pair;
            end = start;
        }
        Ok(())
    }

    /// Drops the pairs that have a stale slot, and sorts in the `fresh` ones.
    #[inline(never)]
    fn replace_stale(&mut self, fresh: &mut [SlotPair], stale: &[bool]) -> Result<()> {
        // Dropping in a pass of its own means that the list never needs more room than the result.
        if self.pairs.len() + fresh.len() > self.pairs.capacity() {
            let first_kept = keep_backward(&mut self.pairs, &[], stale);
            self.pairs.drain(..first_kept);
        }
        let (old, total) = (self.pairs.len(), self.pairs.len() + fresh.len());
        make_room(&mut self.pairs, total)?;
        self.pairs.resize(total, SlotPair::default());
        let bits = stale.len().next_power_of_two().ilog2();
        radix_sort(fresh, &mut self.pairs[old..], 2 * bits, move |pair| {
            let [a, b] = pair.slots();
            u64::from(a) << bits | u64::from(b)
        });
        if old == 0 {
            self.pairs.copy_from_slice(fresh);
        } else {
            let first_kept = keep_backward(&mut self.pairs, fresh, stale);
            self.pairs.drain(..first_kept);
        }
        Ok(())
    }

    pub fn copy_from(&mut self, source: &Self, pass: Pass) -> Result<()> {
        let Self { pairs, join: _, classic: _ } = source;

        pass.list(&mut self.pairs, pairs)
    }
}

/// Merges the old pairs that have no stale slot with `fresh`, for which `pairs` has room at its end.
/// Going from the back needs no third list. Returns where the result starts.
#[inline(never)]
fn keep_backward(pairs: &mut [SlotPair], fresh: &[SlotPair], stale: &[bool]) -> usize {
    let (mut read, mut write) = (pairs.len() - fresh.len(), pairs.len());
    let mut keep_down_to = |pairs: &mut [SlotPair], write: &mut usize, limit: SlotPair| {
        while let Some(&pair) = pairs.get(read.wrapping_sub(1))
            && pair >= limit
        {
            pairs[*write - 1] = pair;
            *write -= usize::from(!pair.has_any(stale));
            read -= 1;
        }
    };
    for &pair in fresh.iter().rev() {
        keep_down_to(pairs, &mut write, pair);
        write -= 1;
        pairs[write] = pair;
    }
    keep_down_to(pairs, &mut write, SlotPair::default());
    write
}

/// Adds the pairs of one batch that are `wanted` and that the filters admit.
#[inline(always)]
fn append(
    list: &mut Vec<SlotPair>,
    proxies: &Proxies,
    firsts: &[u32],
    seconds: &[u32],
    wanted: impl Fn(u32, u32) -> bool,
) -> Result<()> {
    let (mut batch, mut count) = ([SlotPair::default(); BATCH], 0);
    let filter = |slot: u32| proxies.filters[slot as usize];
    for (&a, &b) in firsts.iter().zip(seconds) {
        batch[count % BATCH] = SlotPair::new(a, b);
        count += usize::from(wanted(a, b) & (proxies.choosy == 0 || filter(a).admits(filter(b))));
    }
    make_room(list, list.len() + count)?;
    list.extend_from_slice(&batch[..count]);
    Ok(())
}

/// A list of them takes 2 GB. A crowd spawned on one spot must be refused before the system kills its host.
const MAX_PAIRS: usize = 1 << 28;

/// Grows a list of pairs to hold `total`, with headroom for the swing between frames.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) -> Result<()> {
    if total > list.capacity() {
        if total > MAX_PAIRS {
            return Err(error!(Limit, "more pairs of boxes meet than the limit of {MAX_PAIRS}"));
        }
        let roomy = total + (total / 8).max(total.min(4096) / 2) + 64;
        list.try_reserve_exact(roomy.min(MAX_PAIRS) - list.len())?;
    }
    Ok(())
}
