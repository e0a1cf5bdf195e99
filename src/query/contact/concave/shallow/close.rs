//! Finds the pairs of faces that are close, by the SAT of each face of the second shape against all of the first.
//!
//! A run of faces that are not close lies wholly inside the other shape or wholly outside. Most such runs
//! leave its box, and a point-in-polygon test settles the rest. None may be inside.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec4, Vec4Swizzles};

use super::lanes::{FaceGroup, FaceLanes, GROUPS};
use super::side::ShallowSide;
use crate::math::array::Mapped;
use crate::math::simd::dispatch::set_lanes;
use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::LANE_SINE;

#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub margin: f32,
    /// Of any length between the faces.
    pub error: f32,
    /// The deepest that the cores may have sunk. It is at least the margin.
    pub range: f32,
}

/// With more close pairs than this, the general routine takes over.
const MAX_PAIRS: usize = 256;

/// The lanes of a face of each shape.
pub(super) type LanePair = [u8; 2];

pub(super) struct ClosePairs<'l> {
    /// Without the pairs that surely give no point.
    pub list: &'l [LanePair],
    /// Whether any pair is close.
    pub has_any: bool,
    /// False only if the cores are apart.
    pub may_meet: bool,
}

impl<'l> ClosePairs<'l> {
    /// None if the shapes overlap in a way that those pairs do not show.
    #[inline(always)]
    pub fn find<S: Simd>(
        lanes @ [first, second]: [&FaceLanes<'_, S>; 2],
        sides: [&ShallowSide<'_>; 2],
        lengths @ Lengths { margin, error, range }: Lengths,
        list: &'l mut ArrayVec<LanePair, MAX_PAIRS>,
    ) -> Option<Self> {
        let (simd, mut leaving, mut near) = (first.simd, [0; 2], 0);
        let boxes =
            [CoreBox::of(sides[0], lanes, error), CoreBox::of(sides[1], [second, first], error)];
        let reaches = [0, 1]
            .mapped(|side| sides[side].surface.largest_radius + lanes[1 - side].radius + range);
        let mut near_groups = 0;
        for (index, faces) in first.table.iter().enumerate() {
            let group = boxes[1].seen(FaceGroup::load(simd, faces));
            let [is_near, is_leaving] = boxes[1].classify(&group, reaches[1]);
            (near_groups, leaving[0]) = (
                near_groups | u64::from(is_near != 0) << index,
                leaving[0] | is_leaving << (8 * index),
            );
        }
        let (mut seen, slack) =
            (ArrayVec::<SeenFaces<S>, GROUPS>::new(), first.radius + second.radius + error);
        for (index, faces) in second.table.iter().enumerate() {
            let group = boxes[0].seen(FaceGroup::load(simd, faces));
            let [is_near, is_leaving] = boxes[0].classify(&group, reaches[0]);
            (near, leaving[1]) =
                (near | is_near << (8 * index), leaving[1] | is_leaving << (8 * index));
            seen.try_push(FaceGroup { radius: group.radius + slack, ..group }).ok()?;
        }

        let (mut close, mut nearest) = ([0; 2], f32x8::splat(simd, f32::MAX));
        for group in set_lanes(near_groups) {
            let (faces, own) = (&first.table[group], FaceGroup::load(simd, &first.table[group]));
            for lane in set_lanes(near & second.faces) {
                let pairs = FacePairs::of(own, &seen[lane / 8], lane % 8);
                let bits = (pairs.gap - range)
                    .max(pairs.in_front - margin)
                    .simd_le(pairs.reach)
                    .to_bitmask();
                nearest = nearest.min(pairs.gap);
                if bits == 0 {
                    continue;
                }
                close = [close[0] | bits << (8 * group), close[1] | 1 << lane];
                let points =
                    first.points >> (8 * group) | (second.points >> lane & 1).wrapping_neg();
                let sines = [&faces.leading_sines, &second.table[lane / 8].leading_sines];
                let useful = pairs.may_give_points(sines, lane % 8, lengths) | points;
                for partner in set_lanes(bits & useful) {
                    list.try_push([(8 * group + partner) as u8, lane as u8]).ok()?;
                }
            }
        }

        let may_meet = nearest
            .simd_le(error + sides[0].surface.local_rounding + sides[1].surface.local_rounding)
            .any_true();
        for side in 0..2 {
            let excused = if may_meet { close[side] & !lanes[side].points } else { 0 };
            let suspects = runs_without(lanes[side].faces & !excused, leaving[side]);
            if suspects != 0
                && holds_any((sides[1 - side], lanes[1 - side]), (lanes[side], suspects), error)
            {
                return None;
            }
        }
        Some(Self { list, has_any: close[0] != 0, may_meet })
    }
}

/// Faces of the second shape in the table of the first. Each radius includes those of both whole shapes, and the error.
type SeenFaces<S> = FaceGroup<S>;

/// Eight faces of the first shape against one of the second. Each list of two is by shape.
#[derive(Clone, Copy)]
struct FacePairs<S: Simd> {
    sine: f32x8<S>,
    opposition: f32x8<S>,
    /// Of each face's middle over the other face.
    heights: [f32x8<S>; 2],
    /// How much higher the end of each face is than its middle.
    rises: [f32x8<S>; 2],
    /// How far each face is from the other's line; negative if it crosses that.
    gaps: [f32x8<S>; 2],
    /// The separation of the two, and the part of it that is in front of either.
    gap: f32x8<S>,
    in_front: f32x8<S>,
    reach: f32x8<S>,
}

impl<S: Simd> FacePairs<S> {
    #[inline(always)]
    fn of(own: FaceGroup<S>, other: &SeenFaces<S>, at: usize) -> Self {
        let (tangent, half_length) =
            (Points8::splat(own.radius.simd, other.tangent.get(at)), other.half_length[at]);
        let (between, sine) = (own.middle - other.middle.get(at), own.tangent.cross(tangent));
        let heights = [between.cross(tangent), own.tangent.cross(between)];
        let spreads = [sine.abs() * own.half_length, sine.abs() * half_length];
        let past_ends = between.dot(tangent).abs() - (own.half_length + half_length);
        let gaps = [heights[0].abs() - spreads[0], heights[1].abs() - spreads[1]];
        Self {
            sine,
            opposition: own.tangent.dot(tangent),
            heights,
            rises: [sine * own.half_length, -sine * half_length],
            gaps,
            gap: gaps[0].max(gaps[1]).max(past_ends),
            in_front: (heights[0] - spreads[0]).max(heights[1] - spreads[1]),
            reach: own.radius + other.radius[at],
        }
    }

    /// A bit for each pair, unless `pairing.rs` would only find that a neighbour gives the contact, as it does for
    /// most. `sines` are the leading sines of both groups.
    #[inline(always)]
    fn may_give_points(
        &self,
        [own, other]: [&[[f32; 8]; 2]; 2],
        at: usize,
        lengths: Lengths,
    ) -> u64 {
        let (Self { sine, heights, rises, gaps, .. }, Lengths { margin, error, range }) =
            (*self, lengths);
        let may_lead = (sine.simd_le(f32x8::from_slice(sine.simd, &own[0]).max(other[1][at]))
            & (-sine).simd_le(f32x8::from_slice(sine.simd, &own[1]).max(other[0][at])))
            | rises[0].abs().min(rises[1].abs()).simd_le(error);
        let ends_apart = (heights[0] + rises[0]).abs().max((heights[1] + rises[1]).abs());
        let ends_may_meet = ends_apart.simd_le(self.reach + (margin + 2.0 * error));
        let may_go_deep = (self.in_front + range).max(gaps[0].min(gaps[1])).simd_le(2.0 * error);
        ((may_lead & self.opposition.simd_le(LANE_SINE)) | ends_may_meet | may_go_deep).to_bitmask()
    }
}

/// Whether one shape holds the middle of any of some faces of the other.
#[inline(never)]
fn holds_any<S: Simd>(
    (side, own): (&ShallowSide<'_>, &FaceLanes<'_, S>),
    (other, faces): (&FaceLanes<'_, S>, u64),
    error: f32,
) -> bool {
    set_lanes(faces).any(|lane| {
        let point = other.face(lane).middle;
        let is_enclosed = side.lanes_are_fill().then(|| {
            own.simd.vectorize(
                #[inline(always)]
                || own.encloses(point, error),
            )
        });
        is_enclosed.flatten().unwrap_or_else(|| side.holds(point))
    })
}

/// A box in the table of one shape that is sure to hold its core, and the way there from the table of the other.
struct CoreBox {
    centre: Vec2,
    half: Vec2,
    /// The x axis and the origin of the other table.
    axis: Vec2,
    origin: Vec2,
}

impl CoreBox {
    #[inline(always)]
    fn of<S: Simd>(
        side: &ShallowSide<'_>,
        [own, other]: [&FaceLanes<'_, S>; 2],
        error: f32,
    ) -> Self {
        let both = Vec4::from((other.axes[0].xy(), other.place - own.place));
        let (along, across) =
            (own.axes[0].xyxy() * Vec4::new(1.0, -1.0, 1.0, -1.0), own.axes[0].yxyx());
        let turned = both.xxzz() * along + both.yyww() * across;
        Self {
            centre: own.box_centre,
            half: side.surface.half + (side.box_error() + 2.0 * error),
            axis: turned.xy(),
            origin: turned.zw(),
        }
    }

    /// Takes faces of the other table to this one.
    #[inline(always)]
    fn seen<S: Simd>(&self, group: FaceGroup<S>) -> FaceGroup<S> {
        let simd = group.radius.simd;
        let (axis, origin) = (Points8::splat(simd, self.axis), Points8::splat(simd, self.origin));
        FaceGroup {
            middle: group.middle.turned_by(axis) + origin,
            tangent: group.tangent.turned_by(axis),
            ..group
        }
    }

    /// A bit for each face whose rounding may come within `reach` of the box, and for each whose middle is outside it.
    #[inline(always)]
    fn classify<S: Simd>(&self, group: &FaceGroup<S>, reach: f32) -> [u64; 2] {
        let beyond = (group.middle - self.centre).abs() - self.half;
        let gap = beyond - group.tangent.abs().times(group.half_length);
        [
            gap.x.max(gap.y).simd_le(group.radius + reach).to_bitmask(),
            beyond.x.max(beyond.y).simd_gt(0.0).to_bitmask(),
        ]
    }
}

/// The highest bit of each run of ones in `bits` that has none of `marks`. Adding a mark carries out of its run.
#[inline(always)]
fn runs_without(bits: u64, marks: u64) -> u64 {
    (bits << 1 & !bits & !(bits + (marks & bits))) >> 1
}
