//! Depenetration: the way out for a mover that starts in an overlap with any number of bodies. It
//! tries the longest push-out (minimum translation vector) of any one body, and then probes in
//! widening rings.

use glam::{DVec2, Vec2};

use super::context::BodySet;
use super::obstacle_cache::ObstacleCache;
use super::vectors::path_bounds;
use crate::error::Result;
use crate::math::relation::Relation;
use crate::math::rotation::cos_sin;
use crate::math::tolerances::mover::{
    RECOVERY_DIRECTIONS, RECOVERY_RANGE, RECOVERY_RING_GROWTH, RECOVERY_SLIDES,
};
use crate::query::{first_impact, push_out_placed, relate_placed};
use crate::shape::{Placed, Shape};

impl ObstacleCache<'_> {
    /// A free position near the origin, or `None` if the mover is crushed. Unless its centre starts
    /// inside a solid, it passes through nothing and goes no farther than its own size.
    #[cold]
    pub fn depenetrate(&self) -> Result<Option<Vec2>> {
        let mover = &self.context.mover;
        let (mut longest, mut buried, mut outcome) = (Vec2::ZERO, false, Ok(()));
        self.each_overlapped(self.origin, |collider| {
            buried |= relate_placed(&self.centre(), &collider.shape) != Relation::Apart;
            match push_out_placed(&mover.at(self.origin), &collider.shape) {
                Ok(push) if order(push.offset.as_dvec2()) > order(longest.as_dvec2()) => {
                    longest = push.offset;
                }
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        });
        outcome?;
        // No shorter move leaves the deepest body, so if this one leaves all bodies, it is the
        // shortest.
        let pushed = self.origin + longest;
        if !self.overlaps(pushed) && self.is_open_to(pushed) {
            return Ok(Some(pushed));
        }
        let least =
            longest.as_dvec2().length().max(self.touch_distance).max(f32::MIN_POSITIVE.into());
        let near = self
            .search_rings(least, mover.bounds.size() * RECOVERY_RANGE, |to| self.is_open_to(to));
        Ok(near.or_else(|| buried.then(|| self.search_rings(least, f32::MAX.into(), |_| true))?))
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
            path_bounds(DVec2::ZERO, way),
            BodySet::All,
            |collider| {
                open &= collider.one_way
                    || first_impact(&centre, way.as_vec2(), &collider.shape, 1.0)
                        .is_none_or(|impact| impact.time == 0.0);
            },
        );
        open
    }

    /// Probes rings of radius `from` to `to`. On the first ring with free positions, it slides each
    /// back toward the origin and returns the nearest.
    fn search_rings(&self, from: f64, to: f64, allowed: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let rings = std::iter::successors(Some(from), |radius| Some(radius * RECOVERY_RING_GROWTH));
        rings.take_while(|&radius| radius <= to * RECOVERY_RING_GROWTH).find_map(|radius| {
            let turn = std::f32::consts::TAU / f32::from(RECOVERY_DIRECTIONS);
            (0..RECOVERY_DIRECTIONS)
                .map(|index| self.rounded(cos_sin(f32::from(index) * turn).as_dvec2() * radius))
                .filter(|&probe| probe.is_finite() && !self.overlaps(probe) && allowed(probe))
                .map(|probe| self.slide_back(probe))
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
        self.settle(at).filter(|&nearer| !self.overlaps(nearer)).unwrap_or(free)
    }
}

/// A sort key by length, whose ties do not depend on the order of the bodies.
fn order(way: DVec2) -> (f64, f64, f64) {
    (way.length_squared(), way.x, way.y)
}
