//! Finds the edges along a ray, nearest first: an ordered traversal that tests eight boxes or edges at a time.
//!
//! It works in `f32` and only rules edges out. Exact predicates decide about those that it reports.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec2;

use super::{EdgeNode, EdgeTree, MAX_HEIGHT};
use crate::math::aabb::Aabb8;
use crate::math::simd::dispatch::vectorized;

/// A component of a heading is raised to this, so that it has a reciprocal. The padding covers the change.
pub(super) const LEAST_COMPONENT: f32 = 1e-12;
/// The key of a lane that is not in a [`LaneQueue`].
const DONE: u32 = f32::INFINITY.to_bits();

/// A box that moves along a ray, in a tree's coordinates.
pub(crate) struct PaddedRay {
    origin: Vec2,
    heading: Vec2,
    /// The reciprocal of the heading.
    pace: Vec2,
    /// The half size of the box.
    pad: Vec2,
}

impl PaddedRay {
    /// `heading` has length 1, and `pad` includes a `kernel_error` for the way across the tree.
    #[inline(always)]
    pub fn new(origin: Vec2, heading: Vec2, pad: Vec2) -> Self {
        let least = Vec2::splat(LEAST_COMPONENT);
        Self {
            origin,
            heading,
            pace: Vec2::select(heading.abs().cmplt(least), least, heading).recip(),
            pad,
        }
    }

    /// The distances at which it enters and leaves each box, by the slab method.
    #[inline(always)]
    pub(super) fn span<S: Simd>(&self, simd: S, boxes: &Aabb8) -> (f32x8<S>, f32x8<S>) {
        let (x, y) = (
            self.slab(simd, [&boxes.min_x, &boxes.max_x], 0),
            self.slab(simd, [&boxes.min_y, &boxes.max_y], 1),
        );
        (x.0.max(y.0).max(0.0), x.1.min(y.1))
    }

    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, sides: [&[f32; 8]; 2], axis: usize) -> (f32x8<S>, f32x8<S>) {
        let (origin, pace) = (self.origin[axis], self.pace[axis]);
        let (far, pad) = (usize::from(pace > 0.0), self.pad[axis].copysign(pace));
        (
            (f32x8::simd_from(simd, *sides[1 - far]) - (origin + pad)) * pace,
            (f32x8::simd_from(simd, *sides[far]) - (origin - pad)) * pace,
        )
    }
}

/// Up to eight lanes by rising distance. A key has the bits of a distance, with the lane in the lowest three.
#[derive(Clone, Copy)]
pub(super) struct LaneQueue<S: Simd>(u32x8<S>);

impl<S: Simd> LaneQueue<S> {
    /// No distance is negative, but the sign of a zero may differ between instruction sets.
    #[inline(always)]
    pub fn new(distances: f32x8<S>, chosen: mask32x8<S>) -> Self {
        let lanes = u32x8::simd_from(distances.simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let keys = distances.bitcast::<u32x8<S>>() & 0x7FFF_FFF8 | lanes;
        Self(chosen.select(keys, u32x8::splat(distances.simd, DONE)))
    }

    /// Takes the nearest lane, unless it is beyond `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: f32) -> Option<usize> {
        let nearest = self.0.reduce_min();
        self.0 = self.0.simd_eq(nearest).select(u32x8::splat(self.0.simd, DONE), self.0);
        (f32::from_bits(nearest & !7) <= limit).then_some(nearest as usize % 8)
    }
}

/// A mask from a bit for each lane.
#[inline(always)]
pub(super) fn has_lanes<S: Simd>(simd: S, lanes: u64) -> mask32x8<S> {
    let bits = u32x8::simd_from(simd, [1, 2, 4, 8, 16, 32, 64, 128]);
    (bits & lanes as u32).simd_eq(bits)
}

impl EdgeTree<'_> {
    /// Visits at least the edges that come within the ray's padding, which is the same on both axes, before
    /// `limit`. That is finite, and each visit gives a new one.
    pub fn along_ray(&self, ray: &PaddedRay, mut limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        vectorized!(simd => {
            let mut node = self.root();
            let mut queue = self.children_along(simd, node, ray);
            let mut waiting = [queue; MAX_HEIGHT + 1];
            loop {
                match queue.pop(limit).map(|lane| node.child(lane)) {
                    Some(edge) if node.level == 0 => limit = visit(edge.index),
                    Some(child) => {
                        waiting[node.level as usize] = queue;
                        (node, queue) = (child, self.children_along(simd, child, ray));
                    }
                    None if node.level == self.branches.height => return,
                    None => {
                        node = EdgeNode { level: node.level + 1, index: node.index / 8 };
                        queue = waiting[node.level as usize];
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn children_along<S: Simd>(&self, simd: S, node: EdgeNode, ray: &PaddedRay) -> LaneQueue<S> {
        if node.level > 0 {
            let (enter, leave) = ray.span(simd, self.boxes(node));
            return LaneQueue::new(enter, enter.simd_le(leave));
        }
        let (leaf, heading, pad) = (&self.leaves[node.index as usize], ray.heading, ray.pad.x);
        let [from, to] = leaf.ends(simd);
        let (from, to) = (from - ray.origin, to - ray.origin);
        let across = [from.y * heading.x - from.x * heading.y, to.y * heading.x - to.x * heading.y];
        let along = [from.x * heading.x + from.y * heading.y, to.x * heading.x + to.y * heading.y];
        let is_met = has_lanes(simd, leaf.edges())
            & across[0].min(across[1]).simd_le(pad)
            & across[0].max(across[1]).simd_ge(-pad)
            & along[0].max(along[1]).simd_ge(-pad);
        LaneQueue::new((along[0].min(along[1]) - pad).max(0.0), is_met)
    }
}
