//! A straight track, and places on it that can be ordered exactly.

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

/// What defines a place. `way` is `Less` where the track enters a capsule and `Greater` where it leaves.
#[derive(Clone, Copy)]
pub(super) enum EventSource<'f> {
    /// Level with a vertex.
    Foot(Vertex<'f>),
    /// Through the circle about a vertex.
    Cap { centre: Vertex<'f>, radius: f64, way: Ordering },
    /// Through a parallel of an edge, or with no radius and `way` `Equal` through the edge itself.
    /// The edge is directed so that the track passes from its right to its left.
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

/// A place on a track.
#[derive(Clone, Copy)]
pub(crate) struct ScanEvent<'f> {
    pub(super) mark: EventSource<'f>,
    /// 0 at the start of the track's segment and 1 at its end.
    pub parameter: f64,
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
    /// The track's segment, or any with length if that has none.
    pub(super) heading: Segment<'f>,
    pub(super) direction: DVec2,
    /// Where it begins and ends, if it does.
    pub ends: [Option<ScanEvent<'f>>; 2],
}

impl<'f> ScanLine<'f> {
    /// `bounded` says whether the track stops at either end of `segment`. A point always does.
    pub fn new(segment: &Segment<'f>, bounded: [bool; 2]) -> Self {
        let point = segment.is_point();
        let heading = if point { Segment::local(Vec2::ZERO, Vec2::X) } else { *segment };
        let end = |vertex, parameter, bounded: bool| {
            (bounded || point).then_some(ScanEvent {
                mark: EventSource::Foot(vertex),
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

    /// Positive if the track's line passes within `radius` of `centre`, and zero for a tangent.
    #[inline]
    pub(super) fn clearance<N: Number>(&self, centre: &Vertex<'_>, radius: f64) -> N {
        N::of(radius).squared() * self.heading.exact_vector::<N>().length_squared()
            - self.across::<N>(centre).squared()
    }

    // A mark's parameter is (plain ± √square)/divisor.

    #[inline]
    fn plain<N: Number>(&self, mark: &EventSource<'_>) -> N {
        match mark {
            EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. } => {
                self.heading.exact_vector::<N>().dot(self.offset(vertex))
            }
            EventSource::Side { edge, .. } => {
                edge.exact_vector::<N>().cross(self.offset(&edge.from))
            }
        }
    }

    #[inline]
    fn square<N: Number>(&self, mark: &EventSource<'_>) -> N {
        match mark {
            EventSource::Foot(_) => N::of(0),
            EventSource::Cap { centre, radius, .. } => self.clearance(centre, *radius),
            EventSource::Side { edge, radius, .. } => {
                N::of(*radius).squared() * edge.exact_vector::<N>().length_squared()
            }
        }
    }

    #[inline]
    fn divisor<N: Number>(&self, mark: &EventSource<'_>) -> N {
        let direction = self.heading.exact_vector::<N>();
        match mark {
            EventSource::Side { edge, .. } => edge.exact_vector::<N>().cross(direction),
            _ => direction.length_squared(),
        }
    }

    fn root(&self, mark: &EventSource<'_>) -> f64 {
        match mark.way() {
            Equal => 0.0,
            way => accurate!(N => self.square::<N>(mark)).sqrt() * f64::from(way as i8),
        }
    }

    pub(super) fn station(&self, mark: EventSource<'f>) -> ScanEvent<'f> {
        if let Some(end) = self.ends.iter().flatten().find(|end| end.mark.is(&mark)) {
            return *end;
        }
        let squares = || accurate!(N => self.plain::<N>(&mark).squared() - self.square::<N>(&mark));
        let sum = root_sum(accurate!(N => self.plain::<N>(&mark)), self.root(&mark), squares);
        let divisor = accurate!(N => self.divisor::<N>(&mark));
        let error = (sum.abs() * ROOT_QUOTIENT + ROOT_FLOOR) / divisor;
        ScanEvent { mark, parameter: sum / divisor, error }
    }

    /// The exact order of two places.
    #[inline]
    pub fn compare(&self, a: &ScanEvent<'_>, b: &ScanEvent<'_>) -> Ordering {
        sign_beyond(a.parameter - b.parameter, a.error + b.error).unwrap_or_else(|| {
            if a.mark.is(&b.mark) {
                return Equal;
            }
            rarely(|| self.compare_as::<Unrounded>(&a.mark, &b.mark))
                .or_else(|| rarely(|| self.compare_as::<WideExact>(&a.mark, &b.mark)))
                .unwrap_or(Equal)
        })
    }

    fn compare_as<N: Fallible>(
        &self,
        a: &EventSource<'_>,
        b: &EventSource<'_>,
    ) -> Option<Ordering> {
        let surd = |mark: &EventSource<'_>| Surd::<N> {
            plain: self.plain(mark),
            way: mark.way(),
            square: self.square(mark),
            divisor: self.divisor(mark),
        };
        surd(a).compare(&surd(b))
    }

    pub fn is_end(&self, end: usize, station: &ScanEvent<'_>) -> bool {
        self.ends[end].is_some_and(|end| self.compare(&end, station) == Equal)
    }

    /// The vector from the vertex of a foot or a cap to its place.
    pub(super) fn spoke(&self, vertex: &Vertex<'_>, mark: &EventSource<'_>) -> DVec2 {
        if vertex.is(&self.start) && mark.way() == Equal {
            return DVec2::ZERO;
        }
        let (direction, across) = (self.direction, accurate!(N => self.across::<N>(vertex)));
        (direction * self.root(mark) - direction.perp() * across) / direction.length_squared()
    }

    /// It is measured from the shape's side, so that a long track does not blur it.
    pub fn point(&self, station: &ScanEvent<'_>) -> DVec2 {
        match &station.mark {
            mark @ (EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. }) => {
                vertex.at + self.spoke(vertex, mark)
            }
            mark @ EventSource::Side { edge, way: Equal, .. } => edge.point_at(
                accurate!(N => self.across::<N>(&edge.from))
                    / accurate!(N => self.divisor::<N>(mark)),
            ),
            EventSource::Side { edge, radius, way } => {
                let outward = if *way == Greater { -edge.normal() } else { edge.normal() };
                edge.nearest_to(self.start.at + self.direction * station.parameter)
                    + outward * radius
            }
        }
    }

    /// The place of a station at which a core's edge meets the track.
    pub(super) fn spot<'s>(&'s self, station: &'s ScanEvent<'_>) -> ImplicitPoint<'s> {
        match &station.mark {
            EventSource::Foot(vertex) | EventSource::Cap { centre: vertex, .. } => {
                ImplicitPoint::Vertex(vertex)
            }
            EventSource::Side { edge, .. } => {
                ImplicitPoint::Ahead(&self.start, &self.heading, edge)
            }
        }
    }

    /// A lower bound on the parameter at which the track, from `since` on, is within `extent`;
    /// infinite if it never is.
    #[inline]
    pub(super) fn entry(&self, extent: &AabbF64, since: f64) -> f64 {
        // Rounding the direction or a quotient moves a point by a few U of its distance from the start.
        let (near, far) = (extent.min - self.start.at, extent.max - self.start.at);
        let pad = near.abs().max(far.abs()).element_sum() * VERTEX + self.start.error_bound;
        ray_box_entry(self.direction, [near - pad, far + pad], since)
    }
}
