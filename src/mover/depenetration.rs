//! Depenetration: the way out for a mover that starts in an overlap with any number of bodies. It
//! tries the longest push-out (minimum translation vector) of any one body, and then probes in
//! widening rings.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::context::BodySet;
use super::obstacle_cache::ObstacleCache;
use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::relation::Relation;
use crate::math::rotation::directions;
use crate::math::tolerances::mover::{
    LEAST_SHOVE_COSINE, MAX_REFINED_CORNERS, RECOVERY_DIRECTIONS, RECOVERY_RANGE,
    RECOVERY_RING_GROWTH, RECOVERY_SLIDES, ROUNDING_TOUCHES,
};
use crate::query::{first_impact, push_out_placed, relate_out_of_line};
use crate::shape::{Placed, Shape};

/// How a mover may leave an overlap.
#[derive(Clone, Copy)]
pub(super) enum Recovery {
    /// To any free place near it.
    Free,
    /// Only along the `motion` of the platform that it is pinned in, or by the `lift` that the
    /// platform's turning explains. It is not thrown aside.
    Pinned { motion: DVec2, lift: f64 },
}

impl ObstacleCache<'_> {
    /// A free position near the origin, or `None` if the mover is crushed. Unless its centre starts
    /// inside a solid, it passes through nothing and goes no farther than its own size. It never
    /// passes a one-way platform from the closed side.
    #[cold]
    pub fn depenetrate(&self, recovery: Recovery) -> Result<Option<Vec2>> {
        let mover = &self.context.mover;
        let (mut deepest, mut count, mut buried, mut outcome) = ((Vec2::ZERO, 0), 0, false, Ok(()));
        self.each_overlapped(self.origin, &mut |collider| {
            count += 1;
            buried =
                buried || relate_out_of_line(&self.centre(), &collider.shape) != Relation::Apart;
            match push_out_placed(&mover.at(self.origin), &collider.shape) {
                Ok(push) if order((push.offset, collider.slot)) > order(deepest) => {
                    deepest = (push.offset, collider.slot);
                }
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        });
        outcome?;
        let (longest, pushed) = (deepest.0.as_dvec2(), self.origin + deepest.0);
        let length = longest.length();
        if let Recovery::Pinned { motion, lift } = recovery
            && length > 2.0 * lift + ROUNDING_TOUCHES * self.touch_distance
            && longest.dot(motion) <= LEAST_SHOVE_COSINE * length * motion.length()
        {
            return Ok(None);
        }
        // No shorter move leaves the deepest body, so if this one leaves all bodies, it is the
        // shortest.
        let in_reach = |to| self.is_open_to(to) && !self.passes_one_way(to);
        if !self.overlaps(pushed) && in_reach(pushed) {
            return Ok(Some(pushed));
        }
        let (pinned, refine) = (
            matches!(recovery, Recovery::Pinned { .. }),
            count * mover.corner_count <= MAX_REFINED_CORNERS,
        );
        if refine && (pinned || self.passes_one_way(pushed)) {
            let shoved = self.shove_out_of(deepest.1, longest).and_then(|end| self.settle(end));
            let shoved = shoved.filter(|&to| !self.overlaps(to) && self.is_open_to(to));
            if shoved.is_some() {
                return Ok(shoved);
            }
        }
        if pinned {
            return Ok(None);
        }
        let least = length.max(self.touch_distance).max(f32::MIN_POSITIVE.into());
        let near =
            self.search_rings(least..mover.bounds.size() * RECOVERY_RANGE, refine, &in_reach);
        let far =
            || self.search_rings(least..f32::MAX.into(), refine, &|to| !self.passes_one_way(to));
        Ok(near.or_else(|| buried.then(far)?))
    }

    /// Where a push by the body in `slot` ends, if the other bodies let it.
    #[inline(never)]
    fn shove_out_of(&self, slot: u32, push: DVec2) -> Option<DVec2> {
        let others = ObstacleCache::new(self.context, self.origin, push, BodySet::AllBut(slot));
        others.shove_alone(DVec2::ZERO, push)
    }

    /// Whether the straight way to `position` goes through a one-way platform that is closed to it.
    #[inline(never)]
    fn passes_one_way(&self, position: Vec2) -> bool {
        let (way, bodies) = (self.offset_of(position), BodySet::OneWay { only: None });
        let one_way = ObstacleCache::new(self.context, self.origin, DVec2::ZERO, bodies);
        one_way.cast(DVec2::ZERO, way).is_some_and(|hit| {
            (hit.position - way).dot(hit.normal) > self.skin
                && !self.context.options.drops_through(hit.normal)
        })
    }

    /// The mover's centre at the origin, as a point shape.
    fn centre(&self) -> Placed<'static> {
        Placed::new(&Shape::point(self.context.mover.centre.as_vec2()).at(self.origin))
    }

    /// Whether the mover's centre gets to `position` without entering anything.
    pub fn is_open_to(&self, position: Vec2) -> bool {
        let (context, way, mut open) = (self.context, self.offset_of(position), true);
        let centre = self.centre();
        context.each_collider(
            self.origin,
            AabbF64::spanning(DVec2::ZERO, way),
            BodySet::All,
            &mut |collider| {
                open &= collider.one_way
                    || first_impact(&centre, way.as_vec2(), &collider.shape, 1.0)
                        .is_none_or(|impact| impact.time == 0.0);
            },
        );
        open
    }

    /// Probes rings with these radii. On the first ring with free positions, it returns the nearest,
    /// after sliding each back toward the origin if it is to `refine` them.
    fn search_rings(
        &self,
        radii: Range<f64>,
        refine: bool,
        allowed: &dyn Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let rings =
            std::iter::successors(Some(radii.start), |radius| Some(radius * RECOVERY_RING_GROWTH));
        rings.take_while(|&radius| radius <= radii.end * RECOVERY_RING_GROWTH).find_map(|radius| {
            directions(RECOVERY_DIRECTIONS)
                .map(|direction| self.rounded(direction * radius))
                .filter(|&probe| probe.is_finite() && !self.overlaps(probe) && allowed(probe))
                .map(|probe| if refine { self.slide_back(probe) } else { probe })
                .min_by(|&a, &b| {
                    // Of two equally near positions, prefer the higher.
                    let key = |at| {
                        let way = self.offset_of(at);
                        (way.length_squared(), -way.dot(self.context.options.up))
                    };
                    key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
                })
        })
    }

    /// Slides from a free position as near to the origin as the surfaces allow.
    fn slide_back(&self, free: Vec2) -> Vec2 {
        let mut at = self.offset_of(free);
        let mut leg = -at;
        for _ in 0..RECOVERY_SLIDES {
            let Some(hit) = self.cast(at, leg) else {
                (at, leg) = (at + leg, -(at + leg));
                continue;
            };
            at = hit.position;
            leg = hit.normal.perp() * hit.normal.perp_dot(-at);
        }
        self.settle(at)
            .filter(|&nearer| !self.overlaps(nearer) && !self.passes_one_way(nearer))
            .unwrap_or(free)
    }
}

/// A sort key by length, whose ties do not depend on the order of the bodies.
fn order((way, slot): (Vec2, u32)) -> (f64, f32, f32, u32) {
    (way.as_dvec2().length_squared(), way.x, way.y, slot)
}
