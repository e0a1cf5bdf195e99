//! Turns patches into contacts: looks up their parts, gives each point an id, and keeps the depths from
//! contradicting the exact relation.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use super::faces::SourceEdge;
use super::ids::{CORNERS, COUNTED, face_key, next_id, point_id};
use super::neighbourhood::{Neighbourhood, SurveyCell};
use super::pairing::{FeaturePoint, Patch};
use super::solid::{ContactShape, flat_depth};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::SURE_DEPTH;
use crate::math::relation::Relation;
use crate::math::tolerances::concave_contacts::{MAX_NAMED, MAX_WAITING, SAME_POINT_SINE};
use crate::query::contact::output::{Contact, ContactPoint, consistent_depth};
use crate::query::distance::within_distance_placed;
use crate::query::relate::relate_placed;
use crate::shape::Placed;

/// The exact relation of the shapes, or none if they are farther apart than the margin.
pub(super) type Verdict = Option<Relation>;

#[derive(Clone, Copy)]
struct PendingContact {
    contact: Contact,
    /// The greatest of the contact's depths, unrounded.
    depth: f64,
    /// See [`Patch::alternative`].
    alternative: Option<[Vec2; 2]>,
    /// The gap between two corners, or 0 if a face gives the normal.
    corner_gap: f64,
}

/// Holds contacts back until the relation is known, and then hands them to the caller.
pub(super) struct ContactWriter<'r> {
    solids: [&'r ContactShape<'r>; 2],
    margin: f32,
    waiting: ArrayVec<PendingContact, MAX_WAITING>,
    ids: ArrayVec<u32, MAX_NAMED>,
    counted: u32,
    /// The greatest depth so far, also among points that belong to other bodies of a ground.
    pub deepest: f64,
    /// The same among the points that were left out because a rounded piece buries them.
    pub deepest_buried: f64,
    /// The same among the points that are surely no ghosts: their faces cross, or their roundings overlap.
    pub deepest_proven: f64,
    /// Gives the exact verdict.
    pub decide: &'r dyn Fn() -> Verdict,
    out: &'r mut dyn FnMut(Contact),
}

impl<'r> ContactWriter<'r> {
    #[inline]
    pub fn new(
        solids: [&'r ContactShape<'r>; 2],
        margin: f32,
        decide: &'r dyn Fn() -> Verdict,
        out: &'r mut dyn FnMut(Contact),
    ) -> Self {
        let (waiting, ids) = (ArrayVec::new(), ArrayVec::new());
        let [deepest, deepest_buried, deepest_proven] = [f64::NEG_INFINITY; 3];
        Self {
            solids,
            margin,
            waiting,
            ids,
            counted: 0,
            deepest,
            deepest_buried,
            deepest_proven,
            decide,
            out,
        }
    }

    /// Adds the points of a patch that lie in `cell`.
    pub fn add(&mut self, patch: &Patch<'_>, near: &Neighbourhood<'_>, cell: &SurveyCell) {
        let radii = patch.faces.mapped(|face| f64::from(face.radius));
        let mut pending = None::<PendingContact>;
        for &FeaturePoint { feet, gap, number } in patch.points.iter().flatten() {
            let surfaces = [feet[0] + patch.normal * radii[0], feet[1] - patch.normal * radii[1]];

            if !cell.owns(feet[0]) {
                continue;
            }
            let depth = radii[0] + radii[1] - gap;
            let is_buried = |side: usize| {
                let face = patch.faces[side];
                self.solids[side].buries(
                    surfaces[side],
                    face,
                    flat_depth(depth, face.radius, face.normal().dot(patch.normal)),
                )
            };
            if is_buried(0) || is_buried(1) {
                self.deepest_buried = self.deepest_buried.max(depth);
                continue;
            }
            let depth = if depth.abs() <= near.error_bound { 0.0 } else { depth };
            self.deepest = self.deepest.max(depth);
            let crosses = gap < 0.0
                && patch.faces[0]
                    .crosses(patch.faces[1], near.error_bound * SURE_DEPTH + 2.0 * near.weld);
            let proven =
                if crosses { depth } else { radii[0] + radii[1] - feet[0].distance(feet[1]) };
            self.deepest_proven = self.deepest_proven.max(proven);
            let source = |side: usize| {
                self.solids[side].source_at(
                    patch.faces[side],
                    feet[side],
                    near.error_bound + near.weld,
                )
            };
            let (Some(a), Some(b)) = (source(0), source(1)) else { continue };
            let point = self.point(surfaces[0].midpoint(surfaces[1]), depth, [a, b], number);
            match &mut pending {
                Some(first) if (first.contact.part_a, first.contact.part_b) == (a.part, b.part) => {
                    (first.contact.points[1], first.contact.point_count) = (point, 2);
                    first.depth = first.depth.max(depth);
                }
                _ => {
                    let contact = Contact::single(patch.normal, [a.part, b.part], point);
                    let corner_gap = if number == CORNERS { gap } else { 0.0 };
                    let next = PendingContact {
                        contact,
                        depth,
                        alternative: patch.alternative,
                        corner_gap,
                    };
                    pending.replace(next).into_iter().for_each(|first| self.queue(first));
                }
            }
        }
        pending.into_iter().for_each(|last| self.queue(last));
    }

    /// Adds a contact that no patch stands for.
    pub fn add_lone(&mut self, at: DVec2, normal: DVec2, depth: f64, sources: [SourceEdge; 2]) {
        let point = self.point(at, depth, sources, 0);
        let contact = Contact::single(normal, sources.mapped(|source| source.part), point);
        self.deepest = self.deepest.max(depth);
        self.queue(PendingContact { contact, depth, alternative: None, corner_gap: 0.0 });
    }

    #[inline]
    fn point(
        &mut self,
        at: DVec2,
        depth: f64,
        [a, b]: [SourceEdge; 2],
        number: u32,
    ) -> ContactPoint {
        let point = (at + self.solids[0].view.frame.origin.as_dvec2()).as_vec2();
        let mut id = point_id(
            number,
            [
                face_key(self.solids[0].view.may_run_on(), a.local),
                face_key(self.solids[1].view.may_run_on(), b.local),
            ],
        );
        while self.ids.contains(&id) {
            id = next_id(id);
        }
        if self.ids.try_push(id).is_err() {
            (id, self.counted) = (COUNTED | self.counted, self.counted + 1);
        }
        ContactPoint { point, depth: depth as f32, id }
    }

    #[inline]
    fn queue(&mut self, waiting: PendingContact) {
        if self.waiting.is_full() {
            self.send_all_but_deepest((self.decide)());
        }
        self.waiting.push(waiting);
    }

    fn drop_repeats(&mut self) {
        let mut index = 0;
        while index < self.waiting.len() {
            let PendingContact { alternative, corner_gap, .. } = self.waiting[index];
            if (alternative.is_some() && self.has_better_alternative(index))
                || (corner_gap > 0.0 && self.repeats_a_face(index))
            {
                self.waiting.remove(index);
            } else {
                index += 1;
            }
        }
    }

    /// Where two sharp corners touch, the face of either would do. One that lies as the other contacts do
    /// lets a shape slide into a corridor of its own height.
    fn has_better_alternative(&self, index: usize) -> bool {
        let list = &self.waiting;
        let agreement = |at: usize| {
            let others = list.iter().filter(|other| other.alternative.is_none());
            let cosines = others.map(|other| other.contact.normal.dot(list[at].contact.normal));
            cosines.fold(0.0, |most: f32, cosine| most.max(cosine.abs()))
        };
        (0..list.len()).any(|at| {
            list[at].alternative == list[index].alternative
                && list[at].contact.points[0].point == list[index].contact.points[0].point
                && (agreement(at), index) > (agreement(index), at)
        })
    }

    /// Whether a point between two corners is as good as the end of a clipped face, as it is for a box on a
    /// pillar of its own width.
    fn repeats_a_face(&self, index: usize) -> bool {
        let PendingContact { contact, corner_gap, .. } = &self.waiting[index];
        let (own, aside) = (contact.points[0], (corner_gap * SAME_POINT_SINE) as f32);
        let mut faces = self.waiting.iter().filter(|other| other.corner_gap == 0.0);
        faces.any(|other| other.contact.stands_for(&own, aside))
    }

    fn deepest_waiting(&self) -> Option<usize> {
        let depths = self.waiting.iter().map(|waiting| waiting.depth).enumerate();
        depths.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }

    #[cold]
    fn send_all_but_deepest(&mut self, verdict: Verdict) {
        self.drop_repeats();
        let deepest = self.deepest_waiting().map(|index| self.waiting.remove(index));
        self.send(verdict, None);
        self.waiting.extend(deepest);
    }

    #[inline]
    pub fn finish(&mut self, verdict: Verdict) {
        self.drop_repeats();
        // In a ground, the point that shows the relation may be another body's.
        let is_alone = self.solids.iter().all(|solid| solid.ground.is_none());
        let is_own = |&at: &usize| is_alone || self.waiting[at].depth >= self.deepest;
        let witness = self.deepest_waiting().filter(is_own);
        self.send(verdict, witness);
    }

    /// The deepest point of the contact at `witness` is made to show the relation.
    #[inline]
    fn send(&mut self, verdict: Verdict, witness: Option<usize>) {
        let Some(relation) = verdict else { return self.waiting.clear() };
        for (index, PendingContact { mut contact, .. }) in self.waiting.drain(..).enumerate() {
            let points = &mut contact.points[..contact.point_count as usize];
            let deeper = usize::from(points.len() == 2 && points[1].depth > points[0].depth);
            for (place, point) in points.iter_mut().enumerate() {
                let meets = Some(index) == witness && place == deeper;
                point.depth = consistent_depth(point.depth, meets, relation, self.margin);
            }
            (self.out)(contact);
        }
    }
}

#[inline(never)]
pub(super) fn exact_verdict(a: &Placed<'_>, b: &Placed<'_>, margin: f32) -> Verdict {
    let relation = relate_placed(a, b);
    let is_near = || margin > 0.0 && within_distance_placed(a, b, margin);
    (relation != Relation::Apart || is_near()).then_some(relation)
}
