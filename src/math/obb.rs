//! Turned boxes, one at a time and eight side by side.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::exact::error_bounds::{ENVELOPE, ENVELOPE_FLOOR, PLACED_BOUNDS};

/// A turned box that holds something, with room for the rounding in [`Obb8::meeting`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Obb {
    pub(crate) centre: Vec2,
    /// A unit vector along the longer side.
    pub(crate) axis: Vec2,
    /// Along the axis, and across it.
    pub(crate) half: Vec2,
}

impl Obb {
    /// `centre` may be wrong by [`PLACED_BOUNDS`] of `remoteness`, and `axis` as that of an envelope.
    ///
    /// Let L be the sum of the half-sizes. Where two planks meet, their offset is within 2L of both
    /// together, and a gap is found to within 16u of that and the sizes: 48u·L each. Building one, from
    /// an envelope or around others, costs as much again. [`ENVELOPE`] is 128u.
    #[inline]
    pub fn new(centre: Vec2, axis: Vec2, half: Vec2, remoteness: f32) -> Self {
        let room = ENVELOPE * half.element_sum() + PLACED_BOUNDS * remoteness;
        let half = half + (room + ENVELOPE_FLOOR);
        match half.x >= half.y {
            true => Self { centre, axis, half },
            false => Self { centre, axis: axis.perp(), half: Vec2::new(half.y, half.x) },
        }
    }

    /// How far it reaches from its centre along the unit vector `direction`.
    #[inline(always)]
    pub(crate) fn reach(&self, direction: Vec2) -> f32 {
        self.half.x * self.axis.dot(direction).abs()
            + self.half.y * self.axis.perp_dot(direction).abs()
    }

    /// Holds all of `members`: upright, or along the longest if that is smaller.
    pub(crate) fn around(members: &[Self]) -> Self {
        let longer = |a: Self, b: &Self| if b.half.x > a.half.x { *b } else { a };
        let longest = members.iter().fold(members[0], longer);
        let [upright, along] = [Vec2::X, longest.axis].map(|axis| {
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

/// Up to eight planks in structure-of-arrays form.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Obb8 {
    columns: [[f32; 8]; 6],
}

impl Obb8 {
    pub fn new(planks: &[Obb]) -> Self {
        let mut columns = [[0.0; 8]; 6];
        // An unused lane has a length so far below zero that it meets nothing.
        columns[4] = [f32::MIN; 8];
        for (lane, Obb { centre, axis, half }) in planks.iter().enumerate() {
            let values = [centre.x, centre.y, axis.x, axis.y, half.x, half.y];
            columns.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
        }
        Self { columns }
    }

    /// A bit for each lane that none of the four axes separates from `other`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, other: &Obb) -> u64 {
        let column = |index: usize| f32x8::simd_from(simd, self.columns[index]);
        let (x, y) = (column(0) - other.centre.x, column(1) - other.centre.y);
        let (axis_x, axis_y, long, wide) = (column(2), column(3), column(4), column(5));
        let Obb { axis, half, .. } = *other;
        let cos = (axis_x * axis.x + axis_y * axis.y).abs();
        let sin = (axis_x * axis.y - axis_y * axis.x).abs();
        ((x * axis_x + y * axis_y).abs().simd_le(long + cos * half.x + sin * half.y)
            & (y * axis_x - x * axis_y).abs().simd_le(wide + sin * half.x + cos * half.y)
            & (x * axis.x + y * axis.y).abs().simd_le(long * cos + wide * sin + half.x)
            & (y * axis.x - x * axis.y).abs().simd_le(long * sin + wide * cos + half.y))
        .to_bitmask()
    }
}
