//! Finds the edges in a box or along a segment: a BVH query that culls eight boxes or edges at a time.
//!
//! It works in `f32` and only rules edges out. Exact predicates decide about those that it reports.

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::{EdgeNode, EdgeTree, Leaf, descend};
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::{KERNEL, KERNEL_FLOOR};
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::points8::Points8;

/// A region to search: a box, cut down to a strip along a line.
#[derive(Clone, Copy)]
pub(crate) struct EdgeProbe {
    bounds: Aabb,
    through: Vec2,
    direction: Vec2,
    half_width: f32,
}

impl EdgeProbe {
    pub fn of_box(bounds: Aabb) -> Self {
        Self { bounds, through: Vec2::ZERO, direction: Vec2::ZERO, half_width: 0.0 }
    }

    /// All within `pad` of a segment. `pad` includes a `kernel_error` for the ends' magnitude.
    #[inline(always)]
    pub fn along(from: Vec2, to: Vec2, pad: f32) -> Self {
        let bounds = Aabb { min: from.min(to) - pad, max: from.max(to) + pad };
        Self { bounds, through: from, direction: to - from, half_width: pad }
    }

    /// The lanes whose range of cross products with the direction reaches the strip.
    #[inline(always)]
    fn in_strip<S: Simd>(&self, lowest: f32x8<S>, highest: f32x8<S>, half_width: f32x8<S>) -> u64 {
        let limit = half_width * self.direction.abs().element_sum() + KERNEL_FLOOR * KERNEL_FLOOR;
        (lowest.simd_le(limit) & highest.simd_ge(-limit)).to_bitmask()
    }

    /// A bit for each of the boxes that may meet the region.
    #[inline(always)]
    pub(super) fn boxes<S: Simd>(&self, simd: S, boxes: &Aabb8) -> u64 {
        let lanes = |values: [f32; 8]| f32x8::simd_from(simd, values);
        // Clipped boxes are no larger than the probe, whose padding covers the rounding here.
        let (Aabb { min, max }, through, direction) = (self.bounds, self.through, self.direction);
        let up = [lanes(boxes.min_y), lanes(boxes.max_y)]
            .mapped(|y| (y.max(min.y).min(max.y) - through.y) * direction.x);
        let over = [lanes(boxes.min_x), lanes(boxes.max_x)]
            .mapped(|x| (x.max(min.x).min(max.x) - through.x) * direction.y);
        let (lowest, highest) =
            (up[0].min(up[1]) - over[0].max(over[1]), up[0].max(up[1]) - over[0].min(over[1]));
        boxes.meeting(simd, self.bounds)
            & self.in_strip(lowest, highest, f32x8::splat(simd, self.half_width))
    }

    /// A bit for each edge of the leaf that may meet the region.
    #[inline(always)]
    fn edges<S: Simd>(&self, simd: S, leaf: &Leaf) -> u64 {
        let [from, to] = leaf.ends(simd);
        let (from_side, from_size) = self.measure(from);
        let (to_side, to_size) = self.measure(to);
        let half_width = (from_size + to_size) * KERNEL + self.half_width;
        from.boxes_to(to).meeting(simd, self.bounds)
            & self.in_strip(from_side.min(to_side), from_side.max(to_side), half_width)
            & leaf.edges()
    }

    /// Cross products with the direction, and the sizes to which their rounding is proportional.
    #[inline(always)]
    fn measure<S: Simd>(&self, points: Points8<S>) -> (f32x8<S>, f32x8<S>) {
        let (x, y) = (points.x - self.through.x, points.y - self.through.y);
        (y * self.direction.x - x * self.direction.y, x.abs() + y.abs())
    }
}

/// Is called with an edge's number, or with `None` for each node opened, so that it can count work.
pub(crate) type EdgeVisitor<'v> = dyn FnMut(Option<u32>) -> ControlFlow<()> + 'v;

impl EdgeTree<'_> {
    /// Visits every edge whose box meets `region`, in order. It uses only the instructions that every
    /// machine has, so that a large `visit` is compiled once.
    #[inline(always)]
    pub fn each_in_box(
        &self,
        region: Aabb,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let simd = baseline();
        descend(
            self.root(),
            #[inline(always)]
            |node| {
                if node.level > 0 {
                    return Continue(self.boxes(node).meeting(simd, region) as u8);
                }
                let leaf = &self.leaves[node.index as usize];
                let [from, to] = leaf.ends(simd);
                for lane in set_lanes(from.boxes_to(to).meeting(simd, region) & leaf.edges()) {
                    visit(node.child(lane).index)?;
                }
                Continue(0)
            },
        )
    }

    /// Visits every edge that may meet the probe, in the order of their numbers.
    pub fn search(&self, probe: &EdgeProbe, visit: &mut EdgeVisitor<'_>) -> ControlFlow<()> {
        vectorized!(simd => self.search_under(simd, self.root(), probe, visit))
    }

    #[inline(always)]
    pub(super) fn search_under<S: Simd>(
        &self,
        simd: S,
        node: EdgeNode,
        probe: &EdgeProbe,
        visit: &mut (impl FnMut(Option<u32>) -> ControlFlow<()> + ?Sized),
    ) -> ControlFlow<()> {
        descend(
            node,
            #[inline(always)]
            |node| {
                visit(None)?;
                if node.level > 0 {
                    return Continue(probe.boxes(simd, self.boxes(node)) as u8);
                }
                for lane in set_lanes(probe.edges(simd, &self.leaves[node.index as usize])) {
                    visit(Some(node.child(lane).index))?;
                }
                Continue(0)
            },
        )
    }
}
