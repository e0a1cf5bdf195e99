//! The path of a cast, and a lower bound on when it hits a body: a ray against a bounding circle.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use crate::broad::SweptAabb;
use crate::error::Result;
use crate::math::exact::error_bounds::{ENVELOPE, ENVELOPE_FLOOR};
use crate::math::input::check_point;
use crate::math::packed_aabb::columns;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::vectorized;
use crate::shape::{Core, Placed, Shape};
use crate::world::bodies::Bodies;
use crate::world::bodies::envelope::Envelope;

/// A checked mover and its motion.
pub(crate) struct CastPath<'g> {
    pub(super) mover: Placed<'g>,
    pub(super) motion: Vec2,
}

impl<'g> CastPath<'g> {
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
        Self { mover: Placed::of_core(Core::Point(Vec2::ZERO), placement), motion }
    }

    #[inline(always)]
    pub(super) fn sweep(&self) -> SweptAabb {
        SweptAabb::new(self.mover.bounds(), self.motion)
    }
}

/// A mover's bounding circle and its motion. Cast against a body's bounding circle, it rules out misses
/// that AABBs cannot.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct BoundingCircleCast {
    position: Vec2,
    /// The centre of the circle, relative to `position`.
    centre: Vec2,
    /// Of length 1, or zero without a motion.
    heading: Vec2,
    /// One over the length of the motion, or less.
    pub pace: f32,
    /// The radius of the circle, with room for the error of the centre.
    radius: f32,
}

impl BoundingCircleCast {
    #[inline(always)]
    pub fn new(CastPath { mover, motion }: &CastPath<'_>) -> Self {
        let bounds = mover.scaled_bounds();
        let middle = bounds.centre();
        let radius = middle.distance(bounds.max) + mover.radius;
        let pace = (motion.as_dvec2().length_squared() + f64::MIN_POSITIVE).sqrt().recip();
        Self {
            position: mover.placement.position,
            centre: mover.placement.turn(middle),
            radius: radius + (middle.abs().element_sum() * ENVELOPE + ENVELOPE_FLOOR),
            heading: (motion.as_dvec2() * pace).as_vec2(),
            pace: pace.min(f32::MAX.into()) as f32,
        }
    }

    /// A time before which the body in `slot` is not hit, no less than `by_box`; infinite for a miss.
    #[inline(always)]
    pub fn earliest(&self, bodies: &Bodies, slot: u32, by_box: f32) -> f32 {
        vectorized!(simd => {
            let mut lanes = [[f32x8::splat(simd, by_box); 4]; 4];
            let inputs = self.inputs(bodies, slot);
            for (lanes, &input) in lanes.as_flattened_mut().iter_mut().zip(inputs.as_flattened()) {
                *lanes = f32x8::splat(simd, input);
            }
            earliest_of(lanes, f32x8::splat(simd, by_box))[0]
        })
    }

    /// [`BoundingCircleCast::earliest`] for each of eight probes and slots.
    #[inline(always)]
    pub fn earliest_of_eight<'p, S: Simd>(
        bodies: &Bodies,
        lane: impl Fn(usize) -> (&'p Self, u32),
        by_box: f32x8<S>,
    ) -> f32x8<S> {
        let (simd, mut rows) = (by_box.simd, [[[0.0; 4]; 8]; 4]);
        let [a, b, c, d] = &mut rows;
        for index in 0..8 {
            let (probe, slot) = lane(index);
            [a[index], b[index], c[index], d[index]] = probe.inputs(bodies, slot);
        }
        earliest_of(
            [columns(simd, a), columns(simd, b), columns(simd, c), columns(simd, d)],
            by_box,
        )
    }

    /// What [`earliest_of`] needs, in rows that lie together in memory.
    #[inline(always)]
    fn inputs(&self, bodies: &Bodies, slot: u32) -> [[f32; 4]; 4] {
        let &Envelope { a, b, turn, outer, inner } = bodies.envelope(slot);
        let offset = bodies.state(slot).position - self.position;
        [
            [a.x, a.y, b.x, b.y],
            [turn.x, turn.y, outer, inner],
            [offset.x, offset.y, self.centre.x, self.centre.y],
            [self.heading.x, self.heading.y, self.pace, self.radius],
        ]
    }
}

/// When each of eight moving circles first meets its body's circle, or `by_box` if that is later.
///
/// The circles are grown by [`ENVELOPE`], which outweighs the error of a centre as seen along the
/// heading (20u·M), and that of the radii, the root, the difference and the pace (24u·M).
#[inline(always)]
fn earliest_of<S: Simd>(inputs: [[f32x8<S>; 4]; 4], by_box: f32x8<S>) -> f32x8<S> {
    let [[a_x, a_y, b_x, b_y], [cos, sin, outer, _], [x, y, centre_x, centre_y], ray] = inputs;
    let [heading_x, heading_y, pace, own_radius] = ray;
    let (middle_x, middle_y) = ((a_x + b_x) * 0.5, (a_y + b_y) * 0.5);
    let (half_x, half_y) = (b_x - middle_x, b_y - middle_y);
    let radii = (half_x * half_x + half_y * half_y).sqrt() + outer + own_radius;
    let scale = (middle_x.abs() + middle_y.abs()) + (x.abs() + y.abs()) + radii;
    let reach = radii + scale * ENVELOPE;
    let way_x = (x - centre_x) + (cos * middle_x - sin * middle_y);
    let way_y = (y - centre_y) + (sin * middle_x + cos * middle_y);
    let (along, aside) =
        (heading_x * way_x + heading_y * way_y, heading_x * way_y - heading_y * way_x);
    let half_chord = ((reach - aside) * (reach + aside)).max(0.0).sqrt();
    let is_ahead = aside.abs().simd_le(reach) & (along + half_chord).simd_ge(0.0);
    let never = f32x8::splat(by_box.simd, f32::INFINITY);
    // The magnitude only clears the sign of a zero, which differs between instruction sets.
    is_ahead.select(((along - half_chord) * pace).max(by_box).abs(), never)
}
