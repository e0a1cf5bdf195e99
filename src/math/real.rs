//! What code that is generic over `f32` and `f64` needs, and a cheaper minimum and maximum.

use std::ops::{Add, Div, Mul, Sub};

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
