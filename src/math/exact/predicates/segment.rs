//! Exact predicates on placed segments: orientation (orient2d), segment intersection, and the
//! distance of a point or a segment compared with a radius.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::{DVec2, Vec2};

use super::radius_sum::RadiusSum;
use crate::math::exact::error_bounds::{UNDERFLOW, VERTEX};
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::{Number, Xy, exact_sign, sign_beyond, unfiltered_sign};

/// A segment between two placed points, which may coincide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<'f> {
    pub from: Vertex<'f>,
    pub to: Vertex<'f>,
}

/// How two segments meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SegmentIntersection {
    Apart,
    /// In one point, which is an end of neither.
    Cross,
    /// These ends (`from`, `to`) of the first and of the second lie on the other segment.
    Ends {
        first: [bool; 2],
        second: [bool; 2],
    },
}

/// The bound on a product of `u` and `v`; see `error_bounds::VERTEX`.
#[inline(always)]
fn product_bound(u: &Segment<'_>, v: &Segment<'_>) -> f64 {
    let (u_error, v_error) =
        (u.from.error_bound + u.to.error_bound, v.from.error_bound + v.to.error_bound);
    u_error * (v.vector().abs().element_sum() + 2.0 * v_error)
        + v_error * u.vector().abs().element_sum()
}

impl Segment<'static> {
    /// A segment between two points as they are, without a placement.
    #[inline(always)]
    pub fn local(from: Vec2, to: Vec2) -> Self {
        Self::new(Frame::IDENTITY.vertex(from), Frame::IDENTITY.vertex(to))
    }
}

impl<'f> Segment<'f> {
    #[inline(always)]
    pub fn new(from: Vertex<'f>, to: Vertex<'f>) -> Self {
        Self { from, to }
    }

    #[inline(always)]
    pub fn vector(&self) -> DVec2 {
        self.to.at - self.from.at
    }

    #[inline(always)]
    pub fn exact_vector<N: Number>(&self) -> Xy<N> {
        N::point(&self.to) - N::point(&self.from)
    }

    #[inline(always)]
    pub fn reversed(&self) -> Self {
        Self::new(self.to, self.from)
    }

    /// This segment and its reverse, or only this one if it is a point. Both ends are of one shape.
    #[inline(always)]
    pub fn both_ways(&self) -> impl Iterator<Item = Self> {
        [*self, self.reversed()].into_iter().take(if self.is_point() { 1 } else { 2 })
    }

    /// This segment in each direction in which it continues past `point`, which must lie on it.
    #[inline]
    pub fn rays_from(&self, point: &Vertex<'_>) -> impl Iterator<Item = Self> {
        self.both_ways().filter(|ray| ray.alignment(&Segment::new(*point, ray.to)) == Greater)
    }

    /// Whether a segment of one shape has no length.
    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.from.local == self.to.local
    }

    /// The sign of the cross product: `Greater` if `other` points to the left, with y up.
    #[inline(always)]
    pub fn turn(&self, other: &Segment<'_>) -> Ordering {
        sign_beyond(self.vector().perp_dot(other.vector()), product_bound(self, other))
            .unwrap_or_else(|| self.exact_turn(other))
    }

    /// The exact fallback of [`Segment::turn`].
    #[inline(never)]
    fn exact_turn(&self, other: &Segment<'_>) -> Ordering {
        let runs = |from, to| self.from.is(from) && self.to.is(to);
        let same_ends = runs(&other.from, &other.to) || runs(&other.to, &other.from);
        if same_ends || self.from.is(&self.to) || other.from.is(&other.to) {
            return Equal;
        }
        if self.is_turned_as(other) {
            let sign =
                unfiltered_sign!(N => self.scaled_vector::<N>().cross(other.scaled_vector()));
            return if self.from.placement().is_mirrored() { sign.reverse() } else { sign };
        }
        unfiltered_sign!(N => self.exact_vector::<N>().cross(other.exact_vector()))
    }

    /// The sign of the dot product.
    #[inline(always)]
    pub fn alignment(&self, other: &Segment<'_>) -> Ordering {
        sign_beyond(self.vector().dot(other.vector()), product_bound(self, other))
            .unwrap_or_else(|| self.exact_alignment(other))
    }

    /// The exact fallback of [`Segment::alignment`].
    #[inline(never)]
    fn exact_alignment(&self, other: &Segment<'_>) -> Ordering {
        if self.from.is(&self.to) || other.from.is(&other.to) {
            return Equal;
        }
        if self.is_turned_as(other) {
            return unfiltered_sign!(N => self.scaled_vector::<N>().dot(other.scaled_vector()));
        }
        unfiltered_sign!(N => self.exact_vector::<N>().dot(other.exact_vector()))
    }

    /// Whether each segment has one placement, and those are turned and mirrored alike. Both then
    /// drop out of a product's sign, and the unturned numbers are much shorter.
    #[inline(always)]
    fn is_turned_as(&self, other: &Segment<'_>) -> bool {
        let (ours, theirs) = (self.from.placement(), other.from.placement());
        (ours.x_axis, ours.y_axis) == (theirs.x_axis, theirs.y_axis)
            && ours == self.to.placement()
            && theirs == other.to.placement()
    }

    #[inline(always)]
    fn scaled_vector<N: Number>(&self) -> Xy<N> {
        let (from, to) = (self.from.scaled(), self.to.scaled());
        Xy { x: N::of(to.x) - N::of(from.x), y: N::of(to.y) - N::of(from.y) }
    }

    /// `Greater` if `point` is to the left of this segment's line, with y up.
    #[inline(always)]
    pub fn side(&self, point: &Vertex<'_>) -> Ordering {
        self.turn(&Segment::new(self.from, *point))
    }

    /// Whether a point on this segment's line is on the segment.
    pub fn spans(&self, point: &Vertex<'_>) -> bool {
        Segment::new(self.from, *point).alignment(&Segment::new(self.to, *point)) != Greater
    }

    /// Whether `point` lies on this segment.
    #[inline]
    pub fn holds(&self, point: &Vertex<'_>) -> bool {
        self.side(point) == Equal && self.spans(point)
    }

    /// Whether and how the two segments intersect.
    #[inline]
    pub fn meet(&self, other: &Segment<'_>) -> SegmentIntersection {
        let on_one_side = |sides: [Ordering; 2]| sides[0] == sides[1] && sides[0] != Equal;
        let theirs = [self.side(&other.from), self.side(&other.to)];
        if on_one_side(theirs) {
            return SegmentIntersection::Apart;
        }
        let ours = [other.side(&self.from), other.side(&self.to)];
        if on_one_side(ours) {
            return SegmentIntersection::Apart;
        }
        if !ours.contains(&Equal) && !theirs.contains(&Equal) {
            return SegmentIntersection::Cross;
        }
        let first = [
            ours[0] == Equal && other.spans(&self.from),
            ours[1] == Equal && other.spans(&self.to),
        ];
        let second = [
            theirs[0] == Equal && self.spans(&other.from),
            theirs[1] == Equal && self.spans(&other.to),
        ];
        if first == [false; 2] && second == [false; 2] {
            SegmentIntersection::Apart
        } else {
            SegmentIntersection::Ends { first, second }
        }
    }

    /// Compares the distance from `point` to this segment with `reach`.
    pub fn compare_distance(&self, point: &Vertex<'_>, reach: RadiusSum) -> Ordering {
        let (from_start, from_end) =
            (Segment::new(self.from, *point), Segment::new(self.to, *point));
        if self.alignment(&from_start) != Greater {
            from_start.compare_length(reach)
        } else if self.alignment(&from_end) != Less {
            from_end.compare_length(reach)
        } else {
            exact_sign!(N => {
                let along = self.exact_vector::<N>();
                along.cross(from_start.exact_vector()).squared()
                    - reach.exactly::<N>().squared() * along.length_squared()
            })
        }
    }

    /// Compares this segment's length with `reach`.
    #[inline]
    pub fn compare_length(&self, reach: RadiusSum) -> Ordering {
        exact_sign!(N => {
            self.exact_vector::<N>().length_squared() - reach.exactly::<N>().squared()
        })
    }

    /// Whether an axis, or the normal of either segment, separates them by more than `reach`.
    #[inline]
    fn is_surely_beyond(&self, other: &Segment<'_>, reach: f64) -> bool {
        let errors = self.from.error_bound
            + self.to.error_bound
            + other.from.error_bound
            + other.to.error_bound;
        let reach = reach * (1.0 + VERTEX) + 4.0 * errors;
        let is_beside = |line: &Segment<'_>, other: &Segment<'_>| {
            let along = line.vector();
            let sides = [
                along.perp_dot(other.from.at - line.from.at),
                along.perp_dot(other.to.at - line.from.at),
            ];
            let gap = sides[0].min(sides[1]).max(-sides[0].max(sides[1]));
            gap > 0.0 && gap * gap > reach * reach * along.length_squared() + UNDERFLOW
        };
        let before = self.from.at.min(self.to.at) - other.from.at.max(other.to.at);
        let after = other.from.at.min(other.to.at) - self.from.at.max(self.to.at);
        before.max(after).max_element() > reach || is_beside(self, other) || is_beside(other, self)
    }

    /// Compares the distance between two segments, each of one shape, with a positive `reach`.
    pub fn compare_gap(&self, other: &Segment<'_>, reach: RadiusSum) -> Ordering {
        if self.is_point() {
            return other.compare_distance(&self.from, reach);
        }
        if other.is_point() {
            return self.compare_distance(&other.from, reach);
        }
        if self.is_surely_beyond(other, reach.wide()) {
            return Greater;
        }
        if self.meet(other) != SegmentIntersection::Apart {
            return Less;
        }
        let mut nearest = Greater;
        for (segment, end) in
            [(self, &other.from), (self, &other.to), (other, &self.from), (other, &self.to)]
        {
            if nearest != Less {
                nearest = nearest.min(segment.compare_distance(end, reach));
            }
        }
        nearest
    }
}
