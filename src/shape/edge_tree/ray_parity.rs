//! Counts the edges of a tree that a ray crosses, modulo 2, for `view/point_in_polygon.rs`.
//!
//! Each bit of a parity is a ray of its own, so that one walk can serve several rays.

use std::convert::Infallible;
use std::ops::ControlFlow::Continue;

use fearless_simd::prelude::*;
use glam::Vec2;

use super::edges_in_region::EdgeProbe;
use super::outline::Outline;
use super::{EdgeTree, descend};
use crate::math::aabb::Aabb;
use crate::math::simd::dispatch::{set_lanes, vectorized};

impl EdgeTree<'_> {
    /// Sums, modulo 2 and bit by bit, over the boundary edges that a ray toward +x may cross from a
    /// start somewhere in `start`. An edge or run of edges wholly ahead counts if `above` differs at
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
                let ahead = met & !boxes.meeting(simd, start) & self.unbroken(node);
                for lane in set_lanes(ahead) {
                    let (first, last) = self.ends(node.child(lane));
                    parity ^= above(first) ^ above(last);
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
