//! The surface of a shape whose edges are not buried, with its solid side. Contacts are built on it.
//! `union_surface.rs` serves the other shapes.

use std::ops::ControlFlow::{self, Continue};

use glam::DVec2;

use super::ShapeView;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::KERNEL;
use crate::math::exact::predicates::ImplicitPoint;
use crate::math::tolerances::concave_contacts::MAX_LOOSE_EDGES;
use crate::math::tolerances::concave_contacts::WELDS_BETWEEN_ENDS;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::edge_tree::pieces::CompoundPiece;
use crate::shape::surface::SurfaceEdge;

/// The part of an edge that only closes a gap in a compound's stored surface.
pub(super) const BRIDGE: u32 = u32::MAX;

pub(super) type VisitSurface<'v> = &'v mut dyn FnMut(&SurfaceEdge) -> ControlFlow<()>;

impl ShapeView<'_> {
    /// Visits at least the surface within a local box, for a shape that
    /// [knows its surface](ShapeView::knows_its_surface).
    pub fn surface_in(&self, local: Aabb, visit: VisitSurface<'_>) -> ControlFlow<()> {
        let may_run_on = self.may_run_on();
        let Some(stored @ Outline { pieces, .. }) = self.stored_surface() else {
            return self.storage.each_edge_in(local, &mut |index, edge| {
                let Some(is_left) = self.storage.solid_is_left(index, edge) else {
                    return self.classify(index, edge, may_run_on, visit);
                };
                let edge = self.with_solid_on_left(edge, is_left);
                visit(&self.stretch(&edge, self.radius, may_run_on))
            });
        };
        let weld = self.surface_error();
        stored.each_edge_in(local, &mut |index, edge| {
            let own = pieces.list[pieces.index_of(index)].radius;
            let radius = self.radius + self.frame.placement.child_radius(own);
            let stretch = self.stretch(&self.with_solid_on_left(edge, true), radius, may_run_on);
            match edge.part {
                BRIDGE => Continue(()),
                _ => visit(&SurfaceEdge { weld: if own == 0.0 { weld } else { 0.0 }, ..stretch }),
            }
        })
    }

    #[inline(always)]
    fn stored_surface(&self) -> Option<&Outline> {
        self.storage.compound()?.surface.as_deref()
    }

    /// False only if no edge of its surface goes straight on from another.
    #[inline]
    pub fn may_run_on(&self) -> bool {
        let winding =
            self.stored_surface().map_or_else(|| self.storage.winding(), |outline| outline.winding);
        winding.is_none_or(|winding| winding.may_run_on)
    }

    /// Whether [`ShapeView::surface_near`] need not remove buried edges on the spot.
    #[inline]
    pub fn knows_its_surface(&self) -> bool {
        match self.storage.compound() {
            Some(outline) => outline.surface.is_some(),
            None => self.storage.is_untangled() || !self.has_area(),
        }
    }

    /// Whether some of a compound's children have a radius.
    #[inline]
    pub fn has_rounded_pieces(&self) -> bool {
        self.storage.compound().is_some_and(|outline| outline.pieces.largest_radius > 0.0)
    }

    /// False only if at most one of a compound's pieces, radius included, holds a point.
    #[inline]
    pub fn pieces_may_share(&self, point: DVec2, margin: f64) -> bool {
        let list = self.storage.compound().map_or(&[][..], |outline| &outline.pieces.list);
        let (placement, at) = (&self.frame.placement, self.frame.to_scaled(point));
        let holds = |piece: &&CompoundPiece| {
            let [min, max] = [piece.bounds.min, piece.bounds.max].mapped(|it| placement.scaled(it));
            let radius = f64::from(self.radius + placement.child_radius(piece.radius));
            let reach = radius + (radius + at.abs().element_sum()) * f64::from(KERNEL) + margin;
            (min - at).max(at - max).max(DVec2::ZERO).length_squared() <= reach * reach
        };
        list.len() > MAX_LOOSE_EDGES || list.iter().filter(holds).count() > 1
    }

    /// Whether it may have edges of no width that are not points.
    #[inline]
    pub fn has_thin_edges(&self) -> bool {
        self.storage.has_thin_edges()
    }

    /// Whether it is known to be one ring that never touches itself.
    #[inline]
    pub fn is_simple_ring(&self) -> bool {
        self.storage.winding().is_some_and(|winding| winding.is_simple_ring)
    }

    /// How far a compound's stored surface may be from its true one.
    #[inline]
    pub fn surface_error(&self) -> f64 {
        let stored = self.storage.compound().filter(|outline| outline.surface.is_some());
        stored.map_or(0.0, |outline| WELDS_BETWEEN_ENDS * self.weld_within(outline.tree().bounds))
    }

    #[inline(always)]
    pub(super) fn stretch(&self, edge: &LocalEdge, radius: f32, may_run_on: bool) -> SurfaceEdge {
        let (from, to) = (self.frame.vertex(edge.from), self.frame.vertex(edge.to));
        SurfaceEdge {
            ends: [from.at, to.at],
            local: [edge.from, edge.to],
            error_bound: 2.0 * (from.error_bound + to.error_bound),
            weld: 0.0,
            part: edge.part,
            radius,
            thin: edge.thin,
            may_run_on,
            is_own: true,
        }
    }

    /// `is_left` is the solid's side in the shape's own coordinates, which a mirror swaps.
    #[inline(always)]
    pub(super) fn with_solid_on_left(&self, edge: &LocalEdge, is_left: bool) -> LocalEdge {
        let turns_back = usize::from(is_left == self.frame.placement.is_mirrored());
        let ends = [edge.from, edge.to];
        LocalEdge { from: ends[turns_back], to: ends[1 - turns_back], ..*edge }
    }

    /// Finds the solid side of an edge that no other crosses, by an exact point-in-polygon test.
    #[inline(never)]
    fn classify(
        &self,
        index: u32,
        edge: &LocalEdge,
        may_run_on: bool,
        visit: VisitSurface<'_>,
    ) -> ControlFlow<()> {
        let stretch = &self.stretch(edge, self.radius, may_run_on);
        let segment = self.place_edge(index, edge).segment;
        if segment.is_point() {
            return if self.core_holds(segment.from.at) { Continue(()) } else { visit(stretch) };
        }
        let solid = self.solid_beside(ImplicitPoint::Vertex(&segment.from), &segment);
        match (edge.thin, solid.left, solid.right) {
            (true, false, false) | (false, true, false) => visit(stretch),
            (false, false, true) => visit(&stretch.reversed()),
            _ => Continue(()),
        }
    }
}
