//! Quotients that stay finite when their divisor is zero.

use glam::DVec2;

/// `part / whole`, kept within 0 to 1, and 0 if both are 0. `whole` is not negative.
#[inline]
pub(crate) fn share(part: f64, whole: f64) -> f64 {
    if part <= 0.0 {
        0.0
    } else if part >= whole {
        1.0
    } else {
        part / whole
    }
}

/// `vector` scaled to length 1. It divides, so that a vector along an axis comes out exact.
#[inline]
pub(crate) fn unit_or(vector: DVec2, fallback: DVec2) -> DVec2 {
    let length = vector.length();
    if length > 0.0 { vector / length + 0.0 } else { fallback }
}
