//! Ground handling: stepping up stairs, snapping down to slopes and steps, and the ground check.

use glam::DVec2;

use super::options::SurfaceKind;
use super::shape_cast::MoverHit;
use super::slide::SlideMove;
use crate::math::tolerances::mover::{
    HEIGHTS_PER_CREST, LEVEL_TOUCHES, MAX_FLOOR_GAP_TANGENT, PROBE_SKINS, ROUNDING_TOUCHES,
};

impl SlideMove<'_> {
    /// Climbs a step with three casts: up, forward and down. Returns the share of `horizontal` that
    /// this used, or `None` if there is no step to climb.
    pub fn step_up(&mut self, horizontal: DVec2) -> Option<f64> {
        let (cache, start) = (self.cache, self.position);
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        if options.step_height == 0.0 || horizontal == DVec2::ZERO {
            return None;
        }
        let reached =
            |from, motion| cache.cast(from, motion).map_or(from + motion, |it| it.position);
        let top = reached(start, options.up * options.step_height);
        // Go forward only a little. A longer cast could cross the whole tread and be refused by
        // what lies beyond it.
        let forward = horizontal * (mover.inner_radius / horizontal.length()).min(1.0);
        let share = cache.cast(top, forward).map_or(1.0, |hit| hit.time);
        if share < 1.0 && forward.length() * share <= cache.touch_distance {
            return None;
        }
        let (across, drop) = (top + forward * share, options.up * (start - top).dot(options.up));
        self.position = match cache.cast(across, drop) {
            Some(hit) => {
                // A rounded mover must not hook over a corner that is higher than a step.
                let bottom = start.dot(options.up) + mover.span(options.up).0 - mover.radius;
                let height = hit.point.dot(options.up) - bottom;
                let too_high = hit.at_vertex
                    && mover.radius > 0.0
                    && height > options.step_height + LEVEL_TOUCHES * cache.touch_distance;
                if too_high || !self.can_stand(&hit) {
                    return None;
                }
                self.moved.record(cache.surface(&hit, SurfaceKind::Floor));
                hit.position
            }
            None => across + drop,
        };
        self.last_leg = forward * share;
        Some(share * forward.length() / horizontal.length())
    }

    /// Whether the surface that was hit is a floor or a ledge.
    #[inline]
    fn can_stand(&self, hit: &MoverHit) -> bool {
        self.cache.context.options.is_floor(hit.normal) || self.is_ledge(hit)
    }

    /// Finds the floor under the mover and snaps it there. `last_floor` is the normal of the floor
    /// that it stood on before the move.
    pub fn find_floor(&mut self, motion: DVec2, last_floor: DVec2) -> Option<MoverHit> {
        let cache = self.cache;
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        if !options.has_up() || (!self.grounded && motion.dot(options.up) > 0.0) {
            return None;
        }
        let touching =
            cache.touch_distance * (1.0 + options.floor_tangent.min(MAX_FLOOR_GAP_TANGENT));
        let run = options.up.perp_dot(self.position).abs();
        let snap = options.snap.filter(|_| self.grounded);
        // The mover may have overshot a crest, and crossed several steps on the way down.
        let reach = |steepness: f64| {
            let bump =
                (run * options.floor_tangent).min(mover.width(options.up) / HEIGHTS_PER_CREST);
            let drop = (run * steepness).max(bump) + self.position.dot(options.up).max(0.0);
            let stairs = (run / mover.width(options.up.perp())).floor() * options.step_height;
            snap.map_or(touching, |snap| snap + drop.max(stairs) + ROUNDING_TOUCHES * touching)
        };
        let hit = cache.cast(self.position, -options.up * touching).or_else(|| {
            let hit = cache
                .cast(self.position, -options.up * snap.map(|_| reach(options.floor_tangent))?)?;
            let steepness = options.steepness(hit.normal).max(options.steepness(last_floor));
            ((self.position - hit.position).dot(options.up) <= reach(steepness)).then_some(hit)
        })?;
        let floor = if self.can_stand(&hit) { hit } else { self.support_below(hit, touching)? };
        (self.position, self.deflected) = (floor.position, true);
        if self.kept_motion.dot(options.up) < 0.0 {
            self.kept_motion = options.horizontal(self.kept_motion);
        }
        self.moved.record(cache.surface(&floor, SurfaceKind::Floor));
        Some(floor)
    }

    /// Finds what keeps the mover from sliding down a steep slope: a floor, or a second slope. Two
    /// slopes that hold it between them count as a level floor, or it could never jump out.
    fn support_below(&self, slope: MoverHit, touching: f64) -> Option<MoverHit> {
        let up = self.cache.context.options.up;
        let along = slope.normal.perp();
        let downhill = if along.dot(up) < 0.0 { along } else { -along };
        let mut hit = self.cache.cast(slope.position, downhill * PROBE_SKINS * touching)?;
        if !self.can_stand(&hit) {
            if up.perp_dot(slope.normal) * up.perp_dot(hit.normal) >= 0.0 {
                return None;
            }
            hit.normal = up;
        }
        Some(hit)
    }
}
