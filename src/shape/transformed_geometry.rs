//! Scaled, sheared, mirrored or shifted copies of a whole geometry, of whichever kind.

use super::compound::CompoundBuilder;
use super::geometry::{Content, Geometry};
use super::shape::Core;
use super::transform::{
    Transform, TransformedOutline, check_edge_count, transform_pieces, transform_whole,
};
use crate::error::{Result, TryGrow};
use crate::math::input::{check_length, check_point};

impl Geometry {
    /// A scaled, sheared, mirrored or shifted copy, with each vertex rounded to the nearest floats.
    ///
    /// Parts keep their numbers. The radii in a compound are scaled by the square root of the change
    /// in area. The copy of a tile map holds its outer edges, and cannot be edited.
    pub fn transformed(&self, transform: &Transform) -> Result<Self> {
        check_point("transform.x_axis", transform.x_axis)?;
        check_point("transform.y_axis", transform.y_axis)?;
        check_point("transform.offset", transform.offset)?;
        let core = Core::Geometry(self);
        check_edge_count("geometry", [core].into_iter())?;
        if core.pieces().len() > 1 || self.content().own_radius() > 0.0 {
            let scale =
                transform.x_axis.as_dvec2().perp_dot(transform.y_axis.as_dvec2()).abs().sqrt();
            let mut union = CompoundBuilder::default();
            transform_pieces(&transform.applied_to(core), &mut |piece| {
                let radius = (f64::from(piece.radius) * scale) as f32;
                check_length("result.radius", radius)?;
                union.add(&TransformedOutline { radius, ..piece }, None)
            })?;
            return union.finish();
        }
        let TransformedOutline { mut outline, hull, .. } =
            transform_whole(&transform.applied_to(core))?;
        let &Transform { x_axis, y_axis, offset } = transform;
        outline.pixels =
            core.unposed().cells().and_then(|cells| cells.transformed(x_axis, y_axis, offset));
        if !self.split_one_way().is_empty() {
            let mut split = Vec::new();
            for subset in self.split_one_way() {
                split.try_push(subset.transformed(transform)?)?;
            }
            return Self::of(Content::Outline(outline), split);
        }
        // A hull knows one part for each side, not its pixels.
        let hull = hull.filter(|_| !outline.pixels.is_some_and(|pixels| pixels.has_runs));
        Self::new(outline, hull, None)
    }
}
