//! The places where two moving shapes touch at one instant, and whether any of them is a hit.
//!
//! Two outlines first meet where a vertex of one reaches an edge of the other, so each pair of near
//! edges is judged by its four ends. A rounding has one normal at each point, which decides. At a
//! sharp vertex `cone.rs` does.

use glam::{DVec2, Vec2};

use super::cone::{ConeRay, MovingVertex};
use super::step::AdvancementStep;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;
use crate::math::measure::unit_or;
use crate::math::tolerances::time_of_impact::{CORNER_SKINS, SAME_SURFACE};
use crate::query::cast::{CornerFaces, part_at_joint};
use crate::query::distance::nearest_edge;
use crate::shape::{Edge, ShapeView};

/// A point of the second shape's surface that the first shape is at.
#[derive(Clone, Copy)]
pub(super) struct SurfaceTouch {
    pub point: DVec2,
    /// Out of the second shape.
    pub normal: DVec2,
    pub part: u32,
    source: NormalSource,
    /// How fast the shapes close along the normal.
    speed: f64,
}

impl SurfaceTouch {
    /// A face beats a corner, and then the touch that closes fastest wins.
    pub fn rank(&self) -> (u8, f64) {
        (self.source as u8, self.speed)
    }

    /// Whether this could be a touch with about that normal. The opposite one counts too, because either
    /// side of an edge of no width may be given while something slides along it.
    pub fn may_face(&self, normal: DVec2) -> bool {
        self.source == NormalSource::Guess || self.normal.dot(normal).abs() > SAME_SURFACE
    }

    pub fn without_normal(self) -> Self {
        Self { source: NormalSource::Guess, ..self }
    }

    /// This touch with its normal on the side of `expected`, which also replaces a guess. Shapes that would part
    /// along that guess at their relative `velocity` are sliding, so it is turned across the velocity.
    pub fn facing(mut self, expected: DVec2, velocity: DVec2) -> Self {
        let across = unit_or(velocity, DVec2::X).perp();
        self.normal = match self.source {
            NormalSource::Guess if expected.dot(velocity) > 0.0 => {
                across * across.dot(expected).signum()
            }
            NormalSource::Guess => expected,
            _ => self.normal * self.normal.dot(expected).signum(),
        };
        self
    }
}

/// Orders touches, the best last.
pub(super) type Rank<'r> = &'r dyn Fn(&SurfaceTouch) -> (u8, f64);

/// What gave a normal, from the least trusted to the most.
#[derive(Clone, Copy, PartialEq)]
enum NormalSource {
    Guess,
    Corner,
    Face,
}

/// A vertex of one shape, near an edge of the other.
struct Approach<'a, 'f> {
    mover: MovingVertex<'f>,
    /// Whether the vertex is the first shape's.
    forward: bool,
    edge: &'a Edge<'f>,
    /// The shape that the edge belongs to.
    view: &'f ShapeView<'f>,
    /// The edge's point that is nearest to the vertex.
    foot: DVec2,
    reach: f64,
}

/// A normal that points from an edge toward a vertex, and the corner of the edge's shape, if it is at one.
type VertexHit<'f> = (DVec2, NormalSource, Option<Vertex<'f>>);

/// Two shapes at one instant of their motion. Both are measured from (0, 0).
pub(super) struct TouchSearch<'f> {
    pub views: [&'f ShapeView<'f>; 2],
    pub step: &'f AdvancementStep,
    /// Whether reaching the other shape is a hit even if no overlap follows, as it is for a ray.
    pub touch_hits: bool,
}

impl<'f> TouchSearch<'f> {
    /// The touch from which going on would overlap.
    pub fn hit(&self) -> Option<SurfaceTouch> {
        self.best(self.step.watched_range(), &SurfaceTouch::rank, &|edges, offer| {
            for (own, forward) in [(0, true), (1, false)] {
                for trail in edges[own].segment.both_ways() {
                    let approach = self.approach(trail, forward, edges);
                    let is_sharp = self.step.is_sharp(approach.reach);
                    let verdict =
                        if is_sharp { self.sharp(&approach) } else { self.rounded(&approach) };
                    if let Some((normal, source, corner)) = verdict {
                        let joint = if forward { corner } else { Some(trail.from) };
                        let point = joint.map_or(approach.foot, |joint| joint.at);
                        let normal = if forward { normal } else { -normal };
                        let mut touch = self.touch(edges[1], point, normal, source);
                        if let Some(joint) = joint {
                            touch.part =
                                part_at_joint(self.views[1], &joint, edges[1].radius(), normal)
                                    .unwrap_or(touch.part);
                        }
                        offer(touch);
                    }
                }
            }
        })
    }

    /// Of all places where the surfaces are within `range`, hit or not, that of the highest `rank`.
    pub fn any_within(&self, range: f64, rank: Rank<'_>) -> Option<SurfaceTouch> {
        self.best(range, rank, &|[ours, theirs], offer| {
            // Edges that lie flat on each other touch all along, and their ends have no normal.
            let samples = [0.0, 0.5, 1.0].into_iter().flat_map(|share| {
                let opposite = ours.segment.nearest_to(theirs.segment.point_at(share));
                [ours.segment.point_at(share), opposite]
            });
            for near in samples.chain([ours.segment.nearest_points(&theirs.segment).0]) {
                let far = theirs.segment.nearest_to(near);
                if near.distance(far) - ours.radius() - theirs.radius() <= range {
                    let velocity = self.step.velocity_at(near);
                    let apart = unit_or(near - far, unit_or(-velocity, DVec2::X));
                    let (normal, source) = if near.distance(far) > self.step.watched_range() {
                        (apart, NormalSource::Face)
                    } else if let Some(normal) = self.face_normal(1, theirs, far, velocity) {
                        (normal, NormalSource::Face)
                    } else if let Some(normal) = self.face_normal(0, ours, near, -velocity) {
                        (-normal, NormalSource::Face)
                    } else {
                        (apart, NormalSource::Guess)
                    };
                    offer(self.touch(theirs, far, normal, source));
                }
            }
        })
    }

    /// The best touch that `judge` offers for the pairs of edges within `range`.
    fn best(&self, range: f64, rank: Rank<'_>, judge: &Judge<'_, 'f>) -> Option<SurfaceTouch> {
        let (mut best, [first, second]) = (None::<SurfaceTouch>, self.views);
        first.search_pairs_near(
            second,
            (DVec2::ZERO, range),
            AabbF64::gap,
            range,
            |ours, theirs| {
                judge([ours, theirs], &mut |touch| {
                    if best.is_none_or(|best| rank(&touch) > rank(&best)) {
                        best = Some(touch);
                    }
                });
                range
            },
        );
        best
    }

    /// The touch above a point of one of the second shape's edges.
    fn touch(
        &self,
        edge: &Edge<'_>,
        core: DVec2,
        normal: DVec2,
        source: NormalSource,
    ) -> SurfaceTouch {
        let (point, part) = (core + normal * edge.radius(), self.views[1].part_at(edge, core));
        SurfaceTouch {
            point,
            normal,
            part,
            source,
            speed: -normal.dot(self.step.velocity_at(point)),
        }
    }

    fn approach<'a>(
        &self,
        trail: Segment<'f>,
        forward: bool,
        edges: [&'a Edge<'f>; 2],
    ) -> Approach<'a, 'f> {
        let (other, reach) = (usize::from(forward), edges[0].radius() + edges[1].radius());
        let velocity = self.step.velocity_at(trail.from.at) * if forward { 1.0 } else { -1.0 };
        // A rounding too small to have a normal of its own only thickens the skin.
        let skin = self.step.skin + if self.step.is_sharp(reach) { reach } else { 0.0 };
        Approach {
            mover: MovingVertex { trail, velocity, creep: self.step.creep(), skin },
            forward,
            edge: edges[other],
            view: self.views[other],
            foot: edges[other].segment.nearest_to(trail.from.at),
            reach,
        }
    }

    /// The hit of a vertex on the capsule about an edge.
    fn rounded(&self, approach: &Approach<'_, 'f>) -> Option<VertexHit<'f>> {
        let &Approach {
            mover: MovingVertex { trail, velocity, creep, skin },
            edge,
            foot,
            reach,
            ..
        } = approach;
        let (away, segment) = (trail.from.at - foot, &edge.segment);
        let gap = away.length() - reach;
        let end = [segment.from, segment.to].into_iter().find(|end| end.at == foot);
        let (normal, source) = match end {
            Some(_) => (unit_or(away, DVec2::X), NormalSource::Corner),
            None => (segment.normal() * segment.normal().dot(away).signum(), NormalSource::Face),
        };
        // A ball that rolls over a joint closes on it, but passes it at the full radius.
        let sinks =
            || end.is_none() || velocity.normalize().perp_dot(away).abs() < reach - skin / 2.0;
        let closes = gap <= skin && normal.dot(velocity) < -creep;
        (gap < -skin / 2.0 || (closes && (self.touch_hits || sinks())))
            .then_some((normal, source, end))
    }

    /// The hit of a sharp vertex on a sharp edge.
    fn sharp(&self, approach: &Approach<'_, 'f>) -> Option<VertexHit<'f>> {
        let (vertex, skin) = (approach.mover.trail.from.at, approach.mover.skin);
        let distance = vertex.distance(approach.foot);
        let touching = || match nearest_corner(approach.view, vertex, CORNER_SKINS * skin) {
            Some(corner) => self.at_corner(approach, corner),
            None => self.at_face(approach),
        };
        (distance <= skin).then(touching).flatten().or_else(|| self.sunk(approach, distance))
    }

    fn at_corner(&self, approach: &Approach<'_, 'f>, corner: Vertex<'f>) -> Option<VertexHit<'f>> {
        let Approach { mover, view, forward, .. } = approach;
        let (vertex, enters) = (mover.trail.from, mover.enters_at_corner(view, corner.at));
        let arrives = self.touch_hits && (corner.at - vertex.at).dot(mover.velocity) > 0.0;
        if !(enters || arrives) {
            return None;
        }
        let (sign, [ours, theirs]) =
            if *forward { (1.0, [vertex, corner]) } else { (-1.0, [corner, vertex]) };
        let heading =
            Segment::local(Vec2::ZERO, unit_or(mover.velocity * sign, DVec2::X).as_vec2());
        let faces = CornerFaces::new(&heading, (self.views[0], &ours), (self.views[1], &theirs));
        let normal = faces.normal * sign;
        (enters || normal.dot(mover.velocity) < -mover.creep).then_some((
            normal,
            NormalSource::Corner,
            Some(corner),
        ))
    }

    fn at_face(&self, approach: &Approach<'_, 'f>) -> Option<VertexHit<'f>> {
        let &Approach { ref mover, edge, view, foot, forward, .. } = approach;
        let (vertex, across) = (mover.trail.from.at, edge.segment.normal());
        let closing = across.dot(mover.velocity);
        let (normal, closes) = (across * -closing.signum(), closing.abs() > mover.creep);
        let height = normal.dot(vertex - foot);
        if closes && self.touch_hits && height > 0.0 {
            return Some((normal, NormalSource::Face, None));
        }
        // A vertex that comes in at a shallow angle is within the skin well before the end that it aims at.
        let slips_past = |end: Vertex<'_>| {
            let (heading, way) = (mover.velocity.normalize(), end.at - vertex);
            heading.dot(way) > 0.0
                && heading.perp_dot(way).abs() <= mover.skin / 2.0
                && !mover.enters_at_corner(view, end.at)
        };
        let pierces = edge.thin && closes && height > self.step.rounding_error();
        if !(pierces || mover.enters_at_edge(view, edge, foot))
            || (closes && [edge.segment.from, edge.segment.to].into_iter().any(slips_past))
        {
            return None;
        }
        // A vertex that leaves a face may drag its edge across it, but that face does not block.
        let open = self.face_normal(usize::from(forward), edge, foot, mover.velocity);
        Some(match open.filter(|normal| normal.dot(mover.velocity) <= mover.creep) {
            Some(normal) => (normal, NormalSource::Face, None),
            None => (normal, NormalSource::Guess, None),
        })
    }

    /// The hit of a vertex that has come into the solid too slowly to count as closing.
    fn sunk(&self, approach: &Approach<'_, 'f>, distance: f64) -> Option<VertexHit<'f>> {
        let (Approach { view, foot, edge, .. }, vertex) = (approach, approach.mover.trail.from);
        let is_sunk = distance > self.step.skin / 2.0
            && distance <= self.step.watched_range()
            && view.roughly_holds(&vertex)
            && nearest_edge(view, vertex.at, false).is_some_and(|nearest| nearest.id == edge.id);
        is_sunk.then(|| ((foot - vertex.at) / distance, NormalSource::Corner, None))
    }

    /// The normal of an edge of shape `owner`, on a side that is open at `point`. If both are, it is
    /// the one that faces `velocity`. `None` at the ends, and where the edge is buried.
    fn face_normal(
        &self,
        owner: usize,
        edge: &Edge<'_>,
        point: DVec2,
        velocity: DVec2,
    ) -> Option<DVec2> {
        let mut rays = ConeRay::of(edge, point, self.step.skin);
        let open_sides = [rays.next()?, rays.next()?].into_iter().flat_map(|ray| {
            let (left, solid) = (ray.direction.perp(), ray.solid_sides(self.views[owner]));
            [left, -left]
                .into_iter()
                .zip(solid)
                .filter_map(|(normal, solid)| (!solid).then_some(normal))
        });
        open_sides.min_by(|a, b| a.dot(velocity).total_cmp(&b.dot(velocity)))
    }
}

/// Offers the touches of an edge of the first shape and one of the second.
type Judge<'j, 'f> = dyn Fn([&Edge<'f>; 2], &mut dyn FnMut(SurfaceTouch)) + 'j;

/// The end of an edge that is nearest to `point`, if one is within `range`.
fn nearest_corner<'f>(view: &'f ShapeView<'_>, point: DVec2, mut range: f64) -> Option<Vertex<'f>> {
    let mut nearest = None;
    view.search_near(&AabbF64::at(point), range, |edge| {
        for end in [edge.segment.from, edge.segment.to] {
            if end.at.distance(point) <= range {
                (nearest, range) = (Some(end), end.at.distance(point));
            }
        }
        range
    });
    nearest
}
