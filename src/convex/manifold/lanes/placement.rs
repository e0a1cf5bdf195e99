//! Eight rigid placements in SIMD lanes, with the arithmetic of [`Placement`](crate::math::pose::Placement).

use fearless_simd::{mask32x8, prelude::*};

use super::blend::{Blend, blend_fields};
use crate::math::simd::points8::Points8;

#[derive(Clone, Copy)]
pub(super) struct Placement8<S: Simd> {
    pub x_axis: Points8<S>,
    pub y_axis: Points8<S>,
    pub position: Points8<S>,
}

blend_fields!(Placement8: x_axis, y_axis, position);

impl<S: Simd> Placement8<S> {
    #[inline(always)]
    pub fn turn(&self, vector: Points8<S>) -> Points8<S> {
        self.x_axis.times(vector.x) + self.y_axis.times(vector.y)
    }

    #[inline(always)]
    pub fn turn_back(&self, vector: Points8<S>) -> Points8<S> {
        Points8 { x: self.x_axis.dot(vector), y: self.y_axis.dot(vector) }
    }

    #[inline(always)]
    pub fn apply(&self, point: Points8<S>) -> Points8<S> {
        self.turn(point) + self.position
    }

    #[inline(always)]
    pub fn seen_from(&self, viewer: &Self) -> Self {
        Self {
            x_axis: viewer.turn_back(self.x_axis),
            y_axis: viewer.turn_back(self.y_axis),
            position: viewer.turn_back(self.position - viewer.position),
        }
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> mask32x8<S> {
        self.x_axis.cross(self.y_axis).simd_lt(0.0)
    }
}
