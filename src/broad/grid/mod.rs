//! All overlapping pairs by a uniform grid, for boxes of about one size that have nearly all moved.
//!
//! The cells are tall and narrow, and a row of them is a *band*. A box has an *entry* in each of the one or two
//! bands that it reaches. A counting sort puts the entries in the order of their cells, and so nearly in order
//! along each band, ready for a sweep and prune. A few boxes may be *oversized*: they have no cell, and are
//! tested against all the cells that they cover.

pub(super) mod counting;
pub(super) mod layout;
mod oversized;
mod search;
#[cfg(test)]
mod tests;

use fearless_simd::{i32x8, prelude::*, u32x8};

use self::counting::{for_keys, sort_pairs_into, sum_up, take_places};
use self::layout::{GridLayout, MOST_COLUMNS};
use super::proxies::Proxies;
use super::slot_pair::SlotPair;
use super::slots::lengthen;
use crate::error::{Result, sum_heap_bytes};
use crate::math::packed_aabb::{PackedAabb, columns};
use crate::math::simd::compress::chosen_first;
use crate::math::simd::dispatch::vectorized;

/// With fewer boxes than this, the tree is as quick.
const LEAST_BOXES: usize = 256;
/// If an entry shares its cell with more than this many on average, the tree is quicker.
const MOST_CROWDING: f32 = 10.0;
/// The oversized boxes may take this many tests for each box in all.
const OVERSIZED_TESTS: usize = 12;
/// Marks the entry of a slot in the second of its bands.
const SECOND: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(super) struct UniformGrid {
    layout: GridLayout,
    /// In the order of their cells. After the last cell come the oversized slots, and then the absent ones.
    entries: Vec<u32>,
    /// Where each cell starts in `entries`.
    starts: Vec<u32>,
    /// Scratch: the cell of each slot, and then of each of `seconds`.
    cells: Vec<u32>,
    /// Scratch: the second entries.
    seconds: Vec<u32>,
}

sum_heap_bytes!(UniformGrid: entries, starts, cells, seconds);

impl UniformGrid {
    /// Whether a world is large enough for the grid, and not mostly absent.
    pub fn may_serve(proxies: &Proxies) -> bool {
        proxies.count >= LEAST_BOXES.max(proxies.boxes.len() / 4)
    }

    /// Makes room for so many slots, and for whole vectors at the end of each list.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.cells, 2 * slots + 16, 0)?;
        lengthen(&mut self.seconds, slots + 16, 0)?;
        lengthen(&mut self.entries, 2 * slots + 16, 0)?;
        lengthen(&mut self.starts, slots.next_power_of_two() + 16, 0)
    }

    /// Whether it has been given memory. A world that never moves much gives it none.
    pub fn is_in_use(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Sorts the boxes, for which there must be room. False if they do not suit a grid.
    pub fn build(&mut self, proxies: &Proxies) -> bool {
        let (boxes, cell_count) = (&proxies.boxes[..], proxies.count.next_power_of_two());
        let Some(layout) = GridLayout::fitted_to(boxes, cell_count) else { return false };
        self.layout = layout;
        let seconds = vectorized!(simd => self.find_cells(simd, boxes));
        let firsts = boxes.len().next_multiple_of(8);
        let (cells, starts) =
            (&mut self.cells[..firsts + seconds], &mut self.starts[..cell_count + 3]);
        // Each count goes one place on. Taking the places then leaves the start of each cell at its own.
        starts.fill(0);
        for_keys(cells, |_, cell| starts[cell as usize + 1] += 1);
        let (oversized, absent) = (starts[cell_count + 1], starts[cell_count + 2]);
        if sum_up(&mut starts[1..=cell_count]) > MOST_CROWDING * (proxies.count + seconds) as f32 {
            return false;
        }
        starts[cell_count + 2] = cells.len() as u32 - absent;
        starts[cell_count + 1] = starts[cell_count + 2] - oversized;
        take_places(cells, &mut starts[1..]);
        let entries = &mut self.entries[..];
        for_keys(&cells[..firsts], |slot, place| entries[place as usize] = slot as u32);
        for_keys(&cells[firsts..], |index, place| entries[place as usize] = self.seconds[index]);
        self.oversized_tests_fit(boxes, OVERSIZED_TESTS * proxies.count)
    }

    /// Fills `cells` and `seconds`, and returns the number of second entries.
    #[inline(always)]
    fn find_cells<S: Simd>(&mut self, simd: S, boxes: &[PackedAabb]) -> usize {
        let (layout, (eights, rest)) = (self.layout, boxes.as_chunks::<8>());
        let last = (!rest.is_empty())
            .then(|| std::array::from_fn(|lane| *rest.get(lane).unwrap_or(&PackedAabb::EMPTY)));
        let (firsts, seconds) = self.cells.split_at_mut(boxes.len().next_multiple_of(8));
        let (mut entries, mut count) =
            (u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) | SECOND, 0);
        for (out, eight) in firsts.as_chunks_mut().0.iter_mut().zip(eights.iter().chain(&last)) {
            let mut rows = [[0.0; 4]; 8];
            for (row, bounds) in rows.iter_mut().zip(eight) {
                *row = bounds.0;
            }
            let [left, low, right, high] = columns(simd, &rows);
            let (column, band) = (layout.places(0, -left), layout.places(1, -low));
            let (width, height) = (layout.places(0, right) - column, layout.places(1, high) - band);
            let first = layout.cells_at(column, band);
            let second = (first + layout.stride) & (layout.cells - 1);
            // A sweep does not wrap round, so a box that would is oversized too.
            let is_absent = left.simd_eq(f32::MIN);
            let fits = width.simd_le(MOST_COLUMNS)
                & height.simd_le(1)
                & (first.max(second) + width).simd_lt(layout.cells);
            let oversized = i32x8::splat(simd, layout.cells);
            let cells = is_absent.select(oversized + 1, fits.select(first, oversized));
            *out = cells.bitcast::<u32x8<S>>().into();
            let has_second = fits & height.simd_eq(1) & !is_absent;
            chosen_first(second.bitcast(), has_second).store_slice(&mut seconds[count..count + 8]);
            chosen_first(entries, has_second).store_slice(&mut self.seconds[count..count + 8]);
            count += has_second.to_bitmask().count_ones() as usize;
            entries += 8;
        }
        count
    }

    /// Sorts pairs of slots below `slots` into `out`, which is as long. This ends its use as a grid.
    pub fn sort_pairs(&mut self, pairs: &[SlotPair], out: &mut [SlotPair], slots: usize) {
        sort_pairs_into(pairs, out, 0, &mut self.starts[..=slots.next_multiple_of(8)]);
    }
}
