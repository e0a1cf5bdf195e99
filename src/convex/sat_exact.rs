//! The exact fallback of the SAT, for small unrounded polygons that are nearly touching, as resting
//! shapes always are. Only the sides and corners within the filter's error bound go to exact
//! predicates.

use std::cmp::Ordering::{Greater, Less};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::piece::Piece;
use super::sides8::{Sides8, gaps};
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::Segment;
use crate::math::relation::Relation;
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// At least one of the pieces has area, and neither has a radius or more than eight corners.
#[inline(never)]
pub(super) fn exact_sat_relation(
    pieces: [&Piece<'_>; 2],
    sides: [&Sides8; 2],
    error_bound: f32,
) -> Relation {
    let frames = pieces.mapped(|piece| Frame::new(*piece.placement, pieces[1].placement.position));
    let corner =
        |owner: usize, index: usize| frames[owner].vertex(pieces[owner].convex.corner(index));
    let used = |owner: usize| (1 << pieces[owner].convex.corner_count()) - 1;
    let mut widest = Less;
    vectorized!(simd => {
        for (owner, other) in [(0, 1), (1, 0)] {
            let seen = pieces[other].placement.seen_from(pieces[owner].placement);
            let gaps = gaps(simd, sides[owner], std::slice::from_ref(sides[other]), &seen);
            for lane in set_lanes(gaps.simd_ge(-error_bound).to_bitmask() & used(owner)) {
                let normal = Vec2::new(sides[owner].normal_x[lane], sides[owner].normal_y[lane]);
                let (turned, level) =
                    (seen.turn_back(normal), sides[owner].offset[lane] - normal.dot(seen.position));
                let heights = f32x8::simd_from(simd, sides[other].x) * turned.x
                    + f32x8::simd_from(simd, sides[other].y) * turned.y
                    - level;
                let next =
                    if lane + 1 == pieces[owner].convex.corner_count() { 0 } else { lane + 1 };
                let side = Segment::new(corner(owner, lane), corner(owner, next));
                let outward =
                    if pieces[owner].placement.is_mirrored() { side } else { side.reversed() };
                let undecided = set_lanes(heights.simd_le(error_bound).to_bitmask() & used(other));
                widest = widest.max(
                    undecided
                        .map(|index| outward.side(&corner(other, index)))
                        .min()
                        .unwrap_or(Greater),
                );
            }
        }
    });
    Relation::of_gap(widest)
}
