//! Whether a moving vertex goes into a shape at one point of its outline. Near that point the shape
//! is a tangent cone: edges that leave the point as rays, with solid between some of them.
//!
//! These are the tests of `cast/sharp.rs`, with tolerances. Turning rounds the shapes, so a vertex
//! that should meet a corner, or follow an edge, misses it by a little.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::{DVec2, Vec2};

use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Frame;
use crate::math::exact::number::sign_beyond;
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::tolerances::time_of_impact::{CORNER_SKINS, SAMPLE_SKINS};
use crate::shape::{Edge, STOP, ShapeView};

/// A vertex of one shape as the other shape sees it.
pub(super) struct MovingVertex<'f> {
    /// An edge that starts at the vertex, and that it drags along.
    pub trail: Segment<'f>,
    pub velocity: DVec2,
    /// Speeds up to this are rounding.
    pub creep: f64,
    /// Distances up to this count as none.
    pub skin: f64,
}

/// The part of an edge that leads away from a point of it.
pub(super) struct ConeRay<'f> {
    segment: Segment<'f>,
    pub direction: DVec2,
    /// A point of the ray that is clear of whatever else meets at its start.
    sample: DVec2,
}

impl<'f> ConeRay<'f> {
    /// The rays of `edge` from its point nearest to `apex`.
    pub fn of(edge: &Edge<'f>, apex: DVec2, skin: f64) -> impl Iterator<Item = Self> {
        let start = edge.segment.nearest_to(apex);
        edge.segment.both_ways().filter_map(move |segment| {
            let direction = segment.normal().perp();
            let length = direction.dot(segment.to.at - start);
            let sample = start + direction * (length / 2.0).min(SAMPLE_SKINS * skin);
            (length > skin / 2.0).then_some(Self { segment, direction, sample })
        })
    }

    /// Whether there is solid on the left, and on the right.
    pub fn solid_sides(&self, view: &ShapeView<'_>) -> [bool; 2] {
        let sample = Frame::IDENTITY.vertex(self.sample.as_vec2());
        let across = Segment::local(Vec2::ZERO, self.direction.perp().as_vec2());
        let solid =
            view.solid_beside(ImplicitPoint::Ahead(&sample, &across, &self.segment), &self.segment);
        [solid.left, solid.right]
    }
}

impl MovingVertex<'_> {
    /// Whether going on from `apex`, which is a corner of the shape, starts an overlap.
    pub fn enters_at_corner(&self, view: &ShapeView<'_>, apex: DVec2) -> bool {
        self.enters(view, apex, None)
    }

    /// Whether going on from `apex`, which is between the ends of `edge`, starts an overlap. Only edges that
    /// cross `edge` count besides it.
    pub fn enters_at_edge(&self, view: &ShapeView<'_>, edge: &Edge<'_>, apex: DVec2) -> bool {
        self.enters(view, apex, Some(edge))
    }

    fn enters(&self, view: &ShapeView<'_>, apex: DVec2, within: Option<&Edge<'_>>) -> bool {
        if self.velocity.length() <= self.creep {
            return false;
        }
        let range = self.skin * if within.is_some() { CORNER_SKINS } else { 0.5 };
        let belongs = |edge: &Edge<'_>| {
            edge.segment.nearest_to(apex).distance(apex) <= range
                && within.is_none_or(|own| {
                    own.id == edge.id
                        || own.segment.meet(&edge.segment) == SegmentIntersection::Cross
                })
        };
        let mut closest = None::<ConeRay<'_>>;
        let alignment = |ray: &ConeRay<'_>| ray.direction.dot(self.velocity);
        let stopped = view.search_near(&AabbF64::at(apex), range, |edge| {
            for ray in ConeRay::of(edge, apex, self.skin).filter(|_| belongs(edge)) {
                if self.trail_crosses(&ray, within.is_some()) {
                    return STOP;
                }
                if closest.as_ref().is_none_or(|closest| alignment(&ray) > alignment(closest)) {
                    closest = Some(ray);
                }
            }
            range
        });
        stopped == STOP || closest.is_some_and(|ray| self.enters_beside(view, &ray))
    }

    /// Whether the vertex goes into the solid beside the ray that is closest to its heading, or
    /// follows the ray and drags its edge through that solid.
    fn enters_beside(&self, view: &ShapeView<'_>, ray: &ConeRay<'_>) -> bool {
        let side = match self.heading_side(ray.direction) {
            Equal if ray.direction.dot(self.velocity) < 0.0 => return false,
            Equal => self.trail_side(ray),
            side => side,
        };
        match (ray.solid_sides(view), side) {
            ([left, _], Greater) => left,
            ([_, right], Less) => right,
            ([left, right], Equal) => left && right,
        }
    }

    /// Whether the vertex goes to one side of the ray while its edge stays on the other. A ray that
    /// `goes_on` backward cannot be passed at its start.
    fn trail_crosses(&self, ray: &ConeRay<'_>, goes_on: bool) -> bool {
        let (heading, trail) = (self.heading_side(ray.direction), self.trail.direction());
        let sweeps_over = || {
            let sweep = self.velocity.normalize().perp_dot(trail);
            sign_beyond(sweep, self.skin) == Some(heading.reverse())
                && self.heading_side(trail.normalize()) != Equal
        };
        heading != Equal && self.trail_side(ray) == heading.reverse() && (goes_on || sweeps_over())
    }

    /// The side of a unit `direction` to which the vertex moves.
    fn heading_side(&self, direction: DVec2) -> Ordering {
        sign_beyond(direction.perp_dot(self.velocity), self.creep).unwrap_or(Equal)
    }

    /// The side of the ray on which the vertex's edge lies, if they part by more than a skin before
    /// either ends.
    fn trail_side(&self, ray: &ConeRay<'_>) -> Ordering {
        let length = self.trail.direction().length().min(ray.segment.direction().length());
        let sine = ray.direction.dot(self.trail.normal());
        sign_beyond(sine * length, self.skin).unwrap_or(Equal)
    }
}
