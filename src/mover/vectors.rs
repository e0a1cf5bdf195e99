//! Unit vectors and AABBs of paths in `f64`, as the mover needs them.

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;

/// `vector` scaled to length 1, unless it is too short to have a direction. A vector along an axis
/// gives that axis exactly.
#[inline(always)]
pub(super) fn unit(vector: DVec2) -> Option<DVec2> {
    match (vector.x == 0.0, vector.y == 0.0) {
        (true, true) => None,
        (true, false) => Some(DVec2::new(0.0, vector.y.signum())),
        (false, true) => Some(DVec2::new(vector.x.signum(), 0.0)),
        (false, false) => Some(vector / vector.length()).filter(|unit| unit.is_finite()),
    }
}

/// The AABB of a straight path.
#[inline(always)]
pub(super) fn path_bounds(from: DVec2, to: DVec2) -> AabbF64 {
    AabbF64 { min: from.min(to), max: from.max(to) }
}

/// Whether two AABBs overlap or touch.
#[inline(always)]
pub(super) fn bounds_meet(a: &AabbF64, b: &AabbF64) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}
