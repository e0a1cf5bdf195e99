//! An AABB packed into one four-lane vector, for code that handles boxes by the thousand.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x4, prelude::*};
use glam::Vec2;

use super::aabb::{Aabb, Aabb8};
use super::simd::baseline::{Baseline, baseline};

/// How far a box reaches to each side: `[-min.x, -min.y, max.x, max.y]`.
///
/// Larger means further out in every lane, so a union is one maximum and a margin is one sum.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub(crate) struct PackedAabb(pub [f32; 4]);

impl PackedAabb {
    /// The same box as [`Aabb::EMPTY`].
    pub const EMPTY: Self = Self::splat(f32::MIN);

    #[inline(always)]
    pub const fn splat(reach: f32) -> Self {
        Self([reach; 4])
    }

    /// The box that holds just this point. Adding it moves another box by `point`.
    #[inline(always)]
    pub fn at(point: Vec2) -> Self {
        Self([point.x, point.y, point.x, point.y]) * Self([-1.0, -1.0, 1.0, 1.0])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] == f32::MIN
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.lanes().max(other.lanes()).into())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.lanes().min(other.lanes()).into())
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.lanes().abs().into())
    }

    #[inline(always)]
    pub fn max_lane(self) -> f32 {
        self.lanes().reduce_max()
    }

    /// The box mirrored through the origin, which puts each side in the lane of the opposite one.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        let [left, low, right, high] = self.0;
        Self([right, high, left, low])
    }

    #[inline(always)]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.0[2] + self.0[0], self.0[3] + self.0[1])
    }

    #[inline(always)]
    pub fn half_perimeter(self) -> f32 {
        self.size().element_sum()
    }

    #[inline(always)]
    pub fn doubled_centre(self) -> Vec2 {
        Vec2::new(self.0[2] - self.0[0], self.0[3] - self.0[1])
    }

    /// Whether `inner` stays clear of all four sides.
    #[inline(always)]
    pub fn surrounds(self, inner: Self) -> bool {
        inner.lanes().simd_lt(self.lanes()).to_bitmask() == 0b1111
    }

    /// How far each side reaches past the side of `other` that faces it. The signs are exact.
    #[inline(always)]
    pub fn depths(self, other: Self) -> Self {
        self + other.opposite()
    }

    /// Whether every lane is zero or more.
    #[inline(always)]
    pub fn is_nowhere_negative(self) -> bool {
        self.lanes().simd_lt(0.0).to_bitmask() == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.depths(other).is_nowhere_negative()
    }

    /// Whether the boxes meet and do not merely touch.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.depths(other).lanes_at_most(0.0) == 0
    }

    /// A bit for each lane that is at most `limit`.
    #[inline(always)]
    pub fn lanes_at_most(self, limit: f32) -> u64 {
        self.lanes().simd_le(limit).to_bitmask()
    }

    /// Pushes every side out by at least one float.
    #[inline(always)]
    pub fn padded(self) -> Self {
        // The least padding moves a side that is near 0. It is large enough that its last bit is
        // not subnormal, which a host might flush to zero.
        const LEAST: f32 = f32::MIN_POSITIVE / f32::EPSILON;
        self + (self.abs() * Self::splat(2.0 * f32::EPSILON)).max(Self::splat(LEAST))
    }

    /// The four sides in a vector register.
    #[inline(always)]
    fn lanes(self) -> f32x4<Baseline> {
        self.0.simd_into(baseline())
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for PackedAabb {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.lanes().$method(other.lanes()).into())
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul);

impl From<Aabb> for PackedAabb {
    #[inline(always)]
    fn from(bounds: Aabb) -> Self {
        Self([-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y])
    }
}

impl From<PackedAabb> for Aabb {
    #[inline(always)]
    fn from(PackedAabb([left, low, right, high]): PackedAabb) -> Self {
        Self { min: Vec2::new(-left, -low), max: Vec2::new(right, high) }
    }
}

impl Aabb8 {
    /// Eight boxes side by side, and their union.
    #[inline(always)]
    pub fn gather<S: Simd>(
        simd: S,
        mut lane: impl FnMut(usize) -> PackedAabb,
    ) -> (Self, PackedAabb) {
        let (mut rows, mut union) = ([[0.0; 4]; 8], PackedAabb::EMPTY);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = lane(index).0;
            union = union.max(PackedAabb(*row));
        }
        let [left, low, right, high] = columns(simd, &rows);
        let (min_x, min_y) = ((-left).into(), (-low).into());
        (Self { min_x, min_y, max_x: right.into(), max_y: high.into() }, union)
    }

    /// The union of the lanes.
    #[inline(always)]
    pub fn union(&self) -> PackedAabb {
        self.union_below(&[f32::MAX; 8])
    }

    /// The union of all lanes but one.
    #[inline(always)]
    pub fn union_without(&self, lane: usize) -> PackedAabb {
        // Masking is quicker than emptying the lane: a wide load stalls behind a narrow store.
        self.union_below(&LEAVE_OUT[8 - lane..][..8])
    }

    /// The union of the lanes, with each lane's sides limited to its entry in `caps`.
    #[inline(always)]
    fn union_below(&self, caps: &[f32]) -> PackedAabb {
        let reach = |values: &[f32; 8], sign: f32| {
            let half = |at: usize| {
                let load = |from: &[f32]| f32x4::from_slice(baseline(), &from[at..at + 4]);
                (load(values) * sign).min(load(caps))
            };
            half(0).max(half(4))
        };
        let fold = |a: f32x4<Baseline>, b| a.unzip_low(b).max(a.unzip_high(b));
        let mins = fold(reach(&self.min_x, -1.0), reach(&self.min_y, -1.0));
        let maxes = fold(reach(&self.max_x, 1.0), reach(&self.max_y, 1.0));
        PackedAabb(fold(mins, maxes).into())
    }
}

/// A sliding mask for [`Aabb8::union_without`]. The eight values from `8 - lane` on make that lane
/// empty and leave the others unchanged.
static LEAVE_OUT: [f32; 16] = {
    let mut caps = [f32::MAX; 16];
    caps[8] = f32::MIN;
    caps
};

/// Turns eight rows of four numbers into four vectors of eight.
#[inline(always)]
pub(crate) fn columns<S: Simd>(simd: S, rows: &[[f32; 4]; 8]) -> [fearless_simd::f32x8<S>; 4] {
    let (halves, _) = rows.as_flattened().as_chunks::<16>();
    let low = simd.load_four_interleaved_f32x4(&halves[0]);
    let high = simd.load_four_interleaved_f32x4(&halves[1]);
    [
        low[0].combine(high[0]),
        low[1].combine(high[1]),
        low[2].combine(high[2]),
        low[3].combine(high[3]),
    ]
}
