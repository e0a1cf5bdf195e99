//! Axis-aligned bounding boxes (AABBs) in `f32`, one at a time and eight side by side.
//!
//! Boxes are closed, so two that touch meet.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Meets no finite box, and leaves a union unchanged.
    pub const EMPTY: Self = Self { min: Vec2::MAX, max: Vec2::MIN };

    /// Meets every box but an empty one.
    pub const EVERYTHING: Self =
        Self { min: Vec2::splat(f32::MIN / 2.0), max: Vec2::splat(f32::MAX / 2.0) };

    /// The box with these two opposite corners, in any order.
    #[inline]
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box of one point.
    #[inline(always)]
    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub fn of_points(points: impl Iterator<Item = Vec2>) -> Self {
        points.map(Self::at).fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn contains(self, inner: Self) -> bool {
        (self.min.cmple(inner.min) & inner.max.cmple(self.max)).all()
    }

    #[inline(always)]
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Width plus height.
    #[inline]
    pub fn size(self) -> f32 {
        (self.max - self.min).element_sum()
    }

    /// The largest magnitude of a coordinate in the box.
    #[inline]
    pub fn magnitude(self) -> f32 {
        self.max.max(-self.min).max_element()
    }
}

/// Eight boxes in structure-of-arrays form. Unused lanes hold [`Aabb::EMPTY`].
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Aabb8 {
    pub min_x: [f32; 8],
    pub min_y: [f32; 8],
    pub max_x: [f32; 8],
    pub max_y: [f32; 8],
}

impl Aabb8 {
    pub const EMPTY: Self = Self {
        min_x: [f32::MAX; 8],
        min_y: [f32::MAX; 8],
        max_x: [f32::MIN; 8],
        max_y: [f32::MIN; 8],
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb {
        Aabb {
            min: Vec2::new(self.min_x[lane], self.min_y[lane]),
            max: Vec2::new(self.max_x[lane], self.max_y[lane]),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: Aabb) {
        self.min_x[lane] = bounds.min.x;
        self.min_y[lane] = bounds.min.y;
        self.max_x[lane] = bounds.max.x;
        self.max_y[lane] = bounds.max.y;
    }

    /// A bit for each lane that meets `bounds`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, bounds: Aabb) -> u64 {
        self.meets(simd, bounds).to_bitmask()
    }

    #[inline(always)]
    pub fn meets<S: Simd>(&self, simd: S, bounds: Aabb) -> mask32x8<S> {
        let lanes = |values: [f32; 8]| f32x8::simd_from(simd, values);
        lanes(self.min_x).simd_le(bounds.max.x)
            & lanes(self.min_y).simd_le(bounds.max.y)
            & lanes(self.max_x).simd_ge(bounds.min.x)
            & lanes(self.max_y).simd_ge(bounds.min.y)
    }
}
