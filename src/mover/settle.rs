//! Rounds the end of a path in `f64` to a position in `f32` that overlaps nothing, by nudging it
//! out of the deepest penetration until none is left. `query/safe_side.rs` explains why, and has
//! the nudges.

use glam::{DVec2, Vec2};

use super::obstacle_cache::ObstacleCache;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::{MEASURE, sums_are_exact};
use crate::math::tolerances::mover::{
    LEVEL_TOUCHES, MAX_NUDGES, ROUNDING_TOUCHES, SKIN, WEDGE_SKIN_DIVISOR, WEDGE_TOUCHES,
};
use crate::query::safe_side;

/// How deep a position is in an obstacle, and the direction out.
#[derive(Clone, Copy)]
struct Penetration {
    depth: f64,
    normal: DVec2,
}

impl ObstacleCache<'_> {
    /// The deepest penetration at `position`. Whether there is one is exact for solids. A one-way
    /// platform counts only if the mover is in its top by no more than `one_way_depth`.
    fn penetration(&self, position: Vec2, one_way_depth: f64) -> Option<Penetration> {
        let (mover, at) = (&self.context.mover, self.offset_of(position));
        let exact = sums_are_exact(&[position, self.origin]);
        let (mut certain, mut uncertain) = (None::<Penetration>, None::<Penetration>);
        self.each(AabbF64::at(at).grown(self.touch_distance), |obstacle| {
            let outside = at.cmple(obstacle.bounds.min) | at.cmpge(obstacle.bounds.max);
            if exact && obstacle.exact && outside.any() {
                return;
            }
            let error_bound = obstacle.error_bound + at.abs().element_sum() * MEASURE;
            if obstacle.is_farther(mover, at, error_bound) {
                return;
            }
            let (gap, normal) = obstacle.gap(mover, at);
            let stands = || {
                gap < -error_bound && gap >= -one_way_depth && self.is_closed(obstacle, at, normal)
            };
            if gap > error_bound || (obstacle.one_way && !stands()) {
                return;
            }
            let (deepest, depth) = if gap < -error_bound {
                (&mut certain, -gap)
            } else {
                (&mut uncertain, error_bound - gap)
            };
            let order = |it: &Penetration| (it.depth, it.normal.x, it.normal.y);
            let found = Penetration { depth, normal };
            if deepest.is_none_or(|deepest| order(&found) > order(&deepest)) {
                *deepest = Some(found);
            }
        });
        certain.or_else(|| uncertain.filter(|_| self.overlaps(position)))
    }

    /// Whether the mover overlaps the edge of a solid where it starts.
    #[inline]
    pub fn starts_on_edge(&self) -> bool {
        self.penetration(self.origin, 0.0).is_some()
    }

    /// Whether a position is deeper than the skin in a solid's edge.
    pub fn is_blocked(&self, at: DVec2) -> bool {
        let mut blocked = false;
        self.each(AabbF64::at(at), |obstacle| {
            let mover = &self.context.mover;
            blocked = blocked
                || !(obstacle.one_way || obstacle.is_farther(mover, at, -self.skin))
                    && obstacle.gap(mover, at).0 < -self.skin;
        });
        blocked
    }

    /// A free position as near to `target` as floats allow, if one is found. `target` must be no
    /// more than a skin deep in any obstacle.
    pub fn settle(&self, target: DVec2) -> Option<Vec2> {
        let (mut position, mut last) = (self.rounded(target), None::<Penetration>);
        let touch_distance =
            self.touch_distance.max(f64::from(position.abs().max_element()) * SKIN);
        for nudge in 0..MAX_NUDGES {
            // With no room between a one-way platform and a solid, the platform gives way.
            let one_way_depth =
                if nudge < MAX_NUDGES / 2 { LEVEL_TOUCHES * touch_distance } else { 0.0 };
            let Some(penetration) = self.penetration(position, one_way_depth) else {
                if self.skin_is_too_thin(target) {
                    return (self.is_open_to(position) && !self.overlaps(position))
                        .then_some(position);
                }
                // Floats may be farther apart than the mover is wide, so rounding could jump a
                // wall.
                let jump = self.offset_of(position) - target;
                let near = jump.abs().element_sum() < self.context.mover.inner_radius;
                return (near || self.cast_at_edges(target, jump).is_none()).then_some(position);
            };
            if penetration.depth > ROUNDING_TOUCHES * touch_distance {
                return None;
            }
            position =
                match last.filter(|last| last.normal.dot(penetration.normal) < 0.0 || nudge > 1) {
                    Some(last) => self.out_of_wedge(position, penetration, last.normal),
                    None => self.out_along_axis(position, penetration),
                };
            last = Some(penetration);
        }
        None
    }

    /// Whether the skin is thinner than the rounding error of the path `way`, so that casts along
    /// it may have missed an obstacle.
    #[inline]
    fn skin_is_too_thin(&self, way: DVec2) -> bool {
        self.skin <= (way.abs().element_sum() + self.context.mover.reach()) * MEASURE
    }

    /// Nudges one coordinate. On a floor that is the height, so that no horizontal progress is
    /// lost.
    fn out_along_axis(&self, position: Vec2, Penetration { depth, normal }: Penetration) -> Vec2 {
        let options = &self.context.options;
        let upright = options.is_floor(normal) && options.up.abs().max_element() == 1.0;
        let axis = if upright { options.up } else { normal }.abs().max_position();
        safe_side::nudge_on_axis(position, axis, depth, normal)
    }

    /// Nudges out of a penetration and clear of a second surface, whose normal is `other`.
    fn out_of_wedge(&self, position: Vec2, penetration: Penetration, other: DVec2) -> Vec2 {
        let (Penetration { depth, normal }, at) = (penetration, position.as_dvec2());
        let margin = |normal: DVec2| {
            safe_side::rounding_error_along(normal, at.abs()) + self.skin / WEDGE_SKIN_DIVISOR
        };
        let way =
            safe_side::nudge_from_wedge((normal, depth + margin(normal)), (other, margin(other)));
        // Between nearly parallel sides the way out is long, and would throw the mover back.
        let longest = (WEDGE_TOUCHES * self.touch_distance.max(at.abs().max_element() * SKIN))
            .min(self.context.mover.bounds.size());
        if way.length() <= longest { (at + way).as_vec2() } else { position }
    }
}
