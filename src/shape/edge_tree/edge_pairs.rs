//! Finds the pairs of edges of two outlines that may be within reach: a simultaneous descent of two BVHs.
//!
//! It works in `f32` and only rules pairs out. Exact predicates decide about those that it reports.
//!
//! `query/relate/edge_crossing.rs` is a second walk of two trees. It is faster because it reports no
//! pairs and has no reach, so neither can stand in for the other.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::prelude::*;
use glam::Vec2;

use super::edges_in_region::EdgeProbe;
use super::{EdgeNode, EdgeTree};
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::{KERNEL, kernel_error};
use crate::math::local_map::LocalMap;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// A search for the pairs of edges, one of each tree, that may come within a reach of each other.
/// It works in the frame of the `fixed` tree.
pub(crate) struct EdgePairSearch<'s> {
    fixed: EdgeTree<'s>,
    moved: EdgeTree<'s>,
    /// Places the moved tree in the frame of the fixed one.
    seen: Placement,
    /// The most that `seen` lengthens anything.
    stretch: f32,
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
    /// Visits each such pair, as the numbers of the fixed edge and of the moved one. None, without
    /// any visit, if the scales are too extreme for `f32`.
    #[inline]
    pub fn run(
        (fixed, fixed_at): (EdgeTree<'s>, &Placement),
        (moved, moved_at): (EdgeTree<'s>, &Placement),
        reach: f32,
        budget: &'s mut usize,
        visit: &'s mut dyn FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<ControlFlow<()>> {
        let LocalMap { seen, stretch, world_stretch, .. } =
            LocalMap::new(moved_at, moved.bounds.magnitude(), reach, fixed_at)?;
        let offset = (moved_at.position - fixed_at.position).abs().element_sum();
        let pad = reach * world_stretch + kernel_error((offset + reach) * world_stretch);
        let mut search = Self { fixed, moved, seen, stretch, pad, budget, visit };
        Some(vectorized!(simd => search.open(simd, fixed.root(), fixed.bounds, moved.root())))
    }

    #[inline(always)]
    fn step(&mut self) -> ControlFlow<()> {
        *self.budget = self.budget.saturating_sub(1);
        if *self.budget == 0 { Break(()) } else { Continue(()) }
    }

    /// Opens `theirs`, a node of the moved tree, against `ours`, a node of the fixed one.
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

    /// The strip that holds a slender box of the moved tree. Once turned, such a box fills little of its
    /// AABB, and the teeth of two combs would all seem to meet.
    #[inline(always)]
    fn strip(&self, local: Aabb) -> Option<EdgeProbe> {
        let size = local.max - local.min;
        let width = size.min_element();
        if size.max_element() <= SLENDER * width {
            return None;
        }
        let inset = Vec2::select(size.cmpeq(Vec2::splat(width)), size * 0.5, Vec2::ZERO);
        let pad = 0.5 * width * self.stretch
            + self.pad
            + kernel_error(4.0 * local.magnitude() * self.stretch);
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

    /// Boxes of the moved tree in the frame of the fixed one, padded by the reach and the rounding error.
    #[inline(always)]
    fn moved_boxes<S: Simd>(&self, simd: S, boxes: &Aabb8) -> Aabb8 {
        let [middles, halves] = boxes.middles_and_halves(simd);
        let pad =
            (middles.size() + halves.x.max(halves.y) * 2.0) * (KERNEL * self.stretch) + self.pad;
        boxes.placed(simd, &self.seen, pad)
    }

    /// Searches under `ours` along each edge of a leaf of the moved tree.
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
        let pad = from.size().max(to.size()) * (KERNEL * self.stretch) + self.pad;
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
