//! Oriented bounding boxes (OBBs), and the separating axis test (SAT) of two of them (Gottschalk, Lin
//! and Manocha, OBBTree, 1996).
//!
//! Two boxes are apart exactly if there is a gap along one of their four axes. [`obb_gaps`] measures
//! those gaps for one pair, and [`ObbPair8`] for eight. `sat_boxes` in `convex/sat.rs` is a third form,
//! kept for its speed.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::exact::error_bounds::{ENVELOPE, ENVELOPE_FLOOR, PLACED_BOUNDS};
use super::pose::Placement;
use super::simd::points8::Points8;
use crate::math::array::Mapped;

/// A box at any angle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Obb {
    pub centre: Vec2,
    /// A unit vector.
    pub axis: Vec2,
    /// The half-sizes along `axis` and across it.
    pub half: Vec2,
}

impl Obb {
    /// A bounding box, padded so that rounding cannot make [`Obb8::meeting`] miss what it holds.
    /// Its axis is along its longer side.
    ///
    /// `centre` may be wrong by [`PLACED_BOUNDS`] times `magnitude`, and `axis` by as much as
    /// [`ENVELOPE`] allows an axis.
    ///
    /// Let L be the sum of a box's half-sizes. Where two boxes meet, their offset is within 2L of
    /// both together, and a gap is found to within 16u of that and the sizes: 48u·L for each box.
    /// Building a box, from an envelope or around others, costs as much again. The padding,
    /// [`ENVELOPE`], is 128u.
    #[inline]
    pub fn new(centre: Vec2, axis: Vec2, half: Vec2, magnitude: f32) -> Self {
        let room = ENVELOPE * half.element_sum() + PLACED_BOUNDS * magnitude;
        let half = half + (room + ENVELOPE_FLOOR);
        match half.x >= half.y {
            true => Self { centre, axis, half },
            false => Self { centre, axis: axis.perp(), half: Vec2::new(half.y, half.x) },
        }
    }

    /// The flat box that is the segment from `from` to `to`. It has no padding.
    pub fn of_segment(from: Vec2, to: Vec2) -> Self {
        let (axis, length) = (to.as_dvec2() - from.as_dvec2()).normalize_and_length();
        let half = Vec2::new(0.5 * length as f32, 0.0);
        Self { centre: from.midpoint(to), axis: axis.as_vec2(), half }
    }

    /// This box after `placement`, rounded.
    #[inline(always)]
    pub fn placed(&self, placement: &Placement) -> Self {
        Self { centre: placement.apply(self.centre), axis: placement.turn(self.axis), ..*self }
    }

    /// The coordinates of `vector` along the box's axis and across it.
    #[inline(always)]
    fn along(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    /// The shortest vector from the box to `point`, in the box's axes and without its signs.
    #[inline(always)]
    pub fn gap_to(&self, point: Vec2) -> Vec2 {
        (self.along(point - self.centre).abs() - self.half).max(Vec2::ZERO)
    }

    /// The widest of the [`obb_gaps`]. It is at most the distance, and negative if the boxes overlap.
    #[inline(always)]
    pub fn separation(&self, other: &Self) -> f32 {
        let between = other.centre - self.centre;
        let offsets = [self.along(between), other.along(between)];
        let [ours, theirs] = obb_gaps(offsets, [self.half, other.half], self.along(other.axis));
        ours.max(theirs).max_element()
    }

    /// How far it reaches from its centre along the unit vector `direction`.
    #[inline(always)]
    pub fn reach(&self, direction: Vec2) -> f32 {
        self.half.x * self.axis.dot(direction).abs()
            + self.half.y * self.axis.perp_dot(direction).abs()
    }

    /// A box that holds all of `members`. It is axis-aligned, or lies along the longest member if
    /// that gives less area.
    pub fn around(members: &[Self]) -> Self {
        let longer = |a: Self, b: &Self| if b.half.x > a.half.x { *b } else { a };
        let longest = members.iter().fold(members[0], longer);
        let [upright, along] = [Vec2::X, longest.axis].mapped(|axis| {
            let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
            for member in members {
                let offset = member.centre - longest.centre;
                let middle = Vec2::new(axis.dot(offset), axis.perp_dot(offset));
                let reach = Vec2::new(member.reach(axis), member.reach(axis.perp()));
                (low, high) = (low.min(middle - reach), high.max(middle + reach));
            }
            let centre = longest.centre + axis.rotate(low.midpoint(high));
            Self::new(centre, axis, (high - low) * 0.5, centre.abs().element_sum())
        });
        if along.half.element_product() < upright.half.element_product() { along } else { upright }
    }
}

/// The gaps between two boxes along the two axes of the first, and along those of the second.
///
/// `offsets` is the vector between the centres in each box's axes, and `tilt` is the cosine and sine
/// of the angle between the boxes. The signs of both do not matter. Contact manifolds are made from
/// these gaps, so the order of the operations shows in results.
#[inline(always)]
pub(crate) fn obb_gaps(offsets: [Vec2; 2], halves: [Vec2; 2], tilt: Vec2) -> [Vec2; 2] {
    let tilt = tilt.abs();
    let projected = |half: Vec2| Vec2::new(tilt.dot(half), tilt.dot(Vec2::new(half.y, half.x)));
    [
        offsets[0].abs() - halves[0] - projected(halves[1]),
        offsets[1].abs() - halves[1] - projected(halves[0]),
    ]
}

/// Eight pairs of boxes, given as for [`obb_gaps`].
#[derive(Clone, Copy)]
pub(crate) struct ObbPair8<S: Simd> {
    /// From the first centre to the second, in the axes of each box.
    pub offsets: [Points8<S>; 2],
    halves: [Points8<S>; 2],
    /// The second box's axis, in the axes of the first.
    pub tilt: Points8<S>,
}

impl<S: Simd> ObbPair8<S> {
    /// `between` goes from the first box's centre to the second's.
    #[inline(always)]
    pub fn new(between: Points8<S>, axes: [Points8<S>; 2], halves: [Points8<S>; 2]) -> Self {
        let offsets = [between.along(axes[0]), between.along(axes[1])];
        Self { offsets, halves, tilt: axes[1].along(axes[0]) }
    }

    /// Along the axes of box `owner`: how far the other's centre is outside that box, and how far the
    /// other reaches back from its centre.
    #[inline(always)]
    fn projections(&self, owner: usize) -> (Points8<S>, Points8<S>) {
        let (tilt, half) = (self.tilt.abs(), self.halves[1 - owner]);
        let reach = Points8 { x: half.dot(tilt), y: half.x * tilt.y + half.y * tilt.x };
        (self.offsets[owner].abs() - self.halves[owner], reach)
    }

    /// [`obb_gaps`] of each pair.
    #[inline(always)]
    pub fn gaps(&self) -> [Points8<S>; 2] {
        let (first, second) = (self.projections(0), self.projections(1));
        [first.0 - first.1, second.0 - second.1]
    }

    /// A bit for each pair that has no positive gap.
    #[inline(always)]
    fn meeting(&self) -> u64 {
        let (first, second) = (self.projections(0), self.projections(1));
        (first.0.x.simd_le(first.1.x)
            & first.0.y.simd_le(first.1.y)
            & second.0.x.simd_le(second.1.x)
            & second.0.y.simd_le(second.1.y))
        .to_bitmask()
    }
}

/// Up to eight OBBs in structure-of-arrays form.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Obb8 {
    /// The x and y of the centres, of the axes and of the half-sizes.
    columns: [[f32; 8]; 6],
}

impl Obb8 {
    pub fn new(obbs: &[Obb]) -> Self {
        let mut columns = [[0.0; 8]; 6];
        // An unused lane has a length so far below zero that it meets nothing.
        columns[4] = [f32::MIN; 8];
        for (lane, Obb { centre, axis, half }) in obbs.iter().enumerate() {
            let values = [centre.x, centre.y, axis.x, axis.y, half.x, half.y];
            columns.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
        }
        Self { columns }
    }

    /// The box in `lane`, unless that is unused.
    pub fn get(&self, lane: usize) -> Option<Obb> {
        let pair = |at: usize| Vec2::new(self.columns[at][lane], self.columns[at + 1][lane]);
        Some(Obb { centre: pair(0), axis: pair(2), half: pair(4) }).filter(|obb| obb.half.x >= 0.0)
    }

    /// A bit for each lane that none of the four axes separates from `other`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, other: &Obb) -> u64 {
        let [x, y, axis_x, axis_y, long, wide] = &self.columns;
        let between = Points8::splat(simd, other.centre) - Points8::load(simd, x, y);
        let axes = [Points8::load(simd, axis_x, axis_y), Points8::splat(simd, other.axis)];
        let halves = [Points8::load(simd, long, wide), Points8::splat(simd, other.half)];
        ObbPair8::new(between, axes, halves).meeting()
    }
}
