//! A ray against an AABB, by the slab method (Kay and Kajiya, 1986).
//!
//! This is the one `f64` form. The eight-lane form is `SweptAabb` in `broad/bvh/lower_bound.rs`.

use glam::DVec2;

/// The first multiple of `direction`, from `since` on, that lies in the box from `min` to `max`;
/// infinite if there is none.
#[inline]
pub(crate) fn ray_box_entry(direction: DVec2, [min, max]: [DVec2; 2], since: f64) -> f64 {
    let (mut enter, mut leave) = (since, f64::MAX);
    for axis in 0..2 {
        let step = direction[axis];
        if step != 0.0 {
            let (near, far) = if step > 0.0 { (min, max) } else { (max, min) };
            (enter, leave) = (enter.max(near[axis] / step), leave.min(far[axis] / step));
        } else if min[axis] > 0.0 || max[axis] < 0.0 {
            return f64::INFINITY;
        }
    }
    if enter <= leave { enter } else { f64::INFINITY }
}
