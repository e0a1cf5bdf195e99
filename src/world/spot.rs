//! Where a body stands: all that moving it, or comparing its box, needs to read.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec2;

use crate::math::pose::Pose;
use crate::math::relation::Relation;
use crate::math::sides::Sides;

/// Yes-or-no facts about a body, and its kind of outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Traits(u32);

impl Traits {
    pub const MIRRORED: Self = Self(1);
    /// The shape is exactly its reach: an unrounded box, perhaps flat, at a whole quarter turn.
    pub const PLAIN: Self = Self(2);
    /// The core is a segment along neither local axis, so not a flat box.
    pub const SLANTED: Self = Self(4);
    /// The shape was given as a circle.
    pub const CIRCLE: Self = Self(8);
    /// The shape was given as a segment.
    pub const SEGMENT: Self = Self(16);
    /// The shape is plain whenever its turn is a whole number of quarters.
    pub const BOXY: Self = Self(32);

    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn has_any(self, traits: Self) -> bool {
        self.0 & traits.0 != 0
    }

    #[inline(always)]
    pub fn with(self, traits: Self, set: bool) -> Self {
        Self(self.0 & !traits.0 | if set { traits.0 } else { 0 })
    }

    #[inline(always)]
    pub fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The bits in a float, to travel through shuffles beside the position.
    #[inline(always)]
    pub fn as_lane(self) -> f32 {
        f32::from_bits(self.0)
    }

    #[inline(always)]
    pub fn slanted_lanes<S: Simd>(lanes: f32x8<S>) -> mask32x8<S> {
        (lanes.bitcast::<u32x8<S>>() & Self::SLANTED.0).simd_eq(Self::SLANTED.0)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Spot {
    /// A box about the position that is sure to hold the turned shape.
    pub reach: Sides,
    pub position: Vec2,
    pub angle: f32,
    pub traits: Traits,
}

impl Spot {
    pub const UNUSED: Self =
        Self { reach: Sides::splat(0.0), position: Vec2::ZERO, angle: 0.0, traits: Traits::NONE };

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        let mirror = self.traits.has_any(Traits::MIRRORED);
        Pose { position: self.position, angle: self.angle, mirror }
    }

    /// The body's box, each side rounded to nearest.
    ///
    /// Rounding keeps order, so where two such boxes are apart or overlap, the real ones do too.
    /// Only sides that come out equal leave a doubt.
    #[inline(always)]
    pub fn bounds(&self) -> Sides {
        self.reach + Sides::at(self.position)
    }

    /// The exact relation of two plain bodies whose [`Spot::bounds`] meet.
    #[inline(always)]
    pub fn relate_flush(&self, other: &Self) -> Relation {
        let depths = self.bounds() + other.bounds().opposite();
        let fine_depths = self.rounding() + other.rounding().opposite();
        let ties = depths.lanes_at_most(0.0);
        if ties & (fine_depths * Sides::splat(-1.0)).lanes_at_most(0.0) != ties {
            Relation::Apart
        } else if ties & fine_depths.lanes_at_most(0.0) != 0 {
            Relation::Touching
        } else {
            Relation::Overlapping
        }
    }

    /// Exactly what [`Spot::bounds`] lost by rounding (Knuth's two-sum).
    #[inline(always)]
    fn rounding(&self) -> Sides {
        let (sum, position) = (self.bounds(), Sides::at(self.position));
        let from_position = sum - self.reach;
        (self.reach - (sum - from_position)) + (position - from_position)
    }
}
