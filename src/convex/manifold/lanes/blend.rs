//! Choices without a branch, made separately in each of eight lanes.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use crate::math::simd::points8::Points8;

/// A choice between two values, lane by lane.
pub(super) trait Blend<S: Simd>: Copy {
    /// `other` where `mask` is set, and `self` elsewhere.
    fn or_if(self, mask: mask32x8<S>, other: Self) -> Self;
}

macro_rules! blend_vectors {
    ($($name:ident)*) => {$(
        impl<S: Simd> Blend<S> for $name<S> {
            #[inline(always)]
            fn or_if(self, mask: mask32x8<S>, other: Self) -> Self {
                mask.select(other, self)
            }
        }
    )*};
}
blend_vectors!(f32x8 u32x8);

/// Implements [`Blend`] for a struct, field by field.
macro_rules! blend_fields {
    ($name:ident: $($field:ident),+) => {
        impl<S: Simd> Blend<S> for $name<S> {
            #[inline(always)]
            fn or_if(self, mask: mask32x8<S>, other: Self) -> Self {
                Self { $($field: self.$field.or_if(mask, other.$field)),+ }
            }
        }
    };
}
pub(super) use blend_fields;

blend_fields!(Points8: x, y);

/// The lesser of each lane. Unlike `min`, it chooses between 0 and -0 alike on every machine.
#[inline(always)]
pub(super) fn at_most<S: Simd>(value: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    value.simd_lt(other).select(value, other)
}

/// The greater of each lane, likewise.
#[inline(always)]
pub(super) fn at_least<S: Simd>(value: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    value.simd_gt(other).select(value, other)
}
