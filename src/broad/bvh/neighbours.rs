//! The pairs of a few slots that have changed, by batched AABB queries that go down the BVH
//! together, level by level.

use fearless_simd::prelude::*;

use super::Bvh;
use super::lower_bound::AabbLanes;
use super::node::Lane;
use super::self_join::{BATCH, Join, Stage};
use crate::broad::layer_filter::LayerFilter;
use crate::broad::pair_sink::{PairSink, SearchResult};
use crate::broad::proxies::Proxies;
use crate::broad::radix_sort::radix_sort;
use crate::math::aabb::Aabb;
use crate::math::simd::compress::chosen_first;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::{outgrows_cache, prefetch_whole};

/// The number of slots in a batch. Each opens a few nodes of a level, which about fills a
/// [`Stage`].
const QUERIES: usize = 64;
/// Queries of a large tree are sorted by this many top bits of their leaf's index, so that
/// consecutive ones read nodes that are in the cache.
const LOCALITY_BITS: u32 = 11;

/// The slots that are searched for together, with their boxes.
struct QueryBatch {
    slots: [u32; QUERIES],
    boxes: [Aabb; QUERIES],
    /// Only set if filters can rule anything out.
    filters: [LayerFilter; QUERIES],
    filtered: bool,
}

impl Bvh {
    /// Reports each present slot of `slots` with every slot whose box meets its own, itself
    /// included. The slot from `slots` comes first in a pair. If `filtered`, pairs that filters
    /// rule out may be missing.
    pub(in crate::broad) fn pairs_of(
        &self,
        slots: &[u32],
        proxies: &Proxies,
        filtered: bool,
        join: &mut Join,
        sink: PairSink<'_>,
    ) -> SearchResult {
        let Some(root) = self.nodes.get(self.root as usize) else { return Ok(()) };
        let levels = usize::from(root.height) + 1;
        join.prepare(root.height, self.lanes.len())?;
        slots.chunks(join.lanes.len() / 2).try_for_each(|slots| {
            let lanes = self.lanes_in_order(slots, proxies, &mut join.lanes);
            self.search_around(lanes, proxies, filtered, &mut join.stages[..levels], sink)
        })
    }

    /// Searches the tree with the box in each of the leaf `lanes`.
    fn search_around(
        &self,
        lanes: &[Lane],
        proxies: &Proxies,
        filtered: bool,
        stages: &mut [Stage],
        sink: PairSink<'_>,
    ) -> SearchResult {
        let mut queries = QueryBatch {
            slots: [0; QUERIES],
            boxes: [Aabb::EMPTY; QUERIES],
            filters: [LayerFilter::ALL; QUERIES],
            filtered,
        };
        let numbers: [u32; QUERIES] = std::array::from_fn(|query| query as u32);
        let mut later = lanes.iter().skip(QUERIES);
        for lanes in lanes.chunks(QUERIES) {
            if outgrows_cache(&self.nodes) {
                later
                    .by_ref()
                    .take(QUERIES)
                    .for_each(|lane| prefetch_whole(&self.nodes, lane.node() as usize));
            }
            for (query, lane) in lanes.iter().enumerate() {
                let leaf = self.node(lane.node());
                queries.slots[query] = leaf.children[lane.position()];
                queries.boxes[query] = leaf.boxes.get(lane.position());
                if queries.filtered {
                    queries.filters[query] = proxies.filters[queries.slots[query] as usize];
                }
            }
            let items = [&numbers[..lanes.len()], &[self.root; QUERIES]];
            self.open_all(&queries, items, stages, sink)?;
        }
        Ok(())
    }

    /// The lanes of those `slots` that are present. In a large tree, near ones come together.
    fn lanes_in_order<'b>(
        &self,
        slots: &[u32],
        proxies: &Proxies,
        buffer: &'b mut [Lane],
    ) -> &'b [Lane] {
        let mut count = 0;
        for &slot in slots {
            buffer[count] = self.lanes[slot as usize];
            count += usize::from(proxies.present.contains(slot));
        }
        let (lanes, spare) = buffer[..2 * count].split_at_mut(count);
        if outgrows_cache(&self.nodes) && count > self.nodes.len() / 8 {
            let shift = (self.nodes.len().ilog2() + 1).saturating_sub(LOCALITY_BITS);
            radix_sort(lanes, spare, LOCALITY_BITS, |lane| (lane.node() >> shift).into());
        }
        lanes
    }

    /// Tests the query `numbers[i]` against the children of `nodes[i]`, for each i, and goes on
    /// down to the leaves. `stages` has one entry for each level from that of `nodes` down.
    fn open_all(
        &self,
        queries: &QueryBatch,
        [mut numbers, mut nodes]: [&[u32]; 2],
        stages: &mut [Stage],
        sink: PairSink<'_>,
    ) -> SearchResult {
        let Some((stage, below)) = stages.split_last_mut() else { return Ok(()) };
        while !numbers.is_empty() {
            let (done, found) = match queries.filtered {
                true => {
                    vectorized!(simd => self.open::<_, true>(simd, queries, numbers, nodes, stage))
                }
                false => {
                    vectorized!(simd => self.open::<_, false>(simd, queries, numbers, nodes, stage))
                }
            };
            (numbers, nodes) = (&numbers[done..], &nodes[done..]);
            let (firsts, children) = (&mut stage.firsts[..found], &stage.seconds[..found]);
            if below.is_empty() {
                firsts
                    .iter_mut()
                    .for_each(|first| *first = queries.slots[*first as usize % QUERIES]);
                sink(firsts, children)?;
                continue;
            }
            if below.len() <= 2 && outgrows_cache(&self.nodes) {
                children.iter().for_each(|&child| prefetch_whole(&self.nodes, child as usize));
            }
            self.open_all(queries, [firsts, children], below, sink)?;
        }
        Ok(())
    }

    /// Opens nodes while `out` has room. Returns how many it opened, and how many children it
    /// found.
    #[inline(always)]
    fn open<S: Simd, const FILTERED: bool>(
        &self,
        simd: S,
        queries: &QueryBatch,
        numbers: &[u32],
        nodes: &[u32],
        out: &mut Stage,
    ) -> (usize, usize) {
        let (all, mut done, mut found) = (&self.nodes[..], 0, 0);
        for (&number, &index) in numbers.iter().zip(nodes) {
            if found > BATCH - 8 {
                break;
            }
            let (query, node) = (number as usize % QUERIES, &all[index as usize]);
            let meeting = AabbLanes::of_eight(simd, &node.boxes).meeting(queries.boxes[query]);
            out.firsts[found..found + 8].fill(number);
            chosen_first(node.children.simd_into(simd), meeting)
                .store_slice(&mut out.seconds[found..found + 8]);
            let admitted = !FILTERED || queries.filters[query].admits(node.filter);
            found += meeting.to_bitmask().count_ones() as usize * usize::from(admitted);
            done += 1;
        }
        (done, found)
    }
}
