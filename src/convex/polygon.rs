//! A convex polygon, with its sides laid out for the SIMD kernels of the SAT.

use glam::{DVec2, Vec2};

use super::sides8::Sides8;
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::tolerances::manifold::MAX_CORNERS_IN_LANES;

/// A strictly convex polygon.
#[derive(Debug)]
pub(crate) struct ConvexPolygon {
    corners: Vec<Vec2>,
    sides: Vec<Sides8>,
    parts: Vec<Option<u32>>,
    extent: f32,
}

sum_heap_bytes!(ConvexPolygon: corners, sides, parts);

impl ConvexPolygon {
    /// `corners` are three or more, and each turns left. `parts` has an entry for each side.
    pub fn new(corners: Vec<Vec2>, parts: Vec<Option<u32>>) -> Result<Self> {
        let in_lanes = if corners.len() <= MAX_CORNERS_IN_LANES { corners.len() } else { 0 };
        let sides = Vec::try_collect(
            (0..in_lanes).step_by(8).map(|first| Sides8::of_corners(&corners, Vec2::ONE, first)),
        )?;
        let mut polygon = Self { corners, sides, parts, extent: 0.0 };
        polygon.extent = polygon.scaled_extent(Vec2::ONE);
        Ok(polygon)
    }

    #[inline]
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// The sides in groups of eight. Empty if there are more than [`MAX_CORNERS_IN_LANES`].
    #[inline]
    pub fn sides(&self) -> &[Sides8] {
        &self.sides
    }

    /// The sides after a positive scale, built in `spare`. Empty if there are more than eight.
    #[cold]
    #[inline(never)]
    pub fn scaled_sides<'s>(&self, scale: Vec2, spare: &'s mut Option<Sides8>) -> &'s [Sides8] {
        *spare = (self.corners.len() <= 8).then(|| Sides8::of_corners(&self.corners, scale, 0));
        spare.as_slice()
    }

    /// [`ConvexPolygon::extent`] after a scale.
    #[cold]
    #[inline(never)]
    pub fn scaled_extent(&self, scale: Vec2) -> f32 {
        let scaled = self.corners.iter().map(|corner| corner.as_dvec2() * scale.as_dvec2());
        (scaled.map(DVec2::length_squared).fold(0.0, f64::max).sqrt() as f32).next_up()
    }

    /// The caller's number for a side, or `None` if the side stands for several collinear edges.
    #[inline(always)]
    pub fn part(&self, side: usize) -> Option<u32> {
        self.parts[side]
    }

    /// An upper bound on the distance of a corner from the local origin.
    #[inline]
    pub fn extent(&self) -> f32 {
        self.extent
    }
}
