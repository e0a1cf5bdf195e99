//! The shape and pose of each slot, split by how often each part is read.

pub(super) mod body_state;
pub(super) mod envelope;
pub(super) mod ids;
pub(super) mod tag;

use std::fmt::Display;

use glam::Vec2;

use self::body_state::{BodyState, BoxFit, Traits};
use self::envelope::Envelope;
use crate::broad::{CopyPass, lengthen};
use crate::error::Result;
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::{Placement, Pose};
use crate::math::rotation::cos_sin;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::prefetch;
use crate::shape::{Core, Geometry, Placed, Shape};

/// A checked shape in the form that a world stores, with its own hold on any geometry.
pub(crate) struct PreparedBody {
    spot: BodyState,
    envelope: Envelope,
    geometry: Option<Geometry>,
}

impl PreparedBody {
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
        let mut spot = BodyState { position: pose.position, traits, ..BodyState::UNUSED };
        envelope.orient(&mut spot, &pose, cos_sin(pose.angle));
        Ok(Self { spot, envelope, geometry })
    }
}

/// A dead slot holds [`BodyState::UNUSED`] and no geometry.
#[derive(Debug, Default)]
pub(super) struct Bodies {
    spots: Vec<BodyState>,
    envelopes: Vec<Envelope>,
    geometries: Vec<Option<Geometry>>,
    /// [`BodyState::bounds`] again, packed for the first look at each candidate.
    boxes: Vec<PackedAabb>,
    grades: Vec<BoxFit>,
}

/// The parts of the first so many slots that depend on their poses.
pub(super) struct Posable<'b> {
    pub spots: &'b mut [BodyState],
    envelopes: &'b mut [Envelope],
    boxes: &'b mut [PackedAabb],
    grades: &'b mut [BoxFit],
}

impl Posable<'_> {
    /// Gives a body the angle and mirroring of `pose`, whose cosine and sine are `turn`.
    /// [`Posable::place`] must follow.
    #[inline(always)]
    pub fn orient(&mut self, slot: usize, pose: &Pose, turn: Vec2) {
        self.envelopes[slot].orient(&mut self.spots[slot], pose, turn);
        self.grades[slot] = BoxFit::of(self.spots[slot].traits);
    }

    /// Moves a body in this round of pairs, and shows `moved` its box before and after.
    #[inline(always)]
    pub fn place(
        &mut self,
        slot: usize,
        position: Vec2,
        round: u16,
        moved: impl FnOnce(&PackedAabb, PackedAabb),
    ) {
        let spot = &mut self.spots[slot];
        (spot.position, spot.changed_in) = (position, round);
        let bounds = spot.bounds();
        moved(&self.boxes[slot], bounds);
        self.boxes[slot] = bounds;
    }
}

impl Bodies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.envelopes, slots, Envelope::of_primitive(Vec2::ZERO, Vec2::ZERO, 0.0))?;
        lengthen(&mut self.geometries, slots, None)?;
        lengthen(&mut self.grades, slots, BodyState::UNUSED.grade())?;
        // Last, so that after a failure every box and spot still has its other parts.
        lengthen(&mut self.boxes, slots, BodyState::UNUSED.bounds())?;
        lengthen(&mut self.spots, slots, BodyState::UNUSED)
    }

    /// Replaces all but the flags.
    #[inline]
    pub fn store(&mut self, slot: u32, blueprint: PreparedBody) {
        let slot = slot as usize;
        let flags = self.spots[slot].traits.shared(Traits::FLAGS);
        self.spots[slot] =
            BodyState { traits: blueprint.spot.traits.with(flags, true), ..blueprint.spot };
        self.envelopes[slot] = blueprint.envelope;
        self.geometries[slot] = blueprint.geometry;
        self.boxes[slot] = blueprint.spot.bounds();
        self.grades[slot] = BoxFit::of(blueprint.spot.traits);
    }

    /// Lets go of the slot's shape.
    #[inline]
    pub fn vacate(&mut self, slot: u32) {
        self.spots[slot as usize] = BodyState::UNUSED;
        self.grades[slot as usize] = BoxFit::PLAIN;
        self.geometries[slot as usize] = None;
    }

    /// For changes to anything but the pose.
    #[inline(always)]
    pub fn spot_mut(&mut self, slot: u32) -> &mut BodyState {
        &mut self.spots[slot as usize]
    }

    #[inline(always)]
    pub fn posable(&mut self, slots: usize) -> Posable<'_> {
        Posable {
            spots: &mut self.spots[..slots],
            envelopes: &mut self.envelopes[..slots],
            boxes: &mut self.boxes[..slots],
            grades: &mut self.grades[..slots],
        }
    }

    /// Finds out which bodies are [`BoxFit::EXACT`]. That holds until any of them moves.
    pub fn grade_all(&mut self) {
        vectorized!(_simd => for (grade, spot) in self.grades.iter_mut().zip(&self.spots) {
            *grade = spot.grade();
        });
    }

    pub fn lowest_grade(&self) -> BoxFit {
        vectorized!(_simd => self.grades.iter().copied().fold(BoxFit::EXACT, BoxFit::lesser))
    }

    #[inline(always)]
    pub fn boxes(&self) -> &[PackedAabb] {
        &self.boxes
    }

    #[inline(always)]
    pub fn grades(&self) -> &[BoxFit] {
        &self.grades
    }

    #[inline(always)]
    pub fn spots(&self) -> &[BodyState] {
        &self.spots
    }

    #[inline(always)]
    pub fn envelopes(&self) -> &[Envelope] {
        &self.envelopes
    }

    #[inline(always)]
    pub fn spot(&self, slot: u32) -> &BodyState {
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

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { spots, envelopes, geometries, boxes, grades } = source;
        if pass == CopyPass::Copy {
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
        pass.list(&mut self.boxes, boxes)?;
        pass.list(&mut self.grades, grades)?;
        pass.list(&mut self.spots, spots)?;
        pass.list(&mut self.envelopes, envelopes)
    }
}
