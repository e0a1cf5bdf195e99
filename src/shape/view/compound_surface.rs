//! Works out the surface of a small compound once, when it is made.

use std::ops::ControlFlow::Continue;

use super::ShapeView;
use super::surface::BRIDGE;
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::tolerances::concave_contacts::{
    LEAST_EDGE_IN_WELDS, MAX_LOOSE_EDGES, WELDS_BETWEEN_ENDS,
};
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::edge_tree::pieces::CompoundPiece;
use crate::shape::edge_tree::winding::Winding;

impl Outline {
    /// The surface of a compound's unrounded pieces, and then its rounded pieces whole, with the solid on
    /// the left of each edge. The result's own pieces give the radii.
    ///
    /// None if it has too many edges, or any too short to survive; contacts then resolve them on the spot.
    pub(in crate::shape) fn resolved_surface(&self) -> Result<Option<Self>> {
        let (view, bounds) = (ShapeView::of_outline(self), self.tree().bounds);
        let weld = view.weld_within(bounds);
        let survives = |(_, edge): (u32, LocalEdge)| {
            edge.from == edge.to
                || edge.from.as_dvec2().distance(edge.to.as_dvec2()) > LEAST_EDGE_IN_WELDS * weld
        };
        let is_oriented =
            |piece: &CompoundPiece| piece.radius == 0.0 || piece.solid_is_left.is_some();
        if self.local_edges().nth(MAX_LOOSE_EDGES).is_some()
            || !self.pieces.list.iter().all(is_oriented)
            || !self.local_edges().all(survives)
        {
            return Ok(None);
        }
        let (mut stretches, mut outcome) = (Vec::new(), Ok(()));
        let flow = view.resolve_within(view.extent(), bounds, &mut |edge| {
            let [from, to] = edge.ends.mapped(|end| end.as_vec2());
            if outcome.is_ok() {
                outcome =
                    stretches.try_push(LocalEdge { from, to, part: edge.part, thin: edge.thin });
            }
            Continue(())
        });
        outcome?;
        match closed_rings(stretches, WELDS_BETWEEN_ENDS * weld)? {
            Some(edges) if flow.is_continue() => {
                self.with_rounded_pieces(edges, WELDS_BETWEEN_ENDS * weld).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// An outline of `edges`, followed by those of this compound's rounded pieces.
    fn with_rounded_pieces(&self, mut edges: Vec<LocalEdge>, weld: f64) -> Result<Self> {
        let mut pieces = Vec::new();
        if let Some(&any) = self.pieces.list.first().filter(|_| !edges.is_empty()) {
            let (edge_count, bounds) = (edges.len() as u32, self.tree().bounds);
            pieces.try_push(CompoundPiece { edge_count, radius: 0.0, bounds, ..any })?;
        }
        let mut own_edges = self.local_edges();
        for &piece in &self.pieces.list {
            let (first, is_rounded) = (edges.len(), piece.radius > 0.0);
            let mut of_piece = own_edges.by_ref().take(piece.edge_count as usize);
            if !is_rounded {
                of_piece.for_each(drop);
                continue;
            }
            pieces.try_push(piece)?;
            of_piece.try_for_each(|(_, edge)| edges.try_push(edge))?;
            if piece.solid_is_left == Some(false) {
                // Their order is reversed too, so that each edge still starts where the one before it ends.
                edges[first..].reverse();
                edges[first..].iter_mut().for_each(|edge| *edge = edge.reversed());
            }
        }
        let mut surface = Self::new(&edges)?;
        let may_run_on = may_run_on(&edges, weld);
        surface.winding = Some(Winding::of_chains(true, may_run_on));
        if !may_run_on && has_only_separate_rings(&edges, weld) {
            surface.mark_as_plain();
        }
        surface.set_pieces(pieces);
        surface.measure_faces(self.tree().bounds)?;
        Ok(surface)
    }
}

/// False only if no edge starts within `weld` of the end of another, and runs roughly the same way.
fn may_run_on(edges: &[LocalEdge], weld: f64) -> bool {
    let way = |edge: &LocalEdge| (edge.to.as_dvec2() - edge.from.as_dvec2()).normalize_or_zero();
    let follows = |first: &LocalEdge, second: &LocalEdge| {
        f64::from((second.from - first.to).abs().max_element()) <= weld
            && way(first).dot(way(second)) > 0.5
    };
    // A thin edge has a face in each direction.
    let is_line = |edge: &LocalEdge| edge.thin && edge.from != edge.to;
    edges.iter().any(|first| is_line(first) || edges.iter().any(|second| follows(first, second)))
}

/// Whether each edge is a lone point or part of a ring without bridges, and no other starts where it does.
fn has_only_separate_rings(edges: &[LocalEdge], weld: f64) -> bool {
    edges.iter().all(|edge| {
        let is_near =
            |other: &&LocalEdge| f64::from((other.from - edge.from).abs().max_element()) <= weld;
        edge.part != BRIDGE
            && edge.thin == (edge.from == edge.to)
            && edges.iter().filter(is_near).count() == 1
    })
}

/// Puts boundary edges in rings, with a [`BRIDGE`] across each gap between two ends. None if a gap is wider
/// than `weld` on either axis.
fn closed_rings(mut loose: Vec<LocalEdge>, weld: f64) -> Result<Option<Vec<LocalEdge>>> {
    let (mut edges, mut first) = (Vec::new(), 0);
    for done in 0..loose.len() {
        let edge = loose[done];
        edges.try_push(edge)?;
        let gap = |at: usize| (loose[at].from - edge.to).abs().max_element();
        let later = (done + 1..loose.len()).filter(|&at| !loose[at].thin && !edge.thin);
        let next = later.fold(first, |best, at| if gap(at) < gap(best) { at } else { best });
        if !edge.thin && gap(next) > 0.0 {
            if f64::from(gap(next)) > weld {
                return Ok(None);
            }
            let (from, to) = (edge.to, loose[next].from);
            edges.try_push(LocalEdge { from, to, part: BRIDGE, thin: false })?;
        }
        if next == first {
            first = done + 1;
        } else {
            loose.swap(done + 1, next);
        }
    }
    Ok(Some(edges))
}
