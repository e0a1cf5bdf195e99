//! The shape and pose of each slot, split by how often each part is read.

use std::fmt::Display;

use glam::Vec2;

use super::envelope::Envelope;
use super::spot::{Spot, Traits};
use crate::broad::lengthen;
use crate::error::Result;
use crate::math::pose::{Placement, Pose};
use crate::math::rotation::cos_sin;
use crate::shape::{Core, Geometry, Placed, Shape};

/// A checked shape in the form that a world stores, with its own hold on any geometry.
pub(crate) struct Blueprint {
    spot: Spot,
    envelope: Envelope,
    geometry: Option<Geometry>,
    radius: f32,
}

impl Blueprint {
    /// Checks `shape`, which errors call `name`.
    #[inline]
    pub fn new(name: impl Display, shape: &Shape<'_>) -> Result<Self> {
        shape.check(name)?;
        let (radius, pose) = (shape.radius, shape.pose);
        let (mut envelope, traits, geometry) = match shape.core {
            Core::Point(a) => (Envelope::of_primitive(a, a, radius), Traits::CIRCLE, None),
            Core::Box(a, b) => (Envelope::of_primitive(a, b, radius), Traits::NONE, None),
            Core::Segment(a, b) => {
                let traits = Traits::SEGMENT.with(Traits::SLANTED, a.cmpne(b).all());
                (Envelope::of_primitive(a, b, radius), traits, None)
            }
            Core::Geometry(geometry) => {
                (Envelope::of_geometry(geometry, radius), Traits::NONE, Some(geometry.clone()))
            }
        };
        let boxy = radius == 0.0 && geometry.is_none() && !traits.has_any(Traits::SLANTED);
        let traits = traits.with(Traits::BOXY, boxy);
        let mut spot = Spot { position: pose.position, traits, ..Spot::UNUSED };
        orient(&mut spot, &mut envelope, &pose, cos_sin(pose.angle));
        Ok(Self { spot, envelope, geometry, radius })
    }
}

/// Takes the angle and mirroring of `pose`, whose cosine and sine are `turn`.
#[inline(always)]
fn orient(spot: &mut Spot, envelope: &mut Envelope, pose: &Pose, turn: Vec2) {
    let mut traits = spot.traits;
    if pose.mirror != traits.has_any(Traits::MIRRORED) {
        envelope.mirror();
        traits = traits.with(Traits::MIRRORED, pose.mirror);
    }
    let aligned = Placement::new(Vec2::ZERO, turn, false).is_aligned();
    traits = traits.with(Traits::PLAIN, aligned && traits.has_any(Traits::BOXY));
    envelope.turn = turn;
    (spot.angle, spot.traits, spot.reach) = (pose.angle, traits, envelope.reach(traits));
}

/// A dead slot holds any valid shape without a geometry.
#[derive(Debug, Default)]
pub(super) struct Bodies {
    spots: Vec<Spot>,
    envelopes: Vec<Envelope>,
    geometries: Vec<Option<Geometry>>,
    radii: Vec<f32>,
}

impl Bodies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.spots, slots, Spot::UNUSED)?;
        lengthen(&mut self.envelopes, slots, Envelope::of_primitive(Vec2::ZERO, Vec2::ZERO, 0.0))?;
        lengthen(&mut self.geometries, slots, None)?;
        lengthen(&mut self.radii, slots, 0.0)
    }

    #[inline]
    pub fn store(&mut self, slot: u32, blueprint: Blueprint) {
        let slot = slot as usize;
        (self.spots[slot], self.envelopes[slot]) = (blueprint.spot, blueprint.envelope);
        (self.geometries[slot], self.radii[slot]) = (blueprint.geometry, blueprint.radius);
    }

    /// Lets go of the slot's geometry.
    #[inline]
    pub fn vacate(&mut self, slot: u32) {
        self.geometries[slot as usize] = None;
    }

    /// Gives a slot a checked pose, asking `turn` for its cosine and sine only if they are new.
    /// Returns the spot before and after, unless nothing has changed.
    #[inline(always)]
    pub fn set_pose(
        &mut self,
        slot: u32,
        pose: &Pose,
        turn: impl FnOnce() -> Vec2,
    ) -> Option<(Spot, &Spot)> {
        let spot = &mut self.spots[slot as usize];
        let before = *spot;
        let bits = |point: Vec2| u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32;
        if pose.angle.to_bits() != before.angle.to_bits() || pose.mirror != before.pose().mirror {
            orient(spot, &mut self.envelopes[slot as usize], pose, turn());
        } else if bits(pose.position) == bits(before.position) {
            return None;
        }
        spot.position = pose.position;
        Some((before, spot))
    }

    #[inline(always)]
    pub fn spot(&self, slot: u32) -> &Spot {
        &self.spots[slot as usize]
    }

    #[inline(always)]
    pub fn envelope(&self, slot: u32) -> &Envelope {
        &self.envelopes[slot as usize]
    }

    /// The shape as it was given, at its current pose.
    #[inline(always)]
    pub fn shape(&self, slot: u32) -> Shape<'_> {
        let (spot, mut envelope) = (self.spot(slot), *self.envelope(slot));
        if spot.traits.has_any(Traits::MIRRORED) {
            envelope.mirror();
        }
        let core = match &self.geometries[slot as usize] {
            Some(geometry) => Core::Geometry(geometry),
            None if spot.traits.has_any(Traits::CIRCLE) => Core::Point(envelope.a),
            None if spot.traits.has_any(Traits::SEGMENT) => Core::Segment(envelope.a, envelope.b),
            None => Core::Box(envelope.a, envelope.b),
        };
        Shape { core, radius: self.radii[slot as usize], pose: spot.pose() }
    }

    /// The shape, ready for a query.
    #[inline(always)]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        let Shape { core, radius, pose } = self.shape(slot);
        let placement = Placement::new(pose.position, self.envelope(slot).turn, pose.mirror);
        Placed { core: core.simplified(), radius, placement }
    }
}
