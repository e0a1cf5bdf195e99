//! The least AABB of a small turned shape, four vertices at a time.

use glam::{Vec2, Vec4};

use super::ShapeView;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::TURNED_F32;
use crate::math::pose::Placement;
use crate::math::tolerances::concave_contacts::MAX_MEASURED_LEAVES;

impl ShapeView<'_> {
    /// A box that is sure to hold the core. For a small shape it is the least one, since every vertex is
    /// placed. [`ShapeView::core_extent`] only turns the local box, which can make it twice as large.
    #[inline]
    pub fn tight_core_extent(&self) -> AabbF64 {
        let (loose, leaves) = (self.core_extent(), self.storage.tree().leaves);
        let Placement { x_axis, y_axis, scale, .. } = self.frame.placement;
        let is_turned = x_axis.x != 0.0 && x_axis.y != 0.0;
        let Some(last) = leaves.last().filter(|_| is_turned && leaves.len() <= MAX_MEASURED_LEAVES)
        else {
            return loose;
        };
        let turn = |x: f32, y: f32| x_axis * (x * scale.x) + y_axis * (y * scale.y);
        let end = turn(last.x[8], last.y[8]);
        let (mut low, mut high) =
            ([Vec4::splat(end.x), Vec4::splat(end.y)], [Vec4::splat(end.x), Vec4::splat(end.y)]);
        for leaf in leaves {
            for first in [0, 4] {
                let (x, y) = (
                    Vec4::from_slice(&leaf.x[first..]) * scale.x,
                    Vec4::from_slice(&leaf.y[first..]) * scale.y,
                );
                for axis in 0..2 {
                    let turned = x * x_axis[axis] + y * y_axis[axis];
                    (low[axis], high[axis]) = (low[axis].min(turned), high[axis].max(turned));
                }
            }
        }
        let turned = AabbF64 {
            min: Vec2::new(low[0].min_element(), low[1].min_element()).as_dvec2(),
            max: Vec2::new(high[0].max_element(), high[1].max_element()).as_dvec2(),
        };
        let offset = self.frame.vertex(Vec2::ZERO);
        let error_bound =
            turned.magnitude() * TURNED_F32 + offset.error_bound + f64::from(f32::MIN_POSITIVE);
        AabbF64 { min: turned.min + offset.at, max: turned.max + offset.at }
            .grown(error_bound)
            .intersection(loose)
    }
}
