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

/// `vector` scaled to length 1, unless it is too short to have a direction. Unlike [`unit_or`] it takes no
/// square root for a vector along an axis, which is what the mover mostly meets.
#[inline(always)]
pub(crate) fn unit(vector: DVec2) -> Option<DVec2> {
    match (vector.x == 0.0, vector.y == 0.0) {
        (true, true) => None,
        (true, false) => Some(DVec2::new(0.0, vector.y.signum())),
        (false, true) => Some(DVec2::new(vector.x.signum(), 0.0)),
        (false, false) => Some(vector / vector.length()).filter(|unit| unit.is_finite()),
    }
}
