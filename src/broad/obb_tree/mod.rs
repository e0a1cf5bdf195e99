//! An OBB tree: the broad phase for worlds in which AABBs give too many pairs.
//!
//! The AABBs of long diagonal shapes may all meet although no two shapes do. Oriented bounding
//! boxes tell them apart. The tree has eight children a node, and is rebuilt for each call.

mod order;
mod validate;

use fearless_simd::Simd;

use super::layer_filter::LayerFilter;
use super::proxies::Proxies;
use super::slot_pair::{SlotPair, make_room};
use super::slots::SLOT_BITS;
use crate::error::{Result, sum_heap_bytes};
use crate::math::obb::{Obb, Obb8};
use crate::math::simd::dispatch::{set_lanes, vectorized};

const MOST_LEVELS: usize = SLOT_BITS.div_ceil(3) as usize;

#[derive(Clone, Copy, Debug)]
struct ObbNode {
    obbs: Obb8,
    /// Admits whatever a slot below does.
    filter: LayerFilter,
}

/// An implicit tree: the children of node `n` are those from `8 * n` on in the level below.
#[derive(Debug, Default)]
pub(super) struct ObbTree {
    /// The present slots, in the order of the leaves.
    slots: Vec<u32>,
    /// The OBB of each entry of `slots`.
    obbs: Vec<Obb>,
    /// Level by level, from the leaves up.
    nodes: Vec<ObbNode>,
    level_starts: [usize; MOST_LEVELS],
    levels: usize,
    /// Scratch for sorting.
    order: Vec<u64>,
    /// Scratch for the OBBs of one level.
    spare: Vec<Obb>,
}

sum_heap_bytes!(ObbTree: slots, obbs, nodes, order, spare);

impl ObbTree {
    /// Adds to `found` each pair whose OBBs meet and whose filters admit each other, in any order.
    pub fn all_pairs(
        &mut self,
        proxies: &Proxies,
        obb_of: &dyn Fn(u32) -> Obb,
        found: &mut Vec<SlotPair>,
    ) -> Result<()> {
        self.build(proxies, obb_of)?;
        debug_assert_eq!(self.validate(proxies, obb_of), Ok(()), "the OBB tree is corrupt");
        vectorized!(simd => {
            for place in 0..self.slots.len() {
                self.pair_with_later(simd, place, &proxies.filters, found)?;
            }
            Ok(())
        })
    }

    fn build(&mut self, proxies: &Proxies, obb_of: &dyn Fn(u32) -> Obb) -> Result<()> {
        let Self { slots, obbs, nodes, level_starts, levels, order, spare } = self;
        let count = proxies.count;
        empty_with_room(slots, count)?;
        empty_with_room(obbs, count)?;
        empty_with_room(nodes, count / 7 + MOST_LEVELS)?;
        empty_with_room(order, count)?;
        empty_with_room(spare, count)?;

        slots.extend(proxies.present.iter());
        spare.extend(slots.iter().map(|&slot| obb_of(slot)));
        order.resize(count, 0);
        order::sort(order, spare);
        obbs.extend(order.iter().map(|&item| spare[item as u32 as usize]));
        order.iter_mut().for_each(|item| *item = slots[*item as u32 as usize].into());
        slots.iter_mut().zip(&*order).for_each(|(slot, &item)| *slot = item as u32);

        // `spare` holds the lanes of one level, and turns into those of the next.
        spare.copy_from_slice(obbs);
        *levels = 0;
        while spare.len() > 1 {
            level_starts[*levels] = nodes.len();
            let groups = spare.len().div_ceil(8);
            for group in 0..groups {
                let members = 8 * group..spare.len().min(8 * group + 8);
                let filter_of = |member: usize| match *levels {
                    0 => proxies.filters[slots[member] as usize],
                    above => nodes[level_starts[above - 1] + member].filter,
                };
                let filter =
                    members.clone().map(filter_of).fold(LayerFilter::NONE, LayerFilter::union);
                nodes.push(ObbNode { obbs: Obb8::new(&spare[members.clone()]), filter });
                spare[group] = Obb::around(&spare[members]);
            }
            spare.truncate(groups);
            *levels += 1;
        }
        Ok(())
    }

    /// Adds the pairs of the slot at `place` with those after it.
    #[inline(always)]
    fn pair_with_later<S: Simd>(
        &self,
        simd: S,
        place: usize,
        filters: &[LayerFilter],
        found: &mut Vec<SlotPair>,
    ) -> Result<()> {
        let (slot, obb) = (self.slots[place], &self.obbs[place]);
        let filter = filters[slot as usize];
        // Each entry is a level, a node of it, and the lanes to look at.
        let (mut stack, mut depth) = ([(0u8, 0u32, 0u8); 8 * MOST_LEVELS], self.levels);
        for (level, entry) in stack[..depth].iter_mut().enumerate() {
            let ancestor = place >> (3 * level);
            *entry = (level as u8, ancestor as u32 / 8, 0xFE << (ancestor % 8));
        }
        while depth > 0 {
            depth -= 1;
            let (level, index, lanes) = stack[depth];
            let node = &self.nodes[self.level_starts[usize::from(level)] + index as usize];
            if !filter.admits(node.filter) {
                continue;
            }
            for lane in set_lanes(node.obbs.meeting(simd, obb) & u64::from(lanes)) {
                let child = 8 * index + lane as u32;
                if level > 0 {
                    stack[depth] = (level - 1, child, u8::MAX);
                    depth += 1;
                    continue;
                }
                let other = self.slots[child as usize];
                if filter.admits(filters[other as usize]) {
                    make_room(found, found.len() + 1)?;
                    found.push(SlotPair::new(slot, other));
                }
            }
        }
        Ok(())
    }
}

fn empty_with_room<T>(list: &mut Vec<T>, length: usize) -> Result<()> {
    list.clear();
    make_room(list, length)
}
