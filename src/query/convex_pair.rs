//! Chooses how two convex shapes are compared: by walking their Minkowski difference, or by
//! searching the edge tree of the larger.

use crate::convex::Convex;
use crate::math::tolerances::convex_pairs::{FEW_CORNERS, LOPSIDED_CORNERS};
use crate::shape::Placed;

/// The convex forms of both shapes, if walking round both is the fastest way to compare them.
#[inline]
pub(super) fn minkowski_pair<'g>(
    a: &Placed<'g>,
    b: &Placed<'g>,
) -> Option<(Convex<'g>, Convex<'g>)> {
    let (first, second) = (a.core.convex()?, b.core.convex()?);
    let counts = (first.corner_count(), second.corner_count());
    let (few, many) = (counts.0.min(counts.1), counts.0.max(counts.1));
    (few > FEW_CORNERS || many < few * LOPSIDED_CORNERS).then_some((first, second))
}
