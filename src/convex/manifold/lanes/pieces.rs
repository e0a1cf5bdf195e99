//! Eight convex pieces of one kind, each in a SIMD lane.

use fearless_simd::{f32x8, f64x4, mask32x8, prelude::*, u32x8};
use glam::Vec2;

use super::blend::{Blend, at_least, at_most, blend_fields};
use super::placement::Placement8;
use crate::convex::piece::Convex;
use crate::convex::polygon::ConvexPolygon;
use crate::convex::sides8::Sides8;
use crate::math::packed_aabb::columns;
use crate::math::simd::points8::Points8;

/// The kinds of unscaled piece that fit in lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LaneKind {
    Point,
    Segment,
    Box,
    /// With up to eight sides, each of which is one edge of the caller's.
    Polygon,
}

impl LaneKind {
    pub const ALL: [Self; 4] = [Self::Point, Self::Segment, Self::Box, Self::Polygon];

    #[inline]
    pub fn of(convex: Convex<'_>) -> Option<Self> {
        match convex {
            Convex::Point(_) => Some(Self::Point),
            Convex::Segment(..) => Some(Self::Segment),
            Convex::Box(_) => Some(Self::Box),
            Convex::Polygon(polygon) => (polygon.sides().len() == 1
                && (0..polygon.corners().len()).all(|side| polygon.part(side).is_some()))
            .then_some(Self::Polygon),
        }
    }
}

/// One side of each piece, as in [`Sides8`]. The side of a point has no normal and no length.
#[derive(Clone, Copy)]
pub(super) struct LaneSide<S: Simd> {
    pub from: Points8<S>,
    pub normal: Points8<S>,
    pub length: f32x8<S>,
    pub index: u32x8<S>,
}

blend_fields!(LaneSide: from, normal, length, index);

/// Eight pieces. It is large, so it is filled in place.
pub(crate) struct Pieces8<S: Simd> {
    pub(super) kind: LaneKind,
    pub(super) placement: Placement8<S>,
    pub(super) radius: f32x8<S>,
    pub(super) extent: f32x8<S>,
    pub(super) corner_counts: u32x8<S>,
    /// How many of `sides` and `offsets` are set. A piece that has fewer repeats its own.
    count: usize,
    sides: [LaneSide<S>; 8],
    offsets: [f32x8<S>; 8],
}

impl<S: Simd> Pieces8<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let (zero, origin) = (f32x8::splat(simd, 0.0), Points8::splat(simd, Vec2::ZERO));
        let blank =
            LaneSide { from: origin, normal: origin, length: zero, index: u32x8::splat(simd, 0) };
        let mut sides = [blank; 8];
        for (index, side) in (0..).zip(&mut sides) {
            side.index = u32x8::splat(simd, index);
        }
        Self {
            kind: LaneKind::Point,
            placement: Placement8 { x_axis: origin, y_axis: origin, position: origin },
            radius: zero,
            extent: zero,
            corner_counts: blank.index,
            count: 1,
            sides,
            offsets: [zero; 8],
        }
    }

    #[inline(always)]
    pub(super) fn sides(&self) -> &[LaneSide<S>] {
        &self.sides[..self.count]
    }

    /// Sets the poses and radii. `flip` is -1 for a mirrored piece, and 1 for any other.
    #[inline(always)]
    pub fn place(
        &mut self,
        position: Points8<S>,
        turn: Points8<S>,
        flip: f32x8<S>,
        radius: f32x8<S>,
    ) {
        self.placement = Placement8 { x_axis: turn.times(flip), y_axis: turn.perp(), position };
        self.radius = radius;
    }

    /// Makes the pieces points at `a`, or segments or boxes from `a` to `b`.
    #[inline(always)]
    pub fn set_primitives(&mut self, kind: LaneKind, a: Points8<S>, b: Points8<S>) {
        let simd = a.x.simd;
        let zero = f32x8::splat(simd, 0.0);
        self.extent = a.x.abs().max(b.x.abs()) + a.y.abs().max(b.y.abs());
        (self.kind, self.count) = (kind, 1 << kind as usize);
        self.corner_counts = u32x8::splat(simd, self.count as u32);
        if kind == LaneKind::Point {
            self.set_side(0, a, Points8 { x: zero, y: zero }, zero, zero);
        } else if kind == LaneKind::Segment {
            let (from_x, from_y, to_x, to_y) = (a.x.widen(), a.y.widen(), b.x.widen(), b.y.widen());
            let low = normal_and_length(to_x.0 - from_x.0, to_y.0 - from_y.0);
            let high = normal_and_length(to_x.1 - from_x.1, to_y.1 - from_y.1);
            let normal = Points8 { x: low[0].narrow(high[0]), y: low[1].narrow(high[1]) };
            let (length, offset) = (low[2].narrow(high[2]), normal.dot(a));
            self.set_side(0, a, normal, length, offset);
            self.set_side(1, b, -normal, length, -offset);
        } else {
            let min = Points8 { x: at_most(a.x, b.x), y: at_most(a.y, b.y) };
            let max = Points8 { x: at_least(a.x, b.x), y: at_least(a.y, b.y) };
            let size = max - min;
            self.set_side(0, min, Points8::splat(simd, Vec2::NEG_Y), size.x, -min.y);
            self.set_side(
                1,
                Points8 { y: min.y, ..max },
                Points8::splat(simd, Vec2::X),
                size.y,
                max.x,
            );
            self.set_side(2, max, Points8::splat(simd, Vec2::Y), size.x, max.y);
            self.set_side(
                3,
                Points8 { y: max.y, ..min },
                Points8::splat(simd, Vec2::NEG_X),
                size.y,
                -min.x,
            );
        }
    }

    /// Makes the pieces polygons of [`LaneKind::Polygon`].
    #[inline(always)]
    pub fn set_polygons(&mut self, simd: S, polygons: &[&ConvexPolygon; 8]) {
        let (mut extents, mut counts) = ([0.0; 8], [0; 8]);
        let mut all = [&polygons[0].sides()[0]; 8];
        for (lane, polygon) in polygons.iter().enumerate() {
            (extents[lane], counts[lane]) = (polygon.extent(), polygon.corners().len() as u32);
            all[lane] = &polygon.sides()[0];
        }
        (self.extent, self.corner_counts) = (extents.simd_into(simd), counts.simd_into(simd));
        (self.kind, self.count) =
            (LaneKind::Polygon, counts.into_iter().fold(0, u32::max) as usize);
        for half in 0..self.count.div_ceil(4).min(2) {
            let x = transposed(simd, &all, half, |sides| &sides.x);
            let y = transposed(simd, &all, half, |sides| &sides.y);
            let normal_x = transposed(simd, &all, half, |sides| &sides.normal_x);
            let normal_y = transposed(simd, &all, half, |sides| &sides.normal_y);
            let length = transposed(simd, &all, half, |sides| &sides.length);
            let offset = transposed(simd, &all, half, |sides| &sides.offset);
            for row in 0..4 {
                let (from, normal) = (
                    Points8 { x: x[row], y: y[row] },
                    Points8 { x: normal_x[row], y: normal_y[row] },
                );
                self.set_side(4 * half + row, from, normal, length[row], offset[row]);
            }
        }
    }

    #[inline(always)]
    fn set_side(
        &mut self,
        row: usize,
        from: Points8<S>,
        normal: Points8<S>,
        length: f32x8<S>,
        offset: f32x8<S>,
    ) {
        let side = &mut self.sides[row];
        (side.from, side.normal, side.length, self.offsets[row]) = (from, normal, length, offset);
    }

    /// The side of each piece that has this index.
    #[inline(always)]
    pub(super) fn side(&self, index: u32x8<S>) -> LaneSide<S> {
        let mut chosen = self.sides[0];
        for side in &self.sides()[1..] {
            chosen = chosen.or_if(index.simd_eq(side.index), *side);
        }
        LaneSide { index, ..chosen }
    }

    /// The least product of a corner with `axis`.
    #[inline(always)]
    pub(super) fn lowest(&self, axis: Points8<S>) -> f32x8<S> {
        let mut lowest = self.sides[0].from.dot(axis);
        for side in &self.sides()[1..] {
            lowest = lowest.min(side.from.dot(axis));
        }
        lowest
    }

    /// The greatest `score` of a side and its offset, and the first side that has it.
    #[inline(always)]
    pub(super) fn best_side(
        &self,
        score: impl Fn(&LaneSide<S>, f32x8<S>) -> f32x8<S>,
    ) -> (f32x8<S>, u32x8<S>) {
        let (mut best, mut index) = (f32x8::splat(self.radius.simd, f32::MIN), self.sides[0].index);
        for (side, &offset) in self.sides().iter().zip(&self.offsets) {
            let value = score(side, offset);
            let is_better = value.simd_gt(best);
            (best, index) = (best.or_if(is_better, value), index.or_if(is_better, side.index));
        }
        (best, index)
    }
}

/// The outward normal and the length of a side that runs by (x, y), as [`Sides8::of_segment`] has them.
#[inline(always)]
fn normal_and_length<S: Simd>(x: f64x4<S>, y: f64x4<S>) -> [f64x4<S>; 3] {
    let length = (x * x + y * y).sqrt();
    [y / length, -x / length, length]
}

/// One field of four sides of eight pieces, as a vector for each side.
#[inline(always)]
fn transposed<S: Simd>(
    simd: S,
    all: &[&Sides8; 8],
    half: usize,
    field: impl Fn(&Sides8) -> &[f32; 8],
) -> [f32x8<S>; 4] {
    let mut rows = [[0.0; 4]; 8];
    for (row, sides) in rows.iter_mut().zip(all) {
        *row = field(sides).as_chunks().0[half];
    }
    columns(simd, &rows)
}
