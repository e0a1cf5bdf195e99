//! Finds every edge that may touch a region, a point, an edge or another shape, with no regard to which
//! is nearest.
//!
//! Stored edges are culled by the SIMD queries of `edge_tree/`. Where there is no such query, or no
//! tree, the best-first search does the job with a fixed limit.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::DVec2;

use super::best_edge::STOP;
use super::{Edge, ShapeView};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{Segment, SegmentIntersection};
use crate::math::local_map::LocalMap;
use crate::shape::edge_tree::edge_pairs::EdgePairSearch;
use crate::shape::edge_tree::edges_in_region::EdgeProbe;
use crate::shape::edge_tree::outline::LocalEdge;

type VisitEdges<'v> = &'v mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>;

impl ShapeView<'_> {
    /// Visits at least the edges that reach `region`. It may stop once `visit` returns false.
    #[inline]
    pub fn edges_near<'f>(&'f self, region: &AabbF64, mut visit: impl FnMut(&Edge<'f>) -> bool) {
        let local = self.local_region(*region);
        if !self
            .storage
            .list_edges_near(local, |index, edge| _ = visit(&self.place_edge(index, edge)))
        {
            self.search_near(region, 0.0, |edge| if visit(edge) { 0.0 } else { STOP });
        }
    }

    /// Visits exactly the edges whose cores hold `point`.
    pub fn edges_at<'f>(&'f self, point: &Vertex<'_>, mut visit: impl FnMut(&Edge<'f>)) {
        self.each_edge_at(point, &mut visit);
    }

    fn each_edge_at<'f>(&'f self, point: &Vertex<'_>, visit: &mut dyn FnMut(&Edge<'f>)) {
        self.search_near(&AabbF64::around(point), 0.0, |edge| {
            if edge.segment.holds(point) {
                visit(edge);
            }
            0.0
        });
    }

    /// Visits exactly the other edges that share a point with `edge`, until a visit fails. In each
    /// intersection, `edge` is the first segment.
    pub fn edges_meeting<'f, E>(
        &'f self,
        edge: &Edge<'_>,
        visit: &mut dyn FnMut(&Edge<'f>, SegmentIntersection) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Segment { from, to }, mut outcome) = (&edge.segment, Ok(()));
        let mut goes_on = |other: &Edge<'f>| {
            let meeting = edge.segment.meet(&other.segment);
            if other.id != edge.id && meeting != SegmentIntersection::Apart {
                outcome = visit(other, meeting);
            }
            outcome.is_ok()
        };
        if self.derives_edges() {
            let region = AabbF64::around(from).union(AabbF64::around(to));
            self.search_near(&region, 0.0, |other| if goes_on(other) { 0.0 } else { STOP });
        } else {
            let pad = kernel_error(from.local.abs().max(to.local.abs()).element_sum());
            let _ =
                self.tree().search(&EdgeProbe::along(from.local, to.local, pad), &mut |index| {
                    if index.is_none_or(|index| goes_on(&self.edge(index))) {
                        Continue(())
                    } else {
                        Break(())
                    }
                });
        }
        outcome
    }

    /// Visits every pair of our edge and theirs that are within `reach`, and some that are not.
    /// A search of two trees breaks off if it uses up its `budget` of steps.
    #[inline]
    pub fn edge_pairs(
        &self,
        other: &ShapeView<'_>,
        reach: f32,
        budget: &mut usize,
        mut visit: impl FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.derives_edges() && !other.derives_edges() {
            let (ours, theirs) =
                ((self.tree(), &self.frame.placement), (other.tree(), &other.frame.placement));
            // The taller tree keeps its boxes as they are; turning loosens the other's.
            let swapped = theirs.0.branches.height > ours.0.branches.height;
            let (fixed, moved) = if swapped { (theirs, ours) } else { (ours, theirs) };
            let searched =
                EdgePairSearch::run(fixed, moved, reach, budget, &mut |first, second| {
                    let (our_edge, their_edge) =
                        if swapped { (second, first) } else { (first, second) };
                    visit(&self.edge(our_edge), &other.edge(their_edge))
                });
            if let Some(flow) = searched {
                return flow;
            }
        }
        if self.derives_edges() != other.derives_edges() {
            let swapped = other.derives_edges();
            let (map, stored) = if swapped { (other, self) } else { (self, other) };
            let visit: VisitEdges<'_> =
                &mut |ours, theirs| if swapped { visit(theirs, ours) } else { visit(ours, theirs) };
            if let Some(flow) = map.pairs_with_tree(stored, reach, visit) {
                return flow;
            }
        }
        let range = f64::from(reach);
        let go_on = |ours: &Edge<'_>, theirs: &Edge<'_>| {
            if visit(ours, theirs).is_break() { STOP } else { range }
        };
        flow(self.search_pairs_near(other, (DVec2::ZERO, range), AabbF64::gap, range, go_on))
    }

    /// [`ShapeView::edge_pairs`] by a search of the other's tree along each of this map's edges. None, without
    /// any visit, if there are many cells near it, or the scales are too extreme for `f32`.
    #[inline(never)]
    fn pairs_with_tree(
        &self,
        other: &ShapeView<'_>,
        reach: f32,
        visit: VisitEdges<'_>,
    ) -> Option<ControlFlow<()>> {
        let (ours, theirs) = (&self.frame.placement, &other.frame.placement);
        let region = self.frame.local_box(other.core_extent().grown(f64::from(reach.next_up())));
        let magnitude = self.storage.bounds().magnitude();
        let LocalMap { seen, stretch, world_stretch, .. } =
            LocalMap::new(ours, magnitude, reach, theirs)?;
        let offset = (ours.position - theirs.position).abs().element_sum();
        let visit = &mut |index, edge: &LocalEdge| {
            let size = edge.from.abs().max(edge.to.abs()).element_sum() * stretch;
            let pad = reach * world_stretch + kernel_error((offset + reach) * world_stretch + size);
            let probe = EdgeProbe::along(seen.apply(edge.from), seen.apply(edge.to), pad);
            other.tree().search(&probe, &mut |found| {
                found.map_or(Continue(()), |found| {
                    visit(&self.place_edge(index, edge), &other.edge(found))
                })
            })
        };
        self.storage.has_few_cells_in(region).then(|| self.storage.each_edge_in(region, visit))
    }

    /// Visits a vertex of every connected chain of edges that may lie wholly within `other`.
    #[inline]
    pub fn chain_starts(
        &self,
        other: &ShapeView<'_>,
        mut visit: impl FnMut(&Vertex<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tree = self.tree();
        let mut visit_start = |edge| visit(&self.frame.vertex(tree.edge_ends(edge).0));
        if self.storage.is_one_chain() {
            visit_start(0)
        } else if self.derives_edges() {
            let region = self.frame.local_box(other.extent());
            self.storage.each_edge_in(region, &mut |_, edge| {
                // A chain that bounds any area has an edge that is not level.
                let counts = (edge.thin || edge.from.y != edge.to.y)
                    && region.contains(Aabb::spanning(edge.from, edge.to));
                if counts { visit(&self.frame.vertex(edge.from)) } else { Continue(()) }
            })
        } else {
            let region = EdgeProbe::of_box(self.frame.local_box(other.extent()));
            tree.search(&region, &mut |edge| {
                edge.filter(|&edge| tree.starts_chain(edge)).map_or(Continue(()), &mut visit_start)
            })
        }
    }
}

/// Whether a search that ended with this limit was stopped.
fn flow(limit: f64) -> ControlFlow<()> {
    if limit == STOP { Break(()) } else { Continue(()) }
}
