//! Refreshes the pair cache on several threads, in two stages.
//!
//! First each thread searches for a share of the fresh pairs. Then each takes a range of the sorted list, and
//! does to a copy of it what a refresh does to the whole. The ranges in order are the new list.

use super::PairCache;
use crate::broad::broad_phase::BroadPhase;
use crate::broad::grid::counting::sort_pairs_into;
use crate::broad::pair_sink::SearchStop;
use crate::broad::share::WorkShare;
use crate::broad::slot_pair::{SlotPair, make_room};
use crate::error::{HeapBytes, Result, TryGrow, nested_bytes, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::math::sort::Introsort;

/// With at most one slot in this many stale, one thread inserts the fresh pairs sooner.
const STALE_SHARE: usize = 64;
/// The ranges are cut by about this many sampled pairs for each.
const SAMPLES: usize = 256;
/// Fresh pairs are picked for a range this many at a time, on the stack.
const RUN: usize = 256;

/// One thread's lists.
#[derive(Debug, Default)]
pub(crate) struct CacheShare {
    /// Holds only a range of the pairs.
    cache: PairCache,
    fresh: Vec<SlotPair>,
    /// Scratch for a counting sort.
    counts: Vec<u32>,
    /// Whether the search gave up at too many pairs.
    is_crowded: bool,
}

sum_heap_bytes!(CacheShare: cache, fresh, counts);

/// What all threads have found, and how the list is cut into ranges.
#[derive(Debug, Default)]
pub(crate) struct FreshPairs {
    lists: Vec<Vec<SlotPair>>,
    /// How many of the lists count. The others only keep their memory.
    used: usize,
    /// The bits of some old and fresh pairs, in order.
    samples: Vec<u64>,
}

impl HeapBytes for FreshPairs {
    fn heap_bytes(&self) -> usize {
        nested_bytes(&self.lists) + self.samples.heap_bytes()
    }
}

impl CacheShare {
    /// The range of pairs.
    pub fn pairs(&mut self) -> &mut Vec<SlotPair> {
        &mut self.cache.pairs
    }

    /// Makes the range a copy of `pairs`.
    pub fn copy(&mut self, pairs: &[SlotPair]) -> Result<()> {
        self.cache.pairs.clear();
        make_room(&mut self.cache.pairs, pairs.len())?;
        self.cache.pairs.extend_from_slice(pairs);
        Ok(())
    }

    /// Makes the range the fresh pairs, whose first slots are from `least` to `greatest`.
    fn sort_fresh(&mut self, [least, greatest]: [u32; 2]) -> Result<()> {
        let length = (greatest + 1 - least).next_multiple_of(8) as usize + 1;
        make_room(&mut self.counts, length)?;
        make_room(&mut self.cache.pairs, self.fresh.len())?;
        self.counts.resize(length, 0);
        self.cache.pairs.resize(self.fresh.len(), SlotPair::default());
        sort_pairs_into(&self.fresh, &mut self.cache.pairs, least, &mut self.counts);
        Ok(())
    }
}

impl FreshPairs {
    /// Takes what the share of this number has found, after those before it. False if it gave up.
    pub fn take(&mut self, number: usize, share: &mut CacheShare) -> Result<bool> {
        if number == self.lists.len() {
            self.lists.try_push(Vec::new())?;
        }
        std::mem::swap(&mut self.lists[number], &mut share.fresh);
        self.used = number + 1;
        Ok(!share.is_crowded)
    }

    fn lists(&self) -> &[Vec<SlotPair>] {
        &self.lists[..self.used]
    }

    /// The bits of the least pair that may be in the range of this number.
    fn start_of(&self, number: usize, count: usize) -> u64 {
        let sample = self.samples.get(self.samples.len() * number / count);
        if number == 0 { 0 } else { sample.copied().unwrap_or(u64::MAX) }
    }
}

impl PairCache {
    /// Whether the next refresh can be shared out, and has enough to do.
    pub fn is_worth_sharing(&self, broad_phase: &BroadPhase) -> bool {
        !(self.search.is_classic() || self.from_obbs || self.fallback.rules_out_aabbs())
            && self.pairs.len() <= self.fallback.limit(broad_phase.count())
            && broad_phase.stale.list.exceeds(broad_phase.count() / STALE_SHARE)
    }

    /// Must come before the first stage.
    pub fn prepare_shares(&mut self, broad_phase: &BroadPhase) -> Result<()> {
        self.shares_grid = self.search.build_grid(broad_phase)?;
        self.shares_afresh = self.shares_grid && broad_phase.is_nearly_all_stale();
        if !self.shares_grid {
            // The threads would only wait for the one that repairs the tree.
            broad_phase.tree();
        }
        Ok(())
    }

    /// The first stage.
    pub fn search_share(
        &self,
        broad_phase: &BroadPhase,
        share: WorkShare,
        out: &mut CacheShare,
    ) -> Result<()> {
        out.fresh.clear();
        let grid = self.shares_grid.then_some(&self.search.grid);
        let limit = self.fallback.limit(broad_phase.count());
        out.is_crowded = match out.cache.search.finder.run(
            broad_phase,
            grid,
            self.shares_afresh,
            share,
            limit,
            &mut out.fresh,
        ) {
            Err(SearchStop::Failed(error)) => return Err(error),
            outcome => outcome.is_err(),
        };
        Ok(())
    }

    /// Samples the pairs for `count` ranges of about one length. False if there are so many that a plain
    /// refresh must try the OBB tree.
    pub fn cut_ranges(
        &self,
        broad_phase: &BroadPhase,
        fresh: &mut FreshPairs,
        count: usize,
    ) -> Result<bool> {
        let found: usize = fresh.lists().iter().map(Vec::len).sum();
        let step = (self.pairs.len() + found).div_ceil(SAMPLES * count).max(1);
        fresh.samples.clear();
        fresh.samples.try_reserve(SAMPLES * count + fresh.used + 1)?;
        for list in fresh.lists[..fresh.used].iter().chain([&self.pairs]) {
            fresh.samples.extend(list.iter().step_by(step).map(|pair| pair.with_note(0).to_bits()));
        }
        fresh.samples.introsort();
        Ok(found <= self.fallback.limit(broad_phase.count()))
    }

    /// The second stage.
    pub fn merge_share(
        &self,
        broad_phase: &BroadPhase,
        fresh: &FreshPairs,
        WorkShare { number, count }: WorkShare,
        out: &mut CacheShare,
    ) -> Result<()> {
        let [start, end] = [fresh.start_of(number, count), fresh.start_of(number + 1, count)];
        out.fresh.clear();
        let mut picks = [SlotPair::default(); RUN];
        for run in fresh.lists().iter().flat_map(|list| list.chunks(RUN)) {
            // Fresh pairs come in no order, so a branch would often be mispredicted.
            let mut picked = 0;
            for &pair in run {
                picks[picked % RUN] = pair;
                picked += usize::from(pair.to_bits().wrapping_sub(start) < end - start);
            }
            let total = out.fresh.len() + picked;
            make_room(&mut out.fresh, total)?;
            out.fresh.extend_from_slice(&picks[..picked]);
        }
        if self.shares_afresh {
            let last = broad_phase.boxes().len() as u32;
            return out.sort_fresh(
                [start, end].mapped(|bits| SlotPair::from_bits(bits).slots()[0].min(last)),
            );
        }
        let place = |bits| self.pairs.partition_point(|pair| pair.to_bits() < bits);
        out.copy(&self.pairs[place(start)..place(end)])?;
        out.cache.replace_stale(&mut out.fresh, &broad_phase.stale.is_member)
    }

    /// Swaps in the joined ranges, which are up to date with `broad_phase`.
    pub fn adopt(&mut self, broad_phase: &mut BroadPhase, pairs: &mut Vec<SlotPair>) {
        std::mem::swap(&mut self.pairs, pairs);
        if !self.from_obbs {
            self.fallback.aabbs_found(self.pairs.len());
        }
        broad_phase.stale.clear();
        broad_phase.any_removed = false;
    }
}
