//! Finds the pairs of edges that may meet while one outline moves in a straight line, earliest first: a
//! simultaneous descent of two BVHs, with a swept SAT on eight boxes or edges at a time.
//!
//! It works in `f32` and only rules pairs out. Exact predicates decide about those that it reports.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::ray_walk::{LEAST_COMPONENT, LaneQueue, PaddedRay, has_lanes};
use super::{EdgeNode, EdgeTree};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::KERNEL_FLOOR;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::points8::Points8;

/// The level of a node that is a single edge, as [`EdgeNode::child`] gives it for a leaf.
const EDGE: u32 = u32::MAX;

/// A search in the frame of the fixed tree.
pub(crate) struct SweptPairSearch<'s> {
    /// The fixed tree, and the moving one.
    pub trees: [EdgeTree<'s>; 2],
    /// Places the moving tree at the start.
    pub seen: Placement,
    /// Of length 1.
    pub heading: Vec2,
    /// Edges that come this near count. It includes a `kernel_error` for the sizes of both trees.
    pub pad: f32,
    /// The distance up to which to look, which is finite.
    pub limit: f32,
    /// Is given the numbers of a fixed edge and of a moving one, and gives a new limit.
    pub visit: &'s mut dyn FnMut(u32, u32) -> f32,
}

impl SweptPairSearch<'_> {
    pub fn run(mut self) {
        let bounds = [self.trees[0].bounds, self.seen.bounds(self.trees[1].bounds, 0.0)];
        vectorized!(simd => self.open(simd, [self.trees[0].root(), self.trees[1].root()], bounds));
    }

    /// Opens the larger of two nodes, which are not both edges.
    fn open<S: Simd>(&mut self, simd: S, mut nodes: [EdgeNode; 2], mut bounds: [Aabb; 2]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let is_larger = bounds[1].size() > bounds[0].size();
                let side =
                    usize::from(nodes[0].level == EDGE || (is_larger && nodes[1].level != EDGE));
                let (node, tree, other) = (nodes[side], &self.trees[side], nodes[1 - side]);
                let placement = if side == 0 { &Placement::IDENTITY } else { &self.seen };
                // The other node goes toward the children, as a box about a ray.
                let heading = if side == 0 { self.heading } else { -self.heading };
                let Aabb { min, max } = bounds[1 - side];
                let ray = PaddedRay::new(min.midpoint(max), heading, (max - min) * 0.5 + self.pad);
                let (boxes, mut queue);
                if node.level > 0 {
                    boxes = tree.boxes(node).placed(simd, placement, f32x8::splat(simd, 0.0));
                    let (enter, leave) = ray.span(simd, &boxes);
                    queue = LaneQueue::new(enter, enter.simd_le(leave));
                } else {
                    let leaf = &tree.leaves[node.index as usize];
                    let [from, to] = leaf.ends(simd);
                    let edges = [from.placed(placement), to.placed(placement)];
                    boxes = edges[0].boxes_to(edges[1]);
                    let mut span = ray.span(simd, &boxes);
                    if other.level == EDGE {
                        let (from, to) = self.trees[1 - side].edge_ends(other.index);
                        let placement = if side == 1 { &Placement::IDENTITY } else { &self.seen };
                        let single = [
                            Points8::splat(simd, placement.apply(from)),
                            Points8::splat(simd, placement.apply(to)),
                        ];
                        let (ends, pad) = ([&single, &edges], self.pad);
                        span = narrowed(span, single[1] - single[0], ends, heading, pad);
                        span = narrowed(span, edges[1] - edges[0], ends, heading, pad);
                    }
                    queue = LaneQueue::new(
                        span.0,
                        span.0.simd_le(span.1) & has_lanes(simd, leaf.edges()),
                    );
                }
                while let Some(lane) = queue.pop(self.limit) {
                    (nodes[side], bounds[side]) = (node.child(lane), boxes.get(lane));
                    if node.level == 0 && other.level == EDGE {
                        self.limit = (self.visit)(nodes[0].index, nodes[1].index);
                    } else {
                        self.open(simd, nodes, bounds);
                    }
                }
            },
        )
    }
}

/// Narrows the distances between which edges meet to those at which they meet on an axis across `along`.
#[inline(always)]
fn narrowed<S: Simd>(
    (enter, leave): (f32x8<S>, f32x8<S>),
    along: Points8<S>,
    [moving, fixed]: [&[Points8<S>; 2]; 2],
    heading: Vec2,
    pad: f32,
) -> (f32x8<S>, f32x8<S>) {
    let shrink = f32x8::splat(enter.simd, 1.0) / (along.dot(along).sqrt() + KERNEL_FLOOR);
    let axis = Points8 { x: -along.y * shrink, y: along.x * shrink };
    let (ours, theirs) =
        ([axis.dot(moving[0]), axis.dot(moving[1])], [axis.dot(fixed[0]), axis.dot(fixed[1])]);
    let rate = axis.x * heading.x + axis.y * heading.y;
    let least = f32x8::splat(enter.simd, LEAST_COMPONENT);
    let rate = rate.abs().simd_lt(least).select(least, rate);
    let ends = [
        (theirs[0].min(theirs[1]) - ours[0].max(ours[1]) - pad) / rate,
        (theirs[0].max(theirs[1]) - ours[0].min(ours[1]) + pad) / rate,
    ];
    (enter.max(ends[0].min(ends[1])), leave.min(ends[0].max(ends[1])))
}
