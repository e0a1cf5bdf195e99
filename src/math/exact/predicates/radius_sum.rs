//! A sum of radii that is compared with distances without being rounded.

use crate::math::exact::number::Number;

/// A length that is the sum of two radii and a margin, kept apart so that the sum is not rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RadiusSum(pub [f32; 3]);

impl RadiusSum {
    #[inline]
    pub fn is_zero(self) -> bool {
        self.0 == [0.0; 3]
    }

    /// The same two radii with this margin, which replaces any earlier one.
    #[inline]
    pub fn plus(self, margin: f32) -> Self {
        Self([self.0[0], self.0[1], margin])
    }

    /// The sum, rounded to `f64`.
    #[inline]
    pub fn wide(self) -> f64 {
        self.0.into_iter().map(f64::from).sum()
    }

    #[inline]
    pub fn exactly<N: Number>(self) -> N {
        N::of(self.0[0]) + N::of(self.0[1]) + N::of(self.0[2])
    }
}
