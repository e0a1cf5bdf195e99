//! What the contacts of resting shapes need to know of a surface, without the cost of a view.

use std::ops::Deref;

use fearless_simd::Simd;
use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::convex::Convex;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::{OUTWARD, kernel_error};
use crate::math::input::MAX_MAGNITUDE;
use crate::math::pose::Placement;
use crate::math::real::Real;
use crate::math::relation::Relation;
use crate::math::tolerances::concave_contacts::{WELD, WELDS_BETWEEN_ENDS};
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::face_table::StoredFaces;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::edge_tree::pieces::CompoundPiece;
use crate::shape::edge_tree::winding::Winding;
use crate::shape::geometry::{Content, Geometry};
use crate::shape::placed::Placed;
use crate::shape::shape::Core;

/// The numbers of a [`SurfaceSummary`]. A geometry stores those that it has without a radius or a scale.
#[derive(Clone, Copy)]
pub(crate) struct SurfaceSizes {
    /// The local box of the core, and its middle.
    pub bounds: Aabb,
    pub middle: Vec2,
    /// Half the size of that box, after the scale.
    pub half: Vec2,
    pub largest_radius: f32,
    /// The longer side of that box, without the radius and with it.
    pub core_size: f32,
    pub size: f32,
    /// How far the surface may be from the true one.
    pub weld: f32,
    /// How much a point moves when it is rounded to the shape's own coordinates.
    pub local_rounding: f32,
    /// The largest radius among a compound's children, before any scale.
    pub child_radius: f32,
    /// See [`Outline::plain_lanes`]. A segment counts as a ring that goes out and back.
    pub plain_lanes: u64,
    /// The solid side of the `plain_lanes`, in the shape's own coordinates.
    pub solid_is_left: bool,
    pub has_thin_edges: bool,
    /// Whether it is a compound's stored surface, which is only as exact as its welds.
    pub is_welded: bool,
}

impl SurfaceSizes {
    /// Still to be [measured](SurfaceSizes::measured).
    #[inline(always)]
    fn of_bounds(bounds: Aabb) -> Self {
        Self {
            bounds,
            middle: Vec2::ZERO,
            half: Vec2::ZERO,
            largest_radius: 0.0,
            core_size: 0.0,
            size: 0.0,
            weld: 0.0,
            local_rounding: 0.0,
            child_radius: 0.0,
            plain_lanes: 0,
            solid_is_left: true,
            has_thin_edges: false,
            is_welded: false,
        }
    }

    pub fn of_content(content: &Content, bounds: Aabb) -> Self {
        let sizes = match content {
            Content::Tiles(map) => {
                Self { has_thin_edges: map.has_thin_edges(), ..Self::of_bounds(bounds) }
            }
            Content::Outline(whole) => {
                let outline = whole.surface.as_deref().unwrap_or(whole);
                Self {
                    plain_lanes: outline.plain_lanes,
                    solid_is_left: outline.winding.is_some_and(|winding| winding.solid_is_left),
                    has_thin_edges: outline.has_thin_edges,
                    is_welded: whole.surface.is_some(),
                    child_radius: whole.pieces.largest_radius,
                    ..Self::of_bounds(whole.tree().bounds)
                }
            }
        };
        sizes.measured(0.0, &Placement::IDENTITY)
    }

    /// With the lengths that a radius and the scale of a placement give.
    #[inline(always)]
    fn measured(self, radius: f32, placement: &Placement) -> Self {
        let (Aabb { min, max }, scale) = (self.bounds, placement.scale);
        let extent = (Vec4::from((max, max))
            + Vec4::from((min, min)) * Vec4::new(1.0, 1.0, -1.0, -1.0))
            * 0.5;
        let scaled = extent.abs() * Vec4::from((scale, scale));
        let (middle, half, farthest) =
            (extent.xy(), scaled.zw(), (scaled.xy() + scaled.zw()).element_sum());
        let largest_radius = match self.child_radius {
            0.0 => radius,
            own => radius + placement.child_radius(own),
        };
        let core_size = 2.0 * half.x.at_least(half.y);
        let welds = if self.is_welded { (WELDS_BETWEEN_ENDS * WELD) as f32 } else { 0.0 };
        Self {
            middle,
            half,
            largest_radius,
            core_size,
            size: core_size + 2.0 * largest_radius,
            weld: farthest * welds,
            local_rounding: farthest * (2.0 * OUTWARD) as f32,
            ..self
        }
    }
}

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

impl Geometry {
    /// True only if no point of it, once it is placed without a scale, is in a box of the world. It is quick
    /// where a level is clearly open there.
    #[inline(always)]
    pub(crate) fn is_clear_of(&self, placement: &Placement, bounds: Aabb) -> bool {
        let (min, max) = (bounds.min - placement.position, bounds.max - placement.position);
        let (middle, half) = (placement.turn_back(min.midpoint(max)), (max - min) * 0.5);
        let half = Vec2::new(placement.x_axis.abs().dot(half), placement.y_axis.abs().dot(half))
            + kernel_error((min.abs() + max.abs()).element_sum());
        let region = Aabb { min: middle - half, max: middle + half };
        match self.content() {
            Content::Tiles(map) => map.is_surely_empty(map.cells_near(region)),
            Content::Outline(_) => self.open_cells().is_some_and(|cells| cells.is_clear_of(region)),
        }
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
