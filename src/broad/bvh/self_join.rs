//! All overlapping pairs in the BVH, by a self-join: a simultaneous descent of the tree against
//! itself.
//!
//! Work flows through stages in batches. An item is two lanes whose boxes meet. One step tests the
//! first lane's box against the eight children of the second, and hands those that meet it to the
//! next stage. The two lanes take turns to be opened. Nothing branches on the outcome of a test,
//! and the loads of many items overlap.

use fearless_simd::{prelude::*, u32x8};

use super::Bvh;
use super::node::{BvhNode, Lane};
use crate::broad::pair_sink::{PairSink, SearchResult};
use crate::broad::proxies::Proxies;
use crate::broad::share::WorkShare;
use crate::broad::slots::lengthen;
use crate::error::{Result, sum_heap_bytes};
use crate::math::simd::compress::WIDE_LANE_NUMBERS;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::prefetch_whole;

/// The most items that a stage holds.
pub(in crate::broad) const BATCH: usize = 256;
/// `Join::lanes` has room to sort one slot in this many. `pairs_of` takes a longer list in parts.
const ORDERED_SHARE: usize = 8;

/// The buffers of a join. Stage 0 holds results.
#[derive(Debug, Default)]
pub(in crate::broad) struct Join {
    pub(super) stages: Vec<Stage>,
    /// For `pairs_of`: the lanes to search around, and as many again for sorting them.
    pub(super) lanes: Vec<Lane>,
}

sum_heap_bytes!(Join: stages, lanes);

impl Join {
    /// Makes room for either kind of search of a tree, so that a later frame allocates nothing.
    pub(super) fn prepare(&mut self, height: u8, slots: usize) -> Result<()> {
        let empty = Stage { firsts: [0; BATCH + 8], seconds: [0; BATCH + 8], length: 0 };
        lengthen(&mut self.stages, 2 * usize::from(height) + 1, empty)?;
        self.stages.iter_mut().for_each(|stage| stage.length = 0);
        lengthen(&mut self.lanes, 2 * (BATCH + slots / ORDERED_SHARE), Lane::NONE)
    }
}

/// A batch of items that wait for the same step, as two parallel lists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub firsts: [u32; BATCH + 8],
    pub seconds: [u32; BATCH + 8],
    length: usize,
}

/// Appends to a stage, which must have room for eight more items.
struct Writer<'a> {
    probes: &'a mut [u32; BATCH + 8],
    found: &'a mut [u32; BATCH + 8],
    length: usize,
}

impl Writer<'_> {
    /// Adds `probe` with each lane of `node` in `mask`.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, probe: Lane, node: u32, mask: u64) {
        let at = self.length % BATCH;
        let lanes =
            u32x8::simd_from(simd, WIDE_LANE_NUMBERS[mask as usize % 256]) + Lane::new(node, 0).0;
        u32x8::splat(simd, probe.0).store_slice(&mut self.probes[at..at + 8]);
        lanes.store_slice(&mut self.found[at..at + 8]);
        self.length += mask.count_ones() as usize;
    }
}

impl Stage {
    /// Runs `write`. With `swap`, what it finds comes first, so the probe is opened next.
    #[inline(always)]
    fn write(&mut self, swap: bool, write: impl FnOnce(&mut Writer<'_>)) {
        let (firsts, seconds) = (&mut self.firsts, &mut self.seconds);
        let (probes, found) = if swap { (seconds, firsts) } else { (firsts, seconds) };
        let mut writer = Writer { probes, found, length: self.length };
        write(&mut writer);
        self.length = writer.length;
    }
}

/// One run of a join.
struct JoinRun<'a> {
    nodes: &'a [BvhNode],
    /// Whether filters can rule anything out.
    filtered: bool,
    sink: PairSink<'a>,
}

impl Bvh {
    /// Reports each pair of slots whose boxes meet, once. Pairs that filters rule out may be missing.
    ///
    /// A pair belongs to the node at which the ways to its two slots part. Shares take the nodes in turn,
    /// because those of one height stand together and a higher one has more pairs.
    pub(in crate::broad) fn all_pairs(
        &self,
        share: WorkShare,
        proxies: &Proxies,
        join: &mut Join,
        sink: PairSink<'_>,
    ) -> SearchResult {
        let Some(root) = self.nodes.get(self.root as usize) else { return Ok(()) };
        // Two lanes of height h need two steps to go down a level, so they enter at stage 2h.
        join.prepare(root.height, self.lanes.len())?;
        let stages = &mut join.stages[..=2 * usize::from(root.height)];
        let mut flow = JoinRun { nodes: &self.nodes, filtered: proxies.filtering > 0, sink };
        vectorized!(simd => {
            let nodes = (0..self.nodes.len() as u32).zip(&self.nodes);
            for (index, node) in nodes.skip(share.number).step_by(share.count) {
                if !node.filter.admits(node.filter) {
                    continue;
                }
                let entry = 2 * usize::from(node.height);
                if stages[entry].length + 32 > BATCH {
                    flow.drain(&mut stages[..=entry])?;
                }
                stages[entry].write(false, #[inline(always)] |writer| for position in 0..7 {
                    let meeting = node.boxes.meeting(simd, node.boxes.get(position));
                    writer.push(simd, Lane::new(index, position), index, meeting & 0xFE << position);
                });
            }
            flow.finish(stages)
        })
    }
}

impl JoinRun<'_> {
    fn finish(&mut self, stages: &mut [Stage]) -> SearchResult {
        (1..=stages.len()).rev().try_for_each(|count| self.drain(&mut stages[..count]))
    }

    /// Empties the last of `stages`, and those before it whenever they fill up.
    fn drain(&mut self, stages: &mut [Stage]) -> SearchResult {
        let Some((stage, later)) = stages.split_last_mut() else { return Ok(()) };
        let length = std::mem::take(&mut stage.length);
        let (firsts, seconds) = (&mut stage.firsts[..length], &mut stage.seconds[..length]);
        let nodes = self.nodes;
        let child = |lane: u32| nodes[Lane(lane).node() as usize].children[Lane(lane).position()];
        if later.is_empty() {
            for (first, second) in firsts.iter_mut().zip(seconds.iter_mut()) {
                (*first, *second) = (child(*first), child(*second));
            }
            return (self.sink)(firsts, seconds);
        }
        for opened in seconds.iter_mut() {
            *opened = child(*opened);
            prefetch_whole(nodes, *opened as usize);
        }
        let (next, swap) = (later.len() - 1, later.len().is_multiple_of(2));
        let mut done = 0;
        while done < length {
            if later[next].length + 8 > BATCH {
                self.drain(later)?;
            }
            let (firsts, seconds, next) = (&firsts[done..], &seconds[done..], &mut later[next]);
            done += match self.filtered {
                true => {
                    vectorized!(simd => step::<_, true>(simd, nodes, firsts, seconds, next, swap))
                }
                false => {
                    vectorized!(simd => step::<_, false>(simd, nodes, firsts, seconds, next, swap))
                }
            };
        }
        Ok(())
    }
}

/// Tests first lanes against the nodes `seconds` while `next` has room, and says how many it did.
#[inline(always)]
fn step<S: Simd, const FILTERED: bool>(
    simd: S,
    nodes: &[BvhNode],
    firsts: &[u32],
    seconds: &[u32],
    next: &mut Stage,
    swap: bool,
) -> usize {
    let mut done = 0;
    next.write(
        swap,
        #[inline(always)]
        |writer| {
            for (&probe, &index) in firsts.iter().zip(seconds) {
                if writer.length + 8 > BATCH {
                    break;
                }
                let probe = Lane(probe);
                let (home, node) = (&nodes[probe.node() as usize], &nodes[index as usize]);
                let meeting = node.boxes.meeting(simd, home.boxes.get(probe.position()));
                let admitted = !FILTERED || home.filter.admits(node.filter);
                writer.push(simd, probe, index, meeting & u64::from(admitted).wrapping_neg());
                done += 1;
            }
        },
    );
    done
}
