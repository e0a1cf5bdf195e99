//! The surface of a shape whose edges may be buried: a large compound, or a polygon that crosses itself.
//! It is worked out on the spot, near one region, by `surface/buried.rs`.

use std::ops::ControlFlow::{self, Continue};

use glam::DVec2;

use super::ShapeView;
use super::surface::VisitSurface;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::measure::ray_crosses_edge;
use crate::math::tolerances::concave_contacts::{WELD, WELDS_BETWEEN_ENDS};
use crate::shape::surface::buried::LooseEdges;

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

    /// [`ShapeView::surface_near`] for a large compound, or a polygon that crosses itself.
    #[inline(never)]
    pub(super) fn surface_of_union(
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
