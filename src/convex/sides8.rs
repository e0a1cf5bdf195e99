//! Eight sides of a convex piece in structure-of-arrays form, and the SAT gap along each one's normal.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::pose::Placement;

/// Eight sides. Side i runs from (x, y) for `length`, a quarter turn to the left of its outward unit
/// normal. Spare lanes repeat earlier sides.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Sides8 {
    pub x: [f32; 8],
    pub y: [f32; 8],
    pub normal_x: [f32; 8],
    pub normal_y: [f32; 8],
    /// The normal's product with any point of the side.
    pub offset: [f32; 8],
    pub length: [f32; 8],
}

impl Sides8 {
    /// The eight sides of a polygon that start at corner `first`, after a positive `scale`.
    pub fn of_corners(corners: &[Vec2], scale: Vec2, first: usize) -> Self {
        let mut sides = Self::default();
        let mut index = first;
        for lane in 0..8 {
            let next = if index + 1 == corners.len() { 0 } else { index + 1 };
            let [from, to] = [index, next].mapped(|at| corners[at].as_dvec2() * scale.as_dvec2());
            let along = to - from;
            let normal = -along.perp() / along.length();
            (sides.x[lane], sides.y[lane]) = from.as_vec2().into();
            (sides.normal_x[lane], sides.normal_y[lane]) = normal.as_vec2().into();
            sides.offset[lane] = normal.dot(from) as f32;
            sides.length[lane] = along.length() as f32;
            index = next;
        }
        sides
    }

    #[inline(always)]
    pub fn of_segment(from: Vec2, to: Vec2) -> Self {
        let along = to.as_dvec2() - from.as_dvec2();
        let normal = (-along.perp() / along.length()).as_vec2();
        let offset = normal.dot(from);
        let alternate = |even: f32, odd: f32| [even, odd, even, odd, even, odd, even, odd];
        Self {
            x: alternate(from.x, to.x),
            y: alternate(from.y, to.y),
            normal_x: alternate(normal.x, -normal.x),
            normal_y: alternate(normal.y, -normal.y),
            offset: alternate(offset, -offset),
            length: [along.length() as f32; 8],
        }
    }

    #[inline(always)]
    pub fn of_box(Aabb { min, max }: Aabb) -> Self {
        let twice = |[a, b, c, d]: [f32; 4]| [a, b, c, d, a, b, c, d];
        let size = max - min;
        Self {
            x: twice([min.x, max.x, max.x, min.x]),
            y: twice([min.y, min.y, max.y, max.y]),
            normal_x: twice([0.0, 1.0, 0.0, -1.0]),
            normal_y: twice([-1.0, 0.0, 1.0, 0.0]),
            offset: twice([-min.y, max.x, max.y, -min.x]),
            length: twice([size.x, size.y, size.x, size.y]),
        }
    }
}

/// How far the nearest corner of `other`, placed by `seen`, is outside each of the eight sides.
#[inline(always)]
pub(super) fn gaps<S: Simd>(
    simd: S,
    sides: &Sides8,
    other: &[Sides8],
    seen: &Placement,
) -> f32x8<S> {
    gaps_to::<S, 8>(simd, sides, other, seen)
}

/// [`gaps`] to only the first `CORNERS` corners of each group.
#[inline(always)]
pub(super) fn gaps_to<S: Simd, const CORNERS: usize>(
    simd: S,
    sides: &Sides8,
    other: &[Sides8],
    seen: &Placement,
) -> f32x8<S> {
    let lanes = |values: [f32; 8]| f32x8::simd_from(simd, values);
    let (normal_x, normal_y) = (lanes(sides.normal_x), lanes(sides.normal_y));
    // Turning the normals instead of the corners lets each corner be broadcast from memory.
    let turned_x = normal_x * seen.x_axis.x + normal_y * seen.x_axis.y;
    let turned_y = normal_x * seen.y_axis.x + normal_y * seen.y_axis.y;
    let mut lowest = [f32x8::splat(simd, f32::MAX); 2];
    for corners in other {
        for lane in 0..CORNERS {
            lowest[lane % 2] =
                lowest[lane % 2].min(turned_x * corners.x[lane] + turned_y * corners.y[lane]);
        }
    }
    lowest[0].min(lowest[1])
        + (normal_x * seen.position.x + normal_y * seen.position.y - lanes(sides.offset))
}
