//! The sorted list of pairs whose boxes meet, kept from one call to the next.

mod merge;
mod obb_fallback;
mod search;

use self::merge::merge;
use self::obb_fallback::ObbFallback;
use self::search::PairSearch;
use super::broad_phase::BroadPhase;
use super::classic::PairMethod;
use super::copy_pass::CopyPass;
use super::obb_tree::ObbTree;
use super::pair_sink::{SearchResult, SearchStop};
use super::slot_pair::{SlotPair, make_room, retain, sort_pairs};
use crate::error::Result;
use crate::math::obb::Obb;

/// Every pair of slots whose kept boxes meet and whose filters admit each other, in order.
///
/// Pairs whose kept boxes have parted may linger for a few changes. A pair keeps its note at least
/// until one of its slots goes stale.
#[derive(Debug, Default)]
pub(crate) struct PairCache {
    pairs: Vec<SlotPair>,
    /// Grows whenever pairs are only added, until a pass to drop those that have parted is due.
    neglect: usize,
    /// `pairs` was found by planks, so boxes would have to start afresh.
    from_planks: bool,
    search: PairSearch,
    planks: ObbTree,
    crowding: ObbFallback,
}

/// Up to one fresh pair for this many old ones, binary searches beat a pass over the list.
const INSERT_SHARE: usize = 32;
/// That leaves pairs that have parted. They go once one pair in this many has been searched for anew,
const PURGE_SHARE: usize = 8;
/// or else after this many calls.
const PURGE_CALLS: usize = 64;

impl PairCache {
    pub fn new(method: PairMethod) -> Self {
        Self { search: PairSearch::new(method), ..Self::default() }
    }

    /// Catches up with `index`, and leaves `scratch` empty, with any capacity.
    /// After a failure the call can be repeated.
    ///
    /// With `plank_of`, a list that would be very long may instead hold only the pairs whose planks
    /// meet, without notes.
    pub fn refresh(
        &mut self,
        index: &mut BroadPhase,
        plank_of: Option<&dyn Fn(u32) -> Obb>,
        scratch: &mut Vec<SlotPair>,
    ) -> Result<&mut [SlotPair]> {
        let plank_of = plank_of.filter(|_| !self.search.is_classic());
        if plank_of.is_none() {
            // A restore may have brought the habits of a world that has planks.
            self.crowding = ObbFallback::default();
        }
        let limit = plank_of.map_or(usize::MAX, |_| self.crowding.limit(index.proxies.count));
        scratch.clear();
        match (self.by_boxes(index, scratch, limit), plank_of) {
            (Err(SearchStop::Failed(error)), _) => return Err(error),
            (Err(SearchStop::Crowded), Some(plank_of)) => {
                self.by_planks(index, plank_of, scratch, limit)?
            }
            _ => {}
        }
        scratch.clear();
        index.stale.clear();
        index.any_removed = false;
        Ok(&mut self.pairs)
    }

    /// Gives up at more than `limit` pairs.
    fn by_boxes(
        &mut self,
        index: &BroadPhase,
        fresh: &mut Vec<SlotPair>,
        limit: usize,
    ) -> SearchResult {
        if self.crowding.rules_out_boxes() || (!self.from_planks && self.pairs.len() > limit) {
            return Err(SearchStop::Crowded);
        }
        if self.from_planks {
            self.pairs.clear();
        } else if !index.stale.list.exceeds(0) {
            return Ok(());
        }
        self.search.run(index, self.from_planks, limit, fresh)?;
        if !index.any_removed && fresh.len() <= self.pairs.len() / INSERT_SHARE {
            self.neglect += fresh.len().max(1);
            self.insert_missing(fresh)?;
        } else {
            self.replace_stale(fresh, &index.stale.marked)?;
        }
        if self.neglect > 0 {
            self.neglect += self.pairs.len().div_ceil(PURGE_SHARE * PURGE_CALLS);
        }
        if self.neglect > self.pairs.len() / PURGE_SHARE {
            let boxes = &index.proxies.boxes[..];
            retain(&mut self.pairs, |[a, b]| boxes[a as usize].meets(boxes[b as usize]));
            self.neglect = 0;
        }
        self.from_planks = false;
        self.crowding.boxes_found(self.pairs.len());
        Ok(())
    }

    /// For when boxes give more than `limit` pairs.
    #[cold]
    fn by_planks(
        &mut self,
        index: &BroadPhase,
        plank_of: &dyn Fn(u32) -> Obb,
        fresh: &mut Vec<SlotPair>,
        limit: usize,
    ) -> Result<()> {
        self.from_planks = true;
        self.pairs.clear();
        fresh.clear();
        self.planks.all_pairs(&index.proxies, plank_of, fresh)?;
        self.replace_stale(fresh, &index.stale.marked)?;
        self.crowding.planks_found(self.pairs.len(), limit);
        Ok(())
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

    /// Drops the pairs that have a stale slot, and sorts in the `fresh` ones. Takes over the memory
    /// of `fresh`, and leaves other memory in its place.
    #[inline(never)]
    fn replace_stale(&mut self, fresh: &mut Vec<SlotPair>, stale: &[bool]) -> Result<()> {
        retain(&mut self.pairs, |[a, b]| !(stale[a as usize] | stale[b as usize]));
        let kept = self.pairs.len();
        let total = kept + fresh.len();
        make_room(&mut self.pairs, total)?;
        make_room(fresh, total)?;
        self.pairs.extend_from_slice(fresh);
        let (old, new) = self.pairs.split_at_mut(kept);
        sort_pairs(new, fresh, stale.len());
        if kept > 0 {
            fresh.resize(total, SlotPair::default());
            merge(old, new, fresh);
            std::mem::swap(&mut self.pairs, fresh);
        }
        Ok(())
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { pairs, neglect, from_planks, crowding, search: _, planks: _ } = source;
        pass.value(&mut self.neglect, neglect);
        pass.value(&mut self.from_planks, from_planks);
        pass.value(&mut self.crowding, crowding);
        pass.list(&mut self.pairs, pairs)
    }
}
