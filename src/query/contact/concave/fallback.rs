//! One contact for shapes whose faces give none that shows their relation: bars that cross, thin tips, and
//! a shape that is wholly inside the other. It follows a short way out, but may not search for the
//! shortest as a push-out does, because contacts allocate nothing.

use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;

use super::faces::{Face, Faces, SourceEdge};
use super::neighbourhood::{Neighbourhood, Survey, in_order, toward_second};
use super::report::ContactWriter;
use super::solid::ContactShape;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::measure::{nearest_point, share, unit_or};
use crate::math::relation::Relation;
use crate::math::rotation::directions;
use crate::math::tolerances::concave_contacts::{
    APART_ERRORS, EXIT_DIRECTIONS, EXIT_HALVINGS, EXIT_RANGE, EXIT_SNAP, STRAIGHT_SINE,
};
use crate::query::distance::signed_distance::nearest_edge;
use crate::shape::{Edge, STOP};

type ContactShapes<'s> = [&'s ContactShape<'s>; 2];

/// Undoes the crossing of two faces that is easiest to undo. Returns false if no faces cross.
#[cold]
pub(super) fn add_crossing(
    solids: ContactShapes<'_>,
    near: &mut Neighbourhood<'_>,
    report: &mut ContactWriter<'_>,
) -> bool {
    let (mut least, mut best) = ((true, f64::MAX), None);
    Survey::new(solids, 0.0).each_cell(near, &mut |near, _| {
        let [first, second] = &near.sides;
        let pairs = first.list.iter().flat_map(|a| second.list.iter().map(move |b| [a, b]));
        for faces in pairs {
            let undone = |owner: usize| UndoneCrossing::new(faces, owner, near.error_bound);
            for way in (0..2).filter_map(undone) {
                let source = |side: usize| {
                    solids[side].source_at(faces[side], way.crossing, near.error_bound)
                };
                if (way.goes_deeper, way.depth) < least
                    && let (Some(first), Some(second)) = (source(0), source(1))
                {
                    (least, best) = ((way.goes_deeper, way.depth), Some((way, [first, second])));
                }
            }
        }
    });
    best.map(|(way, sources)| report.add_lone(way.point, way.normal, way.depth, sources)).is_some()
}

/// The contact that lifts one end of a face back over a face that it crosses.
struct UndoneCrossing {
    crossing: DVec2,
    point: DVec2,
    normal: DVec2,
    depth: f64,
    /// Whether the next face goes deeper still, so that the lift only moves the crossing on.
    goes_deeper: bool,
}

impl UndoneCrossing {
    /// Lifts the face of shape `owner`. None if the faces do not cross.
    fn new(faces: [&Face; 2], owner: usize, error_bound: f64) -> Option<Self> {
        let (incident, reference) = (faces[owner], faces[1 - owner]);
        if !incident.crosses(reference, error_bound) {
            return None;
        }
        let [from, to] = reference.heights_of(incident);
        let (end, outward) = (usize::from(to < from), reference.normal());
        let crossing = incident.at(incident.length * from / (from - to));
        let radii = [incident, reference].mapped(|face| f64::from(face.radius));
        let (corner, depth) = (incident.ends[end], radii[0] + radii[1] - from.min(to));
        let is_over = (0.0..=reference.length).contains(&reference.along(corner));
        Some(Self {
            crossing,
            point: if is_over { corner + outward * (depth / 2.0 - radii[0]) } else { crossing },
            normal: toward_second(1 - owner, outward),
            depth,
            goes_deeper: incident.is_convex_at(end)
                && incident.within_cone(end, -outward) < -STRAIGHT_SINE,
        })
    }
}

/// Moves a shape that has an outline wholly inside the other out through the nearest surface. Returns
/// false if there is none.
#[cold]
pub(super) fn add_enclosed(
    solids: ContactShapes<'_>,
    faces: &mut Faces<'_>,
    report: &mut ContactWriter<'_>,
) -> bool {
    (0..2).any(|owner| {
        let (inner, outer) = (solids[owner], solids[1 - owner]);
        // One body of a ground may lie inside the other shape while the union runs on past it.
        if inner.ground.is_some() {
            return false;
        }
        let mut start = None;
        let _ = inner.view.chain_starts(&outer.view, |vertex| {
            let is_inside =
                outer.view.has_area() && outer.view.locate(vertex) == Relation::Overlapping;
            start = is_inside.then_some(vertex.at);
            if is_inside { Break(()) } else { Continue(()) }
        });
        let Some(start) = start else { return false };
        // The middle gives a better way out than a corner, but a concave shape may not hold it.
        let middle = Some(inner.core_bounds().centre()).filter(|&middle| outer.holds(middle));
        let Some(CoreExit { point, outward, radius, source }) =
            nearest_exit(outer, middle.unwrap_or(start), faces)
        else {
            return false;
        };
        let Some((edge, lowest)) = lowest_point(inner, outward) else { return false };
        let depth = outward.dot(point - lowest) + radius;
        let at = if outer.holds(lowest) { lowest + outward * (depth / 2.0) } else { start };
        let sources = in_order(owner, source_of(inner, &edge), source);
        report.add_lone(at, toward_second(1 - owner, outward), depth, sources);
        true
    })
}

/// Where a point inside a core can leave it.
struct CoreExit {
    point: DVec2,
    /// The way there, of length 1.
    outward: DVec2,
    /// That of the edge there.
    radius: f64,
    source: SourceEdge,
}

/// A near point of the core's surface from a point inside it.
fn nearest_exit(outer: &ContactShape<'_>, from: DVec2, faces: &mut Faces<'_>) -> Option<CoreExit> {
    let is_union = outer.view.is_compound() || outer.ground.is_some();
    let edge = nearest_edge(&outer.view, from, true)?;
    let exit = edge.segment.nearest_to(from);
    let (mut found, mut least) = ((exit, edge.radius(), source_of(outer, &edge)), f64::MAX);
    let mut flat = outer.view.normal_at(&edge.segment.from, &edge);
    if is_union {
        // The nearest edge may be buried, and so may thousands more.
        let (inside, outside) = march_out(outer, from);
        let range = (outside.distance(inside) * 2.0).max(inside.distance(from) * EXIT_RANGE);
        found.0 = outside;
        faces.clear();
        outer.gather(AabbF64::at(inside), range, faces);
        for face in faces.list.iter().filter(|face| !face.thin && face.height(from) <= 0.0) {
            let exit = nearest_point(face.ends, from);
            if exit.distance(from) < least {
                let source = outer.source_at(face, exit, faces.error_bound + faces.weld);
                found = (exit, face.radius.into(), source.unwrap_or(found.2));
                (least, flat) = (exit.distance(from), face.normal());
            }
        }
    }
    let (point, radius, source) = found;
    let way = unit_or(point - from, flat);
    let outward = if way.abs_diff_eq(flat, EXIT_SNAP) { flat } else { way };
    Some(CoreExit { point, outward, radius, source })
}

/// Two close points, inside and outside, where a ring about `from` first leaves the solid.
fn march_out(solid: &ContactShape<'_>, from: DVec2) -> (DVec2, DVec2) {
    let exit_at = |distance: f64| {
        directions(EXIT_DIRECTIONS).find(|&way| !solid.holds(from + way * distance))
    };
    let least = solid.core_bounds().size() * 0.5f64.powi(EXIT_HALVINGS);
    let (mut inside, mut outside) = (0.0, least.max(f32::MIN_POSITIVE.into()));
    // This ends, since every solid is bounded.
    let mut direction = loop {
        match exit_at(outside) {
            Some(direction) => break direction,
            None => (inside, outside) = (outside, outside * 2.0),
        }
    };
    for _ in 0..EXIT_HALVINGS {
        let middle = f64::midpoint(inside, outside);
        match exit_at(middle) {
            Some(nearer) => (direction, outside) = (nearer, middle),
            None => inside = middle,
        }
    }
    (from + direction * inside, from + direction * outside)
}

/// The point of a shape, radius included, that is least far along `direction`, and its edge.
fn lowest_point<'s>(solid: &'s ContactShape<'_>, direction: DVec2) -> Option<(Edge<'s>, DVec2)> {
    let (mut least, mut found) = (f64::MAX, None);
    let cost =
        |bounds: &AabbF64| (bounds.min * direction).min(bounds.max * direction).element_sum();
    solid.view.search(cost, least, |edge| {
        for end in [edge.segment.from.at, edge.segment.to.at] {
            let point = end - direction * edge.radius();
            if direction.dot(point) < least {
                (least, found) = (direction.dot(point), Some((*edge, point)));
            }
        }
        least.next_down()
    });
    found
}

/// The contact where the edges come nearest, buried or not.
#[cold]
pub(super) fn add_nearest(solids: ContactShapes<'_>, report: &mut ContactWriter<'_>) {
    let (mut least, mut found) = (f64::MAX, None);
    // Boxes hold the radius. Where that is the same for every edge, taking it off ranks overlaps too.
    let radii = solids
        .mapped(|solid| if solid.view.has_rounded_pieces() { 0.0 } else { solid.largest_radius() });
    let floor = -(radii[0] + radii[1]);
    let cost = |a: &AabbF64, b: &AabbF64| a.grown(-radii[0]).gap(&b.grown(-radii[1])) + floor;
    solids[0].view.search_pairs(&solids[1].view, cost, least, |a, b| {
        let (first, second) = a.segment.nearest_points(&b.segment);
        let gap = first.distance(second) - (a.radius() + b.radius());
        if gap < least {
            (least, found) = (gap, Some(([*a, *b], [first, second])));
        }
        if least > floor { least.next_down() } else { STOP }
    });
    let Some(([a, b], [first, second])) = found else { return };
    let flat = match b.segment.is_point() {
        true => solids[0].view.normal_at(&a.segment.from, &a),
        false => -solids[1].view.normal_at(&b.segment.from, &b),
    };
    let error_bound =
        [a, b].mapped(|edge| edge.segment.from.error_bound + edge.segment.to.error_bound);
    let is_apart = first.distance(second) > APART_ERRORS * (error_bound[0] + error_bound[1]);
    let normal = if is_apart { unit_or(second - first, flat) } else { flat };
    let radii = a.radius() + b.radius();
    let at = first.lerp(second, share(a.radius(), radii).max(f64::from(radii == 0.0) / 2.0));
    report.add_lone(at, normal, -least, [source_of(solids[0], &a), source_of(solids[1], &b)]);
}

fn source_of(solid: &ContactShape<'_>, edge: &Edge<'_>) -> SourceEdge {
    let local = [edge.segment.from.local, edge.segment.to.local];
    SourceEdge { local, part: solid.view.part(edge), length: 0.0 }
}
