//! Traversal of the classic BVHs, two at once or one against an edge, with brute force at their leaves.
//!
//! It works in `f32`, in the frame of the first polygon, and only rules edges out. Exact predicates
//! decide about those that it reports.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use fearless_simd::Simd;

use super::ClassicHierarchy;
use super::hierarchy::{Hierarchy, Subtree};
use super::volumes::BoundingVolume;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::volume_error;
use crate::math::obb::Obb;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::shape::edge_tree::Leaf;
use crate::shape::view::best_edge::STOP;
use crate::shape::view::{Edge, ShapeView};

/// Evaluates `$body` with `$hierarchy` bound to the hierarchy of whichever type, or else `$none`.
macro_rules! with_hierarchy {
    ($classic:expr, $hierarchy:ident => $body:expr, $none:expr) => {
        match $classic {
            ClassicHierarchy::BruteForce => $none,
            ClassicHierarchy::Boxes($hierarchy) => $body,
            ClassicHierarchy::Circles($hierarchy) => $body,
            ClassicHierarchy::OrientedBoxes($hierarchy) => $body,
        }
    };
}

impl ClassicHierarchy {
    /// [`ShapeView::edge_pairs`] of the polygon `ours`, which keeps `self`, and any other shape.
    pub fn edge_pairs(
        &self,
        ours: &ShapeView<'_>,
        (theirs, their_method): (&ShapeView<'_>, Option<&Self>),
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(their_method) = their_method else {
            return self.pairs_with_nearby_edges(ours, theirs, reach, visit);
        };
        let mut visit = |first, second| visit(&ours.edge(first), &theirs.edge(second));
        let mut search = HierarchyPairSearch::new(ours, theirs, reach, &mut visit);
        with_hierarchy!(self, first => {
            with_hierarchy!(their_method, second => search.descend(first, second), search.all())
        }, search.all())
    }

    /// For a shape without a hierarchy: searches ours once for each of its edges near our box.
    fn pairs_with_nearby_edges(
        &self,
        ours: &ShapeView<'_>,
        theirs: &ShapeView<'_>,
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (region, mut flow) = (ours.extent(), Continue(()));
        theirs.search_near(&region, 0.0, |edge| {
            let mut visit = |index| visit(&ours.edge(index), edge);
            let mut search = HierarchyEdgeSearch::new(ours, edge, reach, &mut visit);
            flow = with_hierarchy!(self, hierarchy => search.descend(hierarchy), search.all());
            if flow.is_break() { STOP } else { 0.0 }
        });
        flow
    }
}

/// Visits each edge of a run of leaves whose box meets `bounds`.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    (leaves, run): (&[Leaf], Range<u32>),
    bounds: Aabb,
    mut visit: impl FnMut(u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for (index, leaf) in (run.start..).zip(&leaves[run.start as usize..run.end as usize]) {
        for lane in set_lanes(leaf.boxes().meeting(simd, bounds) & leaf.edges()) {
            visit(index * 8 + lane as u32)?;
        }
    }
    Continue(())
}

#[inline(always)]
fn padded(bounds: Aabb, pad: f32) -> Aabb {
    Aabb { min: bounds.min - pad, max: bounds.max + pad }
}

/// A search for the pairs of edges of two polygons that may come within a reach of each other.
struct HierarchyPairSearch<'s> {
    ours: &'s [Leaf],
    theirs: &'s [Leaf],
    /// Places their polygon in the frame of ours.
    seen: Placement,
    pad: f32,
    visit: &'s mut dyn FnMut(u32, u32) -> ControlFlow<()>,
}

impl<'s> HierarchyPairSearch<'s> {
    fn new(
        ours: &'s ShapeView<'_>,
        theirs: &'s ShapeView<'_>,
        reach: f32,
        visit: &'s mut dyn FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Self {
        let seen = theirs.frame.placement.seen_from(&ours.frame.placement);
        let (ours, theirs) = (ours.tree(), theirs.tree());
        let magnitudes = ours.bounds.magnitude() + theirs.bounds.magnitude();
        let pad = reach + volume_error(seen.position.abs().element_sum() + reach, magnitudes);
        Self { ours: ours.leaves, theirs: theirs.leaves, seen, pad, visit }
    }

    fn all(&mut self) -> ControlFlow<()> {
        self.brute_force(0..self.ours.len() as u32, 0..self.theirs.len() as u32)
    }

    fn descend(
        &mut self,
        ours: &Hierarchy<impl BoundingVolume>,
        theirs: &Hierarchy<impl BoundingVolume>,
    ) -> ControlFlow<()> {
        self.enter(ours.root(), theirs.root())
    }

    #[inline(always)]
    fn enter<A: BoundingVolume, B: BoundingVolume>(
        &mut self,
        a: Subtree<'_, A>,
        b: Subtree<'_, B>,
    ) -> ControlFlow<()> {
        if a.volume().is_clear_of(b.volume(), &self.seen, self.pad) {
            return Continue(());
        }
        self.open(a, b)
    }

    /// Opens the larger of two volumes that meet.
    fn open<A: BoundingVolume, B: BoundingVolume>(
        &mut self,
        a: Subtree<'_, A>,
        b: Subtree<'_, B>,
    ) -> ControlFlow<()> {
        match (a.children(), b.children()) {
            (Some([first, second]), theirs) if theirs.is_none() || a.size() >= b.size() => {
                self.enter(first, b)?;
                self.enter(second, b)
            }
            (_, Some([first, second])) => {
                self.enter(a, first)?;
                self.enter(a, second)
            }
            _ => self.brute_force(a.leaves(), b.leaves()),
        }
    }

    fn brute_force(&mut self, ours: Range<u32>, theirs: Range<u32>) -> ControlFlow<()> {
        vectorized!(simd => {
            for index in theirs {
                let leaf = &self.theirs[index as usize];
                for lane in set_lanes(leaf.edges()) {
                    let (from, to) = (leaf.point(lane), leaf.point(lane + 1));
                    let bounds = Aabb::spanning(self.seen.apply(from), self.seen.apply(to));
                    let visit = |edge| (self.visit)(edge, index * 8 + lane as u32);
                    scan(simd, (self.ours, ours.clone()), padded(bounds, self.pad), visit)?;
                }
            }
            Continue(())
        })
    }
}

/// A search for the edges of a polygon that may come within a reach of one edge of anything.
struct HierarchyEdgeSearch<'s> {
    leaves: &'s [Leaf],
    edge: Obb,
    bounds: Aabb,
    pad: f32,
    visit: &'s mut dyn FnMut(u32) -> ControlFlow<()>,
}

impl<'s> HierarchyEdgeSearch<'s> {
    fn new(
        polygon: &'s ShapeView<'_>,
        edge: &Edge<'_>,
        reach: f32,
        visit: &'s mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> Self {
        let [from, to] = [edge.segment.from, edge.segment.to]
            .mapped(|end| polygon.frame.local_bounds(end.at, end.error_bound));
        let (tree, bounds) = (polygon.tree(), from.union(to));
        let end_error = (from.max - from.min).max(to.max - to.min).element_sum();
        let pad =
            reach + end_error + volume_error(reach, tree.bounds.magnitude() + bounds.magnitude());
        let edge = Obb::of_segment(from.min, to.min);
        Self { leaves: tree.leaves, edge, bounds: padded(bounds, pad), pad, visit }
    }

    fn all(&mut self) -> ControlFlow<()> {
        self.brute_force(0..self.leaves.len() as u32)
    }

    fn descend(&mut self, hierarchy: &Hierarchy<impl BoundingVolume>) -> ControlFlow<()> {
        self.enter(hierarchy.root())
    }

    fn enter(&mut self, branch: Subtree<'_, impl BoundingVolume>) -> ControlFlow<()> {
        if branch.volume().is_clear_of(&self.edge, &Placement::IDENTITY, self.pad) {
            return Continue(());
        }
        match branch.children() {
            Some(children) => children.into_iter().try_for_each(|child| self.enter(child)),
            None => self.brute_force(branch.leaves()),
        }
    }

    fn brute_force(&mut self, run: Range<u32>) -> ControlFlow<()> {
        vectorized!(simd => scan(simd, (self.leaves, run), self.bounds, &mut *self.visit))
    }
}
