//! What the contacts of resting shapes need to know of a surface, without the cost of a view.

use fearless_simd::Simd;
use glam::Vec2;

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
use crate::shape::geometry::Content;
use crate::shape::placed::Placed;
use crate::shape::shape::Core;

pub(crate) struct SurfaceSummary<'g> {
    /// The local box of the core.
    pub bounds: Aabb,
    /// See [`Outline::plain_lanes`]. A segment counts as a ring that goes out and back.
    pub plain_lanes: u64,
    pub leaves: &'g [Leaf],
    /// The same edges, measured. Empty if they are not, or if the shape is scaled or mirrored.
    pub face_table: &'g [StoredFaces],
    /// The solid side of the `plain_lanes`, in the shape's own coordinates.
    pub solid_is_left: bool,
    pub has_thin_edges: bool,
    /// Whether it is a compound's stored surface, which is only as exact as its welds.
    pub is_welded: bool,
    /// The largest radius among a compound's children, before any scale.
    pub child_radius: f32,
    outline: Option<&'g Outline>,
}

impl<'g> SurfaceSummary<'g> {
    /// A point, a segment or a box keeps its edges in `spare`.
    #[inline(always)]
    pub fn of(shape: &Placed<'g>, spare: &'g mut Option<Leaf>) -> Self {
        if let Some(Content::Outline(whole)) = shape.core.content() {
            let outline = whole.surface.as_deref().unwrap_or(whole);
            return Self {
                bounds: whole.tree().bounds,
                plain_lanes: outline.plain_lanes,
                leaves: outline.tree().leaves,
                face_table: if shape.placement.is_scaled() | shape.placement.is_mirrored() {
                    &[]
                } else {
                    &outline.face_table
                },
                solid_is_left: outline.winding.is_some_and(|winding| winding.solid_is_left),
                has_thin_edges: outline.has_thin_edges,
                is_welded: whole.surface.is_some(),
                child_radius: whole.pieces.largest_radius,
                outline: Some(outline),
            };
        }
        let unknown = Self {
            bounds: Aabb::EMPTY,
            plain_lanes: 0,
            leaves: &[],
            face_table: &[],
            solid_is_left: true,
            has_thin_edges: false,
            is_welded: false,
            child_radius: 0.0,
            outline: None,
        };
        let (convex, bounds) = match shape.core {
            Core::Point(point) => (Convex::Point(point), Aabb::at(point)),
            Core::Segment(from, to) => (Convex::Segment(from, to), Aabb::spanning(from, to)),
            Core::Box(min, max) => (Convex::Box(Aabb { min, max }), Aabb { min, max }),
            core => {
                let has_thin_edges = shape.tiles().is_some_and(|seen| seen.map.has_thin_edges());
                return Self { bounds: core.bounds(), has_thin_edges, ..unknown };
            }
        };
        Self {
            bounds,
            plain_lanes: (1 << convex.corner_count()) - 1,
            leaves: std::slice::from_ref(spare.insert(Leaf::of_primitive(convex))),
            has_thin_edges: matches!(convex, Convex::Segment(..)),
            ..unknown
        }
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
            return seen.map.is_surely_empty(seen.map.cells_near(region));
        }
        let Some(outline) = self.even_odd_outline() else { return false };
        let (centre, reach) =
            (region.min.midpoint(region.max), (region.max - region.min).length() * 0.5);
        let error_bound = kernel_error(centre.abs().element_sum() + reach);
        reach < MAX_MAGNITUDE
            && error_bound < MAX_MAGNITUDE
            && outline.tree().relate_disc(simd, outline.has_area, centre, reach, error_bound)
                == Some(Relation::Apart)
    }

    /// Where an edge of plain rings starts, and the caller's number for it.
    #[inline(always)]
    pub fn edge(&self, lane: usize, is_reversed: bool) -> (Vec2, u32) {
        let (leaf, number) = (&self.leaves[lane / 8], lane as u32);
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
