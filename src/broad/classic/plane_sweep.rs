//! Sweep and prune, as a plane sweep in O((n + k) log n) for k pairs.
//!
//! A line moves along x and stops at each box's low side. The boxes that it still crosses are the
//! active set, and the new box pairs with those whose range of y meets its own.

use std::hint::black_box;

use fearless_simd::{f32x8, prelude::*};

use super::{BoxEntry, PairBatch, Projections, refill};
use crate::broad::pair_sink::{SearchResult, SearchStop};
use crate::broad::proxies::Proxies;
use crate::broad::slots::SLOT_BITS;
use crate::error::{Result, sum_heap_bytes};
use crate::math::simd::dispatch::{set_lanes, vectorized};

const MAX_LEVELS: usize = SLOT_BITS.div_ceil(3) as usize;
/// The order of x jumps about in memory, so this many boxes and their leaves are fetched together.
const AHEAD: usize = 32;

#[derive(Debug, Default)]
pub(in crate::broad) struct PlaneSweep {
    projections: Projections,
    active: ActiveSet,
}

sum_heap_bytes!(PlaneSweep: projections, active);

impl PlaneSweep {
    pub(super) fn run(&mut self, proxies: &Proxies, found: &mut PairBatch<'_>) -> SearchResult {
        self.projections.sort(proxies)?;
        let Projections { by_y, by_x, .. } = &self.projections;
        self.active.clear(by_y)?;
        vectorized!(simd => {
            for places in by_x.chunks(AHEAD) {
                let mut items = [BoxEntry::NONE; AHEAD];
                for (item, &place) in items.iter_mut().zip(places) {
                    *item = by_y[place as usize];
                    black_box(self.active.node(0, place as usize / 8).high[0]);
                }
                for (BoxEntry { bounds, slot }, &place) in items.into_iter().zip(places) {
                    let (low, high) = (bounds.min.y, bounds.max.y);
                    self.active.retain_within(simd, low, high, #[inline(always)] |other| {
                        // A box leaves the set when it is first met behind the line.
                        let crossed = by_y[other].bounds.max.x >= bounds.min.x;
                        if crossed {
                            found.push(by_y[other].slot, slot)?;
                        }
                        Ok(crossed)
                    })?;
                    self.active.insert(place as usize, high);
                }
            }
            Ok(())
        })
    }
}

/// For each of eight children, the lowest y of any box below it and the highest y of an active one.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct ActiveNode {
    low: [f32; 8],
    high: [f32; 8],
}

/// A search tree with a leaf for every box, active or not, in order of y. The order is known
/// beforehand, so the tree needs no balancing: child k of node i is node 8i + k of the level below.
#[derive(Debug, Default)]
struct ActiveSet {
    nodes: Vec<ActiveNode>,
    level_starts: [usize; MAX_LEVELS],
    levels: usize,
}

sum_heap_bytes!(ActiveSet: nodes);

impl ActiveSet {
    fn clear(&mut self, by_y: &[BoxEntry]) -> Result<()> {
        let (mut width, mut total) = (by_y.len().max(1), 0);
        self.levels = 0;
        while width > 1 || self.levels == 0 {
            width = width.div_ceil(8);
            self.level_starts[self.levels] = total;
            (self.levels, total) = (self.levels + 1, total + width);
        }
        refill(&mut self.nodes, total, ActiveNode { low: [f32::MAX; 8], high: [f32::MIN; 8] })?;
        for level in 0..self.levels {
            for (child, first) in by_y.iter().step_by(1 << (3 * level)).enumerate() {
                self.node(level, child / 8).low[child % 8] = first.bounds.min.y;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn node(&mut self, level: usize, index: usize) -> &mut ActiveNode {
        &mut self.nodes[self.level_starts[level] + index]
    }

    #[inline(always)]
    fn insert(&mut self, place: usize, high: f32) {
        for level in 0..self.levels {
            let child = place >> (3 * level);
            let highest = &mut self.node(level, child / 8).high[child % 8];
            *highest = if high > *highest { high } else { *highest };
        }
    }

    /// Asks `keep` about each active box that meets the range of y, and removes those it refuses.
    #[inline(always)]
    fn retain_within<S: Simd>(
        &mut self,
        simd: S,
        low: f32,
        high: f32,
        mut keep: impl FnMut(usize) -> std::result::Result<bool, SearchStop>,
    ) -> SearchResult {
        let top = self.levels - 1;
        // `waiting` is a stack in one register: a byte for each level, with the lanes still to
        // open.
        let (mut level, mut index, mut waiting) = (top, 0, 0u64);
        loop {
            let node = self.node(level, index);
            let mut lanes = (f32x8::simd_from(simd, node.low).simd_le(high)
                & f32x8::simd_from(simd, node.high).simd_ge(low))
            .to_bitmask();
            if level == 0 {
                for lane in set_lanes(std::mem::take(&mut lanes)) {
                    if !keep(index * 8 + lane)? {
                        node.high[lane] = f32::MIN;
                    }
                }
            }
            while lanes == 0 {
                if level == top {
                    return Ok(());
                }
                let highest = f32x8::simd_from(simd, self.node(level, index).high).reduce_max();
                self.node(level + 1, index / 8).high[index % 8] = highest;
                (level, index, lanes, waiting) =
                    (level + 1, index / 8, waiting & 0xFF, waiting >> 8);
            }
            waiting = waiting << 8 | lanes & (lanes - 1);
            (level, index) = (level - 1, index * 8 + lanes.trailing_zeros() as usize);
        }
    }
}
