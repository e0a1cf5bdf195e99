//! What the contacts of resting shapes need to know of a surface, without the cost of a view.

use std::ops::Deref;

use fearless_simd::Simd;
use glam::Vec2;

use super::sizes::SurfaceSizes;
use crate::convex::Convex;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::input::MAX_MAGNITUDE;
use crate::math::relation::Relation;
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::face_table::StoredFaces;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::edge_tree::pieces::CompoundPiece;
use crate::shape::edge_tree::winding::Winding;
use crate::shape::placed::Placed;
use crate::shape::shape::Core;

/// Room for what a shape does not store.
#[derive(Default)]
pub(crate) struct SummaryRoom {
    sizes: Option<SurfaceSizes>,
    leaf: Option<Leaf>,
}

pub(crate) struct SurfaceSummary<'g> {
    sizes: &'g SurfaceSizes,
    outline: Option<&'g Outline>,
    /// The edges of a point, a segment or a box.
    primitive: Option<&'g Leaf>,
}

impl Deref for SurfaceSummary<'_> {
    type Target = SurfaceSizes;

    #[inline(always)]
    fn deref(&self) -> &SurfaceSizes {
        self.sizes
    }
}

impl<'g> SurfaceSummary<'g> {
    #[inline(always)]
    pub fn of(shape: &Placed<'g>, room: &'g mut SummaryRoom) -> Self {
        let (convex, bounds) = match shape.core {
            Core::Geometry(geometry) => {
                let mut sizes = geometry.surface_sizes();
                if shape.placement.is_scaled() | (shape.radius != 0.0) {
                    sizes = room.sizes.insert(sizes.measured(shape.radius, &shape.placement));
                }
                let outline = geometry
                    .content()
                    .outline()
                    .map(|whole| whole.surface.as_deref().unwrap_or(whole));
                return Self { sizes, outline, primitive: None };
            }
            Core::Point(point) => (Some(Convex::Point(point)), Aabb::at(point)),
            Core::Segment(from, to) => (Some(Convex::Segment(from, to)), Aabb::spanning(from, to)),
            Core::Box(min, max) => (Some(Convex::Box(Aabb { min, max })), Aabb { min, max }),
            core @ Core::Scaled(..) => (None, core.bounds()),
        };
        let sizes = SurfaceSizes {
            plain_lanes: convex.map_or(0, |convex| (1 << convex.corner_count()) - 1),
            has_thin_edges: matches!(convex, Some(Convex::Segment(..))),
            ..SurfaceSizes::of_bounds(bounds)
        };
        Self {
            sizes: room.sizes.insert(sizes.measured(shape.radius, &shape.placement)),
            outline: None,
            primitive: convex.map(|convex| &*room.leaf.insert(Leaf::of_primitive(convex))),
        }
    }

    #[inline(always)]
    pub fn leaves(&self) -> &'g [Leaf] {
        match self.outline {
            Some(outline) => outline.tree().leaves,
            None => self.primitive.map_or(&[], std::slice::from_ref),
        }
    }

    /// The edges of plain rings, measured without a scale. It may be empty.
    #[inline(always)]
    pub fn face_table(&self) -> &'g [StoredFaces] {
        self.outline.map_or(&[], |outline| &outline.face_table)
    }

    /// The outline whose even-odd fill is the core, to within any welds. Rounded children may overlap, so they have none.
    #[inline(always)]
    pub fn even_odd_outline(&self) -> Option<&'g Outline> {
        self.outline.filter(|outline| {
            if self.is_welded { self.child_radius == 0.0 } else { outline.pieces.list.is_empty() }
        })
    }

    /// The outline of a polygon whose edges all have the solid on one side.
    #[inline(always)]
    pub fn wound_outline(&self) -> Option<(&'g Outline, Winding)> {
        let outline = self.outline.filter(|it| {
            it.untangled && it.has_area && it.pieces.list.is_empty() && !self.is_welded
        })?;
        Some((outline, outline.winding?))
    }

    /// True only if no point of the shape's core is in a local box. It is quick where that is clear.
    #[inline(always)]
    pub fn is_clear_of<S: Simd>(&self, simd: S, shape: &Placed<'_>, region: Aabb) -> bool {
        if let Some(seen) = shape.tiles() {
            // From an untangled map, gathering no edges takes no longer than this test.
            return !seen.map.is_untangled()
                && seen.map.is_surely_empty(seen.map.cells_near(region));
        }
        let Some(outline) = self.even_odd_outline() else { return false };
        let (centre, reach) = (region.centre(), (region.max - region.min).length() * 0.5);
        let error_bound = kernel_error(centre.abs().element_sum() + reach);
        reach < MAX_MAGNITUDE
            && error_bound < MAX_MAGNITUDE
            && outline.tree().relate_disc(simd, outline.has_area, centre, reach, error_bound)
                == Some(Relation::Apart)
    }

    /// Where an edge of plain rings starts, and the caller's number for it.
    #[inline(always)]
    pub fn edge(&self, lane: usize, is_reversed: bool) -> (Vec2, u32) {
        let (leaf, number) = (&self.leaves()[lane / 8], lane as u32);
        let part = match self.outline {
            Some(outline) => outline.part(number),
            None => number * u32::from(!self.has_thin_edges),
        };
        (leaf.point(lane % 8 + usize::from(is_reversed)), part)
    }

    /// The pieces that the edges of a stored surface belong to.
    #[inline(always)]
    pub fn pieces(&self) -> &'g [CompoundPiece] {
        self.outline.map_or(&[], |outline| &outline.pieces.list)
    }
}
