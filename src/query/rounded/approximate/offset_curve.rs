//! The intersections of two offset curves, which are the boundaries of the capsules about two
//! edges.
//!
//! Whether two curves cross, touch or miss is exact. The points are right to within
//! [`curve_error_bound`].

use std::cmp::Ordering::Equal;

use glam::{DVec2, Vec2};

use crate::math::array::Mapped;
use crate::math::exact::accurate::{accurate, root_sum};
use crate::math::exact::error_bounds::{OUTWARD, ROOT_QUOTIENT, VERTEX};
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;
use crate::math::measure::share;
use crate::shape::Edge;

/// The error bound of a point that was computed from features of this `size`, whose coordinates are
/// up to `magnitude` from `origin`. The third term covers the rounding in `ShapeView::core_holds`.
pub(crate) fn curve_error_bound(size: f64, magnitude: f64, origin: Vec2) -> f64 {
    let spacing = (f64::from(origin.abs().element_sum()) + magnitude) * OUTWARD;
    size * ROOT_QUOTIENT
        + magnitude * VERTEX * 16.0
        + magnitude.min(spacing) * OUTWARD
        + f64::from(f32::MIN_POSITIVE)
}

/// Every point within `radius` of a segment. Its offset curve is taken as two straight sides and
/// two whole circles.
#[derive(Clone, Copy)]
pub(crate) struct Capsule<'f> {
    pub segment: Segment<'f>,
    pub radius: f64,
}

impl<'f> Capsule<'f> {
    /// The capsule of `edge`, with `margin` added to its radius.
    pub fn of(edge: &Edge<'f>, margin: f64) -> Self {
        Self { segment: edge.segment, radius: edge.radius() + margin }
    }

    /// The error bound of a point on this capsule's offset curve.
    pub fn error_bound(&self, origin: Vec2) -> f64 {
        let Segment { from, to } = &self.segment;
        let size = self.segment.vector().abs().element_sum() + 2.0 * self.radius;
        curve_error_bound(size, from.error_bound.max(to.error_bound) / VERTEX + self.radius, origin)
    }

    /// The signed distance of `point` from the capsule, negative inside.
    pub fn height(&self, point: DVec2) -> f64 {
        self.segment.nearest_to(point).distance(point) - self.radius
    }

    fn centres(&self) -> impl Iterator<Item = Vertex<'f>> {
        self.segment.both_ways().map(|segment| segment.from)
    }

    /// How far each side lies to the left of the segment.
    fn sides(&self) -> impl Iterator<Item = f64> {
        let count = if self.segment.is_point() { 0 } else { 1 + usize::from(self.radius > 0.0) };
        [self.radius, -self.radius].into_iter().take(count)
    }

    /// Visits the points where two offset curves meet, in a fixed order; some come twice. Where the
    /// curves run together, it visits the ends of each shared side.
    pub fn meet(&self, other: &Capsule<'_>, visit: &mut dyn FnMut(DVec2)) {
        for centre in self.centres() {
            for theirs in other.centres() {
                let whole = self.segment.is_point() && other.segment.is_point();
                circles(&centre, self.radius, &theirs, other.radius, whole, visit);
            }
            for offset in other.sides() {
                circle_and_side(&centre, self.radius, &other.segment, offset, visit);
            }
        }
        for offset in self.sides() {
            for theirs in other.centres() {
                circle_and_side(&theirs, other.radius, &self.segment, offset, visit);
            }
        }
        if self.segment.turn(&other.segment) == Equal {
            return;
        }
        let (our_left, their_left) = (-self.segment.normal(), -other.segment.normal());
        for ours in self.sides() {
            for theirs in other.sides() {
                let height = |end: &Vertex<'_>| {
                    their_left.dot(end.at + our_left * ours - other.segment.from.at) - theirs
                };
                let (start, end) = (height(&self.segment.from), height(&self.segment.to));
                let along = share(start.abs(), (start - end).abs());
                let point = self.segment.point_at(along) + our_left * ours;
                if (start < 0.0) != (end < 0.0) && is_beside(&other.segment, point, 0.0) {
                    visit(point);
                }
            }
        }
    }
}

/// Whether `point` is level with the segment, or no farther than `error_bound` past an end.
fn is_beside(segment: &Segment<'_>, point: DVec2, error_bound: f64) -> bool {
    let along = segment.normal().perp();
    along.dot(point - segment.from.at) >= -error_bound
        && along.dot(point - segment.to.at) <= error_bound
}

/// Visits the intersections of the circles about `a` and `b`, of radii `r` and `s`. Equal circles
/// give one point if each is a `whole` offset curve, since no end of a side stands for them then.
fn circles(
    a: &Vertex<'_>,
    r: f64,
    b: &Vertex<'_>,
    s: f64,
    whole: bool,
    visit: &mut dyn FnMut(DVec2),
) {
    let between = Segment::new(*a, *b);
    if a.is(b) && !whole {
        return;
    }
    let outer = accurate!(N => {
        (N::of(r) + N::of(s)).squared() - between.exact_vector::<N>().length_squared()
    });
    if outer < 0.0 {
        return;
    }
    let inner = accurate!(N => {
        between.exact_vector::<N>().length_squared() - (N::of(r) - N::of(s)).squared()
    });
    if inner < 0.0 {
        return;
    }
    let axis = DVec2::new(
        accurate!(N => between.exact_vector::<N>().x),
        accurate!(N => between.exact_vector::<N>().y),
    );
    if axis == DVec2::ZERO {
        if whole {
            visit(a.at + DVec2::X * r);
        }
        return;
    }
    let along = accurate!(N => {
        between.exact_vector::<N>().length_squared() + N::of(r).squared() - N::of(s).squared()
    });
    let (across, scale) = (outer.sqrt() * inner.sqrt(), 2.0 * axis.length_squared());
    for across in [across, -across] {
        visit(a.at + (axis * along + axis.perp() * across) / scale);
    }
}

/// Visits the intersections of a circle and the side that lies `offset` to the left of `edge`.
fn circle_and_side(
    centre: &Vertex<'_>,
    radius: f64,
    edge: &Segment<'_>,
    offset: f64,
    visit: &mut dyn FnMut(DVec2),
) {
    let to_centre = Segment::new(edge.from, *centre);
    // Neighbouring edges of a chain are always tangent like this, which would otherwise take exact
    // arithmetic to tell.
    if radius == offset.abs() && (centre.is(&edge.from) || centre.is(&edge.to)) {
        return visit(centre.at - edge.normal() * offset);
    }
    let across = accurate!(N => edge.exact_vector::<N>().cross(to_centre.exact_vector()));
    let length = accurate!(N => edge.exact_vector::<N>().length_squared()).sqrt();
    // How far the circle reaches past the side, to the left and to the right.
    let [left, right] = [1.0, -1.0].mapped(|way| {
        let squares = || {
            accurate!(N => {
                let along = edge.exact_vector::<N>();
                along.cross(to_centre.exact_vector()).squared()
                    - (N::of(radius) - N::of(way * offset)).squared() * along.length_squared()
            })
        };
        root_sum(way * across, (radius - way * offset) * length, squares) / length
    });
    if left < 0.0 || right < 0.0 {
        return;
    }
    let (normal, half_chord) = (edge.normal(), left.sqrt() * right.sqrt());
    // Allow for error at the end of a side. An arc that two curves share ends there too, and no
    // other test finds that point.
    let error_bound =
        radius * ROOT_QUOTIENT + centre.error_bound + edge.from.error_bound + edge.to.error_bound;
    for along in [half_chord, -half_chord] {
        let point = centre.at + normal * ((left - right) * 0.5) + normal.perp() * along;
        if is_beside(edge, point, error_bound) {
            visit(point);
        }
    }
}
