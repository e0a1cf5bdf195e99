//! Clips each close pair of faces to its points, by the rules of `../pairing.rs`, which gives their reasons.
//!
//! It is a twin of that file because faces in lanes need no preparing, which would cost more than all this.
//! It gives up on corners that meet exactly, and a test holds the two to the same points.

use fearless_simd::Simd;

use super::close::{LanePair, Lengths};
use super::ghosts::SunkFaces;
use super::lanes::{FaceLanes, LaneFace, toward};
use super::report::{LanePatch, LanePoint, ShallowReport};
use super::side::ShallowSide;
use crate::math::array::Mapped;
use crate::math::real::Real;
use crate::query::contact::concave::ids::CORNERS;

pub(super) struct LanePairing<'p, S: Simd> {
    lanes: [&'p FaceLanes<'p, S>; 2],
    sides: [&'p ShallowSide<'p>; 2],
    lengths: Lengths,
    /// Whether each shape has edges of no width.
    is_thin: [bool; 2],
    cores_may_meet: bool,
}

impl<'p, S: Simd> LanePairing<'p, S> {
    #[inline(always)]
    pub fn new(
        lanes: [&'p FaceLanes<'p, S>; 2],
        sides: [&'p ShallowSide<'p>; 2],
        lengths: Lengths,
        cores_may_meet: bool,
    ) -> Self {
        Self {
            lanes,
            sides,
            lengths,
            is_thin: sides.mapped(|side| side.surface.has_thin_edges),
            cores_may_meet,
        }
    }

    /// None if the general routine must start over.
    #[inline(always)]
    pub fn pair(&self, list: &[LanePair], report: &mut ShallowReport<'_, S>) -> Option<()> {
        // Two lines can be parted in any of four ways, which depend on their far ends.
        if self.is_thin[0] & self.is_thin[1] & self.cores_may_meet {
            return None;
        }
        for &pair in list {
            self.add_pair(pair, report)?;
        }
        Some(())
    }

    #[inline(always)]
    fn add_pair(&self, pair: LanePair, report: &mut ShallowReport<'_, S>) -> Option<()> {
        let faces @ [a, b] =
            &[self.lanes[0].face(pair[0].into()), self.lanes[1].face(pair[1].into())];
        let reach = a.radius + b.radius + (self.lengths.margin + self.lengths.error);
        let mut patch = LanePatch::default();
        if (a.end(1) - b.end(1)).length_squared() <= reach * reach {
            patch = self.corner_against_corner(faces)?;
        }
        if patch.is_empty() {
            patch = match a.is_point() | b.is_point() {
                true => self.point_against_face(faces, reach)?,
                false => self.face_against_face(faces, reach)?,
            };
        }
        if patch.is_empty() { Some(()) } else { report.add(faces, &patch) }
    }

    #[inline(always)]
    fn corner_against_corner(&self, faces: &[LaneFace; 2]) -> Option<LanePatch> {
        let (foot, error) = (faces[0].end(1), self.lengths.error);
        let between = faces[1].end(1) - foot;
        let leads = |side: usize, way| {
            let joint = self.lanes[side].joint(&faces[side], 1);
            faces[side].is_point()
                | (joint.is_convex & (joint.within_cone(&faces[side], 1, way) > error))
        };
        if !(leads(0, between) & leads(1, -between)) {
            return Some(LanePatch::default());
        }
        let gap = between.length();
        (gap > error)
            .then(|| LanePatch::single(between / gap, LanePoint { foot, gap, number: CORNERS }))
    }

    /// A lone point that is on a face is left to the general routine, and one that is inside was found before.
    #[inline(always)]
    fn point_against_face(&self, faces: &[LaneFace; 2], reach: f32) -> Option<LanePatch> {
        let owner = usize::from(!faces[0].is_point());
        let (point, face, error) = (faces[owner].middle, &faces[1 - owner], self.lengths.error);
        let (gap, along) =
            ((point - face.middle).dot(face.normal()), (point - face.middle).dot(face.tangent));
        if face.is_point()
            | (along.abs() > face.half_length + 2.0 * error)
            | (gap < -error)
            | (gap > reach)
        {
            return Some(LanePatch::default());
        }
        let (normal, foot) = match owner {
            0 => (-face.normal(), point),
            _ => (face.normal(), point - face.normal() * gap),
        };
        (gap > error).then(|| LanePatch::single(normal, LanePoint { foot, gap, number: 0 }))
    }

    /// Chooses which of two faces gives the normal, and clips the other to it.
    #[inline(always)]
    fn face_against_face(&self, faces @ [a, b]: &[LaneFace; 2], reach: f32) -> Option<LanePatch> {
        let (between, Lengths { error, range, .. }) = (a.middle - b.middle, self.lengths);
        let (sine, opposition) = (a.tangent.perp_dot(b.tangent), a.tangent.dot(b.tangent));
        // The height of each face's middle over the other, and how much higher its end is.
        let heights = [between.perp_dot(b.tangent), a.tangent.perp_dot(between)];
        let rises = [sine * a.half_length, -sine * b.half_length];
        let lowest = [0, 1].mapped(|side| heights[side] - rises[side].abs());
        if lowest[0].at_least(lowest[1]) < -range && self.may_go_deep(heights, rises) {
            return stays_shallow(self.sides, faces, heights, rises, self.lengths)
                .then(LanePatch::default);
        }
        if opposition > 0.0 {
            return Some(LanePatch::default());
        }
        let [(a_end, a_is_convex, a_leads), (b_end, b_is_convex, b_leads)] = [0, 1].mapped(
            #[inline(always)]
            |side| {
                let end = match rises[side].abs() * 2.0 <= error {
                    true => usize::from(self.lanes[side].joint(&faces[side], 1).is_convex),
                    false => usize::from(rises[side] < 0.0),
                };
                let joint = self.lanes[side].joint(&faces[side], end);
                let other = joint.neighbour.dot(faces[1 - side].tangent);
                (end, joint.is_convex, (other > opposition) | ((other == opposition) & (end == 1)))
            },
        );
        if !((a_is_convex & a_leads) | (b_is_convex & b_leads)) {
            return Some(LanePatch::default());
        }
        let (mut owner, leads) = (usize::from(b_is_convex), [a_leads, b_leads]);
        if a_is_convex & b_is_convex {
            owner = usize::from(lowest[1] > lowest[0] + error);
            let depth = (-lowest[owner]).at_least(0.0);
            let have_just_passed =
                a.end(a_end).distance_squared(b.end(b_end)) < 4.0 * depth * depth;
            owner ^= usize::from(!leads[owner] & have_just_passed);
        }
        if !leads[owner] {
            return Some(LanePatch::default());
        }
        let ends = [heights[owner] - rises[owner], heights[owner] + rises[owner]];
        self.clip(faces, (owner, [a_end, b_end][owner]), ends, opposition, reach)
    }

    /// Whether the overlap may go on past two faces that each reach far behind the other: it may if their cores
    /// are close and one crosses the other's line. Past a thin face, only the shorter way counts.
    #[inline(always)]
    fn may_go_deep(&self, heights: [f32; 2], rises: [f32; 2]) -> bool {
        let (range, gaps) =
            (self.lengths.range, [0, 1].mapped(|side| heights[side].abs() - rises[side].abs()));
        self.cores_may_meet
            & (gaps[0].at_most(gaps[1]) < 0.0)
            & (gaps[0].at_least(gaps[1]) <= range)
            & (!self.is_thin[1] | (gaps[0] < -range))
            & (!self.is_thin[0] | (gaps[1] < -range))
    }

    /// Clips the face of shape `owner`, whose ends are at `heights` over the other, to the extent of that one.
    #[inline(always)]
    fn clip(
        &self,
        faces: &[LaneFace; 2],
        (owner, corner): (usize, usize),
        heights: [f32; 2],
        opposition: f32,
        reach: f32,
    ) -> Option<LanePatch> {
        let (incident, reference, error) = (&faces[owner], &faces[1 - owner], self.lengths.error);
        let (middle, spread) = (
            (incident.middle - reference.middle).dot(reference.tangent),
            -opposition * incident.half_length,
        );
        let (along, span, extent) =
            ([middle + spread, middle - spread], 2.0 * spread, reference.half_length);
        if middle.abs() - spread - extent > 2.0 * error {
            return Some(LanePatch::default());
        }
        let is_end_on = span <= error;
        let cuts = [along[0] - extent, -extent - along[1]].mapped(|excess| {
            if is_end_on | (excess <= error) { 0.0 } else { excess.at_most(span) }
        });
        let places = [along[0] - cuts[0], along[1] + cuts[1]];
        let slope = (heights[1] - heights[0]) / span.at_least(error);
        let gaps = [heights[0] + slope * cuts[0], heights[1] - slope * cuts[1]];
        let length = places[0] - places[1];
        let (is_one_point, is_cut) = (length <= 2.0 * error, cuts[corner] > 0.0);
        let (mut keeps_corner, mut keeps_other) =
            (gaps[corner] <= reach, (gaps[1 - corner] <= reach) & !is_one_point);
        let is_cut_by_hollow =
            is_cut && !self.lanes[1 - owner].joint(reference, 1 - corner).is_convex;
        if is_cut_by_hollow {
            let within_reach =
                ((reach - gaps[corner]) / (gaps[1] - gaps[0]).abs().at_least(error)).at_most(1.0);
            if cuts[corner] > length * if self.is_thin[1 - owner] { within_reach } else { 1.0 } {
                keeps_corner = false;
                keeps_other &= cuts[1 - corner] == 0.0
                    && self.lanes[owner].joint(incident, 1 - corner).is_convex;
            }
        }
        if !(keeps_corner | keeps_other) {
            return Some(LanePatch::default());
        }
        let least = gaps[corner ^ usize::from(!keeps_corner)];
        if least < -error {
            let depth = if is_cut_by_hollow | !keeps_corner { -least } else { -heights[corner] };
            let sunk = SunkFaces {
                lanes: self.lanes,
                is_thin: self.is_thin,
                faces,
                owner,
                places,
                gaps,
                depth,
            };
            if !self.cores_may_meet
                || (is_one_point & !is_end_on)
                || !sunk.is_real(corner, self.lengths)?
            {
                return Some(LanePatch::default());
            }
        } else if least <= error
            && !(keeps_corner & keeps_other)
            && extent - places[corner].abs() <= 2.0 * error
        {
            // Two sharp corners touch, so the face of either would do.
            if self.lanes[1 - owner].joint(reference, usize::from(places[corner] > 0.0)).is_convex {
                return None;
            }
        }
        let outward = reference.normal();
        let has_both = keeps_corner & keeps_other;
        let first = if has_both { owner } else { corner ^ usize::from(!keeps_corner) };
        let points = [first, 1 - first].mapped(
            #[inline(always)]
            |end| {
                let (on_reference, gap) =
                    (reference.middle + reference.tangent * places[end], gaps[end]);
                let foot = if owner == 0 { on_reference + outward * gap } else { on_reference };
                LanePoint { foot, gap, number: (end ^ owner) as u32 }
            },
        );
        Some(LanePatch {
            normal: if owner == 0 { -outward } else { outward },
            points,
            count: 1 + usize::from(has_both),
            is_through_line: (least < -error) & (self.is_thin[0] | self.is_thin[1]),
        })
    }
}

/// Whether a face that starts just behind another, and leads away from it, is outside that shape again within the range.
/// The side of a tip does so where it has sunk in beside a corner.
#[inline(never)]
fn stays_shallow(
    sides: [&ShallowSide<'_>; 2],
    faces: &[LaneFace; 2],
    heights: [f32; 2],
    rises: [f32; 2],
    lengths: Lengths,
) -> bool {
    let gaps = [0, 1].mapped(|side| heights[side].abs() - rises[side].abs());
    let side = usize::from(gaps[1] > gaps[0]);
    let (face, start) = (&faces[side], usize::from(rises[side] > 0.0));
    let along = lengths.range.at_most(2.0 * face.half_length);
    gaps[side] > lengths.error
        && sides.iter().all(|side| !side.surface.has_thin_edges)
        && !sides[1 - side].holds(face.end(start) - face.tangent * (along * toward(start)))
}
