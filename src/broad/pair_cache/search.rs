//! Finds the pairs of the stale slots for the pair cache: by a BVH query for each if they are few,
//! or else by a search for all pairs.

use crate::broad::broad_phase::BroadPhase;
use crate::broad::bvh::self_join::{BATCH, Join};
use crate::broad::classic::{ClassicBroadPhase, PairMethod};
use crate::broad::layer_filter::LayerFilter;
use crate::broad::pair_sink::{SearchResult, SearchStop};
use crate::broad::proxies::Proxies;
use crate::broad::share::WorkShare;
use crate::broad::slot_pair::{SlotPair, make_room};
use crate::error::sum_heap_bytes;
use crate::math::simd::prefetch::{outgrows_cache, prefetch};

/// The method of a search, and its buffers.
#[derive(Debug, Default)]
pub(super) struct PairSearch {
    join: Join,
    /// The method that replaces the BVH, if the caller chose one.
    classic: Option<ClassicBroadPhase>,
}

sum_heap_bytes!(PairSearch: join, classic);

impl PairSearch {
    pub fn new(method: PairMethod) -> Self {
        Self { classic: ClassicBroadPhase::new(method), join: Join::default() }
    }

    pub fn is_classic(&self) -> bool {
        self.classic.is_some()
    }

    /// Lists each pair that has a stale slot, or `afresh` every pair: once, in any order.
    /// Gives up at more than `limit`. Only the BVH can search for less than the whole.
    pub fn run(
        &mut self,
        broad_phase: &BroadPhase,
        afresh: bool,
        share: WorkShare,
        limit: usize,
        fresh: &mut Vec<SlotPair>,
    ) -> SearchResult {
        let (proxies, stale) = (&broad_phase.proxies, &broad_phase.stale.is_member[..]);
        let few = broad_phase.few_stale().filter(|_| !self.is_classic() && !afresh);
        let filtered = few.map_or(proxies.filtering > 0, |slots| proxies.filters_matter_to(slots));
        let filters = filtered.then_some(&proxies.filters[..]);
        if let Some(slots) = few {
            let mut keep_once = |firsts: &[u32], seconds: &[u32]| {
                if outgrows_cache(&proxies.boxes) {
                    seconds.iter().for_each(|&slot| prefetch(stale, slot as usize));
                }
                // Two stale slots find each other, and every slot finds itself.
                let start = fresh.len();
                append(fresh, filters, firsts, seconds, |a, b| (a < b) | !stale[b as usize])?;
                finish_batch(fresh, start, proxies, limit)
            };
            return broad_phase.tree().pairs_of(
                share.of(slots),
                proxies,
                filtered,
                &mut self.join,
                &mut keep_once,
            );
        }
        let mut keep_stale = |firsts: &[u32], seconds: &[u32]| {
            let start = fresh.len();
            append(fresh, filters, firsts, seconds, |a, b| {
                afresh | stale[a as usize] | stale[b as usize]
            })?;
            finish_batch(fresh, start, proxies, limit)
        };
        match &mut self.classic {
            Some(classic) => classic.all_pairs(proxies, &mut keep_stale),
            None => broad_phase.tree().all_pairs(share, proxies, &mut self.join, &mut keep_stale),
        }
    }
}

/// Drops the pairs within a group from the batch that begins at `start`, and checks the `limit`.
#[inline(always)]
fn finish_batch(
    list: &mut Vec<SlotPair>,
    start: usize,
    proxies: &Proxies,
    limit: usize,
) -> SearchResult {
    if proxies.groups.is_in_use() {
        drop_grouped(list, start, proxies);
    }
    if list.len() > limit { Err(SearchStop::Crowded) } else { Ok(()) }
}

/// Drops the pairs, from `start` on, whose slots share a group.
#[inline(never)]
pub(super) fn drop_grouped(list: &mut Vec<SlotPair>, start: usize, proxies: &Proxies) {
    let mut kept = start;
    for place in start..list.len() {
        let [a, b] = list[place].slots();
        list[kept] = list[place];
        kept += usize::from(!proxies.share_group(a, b));
    }
    list.truncate(kept);
}

/// Adds the pairs of one batch that are `wanted` and that any `filters` admit.
#[inline(always)]
fn append(
    list: &mut Vec<SlotPair>,
    filters: Option<&[LayerFilter]>,
    firsts: &[u32],
    seconds: &[u32],
    wanted: impl Fn(u32, u32) -> bool,
) -> SearchResult {
    let (mut batch, mut count) = ([SlotPair::default(); BATCH], 0);
    if let Some(filters) = filters.filter(|filters| outgrows_cache(filters)) {
        seconds.iter().for_each(|&slot| prefetch(filters, slot as usize));
    }
    for (&a, &b) in firsts.iter().zip(seconds) {
        let admitted = filters.is_none_or(|all| all[a as usize].admits(all[b as usize]));
        batch[count % BATCH] = SlotPair::new(a, b);
        count += usize::from(wanted(a, b) & admitted);
    }
    make_room(list, list.len() + count)?;
    list.extend_from_slice(&batch[..count]);
    Ok(())
}
