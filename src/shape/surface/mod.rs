//! The surface of a shape: the stretches of its edges that have solid on at most one side, each directed
//! so that the solid is on its left. `ShapeView::surface_near` finds them for any shape.

pub(super) mod buried;
pub(super) mod sizes;
pub(super) mod summary;

use glam::{DVec2, Vec2};

use crate::math::aabb_f64::AabbF64;

/// A stretch of surface, or a lone point. Unless it is thin, the solid is on its left with y up.
#[derive(Clone, Copy)]
pub(crate) struct SurfaceEdge {
    /// Relative to the origin of the shape's view.
    pub ends: [DVec2; 2],
    /// The whole edge that it is a stretch of, in the shape's own coordinates and the same direction.
    pub local: [Vec2; 2],
    /// The rounding error of `ends`.
    pub error_bound: f64,
    /// How far an end may be from that of the next stretch. It is 0 unless buried edges were removed.
    pub weld: f64,
    pub part: u32,
    pub radius: f32,
    pub thin: bool,
    /// Whether another stretch may go straight on from this one.
    pub may_run_on: bool,
    /// False if it belongs to another shape of a union.
    pub is_own: bool,
}

impl SurfaceEdge {
    #[inline(always)]
    pub fn reversed(&self) -> Self {
        let ([from, to], [start, end]) = (self.ends, self.local);
        Self { ends: [to, from], local: [end, start], ..*self }
    }

    /// False only if it is farther than `range` from `region`.
    #[inline(always)]
    pub fn may_be_within(&self, range: f64, region: &AabbF64) -> bool {
        let ([from, to], range) = (self.ends, range + self.error_bound + self.weld);
        let between = (from.min(to) - region.max).max(region.min - from.max(to)).max(DVec2::ZERO);
        let (across, half) = ((to - from).perp(), (region.max - region.min) * 0.5);
        let aside = across.dot(region.min + half - from).abs() - across.abs().dot(half);
        (between.length_squared() <= range * range)
            & ((aside <= 0.0) | (aside * aside <= range * range * across.length_squared()))
    }
}
