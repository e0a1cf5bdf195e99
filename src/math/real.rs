//! Helpers for floats: a trait for code that is generic over `f32` and `f64`, and comparisons that are
//! cheaper than the standard ones.

use std::ops::{Add, Div, Mul, Sub};

use glam::Vec2;

/// `f32` or `f64`.
pub(crate) trait Real:
    Copy
    + PartialOrd
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// The greater of the two. It is one instruction, unlike `max`, which also handles NaN.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// The lesser of the two, in one instruction.
    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}
impl Real for f32 {}
impl Real for f64 {}

/// The bits of x, and above them those of y. Two points compare in one instruction, and -0 differs from 0.
#[inline(always)]
pub(crate) fn point_bits(point: Vec2) -> u64 {
    u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32
}
