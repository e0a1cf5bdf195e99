//! Implicit points: intersections that are kept as the segments which define them, and never rounded.

use std::cmp::Ordering::{self, Less};

use glam::DVec2;

use super::segment::Segment;
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::exact_sign;

/// A point that predicates can treat exactly, although floats may not hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ImplicitPoint<'s> {
    Vertex(&'s Vertex<'s>),
    /// Where the lines of two segments that meet and are not parallel cross.
    Crossing(&'s Segment<'s>, &'s Segment<'s>),
    /// Where the line through a vertex, along the first segment's vector, crosses the second segment.
    Ahead(&'s Vertex<'s>, &'s Segment<'s>, &'s Segment<'s>),
}

impl ImplicitPoint<'_> {
    /// `Greater` if `self` is to the left of the line through `point` along `direction`.
    pub fn side_of(&self, point: &Vertex<'_>, direction: &Segment<'_>) -> Ordering {
        match *self {
            Self::Vertex(vertex) => direction.turn(&Segment::new(*point, *vertex)),
            Self::Crossing(first, second) => {
                Self::Ahead(&first.from, first, second).side_of(point, direction)
            }
            Self::Ahead(start, heading, edge) => {
                // The point is start + u·(w × v)/(u × v); multiply through by u × v.
                let scaled = exact_sign!(N => {
                    let (u, v) = (heading.exact_vector::<N>(), edge.exact_vector());
                    let (start, along) = (N::point(start), direction.exact_vector::<N>());
                    along.cross(start - N::point(point)) * u.cross(v)
                        + along.cross(u) * (N::point(&edge.from) - start).cross(v)
                });
                if heading.turn(edge) == Less { scaled.reverse() } else { scaled }
            }
        }
    }

    /// An approximate position, and a bound on its error on each axis.
    pub fn estimate(&self) -> (DVec2, f64) {
        match *self {
            Self::Vertex(vertex) => (vertex.at, vertex.error_bound),
            Self::Ahead(_, _, edge) => Self::Crossing(edge, edge).estimate(),
            Self::Crossing(first, second) => {
                let low = first.from.at.min(first.to.at).max(second.from.at.min(second.to.at));
                let high = first.from.at.max(first.to.at).min(second.from.at.max(second.to.at));
                let error_bound = first.from.error_bound
                    + first.to.error_bound
                    + second.from.error_bound
                    + second.to.error_bound;
                (low.midpoint(high), (high - low).abs().max_element() * 0.5 + error_bound)
            }
        }
    }
}
