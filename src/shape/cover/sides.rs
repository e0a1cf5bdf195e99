//! The sides of a convex piece.

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::measure::unit_or;

/// A side of a convex polygon. It ends where the next one starts, and may have no length.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CoverSide {
    pub start: DVec2,
    /// Outward, and of length 1.
    pub normal: DVec2,
}

impl CoverSide {
    /// The box of a polygon, which has at least one side.
    pub fn bounds(sides: &[Self]) -> AabbF64 {
        let corners = sides.iter().map(|side| AabbF64::at(side.start));
        corners.fold(AabbF64::at(sides[0].start), AabbF64::union)
    }
}

/// The box from its least corner to its greatest or, if `thin`, the segment as a box of no width.
pub(super) fn sides_between(from: DVec2, to: DVec2, thin: bool) -> [CoverSide; 4] {
    let along = if thin { unit_or(to - from, DVec2::X) } else { DVec2::X };
    let [second, fourth] = if thin { [to, from] } else { [from.with_x(to.x), from.with_y(to.y)] };
    [
        CoverSide { start: from, normal: -along.perp() },
        CoverSide { start: second, normal: along },
        CoverSide { start: to, normal: along.perp() },
        CoverSide { start: fourth, normal: -along },
    ]
}
