//! Whether two unrounded shapes overlap or only touch where an edge of one meets an edge of the other.

use std::cmp::Ordering::{Greater, Less};

use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::relation::Relation;
use crate::shape::{Edge, ShapeView};

/// What two unrounded shapes do where these edges meet.
///
/// An edge can pass from outside to inside only where it meets another, so it is enough to look just
/// ahead of each such point.
#[inline]
pub(super) fn relate_edges(
    a: &ShapeView<'_>,
    ours: &Edge<'_>,
    b: &ShapeView<'_>,
    theirs: &Edge<'_>,
) -> Relation {
    let (first, second) = (&ours.segment, &theirs.segment);
    let overlap = match first.meet(second) {
        SegmentIntersection::Apart => return Relation::Apart,
        SegmentIntersection::Cross => {
            let point = ImplicitPoint::Crossing(first, second);
            (ours.thin && theirs.thin)
                || (!ours.thin && a.crossings_enter())
                || (!theirs.thin && b.crossings_enter())
                || enters(a, first, point, b)
                || enters(b, second, point, a)
        }
        SegmentIntersection::Ends { first: our_ends, second: their_ends } => {
            enters_at_ends(a, first, our_ends, b, second, their_ends)
                || enters_at_ends(b, second, their_ends, a, first, our_ends)
        }
    };
    if overlap { Relation::Overlapping } else { Relation::Touching }
}

/// [`enters`], at each end of either edge that lies on the other and has some of `edge` ahead of it.
fn enters_at_ends(
    owner: &ShapeView<'_>,
    edge: &Segment<'_>,
    ends: [bool; 2],
    other: &ShapeView<'_>,
    met: &Segment<'_>,
    met_ends: [bool; 2],
) -> bool {
    if edge.is_point() || !other.has_area() {
        return false;
    }
    let within = |end: &_| {
        edge.alignment(&Segment::new(edge.from, *end)) == Greater
            && edge.alignment(&Segment::new(edge.to, *end)) == Less
    };
    (ends[0] && enters(owner, edge, ImplicitPoint::Vertex(&edge.from), other))
        || [(&met.from, met_ends[0]), (&met.to, met_ends[1])].into_iter().any(|(end, on_edge)| {
            on_edge && within(end) && enters(owner, edge, ImplicitPoint::Vertex(end), other)
        })
}

/// Whether, just past `point`, `edge` is inside `other`, or has solid of both on one side.
fn enters(
    owner: &ShapeView<'_>,
    edge: &Segment<'_>,
    point: ImplicitPoint<'_>,
    other: &ShapeView<'_>,
) -> bool {
    let theirs = other.solid_beside(point, edge);
    if theirs.left == theirs.right {
        return theirs.left;
    }
    let ours = owner.solid_beside(point, edge);
    (ours.left && theirs.left) || (ours.right && theirs.right)
}
