//! A ray against a capsule: when a moving vertex comes within `reach` of an edge, on its flat side
//! or at one of its ends. `reach` is the sum of both shapes' radii, and is positive. Exact
//! predicates decide whether it hits, and the time is computed in `f64`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::DVec2;

use super::vertex_event::{CastPass, HitFeature, VertexEvent};
use crate::math::array::Mapped;
use crate::math::exact::accurate::times;
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::{Number, Xy, exact_sign};
use crate::math::exact::predicates::{RadiusSum, Segment};
use crate::math::measure::{RayCircle, share, unit_or};

/// Reports the hits of a vertex that starts no nearer than `reach`.
#[inline]
pub(super) fn events<'f>(
    pass: &CastPass,
    vertex: &Vertex<'_>,
    edge: &Segment<'f>,
    reach: RadiusSum,
    report: &mut impl FnMut(VertexEvent<'f>),
) {
    if let Some(event) = reach_flat(pass, vertex, edge, reach) {
        return report(event);
    }
    for Segment { from: end, .. } in edge.both_ways() {
        if let Some((time, normal)) = reach_disc(pass, vertex, &end, reach) {
            report(VertexEvent { time, reached: end.at, surface: HitFeature::Cap(normal, end) });
        }
    }
}

/// Positive if `offset` is farther than `reach` from the line along `direction`, and zero if it is
/// exactly that far.
#[inline]
fn past_reach<N: Number>(direction: Xy<N>, offset: Xy<N>, reach: RadiusSum) -> N {
    direction.cross(offset).squared() - reach.exactly::<N>().squared() * direction.length_squared()
}

/// The time and the normal at which the vertex hits the circle of radius `reach` about `centre`.
#[inline]
pub(super) fn reach_disc(
    pass: &CastPass,
    vertex: &Vertex<'_>,
    centre: &Vertex<'_>,
    reach: RadiusSum,
) -> Option<(f64, DVec2)> {
    let (motion, way) = (&pass.motion, Segment::new(*vertex, *centre));
    if motion.alignment(&way) != Greater {
        return None;
    }
    match exact_sign!(N => past_reach::<N>(motion.exact_vector(), way.exact_vector(), reach)) {
        Greater => return None,
        Equal if !pass.touch_hits => return None,
        _ => {}
    }
    let stops_before = exact_sign!(N => {
        (way.exact_vector::<N>() - motion.exact_vector()).dot(motion.exact_vector())
    }) == Greater;
    let ends_outside = || {
        exact_sign!(N => {
            (way.exact_vector::<N>() - motion.exact_vector()).length_squared()
                - reach.exactly::<N>().squared()
        })
    };
    if stops_before && ends_outside() == Greater {
        return None;
    }
    let (radius, speed) = (reach.wide(), motion.vector().length());
    let heading = motion.vector() / speed;
    let circle = RayCircle::new(heading, way.vector(), radius);
    Some(match share(circle.entry(), speed) {
        time if time > 0.0 && way.compare_length(reach) != Equal => (time, circle.normal()),
        _ => (0.0, unit_or(-way.vector(), -heading)),
    })
}

/// The vertex's hit on a flat side of the capsule.
#[inline]
pub(super) fn reach_flat<'f>(
    pass: &CastPass,
    vertex: &Vertex<'_>,
    edge: &Segment<'f>,
    reach: RadiusSum,
) -> Option<VertexEvent<'f>> {
    if edge.is_point() {
        return None;
    }
    let (motion, offset) = (&pass.motion, Segment::new(edge.from, *vertex));
    let (side, heading) = (edge.turn(&offset), edge.turn(motion));
    let slides = heading == Equal && pass.touch_hits;
    if side == Equal || (heading != side.reverse() && !slides) {
        return None;
    }
    let normal = if side == Less { edge.normal() } else { -edge.normal() };
    let start =
        exact_sign!(N => past_reach::<N>(edge.exact_vector(), offset.exact_vector(), reach));
    let time = match start {
        Equal if !slides || stays_on_flat(motion, vertex, edge) => 0.0,
        Greater if !slides && arrives(motion, &offset, edge, side, reach) => {
            share(normal.dot(offset.vector()) - reach.wide(), -normal.dot(motion.vector()))
        }
        _ => return None,
    };
    let landing = offset.vector() + motion.vector() * time;
    (slides || aims_at_flat(motion, vertex, edge, side, reach)).then(|| VertexEvent {
        time,
        reached: edge.nearest_to(edge.from.at + landing),
        surface: HitFeature::Face(normal),
    })
}

/// Whether the vertex's line meets the edge, ends included, once that is moved to `side` by `reach`.
fn aims_at_flat(
    motion: &Segment<'_>,
    vertex: &Vertex<'_>,
    edge: &Segment<'_>,
    side: Ordering,
    reach: RadiusSum,
) -> bool {
    // A moved end is beside the line by (motion × way)·|edge| ± reach·(motion · edge).
    let shift = times(side, motion.alignment(edge));
    let [first, second] = [edge.from, edge.to].mapped(|end| {
        let way = Segment::new(*vertex, end);
        let unmoved = motion.turn(&way);
        if times(unmoved, shift) != Less {
            return unmoved.then(shift);
        }
        let larger = exact_sign!(N => {
            let (motion, edge) = (motion.exact_vector::<N>(), edge.exact_vector());
            motion.cross(way.exact_vector()).squared() * edge.length_squared()
                - (reach.exactly::<N>() * motion.dot(edge)).squared()
        });
        times(unmoved, larger)
    });
    times(first, second) != Greater
}

/// Whether the motion, which heads for the edge's line from `side`, ends within reach of it or past it.
fn arrives(
    motion: &Segment<'_>,
    offset: &Segment<'_>,
    edge: &Segment<'_>,
    side: Ordering,
    reach: RadiusSum,
) -> bool {
    exact_sign!(N => edge.exact_vector::<N>().cross(offset.exact_vector() + motion.exact_vector()))
        != side
        || exact_sign!(N => {
            past_reach::<N>(
                edge.exact_vector(),
                offset.exact_vector() + motion.exact_vector(),
                reach,
            )
        }) != Greater
}

/// Whether a vertex that moves along an edge has some of it ahead, and is not before its start.
fn stays_on_flat(motion: &Segment<'_>, vertex: &Vertex<'_>, edge: &Segment<'_>) -> bool {
    let [first, second] =
        [edge.from, edge.to].mapped(|end| motion.alignment(&Segment::new(*vertex, end)));
    (first == Greater) != (second == Greater)
}
