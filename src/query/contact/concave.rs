//! Concave contacts by feature pairs: each convex corner of either shape against the faces and
//! corners of the other.

use glam::DVec2;

use super::batch::{Batch, ContactCandidate, OVERHANG, length_error};
use super::corner::{ConvexCorner, Spoke};
use super::escape::{Descent, Escapes};
use super::face::Face;
use super::output::Contact;
use crate::math::aabb_f64::AabbF64;
use crate::math::measure::unit_or;
use crate::math::relation::Relation;
use crate::query::distance::within_distance_placed;
use crate::query::relate::relate_placed;
use crate::shape::{Edge, Placed, STOP, ShapeView};

/// The sine of the bend from which a corner sunk at a hollow joint presses on both faces.
const SHARP: f64 = 0.25;

#[inline(never)]
pub(super) fn contacts(a: &Placed<'_>, b: &Placed<'_>, margin: f32, out: &mut dyn FnMut(Contact)) {
    let relation = relate_placed(a, b);
    if relation == Relation::Apart && !(margin > 0.0 && within_distance_placed(a, b, margin)) {
        return;
    }
    let (first, second) = ShapeView::pair(a, b);
    let mut search = ContactSearch {
        views: [&first, &second],
        overlapping: relation == Relation::Overlapping,
        margin: margin.into(),
        escapes: Escapes::none(),
        batch: Batch::new(b.placement.position.as_dvec2(), relation, margin, out),
    };
    if search.overlapping {
        search.escapes.add_crossings(search.views);
    }
    search.corners_of(0);
    search.corners_of(1);
    search.uphold(relation);
    search.batch.finish();
}

struct ContactSearch<'f, 'o> {
    views: [&'f ShapeView<'f>; 2],
    overlapping: bool,
    margin: f64,
    escapes: Escapes,
    batch: Batch<'o>,
}

impl<'f> ContactSearch<'f, '_> {
    fn corners_of(&mut self, owner: usize) {
        let (view, range) = (self.views[owner], self.margin + self.escapes.reach());
        let region = self.views[1 - owner].extent();
        view.search_near(&region, range, |edge| {
            for (end, vertex) in [edge.segment.from, edge.segment.to].iter().enumerate() {
                if AabbF64::around(vertex).gap(&region) <= range + edge.radius()
                    && let Some(corner) = ConvexCorner::at(view, edge, end)
                {
                    let sunk = if self.overlapping { self.sink(owner, &corner) } else { None };
                    self.approach(owner, &corner, sunk.unwrap_or_default());
                }
            }
            range
        });
    }

    /// Records `corner` against `face`, if it is within the margin.
    fn press(&mut self, owner: usize, corner: &ConvexCorner<'_>, face: &Face<'_>) {
        let name = (self.views[owner].part(corner.edge_toward(-face.normal)), corner.feature);
        let found =
            ContactCandidate::on_face(self.views, owner, &corner.vertex, corner.radius, name, face);
        if found.depth + self.margin >= -found.error_bound
            && corner.is_bare(self.views[owner], -face.normal)
        {
            self.batch.push(found);
        }
    }

    /// Records the faces that a corner is in front of, and the corners that it is diagonal to.
    /// `sunk` is the normal of the face that it is behind, or zero.
    fn approach(&mut self, owner: usize, corner: &ConvexCorner<'_>, sunk: DVec2) {
        let (other, vertex) = (self.views[1 - owner], &corner.vertex);
        let (point_box, range) = (AabbF64::around(vertex), corner.radius + self.margin);
        other.search_near(&point_box, range, |edge| {
            let error_bound = length_error(vertex, edge, range);
            let facing = |face: &Face<'_>| {
                face.height(vertex.at) >= -error_bound
                    && face.overhangs(vertex.at).iter().all(|&overhang| overhang <= error_bound)
                    && face.normal.dot(sunk) > -0.5
                    && corner.presses(-face.normal)
                    && face.is_open(other, vertex.at)
            };
            if let Some(face) = Face::both(edge).find(facing) {
                self.press(owner, corner, &face);
            }
            if owner == 0 && sunk == DVec2::ZERO {
                (0..2).for_each(|end| self.corner_to_corner(corner, edge, end));
            }
            range
        });
    }

    fn corner_to_corner(&mut self, ours: &ConvexCorner<'_>, edge: &Edge<'f>, end: usize) {
        let points = [ours.vertex.at, [edge.segment.from.at, edge.segment.to.at][end]];
        let (radii, distance) = ([ours.radius, edge.radius()], points[0].distance(points[1]));
        let error_bound = length_error(&ours.vertex, edge, radii[0] + radii[1]);
        let normal = unit_or(points[1] - points[0], DVec2::X);
        if (error_bound..=radii[0] + radii[1] + self.margin + error_bound).contains(&distance)
            && ours.leads(normal)
            && let Some(theirs) = ConvexCorner::at(self.views[1], edge, end)
            && theirs.leads(-normal)
            && ours.is_bare(self.views[0], normal)
            && theirs.is_bare(self.views[1], -normal)
        {
            let names = [
                (self.views[0].part(ours.edge_toward(normal)), ours.feature),
                (self.views[1].part(theirs.edge_toward(-normal)), theirs.feature),
            ];
            self.batch.push(ContactCandidate::new(points, radii, names, normal, error_bound));
        }
    }

    /// Records the face that a corner has sunk behind, and gives its normal.
    fn sink(&mut self, owner: usize, corner: &ConvexCorner<'_>) -> Option<DVec2> {
        let (other, vertex) = (self.views[1 - owner], &corner.vertex);
        let face = self.face_over(owner, corner)?;
        self.press(owner, corner, &face);
        // In the angle of a floor and a wall, a corner sunk in one is past the end of the other.
        for joint in [face.edge.segment.from, face.edge.segment.to] {
            Spoke::each(other, &joint, |spoke| {
                let along = spoke.direction();
                if along.dot(face.normal) > SHARP
                    && along.dot(vertex.at - joint.at) < spoke.outward.vector().length()
                {
                    let inward = face.edge.segment.point_at(0.5) - joint.at;
                    let bars = |wall: &Face<'_>| {
                        wall.normal.dot(inward) > 0.0
                            && corner.presses(-wall.normal)
                            && wall.is_open(other, vertex.at)
                    };
                    if let Some(wall) = Face::both(&spoke.edge).find(bars) {
                        self.press(owner, corner, &wall);
                    }
                }
            });
        }
        Some(face.normal)
    }

    /// The nearest face that a corner could have come in by.
    fn face_over(&self, owner: usize, corner: &ConvexCorner<'_>) -> Option<Face<'f>> {
        let (other, vertex) = (self.views[1 - owner], &corner.vertex);
        let place = if other.has_area() { other.locate(vertex) } else { Relation::Apart };
        let point_box = AabbF64::around(vertex);
        let distance_to = |edge: &Edge<'_>| edge.segment.nearest_to(vertex.at).distance(vertex.at);
        // A corner inside the solid needs no crossing to vouch for the nearest surface.
        let mut surface = if place == Relation::Overlapping { f64::MAX } else { 0.0 };
        if surface > 0.0 {
            other.search_near(&point_box, surface, |edge| {
                let distance = distance_to(edge) + length_error(vertex, edge, 0.0);
                if distance < surface && Face::both(edge).any(|face| face.is_open(other, vertex.at))
                {
                    surface = distance;
                }
                surface
            });
        }
        let (mut nearest, mut limit) = (None, surface.max(self.escapes.reach()));
        if limit == 0.0 {
            return None;
        }
        other.search_near(&point_box, limit, |edge| {
            let (distance, error_bound) = (distance_to(edge), length_error(vertex, edge, 0.0));
            let vouched = |face: &Face<'_>| {
                let normal = if owner == 0 { -face.normal } else { face.normal };
                let pierced = place == Relation::Apart && !edge.thin;
                distance <= surface
                    || (distance <= self.escapes.reach_along(normal)
                        && !(pierced && self.escapes.is_long_way(normal)))
            };
            let entered = |face: &Face<'f>| {
                face.height(vertex.at) < -error_bound
                    && corner.presses(-face.normal)
                    && vouched(face)
                    && covers(other, face, vertex.at, error_bound)
                    && face.is_open(other, vertex.at)
            };
            if distance <= limit
                && let Some(face) = Face::both(edge).find(entered)
            {
                (nearest, limit) = (Some(face), distance);
            }
            limit
        });
        nearest
    }

    /// Adds a contact if those found do not show the relation: where two bars cross, for example, or
    /// one shape is deep inside the other, no corner is near a face that it could press on.
    fn uphold(&mut self, relation: Relation) {
        let deepest = self.batch.deepest;
        let meets = deepest.is_some_and(|found| found.meets() || relation == Relation::Apart);
        if meets && (!self.overlapping || deepest.is_some_and(|found| found.is_sunk())) {
            return;
        }
        let escape = self.escapes.deepest().filter(ContactCandidate::is_sunk);
        if let Some(mut found) = escape.or_else(|| self.nearest_surfaces())
            && (!meets || found.is_sunk())
        {
            if relation != Relation::Apart {
                found.depth = found.depth.max(0.0);
            }
            self.batch.push(found);
        }
    }

    /// The contact where the outlines come nearest, be one inside the other or not.
    fn nearest_surfaces(&self) -> Option<ContactCandidate> {
        let views = self.views;
        let open_face = |owner: usize, edge: &Edge<'f>, point| {
            Face::both(edge).find(|face| face.is_open(views[owner], point))
        };
        let (mut nearest, mut best) = (None, (true, f64::MAX));
        views[0].search_pairs(views[1], AabbF64::gap, f64::MAX, |ours, theirs| {
            let (first, second) = ours.segment.nearest_points(&theirs.segment);
            let gap = first.distance(second) - (ours.radius() + theirs.radius());
            let is_buried = |owner, edge: &Edge<'f>, point| {
                !edge.segment.is_point() && open_face(owner, edge, point).is_none()
            };
            if (false, gap) < best {
                let rank = (is_buried(0, ours, first) || is_buried(1, theirs, second), gap);
                if rank < best {
                    (nearest, best) = (Some(([*ours, *theirs], [first, second])), rank);
                }
            }
            match best {
                (true, _) => f64::MAX,
                (false, gap) if gap > 0.0 => gap,
                _ => STOP,
            }
        });
        let (edges, points) = nearest?;
        let radii = edges.map(|edge| edge.radius());
        let error_bound = length_error(&edges[0].segment.from, &edges[1], radii[0] + radii[1]);
        let apart = points[0].distance(points[1]) > error_bound;
        for (inner, outer) in [(0, 1), (1, 0)] {
            if apart
                && views[outer].locate(&edges[inner].segment.from) == Relation::Overlapping
                && let Some(face) = open_face(outer, &edges[outer], points[outer])
            {
                return Some(
                    Descent::new(face, inner, &edges[inner]).finished(views).contact(views),
                );
            }
        }
        let face_normal = open_face(0, &edges[0], points[0])
            .map(|face| face.normal)
            .or_else(|| Some(DVec2::ZERO - open_face(1, &edges[1], points[1])?.normal))
            .unwrap_or(DVec2::X);
        let normal = if apart { unit_or(points[1] - points[0], face_normal) } else { face_normal };
        let names = [0, 1].map(|owner| (views[owner].part(&edges[owner]), edges[owner].feature()));
        Some(ContactCandidate::new(points, radii, names, normal, error_bound))
    }
}

/// Whether a point behind `face` is under it, or under a hollow joint at its end and so under no face.
fn covers<'f>(view: &'f ShapeView<'_>, face: &Face<'f>, point: DVec2, error_bound: f64) -> bool {
    let grace = error_bound - face.height(point) * OVERHANG;
    let Some(end) = face.overhangs(point).iter().position(|&overhang| overhang > grace) else {
        return true;
    };
    let (joint, mut hollow) = ([face.edge.segment.from, face.edge.segment.to][end], false);
    Spoke::each(view, &joint, |spoke| {
        let along = spoke.direction();
        hollow |= along.dot(face.normal) > 0.0
            && spoke.edge.id != face.edge.id
            && along.dot(point - joint.at) <= error_bound;
    });
    hollow
}
