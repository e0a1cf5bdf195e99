//! Vectorised searches of edge trees. They work in `f32` and only rule edges out: whatever they
//! report, exact predicates decide.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::{EdgeNode, EdgeTree, Leaf, descend};
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::{KERNEL, KERNEL_FLOOR, kernel_error};
use crate::math::pose::Placement;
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

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Aabb8) -> u64 {
        let lanes = |values: [f32; 8]| f32x8::simd_from(simd, values);
        // Clipped boxes are no larger than the probe, whose padding covers the rounding here.
        let (Aabb { min, max }, through, direction) = (self.bounds, self.through, self.direction);
        let up = [lanes(boxes.min_y), lanes(boxes.max_y)]
            .map(|y| (y.max(min.y).min(max.y) - through.y) * direction.x);
        let over = [lanes(boxes.min_x), lanes(boxes.max_x)]
            .map(|x| (x.max(min.x).min(max.x) - through.x) * direction.y);
        let (lowest, highest) =
            (up[0].min(up[1]) - over[0].max(over[1]), up[0].max(up[1]) - over[0].min(over[1]));
        boxes.meeting(simd, self.bounds)
            & self.in_strip(lowest, highest, f32x8::splat(simd, self.half_width))
    }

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
    /// Visits every edge that may meet the probe.
    pub fn search(&self, probe: &EdgeProbe, visit: &mut EdgeVisitor<'_>) -> ControlFlow<()> {
        vectorized!(simd => self.search_under(simd, self.root(), probe, visit))
    }

    #[inline(always)]
    fn search_under<S: Simd>(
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
        vectorized!(simd => self.parity_under(simd, self.root(), start, above, nearby))
    }

    fn parity_under<S: Simd>(
        &self,
        simd: S,
        node: EdgeNode,
        start: Aabb,
        above: &impl Fn(Vec2) -> u8,
        nearby: &mut impl FnMut(u32) -> u8,
    ) -> u8 {
        simd.vectorize(
            #[inline(always)]
            || {
                let ray = Aabb { max: start.max.with_x(f32::MAX), ..start };
                let mut parity = 0;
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
                    return parity;
                }
                let boxes = self.boxes(node);
                let met = boxes.meeting(simd, ray);
                let ahead = met & !boxes.meeting(simd, start) & self.unbroken(node);
                for lane in set_lanes(ahead) {
                    let (first, last) = self.ends(node.child(lane));
                    parity ^= above(first) ^ above(last);
                }
                for lane in set_lanes(met & !ahead) {
                    parity ^= self.parity_under(simd, node.child(lane), start, above, nearby);
                }
                parity
            },
        )
    }
}

/// A search for the pairs of edges, one of each tree, that may come within a reach of each other.
/// It works in the frame of the `fixed` tree.
pub(crate) struct EdgePairSearch<'s> {
    fixed: EdgeTree<'s>,
    moved: EdgeTree<'s>,
    seen: Placement,
    /// The reach, and the part of the error bound that is the same for all edges.
    pad: f32,
    /// The steps that may still be taken. At 0 the search breaks off.
    budget: &'s mut usize,
    visit: &'s mut dyn FnMut(u32, u32) -> ControlFlow<()>,
}

/// Of two nodes, only the larger is opened if it is this many times the other's size.
const LOPSIDED: f32 = 4.0;
/// A box is slender if it is this many times as long as it is wide.
const SLENDER: f32 = 12.0;

impl<'s> EdgePairSearch<'s> {
    #[inline]
    pub fn run(
        (fixed, fixed_at): (EdgeTree<'s>, &Placement),
        (moved, moved_at): (EdgeTree<'s>, &Placement),
        reach: f32,
        budget: &'s mut usize,
        visit: &'s mut dyn FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let pad = reach
            + kernel_error((moved_at.position - fixed_at.position).abs().element_sum() + reach);
        let mut search =
            Self { fixed, moved, seen: moved_at.seen_from(fixed_at), pad, budget, visit };
        vectorized!(simd => search.open(simd, fixed.root(), fixed.bounds, moved.root()))
    }

    #[inline(always)]
    fn step(&mut self) -> ControlFlow<()> {
        *self.budget = self.budget.saturating_sub(1);
        if *self.budget == 0 { Break(()) } else { Continue(()) }
    }

    fn open<S: Simd>(
        &mut self,
        simd: S,
        ours: EdgeNode,
        our_bounds: Aabb,
        theirs: EdgeNode,
    ) -> ControlFlow<()> {
        simd.vectorize(
            #[inline(always)]
            || {
                self.step()?;
                if theirs.level == 0 {
                    return self.open_leaf(simd, ours, our_bounds, theirs);
                }
                let boxes = self.moved_boxes(simd, self.moved.boxes(theirs));
                for lane in set_lanes(boxes.meeting(simd, our_bounds)) {
                    let (child, bounds) = (theirs.child(lane), boxes.get(lane));
                    if ours.level == 0 || bounds.size() > LOPSIDED * our_bounds.size() {
                        self.open(simd, ours, our_bounds, child)?;
                        continue;
                    }
                    let fixed = self.fixed;
                    let mut our_lanes = fixed.boxes(ours).meeting(simd, bounds);
                    if our_lanes.count_ones() > 3
                        && let Some(strip) = self.strip(self.moved.boxes(theirs).get(lane))
                    {
                        our_lanes &= strip.boxes(simd, fixed.boxes(ours));
                    }
                    for our_lane in set_lanes(our_lanes) {
                        self.narrow(
                            simd,
                            ours.child(our_lane),
                            fixed.boxes(ours).get(our_lane),
                            child,
                            bounds,
                        )?;
                    }
                }
                Continue(())
            },
        )
    }

    /// The strip that holds a slender box of the moved tree. Once turned, such a box fills little of the
    /// box round it, and the teeth of two combs would all seem to meet.
    #[inline(always)]
    fn strip(&self, local: Aabb) -> Option<EdgeProbe> {
        let size = local.max - local.min;
        let width = size.min_element();
        if size.max_element() <= SLENDER * width {
            return None;
        }
        let inset = Vec2::select(size.cmpeq(Vec2::splat(width)), size * 0.5, Vec2::ZERO);
        let pad = 0.5 * width + self.pad + kernel_error(4.0 * local.magnitude());
        Some(EdgeProbe::along(
            self.seen.apply(local.min + inset),
            self.seen.apply(local.max - inset),
            pad,
        ))
    }

    /// Goes down the fixed tree alone while its nodes dwarf the other.
    #[inline(always)]
    fn narrow<S: Simd>(
        &mut self,
        simd: S,
        ours: EdgeNode,
        our_bounds: Aabb,
        theirs: EdgeNode,
        their_bounds: Aabb,
    ) -> ControlFlow<()> {
        if ours.level > 0 && our_bounds.size() > LOPSIDED * their_bounds.size() {
            self.open_fixed(simd, ours, theirs, their_bounds)
        } else {
            self.open(simd, ours, our_bounds, theirs)
        }
    }

    fn open_fixed<S: Simd>(
        &mut self,
        simd: S,
        ours: EdgeNode,
        theirs: EdgeNode,
        their_bounds: Aabb,
    ) -> ControlFlow<()> {
        simd.vectorize(
            #[inline(always)]
            || {
                let fixed = self.fixed;
                for lane in set_lanes(fixed.boxes(ours).meeting(simd, their_bounds)) {
                    self.narrow(
                        simd,
                        ours.child(lane),
                        fixed.boxes(ours).get(lane),
                        theirs,
                        their_bounds,
                    )?;
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn moved_boxes<S: Simd>(&self, simd: S, boxes: &Aabb8) -> Aabb8 {
        let [middles, halves] = boxes.middles_and_halves(simd);
        let pad = (middles.size() + halves.x.max(halves.y) * 2.0) * KERNEL + self.pad;
        boxes.placed(simd, &self.seen, pad)
    }

    #[inline(always)]
    fn open_leaf<S: Simd>(
        &mut self,
        simd: S,
        ours: EdgeNode,
        our_bounds: Aabb,
        theirs: EdgeNode,
    ) -> ControlFlow<()> {
        let leaf = &self.moved.leaves[theirs.index as usize];
        let [from, to] = leaf.ends(simd);
        let pad = from.size().max(to.size()) * KERNEL + self.pad;
        let (from, to) = (from.placed(&self.seen), to.placed(&self.seen));
        for lane in
            set_lanes(from.padded_boxes_to(to, pad).meeting(simd, our_bounds) & leaf.edges())
        {
            let probe = EdgeProbe::along(from.get(lane), to.get(lane), pad[lane]);
            let fixed = self.fixed;
            fixed.search_under(simd, ours, &probe, &mut |edge: Option<u32>| {
                edge.map_or(Continue(()), |edge| (self.visit)(edge, theirs.child(lane).index))?;
                self.step()
            })?;
        }
        Continue(())
    }
}
