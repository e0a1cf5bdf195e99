//! The sweep of a body between two calls for events, and the time of impact of two sweeps.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::broad::{BroadPhase, LowerBound, SlotPair, SweptAabb};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::PLACED_BOUNDS;
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::Pose;
use crate::math::simd::baseline::baseline;
use crate::math::tolerances::sweeps::END_SHARE;
use crate::query::{Hit, ImpactTime, Motion, MovingDisc, time_of_discs, time_of_impact_hiding};
use crate::shape::Shape;
use crate::world::bodies::Bodies;

/// Two bodies that met after this share of their motion.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct SweepHit {
    pub pair: SlotPair,
    pub fraction: f32,
    /// In the order of the slots of `pair`.
    pub sweeps: [BodySweep; 2],
}

/// The motion of one body since the previous call for events.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct BodySweep {
    pub slot: u32,
    pub start: Pose,
    pub motion: Motion,
}

impl BodySweep {
    #[inline(always)]
    pub fn standing(bodies: &Bodies, slot: u32) -> Self {
        Self { slot, start: bodies.state(slot).pose(), motion: Motion::default() }
    }

    /// Straight to where the body is now, turning the shorter way, since games wrap their angles.
    #[inline(always)]
    pub fn since(bodies: &Bodies, slot: u32, position: Vec2, angle: f32) -> Self {
        let end = bodies.state(slot).pose();
        let turn = end.angle - angle;
        let turn = if turn.abs() <= PI { turn } else { libm::remainderf(turn, TAU) };
        Self {
            slot,
            start: Pose { position, angle, ..end },
            motion: Motion::new(end.position - position, turn),
        }
    }

    /// A box about the start that, moved along, holds the body at every angle that it takes.
    #[inline(always)]
    fn start_box(&self, bodies: &Bodies) -> PackedAabb {
        let reach = match self.turning_radius(bodies) {
            Some(radius) => PackedAabb::splat(radius),
            None => bodies.state(self.slot).reach,
        };
        (reach + PackedAabb::at(self.start.position)).padded()
    }

    /// A box that holds the whole sweep.
    #[inline(always)]
    pub fn swept_box(&self, bodies: &Bodies) -> PackedAabb {
        let start = self.start_box(bodies);
        start.max(start + PackedAabb::at(self.motion.translation))
    }

    /// A lower bound on when it reaches a box.
    pub fn path(&self, bodies: &Bodies) -> SweptAabb {
        SweptAabb::new(self.start_box(bodies).into(), self.motion.translation)
    }

    /// How far the body reaches from its position at the most, if it turns.
    #[inline(always)]
    fn turning_radius(&self, bodies: &Bodies) -> Option<f32> {
        (self.motion.turn != 0.0).then(|| {
            let reach = bodies.state(self.slot).reach.abs();
            let [x, y, ..] = reach.max(reach.opposite()).0;
            libm::hypotf(x, y) * (1.0 + PLACED_BOUNDS)
        })
    }

    /// The body's shape after this share of its motion.
    pub fn shape_at<'w>(&self, bodies: &'w Bodies, fraction: f32) -> Shape<'w> {
        bodies.shape(self.slot).posed(self.motion.advance(self.start, fraction))
    }

    /// The first hit on `target`.
    pub fn hit_on(&self, target: &Self, bodies: &Bodies, index: &BroadPhase) -> Option<Hit> {
        let [a, b] = [self, target].mapped(|sweep| bodies.shape(sweep.slot).posed(sweep.start));
        let hidden = bodies.hidden_in_pair(index, [self.slot, target.slot], u64::MAX);
        // The one error is a move past the limit on numbers, which counts as a jump.
        time_of_impact_hiding([(&a, self.motion), (&b, target.motion)], hidden).ok()?
    }

    /// When the two bodies meet. With `needs_overlap`, a graze or a stop at the surface does not count.
    #[inline(always)]
    pub fn crossing(
        &self,
        other: &Self,
        bodies: &Bodies,
        index: &BroadPhase,
        needs_overlap: bool,
    ) -> Option<SweepHit> {
        let disc = |sweep: &Self| MovingDisc {
            start: sweep.start.position,
            translation: sweep.motion.translation,
            radius: bodies.envelope(sweep.slot).outer,
        };
        let are_discs =
            bodies.fits()[self.slot as usize].lesser(bodies.fits()[other.slot as usize]).is_disc();
        let has_fast_path = are_discs && !(needs_overlap && disc(self).radius == 0.0);
        let hit = has_fast_path
            .then(|| time_of_discs(disc(self), disc(other)))
            .flatten()
            .unwrap_or_else(|| self.time_to(other, bodies, index, needs_overlap))?;
        if needs_overlap && !hit.started_inside && self.ends_at(other, hit.fraction, bodies) {
            return None;
        }
        Some(SweepHit {
            pair: SlotPair::new(self.slot, other.slot),
            fraction: hit.fraction.abs(),
            sweeps: if self.slot < other.slot { [*self, *other] } else { [*other, *self] },
        })
    }

    /// The time of impact of any two bodies.
    #[inline(never)]
    fn time_to(
        &self,
        other: &Self,
        bodies: &Bodies,
        index: &BroadPhase,
        needs_overlap: bool,
    ) -> Option<ImpactTime> {
        // A time of impact may report a near miss as a hit. Testing the boxes here keeps the result from
        // depending on which search offered the pair.
        let may_meet = match other.motion == Motion::default() {
            true => {
                self.path(bodies).cost(baseline(), bodies.state(other.slot).bounds().into()) <= 1.0
            }
            false => self.swept_box(bodies).padded().meets(other.swept_box(bodies).padded()),
        };
        if !may_meet {
            return None;
        }
        // A mover without area hits where it touches, and one with area only where it would overlap.
        let has_area = |sweep: &Self| bodies.placed(sweep.slot).has_area();
        let swaps = needs_overlap && !has_area(self) && has_area(other);
        let (mover, target) = if swaps { (other, self) } else { (self, other) };
        let Hit { fraction, started_inside, .. } = mover.hit_on(target, bodies, index)?;
        Some(ImpactTime { fraction, started_inside })
    }

    /// Whether the motion that remains after `fraction` is within the error of a time of impact.
    fn ends_at(&self, other: &Self, fraction: f32, bodies: &Bodies) -> bool {
        let radii = [self, other].mapped(|sweep| sweep.turning_radius(bodies).unwrap_or(0.0));
        let travel = self.motion.translation.distance(other.motion.translation)
            + radii[0] * self.motion.turn.abs()
            + radii[1] * other.motion.turn.abs();
        (1.0 - fraction) * travel <= END_SHARE * (travel + radii[0] + radii[1])
    }
}
