//! An AABB in `f64`, relative to a query's origin. Queries that measure use it to cull edges.

use glam::DVec2;

use super::aabb::Aabb;
use super::measure::ray_box_entry;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AabbF64 {
    pub min: DVec2,
    pub max: DVec2,
}

impl From<Aabb> for AabbF64 {
    #[inline]
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self { min: min.as_dvec2(), max: max.as_dvec2() }
    }
}

impl AabbF64 {
    /// The box of one point.
    #[inline(always)]
    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    /// The box with these two opposite corners, in any order.
    #[inline(always)]
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// If the boxes do not meet, `min` exceeds `max` on some axis.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline(always)]
    pub fn contains(&self, inner: &Self) -> bool {
        (self.min.cmple(inner.min) & inner.max.cmple(self.max)).all()
    }

    #[inline(always)]
    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// The largest magnitude of a coordinate in the box.
    #[inline(always)]
    pub fn magnitude(&self) -> f64 {
        self.max.max(-self.min).max_element()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// All that the box covers while it moves by `motion`.
    #[inline]
    pub fn swept(self, motion: DVec2) -> Self {
        self.union(Self { min: self.min + motion, max: self.max + motion })
    }

    /// The half perimeter.
    #[inline]
    pub fn size(&self) -> f64 {
        (self.max - self.min).element_sum()
    }

    /// The distance between two boxes; 0 if they meet.
    #[inline]
    pub fn gap(&self, other: &Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(DVec2::ZERO).length()
    }

    /// The share of `motion`, from 0 on, after which this box first meets `other`; infinite if never.
    #[inline]
    pub fn time_to_meet(&self, other: &Self, motion: DVec2) -> f64 {
        ray_box_entry(motion, [other.min - self.max, other.max - self.min], 0.0)
    }
}
