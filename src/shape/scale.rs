//! What a scale does to the limits and the box of a geometry.

use glam::Vec2;

use super::geometry::Geometry;
use crate::error::{Result, error};
use crate::math::aabb::Aabb;
use crate::math::input::{MAX_MAGNITUDE, check_point};
use crate::math::pose::{Placement, scaled_radius};

impl Geometry {
    /// Checks a scale, and that it takes no coordinate or radius out of range.
    #[inline(never)]
    pub(super) fn check_scale(&self, scale: Vec2) -> Result<()> {
        check_point("scale", scale)?;
        let Aabb { min, max } = self.core_bounds();
        let farthest = (max.max(-min).as_dvec2() * scale.abs().as_dvec2()).max_element();
        let radius = f64::from(scaled_radius(self.content().own_radius(), scale));
        let (what, value) =
            if radius > farthest { ("radius", radius) } else { ("coordinate", farthest) };
        if value > f64::from(MAX_MAGNITUDE) {
            return Err(error!(
                Argument,
                "scale takes a {what} of the geometry to {value:.1e}, beyond the limit of {MAX_MAGNITUDE:e}"
            ));
        }
        Ok(())
    }

    /// [`Geometry::bounds`] after a checked scale, rounded outward.
    #[inline(never)]
    pub(crate) fn scaled_bounds(&self, scale: Vec2) -> Aabb {
        let Aabb { min, max } = self.core_bounds();
        let radius = scaled_radius(self.content().own_radius(), scale);
        // The padding has room for the rounding of these products.
        Placement::IDENTITY.bounds(Aabb::spanning(min * scale, max * scale), radius)
    }
}
