//! The way of a cast, and how soon it can reach a body.

use std::hint::select_unpredictable;

use glam::Vec2;

use crate::broad::Sweep;
use crate::error::Result;
use crate::math::error_bounds::{ENVELOPE, ENVELOPE_FLOOR};
use crate::math::input::check_point;
use crate::math::pose::Placement;
use crate::shape::{Core, Placed, Shape};
use crate::world::bodies::Bodies;

/// A checked mover and its motion.
pub(crate) struct Path<'g> {
    pub(super) mover: Placed<'g>,
    pub(super) motion: Vec2,
}

impl<'g> Path<'g> {
    #[inline]
    pub fn of_shape(mover: &Shape<'g>, motion: Vec2) -> Result<Self> {
        let mover = mover.place("mover")?;
        check_point("motion", motion)?;
        Ok(Self { mover, motion })
    }

    #[inline]
    pub fn of_ray(origin: Vec2, motion: Vec2) -> Result<Self> {
        check_point("origin", origin)?;
        check_point("motion", motion)?;
        Ok(Self::of_checked_ray(origin, motion))
    }

    #[inline(always)]
    pub(super) fn of_checked_ray(origin: Vec2, motion: Vec2) -> Self {
        let placement = Placement { position: origin, ..Placement::IDENTITY };
        Self { mover: Placed { core: Core::Point(Vec2::ZERO), radius: 0.0, placement }, motion }
    }

    #[inline(always)]
    pub(super) fn sweep(&self) -> Sweep {
        Sweep::new(self.mover.bounds(), self.motion)
    }
}

/// A circle about a mover. Against a circle about a body, it sees the misses that boxes cannot.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    position: Vec2,
    /// From the position.
    centre: Vec2,
    /// With the mover's share of the error bound.
    radius: f32,
    /// Of length 1, or zero without a motion.
    heading: Vec2,
    /// The share of the motion for a unit of length, or less.
    pub pace: f32,
}

impl Probe {
    #[inline(always)]
    pub fn new(Path { mover, motion }: &Path<'_>) -> Self {
        let bounds = mover.core.bounds();
        let (middle, radius) = circle_about(bounds.min, bounds.max, mover.radius);
        let pace = (motion.as_dvec2().length_squared() + f64::MIN_POSITIVE).sqrt().recip();
        Self {
            position: mover.placement.position,
            centre: mover.placement.turn(middle),
            radius,
            heading: (motion.as_dvec2() * pace).as_vec2(),
            pace: pace.min(f32::MAX.into()) as f32,
        }
    }

    /// A time before which the body in `slot` is not hit, no less than `by_box`; infinite for a miss.
    ///
    /// The circles are grown by [`ENVELOPE`], which outweighs the error of a centre as seen along the
    /// heading (20u·M), and that of the root, the difference and the pace (8u·M).
    #[inline(always)]
    pub fn earliest(&self, bodies: &Bodies, slot: u32, by_box: f32) -> f32 {
        let (envelope, offset) =
            (bodies.envelope(slot), bodies.spot(slot).position - self.position);
        let (middle, radius) = circle_about(envelope.a, envelope.b, envelope.outer);
        let way = offset + envelope.turn.rotate(middle) - self.centre;
        let reach = radius + self.radius + offset.abs().element_sum() * ENVELOPE;
        let (along, aside) = (self.heading.dot(way), self.heading.perp_dot(way));
        let half_chord = ((reach - aside) * (reach + aside)).sqrt();
        let entry = (along - half_chord) * self.pace;
        // If the line passes by, the root is NaN and this is false.
        let is_ahead = along + half_chord >= 0.0;
        select_unpredictable(is_ahead, if entry > by_box { entry } else { by_box }, f32::INFINITY)
    }
}

/// The middle of a rounded box or segment, and a radius that holds it with room for rounding.
#[inline(always)]
fn circle_about(a: Vec2, b: Vec2, rounding: f32) -> (Vec2, f32) {
    let middle = a.midpoint(b);
    let radius = a.distance(b) * 0.5 + rounding;
    (middle, radius + ((radius + middle.abs().element_sum()) * ENVELOPE + ENVELOPE_FLOOR))
}
