//! The surface of any shape near a region, with its solid side. Contacts are built on it.

use std::ops::ControlFlow::{self, Continue};

use glam::{DVec2, Vec2, Vec4};

use super::ShapeView;
use crate::math::tolerances::concave_contacts::MAX_LOOSE_EDGES;
use crate::shape::edge_tree::pieces::CompoundPiece;

use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::{KERNEL, TURNED_F32};

use crate::math::exact::predicates::ImplicitPoint;
use crate::math::pose::Placement;
use crate::math::tolerances::concave_contacts::{MAX_MEASURED_LEAVES, WELD, WELDS_BETWEEN_ENDS};

use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::surface::SurfaceEdge;
use crate::shape::surface::buried::LooseEdges;

/// The part of an edge that only closes a gap in a compound's stored surface.
pub(super) const BRIDGE: u32 = u32::MAX;

type VisitSurface<'v> = &'v mut dyn FnMut(&SurfaceEdge) -> ControlFlow<()>;

impl ShapeView<'_> {
    /// Visits at least the surface of the core within `region`, and perhaps some that is cut off at its
    /// border. The edges of a compound's rounded pieces come whole, buried or not.
    ///
    /// Breaks if `visit` does, or if there are too many edges to remove the buried ones among.
    pub fn surface_near(&self, region: AabbF64, visit: VisitSurface<'_>) -> ControlFlow<()> {
        let local = self.frame.local_box(region);
        if !self.knows_its_surface() {
            return self.surface_of_union(region, local, visit);
        }
        self.surface_in(local, visit)
    }

    /// The same within a local box, for a shape that [knows its surface](ShapeView::knows_its_surface).
    pub fn surface_in(&self, local: Aabb, visit: VisitSurface<'_>) -> ControlFlow<()> {
        let may_run_on = self.may_run_on();
        let Some(stored @ Outline { pieces, .. }) = self.stored_surface() else {
            return self.storage.each_edge_in(local, &mut |index, edge| match self
                .storage
                .solid_is_left(index, edge)
            {
                Some(is_left) => visit(&self.stretch(
                    &self.with_solid_on_left(edge, is_left),
                    self.radius,
                    may_run_on,
                )),
                None => self.classify(index, edge, may_run_on, visit),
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

    /// A box that is sure to hold the core: the least one, if the shape is small.
    /// A turned local box is up to twice as large.
    #[inline]
    pub fn tight_core_extent(&self) -> AabbF64 {
        let (loose, leaves) = (self.core_extent(), self.storage.tree().leaves);
        let Placement { x_axis, y_axis, scale, .. } = self.frame.placement;
        let is_turned = x_axis.x != 0.0 && x_axis.y != 0.0;
        let Some(last) = leaves.last().filter(|_| is_turned && leaves.len() <= MAX_MEASURED_LEAVES)
        else {
            return loose;
        };
        let turn = |x: f32, y: f32| x_axis * (x * scale.x) + y_axis * (y * scale.y);
        let end = turn(last.x[8], last.y[8]);
        let (mut low, mut high) =
            ([Vec4::splat(end.x), Vec4::splat(end.y)], [Vec4::splat(end.x), Vec4::splat(end.y)]);
        for leaf in leaves {
            for first in [0, 4] {
                let (x, y) = (
                    Vec4::from_slice(&leaf.x[first..]) * scale.x,
                    Vec4::from_slice(&leaf.y[first..]) * scale.y,
                );
                for axis in 0..2 {
                    let turned = x * x_axis[axis] + y * y_axis[axis];
                    (low[axis], high[axis]) = (low[axis].min(turned), high[axis].max(turned));
                }
            }
        }
        let turned = AabbF64 {
            min: Vec2::new(low[0].min_element(), low[1].min_element()).as_dvec2(),
            max: Vec2::new(high[0].max_element(), high[1].max_element()).as_dvec2(),
        };
        let offset = self.frame.vertex(Vec2::ZERO);
        let error_bound =
            turned.magnitude() * TURNED_F32 + offset.error_bound + f64::from(f32::MIN_POSITIVE);
        AabbF64 { min: turned.min + offset.at, max: turned.max + offset.at }
            .grown(error_bound)
            .intersection(loose)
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
    fn stretch(&self, edge: &LocalEdge, radius: f32, may_run_on: bool) -> SurfaceEdge {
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
    fn with_solid_on_left(&self, edge: &LocalEdge, is_left: bool) -> LocalEdge {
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

    /// [`ShapeView::surface_near`] for a large compound, or a polygon that crosses itself.
    #[inline(never)]
    fn surface_of_union(
        &self,
        region: AabbF64,
        local: Aabb,
        visit: VisitSurface<'_>,
    ) -> ControlFlow<()> {
        let compound = self.storage.compound();
        if let Some(outline) = compound.filter(|_| self.has_rounded_pieces()) {
            outline.each_edge_in(
                local,
                &mut |index, edge| match outline.pieces.rounded_side(index) {
                    Some(is_left) => {
                        let edge = self.with_solid_on_left(edge, is_left);
                        visit(&self.stretch(&edge, self.radius_of(index), true))
                    }
                    None => Continue(()),
                },
            )?;
        }
        self.resolve_within(region, local, visit)
    }

    /// Removes the buried stretches from the edges in a region, but for those of rounded pieces.
    #[inline(never)]
    pub(super) fn resolve_within(
        &self,
        region: AabbF64,
        local: Aabb,
        visit: VisitSurface<'_>,
    ) -> ControlFlow<()> {
        let (mut loose, bounds) = (LooseEdges::default(), self.storage.bounds());
        let weld = self
            .weld_within(Aabb { min: local.min.max(bounds.min), max: local.max.min(bounds.max) });
        let pieces = self.storage.compound().map(|outline| &outline.pieces);
        self.storage.each_edge_in(local, &mut |index, edge| {
            let stretch = self.stretch(edge, self.radius_of(index), true);
            let is_rounded = pieces.is_some_and(|pieces| pieces.rounded_side(index).is_some());
            let is_near = stretch.may_be_within(2.0 * WELDS_BETWEEN_ENDS * weld, &region);
            if is_rounded || !is_near { Continue(()) } else { loose.push(&stretch) }
        })?;
        // Rounded pieces have cut no edge, so their cores must not bury any either.
        let holds = |point: DVec2| match self.has_rounded_pieces() {
            true => self.sharp_pieces_hold(point),
            false => self.core_holds(point),
        };
        loose.resolve(region, weld, &holds, visit)
    }

    /// Whether a point is in one of a compound's pieces whose edges are resolved, by the even-odd rule.
    fn sharp_pieces_hold(&self, point: DVec2) -> bool {
        let Some(outline) = self.storage.compound() else { return false };
        let (start, local) = (self.frame.local_bounds(point, 0.0), self.frame.to_local(point));
        let crosses = |index: u32| {
            let edge = self.storage.tree_edge(index);
            let counts = !edge.thin && outline.pieces.rounded_side(index).is_none();
            u8::from(counts && ray_crosses_edge(local, (edge.from, edge.to)))
        };
        outline.union_parity(start, crosses) != 0
    }

    /// The width of the gaps that are closed among the edges in a local box.
    pub(super) fn weld_within(&self, local: Aabb) -> f64 {
        let scaled =
            [local.min, local.max].mapped(|corner| self.frame.placement.scaled(corner).abs());
        scaled[0].max(scaled[1]).max_element() * WELD
    }
}
