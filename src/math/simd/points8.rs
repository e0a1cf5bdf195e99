//! Eight points or vectors in SIMD registers, in structure-of-arrays form.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use crate::math::aabb::Aabb8;
use crate::math::pose::Placement;

#[derive(Clone, Copy)]
pub(crate) struct Points8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Points8<S> {
    #[inline(always)]
    pub fn load(simd: S, x: &[f32], y: &[f32]) -> Self {
        Self { x: f32x8::from_slice(simd, x), y: f32x8::from_slice(simd, y) }
    }

    #[inline(always)]
    pub fn splat(simd: S, point: Vec2) -> Self {
        Self { x: f32x8::splat(simd, point.x), y: f32x8::splat(simd, point.y) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn turned(self, x_axis: Vec2, y_axis: Vec2) -> Self {
        Self { x: self.x * x_axis.x + self.y * y_axis.x, y: self.x * x_axis.y + self.y * y_axis.y }
    }

    #[inline(always)]
    pub fn placed(self, by: &Placement) -> Self {
        let turned = self.turned(by.x_axis, by.y_axis);
        Self { x: turned.x + by.position.x, y: turned.y + by.position.y }
    }

    /// Each point turned by the angle of the unit vector in its lane of `axis`.
    #[inline(always)]
    pub fn turned_by(self, axis: Self) -> Self {
        Self { x: axis.x * self.x - axis.y * self.y, y: axis.y * self.x + axis.x * self.y }
    }

    /// Undoes [`Points8::turned_by`]: the coordinates along each `axis` and across it.
    #[inline(always)]
    pub fn along(self, axis: Self) -> Self {
        Self { x: axis.x * self.x + axis.y * self.y, y: axis.x * self.y - axis.y * self.x }
    }

    /// Each vector times the factor in its lane.
    #[inline(always)]
    pub fn times(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// Each vector turned by a quarter, from +x toward +y.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    /// The nearest point of the box about the origin that has the half-size `half`.
    #[inline(always)]
    pub fn clamped(self, half: Self) -> Self {
        Self { x: self.x.min(half.x).max(-half.x), y: self.y.min(half.y).max(-half.y) }
    }

    /// The squared length once negative coordinates are set to zero. For a point's gaps from a box on
    /// the two axes, that is its squared distance from the box.
    #[inline(always)]
    pub fn positive_length_squared(self) -> f32x8<S> {
        let positive = Self { x: self.x.max(0.0), y: self.y.max(0.0) };
        positive.dot(positive)
    }

    /// The sum of the coordinates' magnitudes.
    #[inline(always)]
    pub fn size(self) -> f32x8<S> {
        self.x.abs() + self.y.abs()
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> f32x8<S> {
        self.x * other.y - self.y * other.x
    }

    /// The cross product, with a fused multiply-add where the machine has one. Its rounding differs
    /// between machines, so it may only be compared with an error bound.
    #[inline(always)]
    pub fn fused_cross(self, other: Self) -> f32x8<S> {
        self.x.mul_sub(other.y, self.y * other.x)
    }

    /// The AABB of each segment from a point of `self` to that of `other`.
    #[inline(always)]
    pub fn boxes_to(self, other: Self) -> Aabb8 {
        Self::boxes(self.lesser(other), self.greater(other))
    }

    #[inline(always)]
    pub fn padded_boxes_to(self, other: Self, pad: f32x8<S>) -> Aabb8 {
        let pad = Self { x: pad, y: pad };
        Self::boxes(self.lesser(other) - pad, self.greater(other) + pad)
    }

    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y) }
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y) }
    }

    #[inline(always)]
    fn boxes(min: Self, max: Self) -> Aabb8 {
        Aabb8 { min_x: min.x.into(), min_y: min.y.into(), max_x: max.x.into(), max_y: max.y.into() }
    }
}

impl Aabb8 {
    /// The centres and the half-sizes of the boxes. An unused lane has negative half-sizes.
    #[inline(always)]
    pub fn middles_and_halves<S: Simd>(&self, simd: S) -> [Points8<S>; 2] {
        let min = Points8::load(simd, &self.min_x, &self.min_y) * 0.5;
        let max = Points8::load(simd, &self.max_x, &self.max_y) * 0.5;
        [min + max, max - min]
    }

    /// The boxes round these boxes once they are placed, widened by `pad`. Unused lanes stay empty.
    #[inline(always)]
    pub fn placed<S: Simd>(&self, simd: S, by: &Placement, pad: f32x8<S>) -> Self {
        let [middles, halves] = self.middles_and_halves(simd);
        let middles = middles.placed(by);
        let halves = halves.turned(by.x_axis.abs(), by.y_axis.abs()) + Points8 { x: pad, y: pad };
        Points8::boxes(middles - halves, middles + halves)
    }
}

impl<S: Simd> Add for Points8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Neg for Points8<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<S: Simd> Sub for Points8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Sub<Vec2> for Points8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, point: Vec2) -> Self {
        Self { x: self.x - point.x, y: self.y - point.y }
    }
}

impl<S: Simd> Mul<f32> for Points8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
