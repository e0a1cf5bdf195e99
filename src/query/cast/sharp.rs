//! When a vertex reaches an edge, without radii, and whether that is a hit.
//!
//! Going on overlaps if two edges begin to cross, if the vertex goes on inside the solid, or if it
//! runs along the boundary and drags an edge through the solid.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::impact::{Event, Pass, Surface};
use crate::math::nearest::share;
use crate::math::number::exact_sign;
use crate::math::segment::{Segment, Spot};
use crate::shape::{Edge, Figure};

/// Reports the hits of the vertex `trail.from`, whose edge is `trail`, on `edge` of `figure`.
#[inline]
pub(super) fn events<'f>(
    pass: &Pass,
    trail: &Segment<'f>,
    figure: &Figure<'_>,
    edge: &Edge<'f>,
    report: &mut impl FnMut(Event<'f>),
) {
    let (vertex, segment) = (&trail.from, &edge.segment);
    let sides = [segment.from, segment.to].map(|end| pass.motion.turn(&Segment::new(*vertex, end)));
    if sides[0] != Equal && sides[1] != Equal {
        if sides[0] != sides[1] {
            across(pass, trail, figure, edge, sides[0]).map(report);
        }
        return;
    }
    for (from_end, side) in segment.both_ways().zip(sides) {
        if side == Equal {
            at_end(pass, trail, figure, &from_end, edge.thin).map(&mut *report);
        }
    }
    let inside = |from_end: Segment<'_>| {
        from_end.alignment(&Segment::new(from_end.from, *vertex)) == Greater
    };
    if pass.touch_hits && sides == [Equal; 2] && segment.both_ways().all(inside) {
        report(Event {
            time: 0.0,
            reached: vertex.at,
            surface: Surface::Face(figure.normal_at(vertex, edge)),
        });
    }
}

/// The vertex's line passes between the edge's ends, toward the side `heading` of the edge.
fn across<'f>(
    pass: &Pass,
    trail: &Segment<'_>,
    figure: &Figure<'_>,
    edge: &Edge<'f>,
    heading: Ordering,
) -> Option<Event<'f>> {
    let (vertex, segment) = (&trail.from, &edge.segment);
    let start = segment.side(vertex);
    if start == heading {
        return None;
    }
    let end = exact_sign!(N => {
        segment.exact_vector::<N>().cross(N::point(vertex) - N::point(&segment.from) + pass.motion.exact_vector())
    });
    if end == heading.reverse() {
        return None;
    }
    let enters = || start != Equal || figure.solid_beside(Spot::Vertex(vertex), &pass.motion).left;
    if !((pass.touch_hits && start != Equal)
        || (!edge.thin && enters())
        || segment.turn(trail) == heading.reverse())
    {
        return None;
    }
    let normal = if heading == Greater { segment.normal() } else { -segment.normal() };
    let time = match (start, end) {
        (Equal, _) => 0.0,
        (_, Equal) => 1.0,
        _ => share(normal.dot(vertex.at - segment.from.at), -normal.dot(pass.motion.vector())),
    };
    Some(Event {
        time,
        reached: segment.nearest_to(vertex.at + pass.motion.vector() * time),
        surface: Surface::Face(normal),
    })
}

/// The vertex's line passes through the start of `edge`.
fn at_end<'f>(
    pass: &Pass,
    trail: &Segment<'_>,
    figure: &Figure<'_>,
    edge: &Segment<'f>,
    thin: bool,
) -> Option<Event<'f>> {
    let (motion, way) = (&pass.motion, Segment::new(trail.from, edge.from));
    let ahead = motion.alignment(&way);
    let beyond = || {
        exact_sign!(N => (way.exact_vector::<N>() - motion.exact_vector()).dot(motion.exact_vector()))
            == Greater
    };
    if ahead == Less || beyond() {
        return None;
    }
    let time = if ahead == Equal {
        0.0
    } else {
        share(way.vector().dot(motion.vector()), motion.vector().length_squared())
    };
    let event = |surface| Some(Event { time, reached: edge.from.at, surface });
    let touch_hits = pass.touch_hits && ahead == Greater;
    let (edge_side, trail_side, between) =
        (motion.turn(edge), motion.turn(trail), edge.turn(trail));
    let solid_beside = |direction| figure.solid_beside(Spot::Vertex(&edge.from), direction);

    let same_side = edge_side != Equal && edge_side == trail_side;
    if same_side
        && between == Equal
        && (touch_hits || (!thin && solid_beside(edge).on(edge_side.reverse())))
    {
        // The two edges lie flat against each other.
        return event(Surface::Face(if edge_side == Greater {
            -edge.normal()
        } else {
            edge.normal()
        }));
    }
    let begin_to_cross = same_side && between == edge_side;
    let stay_in_touch = || {
        (edge_side == Equal && motion.alignment(edge) == Greater)
            || (trail_side == Equal && motion.alignment(trail) == Less)
    };
    let enters = || {
        let solid = solid_beside(motion);
        (solid.left && solid.right) || solid.on(trail_side)
    };
    if touch_hits || begin_to_cross || (pass.touch_hits && stay_in_touch()) || enters() {
        event(Surface::Corner(edge.from))
    } else {
        None
    }
}
