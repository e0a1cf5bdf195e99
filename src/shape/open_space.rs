//! A quick test of whether a box is in the open space of a level.

use glam::Vec2;

use super::geometry::{Content, Geometry};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::pose::Placement;

impl Geometry {
    /// True only if no point of it, once it is placed without a scale, is in a box of the world.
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
