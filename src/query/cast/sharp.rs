//! A ray against a segment: when a moving vertex reaches an edge, with no radii, and whether that
//! is a hit. Exact predicates decide it.
//!
//! For a mover with area it is a hit only if going on would overlap. That is so if two edges begin
//! to cross, if the vertex goes on inside the solid, or if it runs along the boundary and drags its
//! own edge through the solid.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::vertex_event::{CastPass, HitFeature, VertexEvent};
use crate::math::array::Mapped;
use crate::math::exact::number::exact_sign;
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::measure::share;
use crate::shape::{Edge, ShapeView};

/// Reports the hits of the vertex `trail.from` on `edge` of `view`. `trail` is the edge that the
/// vertex drags along with it.
#[inline]
pub(super) fn events<'f>(
    pass: &CastPass,
    trail: &Segment<'f>,
    view: &ShapeView<'_>,
    edge: &Edge<'f>,
    report: &mut impl FnMut(VertexEvent<'f>),
) {
    let (vertex, segment) = (&trail.from, &edge.segment);
    let sides =
        [segment.from, segment.to].mapped(|end| pass.motion.turn(&Segment::new(*vertex, end)));
    if sides[0] != Equal && sides[1] != Equal {
        if sides[0] != sides[1]
            && let Some(event) = across(pass, trail, view, edge, sides[0])
        {
            report(event);
        }
        return;
    }
    for (from_end, side) in segment.both_ways().zip(sides) {
        if side == Equal
            && let Some(event) = at_end(pass, trail, view, &from_end, edge.thin)
        {
            report(event);
        }
    }
    let inside = |from_end: Segment<'_>| {
        from_end.alignment(&Segment::new(from_end.from, *vertex)) == Greater
    };
    if pass.touch_hits && sides == [Equal; 2] && segment.both_ways().all(inside) {
        report(VertexEvent {
            time: 0.0,
            reached: vertex.at,
            surface: HitFeature::Face(view.normal_at(vertex, edge)),
        });
    }
}

/// The hit of two edges that cross at the start without an overlap, as they can where one is
/// threaded through a self-crossing. Any motion but a slide along it hits at once.
pub(super) fn threaded<'f>(
    pass: &CastPass,
    ours: &Segment<'_>,
    theirs: &Segment<'_>,
) -> Option<VertexEvent<'f>> {
    if ours.meet(theirs) != SegmentIntersection::Cross {
        return None;
    }
    let (along_ours, along_theirs) = (ours.turn(&pass.motion), theirs.turn(&pass.motion));
    if !pass.touch_hits && (along_ours == Equal || along_theirs == Equal) {
        return None;
    }
    let (face, heading) =
        if along_ours == Equal { (theirs, along_theirs) } else { (ours, along_ours) };
    let normal = if heading == Greater { face.normal() } else { -face.normal() };
    Some(VertexEvent {
        time: 0.0,
        reached: ours.nearest_points(theirs).1,
        surface: HitFeature::Face(normal),
    })
}

/// The hit, if any, of a vertex whose line passes strictly between the edge's ends. It moves toward
/// the side `heading` of the edge.
fn across<'f>(
    pass: &CastPass,
    trail: &Segment<'_>,
    view: &ShapeView<'_>,
    edge: &Edge<'f>,
    heading: Ordering,
) -> Option<VertexEvent<'f>> {
    let (vertex, segment) = (&trail.from, &edge.segment);
    let start = segment.side(vertex);
    if start == heading {
        return None;
    }
    let end = exact_sign!(N => {
        segment
            .exact_vector::<N>()
            .cross(N::point(vertex) - N::point(&segment.from) + pass.motion.exact_vector())
    });
    if end == heading.reverse() {
        return None;
    }
    // A self-crossing of the shape can let a vertex through, and an edge that trails straight behind.
    let (sure, trail_side) = (edge.thin || view.crossings_enter(), pass.motion.turn(trail));
    let begin_to_cross = || {
        segment.turn(trail) == heading.reverse() && (sure || pass.touch_hits || trail_side != Equal)
    };
    let enters = || match start {
        Equal => drags_in(view, ImplicitPoint::Vertex(vertex), pass, trail_side),
        _ => {
            sure || drags_in(
                view,
                ImplicitPoint::Ahead(vertex, &pass.motion, segment),
                pass,
                trail_side,
            )
        }
    };
    if !((pass.touch_hits && start != Equal) || begin_to_cross() || (!edge.thin && enters())) {
        return None;
    }
    // Where a compound's children meet, the vertex may be leaving this edge as it enters another.
    let buried =
        |way: &Segment<'_>, front| view.solid_beside(ImplicitPoint::Vertex(vertex), way).on(front);
    if start == Equal
        && view.is_compound()
        && buried(segment, heading.reverse())
        && buried(&segment.reversed(), heading)
    {
        return None;
    }
    let normal = if heading == Greater { segment.normal() } else { -segment.normal() };
    let time = match (start, end) {
        (Equal, _) => 0.0,
        (_, Equal) => 1.0,
        _ => share(normal.dot(vertex.at - segment.from.at), -normal.dot(pass.motion.vector())),
    };
    Some(VertexEvent {
        time,
        reached: segment.nearest_to(vertex.at + pass.motion.vector() * time),
        surface: HitFeature::Face(normal),
    })
}

/// The hit, if any, of a vertex whose line passes through the start of `edge`.
fn at_end<'f>(
    pass: &CastPass,
    trail: &Segment<'_>,
    view: &ShapeView<'_>,
    edge: &Segment<'f>,
    thin: bool,
) -> Option<VertexEvent<'f>> {
    let (motion, way) = (&pass.motion, Segment::new(trail.from, edge.from));
    let ahead = motion.alignment(&way);
    let beyond = || {
        exact_sign!(N => {
            (way.exact_vector::<N>() - motion.exact_vector()).dot(motion.exact_vector())
        }) == Greater
    };
    if ahead == Less || beyond() {
        return None;
    }
    let time = if ahead == Equal {
        0.0
    } else {
        share(way.vector().dot(motion.vector()), motion.vector().length_squared())
    };
    let event = |surface| Some(VertexEvent { time, reached: edge.from.at, surface });
    let touch_hits = pass.touch_hits && ahead == Greater;
    let (edge_side, trail_side, between) =
        (motion.turn(edge), motion.turn(trail), edge.turn(trail));
    let faces_solid =
        || view.solid_beside(ImplicitPoint::Vertex(&edge.from), edge).on(edge_side.reverse());

    let same_side = edge_side != Equal && edge_side == trail_side;
    if same_side && between == Equal && (touch_hits || (!thin && faces_solid())) {
        // The two edges lie flat against each other.
        return event(HitFeature::Face(if edge_side == Greater {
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
    let enters = || drags_in(view, ImplicitPoint::Vertex(&edge.from), pass, trail_side);
    if touch_hits || begin_to_cross || (pass.touch_hits && stay_in_touch()) || enters() {
        event(HitFeature::Corner(edge.from))
    } else {
        None
    }
}

/// Whether a vertex that goes on from `point` enters the solid, or drags its edge through it. That
/// edge is on `trail_side` of the motion.
fn drags_in(
    view: &ShapeView<'_>,
    point: ImplicitPoint<'_>,
    pass: &CastPass,
    trail_side: Ordering,
) -> bool {
    let solid = view.solid_beside(point, &pass.motion);
    (solid.left && solid.right) || solid.on(trail_side)
}
