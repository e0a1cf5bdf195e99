//! Counts the edges of a tree that a ray crosses, modulo 2, for `view/point_in_polygon.rs`.
//!
//! Each bit of a parity is a ray of its own, so that one walk can serve several rays.

use std::convert::Infallible;
use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::edges_in_region::EdgeProbe;
use super::outline::Outline;
use super::{EdgeBranch, EdgeTree, descend};
use crate::math::aabb::Aabb;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// The lanes that have just one end above `height`.
#[inline(always)]
pub(super) fn straddling<S: Simd>(simd: S, heights: &[f32; 9], height: f32) -> u64 {
    let (from, to) =
        (f32x8::from_slice(simd, &heights[..8]), f32x8::from_slice(simd, &heights[1..]));
    (from.simd_gt(height) ^ to.simd_gt(height)).to_bitmask()
}

impl EdgeBranch {
    /// Of the children that are [`EdgeBranch::looped`], those that a line just above `height` crosses an odd
    /// number of times.
    #[inline(always)]
    pub(super) fn odd_children<S: Simd>(&self, simd: S, height: f32) -> u64 {
        let (from, to) =
            (f32x8::simd_from(simd, self.gaps[0]), f32x8::simd_from(simd, self.gaps[1]));
        straddling(simd, &self.heights, height)
            ^ (from.simd_gt(height) ^ to.simd_gt(height)).to_bitmask()
    }
}

impl EdgeTree<'_> {
    /// Whether a rectilinear outline has any solid just above `height`, and strictly between two values of
    /// x. It only compares floats, so it is exact.
    pub fn has_solid_above(&self, height: f32, [left, right]: [f32; 2]) -> bool {
        let (simd, mut crossed) = (baseline(), 0);
        let ray = Aabb { min: Vec2::new(left, height), max: Vec2::new(f32::MAX, height) };
        let search = descend(self.root(), |node| {
            if node.level == 0 {
                let leaf = &self.leaves[node.index as usize];
                let x = f32x8::from_slice(simd, &leaf.x[..8]);
                let walls = straddling(simd, &leaf.y, height)
                    & u64::from(leaf.boundary)
                    & x.simd_gt(left).to_bitmask();
                crossed ^= walls;
                return if walls & x.simd_lt(right).to_bitmask() == 0 {
                    Continue(0)
                } else {
                    Break(())
                };
            }
            let branch = self.branch(node);
            let met = branch.boxes.meeting(simd, ray);
            let ahead = met
                & u64::from(branch.looped)
                & f32x8::simd_from(simd, branch.boxes.min_x).simd_ge(right).to_bitmask();
            crossed ^= ahead & branch.odd_children(simd, height);
            Continue((met & !ahead) as u8)
        });
        search.is_break() || crossed.count_ones() % 2 == 1
    }

    /// Sums, modulo 2 and bit by bit, over the boundary edges that a ray toward +x may cross from a
    /// start somewhere in `start`. An edge wholly ahead counts if `above`, which heeds only y, differs at
    /// its ends; any edge that comes near the start counts as `nearby` says.
    #[inline]
    pub fn ray_parity(
        &self,
        start: Aabb,
        above: &impl Fn(Vec2) -> u8,
        nearby: &mut impl FnMut(u32) -> u8,
    ) -> u8 {
        vectorized!(simd => self.ray_parity_with(simd, start, above, nearby))
    }

    #[inline(always)]
    fn ray_parity_with<S: Simd>(
        &self,
        simd: S,
        start: Aabb,
        above: &impl Fn(Vec2) -> u8,
        nearby: &mut impl FnMut(u32) -> u8,
    ) -> u8 {
        let ray = Aabb { max: start.max.with_x(f32::MAX), ..start };
        let mut parity = 0;
        let Continue(()) = descend::<Infallible>(
            self.root(),
            #[inline(always)]
            |node| {
                if node.level == 0 {
                    let leaf = &self.leaves[node.index as usize];
                    let [from, to] = leaf.ends(simd);
                    let boxes = from.boxes_to(to);
                    let near = boxes.meeting(simd, start);
                    for lane in
                        set_lanes(boxes.meeting(simd, ray) & !near & u64::from(leaf.boundary))
                    {
                        parity ^= above(leaf.point(lane)) ^ above(leaf.point(lane + 1));
                    }
                    for lane in set_lanes(near & leaf.edges()) {
                        parity ^= nearby(node.child(lane).index);
                    }
                    return Continue(0);
                }
                let boxes = self.boxes(node);
                let met = boxes.meeting(simd, ray);
                let branch = self.branch(node);
                let ahead = met & !boxes.meeting(simd, start) & u64::from(branch.looped);
                for lane in set_lanes(ahead) {
                    let gap = [branch.gaps[0][lane], branch.gaps[1][lane]];
                    let ends = [branch.heights[lane], branch.heights[lane + 1]];
                    for [from, to] in [ends, gap].into_iter().filter(|[from, to]| from != to) {
                        parity ^= above(start.min.with_y(from)) ^ above(start.min.with_y(to));
                    }
                }
                Continue((met & !ahead) as u8)
            },
        );
        parity
    }
}

impl Outline {
    /// The union, bit by bit, of each piece's sum of `crossings` along a ray toward +x from `start`.
    pub fn union_parity(&self, start: Aabb, mut crossings: impl FnMut(u32) -> u8) -> u8 {
        let ray =
            Aabb { max: start.max.with_x((start.max.x + self.pieces.widest).next_up()), ..start };
        let (mut solid, mut parity, mut piece) = (0, 0, &self.pieces.list[0]);
        // The search meets edges in order, so it finishes with each piece before the next.
        let _ = self.tree().search(&EdgeProbe::of_box(ray), &mut |edge| {
            let Some(edge) = edge else { return Continue(()) };
            if edge > piece.last_edge {
                (solid, parity, piece) =
                    (solid | parity, 0, &self.pieces.list[self.pieces.index_of(edge)]);
            }
            if piece.bounds.meets(start) {
                parity ^= crossings(edge);
            }
            Continue(())
        });
        solid | parity
    }
}
