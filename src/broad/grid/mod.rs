//! All overlapping pairs by a uniform grid, for boxes of about one size that have nearly all moved.
//!
//! A counting sort puts the boxes in the order of their cells, which are as large as the largest box. Each
//! is then tested against two runs of that list, eight at a time. A few boxes that are larger, or very far
//! away, are tested against all the cells that they cover.

mod layout;
mod search;
#[cfg(test)]
mod tests;

use fearless_simd::{f32x8, prelude::*, u32x8};

use self::layout::GridLayout;
use super::proxies::Proxies;
use super::slot_pair::SlotPair;
use super::slots::lengthen;
use crate::error::{HeapBytes, Result};
use crate::math::packed_aabb::{PackedAabb, columns};
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::points8::Points8;

/// With fewer boxes than this, the tree is as quick.
const LEAST_BOXES: usize = 256;
/// If a box shares its cell with more than this many on average, the tree is quicker.
const MOST_CROWDING: u64 = 12;
/// The oversized boxes may take this many tests for each box in all.
const OVERSIZED_TESTS: usize = 32;

/// So many boxes or pairs go through each step of a counting sort together.
const RUN: usize = 128;

/// The boxes in the order of their cells. After the last cell come the oversized boxes, and then the slots
/// that are absent.
#[derive(Debug, Default)]
pub(super) struct UniformGrid {
    layout: GridLayout,
    /// The lanes of each [`PackedAabb`], with room to load eight from any place.
    sides: [Vec<f32>; 4],
    slots: Vec<u32>,
    /// Where each cell starts in those lists.
    starts: Vec<u32>,
}

impl HeapBytes for UniformGrid {
    fn heap_bytes(&self) -> usize {
        let sides = self.sides.iter().map(HeapBytes::heap_bytes);
        sides.sum::<usize>() + self.slots.heap_bytes() + self.starts.heap_bytes()
    }
}

impl UniformGrid {
    /// Whether a world is large enough for the grid, and not mostly absent.
    pub fn may_serve(proxies: &Proxies) -> bool {
        proxies.count >= LEAST_BOXES.max(proxies.boxes.len() / 4)
    }

    /// Makes room for so many slots.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.sides.iter_mut().try_for_each(|side| lengthen(side, slots + 8, 0.0))?;
        lengthen(&mut self.slots, slots + 8, 0)?;
        lengthen(&mut self.starts, slots.next_power_of_two() + 4, 0)
    }

    /// Whether it has been given memory. A world that never moves much gives it none.
    pub fn is_in_use(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Sorts the boxes, for which there must be room. False if they do not suit a grid.
    pub fn build(&mut self, proxies: &Proxies) -> bool {
        let (boxes, cells) = (&proxies.boxes[..], proxies.count.next_power_of_two());
        let Some(layout) = GridLayout::fitted_to(boxes, cells) else { return false };
        // Each count goes two places on. The scatter then leaves the start of each cell at its own place.
        let starts = &mut self.starts[..cells + 4];
        starts.fill(0);
        for run in boxes.chunks(RUN) {
            let cells = cells_of_run(&layout, run);
            cells[..run.len()].iter().for_each(|&cell| starts[cell as usize + 2] += 1);
        }
        let (mut total, mut squares) = (0, 0);
        for start in &mut starts[2..cells + 2] {
            squares += u64::from(*start) * u64::from(*start);
            total += *start;
            *start = total;
        }
        starts[cells + 2] += total;
        if squares > MOST_CROWDING * proxies.count as u64 {
            return false;
        }
        for (first, run) in (0..).step_by(RUN).zip(boxes.chunks(RUN)) {
            let mut places = cells_of_run(&layout, run);
            take_places(&mut places[..run.len()], &mut starts[1..]);
            for (slot, &place) in (first..).zip(&places[..run.len()]) {
                self.slots[place as usize] = slot;
            }
        }
        vectorized!(simd => self.gather_sides(simd, boxes));
        self.layout = layout;
        self.oversized_tests_fit(OVERSIZED_TESTS * proxies.count)
    }

    /// Copies the boxes into the order of their slots.
    #[inline(always)]
    fn gather_sides<S: Simd>(&mut self, simd: S, boxes: &[PackedAabb]) {
        let (slots, _) = self.slots[..boxes.len().next_multiple_of(8)].as_chunks::<8>();
        for (first, eight) in (0..).step_by(8).zip(slots) {
            let mut rows = [[0.0; 4]; 8];
            for (row, &slot) in rows.iter_mut().zip(eight) {
                *row = boxes[(slot as usize).min(boxes.len() - 1)].0;
            }
            for (side, lanes) in self.sides.iter_mut().zip(columns(simd, &rows)) {
                lanes.store_slice(&mut side[first..first + 8]);
            }
        }
    }

    /// Sorts pairs of slots below `slots` by two counting sorts, in the grid's memory, which ends its use as
    /// a grid. `spare` is scratch of the same length.
    pub fn sort_pairs(&mut self, pairs: &mut [SlotPair], spare: &mut [SlotPair], slots: usize) {
        let mut places = [&mut self.starts[..slots], &mut self.slots[..slots]];
        let [firsts, seconds] = &mut places;
        firsts.fill(0);
        seconds.fill(0);
        for [a, b] in pairs.iter().map(|pair| pair.slots()) {
            firsts[a as usize] += 1;
            seconds[b as usize] += 1;
        }
        let mut totals = (0, 0);
        for (first, second) in firsts.iter_mut().zip(seconds.iter_mut()) {
            totals.0 += std::mem::replace(first, totals.0);
            totals.1 += std::mem::replace(second, totals.1);
        }
        scatter::<1>(pairs, spare, seconds);
        scatter::<0>(spare, pairs, firsts);
    }
}

/// Replaces each key by the next place that it has.
///
/// Places are taken a run at a time, and only then written to. A processor may hold back every load until
/// the addresses of all stores before it are known.
#[inline(always)]
fn take_places(keys: &mut [u32], next: &mut [u32]) {
    for key in keys {
        let place = &mut next[*key as usize];
        (*key, *place) = (*place, *place + 1);
    }
}

/// One pass of a counting sort by the first or the second slot.
fn scatter<const SIDE: usize>(from: &[SlotPair], to: &mut [SlotPair], next: &mut [u32]) {
    let mut places = [0; RUN];
    for run in from.chunks(RUN) {
        places.iter_mut().zip(run).for_each(|(key, pair)| *key = pair.slots()[SIDE]);
        take_places(&mut places[..run.len()], next);
        run.iter().zip(&places).for_each(|(&pair, &place)| to[place as usize] = pair);
    }
}

/// The cells of up to a [`RUN`] of boxes.
#[inline(never)]
fn cells_of_run(layout: &GridLayout, run: &[PackedAabb]) -> [u32; RUN] {
    let (mut cells, mut padded) = ([0; RUN], [PackedAabb::EMPTY; 8]);
    let (eights, rest) = run.as_chunks::<8>();
    padded[..rest.len()].copy_from_slice(rest);
    vectorized!(simd => for (cells, eight) in cells.as_chunks_mut().0.iter_mut().zip(eights.iter().chain([&padded])) {
        *cells = cells_of(simd, layout, eight);
    });
    cells
}

#[inline(always)]
fn cells_of<S: Simd>(simd: S, layout: &GridLayout, eight: &[PackedAabb; 8]) -> [u32; 8] {
    let mut rows = [[0.0; 4]; 8];
    for (row, bounds) in rows.iter_mut().zip(eight) {
        *row = bounds.0;
    }
    let [left, low, right, high] = columns(simd, &rows);
    let (cells, is_near) = layout.cells_of(Points8 { x: left, y: low });
    let fits = (left + right).simd_le(layout.largest.x) & (low + high).simd_le(layout.largest.y);
    let (oversized, is_absent) =
        (u32x8::splat(simd, layout.cells), left.simd_eq(f32x8::splat(simd, f32::MIN)));
    is_absent.select(oversized + 1, (is_near & fits).select(cells, oversized)).into()
}
