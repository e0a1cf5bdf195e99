//! The result of an overlap test: apart, touching or overlapping.

use std::cmp::Ordering;

/// How two shapes stand to each other. No rounding and no argument order ever changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Relation {
    /// They share no point.
    Apart = 0,
    /// They share a point, but do not overlap.
    Touching = 1,
    /// A point of one is strictly inside the other, their interiors meet, or two zero-width edges
    /// cross. With any radius: the unrounded shapes are nearer than the sum of the radii.
    Overlapping = 2,
}

impl Relation {
    /// The relation of shapes whose signed gap compares with zero like this.
    #[inline]
    pub(crate) fn of_gap(gap: Ordering) -> Self {
        match gap {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }
}
