//! Turns the patches of a shallow overlap into contacts, and holds them back until all is known to be well.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::close::Lengths;
use super::lanes::{FaceGroup, FaceLanes, LaneFace};
use super::side::ShallowSide;
use crate::math::array::Mapped;
use crate::math::real::Real;
use crate::math::relation::Relation;
use crate::math::tolerances::concave_contacts::{
    BURIED_RADII, SAME_POINT_SINE, SEAM_COSINE, SURE_ERRORS,
};
use crate::query::contact::concave::ids::{CORNERS, next_id, point_id};
use crate::query::contact::concave::report::exact_verdict;
use crate::query::contact::output::{Contact, ContactPoint, consistent_depth};
use crate::query::relate_out_of_line;

const MAX_CONTACTS: usize = 24;

/// A point of the first core, and how far the second is in front of it.
#[derive(Clone, Copy, Default)]
pub(super) struct LanePoint {
    pub foot: Vec2,
    pub gap: f32,
    /// Tells it from other points of the same two faces.
    pub number: u32,
}

/// Where two faces meet. The default has no points.
#[derive(Clone, Copy, Default)]
pub(super) struct LanePatch {
    /// From the first shape to the second.
    pub normal: Vec2,
    pub points: [LanePoint; 2],
    pub count: usize,
    /// Whether it has sunk, and either shape has edges of no width.
    pub is_through_line: bool,
}

impl LanePatch {
    #[inline(always)]
    pub fn single(normal: Vec2, point: LanePoint) -> Self {
        Self { normal, points: [point; 2], count: 1, is_through_line: false }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

/// How a point of one piece of a compound lies among the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PieceCover {
    Open,
    /// Near another piece, or only just under it.
    AtJoint,
    Buried,
}

pub(super) struct ShallowReport<'r, S: Simd> {
    sides: [&'r ShallowSide<'r>; 2],
    lanes: [&'r FaceLanes<'r, S>; 2],
    lengths: Lengths,
    deepest: f32,
    /// Of the points that were left out because they are inside another piece of their compound.
    deepest_buried: f32,
    has_rounded_pieces: bool,
    /// Those of the points that are [at a joint](PieceCover::AtJoint).
    joint_normals: ArrayVec<Vec2, 8>,
    /// The normal of the last patch that is through a line, or zero.
    through_line: Vec2,
    /// Each with the gap between its two corners, or 0 if a face gives the normal.
    waiting: &'r mut ArrayVec<(Contact, f32), MAX_CONTACTS>,
}

impl<'r, S: Simd> ShallowReport<'r, S> {
    #[inline(always)]
    pub fn new(
        sides: [&'r ShallowSide<'r>; 2],
        lanes: [&'r FaceLanes<'r, S>; 2],
        lengths: Lengths,
        waiting: &'r mut ArrayVec<(Contact, f32), MAX_CONTACTS>,
    ) -> Self {
        Self {
            sides,
            lanes,
            lengths,
            deepest: f32::MIN,
            deepest_buried: f32::MIN,
            joint_normals: ArrayVec::new(),
            has_rounded_pieces: sides[0].surface.child_radius + sides[1].surface.child_radius > 0.0,
            through_line: Vec2::ZERO,
            waiting,
        }
    }

    /// None if there are too many contacts or points at joints, or a shape lies right across a line.
    #[inline(always)]
    pub fn add(&mut self, faces: &[LaneFace; 2], patch: &LanePatch) -> Option<()> {
        if patch.is_through_line
            && std::mem::replace(&mut self.through_line, patch.normal).dot(patch.normal) < 0.0
        {
            return None;
        }
        let (normal, mut names, mut is_first) = (patch.normal + 0.0, [[0; 2]; 2], true);
        let [mut next, second] = patch.points;
        for _ in 0..patch.count {
            let LanePoint { foot, gap, number } = std::mem::replace(&mut next, second);
            let depth = faces[0].radius + faces[1].radius - gap;
            let (feet, earlier) = ([foot, foot + normal * gap], names);
            let surfaces = [foot + normal * faces[0].radius, feet[1] - normal * faces[1].radius];
            if self.has_rounded_pieces {
                match self.joint_cover(faces, surfaces, (normal, depth)) {
                    PieceCover::Open => {}

                    PieceCover::AtJoint => self.joint_normals.try_push(normal).ok()?,
                    PieceCover::Buried => {
                        self.deepest_buried = self.deepest_buried.at_least(depth);
                        continue;
                    }
                }
            }
            for side in 0..2 {
                if is_first || self.sides[side].has_joined_faces() {
                    names[side] = self.sides[side].name(&faces[side], feet[side]);
                }
            }
            self.deepest = self.deepest.at_least(depth);
            let mut id = point_id(number, [names[0][1], names[1][1]]);
            while self
                .waiting
                .iter()
                .any(|(it, _)| (it.points[0].id == id) | (it.points[1].id == id))
            {
                id = next_id(id);
            }
            let depth = depth.at_least(0.0 - self.lengths.margin);
            let point = ContactPoint {
                point: (surfaces[0] + surfaces[1]) * 0.5 + self.sides[0].origin,
                depth,
                id,
            };
            let [part_a, part_b] = names.mapped(|name| name[0]);
            if !std::mem::take(&mut is_first) && [part_a, part_b] == earlier.mapped(|name| name[0])
            {
                let (contact, _) = self.waiting.last_mut()?;
                (contact.points[1], contact.point_count) = (point, 2);
            } else {
                let contact = Contact {
                    normal,
                    part_a,
                    part_b,
                    points: [point, ContactPoint::default()],
                    point_count: 1,
                };
                self.waiting.try_push((contact, if number == CORNERS { gap } else { 0.0 })).ok()?;
            }
        }
        Some(())
    }

    /// The worse [`ShallowReport::cover`] of a contact's point on each surface.
    #[inline(never)]
    fn joint_cover(
        &self,
        faces: &[LaneFace; 2],
        surfaces: [Vec2; 2],
        (normal, depth): (Vec2, f32),
    ) -> PieceCover {
        let worse = self.lanes[0].simd.vectorize(
            #[inline(always)]
            || {
                self.cover(0, &faces[0], surfaces[0], depth).max(self.cover(
                    1,
                    &faces[1],
                    surfaces[1],
                    depth,
                ))
            },
        );
        // The flat face of a compound gives its own normal, wherever it ends.
        if worse == PieceCover::AtJoint && self.is_flat_of_compound(faces, normal) {
            PieceCover::Open
        } else {
            worse
        }
    }

    /// How a point of a rounded compound lies among its other pieces. It can only be in one whose faces are near.
    #[inline(always)]
    fn cover(&self, side: usize, face: &LaneFace, point: Vec2, depth: f32) -> PieceCover {
        if self.sides[side].surface.child_radius == 0.0 {
            return PieceCover::Open;
        }
        let (lanes, Lengths { error, range, .. }) = (self.lanes[side], self.lengths);
        let (range, local, [mut near, mut under]) =
            (range + depth.at_least(0.0), lanes.to_table(point), [0; 2]);
        // A point that is farther than this under one rounding is buried, whatever its depth.
        let cover = 4.0 * error + self.sides[side].surface.largest_radius * BURIED_RADII as f32;
        for faces in lanes.table.iter().rev() {
            let group = FaceGroup::load(lanes.simd, faces);
            let (distance, radius) =
                (group.offsets_of(local).positive_length_squared(), group.radius + lanes.radius);
            let (reach, core) = (radius + range, (radius - cover).max(0.0));
            near = near << 8 | distance.simd_le(reach * reach).to_bitmask();
            under = under << 8 | distance.simd_lt(core * core).to_bitmask();
        }
        // The faces next to its own belong to the same piece.
        let [before, after] = [0, 1].mapped(|end| lanes.neighbour(face.lane, end) % 64);
        let others = !(1u64 << face.lane | 1 << before | 1 << after);
        match near & others {
            0 => PieceCover::Open,
            _ if under & others != 0 || buries(self.sides[side], point, error, depth) => {
                PieceCover::Buried
            }
            _ => PieceCover::AtJoint,
        }
    }

    #[inline(always)]
    fn is_flat_of_compound(&self, faces: &[LaneFace; 2], normal: Vec2) -> bool {
        let gives_normal =
            |side: usize, normal| faces[side].radius == 0.0 && faces[side].normal() == normal;
        let has_no_rounded_child = |side: usize| self.sides[side].surface.child_radius == 0.0;
        (has_no_rounded_child(1) && gives_normal(0, normal))
            || (has_no_rounded_child(0) && gives_normal(1, -normal))
    }

    /// Whether a point near the joint of two pieces has a contact beside it that leans the same way. The joint may then be a
    /// seam in a flat face, which must give no normal of its own. A crease gives two normals that differ more.
    #[inline(always)]
    fn may_show_seam(&self) -> bool {
        self.joint_normals.iter().any(|normal| {
            self.waiting.iter().any(|(other, _)| {
                other.normal != *normal && other.normal.dot(*normal) > SEAM_COSINE
            })
        })
    }

    /// Sends the contacts. None if they do not show the exact relation.
    #[inline(always)]
    pub fn finish(&mut self, cores_may_meet: bool, out: &mut dyn FnMut(&Contact)) -> Option<()> {
        let (Lengths { margin, error, .. }, deepest) = (self.lengths, self.deepest);
        if self.deepest_buried > deepest || self.may_show_seam() {
            return None;
        }
        let sure = error * SURE_ERRORS;
        let is_apart = deepest < -sure && (deepest > sure - margin || self.waiting.is_empty());
        if deepest <= sure && (cores_may_meet || !is_apart) {
            settle(self.sides, self.lengths, deepest, self.waiting)?;
        }
        for (contact, corner_gap) in self.waiting.iter() {
            if !(*corner_gap > 0.0 && repeats_a_face(contact, *corner_gap, self.waiting)) {
                out(contact);
            }
        }
        Some(())
    }
}

#[inline(never)]
fn buries(side: &ShallowSide<'_>, point: Vec2, error: f32, depth: f32) -> bool {
    side.as_solid().is_deep_in_pieces(
        point.as_dvec2(),
        f64::from(2.0 * error),
        depth.at_least(0.0).into(),
    )
}

/// Makes the depths agree with the exact relation, of which they leave doubt. None if they cannot.
#[inline(never)]
fn settle(
    sides: [&ShallowSide<'_>; 2],
    Lengths { margin, error, .. }: Lengths,
    deepest: f32,
    waiting: &mut ArrayVec<(Contact, f32), MAX_CONTACTS>,
) -> Option<()> {
    let [a, b] = sides.mapped(|side| side.shape);
    let is_surely_near = deepest > error * SURE_ERRORS - margin;
    let verdict =
        if is_surely_near { Some(relate_out_of_line(a, b)) } else { exact_verdict(a, b, margin) };
    let Some(relation) = verdict else {
        waiting.clear();
        return Some(());
    };
    let is_shown = match relation {
        Relation::Overlapping => deepest > 0.0,
        Relation::Touching => deepest >= -error,
        Relation::Apart => !waiting.is_empty() && deepest <= error,
    };
    for (contact, _) in waiting {
        for point in &mut contact.points[..contact.point_count as usize] {
            let is_flush = relation == Relation::Touching && point.depth >= -error;
            point.depth = consistent_depth(point.depth, is_flush, relation, margin);
        }
    }
    is_shown.then_some(())
}

/// Whether a point between two corners is as good as the end of a clipped face.
#[inline(never)]
fn repeats_a_face(contact: &Contact, corner_gap: f32, all: &[(Contact, f32)]) -> bool {
    let mut of_faces = all.iter().filter(|(_, gap)| *gap == 0.0);
    let aside = corner_gap * SAME_POINT_SINE as f32;
    of_faces.any(|(other, _)| other.stands_for(&contact.points[0], aside))
}
