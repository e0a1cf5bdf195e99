//! Finds the pairs of the stale slots for the pair cache: by a BVH query for each if they are few,
//! or else by a search for all pairs, in the grid or in the BVH.

use crate::broad::broad_phase::BroadPhase;
use crate::broad::bvh::self_join::{BATCH, Join};
use crate::broad::classic::{ClassicBroadPhase, PairMethod};
use crate::broad::grid::UniformGrid;
use crate::broad::pair_sink::{SearchResult, SearchStop};
use crate::broad::proxies::Proxies;
use crate::broad::share::WorkShare;
use crate::broad::slot_pair::{SlotPair, make_room, pick_pairs};
use crate::error::{Result, sum_heap_bytes};
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::{outgrows_cache, prefetch};

/// After the grid has been found unfit, it sits out this many searches.
const GRID_PAUSE: u8 = 63;

/// The method of a search, and its buffers.
#[derive(Debug, Default)]
pub(super) struct PairSearch {
    pub finder: StalePairFinder,
    pub grid: UniformGrid,
    grid_pause: u8,
}

sum_heap_bytes!(PairSearch: finder, grid);

impl PairSearch {
    pub fn new(method: PairMethod) -> Self {
        let finder =
            StalePairFinder { classic: ClassicBroadPhase::new(method), join: Join::default() };
        Self { finder, ..Self::default() }
    }

    pub fn is_classic(&self) -> bool {
        self.finder.classic.is_some()
    }

    /// Makes room for the grid, if it may serve. Returns whether it is worth a try now.
    pub fn reserve_grid(&mut self, proxies: &Proxies) -> Result<bool> {
        if self.is_classic() || !UniformGrid::may_serve(proxies) {
            return Ok(false);
        }
        self.grid.reserve(proxies.boxes.len())?;
        self.grid_pause = self.grid_pause.saturating_sub(1);
        Ok(self.grid_pause == 0)
    }

    /// Builds the grid, if all pairs must be searched for and the boxes suit it.
    pub fn build_grid(&mut self, broad_phase: &BroadPhase) -> Result<bool> {
        let proxies = &broad_phase.proxies;
        let is_tried = broad_phase.few_stale().is_none()
            && self.grid.is_in_use()
            && self.reserve_grid(proxies)?;
        let is_built = is_tried && self.grid.build(proxies);
        if is_tried && !is_built {
            self.grid_pause = GRID_PAUSE;
        }
        Ok(is_built)
    }
}

/// The part of a search that each thread needs for itself.
#[derive(Debug, Default)]
pub(super) struct StalePairFinder {
    join: Join,
    /// The method that replaces the BVH, if the caller chose one.
    classic: Option<ClassicBroadPhase>,
}

sum_heap_bytes!(StalePairFinder: join, classic);

impl StalePairFinder {
    /// Lists each pair that has a stale slot, or `afresh` every pair: once, in any order.
    /// Gives up at more than `limit`. A classic method can only search for the whole. A `grid` has been built.
    pub fn run(
        &mut self,
        broad_phase: &BroadPhase,
        grid: Option<&UniformGrid>,
        afresh: bool,
        share: WorkShare,
        limit: usize,
        fresh: &mut Vec<SlotPair>,
    ) -> SearchResult {
        let (proxies, stale) = (&broad_phase.proxies, &broad_phase.stale.is_member[..]);
        let few = broad_phase.few_stale().filter(|_| self.classic.is_none() && !afresh);
        let filtered = few.map_or(proxies.filtering > 0, |slots| proxies.filters_matter_to(slots));
        if let Some(slots) = few {
            let mut keep_once = |firsts: &[u32], seconds: &[u32]| {
                if outgrows_cache(&proxies.boxes) {
                    seconds.iter().for_each(|&slot| prefetch(stale, slot as usize));
                }
                // Two stale slots find each other, and every slot finds itself.
                let start = fresh.len();
                append(fresh, firsts, seconds, |a, b| (a < b) | !stale[b as usize])?;
                finish_batch(fresh, start, proxies, filtered, limit)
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
            append_all(fresh, firsts, seconds)?;
            if !afresh {
                keep(fresh, start, |[a, b]| stale[a as usize] | stale[b as usize]);
            }
            finish_batch(fresh, start, proxies, filtered, limit)
        };
        match (&mut self.classic, grid) {
            (Some(classic), _) => classic.all_pairs(proxies, &mut keep_stale),
            (None, Some(grid)) => grid.all_pairs(&proxies.boxes, share, &mut keep_stale),
            (None, None) => {
                broad_phase.tree().all_pairs(share, proxies, &mut self.join, &mut keep_stale)
            }
        }
    }
}

/// Drops the pairs that layers or groups rule out from the batch that begins at `start`, and checks the `limit`.
#[inline(always)]
fn finish_batch(
    list: &mut Vec<SlotPair>,
    start: usize,
    proxies: &Proxies,
    filtered: bool,
    limit: usize,
) -> SearchResult {
    if filtered {
        let filters = &proxies.filters[..];
        if outgrows_cache(filters) {
            list[start..]
                .iter()
                .flat_map(|pair| pair.slots())
                .for_each(|slot| prefetch(filters, slot as usize));
        }
        keep(list, start, |[a, b]| filters[a as usize].admits(filters[b as usize]));
    }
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

/// Keeps the `wanted` pairs of the batch that begins at `start`.
#[inline(never)]
fn keep(list: &mut Vec<SlotPair>, start: usize, wanted: impl Fn([u32; 2]) -> bool) {
    let batch = &mut [SlotPair::default(); BATCH];
    let count = pick_pairs(&list[start..], batch, |pair| wanted(pair.slots()));
    list.truncate(start);
    list.extend_from_slice(&batch[..count]);
}

/// Adds a whole batch.
#[inline(always)]
fn append_all(list: &mut Vec<SlotPair>, firsts: &[u32], seconds: &[u32]) -> Result<()> {
    make_room(list, list.len() + firsts.len())?;
    vectorized!(_simd => {
        list.extend(firsts.iter().zip(seconds).map(|(&a, &b)| SlotPair::new(a, b)));
    });
    Ok(())
}

/// Adds the pairs of one batch that are `wanted`.
#[inline(always)]
fn append(
    list: &mut Vec<SlotPair>,
    firsts: &[u32],
    seconds: &[u32],
    wanted: impl Fn(u32, u32) -> bool,
) -> SearchResult {
    let (mut batch, mut count) = ([SlotPair::default(); BATCH], 0);
    for (&a, &b) in firsts.iter().zip(seconds) {
        batch[count % BATCH] = SlotPair::new(a, b);
        count += usize::from(wanted(a, b));
    }
    make_room(list, list.len() + count)?;
    list.extend_from_slice(&batch[..count]);
    Ok(())
}
