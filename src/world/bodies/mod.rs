//! Body storage as a structure of arrays: the shape and pose of each slot, split by how often each part
//! is read.

pub(super) mod body_state;
pub(super) mod envelope;
pub(super) mod ids;
pub(super) mod tag;
mod tile_layers;

use std::fmt::Display;

use glam::Vec2;

use self::body_state::{BodyState, BoxFit, Traits};
use self::envelope::Envelope;
use crate::broad::{CopyPass, LazyColumn, lengthen};
use crate::convex::{ConvexPolygon, LaneKind};
use crate::error::{HeapBytes, Result, list_bytes};
use crate::math::obb::Obb;
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::{Placement, Pose};
use crate::math::rotation::cos_sin;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::prefetch;
use crate::shape::{Core, Geometry, Placed, Shape};

/// A checked shape in the form that a world stores, with its own hold on any geometry.
pub(crate) struct PreparedBody {
    state: BodyState,
    envelope: Envelope,
    geometry: Option<Geometry>,
    scale: Vec2,
    lane_kind: Option<LaneKind>,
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
            Core::Scaled(geometry, scale) => {
                let envelope = Envelope::of_bounds(geometry.scaled_bounds(scale), radius);
                (envelope, Traits::SCALED, Some(geometry.clone()))
            }
        };
        let scale = if let Core::Scaled(_, scale) = shape.core { scale } else { Vec2::ONE };
        let boxy = radius == 0.0 && geometry.is_none() && !traits.has_any(Traits::SLANTED);
        let traits = traits.with(Traits::BOXY, boxy);
        let mut state = BodyState { position: pose.position, traits, ..BodyState::UNUSED };
        envelope.orient(&mut state, &pose, cos_sin(pose.angle));
        let convex = shape.core.simplified().convex().filter(|_| !traits.has_any(Traits::SCALED));
        let lane_kind = convex.and_then(LaneKind::of);
        Ok(Self { state, envelope, geometry, scale, lane_kind })
    }

    pub(in crate::world) fn bounds(&self) -> PackedAabb {
        self.state.bounds()
    }
}

/// The bodies of a world, indexed by slot. A dead slot holds [`BodyState::UNUSED`] and no geometry.
#[derive(Debug, Default)]
pub(super) struct Bodies {
    states: Vec<BodyState>,
    envelopes: Vec<Envelope>,
    geometries: Vec<Option<Geometry>>,
    /// Only read for a body that is [`Traits::SCALED`].
    scales: Vec<Vec2>,
    /// A dense copy of each [`BodyState::bounds`], for the AABB pass of the narrow phase.
    boxes: Vec<PackedAabb>,
    fits: Vec<BoxFit>,
    /// The kind of each body whose contacts can be computed in SIMD lanes.
    lane_kinds: Vec<Option<LaneKind>>,
    /// How often each body has been teleported, wrapping.
    pub teleports: LazyColumn<u32>,
    /// [`BodyFlags::ground`](crate::BodyFlags::ground).
    grounds: LazyColumn<bool>,
    ground_count: usize,
    /// Whether any body has ever had a geometry that is not convex. It changes no result.
    pub has_had_concave: bool,
    /// The layers that the caller gave a body whose tiles have layers, and 0 for any other.
    own_layers: LazyColumn<u64>,
}

impl HeapBytes for Bodies {
    fn heap_bytes(&self) -> usize {
        let columns: [&dyn HeapBytes; _] = [
            &self.states,
            &self.envelopes,
            &self.scales,
            &self.boxes,
            &self.fits,
            &self.lane_kinds,
            &self.teleports,
            &self.grounds,
            &self.own_layers,
        ];
        list_bytes(&self.geometries)
            + columns.iter().map(|column| column.heap_bytes()).sum::<usize>()
    }
}

/// The arrays that a move changes, cut to one length so that one bounds check covers them all.
pub(super) struct Posable<'b> {
    pub states: &'b mut [BodyState],
    envelopes: &'b mut [Envelope],
    boxes: &'b mut [PackedAabb],
    fits: &'b mut [BoxFit],
}

impl Posable<'_> {
    /// Gives a body the angle and mirroring of `pose`, whose cosine and sine are `turn`.
    /// [`Posable::place`] must follow.
    #[inline(always)]
    pub fn orient(&mut self, slot: usize, pose: &Pose, turn: Vec2) {
        self.envelopes[slot].orient(&mut self.states[slot], pose, turn);
        self.fits[slot] = BoxFit::of(self.states[slot].traits).with_disc_of(self.fits[slot]);
    }

    /// Moves a body, notes that it changed in this `round` of pairs, and gives `moved` its old and new AABB.
    #[inline(always)]
    pub fn place(
        &mut self,
        slot: usize,
        position: Vec2,
        round: u16,
        moved: impl FnOnce(&PackedAabb, PackedAabb),
    ) {
        let state = &mut self.states[slot];
        (state.position, state.changed_in) = (position, round);
        let bounds = state.bounds();
        moved(&self.boxes[slot], bounds);
        self.boxes[slot] = bounds;
    }
}

impl Bodies {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.envelopes, slots, Envelope::of_primitive(Vec2::ZERO, Vec2::ZERO, 0.0))?;
        lengthen(&mut self.lane_kinds, slots, None)?;
        self.teleports.reserve(slots)?;
        self.grounds.reserve(slots)?;
        self.own_layers.reserve(slots)?;
        lengthen(&mut self.geometries, slots, None)?;
        lengthen(&mut self.scales, slots, Vec2::ONE)?;
        lengthen(&mut self.fits, slots, BoxFit::ANY)?;
        // Last, so that after a failure every box and state still has its other parts.
        lengthen(&mut self.boxes, slots, BodyState::UNUSED.bounds())?;
        lengthen(&mut self.states, slots, BodyState::UNUSED)
    }

    /// Gives a slot a shape and pose. Its [`Traits::FLAGS`] stay.
    #[inline]
    pub fn store(&mut self, slot: u32, prepared: PreparedBody) {
        let slot = slot as usize;
        let flags = self.states[slot].traits.shared(Traits::FLAGS);
        self.states[slot] =
            BodyState { traits: prepared.state.traits.with(flags, true), ..prepared.state };
        self.envelopes[slot] = prepared.envelope;
        self.has_had_concave |= prepared.geometry.as_ref().is_some_and(|it| it.hull().is_none());
        self.geometries[slot] = prepared.geometry;
        self.scales[slot] = prepared.scale;
        self.lane_kinds[slot] = prepared.lane_kind;
        self.boxes[slot] = prepared.state.bounds();
        // The box of a circle that is off its position has an error that the box does not show.
        let is_disc =
            prepared.state.traits.has_any(Traits::CIRCLE) && prepared.envelope.a == Vec2::ZERO;
        let disc = if is_disc { BoxFit::DISC } else { BoxFit::ROUGH };
        self.fits[slot] = BoxFit::of(prepared.state.traits).with_disc_of(disc);
    }

    /// Lets go of the slot's shape.
    #[inline]
    pub fn vacate(&mut self, slot: u32) {
        self.states[slot as usize] = BodyState::UNUSED;
        self.fits[slot as usize] = BoxFit::ANY;
        self.geometries[slot as usize] = None;
        self.teleports.set(slot, 0);
    }

    /// For changes to anything but the pose.
    #[inline(always)]
    pub fn state_mut(&mut self, slot: u32) -> &mut BodyState {
        &mut self.states[slot as usize]
    }

    #[inline(always)]
    pub fn posable(&mut self, slots: usize) -> Posable<'_> {
        Posable {
            states: &mut self.states[..slots],
            envelopes: &mut self.envelopes[..slots],
            boxes: &mut self.boxes[..slots],
            fits: &mut self.fits[..slots],
        }
    }

    /// Finds out which bodies are [`BoxFit::EXACT`]. That holds until any of them moves.
    pub fn find_exact_fits(&mut self) {
        vectorized!(_simd => {
            for (fit, state) in self.fits.iter_mut().zip(&self.states) {
                *fit = state.box_fit().with_disc_of(*fit);
            }
        });
    }

    /// The worst [`BoxFit`] of any body.
    pub fn worst_fit(&self) -> BoxFit {
        vectorized!(_simd => self.fits.iter().copied().fold(BoxFit::EXACT, BoxFit::lesser))
    }

    /// The number of bodies that are not [discs](BoxFit::DISC).
    pub fn count_all_but_discs(&self) -> usize {
        vectorized!(_simd => self.fits.iter().map(|fit| u32::from(!fit.is_disc())).sum::<u32>())
            as usize
    }

    #[inline(always)]
    pub fn boxes(&self) -> &[PackedAabb] {
        &self.boxes
    }

    #[inline(always)]
    pub fn fits(&self) -> &[BoxFit] {
        &self.fits
    }

    #[inline(always)]
    pub fn states(&self) -> &[BodyState] {
        &self.states
    }

    #[inline(always)]
    pub fn envelopes(&self) -> &[Envelope] {
        &self.envelopes
    }

    #[inline(always)]
    pub fn state(&self, slot: u32) -> &BodyState {
        &self.states[slot as usize]
    }

    #[inline(always)]
    pub fn lane_kind(&self, slot: u32) -> Option<LaneKind> {
        self.lane_kinds[slot as usize]
    }

    /// The polygon of a body whose geometry is convex.
    #[inline(always)]
    pub fn hull(&self, slot: u32) -> Option<&ConvexPolygon> {
        self.geometries[slot as usize].as_ref()?.hull()
    }

    /// The polygon and the placement of a body that is an unrounded [`LaneKind::Polygon`].
    #[inline(always)]
    pub fn small_polygon(&self, slot: u32) -> Option<(&ConvexPolygon, Placement)> {
        let (state, envelope) = (self.state(slot), self.envelope(slot));
        let is_sharp_polygon =
            (self.lane_kind(slot) == Some(LaneKind::Polygon)) & (envelope.radius() == 0.0);
        Some((
            self.hull(slot).filter(|_| is_sharp_polygon)?,
            Placement::new(state.position, envelope.turn, state.mirror),
        ))
    }

    /// The geometry and the placement of a body that has neither a radius nor a scale.
    #[inline(always)]
    pub fn sharp_geometry(&self, slot: u32) -> Option<(&Geometry, Placement)> {
        let (state, envelope) = (self.state(slot), self.envelope(slot));
        let is_as_stored = !state.traits.has_any(Traits::SCALED) & (envelope.radius() == 0.0);
        Some((
            self.geometries[slot as usize].as_ref().filter(|_| is_as_stored)?,
            Placement::new(state.position, envelope.turn, state.mirror),
        ))
    }

    #[inline(always)]
    pub fn is_ground(&self, slot: u32) -> bool {
        self.grounds.get(slot)
    }

    pub fn set_ground(&mut self, slot: u32, ground: bool) {
        self.ground_count =
            self.ground_count + usize::from(ground) - usize::from(self.is_ground(slot));
        self.grounds.set(slot, ground);
    }

    /// The number of bodies that are ground, disabled ones included.
    #[inline(always)]
    pub fn ground_count(&self) -> usize {
        self.ground_count
    }

    #[inline(always)]
    pub fn envelope(&self, slot: u32) -> &Envelope {
        &self.envelopes[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_geometry(&self, slot: u32) {
        prefetch(&self.geometries, slot as usize);
    }

    /// Starts loading a body's state and envelope.
    #[inline(always)]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.states, slot as usize);
        prefetch(&self.envelopes, slot as usize);
    }

    /// The shape as it was given, at its current pose.
    #[inline(always)]
    pub fn shape(&self, slot: u32) -> Shape<'_> {
        let (state, mut envelope) = (self.state(slot), *self.envelope(slot));
        if state.mirror {
            envelope.mirror();
        }
        let core = match &self.geometries[slot as usize] {
            Some(geometry) if state.traits.has_any(Traits::SCALED) => {
                Core::Scaled(geometry, self.scales[slot as usize])
            }
            Some(geometry) => Core::Geometry(geometry),
            None if state.traits.has_any(Traits::CIRCLE) => Core::Point(envelope.a),
            None if state.traits.has_any(Traits::SEGMENT) => Core::Segment(envelope.a, envelope.b),
            None => Core::Box(envelope.a, envelope.b),
        };
        Shape { core, radius: envelope.radius(), pose: state.pose() }
    }

    /// An OBB that holds a body, and all that is within `widening` of it. The envelope gives one far more
    /// quickly, but only along the body's own axes.
    #[inline]
    pub fn obb(&self, slot: u32, widening: f32) -> Obb {
        match self.geometries[slot as usize].as_ref().and_then(Geometry::slanted_box) {
            Some(_) => self.placed(slot).obb(widening),
            None => self.envelope(slot).obb(self.state(slot), widening),
        }
    }

    /// The shape with all its tiles, ready for a query.
    #[inline(always)]
    pub fn placed(&self, slot: u32) -> Placed<'_> {
        let (state, envelope) = (self.state(slot), self.envelope(slot));
        let placement = Placement::new(state.position, envelope.turn, state.mirror);
        match &self.geometries[slot as usize] {
            Some(geometry) if !state.traits.has_any(Traits::SCALED) => Placed {
                radius: envelope.radius(),
                ..Placed::of_core(Core::Geometry(geometry), placement)
            },
            _ => Placed::at(&self.shape(slot), placement),
        }
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self {
            states,
            envelopes,
            geometries,
            scales,
            boxes,
            fits,
            lane_kinds,
            teleports,
            grounds,
            ground_count,
            has_had_concave,
            own_layers,
        } = source;
        pass.value(&mut self.has_had_concave, has_had_concave);
        pass.list(&mut self.lane_kinds, lane_kinds)?;
        self.teleports.copy_from(teleports, pass)?;
        self.grounds.copy_from(grounds, pass)?;
        self.own_layers.copy_from(own_layers, pass)?;
        pass.value(&mut self.ground_count, ground_count);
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
        pass.list(&mut self.scales, scales)?;
        pass.list(&mut self.boxes, boxes)?;
        pass.list(&mut self.fits, fits)?;
        pass.list(&mut self.states, states)?;
        pass.list(&mut self.envelopes, envelopes)
    }
}
