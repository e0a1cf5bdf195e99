//! Contact reduction: collects contact points, welds duplicates, and pairs those that share their
//! edges and normal into manifolds.

use glam::DVec2;

use super::face::Face;
use super::output::{Contact, ContactPoint, consistent_depth};
use crate::math::exact::error_bounds::{MEASURE, ROUNDED_DIRECTION, VERTEX};
use crate::math::exact::frame::Vertex;
use crate::math::relation::Relation;
use crate::shape::{Edge, ShapeView};

/// Points are compared with this many before them at most, and half as many at least.
const CAPACITY: usize = 64;
/// The cosine between the normals of points that are one if they coincide.
const SIMILAR: f64 = 0.97;
/// The bend, in radians, below which the two edges of a joint give a round shape one point.
const STRAIGHT: f64 = 1.0 / 1024.0;
/// A sunk corner still counts if it is past the end of a face by this share of its depth. Otherwise
/// two corners that are flush could both miss the other's face.
pub(super) const OVERHANG: f64 = 1.0 / 8.0;

/// The error of a length measured from `vertex` to `edge`, with radii that add up to `reach`.
pub(super) fn length_error(vertex: &Vertex<'_>, edge: &Edge<'_>, reach: f64) -> f64 {
    let error_bound =
        vertex.error_bound + edge.segment.from.error_bound + edge.segment.to.error_bound;
    (error_bound / VERTEX + reach) * MEASURE
}

#[derive(Clone, Copy, Default)]
pub(super) struct ContactCandidate {
    /// Midway between the surfaces.
    point: DVec2,
    pub depth: f64,
    id: u32,
    /// From the first shape to the second.
    pub normal: DVec2,
    pub parts: [u32; 2],
    /// The error of the depth.
    pub error_bound: f64,
    /// Another point within this distance is the same.
    spread: f64,
}

impl ContactCandidate {
    /// Between a point of the first core and one of the second. Each `name` is a part and a feature.
    pub fn new(
        points: [DVec2; 2],
        radii: [f64; 2],
        names: [(u32, u32); 2],
        normal: DVec2,
        error_bound: f64,
    ) -> Self {
        let (gap, reach) = (normal.dot(points[1] - points[0]), radii[0] + radii[1]);

        let spread = error_bound + (reach + gap.abs()) * STRAIGHT - gap.min(0.0) * (2.0 * OVERHANG);
        Self {
            point: points[0].midpoint(points[1]) + normal * ((radii[0] - radii[1]) * 0.5),
            depth: reach - gap,
            id: names[0].1 ^ names[1].1.rotate_left(16),
            normal,
            parts: names.map(|name| name.0),
            error_bound,
            spread,
        }
    }

    /// Between a vertex of shape `owner` and a face of the other.
    pub fn on_face(
        views: [&ShapeView<'_>; 2],
        owner: usize,
        vertex: &Vertex<'_>,
        radius: f64,
        name: (u32, u32),
        face: &Face<'_>,
    ) -> Self {
        let foot = vertex.at - face.normal * face.height(vertex.at);
        let (other_radius, other_name) =
            (face.edge.radius(), (views[1 - owner].part(&face.edge), face.feature()));
        let error_bound = length_error(vertex, &face.edge, radius + other_radius);
        if owner == 0 {
            let normal = DVec2::ZERO - face.normal;
            Self::new(
                [vertex.at, foot],
                [radius, other_radius],
                [name, other_name],
                normal,
                error_bound,
            )
        } else {
            Self::new(
                [foot, vertex.at],
                [other_radius, radius],
                [other_name, name],
                face.normal,
                error_bound,
            )
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        (self.parts, self.id) == (other.parts, other.id)
            || (self.normal.dot(other.normal) > SIMILAR
                && self.point.distance_squared(other.point)
                    <= self.spread.max(other.spread).powi(2))
    }

    fn pairs_with(&self, other: &Self) -> bool {
        self.parts == other.parts && self.normal.abs_diff_eq(other.normal, ROUNDED_DIRECTION)
    }

    pub fn meets(&self) -> bool {
        self.depth >= -self.error_bound
    }

    pub fn is_sunk(&self) -> bool {
        self.depth > self.error_bound
    }
}

pub(super) struct Batch<'o> {
    waiting: [ContactCandidate; CAPACITY],
    count: usize,
    /// The deepest point so far.
    pub deepest: Option<ContactCandidate>,
    origin: DVec2,
    relation: Relation,
    margin: f32,
    out: &'o mut dyn FnMut(Contact),
}

impl<'o> Batch<'o> {
    pub fn new(
        origin: DVec2,
        relation: Relation,
        margin: f32,
        out: &'o mut dyn FnMut(Contact),
    ) -> Self {
        Self {
            waiting: [ContactCandidate::default(); CAPACITY],
            count: 0,
            deepest: None,
            origin,
            relation,
            margin,
            out,
        }
    }

    pub fn push(&mut self, found: ContactCandidate) {
        if self.deepest.is_none_or(|deepest| found.depth > deepest.depth) {
            self.deepest = Some(found);
        }
        if let Some(known) =
            self.waiting[..self.count].iter_mut().find(|known| known.repeats(&found))
        {
            // The first name stays, so that it does not flicker with the depths.
            if found.depth > known.depth {
                *known = ContactCandidate { id: known.id, parts: known.parts, ..found };
            }
            return;
        }
        if self.count == CAPACITY {
            self.send_down_to(CAPACITY / 2);
        }
        self.waiting[self.count] = found;
        self.count += 1;
    }

    pub fn finish(&mut self) {
        self.send_down_to(0);
    }

    fn take(&mut self, index: usize) -> ContactPoint {
        let found = self.waiting[index];
        self.waiting.copy_within(index + 1..self.count, index);
        self.count -= 1;
        let shown_elsewhere =
            !found.is_sunk() && self.deepest.is_some_and(|deepest| deepest.is_sunk());
        let meets = found.meets() && !shown_elsewhere;
        let depth = consistent_depth(found.depth as f32, meets, self.relation, self.margin);
        ContactPoint { point: (found.point + self.origin).as_vec2(), depth, id: found.id }
    }

    fn send_down_to(&mut self, remaining: usize) {
        while self.count > remaining {
            let first = self.waiting[0];
            let mut points = [self.take(0), ContactPoint::default()];
            let partner = self.waiting[..self.count].iter().position(|next| first.pairs_with(next));
            if let Some(index) = partner {
                points[1] = self.take(index);
                if points[1].id < points[0].id {
                    points.reverse();
                }
            }
            (self.out)(Contact {
                normal: first.normal.as_vec2(),
                part_a: first.parts[0],
                part_b: first.parts[1],
                points,
                point_count: 1 + u32::from(partner.is_some()),
            });
        }
    }
}
