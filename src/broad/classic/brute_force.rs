//! The brute-force broad phase: every AABB against every earlier one, eight at a time.

use super::{PairBatch, refill};
use crate::broad::pair_sink::SearchResult;
use crate::broad::proxies::Proxies;
use crate::error::sum_heap_bytes;
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::simd::dispatch::{set_lanes, vectorized};

#[derive(Debug, Default)]
pub(in crate::broad) struct BruteForce {
    boxes: Vec<Aabb8>,
    slots: Vec<u32>,
}

sum_heap_bytes!(BruteForce: boxes, slots);

impl BruteForce {
    pub(super) fn run(&mut self, proxies: &Proxies, found: &mut PairBatch<'_>) -> SearchResult {
        refill(&mut self.boxes, proxies.count.div_ceil(8), Aabb8::EMPTY)?;
        refill(&mut self.slots, proxies.count, 0)?;
        vectorized!(simd => {
            for (place, slot) in proxies.present.iter().enumerate() {
                let bounds = Aabb::from(proxies.boxes[slot as usize]);
                for (block, boxes) in self.boxes[..=place / 8].iter().enumerate() {
                    for lane in set_lanes(boxes.meeting(simd, bounds)) {
                        found.push(self.slots[block * 8 + lane], slot)?;
                    }
                }
                self.boxes[place / 8].set(place % 8, bounds);
                self.slots[place] = slot;
            }
            Ok(())
        })
    }
}
