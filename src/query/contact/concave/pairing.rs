//! Pairs the faces and corners of two shapes that face each other, and clips each pair to its points.
//!
//! It is the reference-face clipping of convex manifolds (Catto, Contact Manifolds, 2007), applied to
//! each pair of opposed faces instead of only the best one. The joints say which of the two is the
//! reference, and `ghosts.rs` removes the pairs that only seem to have sunk into each other.

use glam::{DVec2, Vec2};

use super::faces::{Face, FaceEnd};
use super::ghosts::{Sunk, is_real};
use super::ids::CORNERS;
use super::neighbourhood::{Neighbourhood, in_order, toward_second};
use crate::math::array::Mapped;
use crate::math::measure::share;
use crate::math::simd::dispatch::set_lanes;
use crate::math::tolerances::concave_contacts::{LEVEL_COSINE, STRAIGHT_SINE};

/// A point of each core, and how far the second is in front of the first.
#[derive(Clone, Copy)]
pub(super) struct FeaturePoint {
    pub feet: [DVec2; 2],
    pub gap: f64,
    /// Tells it from other points of the same two faces.
    pub number: u32,
}

/// Where a face of each shape meet. Everything is in the order of the shapes.
#[derive(Clone, Copy)]
pub(super) struct Patch<'n> {
    pub faces: [&'n Face; 2],
    /// From the first shape to the second.
    pub normal: DVec2,
    pub points: [Option<FeaturePoint>; 2],
    /// If it is one of several that would each do, for two sharp corners that touch, the way into each
    /// corner. That tells apart the corners of one shape that meet at a point.
    pub alternative: Option<[Vec2; 2]>,
}

impl<'n> Patch<'n> {
    /// One point, between `point` of shape `owner` and the other shape's face, which gives the normal.
    pub fn on_face(faces: [&'n Face; 2], owner: usize, point: DVec2) -> Self {
        let reference = faces[1 - owner];
        let (gap, normal) = (reference.height(point), reference.normal());
        let feet = in_order(owner, point, point - normal * gap);
        let points = [Some(FeaturePoint { feet, gap, number: 0 }), None];
        Self { faces, normal: toward_second(1 - owner, normal), points, alternative: None }
    }
}

impl Neighbourhood<'_> {
    /// Gives `found` each place where the faces or corners of the two shapes meet.
    #[inline]
    pub fn pair_faces<'n>(&'n self, found: &mut dyn FnMut(&Patch<'n>)) {
        let [first, second] = &self.sides;
        for a in first.list.iter() {
            if a.is_point() {
                self.point_against_faces(0, a, found);
            }
            // Few pairs are left, and no branch could predict which.
            let mut chosen = 0;
            for (index, b) in second.list.iter().enumerate() {
                chosen |= u64::from(self.may_meet(a, b)) << index;
            }
            for b in set_lanes(chosen).map(|index| &second.list[index]) {
                if self.reach > self.error_bound {
                    self.corner_against_corner([a, b], found);
                }
                if a.tangent.dot(b.tangent) <= STRAIGHT_SINE && !a.is_point() && !b.is_point() {
                    self.face_against_face(a, b, found);
                }
            }
        }
        for b in second.list.iter().filter(|b| b.is_point()) {
            self.point_against_faces(1, b, found);
        }
    }

    /// False only if neither the faces nor their last corners give a point.
    #[inline(always)]
    fn may_meet(&self, a: &Face, b: &Face) -> bool {
        let (slack, cosine) = (4.0 * self.error_bound, a.tangent.dot(b.tangent));
        let faces = |own: &Face, other: &Face| {
            let [from, to] = [other.ends[0] - own.ends[0], other.ends[1] - own.ends[0]];
            let is_low = (from.perp_dot(own.tangent) <= self.reach)
                | (to.perp_dot(own.tangent) <= self.reach);
            let is_over =
                (from.dot(own.tangent) >= -slack) & (to.dot(own.tangent) <= own.length + slack);
            (is_low, is_over)
        };
        let ((b_is_low, b_is_over), (a_is_low, a_is_over)) = (faces(a, b), faces(b, a));
        ((cosine <= STRAIGHT_SINE) & a_is_low & b_is_low & (a_is_over | b_is_over))
            | (a.ends[1].distance_squared(b.ends[1]) <= self.reach * self.reach)
    }

    /// The greatest gap between the cores of two faces that still gives a contact.
    #[inline(always)]
    fn reach_of(&self, [a, b]: [&Face; 2]) -> f64 {
        (f64::from(a.radius) + f64::from(b.radius) + self.margin + self.error_bound + self.weld)
            .min(self.reach)
    }

    /// Two convex corners meet if the line between them lies in both normal cones. On the border of a
    /// cone a face gives the point instead.
    #[inline(always)]
    fn corner_against_corner<'n>(&self, faces: [&'n Face; 2], found: &mut dyn FnMut(&Patch<'n>)) {
        let feet = faces.mapped(|face| face.ends[1]);
        let between = feet[1] - feet[0];
        if between.length_squared() > self.reach * self.reach {
            return;
        }
        let leads = |face: &Face, way: DVec2| {
            face.is_point() || (face.is_convex_at(1) && face.within_cone(1, way) > self.error_bound)
        };
        let gap = between.length();
        if gap > self.error_bound
            && gap <= self.reach_of(faces)
            && leads(faces[0], between)
            && leads(faces[1], -between)
        {
            let points = [Some(FeaturePoint { feet, gap, number: CORNERS }), None];
            found(&Patch { faces, normal: between / gap, points, alternative: None });
        }
    }

    /// A lone point, such as a circle's centre, meets each face that it is in front of. If it is behind
    /// the nearest face, it has sunk in, and meets that one too.
    fn point_against_faces<'n>(
        &'n self,
        owner: usize,
        point: &'n Face,
        found: &mut dyn FnMut(&Patch<'n>),
    ) {
        let (centre, mut nearest, mut entered) = (point.ends[0], f64::MAX, None);
        for face in self.sides[1 - owner].list.iter().filter(|face| !face.is_point()) {
            let (faces, along, height) =
                (in_order(owner, point, face), face.along(centre), face.height(centre));
            let overhang = (-along).max(along - face.length).max(0.0);
            let (is_over, is_behind) =
                (overhang <= 2.0 * self.error_bound, height < -self.error_bound);
            if is_over && !is_behind && height <= self.reach_of(faces) {
                found(&Patch::on_face(faces, owner, centre));
            }
            let squared = height * height + overhang * overhang;
            // A face that is out of reach may not be the nearest, since nearer ones were not gathered.
            if squared <= self.reach * self.reach {
                let is_under = is_over || face.joints[usize::from(along > 0.0)] == FaceEnd::Hollow;
                let enters = is_behind && is_under && !face.thin;
                // A hollow joint may lie on a face that the point is in front of, and that face wins the tie.
                let distance = squared.sqrt() + if enters { 4.0 * self.error_bound } else { 0.0 };
                if distance < nearest {
                    (nearest, entered) = (distance, enters.then_some(faces));
                }
            }
        }
        if let Some(faces) = entered {
            found(&Patch::on_face(faces, owner, centre));
        }
    }

    /// Chooses which of two opposed faces gives the normal, and clips the other to it.
    #[inline(always)]
    fn face_against_face<'n>(
        &'n self,
        a: &'n Face,
        b: &'n Face,
        found: &mut dyn FnMut(&Patch<'n>),
    ) {
        let (faces, heights) = ([a, b], [b.heights_of(a), a.heights_of(b)]);
        let lowest = [heights[0][0].min(heights[0][1]), heights[1][0].min(heights[1][1])];
        if (lowest[0] > self.reach) | (lowest[1] > self.reach) {
            return;
        }
        let deepest = [0, 1].mapped(|owner| {
            let rise = heights[owner][1] - heights[owner][0];
            let is_level = rise.abs() <= self.error_bound;
            usize::from(if is_level { faces[owner].is_convex_at(1) } else { rise < 0.0 })
        });
        // Of the two faces at a corner, only the one that is more nearly opposite is clipped.
        let opposition = a.tangent.dot(b.tangent);
        let leads = |owner: usize| {
            let (face, corner) = (faces[owner], deepest[owner]);
            let other = face.neighbours[corner].dot(faces[1 - owner].tangent);
            (other > opposition) | ((other == opposition) & (corner == 1))
        };
        let is_level = self.is_cell && opposition < -LEVEL_COSINE;
        let owner = match [0, 1].mapped(|owner| faces[owner].joints[deepest[owner]]) {
            [FaceEnd::Convex, FaceEnd::Convex] => {
                let shallower = usize::from(lowest[1] > lowest[0] + self.error_bound);
                // Two corners that have only just passed each other may each be beside the other's face.
                let apart = a.ends[deepest[0]].distance_squared(b.ends[deepest[1]]);
                let depth = (-lowest[shallower]).max(0.0);
                shallower ^ usize::from(!leads(shallower) & (apart < 4.0 * depth * depth))
            }
            [FaceEnd::Convex, _] => 0,
            [_, FaceEnd::Convex] => 1,
            // A long face that lies nearly level may have its deepest end in another cell.
            [FaceEnd::Unknown, _] if is_level && a.is_convex_at(1 - deepest[0]) => 0,
            [_, FaceEnd::Unknown] if is_level && b.is_convex_at(1 - deepest[1]) => 1,
            _ => return,
        };
        if faces[owner].is_convex_at(deepest[owner]) && !leads(owner) {
            return;
        }
        let (incident, reference, corner) = (faces[owner], faces[1 - owner], deepest[owner]);
        let along = reference.places_of(incident);
        if along[0].min(reference.length) + 2.0 * self.error_bound >= along[1].max(0.0) {
            self.clip(faces, owner, corner, [along, heights[owner]], found);
        }
    }

    /// Clips the face of shape `owner` to the extent of the other. Its ends are `along` that face and at
    /// `heights` over it. The faces are opposed, so its first end is the farther along.
    fn clip<'n>(
        &'n self,
        faces: [&'n Face; 2],
        owner: usize,
        corner: usize,
        [along, heights]: [[f64; 2]; 2],
        found: &mut dyn FnMut(&Patch<'n>),
    ) {
        let (incident, reference) = (faces[owner], faces[1 - owner]);
        let (span, error_bound) = (along[0] - along[1], self.error_bound);
        let is_end_on = span <= error_bound;
        let cuts = [along[0] - reference.length, -along[1]].mapped(|excess| {
            if is_end_on || excess <= error_bound { 0.0 } else { excess.min(span) }
        });
        let places = [along[0] - cuts[0], along[1] + cuts[1]];
        let rise = heights[1] - heights[0];
        let gaps =
            [heights[0] + rise * share(cuts[0], span), heights[1] - rise * share(cuts[1], span)];
        let length = places[0] - places[1];
        let (reach, is_one_point) = (self.reach_of(faces), length <= 2.0 * error_bound);
        let mut keep = [0, 1].mapped(|end| gaps[end] <= reach && (end == corner || !is_one_point));
        // Far past a hollow end, the corner belongs to the next face, and so does the cut.
        let is_cut_by_hollow = cuts[corner] > 0.0 && !reference.is_convex_at(1 - corner);
        // Across a thin edge, only the part that is within reach shows which face the corner is on.
        let within_reach = share(reach - gaps[corner], (gaps[1] - gaps[0]).abs());
        let near_length = if reference.thin { length * within_reach } else { length };
        if (is_cut_by_hollow && cuts[corner] > near_length) || !incident.is_convex_at(corner) {
            keep = [0, 1].mapped(|end| keep[end] && cuts[end] == 0.0 && incident.is_convex_at(end));
        }
        if keep == [false; 2] {
            return;
        }
        let least = if keep[corner] { gaps[corner] } else { gaps[1 - corner] };
        if least < -error_bound {
            let depth = if is_cut_by_hollow || !keep[corner] { -least } else { -heights[corner] };
            let sunk = Sunk { owner, incident, reference, places, gaps, depth };
            // Sides that are flush have a stretch of no length in common, which is no overlap.
            if (is_one_point && !is_end_on) || !is_real(self, &sunk) {
                return;
            }
        }
        let outward = reference.normal();
        let points = [owner, 1 - owner].mapped(|end| {
            keep[end].then(|| {
                let foot = reference.at(places[end]);
                let feet = in_order(owner, foot + outward * gaps[end], foot);
                FeaturePoint { feet, gap: gaps[end], number: (end ^ owner) as u32 }
            })
        });
        let is_at_end = |end: usize| {
            reference.is_convex_at(end)
                && (places[corner] - [0.0, reference.length][end]).abs() <= 2.0 * error_bound
        };
        let is_alternative = least.abs() <= error_bound
            && keep != [true; 2]
            && (is_one_point || cuts[corner] == 0.0)
            && (is_at_end(0) || is_at_end(1));
        let alternative = is_alternative.then(|| {
            let touching = if cuts[corner] == 0.0 { corner } else { 1 - corner };
            in_order(
                owner,
                incident.way_into(touching),
                reference.way_into(usize::from(is_at_end(1))),
            )
        });
        found(&Patch { faces, normal: toward_second(1 - owner, outward), points, alternative });
    }
}
