//! The first impact of a linear cast, in real arithmetic. Whether there is one is decided exactly.
//!
//! Convex pairs try a swept separating axis test (SAT) first. Otherwise vertices are cast as rays
//! against edges, because two outlines first meet where a vertex of one reaches an edge of the
//! other. Each pair of edges takes two passes: the mover's ends go along the motion, and the
//! target's ends go against it.

use std::cmp::Ordering;

use glam::{DVec2, Vec2};

use super::corner_normal::{CornerFaces, part_at_joint};
use super::hit::Hit;
use super::ray_capsule::{CapsuleCast, cast_on_capsule};
use super::ray_outline::cast_on_outline;
use super::vertex_event::{CastPass, HitFeature, VertexEvent};
use super::{rounded, sharp};
use crate::convex::{Landing, SatCast, sat_cast};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::OUTWARD;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::sign_beyond;
use crate::math::exact::predicates::{RadiusSum, Segment};
use crate::math::relation::Relation;
use crate::query::distance::{part_holding, shared_point};
use crate::query::relate::relate_placed;
use crate::shape::{Core, Edge, Placed, ShapeView};

/// A hit before its fraction is rounded and backed off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The share of the motion, from 0 to 1.
    pub time: f64,
    pub point: Vec2,
    pub normal: Vec2,
    /// Where a sharp corner meets a sharp corner, [`CornerFaces::sides`]. Otherwise both are zero.
    pub corner_faces: [Vec2; 2],
    /// Whether the hit is on a corner or its rounding, and not on a face.
    pub at_corner: bool,
    pub part: u32,
    pub started_inside: bool,
    /// The error bound of [`Impact::gap_after`], as in [`Landing`]. It is infinite where none is
    /// known.
    pub error_bound: f32,
}

impl Impact {
    #[inline]
    fn of(
        Landing { time, point, normal, part, error_bound }: Landing,
        at_corner: bool,
        origin: Vec2,
    ) -> Self {
        let (point, normal) = ((point + origin.as_dvec2()).as_vec2(), normal.as_vec2() + 0.0);
        Self {
            time,
            point,
            normal,
            corner_faces: [Vec2::ZERO; 2],
            at_corner,
            part,
            started_inside: false,
            error_bound,
        }
    }

    /// Orders impacts: a start inside, then by fraction, then a face before a corner.
    #[inline]
    pub fn rank(&self) -> u64 {
        if self.started_inside { 0 } else { 1 + rank(self.time, self.at_corner) }
    }

    /// The time after which no impact can rank before this one or tie with it, so a search may stop
    /// there.
    #[inline]
    pub fn horizon(&self) -> f64 {
        horizon(self.time)
    }

    /// The sign of the gap to the face that was hit, once the mover has gone `travelled`. `None` if
    /// the gap is within its error bound.
    #[inline]
    pub fn gap_after(&self, travelled: DVec2, motion: Vec2) -> Option<Ordering> {
        let beyond = travelled - motion.as_dvec2() * self.time;
        let bound = beyond.abs().element_sum() * OUTWARD + f64::from(self.error_bound);
        sign_beyond(beyond.dot(self.normal.as_dvec2()), bound)
    }

    /// Whether a neighbour may bury the face that gave the normal.
    #[inline]
    pub fn may_be_buried(&self) -> bool {
        self.corner_faces != [Vec2::ZERO; 2]
    }

    #[inline]
    pub fn hit(&self) -> Hit {
        let Self { point, normal, part, started_inside, .. } = *self;
        Hit { fraction: self.time as f32, point, normal, part, started_inside }
    }
}

#[inline]
fn rank(time: f64, at_corner: bool) -> u64 {
    u64::from((time as f32).to_bits()) << 1 | u64::from(at_corner)
}

#[inline]
fn horizon(time: f64) -> f64 {
    (time as f32).next_up().into()
}

/// An event, with the vertex that causes it.
#[derive(Clone, Copy)]
struct ImpactCandidate<'f> {
    event: VertexEvent<'f>,
    vertex: Vertex<'f>,
    /// Whether the vertex is the mover's.
    forward: bool,
    target_radius: f64,
    part: u32,
}

impl ImpactCandidate<'_> {
    fn order(&self) -> (u64, u32) {
        (rank(self.event.time, !matches!(self.event.surface, HitFeature::Face(_))), self.part)
    }
}

/// The first impact, if there is one by the time `limit`; a later one may be reported too.
#[inline]
pub(crate) fn first_impact(
    mover: &Placed<'_>,
    motion: Vec2,
    target: &Placed<'_>,
    limit: f64,
) -> Option<Impact> {
    if let (Some(first), Some(second)) = (mover.piece(), target.piece()) {
        match sat_cast(&first, motion, &second) {
            SatCast::Miss => return None,
            SatCast::Hit(landing) => {
                return Some(Impact::of(landing, false, target.placement.position));
            }
            SatCast::Undecided => {}
        }
    }
    match cast_on_capsule(mover, motion, target) {
        CapsuleCast::Miss => return None,
        CapsuleCast::Flat(landing) => {
            return Some(Impact::of(landing, false, target.placement.position));
        }
        CapsuleCast::Cap(landing) => {
            return Some(Impact::of(landing, true, target.placement.position));
        }
        CapsuleCast::Undecided => {}
    }
    let crossing = cast_on_outline(mover, motion, target);
    let starts_outside = crossing.is_some_and(|first| first.is_some_and(|(_, enters)| enters));
    if !starts_outside && relate_placed(mover, target) == Relation::Overlapping {
        return Some(start_inside(mover, target));
    }
    if motion == Vec2::ZERO {
        return None;
    }
    match (mover.core, target.core) {
        (Core::Point(ours), Core::Point(theirs)) if target.radius > 0.0 => {
            disc_impact(mover, ours, motion, target, theirs)
        }
        _ => match crossing {
            Some(first) => Some(Impact::of(first?.0, false, target.placement.position)),
            None => edge_impact(mover, motion, &ShapeView::pair(mover, target), limit),
        },
    }
}

/// The impact of shapes that overlap before the move.
#[inline(never)]
fn start_inside(mover: &Placed<'_>, target: &Placed<'_>) -> Impact {
    let views = || ShapeView::pair(mover, target);
    let point = match mover.core {
        Core::Point(start) if mover.radius == 0.0 => {
            Frame::new(mover.placement, target.placement.position).vertex(start).at
        }
        _ => {
            let (first, second) = views();
            shared_point(&first, &second).map_or(DVec2::ZERO, |place| place.surface_points().0)
        }
    };
    // Only the edges of a convex polygon or a box are all as good as each other.
    let any_edge = target.core.convex().and_then(|convex| convex.part(0));
    let part = any_edge.unwrap_or_else(|| part_holding(&views().1, point));
    let point = (point + target.placement.position.as_dvec2()).as_vec2();
    Impact {
        time: 0.0,
        point,
        normal: Vec2::ZERO,
        corner_faces: [Vec2::ZERO; 2],
        at_corner: false,
        part,
        started_inside: true,
        error_bound: f32::INFINITY,
    }
}

/// The impact of a ray or a circle on a circle, which needs no search of edges.
#[inline]
fn disc_impact(
    mover: &Placed<'_>,
    ours: Vec2,
    motion: Vec2,
    target: &Placed<'_>,
    theirs: Vec2,
) -> Option<Impact> {
    let origin = target.placement.position;
    let frames = (Frame::new(mover.placement, origin), Frame::new(target.placement, origin));
    let pass = CastPass::new(motion, mover.radius == 0.0);
    let (vertex, centre) = (frames.0.vertex(ours), frames.1.vertex(theirs));
    let (time, normal) = rounded::reach_disc(
        &pass,
        &vertex,
        &centre,
        RadiusSum([mover.radius, target.radius, 0.0]),
    )?;
    let point = centre.at + normal * f64::from(target.radius);
    Some(Impact::of(
        Landing { time, point, normal, part: 0, error_bound: f32::INFINITY },
        true,
        origin,
    ))
}

/// The first impact of any two shapes, by a best-first search of their pairs of edges. The shapes
/// must not overlap, and the motion must not be zero.
#[inline(never)]
fn edge_impact<'f>(
    mover: &Placed<'_>,
    motion: Vec2,
    (moving, fixed): &'f (ShapeView<'_>, ShapeView<'_>),
    limit: f64,
) -> Option<Impact> {
    let pass = |motion| CastPass::new(motion, !mover.has_area());
    let (ahead, back) = (pass(motion), pass(-motion));
    let may_be_threaded = !moving.crossings_enter() || !fixed.crossings_enter();
    let mut first: Option<ImpactCandidate<'_>> = None;
    let mut visit = |ours: &Edge<'f>, theirs: &Edge<'f>| {
        let mut consider = |forward, vertex, event| {
            let (VertexEvent { reached, .. }, Vertex { at, .. }) = (event, vertex);
            let found = ImpactCandidate {
                event,
                vertex,
                forward,
                target_radius: theirs.radius(),
                part: fixed.part_at(theirs, if forward { reached } else { at }),
            };
            if first.is_none_or(|first| found.order() < first.order()) {
                first = Some(found);
            }
        };
        for_each_event((&ahead, true), ours, fixed, theirs, |vertex, event| {
            consider(true, vertex, event)
        });
        for_each_event((&back, false), theirs, moving, ours, |vertex, event| {
            consider(false, vertex, event)
        });
        if may_be_threaded
            && let Some(event) = sharp::threaded(&ahead, &ours.segment, &theirs.segment)
        {
            consider(true, ours.segment.from, event);
        }
        horizon(first.map_or(limit, |first| first.event.time.min(limit)))
    };
    moving.search_swept(fixed, motion.as_dvec2(), horizon(limit), &mut visit);
    let ImpactCandidate { event, vertex, forward, target_radius, mut part } = first?;
    let outward = |normal: DVec2| if forward { normal } else { -normal };
    let (normal, sides, at_corner, end) = match event.surface {
        HitFeature::Face(normal) => (outward(normal), [DVec2::ZERO; 2], false, None),
        HitFeature::Cap(normal, end) => (outward(normal), [DVec2::ZERO; 2], true, Some(end)),
        HitFeature::Corner(end) => {
            let (ours, theirs) = if forward { (vertex, end) } else { (end, vertex) };
            let CornerFaces { normal, sides } =
                CornerFaces::new(&ahead.motion, (moving, &ours), (fixed, &theirs));
            (normal, sides, !sides.contains(&DVec2::ZERO), Some(end))
        }
    };
    if let Some(joint) = if forward { end } else { Some(vertex) } {
        part = part_at_joint(fixed, &joint, target_radius, normal).unwrap_or(part);
    }
    let point = if forward { event.reached } else { vertex.at } + normal * target_radius;
    let landing = Landing { time: event.time, point, normal, part, error_bound: f32::INFINITY };
    let corner_faces = sides.mapped(|normal| normal.as_vec2() + 0.0);
    Some(Impact { corner_faces, ..Impact::of(landing, at_corner, fixed.frame.origin) })
}

/// Reports the events of both ends of `travelling` on `edge`, which belongs to `view`.
#[inline]
fn for_each_event<'f>(
    (pass, is_forward): (&CastPass, bool),
    travelling: &Edge<'f>,
    view: &ShapeView<'_>,
    edge: &Edge<'f>,
    mut report: impl FnMut(Vertex<'f>, VertexEvent<'f>),
) {
    let reach = travelling.reach_to(edge);
    let Segment { from, to } = &travelling.segment;
    for (vertex, other) in
        [(from, to), (to, from)].into_iter().take(2 - usize::from(travelling.segment.is_point()))
    {
        if pass.surely_misses(vertex, &edge.segment, reach.wide()) {
            continue;
        }
        let trail = Segment::new(*vertex, *other);
        let mut report = |event| report(trail.from, event);
        if reach.is_zero() {
            sharp::events(pass, &trail, view, edge, &mut report);
        } else if is_forward {
            rounded::events(pass, &trail.from, &edge.segment, reach, &mut report);
        } else if let Some(event) = rounded::reach_flat(pass, &trail.from, &edge.segment, reach) {
            // The forward pass has met every vertex with every rounded end.
            report(event);
        }
    }
}
