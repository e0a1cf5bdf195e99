//! The collide-and-slide loop: cast, stop at the hit, deflect the rest of the motion along the
//! surface, and repeat. Each straight piece of the path is a leg.

use glam::DVec2;

use super::options::SurfaceKind;
use super::slide_move::SlideMove;
use crate::math::tolerances::mover::MAX_LEGS;

impl SlideMove<'_> {
    /// Follows the `desired` motion as far as the surfaces allow. Each leg's direction is deflected
    /// from `desired`, never from the leg before, so that a corner cannot turn the mover back.
    pub fn follow(&mut self, mut desired: DVec2) {
        let (cache, options) = (self.cache, &self.cache.context.options);
        let (mut heading, mut left, mut last_normal) = (desired, 1.0, DVec2::ZERO);
        self.kept_motion = desired;
        for _ in 0..MAX_LEGS {
            let (start, leg) = (self.position, heading * left);
            let Some(hit) = cache.cast(start, leg) else {
                (self.position, self.last_leg) = (start + leg, leg);
                return;
            };
            (self.position, self.deflected) = (hit.position, true);
            left *= 1.0 - hit.time;
            let (normal, horizontal) = (hit.normal, options.horizontal(desired));
            let rising = desired.dot(options.up) > 0.0;
            let mut kind = options.kind_of(normal);
            if kind == SurfaceKind::Wall && !rising && self.is_ledge(&hit) {
                kind = SurfaceKind::Floor;
            }
            if kind == SurfaceKind::Floor {
                (self.grounded, self.foothold) = (true, Some((hit.position, normal)));
                desired = if rising { desired } else { horizontal };
            }
            if self.grounded && !options.is_floor(normal) && horizontal.dot(normal) < 0.0 {
                // A move that ends at a step has nothing left to climb it with, but meets no wall.
                let ends_here = horizontal.length() * left <= cache.touch_distance;
                if ends_here && self.is_at_step(horizontal) {
                    self.kept_motion = horizontal;
                    return;
                }
                if let Some(share) = self.step_up(horizontal * left) {
                    if kind == SurfaceKind::Floor {
                        self.moved.record(cache.surface(&hit, kind));
                    }
                    (desired, heading, last_normal, self.kept_motion) =
                        (horizontal, horizontal, DVec2::ZERO, horizontal);
                    left *= 1.0 - share;
                    continue;
                }
                kind = options.kind_of(normal);
            }
            if self.corrects_corner
                && let Some(corrected) = self.correct_corner(&hit, kind, desired, left)
            {
                ((desired, left), self.corrects_corner) = (corrected, false);
                (heading, self.kept_motion, last_normal) = (desired, desired, DVec2::ZERO);
                continue;
            }
            if kind == SurfaceKind::Ceiling && rising && self.stops_at_ceilings {
                desired = horizontal;
            }
            self.moved.record(cache.surface(&hit, kind));
            heading = self.deflect(desired, normal, kind);
            self.kept_motion = if kind == SurfaceKind::Floor { horizontal } else { heading };
            if self.is_wedged(start, heading, normal, last_normal) {
                self.wedge = Some(hit);
                break;
            }
            last_normal = normal;
        }
        self.kept_motion = DVec2::ZERO;
    }

    /// Whether sliding along the surface just hit leads straight into the one hit before it, at `start`.
    #[inline]
    pub fn is_wedged(
        &self,
        start: DVec2,
        heading: DVec2,
        normal: DVec2,
        last_normal: DVec2,
    ) -> bool {
        (self.position - start).abs().max_element() <= self.cache.touch_distance
            && normal != last_normal
            && heading.dot(last_normal) < 0.0
            && self
                .cache
                .cast(self.position, heading.normalize() * self.cache.touch_distance)
                .is_some()
    }

    /// The motion that remains of `desired` when it slides along a surface.
    #[inline]
    fn deflect(&self, desired: DVec2, normal: DVec2, kind: SurfaceKind) -> DVec2 {
        let options = &self.cache.context.options;
        let (up, horizontal, along) = (options.up, options.horizontal(desired), normal.perp());
        let (rise, upness) = (desired.dot(up), normal.dot(up));
        let projected = |motion: DVec2| along * along.dot(motion);
        match kind {
            // The horizontal speed is the same on any slope, and gravity adds none.
            SurfaceKind::Floor if options.is_floor(normal) => {
                along * (up.perp_dot(horizontal) / upness)
            }
            SurfaceKind::Floor => horizontal,
            _ if desired.dot(normal) >= 0.0 => desired,
            // Pushing into a steep slope neither climbs it nor slows a fall.
            SurfaceKind::Wall if upness > 0.0 && horizontal.dot(normal) < 0.0 => {
                let slid = projected(desired);
                match slid.dot(up) {
                    _ if rise <= 0.0 => projected(up * rise),
                    climb if climb > rise => slid * (rise / climb),
                    _ => slid,
                }
            }
            _ => projected(desired),
        }
    }
}
