//! A body's pose and AABB in 32 bytes: all that a move or an AABB test needs to read.

use glam::Vec2;

use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::Pose;
use crate::math::real::point_bits;
use crate::math::relation::Relation;

/// Yes-or-no facts about a body, and its kind of outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct Traits(u8);

impl Traits {
    /// The shape was given as a scaled geometry.
    pub const SCALED: Self = Self(1);
    /// The shape is an AABB, and equals [`BodyState::reach`]: an unrounded box, perhaps flat, at a whole quarter turn.
    pub const AABB: Self = Self(2);
    /// The core is a segment along neither local axis, so not a flat box.
    pub const SLANTED: Self = Self(4);
    /// The shape was given as a circle.
    pub const CIRCLE: Self = Self(8);
    /// The shape was given as a segment.
    pub const SEGMENT: Self = Self(16);
    /// The shape is an AABB whenever its turn is a whole number of quarters.
    pub const BOXY: Self = Self(32);

    /// [`BodyFlags::one_way`](crate::BodyFlags::one_way).
    pub const ONE_WAY: Self = Self(64);
    /// [`BodyFlags::fast`](crate::BodyFlags::fast).
    pub const FAST: Self = Self(128);

    /// The traits that the caller sets, which outlast a change of shape.
    pub const FLAGS: Self = Self(Self::ONE_WAY.0 | Self::FAST.0);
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
}

/// How well a body's AABB, [`BodyState::bounds`], fits its shape. A better fit has all the bits of a
/// worse one, so a bitwise and gives the worse of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::world) struct BoxFit(u8);

impl BoxFit {
    /// The AABB only contains the shape.
    pub const ROUGH: Self = Self(0);
    /// The AABB is the shape, but for rounding.
    pub const ROUNDED: Self = Self(4);
    /// The AABB is the shape.
    pub const EXACT: Self = Self(Self::ROUNDED.0 | 2);
    /// The shape is the disc within the AABB, but for rounding. This bit stands beside the others.
    pub const DISC: Self = Self(1);
    /// The fit of a slot without a body, which lowers no other.
    pub const ANY: Self = Self(Self::EXACT.0 | Self::DISC.0);

    /// The fit that a body with these traits has at every position.
    #[inline(always)]
    pub fn of(traits: Traits) -> Self {
        if traits.has_any(Traits::AABB) { Self::ROUNDED } else { Self::ROUGH }
    }

    #[inline(always)]
    pub fn is_disc(self) -> bool {
        self.0 & Self::DISC.0 != 0
    }

    /// This fit, of a disc if `other` is.
    #[inline(always)]
    pub fn with_disc_of(self, other: Self) -> Self {
        Self(self.0 | other.0 & Self::DISC.0)
    }

    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The part of a body that is read most often.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(in crate::world) struct BodyState {
    /// An AABB, relative to the position, that is sure to hold the turned shape.
    pub reach: PackedAabb,
    pub position: Vec2,
    pub angle: f32,
    pub mirror: bool,
    pub traits: Traits,
    /// The round of pairs in which the body last changed. A wrapped count only repeats some work.
    pub changed_in: u16,
}

impl BodyState {
    /// A point, which is an AABB, so that a slot without a body lowers no [`BoxFit`].
    pub const UNUSED: Self = Self {
        reach: PackedAabb::splat(0.0),
        position: Vec2::ZERO,
        angle: 0.0,
        mirror: false,
        traits: Traits::AABB,
        changed_in: 0,
    };

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, angle: self.angle, mirror: self.mirror }
    }

    /// Whether the angle, bit for bit, and the mirroring, as 0 or 1, are these.
    #[inline(always)]
    pub fn is_oriented(&self, angle: f32, mirror: u8) -> bool {
        self.angle.to_bits() == angle.to_bits() && u8::from(self.mirror) == mirror
    }

    /// Whether the position is this one, bit for bit.
    #[inline(always)]
    pub fn is_at(&self, position: Vec2) -> bool {
        point_bits(self.position) == point_bits(position)
    }

    /// The body's box, each side rounded to nearest.
    ///
    /// Rounding keeps order, so where two such boxes are apart or overlap, the real ones do too.
    /// Only sides that come out equal need a closer test.
    #[inline(always)]
    pub fn bounds(&self) -> PackedAabb {
        self.reach + PackedAabb::at(self.position)
    }

    /// The fit where the body stands now.
    #[inline(always)]
    pub fn box_fit(&self) -> BoxFit {
        let is_exact = self.rounding().abs().lanes_at_most(0.0) == 0b1111;
        if self.traits.has_any(Traits::AABB) & is_exact {
            BoxFit::EXACT
        } else {
            BoxFit::of(self.traits)
        }
    }

    /// The exact relation of two bodies that are AABBs and whose [`BodyState::bounds`] meet.
    #[inline(always)]
    pub fn relate_aabbs(&self, other: &Self) -> Relation {
        if self.bounds().overlaps(other.bounds()) {
            return Relation::Overlapping;
        }
        let ties = self.bounds().depths(other.bounds()).lanes_at_most(0.0);
        let fine_depths = self.rounding().depths(other.rounding());
        if ties & (fine_depths * PackedAabb::splat(-1.0)).lanes_at_most(0.0) != ties {
            Relation::Apart
        } else if ties & fine_depths.lanes_at_most(0.0) != 0 {
            Relation::Touching
        } else {
            Relation::Overlapping
        }
    }

    /// Exactly what [`BodyState::bounds`] lost by rounding (Knuth's two-sum).
    #[inline(always)]
    fn rounding(&self) -> PackedAabb {
        let (sum, position) = (self.bounds(), PackedAabb::at(self.position));
        let from_position = sum - self.reach;
        (self.reach - (sum - from_position)) + (position - from_position)
    }
}
