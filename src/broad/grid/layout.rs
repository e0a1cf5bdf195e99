//! Where a box falls in the uniform grid: a spatial hash that keeps neighbouring cells side by side.
//!
//! Cells are numbered row by row, and the numbers wrap round. So the grid needs no bounds, and clumps that
//! are far apart only share cells, which costs a few failed tests.

use fearless_simd::{f32x4, i32x8, mask32x8, prelude::*, u32x8};
use glam::{IVec2, Vec2};

use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::points8::Points8;

/// The sizes and places of this many boxes stand for all.
const SAMPLES: usize = 32;
/// A box may be this many times as large as any sample, and still widen the cells.
const OVERSIZE: f32 = 2.0;
/// A box may lie up to this many cells from the origin. Its cell coordinates are then right to 1/64.
const REACH: f32 = 65_536.0;
/// Cells are this much larger than the largest box, which covers that error.
const SLACK: f32 = 17.0 / 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridLayout {
    /// No ordinary box is larger.
    pub largest: Vec2,
    /// Negated, as the first two lanes of a [`PackedAabb`] are.
    origin: Vec2,
    cells_per_unit: Vec2,
    /// Odd, so that a column of boxes reaches every cell before it wraps.
    pub columns: u32,
    /// A power of two.
    pub cells: u32,
}

impl GridLayout {
    /// For a power of two of `cells`, at least 64. None if no sample is present.
    pub fn fitted_to(boxes: &[PackedAabb], cells: usize) -> Option<Self> {
        // An odd stride does not fall in step with bodies that were created in turns.
        let stride = (boxes.len() / SAMPLES) | 1;
        let samples = boxes.iter().step_by(stride).filter(|bounds| !bounds.is_empty());
        let (mut sampled, mut spread) = (Vec2::ZERO, PackedAabb::EMPTY);
        for &bounds in samples.clone() {
            (sampled, spread) = (sampled.max(bounds.size()), spread.max(bounds));
        }
        let limit = sampled * OVERSIZE;
        let largest = vectorized!(simd => largest_within(simd, boxes, limit))
            .max(spread.size() / (REACH / 2.0));
        let [left, low, ..] = samples.clone().next()?.0;
        Some(Self {
            largest,
            origin: Vec2::new(left, low),
            cells_per_unit: (largest * SLACK).recip(),
            columns: cells.isqrt() as u32 | 1,
            cells: cells as u32,
        })
    }

    /// The column and row of a negated corner, with a fraction. They are positive within reach.
    #[inline(always)]
    pub fn place(&self, corner: Vec2) -> Vec2 {
        (corner - self.origin) * self.cells_per_unit + REACH
    }

    #[inline(always)]
    pub fn is_within_reach(place: Vec2) -> bool {
        (place.x > 0.0) & (place.x < 2.0 * REACH) & (place.y > 0.0) & (place.y < 2.0 * REACH)
    }

    /// The cells of eight negated corners, and which of them are within reach.
    #[inline(always)]
    pub fn cells_of<S: Simd>(&self, corners: Points8<S>) -> (u32x8<S>, mask32x8<S>) {
        let from_origin = corners - self.origin;
        let x = from_origin.x * self.cells_per_unit.x + REACH;
        let y = from_origin.y * self.cells_per_unit.y + REACH;
        let is_near = x.min(y).simd_gt(0.0) & x.max(y).simd_lt(2.0 * REACH);
        let [column, row]: [u32x8<S>; 2] =
            [x.to_int::<i32x8<S>>().bitcast(), y.to_int::<i32x8<S>>().bitcast()];
        ((row * self.columns + column) & (self.cells - 1), is_near)
    }

    #[inline(always)]
    pub fn cell_at(&self, place: IVec2) -> u32 {
        (place.y as u32).wrapping_mul(self.columns).wrapping_add(place.x as u32) & (self.cells - 1)
    }
}

/// The greatest width and height among the boxes that are no larger than `limit`.
#[inline(always)]
fn largest_within<S: Simd>(simd: S, boxes: &[PackedAabb], limit: Vec2) -> Vec2 {
    let (limit, zero) =
        (f32x4::simd_from(simd, [limit.x, limit.y, 0.0, 0.0]), f32x4::splat(simd, 0.0));
    let mut largest = [zero; 2];
    for two in boxes.chunks(2) {
        for (most, &bounds) in largest.iter_mut().zip([&two[0], &two[two.len() - 1]]) {
            let size = f32x4::simd_from(simd, bounds.depths(bounds).0);
            *most = most.max(size.simd_le(limit).select(size, zero));
        }
    }
    let largest = largest[0].max(largest[1]);
    Vec2::new(largest[0], largest[1])
}
