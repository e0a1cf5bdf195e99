//! The way out for a mover that starts in an overlap, with any number of bodies.

use glam::{DVec2, Vec2};

use super::surroundings::{Among, Surroundings, path};
use crate::error::Result;
use crate::math::relation::Relation;
use crate::math::rotation::cos_sin;
use crate::math::tolerances::mover::{
    RECOVERY_DIRECTIONS, RECOVERY_RANGE, RECOVERY_RING_GROWTH, RECOVERY_SLIDES,
};
use crate::query::{first_impact, push_out_placed, relate_placed};
use crate::shape::{Placed, Shape};

impl Surroundings<'_> {
    /// A free position near the origin. None if the mover is crushed: while its centre is in the open,
    /// it goes through nothing, and no farther than its own size.
    #[cold]
    pub fn recover(&self) -> Result<Option<Vec2>> {
        let mover = &self.setting.mover;
        let (mut longest, mut buried, mut outcome) = (Vec2::ZERO, false, Ok(()));
        self.each_overlapped(self.origin, |obstacle| {
            buried |= relate_placed(&self.centre(), &obstacle.shape) != Relation::Apart;
            match push_out_placed(&mover.at(self.origin), &obstacle.shape) {
                Ok(push) if order(push.offset.as_dvec2()) > order(longest.as_dvec2()) => {
                    longest = push.offset;
                }
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        });
        outcome?;
        // No shorter move leaves that body, so if this one leaves all, it is the best.
        let pushed = self.origin + longest;
        if !self.overlaps(pushed) && self.is_open_to(pushed) {
            return Ok(Some(pushed));
        }
        let least = longest.as_dvec2().length().max(self.touch).max(f32::MIN_POSITIVE.into());
        let near = self
            .search_rings(least, mover.bounds.size() * RECOVERY_RANGE, |to| self.is_open_to(to));
        Ok(near.or_else(|| buried.then(|| self.search_rings(least, f32::MAX.into(), |_| true))?))
    }

    fn centre(&self) -> Placed<'static> {
        Placed::new(&Shape::point(self.setting.mover.centre.as_vec2()).at(self.origin))
    }

    /// Whether the mover's centre gets to `position` without entering anything.
    pub fn is_open_to(&self, position: Vec2) -> bool {
        let (setting, way, mut open) = (self.setting, self.offset_of(position), true);
        let centre = self.centre();
        setting.each_obstacle(self.origin, path(DVec2::ZERO, way), Among::All, |obstacle| {
            open &= obstacle.one_way
                || first_impact(&centre, way.as_vec2(), &obstacle.shape, 1.0)
                    .is_none_or(|impact| impact.time == 0.0);
        });
        open
    }

    /// Probes widening rings, and draws the free places of the first that has any back to the origin.
    fn search_rings(&self, from: f64, to: f64, allowed: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let rings = std::iter::successors(Some(from), |radius| Some(radius * RECOVERY_RING_GROWTH));
        rings.take_while(|&radius| radius <= to * RECOVERY_RING_GROWTH).find_map(|radius| {
            let turn = std::f32::consts::TAU / f32::from(RECOVERY_DIRECTIONS);
            (0..RECOVERY_DIRECTIONS)
                .map(|index| self.rounded(cos_sin(f32::from(index) * turn).as_dvec2() * radius))
                .filter(|&probe| probe.is_finite() && !self.overlaps(probe) && allowed(probe))
                .map(|probe| self.drawn_back(probe))
                .min_by(|&a, &b| {
                    // Of two equal ways, the upper one.
                    let key = |at| {
                        let way = self.offset_of(at);
                        (way.length_squared(), -way.dot(self.setting.rules.up))
                    };
                    key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
                })
        })
    }

    /// Slides from a free position as near to the origin as the surfaces allow.
    fn drawn_back(&self, free: Vec2) -> Vec2 {
        let mut at = self.offset_of(free);
        let mut leg = -at;
        for _ in 0..RECOVERY_SLIDES {
            let Some(stop) = self.sweep(at, leg) else {
                (at, leg) = (at + leg, -(at + leg));
                continue;
            };
            at = stop.position;
            leg = stop.normal.perp() * stop.normal.perp_dot(-at);
        }
        self.settle(at).filter(|&nearer| !self.overlaps(nearer)).unwrap_or(free)
    }
}

/// By length, with ties that do not depend on the order of the bodies.
fn order(way: DVec2) -> (f64, f64, f64) {
    (way.length_squared(), way.x, way.y)
}
