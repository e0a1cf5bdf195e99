//! The sorted list of pairs whose boxes meet, kept from one call to the next.

use super::methods::{Classic, PairMethod};
use super::proxies::Proxies;
use super::sort::radix_sort;
use super::tree::{BATCH, Join};
use super::{Index, SlotSet};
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
    pub fn has_any(self, slots: &SlotSet) -> bool {
        let [a, b] = self.slots();
        slots.contains(a) | slots.contains(b)
    }
}

/// Every pair of slots whose kept boxes meet and whose filters admit each other, in order.
///
/// A pair keeps its note until one of its slots goes stale.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    pairs: Vec<SlotPair>,
    join: Join,
    /// Stands in for the tree, if the caller chose so.
    classic: Option<Classic>,
}

/// With more than one slot in this many stale, finding all pairs beats searching for each slot.
const SEARCH_SHARE: usize = 4;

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
        if index.stale_count > 0 {
            self.find_fresh(index, scratch)?;
            self.drop_stale(&index.stale);
            self.merge(scratch, index.proxies.boxes.len())?;
            scratch.clear();
            index.stale.clear();
            index.stale_count = 0;
        }
        Ok(&mut self.pairs)
    }

    /// Lists each pair that has a stale slot, once, in any order.
    fn find_fresh(&mut self, index: &Index, fresh: &mut Vec<SlotPair>) -> Result<()> {
        let (proxies, stale) = (&index.proxies, &index.stale);
        let mut keep_stale = |firsts: &[u32], seconds: &[u32]| {
            append(fresh, proxies, firsts, seconds, |a, b| stale.contains(a) | stale.contains(b))
        };
        if let Some(classic) = &mut self.classic {
            return classic.all_pairs(proxies, &mut keep_stale);
        }
        let tree = index.tree();
        if index.stale_count > proxies.count / SEARCH_SHARE {
            tree.all_pairs(&mut self.join, &mut keep_stale)
        } else {
            // Two stale slots find each other, and every slot finds itself.
            tree.pairs_of(stale.iter(), &mut self.join, &mut |firsts, seconds| {
                append(fresh, proxies, firsts, seconds, |a, b| (a < b) | !stale.contains(b))
            })
        }
    }

    fn drop_stale(&mut self, stale: &SlotSet) {
        let (pairs, mut kept) = (self.pairs.as_mut_slice(), 0);
        for next in 0..pairs.len() {
            let pair = pairs[next];
            pairs[kept] = pair;
            kept += usize::from(!pair.has_any(stale));
        }
        self.pairs.truncate(kept);
    }

    /// Sorts `fresh`, whose slots are below `slots`, into the list.
    fn merge(&mut self, fresh: &mut Vec<SlotPair>, slots: usize) -> Result<()> {
        let mut old = self.pairs.len();
        let total = old + fresh.len();
        make_room(&mut self.pairs, total)?;
        self.pairs.resize(total, SlotPair::default());
        let bits = slots.next_power_of_two().ilog2();
        radix_sort(fresh, &mut self.pairs[old..], 2 * bits, move |pair| {
            let [a, b] = pair.slots();
            u64::from(a) << bits | u64::from(b)
        });
        if old == 0 {
            std::mem::swap(&mut self.pairs, fresh);
            return Ok(());
        }
        // From the back, so that no third list is needed.
        let pairs = self.pairs.as_mut_slice();
        for (before, &pair) in fresh.iter().enumerate().rev() {
            while old > 0 && pairs[old - 1] > pair {
                pairs[old + before] = pairs[old - 1];
                old -= 1;
            }
            pairs[old + before] = pair;
        }
        Ok(())
    }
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

/// Grows a list of pairs to hold `total`, with headroom for the swing between frames.
#[inline]
pub(crate) fn make_room(list: &mut Vec<SlotPair>, total: usize) -> Result<()> {
    if total > list.capacity() {
        if total > u32::MAX as usize / 2 {
            return Err(error!(Limit, "world has more than 2^31 pairs of boxes that meet"));
        }
        list.try_reserve_exact(total + total / 4 + 64 - list.len())?;
    }
    Ok(())
}
