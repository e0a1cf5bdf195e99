//! Closest points and normals of placed segments, in `f64`.

use glam::DVec2;

use super::point_segment::{nearest_share, point_at};
use super::ratio::{share, unit_or};
use crate::math::exact::predicates::Segment;

impl Segment<'_> {
    /// The vector of a segment of one shape. Unlike [`Segment::vector`] it keeps its relative
    /// accuracy however short the segment and however far away.
    #[inline]
    pub fn direction(&self) -> DVec2 {
        self.from.toward(&self.to)
    }

    /// The unit vector to the right of a segment of one shape, with y up; zero for a point.
    #[inline]
    pub fn normal(&self) -> DVec2 {
        unit_or(-self.direction().perp(), DVec2::ZERO)
    }

    /// A key that is least for a segment that lies flat against `normal`.
    #[inline]
    pub fn slant(&self, normal: DVec2) -> u32 {
        let along = self.direction();
        (share(along.dot(normal).powi(2), along.length_squared()) as f32).to_bits()
    }

    /// The share of the way from `from` to `to`, 0 to 1, at which the segment is nearest to `point`.
    #[inline]
    pub fn nearest_share(&self, point: DVec2) -> f64 {
        nearest_share(self.vector(), point - self.from.at)
    }

    #[inline]
    pub fn point_at(&self, share: f64) -> DVec2 {
        point_at([self.from.at, self.to.at], share)
    }

    #[inline]
    pub fn nearest_to(&self, point: DVec2) -> DVec2 {
        self.point_at(self.nearest_share(point))
    }

    /// A point of this segment and one of `other` that are nearest to each other.
    pub fn nearest_points(&self, other: &Segment<'_>) -> (DVec2, DVec2) {
        if self.is_point() {
            return (self.from.at, other.nearest_to(self.from.at));
        }
        let side = |point: DVec2| other.vector().perp_dot(point - other.from.at);
        let (start, end) = (side(self.from.at), side(self.to.at));
        let crossing = self.point_at(share(start.abs(), (start - end).abs()));
        let mut best = (self.from.at, other.nearest_to(self.from.at));
        let mut least = best.0.distance_squared(best.1);
        let mut offer = |ours: DVec2, theirs: DVec2| {
            if ours.distance_squared(theirs) < least {
                (best, least) = ((ours, theirs), ours.distance_squared(theirs));
            }
        };
        offer(self.to.at, other.nearest_to(self.to.at));
        offer(crossing, other.nearest_to(crossing));
        offer(self.nearest_to(other.from.at), other.from.at);
        offer(self.nearest_to(other.to.at), other.to.at);
        best
    }
}
