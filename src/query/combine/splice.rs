//! The overlay of a small second operand with a large first one whose rings are sound already.
//!
//! Only the edges in a window round the second operand are noded and swept. The stretches between them
//! join the new rings as they are. A long edge that is bent at a rounded crossing moves outside the window
//! too. In the rare case that it passes over a corner there, the work is done again in a wider window.

use std::cmp::Ordering::{self, Equal};

use glam::{IVec2, Vec2};

use super::edge::WoundEdge;
use super::noding::node;
use super::overlay::trace;
use super::sweep::{Boundary, FillRule, SweepWindow, sweep};
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::predicates::side_of;
use crate::math::tolerances::combine::MAX_WINDOWS;
use crate::shape::{Geometry, LaneRings, RingList};

pub(super) struct Spliced {
    pub result: Geometry,
    /// It holds all that differs from the first operand, if the rule keeps what is outside the second.
    pub changed: Aabb,
    /// The second operand's edges after noding, in their order.
    pub cut: Vec<WoundEdge>,
}

/// As `overlay`, for a rule that asks only whether the first winding number is odd. None if no window
/// that it tries is wide enough.
pub(super) fn splice(
    first: &LaneRings<'_>,
    second: &[WoundEdge],
    fills: FillRule<'_>,
    toward: Ordering,
) -> Result<Option<Spliced>> {
    let bounds_of =
        |edges: &[WoundEdge]| edges.iter().fold(Aabb::EMPTY, |all, edge| all.union(edge.bounds()));
    if second.is_empty() {
        let list = if fills(IVec2::X) { first.to_list()? } else { RingList::default() };
        return Ok(Some(Spliced {
            result: list.into_geometry()?,
            changed: Aabb::EMPTY,
            cut: Vec::new(),
        }));
    }
    let mut bounds = bounds_of(second);
    for _ in 0..MAX_WINDOWS {
        let pad = kernel_error(2.0 * bounds.magnitude());
        bounds = Aabb { min: bounds.min - pad, max: bounds.max + pad };
        let (lanes, is_odd) = first.lanes_in(bounds)?;
        let (window, mut edges) = (SweepWindow { bounds, winding: is_odd.into() }, Vec::new());
        edges.try_reserve_exact(lanes.len() + second.len())?;
        edges.extend(lanes.iter().zip(0..).map(|(&lane, source)| {
            let (from, to) = first.edge_ends(lane);
            WoundEdge { is_settled: true, source, ..WoundEdge::new(from, to) }
        }));
        edges.extend_from_slice(second);
        let local = LocalOverlay { first, lanes: &lanes, window };
        if node(&mut edges, toward)?
            && edges.iter().all(|edge| local.is_harmless(edge))
            && let Some(boundary) = sweep(&edges, fills, window)?
        {
            let bent = edges.iter().filter(|edge| !edge.is_second && local.is_bent(edge));
            let changed = bent.fold(bounds, |all, edge| all.union(edge.bounds()));
            edges.retain(|edge| edge.is_second);
            return Ok(Some(Spliced {
                result: local.join(&boundary, fills(IVec2::X))?,
                changed,
                cut: edges,
            }));
        }
        bounds = bounds.union(bounds_of(&edges));
    }
    Ok(None)
}

struct LocalOverlay<'l> {
    first: &'l LaneRings<'l>,
    /// The lanes of the first operand's edges in the window, in order. An edge's source is an index of this.
    lanes: &'l [u32],
    window: SweepWindow,
}

impl LocalOverlay<'_> {
    /// Whether a part of one of the first operand's edges has left that edge's line.
    fn is_bent(&self, edge: &WoundEdge) -> bool {
        let (from, to) = self.first.edge_ends(self.lanes[edge.source as usize]);
        [edge.from, edge.to]
            .into_iter()
            .any(|end| end != from && end != to && side_of(from, to, end) != Equal)
    }

    /// Whether a noded edge leaves all that is outside the window as it was.
    fn is_harmless(&self, edge: &WoundEdge) -> bool {
        let inside = [edge.from, edge.to].mapped(|end| self.window.holds(end));
        if inside == [true; 2] || edge.is_second {
            return inside == [true; 2];
        }
        let (from, to) = self.first.edge_ends(self.lanes[edge.source as usize]);
        match (edge.from == from, edge.to == to) {
            (true, true) => true,
            (true, false) => inside[1] && !self.passes_a_corner(from, to, edge.to),
            (false, true) => inside[0] && !self.passes_a_corner(to, from, edge.from),
            (false, false) => false,
        }
    }

    /// Whether an edge from `pivot` meets a corner outside the window, as its end swings from `old` to `new`.
    fn passes_a_corner(&self, pivot: Vec2, old: Vec2, new: Vec2) -> bool {
        if side_of(pivot, old, new) == Equal {
            return false;
        }
        let is_passed = |corner: Vec2| {
            let [pivot_at, new_at, at] = [pivot, new, corner].mapped(|point| point.as_dvec2());
            !self.window.holds(corner)
                && (at - pivot_at).dot(new_at - at) > 0.0
                && side_of(pivot, old, corner) != side_of(pivot, new, corner)
        };
        let (outline, mut passes) = (self.first.outline(), false);
        outline.edges_along(pivot, new, &mut |lane| {
            let (from, to) = outline.tree().edge_ends(lane);
            passes |= is_passed(from) || is_passed(to);
        });
        passes
    }

    /// The polygon of the boundary, with what is outside the window if `keeps_outside`.
    fn join(&self, boundary: &Boundary, keeps_outside: bool) -> Result<Geometry> {
        let Self { first, lanes, window } = self;
        let mut list = if keeps_outside { first.start_edit() } else { RingList::default() };
        list.pool.try_reserve_exact(boundary.edges.len())?;
        // For each of the lanes, the boundary edge by which it enters the window.
        let mut entries = Vec::try_collect(lanes.iter().map(|_| None))?;
        for (edge, index) in boundary.edges.iter().zip(0..) {
            if !window.holds(edge.from) {
                entries[edge.source as usize] = Some(index);
            }
        }
        // A ring that leaves the window follows its old lanes until one of them comes back.
        trace(boundary, &mut list, &mut |edge, list| {
            let (source, lane) = (edge.source as usize, lanes[edge.source as usize]);
            let ring = first.ring(first.ring_of(lane));
            if let Some(&next) = lanes.get(source + 1).filter(|&&next| next < ring.end) {
                return list.push_span(lane + 1..next + 1).map(|()| entries[source + 1]);
            }
            let next = lanes.partition_point(|&lane| lane < ring.start);
            list.push_span(lane + 1..ring.end)?;
            list.push_span(ring.start..lanes[next] + 1).map(|()| entries[next])
        })?;
        if !keeps_outside {
            return list.into_geometry();
        }
        let mut replaced = Vec::try_collect(lanes.iter().map(|&lane| first.ring_of(lane)))?;
        replaced.dedup();
        first.finish_edit(list, &replaced)
    }
}
