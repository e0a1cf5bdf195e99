//! The collide-and-slide loop: cast, stop at the hit, deflect the rest of the motion along the
//! surface, and repeat. Each straight piece of the path is a leg.

use glam::DVec2;

use super::obstacle_cache::ObstacleCache;
use super::options::SurfaceKind;
use super::outcome::Moved;
use super::shape_cast::MoverHit;
use crate::math::tolerances::mover::{LEVEL_TOUCHES, MAX_LEGS};

/// The state of a move in progress. Its position is relative to the cache's origin.
pub(super) struct SlideMove<'w> {
    pub cache: &'w ObstacleCache<'w>,
    pub moved: &'w mut Moved,
    pub position: DVec2,
    /// Whether it has been on a floor and has not jumped since.
    pub grounded: bool,
    /// The part of the whole motion that no surface has taken.
    pub kept_motion: DVec2,
    /// The motion of the last leg, if nothing stopped it.
    pub last_leg: DVec2,
    /// Whether it has met any surface.
    pub deflected: bool,
}

impl<'w> SlideMove<'w> {
    #[inline]
    pub fn new(cache: &'w ObstacleCache<'w>, moved: &'w mut Moved, grounded: bool) -> Self {
        let zero = DVec2::ZERO;
        Self {
            cache,
            moved,
            position: zero,
            grounded,
            kept_motion: zero,
            last_leg: zero,
            deflected: false,
        }
    }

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
                self.grounded = true;
                desired = if rising { desired } else { horizontal };
            }
            if self.grounded && !options.is_floor(normal) && horizontal.dot(normal) < 0.0 {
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
            self.moved.record(cache.surface(&hit, kind));
            heading = self.deflect(desired, normal, kind);
            self.kept_motion = if kind == SurfaceKind::Floor { horizontal } else { heading };
            let still_touching = (hit.position - start).abs().max_element() <= cache.touch_distance;
            if still_touching && self.is_wedged(heading, normal, last_normal) {
                break;
            }
            last_normal = normal;
        }
        self.kept_motion = DVec2::ZERO;
    }

    /// Whether sliding along the surface just hit leads straight into the one hit before it.
    #[inline]
    fn is_wedged(&self, heading: DVec2, normal: DVec2, last_normal: DVec2) -> bool {
        normal != last_normal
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

    /// Whether the hit is on a corner that a rounded mover can stand on, although the normal there
    /// is too steep for a floor. The corner must be no higher than a step, with room to stand on
    /// top of it.
    pub fn is_ledge(&self, hit: &MoverHit) -> bool {
        let (cache, corner) = (self.cache, hit.point);
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        if options.step_height == 0.0 || !hit.at_vertex || hit.normal.dot(options.up) <= 0.0 {
            return false;
        }
        let foot = hit.position + mover.lowest(options.up, cache.skin) - options.up * mover.radius;
        let clearance = mover.radius * (options.floor_cosine.recip() - 1.0)
            + LEVEL_TOUCHES * cache.touch_distance;
        (corner - foot).dot(options.up) <= options.step_height + cache.touch_distance
            && !cache.is_blocked(hit.position + corner - foot + options.up * clearance)
    }
}
