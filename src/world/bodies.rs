//! The shape and pose of each slot, split by how often each part is read.

use std::fmt::Display;

use glam::Vec2;

use super::envelope::Envelope;
use super::spot::{Spot, Traits};
use crate::broad::Pass;
use crate::broad::lengthen;
use crate::error::Result;
use crate::math::pose::Placement;
use crate::math::prefetch::prefetch;
use crate::math::rotation::cos_sin;
use crate::shape::{Core, Geometry, Placed, Shape};

/// A checked shape in the form that a world stores, with its own hold on any geometry.
pub(crate) struct Blueprint {
    spot: Spot,
    envelope: Envelope,
    geometry: Option<Geometry>,
}

impl Blueprint {
    /// Checks `shape`, which errors call `name`.
    #[inline(always)]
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
        envelope.orient(&mut spot, &pose, cos_sin(pose.angle));
        Ok(Self { spot, envelope, geometry })
    }
}

/// A dead slot holds any valid shape without a geometry, and no flags.
#[derive(Debug, Default)]
pub(super) struct Bodies {
    spots: Vec<Spot>,
    envelopes: Vec<Envelope>,
    geometries: Vec<Option<Geometry>>,
}

impl Bodies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.envelopes, slots, Envelope::of_primitive(Vec2::ZERO, Vec2::ZERO, 0.0))?;
        lengthen(&mut self.geometries, slots, None)?;
        // Last, so that after a failure every spot still has its other parts.
        lengthen(&mut self.spots, slots, Spot::UNUSED)
    }

    /// Replaces all but the flags.
    #[inline]
    pub fn store(&mut self, slot: u32, blueprint: Blueprint) {
        let slot = slot as usize;
        let flags = self.spots[slot].traits.shared(Traits::FLAGS);
        self.spots[slot] =
            Spot { traits: blueprint.spot.traits.with(flags, true), ..blueprint.spot };
        self.envelopes[slot] = blueprint.envelope;
        self.geometries[slot] = blueprint.geometry;
    }

    /// Lets go of the slot's geometry.
    #[inline]
    pub fn vacate(&mut self, slot: u32) {
        self.geometries[slot as usize] = None;
    }

    /// The parts of a slot that depend on its pose.
    #[inline(always)]
    pub fn posable(&mut self, slot: u32) -> (&mut Spot, &mut Envelope) {
        (&mut self.spots[slot as usize], &mut self.envelopes[slot as usize])
    }

    /// [`Bodies::posable`] for the first so many slots.
    #[inline(always)]
    pub fn all_posable(&mut self, slots: usize) -> (&mut [Spot], &mut [Envelope]) {
        (&mut self.spots[..slots], &mut self.envelopes[..slots])
    }

    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    #[inline(always)]
    pub fn envelopes(&self) -> &[Envelope] {
        &self.envelopes
    }

    #[inline(always)]
    pub fn spot(&self, slot: u32) -> &Spot {
        &self.spots[slot as usize]
    }

    #[inline(always)]
    pub fn envelope(&self, slot: u32) -> &Envelope {
        &self.envelopes[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_geometry(&self, slot: u32) {
        prefetch(&self.geometries, slot as usize);
    }

    /// The shape as it was given, at its current pose.
    #[inline(always)]
    pub fn shape(&self, slot: u32) -> Shape<'_> {
        let (spot, mut envelope) = (self.spot(slot), *self.envelope(slot));
        if spot.mirror {
            envelope.mirror();
        }
        let core = match &self.geometries[slot as usize] {
            Some(geometry) => Core::Geometry(geometry),
            None if spot.traits.has_any(Traits::CIRCLE) => Core::Point(envelope.a),
            None if spot.traits.has_any(Traits::SEGMENT) => Core::Segment(envelope.a, envelope.b),
            None => Core::Box(envelope.a, envelope.b),
        };
        Shape { core, radius: envelope.radius(), pose: spot.pose() }
    }

    /// The shape, ready for a query.
    #[inline(always)]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        let Shape { core, radius, pose } = self.shape(slot);
        let placement = Placement::new(pose.position, self.envelope(slot).turn, pose.mirror);
        Placed { core: core.simplified(), radius, placement }
    }

    pub fn copy_from(&mut self, source: &Self, pass: Pass) -> Result<()> {
        let Self { spots, envelopes, geometries } = source;
        if pass == Pass::Copy {
            self.geometries.resize(geometries.len(), None);
            // Most are the same already, and counting a reference is slow.
            let differing = self
                .geometries
                .iter_mut()
                .zip(geometries)
                .filter(|(ours, theirs)| *ours != *theirs);
            differing.for_each(|(ours, theirs)| ours.clone_from(theirs));
        }
        pass.room(&mut self.geometries, geometries)?;
        pass.list(&mut self.spots, spots)?;
        pass.list(&mut self.envelopes, envelopes)
    }
}
