//! `f32` kernels that propose the two sides along which small convex pieces meet.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::hull::Sides8;
use super::quick::gaps;
use super::{Convex, Piece};
use crate::math::aabb::Aabb;
use crate::math::pose::Placement;
use crate::math::simd::vectorized;

/// The side that the other piece is farthest outside of, and that piece's most opposed side.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// How far outside: at most the distance between the unrounded pieces.
    pub separation: f32,
    /// Whether the reference side is the second piece's.
    pub flipped: bool,
    pub reference: usize,
    pub incident: usize,
}

pub(super) enum Proposal {
    /// The separation is above the limit.
    Beyond,
    Axis(Axis),
    /// The kernels do not take these pieces.
    None,
}

/// A side of `b` is chosen only if it is better than every side of `a` by more than `bias`.
#[inline(always)]
pub(super) fn propose(a: &Piece<'_>, b: &Piece<'_>, limit: f32, bias: f32) -> Proposal {
    match (a.convex, b.convex) {
        (Convex::Box(first), Convex::Box(second)) => {
            boxes(first, second, &b.placement.seen_from(a.placement), limit, bias)
        }
        (Convex::Point(centre), _) => disc(b, centre, a.placement, true, limit),
        (_, Convex::Point(centre)) => disc(a, centre, b.placement, false, limit),
        _ => vectorized!(simd => polygons(simd, a, b, limit, bias)),
    }
}

/// The side of a box that faces most toward `direction`, along y or else along x.
#[inline(always)]
fn box_side(direction: Vec2, along_y: bool) -> usize {
    let (toward_x, toward_y) = (direction.x > 0.0, direction.y > 0.0);
    std::hint::select_unpredictable(
        along_y,
        2 * usize::from(toward_y),
        3 - 2 * usize::from(toward_x),
    )
}

#[inline(always)]
fn boxes(first: Aabb, second: Aabb, seen: &Placement, limit: f32, bias: f32) -> Proposal {
    let (half, other_half) = ((first.max - first.min) * 0.5, (second.max - second.min) * 0.5);
    let between = seen.apply(second.min.midpoint(second.max)) - first.min.midpoint(first.max);
    let back = -seen.turn_back(between);
    let spread = Placement { x_axis: seen.x_axis.abs(), y_axis: seen.y_axis.abs(), ..*seen };
    let on_first = between.abs() - half - spread.turn(other_half);
    let on_second = back.abs() - other_half - spread.turn_back(half);
    let separation = on_first.max(on_second).max_element();
    if separation > limit {
        return Proposal::Beyond;
    }
    let flipped = on_second.max_element() > on_first.max_element() + bias;
    let sides =
        [box_side(between, on_first.y >= on_first.x), box_side(back, on_second.y >= on_second.x)];
    let inward = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
    let opposed = [seen.turn_back(inward[sides[0]]), seen.turn(inward[sides[1]])];
    let (reference, opposed) = (sides[usize::from(flipped)], opposed[usize::from(flipped)]);
    let incident = box_side(opposed, opposed.y.abs() >= opposed.x.abs());
    Proposal::Axis(Axis { separation, flipped, reference, incident })
}

#[inline(always)]
fn disc(
    owner: &Piece<'_>,
    centre: Vec2,
    placement: &Placement,
    flipped: bool,
    limit: f32,
) -> Proposal {
    let centre = placement.seen_from(owner.placement).apply(centre);
    vectorized!(simd => {
        let mut spare = None;
        let all_sides = owner.convex.sides(&mut spare);
        let mut widest = Greatest::NONE;
        for (block, sides) in all_sides.iter().enumerate() {
            widest.offer(block, along_normals(simd, sides, centre) - f32x8::simd_from(simd, sides.offset));
        }
        if all_sides.is_empty() {
            Proposal::None
        } else if widest.value > limit {
            Proposal::Beyond
        } else {
            Proposal::Axis(Axis { separation: widest.value, flipped, reference: widest.index, incident: 0 })
        }
    })
}

#[inline(always)]
fn polygons<S: Simd>(simd: S, a: &Piece<'_>, b: &Piece<'_>, limit: f32, bias: f32) -> Proposal {
    let (mut first_spare, mut second_spare) = (None, None);
    let sides = [a.convex.sides(&mut first_spare), b.convex.sides(&mut second_spare)];
    if sides[0].is_empty() || sides[1].is_empty() {
        return Proposal::None;
    }
    let seen = [b.placement.seen_from(a.placement), a.placement.seen_from(b.placement)];
    let mut widest = [Greatest::NONE; 2];
    for owner in 0..2 {
        for (block, eight) in sides[owner].iter().enumerate() {
            widest[owner].offer(block, gaps(simd, eight, sides[1 - owner], &seen[owner]));
        }
    }
    let separation = widest[0].value.max(widest[1].value);
    if separation > limit {
        return Proposal::Beyond;
    }
    let flipped = widest[1].value > widest[0].value + bias;
    let owner = usize::from(flipped);
    let reference = widest[owner].index;
    let (eight, lane) = (&sides[owner][reference / 8], reference % 8);
    let inward = -seen[owner].turn_back(Vec2::new(eight.normal_x[lane], eight.normal_y[lane]));
    let mut opposed = Greatest::NONE;
    for (block, eight) in sides[1 - owner].iter().enumerate() {
        opposed.offer(block, along_normals(simd, eight, inward));
    }
    Proposal::Axis(Axis { separation, flipped, reference, incident: opposed.index })
}

#[inline(always)]
fn along_normals<S: Simd>(simd: S, sides: &Sides8, vector: Vec2) -> f32x8<S> {
    f32x8::simd_from(simd, sides.normal_x) * vector.x
        + f32x8::simd_from(simd, sides.normal_y) * vector.y
}

/// The first of the greatest values offered, and so never a spare lane that repeats a side.
#[derive(Clone, Copy)]
struct Greatest {
    value: f32,
    index: usize,
}

impl Greatest {
    const NONE: Self = Self { value: f32::MIN, index: 0 };

    #[inline(always)]
    fn offer<S: Simd>(&mut self, block: usize, values: f32x8<S>) {
        let value = values.reduce_max();
        let lane = values.simd_eq(value).to_bitmask().trailing_zeros() as usize % 8;
        if block == 0 || value > self.value {
            *self = Self { value, index: block * 8 + lane };
        }
    }
}
