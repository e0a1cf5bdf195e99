//! Staying with the ground: up steps, down slopes, and knowing when the mover stands.

use glam::DVec2;

use super::options::SurfaceKind;
use super::slide::Walk;
use super::sweep::Stop;
use crate::math::tolerances::mover::{
    HEIGHTS_PER_CREST, LEVEL_TOUCHES, MAX_FLOOR_GAP_TANGENT, PROBE_SKINS, ROUNDING_TOUCHES,
};

impl Walk<'_> {
    /// Goes up, across and down again. Returns the share of `level` that this took, if it gained any.
    pub fn step_up(&mut self, level: DVec2) -> Option<f64> {
        let (around, start) = (self.around, self.position);
        let (mover, rules) = (&around.setting.mover, &around.setting.rules);
        if rules.step_height == 0.0 || level == DVec2::ZERO {
            return None;
        }
        let reached =
            |from, motion| around.sweep(from, motion).map_or(from + motion, |it| it.position);
        let top = reached(start, rules.up * rules.step_height);
        // A short stride cannot clear a whole tread, to be refused by what lies beyond.
        let stride = level * (mover.inner_radius / level.length()).min(1.0);
        let share = around.sweep(top, stride).map_or(1.0, |stop| stop.time);
        if share < 1.0 && stride.length() * share <= around.touch {
            return None;
        }
        let (across, drop) = (top + stride * share, rules.up * (start - top).dot(rules.up));
        self.position = match around.sweep(across, drop) {
            Some(stop) => {
                // A round foot could otherwise hook over a corner that is higher than a step.
                let sole = start.dot(rules.up) + mover.span(rules.up).0 - mover.radius;
                let height = stop.contact.0.dot(rules.up) - sole;
                let too_high = stop.contact.1
                    && mover.radius > 0.0
                    && height > rules.step_height + LEVEL_TOUCHES * around.touch;
                if too_high || !self.can_stand(&stop) {
                    return None;
                }
                self.moved.record(around.surface(&stop, SurfaceKind::Floor));
                stop.position
            }
            None => across + drop,
        };
        self.last_leg = stride * share;
        Some(share * stride.length() / level.length())
    }

    #[inline]
    fn can_stand(&self, stop: &Stop) -> bool {
        self.around.setting.rules.is_floor(stop.normal) || self.is_ledge(stop)
    }

    /// Finds the floor under the mover and puts it there. `last_floor` is the normal of the one that
    /// it stood on before the move.
    pub fn find_floor(&mut self, motion: DVec2, last_floor: DVec2) -> Option<Stop> {
        let around = self.around;
        let (mover, rules) = (&around.setting.mover, &around.setting.rules);
        if !rules.has_up() || (!self.grounded && motion.dot(rules.up) > 0.0) {
            return None;
        }
        let touching = around.touch * (1.0 + rules.floor_tangent.min(MAX_FLOOR_GAP_TANGENT));
        let run = rules.up.perp_dot(self.position).abs();
        let snap = rules.snap.filter(|_| self.grounded);
        // The mover may have overshot a crest, and crossed several steps on the way down.
        let reach = |steepness: f64| {
            let bump = (run * rules.floor_tangent).min(mover.width(rules.up) / HEIGHTS_PER_CREST);
            let drop = (run * steepness).max(bump) + self.position.dot(rules.up).max(0.0);
            let stairs = (run / mover.width(rules.up.perp())).floor() * rules.step_height;
            snap.map_or(touching, |snap| snap + drop.max(stairs) + ROUNDING_TOUCHES * touching)
        };
        let stop = around.sweep(self.position, -rules.up * touching).or_else(|| {
            let stop = around
                .sweep(self.position, -rules.up * snap.map(|_| reach(rules.floor_tangent))?)?;
            let steepness = rules.steepness(stop.normal).max(rules.steepness(last_floor));
            ((self.position - stop.position).dot(rules.up) <= reach(steepness)).then_some(stop)
        })?;
        let floor = if self.can_stand(&stop) { stop } else { self.foot_of(stop, touching)? };
        (self.position, self.deflected) = (floor.position, true);
        if self.kept.dot(rules.up) < 0.0 {
            self.kept = rules.level(self.kept);
        }
        self.moved.record(around.surface(&floor, SurfaceKind::Floor));
        Some(floor)
    }

    /// What keeps the mover from sliding down a steep slope: a floor, or a second slope. Two that hold
    /// it between them count as a level floor, or it could never jump out.
    fn foot_of(&self, slope: Stop, touching: f64) -> Option<Stop> {
        let up = self.around.setting.rules.up;
        let along = slope.normal.perp();
        let downhill = if along.dot(up) < 0.0 { along } else { -along };
        let mut stop = self.around.sweep(slope.position, downhill * PROBE_SKINS * touching)?;
        if !self.can_stand(&stop) {
            if up.perp_dot(slope.normal) * up.perp_dot(stop.normal) >= 0.0 {
                return None;
            }
            stop.normal = up;
        }
        Some(stop)
    }
}
