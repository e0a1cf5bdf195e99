//! Finds the neighbours of some slots. A batch of them goes down the tree together, level by level.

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

/// So many slots search together. Each opens a few nodes of a level, which about fills a stage.
const ASKERS: usize = 64;
/// A large tree is searched in up to 2 to this power of stretches, each of which fits in the cache.
const STRETCH_BITS: u32 = 11;

struct QueryBatch {
    slots: [u32; ASKERS],
    boxes: [Aabb; ASKERS],
    /// Only set if filters can rule anything out.
    filters: [LayerFilter; ASKERS],
    filtered: bool,
}

impl Bvh {
    /// Reports each of `slots` that is present, first, with every slot whose box meets its own,
    /// itself included. If `filtered`, pairs that filters rule out may be missing.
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

    fn search_around(
        &self,
        lanes: &[Lane],
        proxies: &Proxies,
        filtered: bool,
        stages: &mut [Stage],
        sink: PairSink<'_>,
    ) -> SearchResult {
        let mut askers = QueryBatch {
            slots: [0; ASKERS],
            boxes: [Aabb::EMPTY; ASKERS],
            filters: [LayerFilter::ALL; ASKERS],
            filtered,
        };
        let numbers: [u32; ASKERS] = std::array::from_fn(|asker| asker as u32);
        let mut later = lanes.iter().skip(ASKERS);
        for lanes in lanes.chunks(ASKERS) {
            if outgrows_cache(&self.nodes) {
                later
                    .by_ref()
                    .take(ASKERS)
                    .for_each(|lane| prefetch_whole(&self.nodes, lane.node() as usize));
            }
            for (asker, lane) in lanes.iter().enumerate() {
                let leaf = self.node(lane.node());
                askers.slots[asker] = leaf.children[lane.position()];
                askers.boxes[asker] = leaf.boxes.get(lane.position());
                if askers.filtered {
                    askers.filters[asker] = proxies.filters[askers.slots[asker] as usize];
                }
            }
            let items = [&numbers[..lanes.len()], &[self.root; ASKERS]];
            self.open_all(&askers, items, stages, sink)?;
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
            let shift = (self.nodes.len().ilog2() + 1).saturating_sub(STRETCH_BITS);
            radix_sort(lanes, spare, STRETCH_BITS, |lane| (lane.node() >> shift).into());
        }
        lanes
    }

    /// Opens each of `nodes` for the asker beside it. `stages` has one for each level from theirs down.
    fn open_all(
        &self,
        askers: &QueryBatch,
        [mut numbers, mut nodes]: [&[u32]; 2],
        stages: &mut [Stage],
        sink: PairSink<'_>,
    ) -> SearchResult {
        let Some((stage, below)) = stages.split_last_mut() else { return Ok(()) };
        while !numbers.is_empty() {
            let (done, found) = match askers.filtered {
                true => {
                    vectorized!(simd => self.open::<_, true>(simd, askers, numbers, nodes, stage))
                }
                false => {
                    vectorized!(simd => self.open::<_, false>(simd, askers, numbers, nodes, stage))
                }
            };
            (numbers, nodes) = (&numbers[done..], &nodes[done..]);
            let (firsts, children) = (&mut stage.firsts[..found], &stage.seconds[..found]);
            if below.is_empty() {
                firsts.iter_mut().for_each(|first| *first = askers.slots[*first as usize % ASKERS]);
                sink(firsts, children)?;
                continue;
            }
            if below.len() <= 2 && outgrows_cache(&self.nodes) {
                children.iter().for_each(|&child| prefetch_whole(&self.nodes, child as usize));
            }
            self.open_all(askers, [firsts, children], below, sink)?;
        }
        Ok(())
    }

    /// Opens nodes while `out` has room. Says how many, and how many children it found.
    #[inline(always)]
    fn open<S: Simd, const FILTERED: bool>(
        &self,
        simd: S,
        askers: &QueryBatch,
        numbers: &[u32],
        nodes: &[u32],
        out: &mut Stage,
    ) -> (usize, usize) {
        let (all, mut done, mut found) = (&self.nodes[..], 0, 0);
        for (&number, &index) in numbers.iter().zip(nodes) {
            if found > BATCH - 8 {
                break;
            }
            let (asker, node) = (number as usize % ASKERS, &all[index as usize]);
            let meeting = AabbLanes::of_eight(simd, &node.boxes).meeting(askers.boxes[asker]);
            out.firsts[found..found + 8].fill(number);
            chosen_first(node.children.simd_into(simd), meeting)
                .store_slice(&mut out.seconds[found..found + 8]);
            let admitted = !FILTERED || askers.filters[asker].admits(node.filter);
            found += meeting.to_bitmask().count_ones() as usize * usize::from(admitted);
            done += 1;
        }
        (done, found)
    }
}
