//! The pair cache: the sorted list of candidate pairs, kept from frame to frame. A refresh searches
//! only for the slots whose fat AABB has changed.

mod merge;
mod obb_fallback;
mod search;
pub(super) mod shares;
mod tightness;

use self::merge::merge;
use self::obb_fallback::ObbFallback;
use self::search::{PairSearch, drop_grouped};
use self::tightness::Tightness;
use super::broad_phase::BroadPhase;
use super::classic::PairMethod;
use super::copy_pass::CopyPass;
use super::obb_tree::ObbTree;
use super::pair_sink::{SearchResult, SearchStop};
use super::share::WorkShare;
use super::slot_pair::{SlotPair, make_room, retain, sort_pairs};
use crate::error::{Result, sum_heap_bytes};
use crate::math::obb::Obb;
use crate::math::packed_aabb::PackedAabb;
use crate::math::sort::Introsort;

/// Every pair of slots whose fat AABBs meet, whose filters admit each other and that share no
/// group, in order.
///
/// A pair whose fat AABBs have parted may linger for a few refreshes. A pair keeps its note at
/// least until one of its slots goes stale.
#[derive(Debug, Default)]
pub(crate) struct PairCache {
    pairs: Vec<SlotPair>,
    /// Grows with each refresh that only adds pairs. When it passes a limit, pairs that have parted
    /// are purged.
    purge_debt: usize,
    /// Whether `pairs` came from the OBB tree, so that a search by AABBs must find every pair anew.
    from_obbs: bool,
    search: PairSearch,
    obb_tree: ObbTree,
    fallback: ObbFallback,
    tightness: Tightness,
    /// Whether the grid has been built for the threads of a job.
    shares_grid: bool,
    /// Whether they then find every pair anew.
    shares_afresh: bool,
}

sum_heap_bytes!(PairCache: pairs, search, obb_tree);

/// With at most one fresh pair for this many old ones, inserting by binary search is cheaper than a
/// pass over the list. It leaves the pairs that have parted in the list.
const INSERT_SHARE: usize = 32;
/// Pairs that have parted are purged once one pair in this many has been searched for anew.
const PURGE_SHARE: usize = 8;
/// Pairs that have parted are purged after at most this many refreshes that find a stale slot.
const PURGE_CALLS: usize = 64;

impl PairCache {
    pub fn new(method: PairMethod) -> Self {
        Self { search: PairSearch::new(method), ..Self::default() }
    }

    /// Chooses between fat and tight boxes, from what has moved since the last call. `bounds` are the boxes
    /// that `broad_phase` was given. It changes no result.
    pub fn choose_tightness(
        &mut self,
        broad_phase: &mut BroadPhase,
        bounds: &[PackedAabb],
    ) -> Result<()> {
        broad_phase.settle_scroll(bounds);
        let (boxes, moves) = (broad_phase.count(), std::mem::take(&mut broad_phase.moves));
        if moves == 0 {
            return Ok(());
        }
        let escapes = broad_phase.few_stale().map_or(boxes, <[u32]>::len);
        self.tightness.note_frame(boxes, moves, escapes);
        if self.tightness.wants_grid()
            && (self.from_obbs || !self.search.reserve_grid(&broad_phase.proxies)?)
        {
            self.tightness = Tightness::default();
        }
        let was_tight = std::mem::replace(&mut broad_phase.is_tight, self.tightness.is_tight());
        if broad_phase.is_tight && !was_tight {
            broad_phase.tighten(bounds);
        }
        Ok(())
    }

    /// Brings the pairs up to date with `broad_phase`, and leaves `scratch` empty, with any
    /// capacity. After a failure the call can be repeated.
    ///
    /// With `obb_of`, a list that would be very long may instead hold only the pairs whose OBBs
    /// meet, without notes.
    pub fn refresh(
        &mut self,
        broad_phase: &mut BroadPhase,
        obb_of: Option<&dyn Fn(u32) -> Obb>,
        scratch: &mut Vec<SlotPair>,
    ) -> Result<&mut [SlotPair]> {
        let obb_of = obb_of.filter(|_| !self.search.is_classic());
        if obb_of.is_none() {
            // A restore may have copied this state from a world that uses the OBB tree.
            self.fallback = ObbFallback::default();
        }
        let limit = obb_of.map_or(usize::MAX, |_| self.fallback.limit(broad_phase.proxies.count));
        scratch.clear();
        match (self.by_aabbs(broad_phase, scratch, limit), obb_of) {
            (Err(SearchStop::Failed(error)), _) => return Err(error),
            (Err(SearchStop::Crowded), Some(obb_of)) => {
                self.by_obbs(broad_phase, obb_of, scratch, limit)?
            }
            _ => {}
        }
        scratch.clear();
        broad_phase.stale.clear();
        broad_phase.any_removed = false;
        Ok(&mut self.pairs)
    }

    /// The pairs as the last refresh left them.
    pub fn pairs(&self) -> &[SlotPair] {
        &self.pairs
    }

    /// [`PairCache::pairs`], for changing their notes.
    pub fn pairs_mut(&mut self) -> &mut [SlotPair] {
        &mut self.pairs
    }

    /// Whether the list holds only the pairs whose OBBs meet.
    pub fn is_from_obbs(&self) -> bool {
        self.from_obbs
    }

    /// Updates the pairs by fat AABBs. Stops with `Crowded` at more than `limit` pairs.
    fn by_aabbs(
        &mut self,
        broad_phase: &BroadPhase,
        fresh: &mut Vec<SlotPair>,
        limit: usize,
    ) -> SearchResult {
        if self.fallback.rules_out_aabbs() || (!self.from_obbs && self.pairs.len() > limit) {
            return Err(SearchStop::Crowded);
        }
        if self.from_obbs {
            self.pairs.clear();
        } else if !broad_phase.stale.list.exceeds(0) {
            return Ok(());
        }
        let has_grid = self.search.build_grid(broad_phase)?;
        let afresh = self.from_obbs || (has_grid && broad_phase.is_nearly_all_stale());
        let PairSearch { grid, finder, .. } = &mut self.search;
        finder.run(
            broad_phase,
            has_grid.then_some(grid),
            afresh,
            WorkShare::WHOLE,
            limit,
            fresh,
        )?;
        if afresh && has_grid {
            make_room(&mut self.pairs, fresh.len())?;
            self.pairs.resize(fresh.len(), SlotPair::default());
            self.search.grid.sort_pairs(fresh, &mut self.pairs, broad_phase.proxies.boxes.len());
            self.purge_debt = 0;
        } else if !broad_phase.any_removed && fresh.len() <= self.pairs.len() / INSERT_SHARE {
            self.purge_debt += fresh.len().max(1);
            self.insert_missing(fresh)?;
        } else {
            self.replace_stale(fresh, &broad_phase.stale.is_member)?;
        }
        if self.purge_debt > 0 {
            self.purge_debt += self.pairs.len().div_ceil(PURGE_SHARE * PURGE_CALLS);
        }
        if self.purge_debt > self.pairs.len() / PURGE_SHARE {
            let boxes = &broad_phase.proxies.boxes[..];
            retain(&mut self.pairs, |[a, b]| boxes[a as usize].meets(boxes[b as usize]));
            self.purge_debt = 0;
        }
        self.from_obbs = false;
        self.fallback.aabbs_found(self.pairs.len());
        Ok(())
    }

    /// Finds every pair anew with the OBB tree, after AABBs gave more than `limit`.
    #[cold]
    fn by_obbs(
        &mut self,
        broad_phase: &BroadPhase,
        obb_of: &dyn Fn(u32) -> Obb,
        fresh: &mut Vec<SlotPair>,
        limit: usize,
    ) -> Result<()> {
        self.from_obbs = true;
        self.pairs.clear();
        fresh.clear();
        self.obb_tree.all_pairs(&broad_phase.proxies, obb_of, fresh)?;
        drop_grouped(fresh, 0, &broad_phase.proxies);
        self.replace_stale(fresh, &broad_phase.stale.is_member)?;
        self.fallback.obbs_found(self.pairs.len(), limit);
        Ok(())
    }

    /// Adds those of a few `fresh` pairs that are new.
    fn insert_missing(&mut self, fresh: &mut Vec<SlotPair>) -> Result<()> {
        fresh.retain(|pair| self.pairs.binary_search_by_key(pair, |old| old.with_note(0)).is_err());
        fresh.introsort();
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
        let Self {
            pairs,
            purge_debt,
            from_obbs,
            fallback,
            tightness,
            shares_grid: _,
            shares_afresh: _,
            search: _,
            obb_tree: _,
        } = source;
        pass.value(&mut self.purge_debt, purge_debt);
        pass.value(&mut self.from_obbs, from_obbs);
        pass.value(&mut self.fallback, fallback);
        pass.value(&mut self.tightness, tightness);
        pass.list(&mut self.pairs, pairs)
    }
}
