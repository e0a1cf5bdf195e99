//! Local penetration depth by hill climbing from each crossing of two outlines: how far, and which
//! way, the shapes must part to undo it.
//!
//! A corner behind a face may be sunk in it, or may just be on the far side of a wall or a polyline.
//! Only the crossings can tell: it is sunk if one of them is about that deep in that direction.

use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;

use super::batch::ContactCandidate;
use super::corner::Spoke;
use super::face::Face;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::SegmentIntersection;
use crate::shape::{Edge, ShapeView};

const MAX_DIRECTIONS: usize = 16;
/// The cosine between escapes that are kept as one.
const SAME_DIRECTION: f64 = 0.92;
/// The cosine within which an escape vouches for a contact.
const NEAR_DIRECTION: f64 = 0.7;
/// On a curve, the face under the deepest corner is not the face that was crossed.
const ALLOWANCE: f64 = 2.0;
/// The most edges followed from one crossing, and from all of them.
const MAX_STEPS: [usize; 2] = [1 << 10, 1 << 16];

/// One shape's outline, followed ever deeper behind a face of the other.
#[derive(Clone, Copy)]
pub(super) struct Descent<'f> {
    face: Face<'f>,
    /// Which shape descends: 0 or 1.
    diver: usize,
    edge: Edge<'f>,
    lowest: Vertex<'f>,
    depth: f64,
}

impl<'f> Descent<'f> {
    pub fn new(face: Face<'f>, diver: usize, edge: &Edge<'f>) -> Self {
        let (from, to) = (edge.segment.from, edge.segment.to);
        let lowest = if face.height(to.at) < face.height(from.at) { to } else { from };
        Self { face, diver, edge: *edge, lowest, depth: -face.height(lowest.at) }
    }

    /// Follows one more edge, unless none leads deeper.
    fn step(&mut self, views: [&'f ShapeView<'_>; 2]) -> bool {
        let (start, before) = (self.lowest, self.depth);
        Spoke::each(views[self.diver], &start, |spoke| {
            let depth = -self.face.height(spoke.outward.to.at);
            if depth > self.depth + start.error_bound {
                (self.edge, self.lowest, self.depth) = (spoke.edge, spoke.outward.to, depth);
            }
        });
        self.depth > before
    }

    pub fn finished(mut self, views: [&'f ShapeView<'_>; 2]) -> Self {
        (0..MAX_STEPS[0]).all(|_| self.step(views));
        self
    }

    pub fn contact(&self, views: [&ShapeView<'_>; 2]) -> ContactCandidate {
        let corner = (views[self.diver].part(&self.edge), self.edge.feature() | 2);
        ContactCandidate::on_face(
            views,
            self.diver,
            &self.lowest,
            self.edge.radius(),
            corner,
            &self.face,
        )
    }
}

/// The deepest escape in each of a few directions, with the depth of the unrounded shapes.
pub(super) struct Escapes {
    list: [(f64, ContactCandidate); MAX_DIRECTIONS],
    count: usize,
}

impl Escapes {
    pub fn none() -> Self {
        Self { list: Default::default(), count: 0 }
    }

    pub fn add_crossings(&mut self, views: [&ShapeView<'_>; 2]) {
        let mut steps = 0;
        let _ = views[0].edge_pairs(views[1], 0.0, &mut { usize::MAX }, |ours, theirs| {
            if let Some(descent) = shallowest(views, [ours, theirs], &mut steps) {
                self.add(descent.depth, descent.contact(views));
            }
            if steps < MAX_STEPS[1] { Continue(()) } else { Break(()) }
        });
    }

    fn add(&mut self, depth: f64, found: ContactCandidate) {
        let likeness = |entry: &(f64, ContactCandidate)| entry.1.normal.dot(found.normal);
        let nearest =
            self.list[..self.count].iter_mut().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        match nearest {
            Some(entry) if likeness(entry) > SAME_DIRECTION || self.count == MAX_DIRECTIONS => {
                if depth > entry.0 {
                    *entry = (depth, found);
                }
            }
            _ => {
                self.list[self.count] = (depth, found);
                self.count += 1;
            }
        }
    }

    /// How far behind a face a corner can be sunk, in any direction.
    pub fn reach(&self) -> f64 {
        self.list[..self.count].iter().map(|entry| entry.0 * ALLOWANCE).fold(0.0, f64::max)
    }

    /// The same, for a contact with this normal.
    pub fn reach_along(&self, normal: DVec2) -> f64 {
        let near = self.list[..self.count]
            .iter()
            .filter(|entry| entry.1.normal.dot(normal) > NEAR_DIRECTION);
        near.map(|entry| entry.0 * ALLOWANCE).fold(0.0, f64::max)
    }

    /// Whether the opposite way is shorter, as it is from the far face of a pierced wall.
    pub fn is_long_way(&self, normal: DVec2) -> bool {
        let back = self.reach_along(-normal);
        back > 0.0 && back < self.reach_along(normal)
    }

    /// The deepest escape that is not the long way, or else any.
    pub fn deepest(&self) -> Option<ContactCandidate> {
        let rank = |entry: &(f64, ContactCandidate)| {
            if self.is_long_way(entry.1.normal) { 0.0 } else { entry.0 }
        };
        self.list[..self.count]
            .iter()
            .max_by(|a, b| rank(a).total_cmp(&rank(b)))
            .map(|entry| entry.1)
    }
}

/// The shortest way to undo a crossing. Only the descent that is least deep so far goes on, so a
/// long floor is not followed far behind the side of a box that stands on it.
fn shallowest<'f>(
    views: [&'f ShapeView<'_>; 2],
    edges: [&Edge<'f>; 2],
    steps: &mut usize,
) -> Option<Descent<'f>> {
    let (first, second) = (&edges[0].segment, &edges[1].segment);
    if first.meet(second) == SegmentIntersection::Apart || first.turn(second).is_eq() {
        return None;
    }
    let crossing = first.nearest_points(second).0;
    let mut descents = [None; 4];
    for owner in 0..2 {
        let open = Face::both(edges[owner]).filter(|face| face.is_open(views[owner], crossing));
        for (slot, face) in descents[2 * owner..].iter_mut().zip(open) {
            *slot = Some(Descent::new(face, 1 - owner, edges[1 - owner]));
        }
    }
    *steps += 1;
    match &descents {
        [None, ..] | [_, _, None, _] => return None,
        // Surfaces that face the same way, like the sides of a stack, do not press on each other.
        [Some(ours), None, Some(theirs), None]
            if ours.face.normal.dot(theirs.face.normal) > SAME_DIRECTION =>
        {
            return None;
        }
        _ => {}
    }
    let last = *steps + MAX_STEPS[0];
    loop {
        let least = descents.iter_mut().flatten().min_by(|a, b| a.depth.total_cmp(&b.depth))?;
        if *steps == last || !least.step(views) {
            return Some(*least);
        }
        *steps += 1;
    }
}
