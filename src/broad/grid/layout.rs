//! Where a box falls in the grid: a spatial hash that keeps the cells of a band side by side.
//!
//! Cell numbers wrap round, and each band starts a golden ratio of the way on from the one before. So the grid
//! needs no bounds, and fills evenly whatever the shape of the crowd. Boxes that are far apart may share a
//! cell, which costs a few failed tests.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::Vec2;

use crate::math::packed_aabb::PackedAabb;
use crate::math::sort::Introsort;

/// The sizes of about this many boxes stand for all.
const SAMPLES: usize = 32;
/// A band is this many times as high as a large box, and such a box is this many columns wide.
const STRETCH: f32 = 3.0;
/// A box whose last column is more than this many after its first is oversized.
pub(super) const MOST_COLUMNS: i32 = 9;
/// Columns and bands end this far from the origin. The last ones hold all that lies beyond.
const REACH: f32 = (1 << 28) as f32;
/// A box counts as at least this large, so that a crowd of points has a finite scale.
const LEAST_SIZE: f32 = 1e-30;
/// The inverse of the golden ratio, whose multiples spread most evenly round a circle.
const GOLDEN_SHARE: f32 = 0.618_034;

fn samples(boxes: &[PackedAabb]) -> impl Iterator<Item = &PackedAabb> {
    // An odd stride does not fall in step with bodies that were created in turns.
    boxes.iter().step_by((boxes.len() / SAMPLES) | 1).filter(|it| !it.is_empty()).take(2 * SAMPLES)
}

/// A width and a height that few of the boxes exceed, by a sample. None if no sample is present.
pub(crate) fn large_size(boxes: &[PackedAabb]) -> Option<Vec2> {
    let large = |axis: usize| {
        // Positive floats are ordered as their bits are.
        let sizes = samples(boxes).map(|it| it.size()[axis].max(LEAST_SIZE).to_bits().into());
        let mut sizes: ArrayVec<u64, { 2 * SAMPLES }> = sizes.collect();
        sizes.introsort();
        // A wall or two among the samples should not set the size.
        Some(f32::from_bits(*sizes.iter().rev().nth(sizes.len() / 12)? as u32))
    };
    Some(Vec2::new(large(0)?, large(1)?))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridLayout {
    origin: Vec2,
    /// Columns and bands for each unit of length.
    scale: Vec2,
    /// From a cell to the one of the next band.
    pub stride: i32,
    /// A power of two.
    pub cells: i32,
}

impl GridLayout {
    /// For a power of two of `cells`. None if no sample is present.
    pub fn fitted_to(boxes: &[PackedAabb], cells: usize) -> Option<Self> {
        let (large, [left, low, ..]) = (large_size(boxes)?, samples(boxes).next()?.0);
        Some(Self {
            origin: -Vec2::new(left, low),
            scale: Vec2::new(STRETCH / large.x, 1.0 / (STRETCH * large.y)),
            stride: (cells as f32 * GOLDEN_SHARE) as i32 | 1,
            cells: cells as i32,
        })
    }

    /// The columns (`axis` 0) or the bands of eight coordinates. Every step keeps order, so boxes that meet
    /// share a column and a band however it rounds.
    #[inline(always)]
    pub fn places<S: Simd>(&self, axis: usize, coordinates: f32x8<S>) -> i32x8<S> {
        ((coordinates - self.origin[axis]) * self.scale[axis]).max(-REACH).min(REACH).to_int()
    }

    /// One of [`GridLayout::places`].
    #[inline(always)]
    pub fn place(&self, axis: usize, coordinate: f32) -> i32 {
        ((coordinate - self.origin[axis]) * self.scale[axis]).clamp(-REACH, REACH) as i32
    }

    #[inline(always)]
    pub fn cells_at<S: Simd>(&self, columns: i32x8<S>, bands: i32x8<S>) -> i32x8<S> {
        (bands * self.stride + columns) & (self.cells - 1)
    }

    #[inline(always)]
    pub fn cell_at(&self, column: i32, band: i32) -> i32 {
        band.wrapping_mul(self.stride).wrapping_add(column) & (self.cells - 1)
    }
}
