//! Orders boxes along a Hilbert curve, so that neighbours in the list are neighbours in space.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::Vec2;

use super::node::Lane;
use crate::broad::layer_filter::LayerFilter;
use crate::broad::radix_sort::radix_sort;
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::vectorized;
use crate::math::sort::Introsort;

/// Boxes that share a cell are sorted again on a finer grid of their own: always if they are twice
/// this many, and sometimes if they are fewer.
const CROWD: usize = 7;

/// The inputs and the scratch of a sort, all indexed by slot.
pub(super) struct HilbertSort<'a> {
    pub boxes: &'a [PackedAabb],
    /// Boxes that all share a point are sorted by these first, since nothing else can part them.
    pub filters: Option<&'a [LayerFilter]>,
    /// Scratch for the number of each slot's cell. It borrows the tree's `lanes`, which the build
    /// fills in afterwards.
    pub cells: &'a mut [Lane],
}

impl HilbertSort<'_> {
    /// Sorts `slots`. `spare` is scratch of the same length.
    ///
    /// The grid is only as fine as evenly spread boxes need, which keeps the sort short. Clumps and
    /// far outliers are left to the recursion, each level of which zooms in at least eightfold.
    pub fn sort(&mut self, slots: &mut [u32], spare: &mut [u32]) {
        if slots.len() <= 8 {
            return;
        }
        if let Some(filters) = self.filters.filter(|_| self.share_a_point(slots)) {
            let mut unfiltered =
                HilbertSort { boxes: self.boxes, filters: None, cells: self.cells };
            slots.introsort_by_key(|&slot| filters[slot as usize]);
            for alike in slots.chunk_by_mut(|&a, &b| filters[a as usize] == filters[b as usize]) {
                unfiltered.sort(alike, &mut spare[..alike.len()]);
            }
            return;
        }
        let Some(bits) = self.number_cells(slots) else { return };
        let cells = &*self.cells;
        radix_sort(slots, spare, bits, |slot| cells[slot as usize].0.into());

        let (mut sorted, mut next) = (0, 0);
        while next + CROWD < slots.len() {
            let cell = self.cells[slots[next] as usize];
            let shares_cell = |slot: &&u32| self.cells[**slot as usize] == cell;
            if !shares_cell(&&slots[next + CROWD]) {
                next += CROWD;
                continue;
            }
            let start = next - slots[sorted..next].iter().rev().take_while(shares_cell).count();
            next += slots[next..].iter().take_while(shares_cell).count();
            self.sort(&mut slots[start..next], &mut spare[start..next]);
            sorted = next;
        }
    }

    fn share_a_point(&self, slots: &[u32]) -> bool {
        let mut shared = PackedAabb::splat(f32::MAX);
        slots.iter().all(|&slot| {
            shared = shared.min(self.boxes[slot as usize]);
            shared.meets(shared)
        })
    }

    /// Writes each slot's position along the curve to `cells`. Returns the number of bits in a
    /// position, or `None` if the centres are too near each other to be told apart.
    fn number_cells(&mut self, slots: &[u32]) -> Option<u32> {
        let (boxes, cells) = (self.boxes, &mut *self.cells);
        let span = slots.iter().fold(PackedAabb::EMPTY, |span, &slot| {
            let bounds = boxes[slot as usize];
            span.max(bounds - bounds.opposite())
        });
        let corner = -Vec2::new(span.0[0], span.0[1]);
        let scale = Some(65_535.0 / span.size().max_element()).filter(|scale| scale.is_finite())?;
        let levels = slots.len().ilog2() / 2 + 2;
        vectorized!(simd => for eight in slots.chunks(8) {
            let (mut x, mut y) = ([0.0; 8], [0.0; 8]);
            for (lane, &slot) in eight.iter().enumerate() {
                (x[lane], y[lane]) = boxes[slot as usize].doubled_centre().into();
            }
            let x = (f32x8::simd_from(simd, x) - corner.x) * scale;
            let y = (f32x8::simd_from(simd, y) - corner.y) * scale;
            let numbers: [i32; 8] = distance_along_curve(simd, x.to_int(), y.to_int(), levels).into();
            for (&slot, number) in eight.iter().zip(numbers) {
                cells[slot as usize] = Lane(number as u32);
            }
        });
        Some(2 * levels)
    }
}

/// The number of the cell that holds each point, from the top `levels` of its 16 bits.
#[inline(always)]
fn distance_along_curve<S: Simd>(simd: S, x: i32x8<S>, y: i32x8<S>, levels: u32) -> i32x8<S> {
    let (mut x, mut y, mut distance) = (x << 16, y << 16, i32x8::splat(simd, 0));
    for _ in 0..levels {
        let (right, upper) = (x >> 31, y >> 31);
        distance = (distance << 2) | ((right & 3) ^ (upper & 1));
        // The curve in a lower quadrant is the whole one mirrored about a diagonal.
        let mirror = (x ^ y ^ right) & !upper;
        (x, y) = ((x ^ mirror) << 1, (y ^ mirror) << 1);
    }
    distance
}
