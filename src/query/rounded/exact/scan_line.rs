//! A scan line, and events on it that can be ordered exactly. Events are compared in `f64` with an
//! error bound, and in exact arithmetic where that cannot tell.

use std::cmp::Ordering::{self, Equal, Greater};

use glam::{DVec2, Vec2};

use crate::math::aabb_f64::AabbF64;
use crate::math::exact::accurate::{Fallible, Surd, accurate, root_sum};
use crate::math::exact::big_float::WideExact;
use crate::math::exact::error_bounds::{ROOT_FLOOR, ROOT_QUOTIENT, VERTEX};
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::{Number, Unrounded, Xy, rarely, sign_beyond};
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::measure::ray_box_entry;

/// The geometry that defines an event. `way` is `Less` where the line enters a capsule and
/// `Greater` where it leaves.
#[derive(Clone, Copy)]
pub(super) enum EventSource<'f> {
    /// The projection of a vertex onto the line.
    Foot(Vertex<'f>),
    /// A crossing of the circle about a vertex.
    Cap { centre: Vertex<'f>, radius: f64, way: Ordering },
    /// A crossing of a capsule's straight side. With no radius and `way` `Equal`, a crossing of the
    /// edge itself. The edge is directed so that the line passes from its right to its left.
    Side { edge: Segment<'f>, radius: f64, way: Ordering },
}

impl EventSource<'_> {
    fn way(&self) -> Ordering {
        match *self {
            Self::Foot(_) => Equal,
            Self::Cap { way, .. } | Self::Side { way, .. } => way,
        }
    }

    fn is(&self, other: &Self) -> bool {
        self.way() == other.way()
            && match (self, other) {
                (Self::Foot(a), Self::Foot(b)) => a.is(b),
                (
                    Self::Cap { centre: a, radius: r, .. },
                    Self::Cap { centre: b, radius: s, .. },
                ) => a.is(b) && r == s,
                (Self::Side { edge: a, radius: r, .. }, Self::Side { edge: b, radius: s, .. }) => {
                    a.from.is(&b.from) && a.to.is(&b.to) && r == s
                }
                _ => false,
            }
    }
}

/// A point on a scan line.
#[derive(Clone, Copy)]
pub(crate) struct ScanEvent<'f> {
    pub(super) source: EventSource<'f>,
    /// 0 at the start of the line's segment and 1 at its end.
    pub parameter: f64,
    /// The error bound of `parameter`.
    error: f64,
}

impl ScanEvent<'_> {
    pub(super) fn earliest(&self) -> f64 {
        self.parameter - self.error
    }

    pub(super) fn latest(&self) -> f64 {
        self.parameter + self.error
    }
}

/// A segment, a ray or an infinite line.
pub(crate) struct ScanLine<'f> {
    pub(super) start: Vertex<'f>,
    /// The line's segment, or a unit segment along x if that has no length.
    pub(super) heading: Segment<'f>,
    pub(super) direction: DVec2,
    /// Where it begins and ends, if it does.
    pub ends: [Option<ScanEvent<'f>>; 2],
}

impl<'f> ScanLine<'f> {
    /// `bounded` says whether the line stops at either end of `segment`. A point always does.
    pub fn new(segment: &Segment<'f>, bounded: [bool; 2]) -> Self {
        let point = segment.is_point();
        let heading = if point { Segment::local(Vec2::ZERO, Vec2::X) } else { *segment };
        let end = |vertex, parameter, bounded: bool| {
            (bounded || point).then_some(ScanEvent {
                source: EventSource::Foot(vertex),
                parameter,
                error: 0.0,
            })
        };
        let last = if point { 0.0 } else { 1.0 };
        let ends = [end(segment.from, 0.0, bounded[0]), end(segment.to, last, bounded[1])];
        Self { start: segment.from, heading, direction: heading.direction(), ends }
    }

    pub fn along(segment: &Segment<'f>) -> Self {
        Self::new(segment, [true; 2])
    }

    /// How far `vertex` is to the left, times the length of the direction.
    #[inline]
    pub(super) fn across<N: Number>(&self, vertex: &Vertex<'_>) -> N {
        self.heading.exact_vector::<N>().cross(self.offset(vertex))
    }

    #[inline]
    fn offset<N: Number>(&self, vertex: &Vertex<'_>) -> Xy<N> {
        N::point(vertex) - N::point(&self.start)
    }

    /// Positive if the line's line passes within `radius` of `centre`, and zero for a tangent.
    #[inline]
    pub(super) fn clearance<N: Number>(&self, centre: &Vertex<'_>, radius: f64) -> N {
        N::of(radius).squared() * self.heading.exact_vector::<N>().length_squared()
            - self.across::<N>(centre).squared()
    }

    /// The rational term of an event's parameter, which is (rational ± √square)/divisor.
    #[inline]
    fn rational<N: Number>(&self, source: &EventSource<'_>) -> N {
        match source {
            EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. } => {
                self.heading.exact_vector::<N>().dot(self.offset(vertex))
            }
            EventSource::Side { edge, .. } => {
                edge.exact_vector::<N>().cross(self.offset(&edge.from))
            }
        }
    }

    /// The term under the square root in an event's parameter.
    #[inline]
    fn square<N: Number>(&self, source: &EventSource<'_>) -> N {
        match source {
            EventSource::Foot(_) => N::of(0),
            EventSource::Cap { centre, radius, .. } => self.clearance(centre, *radius),
            EventSource::Side { edge, radius, .. } => {
                N::of(*radius).squared() * edge.exact_vector::<N>().length_squared()
            }
        }
    }

    /// The divisor of an event's parameter.
    #[inline]
    fn divisor<N: Number>(&self, source: &EventSource<'_>) -> N {
        let direction = self.heading.exact_vector::<N>();
        match source {
            EventSource::Side { edge, .. } => edge.exact_vector::<N>().cross(direction),
            _ => direction.length_squared(),
        }
    }

    /// The square root in an event's parameter, with its sign.
    fn root(&self, source: &EventSource<'_>) -> f64 {
        match source.way() {
            Equal => 0.0,
            way => accurate!(N => self.square::<N>(source)).sqrt() * f64::from(way as i8),
        }
    }

    /// The event that `source` defines.
    pub(super) fn event_at(&self, source: EventSource<'f>) -> ScanEvent<'f> {
        if let Some(end) = self.ends.iter().flatten().find(|end| end.source.is(&source)) {
            return *end;
        }
        let squares =
            || accurate!(N => self.rational::<N>(&source).squared() - self.square::<N>(&source));
        let sum =
            root_sum(accurate!(N => self.rational::<N>(&source)), self.root(&source), squares);
        let divisor = accurate!(N => self.divisor::<N>(&source));
        let error = (sum.abs() * ROOT_QUOTIENT + ROOT_FLOOR) / divisor;
        ScanEvent { source, parameter: sum / divisor, error }
    }

    /// The exact order of two events.
    #[inline]
    pub fn compare(&self, a: &ScanEvent<'_>, b: &ScanEvent<'_>) -> Ordering {
        sign_beyond(a.parameter - b.parameter, a.error + b.error).unwrap_or_else(|| {
            if a.source.is(&b.source) {
                return Equal;
            }
            rarely(|| self.compare_as::<Unrounded>(&a.source, &b.source))
                .or_else(|| rarely(|| self.compare_as::<WideExact>(&a.source, &b.source)))
                .unwrap_or(Equal)
        })
    }

    fn compare_as<N: Fallible>(
        &self,
        a: &EventSource<'_>,
        b: &EventSource<'_>,
    ) -> Option<Ordering> {
        // Each term gets a stack frame of its own. In one frame, their wide numbers would take 10 KB.
        let surd = |source: &EventSource<'_>| Surd::<N> {
            rational: rarely(|| self.rational(source)),
            way: source.way(),
            square: rarely(|| self.square(source)),
            divisor: rarely(|| self.divisor(source)),
        };
        surd(a).compare(&surd(b))
    }

    /// Whether `event` is at the line's start (`end` 0) or its end (1).
    pub fn is_end(&self, end: usize, event: &ScanEvent<'_>) -> bool {
        self.ends[end].is_some_and(|end| self.compare(&end, event) == Equal)
    }

    /// The vector from the vertex of a foot or a cap to its event.
    pub(super) fn spoke(&self, vertex: &Vertex<'_>, source: &EventSource<'_>) -> DVec2 {
        if vertex.is(&self.start) && source.way() == Equal {
            return DVec2::ZERO;
        }
        let (direction, across) = (self.direction, accurate!(N => self.across::<N>(vertex)));
        (direction * self.root(source) - direction.perp() * across) / direction.length_squared()
    }

    /// The position of an event. It is computed from the shape's vertices, so that a long scan line
    /// adds no error.
    pub fn point(&self, event: &ScanEvent<'_>) -> DVec2 {
        match &event.source {
            source @ (EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. }) => {
                vertex.at + self.spoke(vertex, source)
            }
            source @ EventSource::Side { edge, way: Equal, .. } => edge.point_at(
                accurate!(N => self.across::<N>(&edge.from))
                    / accurate!(N => self.divisor::<N>(source)),
            ),
            EventSource::Side { edge, radius, way } => {
                let outward = if *way == Greater { -edge.normal() } else { edge.normal() };
                edge.nearest_to(self.start.at + self.direction * event.parameter) + outward * radius
            }
        }
    }

    /// An event at which an edge of the core meets the line, as a point for exact predicates.
    pub(super) fn implicit_point<'s>(&'s self, event: &'s ScanEvent<'_>) -> ImplicitPoint<'s> {
        match &event.source {
            EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. } => {
                ImplicitPoint::Vertex(vertex)
            }
            EventSource::Side { edge, .. } => {
                ImplicitPoint::Ahead(&self.start, &self.heading, edge)
            }
        }
    }

    /// A lower bound on the parameter at which the line, from `since` on, is within `extent`;
    /// infinite if it never is.
    #[inline]
    pub(super) fn entry(&self, extent: &AabbF64, since: f64) -> f64 {
        // Rounding the direction or a quotient moves a point by a few units of roundoff times its
        // distance from the start.
        let (near, far) = (extent.min - self.start.at, extent.max - self.start.at);
        let pad = near.abs().max(far.abs()).element_sum() * VERTEX + self.start.error_bound;
        ray_box_entry(self.direction, [near - pad, far + pad], since)
    }
}
