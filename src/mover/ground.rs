//! Ground handling: the ground check, and snapping down to slopes and steps.

use glam::DVec2;

use super::options::SurfaceKind;
use super::shape_cast::MoverHit;
use super::slide_move::SlideMove;
use crate::math::tolerances::mover::{
    HEIGHTS_PER_CREST, LEAST_STRIDE, MAX_STRIDES, PROBE_SKINS, ROUNDING_TOUCHES,
};

impl SlideMove<'_> {
    /// Finds the floor under the mover and snaps it there. `last_floor` is the normal of the floor
    /// that it stood on before the move.
    pub fn find_floor(&mut self, motion: DVec2, last_floor: DVec2) -> Option<MoverHit> {
        let cache = self.cache;
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        if !options.has_up() || (!self.grounded && motion.dot(options.up) > 0.0) {
            return None;
        }
        let touching = cache.floor_gap();
        // On the grid, a mover stands up to a pixel above its floor.
        let hover = if self.grounded { options.pixel_size } else { 0.0 };
        let run = options.up.perp_dot(self.position).abs();
        let snap = options.snap.filter(|_| self.grounded).map(|snap| snap + hover);
        // The mover may have overshot a crest, and crossed several steps on the way down.
        let reach = |steepness: f64| {
            let bump =
                (run * options.floor_tangent).min(mover.width(options.up) / HEIGHTS_PER_CREST);
            let drop = (run * steepness).max(bump) + self.position.dot(options.up).max(0.0);
            let stairs = (run / mover.width(options.up.perp())).floor() * options.step_height;
            snap.map_or(touching, |snap| snap + drop.max(stairs) + ROUNDING_TOUCHES * touching)
        };
        let hit = cache.cast(self.position, -options.up * (touching + hover)).or_else(|| {
            let hit = cache
                .cast(self.position, -options.up * snap.map(|_| reach(options.floor_tangent))?)?;
            let steepness = options.steepness(hit.normal).max(options.steepness(last_floor));
            ((self.position - hit.position).dot(options.up) <= reach(steepness)).then_some(hit)
        });
        let floor = hit
            .and_then(|hit| {
                if self.can_stand(&hit) { Some(hit) } else { self.support_below(hit, touching) }
            })
            .or_else(|| self.trace_floor(snap? + ROUNDING_TOUCHES * touching, last_floor))?;
        (self.position, self.deflected) = (floor.position, true);
        if self.kept_motion.dot(options.up) < 0.0 {
            self.kept_motion = options.horizontal(self.kept_motion);
        }
        self.moved.record(cache.surface(&floor, SurfaceKind::Floor));
        Some(floor)
    }

    /// Completes the fall of a mover that has met a floor and gone over its edge in one move by `travel`.
    /// Otherwise a platform that keeps pace with the mover would stop its fall in every move, and yet never
    /// be its floor.
    #[cold]
    pub fn fall_past_edge(&mut self, travel: DVec2) -> Option<MoverHit> {
        let (up, kept_motion) = (self.cache.context.options.up, self.kept_motion);
        let fall = up * (travel - self.position).dot(up).min(0.0);
        self.grounded = false;
        self.follow(fall);
        self.kept_motion = kept_motion;
        self.find_floor(fall, DVec2::ZERO)
    }

    /// Follows the ground under a path that has flown over it, from the last foothold on, in strides
    /// that halve where it falls away. It finds the floor that slow moves would have kept to.
    #[cold]
    fn trace_floor(&self, snap: f64, last_floor: DVec2) -> Option<MoverHit> {
        let cache = self.cache;
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        let (up, (start, normal)) =
            (options.up, self.foothold.unwrap_or((DVec2::ZERO, last_floor)));
        let run = up.perp_dot(self.position - start).abs();
        if run <= cache.touch_distance {
            return None;
        }
        // The ground at the last stride: its height, its steepness, and the run over which that may hold.
        let mut ground = (start.dot(up), options.steepness(normal), mover.inner_radius);
        let (mut done, mut stride) = (0.0, 0.5f64);
        for _ in 0..MAX_STRIDES {
            let share = (done + stride).min(1.0);
            let (above, way) = (self.position.lerp(start, 1.0 - share), run * (share - done));
            let depth = above.dot(up) - ground.0 + snap + way * options.floor_tangent;
            let next = cache.cast(above, -up * depth.max(snap)).and_then(|hit| {
                let holds =
                    if hit.at_vertex && mover.radius > 0.0 { mover.radius / 2.0 } else { run };
                let there = (hit.position.dot(up), options.steepness(hit.normal), holds);
                let slope = (ground.1 * way.min(ground.2)).max(there.1 * way.min(there.2));
                (ground.0 - there.0 <= snap + slope && self.can_stand(&hit)).then_some((hit, there))
            });
            match next {
                Some((hit, _)) if share == 1.0 => return Some(hit),
                Some((_, there)) => (ground, done, stride) = (there, share, stride * 2.0),
                None if share - done <= LEAST_STRIDE => break,
                None => stride = (share - done) / 2.0,
            }
        }
        None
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
