//! The lengths and the kind of a surface, which the contacts of resting shapes read for every pair.

use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::OUTWARD;
use crate::math::pose::Placement;
use crate::math::real::Real;
use crate::math::tolerances::concave_contacts::{WELD, WELDS_BETWEEN_ENDS};
use crate::shape::edge_tree::outline::Outline;

/// A geometry stores those that it has without a radius or a scale.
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
    /// Whether the box holds the shape's own origin.
    pub holds_origin: bool,
}

impl SurfaceSizes {
    /// Still to be [measured](SurfaceSizes::measured).
    #[inline(always)]
    pub(super) fn of_bounds(bounds: Aabb) -> Self {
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
            holds_origin: bounds.meets(Aabb::at(Vec2::ZERO)),
        }
    }

    pub fn of_tiles(bounds: Aabb, has_thin_edges: bool) -> Self {
        Self { has_thin_edges, ..Self::of_bounds(bounds) }.measured(0.0, &Placement::IDENTITY)
    }

    pub fn of_outline(whole: &Outline) -> Self {
        let outline = whole.surface.as_deref().unwrap_or(whole);
        let sizes = Self {
            plain_lanes: outline.plain_lanes,
            solid_is_left: outline.winding.is_some_and(|winding| winding.solid_is_left),
            has_thin_edges: outline.has_thin_edges,
            is_welded: whole.surface.is_some(),
            child_radius: whole.pieces.largest_radius,
            ..Self::of_bounds(whole.tree().bounds)
        };
        sizes.measured(0.0, &Placement::IDENTITY)
    }

    /// With the lengths that a radius and the scale of a placement give.
    #[inline(always)]
    pub(super) fn measured(self, radius: f32, placement: &Placement) -> Self {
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
