//! The bounding circle of a roundish outline, such as a gear or a rock. It holds the shape more tightly than a box
//! does, above all once the shape has turned.

use glam::Vec2;

use super::disc::measure;
use super::outline::Outline;
use crate::math::exact::error_bounds::{KERNEL_FLOOR, kernel_error};
use crate::math::relation::Relation;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::set_lanes;

/// The shape lies within `outer` of the centre, and covers all within `inner`, which is less but above 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SnugDisc {
    pub centre: Vec2,
    pub inner: f32,
    pub outer: f32,
}

impl SnugDisc {
    /// About the middle of the outline's box. None unless it is smaller than that box, and the shape holds its centre.
    pub fn of(outline: &Outline) -> Option<Self> {
        let tree = outline.tree();
        let (centre, size) = (tree.bounds.centre(), tree.bounds.max - tree.bounds.min);
        let largest = size.element_product() / std::f32::consts::PI;
        // Lengths are squared. Starting from the box turns a long terrain away at its first leaf.
        let (mut inner, mut outer) = (f32::MAX, (size * size).max_element() / 4.0);
        for leaf in tree.leaves {
            let squared = measure(baseline(), leaf, centre).squared;
            for lane in set_lanes(leaf.edges()) {
                let ends = [lane, lane + 1].map(|end| leaf.point(end).distance_squared(centre));
                (inner, outer) = (inner.min(squared[lane]), outer.max(ends[0]).max(ends[1]));
            }
            if outer > largest {
                return None;
            }
        }
        let error_bound = kernel_error(size.element_sum());
        let (inner, outer) = (inner.sqrt() - error_bound, outer.sqrt() + error_bound);
        let relation = tree.relate_disc(baseline(), outline.has_area, centre, 0.0, KERNEL_FLOOR);
        // The centre must be well inside, as that of an envelope must.
        (relation == Some(Relation::Overlapping) && outer / 64.0 < inner).then_some(Self {
            centre,
            inner,
            outer,
        })
    }
}
