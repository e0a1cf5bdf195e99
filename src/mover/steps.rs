//! Steps: climbing one, and the corners that a round foot can stand on.

use glam::DVec2;

use super::options::SurfaceKind;
use super::shape_cast::MoverHit;
use super::slide_move::SlideMove;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::tolerances::mover::{
    LEVEL_TOUCHES, MAX_FLOOR_GAP_TANGENT, OPENING_TOUCHES, PROBE_SKINS,
};

impl SlideMove<'_> {
    /// Climbs a step. Returns the share of `horizontal` that this used, or `None` if there is no step
    /// to climb.
    pub fn step_up(&mut self, horizontal: DVec2) -> Option<f64> {
        let (position, forward, tread) = self.find_step(horizontal)?;
        if let Some(hit) = tread {
            self.moved.record(self.cache.surface(&hit, SurfaceKind::Floor));
            self.foothold = Some((position, hit.normal));
        }
        (self.position, self.last_leg) = (position, forward);
        Some(forward.length() / horizontal.length())
    }

    /// Whether going on toward `horizontal` would climb a step.
    pub fn is_at_step(&self, horizontal: DVec2) -> bool {
        let probe = horizontal.normalize_or_zero() * OPENING_TOUCHES * self.cache.touch_distance;
        self.find_step(probe).is_some_and(|(_, _, tread)| tread.is_some())
    }

    /// Tries a step with three casts: up, forward and down. Returns where they end, the way forward,
    /// and the tread if they meet one.
    fn find_step(&self, horizontal: DVec2) -> Option<(DVec2, DVec2, Option<MoverHit>)> {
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
        let Some(hit) = cache.cast(across, drop) else {
            return Some((across + drop, forward * share, None));
        };
        // A rounded mover must not hook over a corner that is higher than a step.
        let bottom = start.dot(options.up) + mover.span(options.up).0 - mover.radius;
        let too_high = hit.at_vertex
            && mover.radius > 0.0
            && hit.point.dot(options.up) - bottom
                > options.step_height + LEVEL_TOUCHES * cache.touch_distance
            && !self.is_stair(&hit);
        (!too_high && self.can_stand(&hit)).then_some((hit.position, forward * share, Some(hit)))
    }

    /// Whether the surface that was hit is a floor or a ledge.
    #[inline]
    pub fn can_stand(&self, hit: &MoverHit) -> bool {
        self.cache.context.options.is_floor(hit.normal) || self.is_ledge(hit)
    }

    /// Whether the hit is on a corner that a rounded mover can stand on, although the normal there
    /// is too steep for a floor. The corner must be that of a stair, or be no higher than a step
    /// with room to stand on top of it.
    pub fn is_ledge(&self, hit: &MoverHit) -> bool {
        let (cache, corner) = (self.cache, hit.point);
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        if options.step_height == 0.0 || !hit.at_vertex || hit.normal.dot(options.up) <= 0.0 {
            return false;
        }
        let foot = hit.position + mover.lowest(options.up, cache.skin) - options.up * mover.radius;
        let clearance = mover.radius * (options.floor_cosine.recip() - 1.0)
            + LEVEL_TOUCHES * cache.touch_distance;
        ((corner - foot).dot(options.up) <= options.step_height + cache.touch_distance
            && !cache.is_blocked(hit.position + corner - foot + options.up * clearance))
            || self.is_stair(hit)
    }

    /// Whether the corner that was hit has a floor on top, and another at most a step lower in
    /// front. A round foot on short treads touches corners that are several steps above its lowest
    /// point, so its own height says nothing.
    fn is_stair(&self, hit: &MoverHit) -> bool {
        let (cache, corner) = (self.cache, hit.point);
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        let (up, aside) = (options.up, PROBE_SKINS * cache.touch_distance);
        let outward = up.perp() * up.perp_dot(hit.normal).signum();
        let level = LEVEL_TOUCHES * cache.touch_distance
            + aside * options.floor_tangent.min(MAX_FLOOR_GAP_TANGENT);
        let (mut tread, mut covered, mut lower_tread) = (false, false, false);
        let below = hit.position - up * options.step_height;
        cache.each(AabbF64::spanning(hit.position, below).grown(aside + level), |edge| {
            let [from, to] = edge.ends.mapped(|end| end - corner);
            let height_at = |out: f64| {
                let share = (out - outward.dot(from)) / outward.dot(to - from);
                (0.0..=1.0).contains(&share).then(|| up.dot(from.lerp(to, share)) + edge.radius)
            };
            let is_floor = options.is_floor(edge.across) || options.is_floor(-edge.across);
            if let Some(height) = height_at(-aside).filter(|&it| it <= mover.inner_radius) {
                tread |= is_floor && height.abs() <= level;
                covered |= !edge.one_way && height > if is_floor { level } else { 0.0 };
            }
            let in_reach = |height: f64| (-options.step_height - level..=level).contains(&height);
            lower_tread |= is_floor && height_at(aside).is_some_and(in_reach);
        });
        tread && lower_tread && !covered
    }
}
