//! The distance or the penetration depth of two convex sets, in `f64` and O(n + m), from the edges
//! of their Minkowski difference.

use glam::DVec2;

use super::minkowski::{Corners, for_each_side};
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;
use crate::math::measure::unit_or;

/// The signed distance between two convex sets without their radii. Points are relative to the
/// origin of their frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The distance, or minus the length of the shortest move that ends the overlap.
    pub distance: f64,
    /// Of length 1, from the first set toward the second.
    pub normal: DVec2,
    /// The nearest or deepest points of the first and second set.
    pub points: (DVec2, DVec2),
}

impl Separation {
    /// From a side of the first set to a corner of the second, along `normal`.
    fn of(side: &Segment<'_>, corner: &Vertex<'_>, distance: f64, normal: DVec2) -> Self {
        Self { distance, normal, points: (side.nearest_to(corner.at), corner.at) }
    }

    fn swapped_unless(self, keep: bool) -> Self {
        if keep {
            self
        } else {
            Self {
                normal: DVec2::ZERO - self.normal,
                points: (self.points.1, self.points.0),
                ..self
            }
        }
    }
}

pub(crate) fn separation(a: &Corners<'_>, b: &Corners<'_>) -> Separation {
    if a.count() == 1 && b.count() == 1 {
        let points = (a.corner(0).at, b.corner(0).at);
        // Concentric circles may part in any direction.
        return Separation {
            distance: points.0.distance(points.1),
            normal: unit_or(points.1 - points.0, DVec2::NEG_X),
            points,
        };
    }
    if a.count() == 1 {
        return separation(b, a).swapped_unless(false);
    }
    separation_of_sides(a, b, 0.0)
}

/// [`separation`] of shapes that are not both points. A corner may be behind a side by its own error, or by `slack`.
fn separation_of_sides(a: &Corners<'_>, b: &Corners<'_>, slack: f64) -> Separation {
    let unset =
        |distance| Separation { distance, normal: DVec2::X, points: (DVec2::ZERO, DVec2::ZERO) };
    let (mut widest, mut nearest, mut max_error) = (unset(f64::MIN), unset(f64::MAX), 0.0f64);
    for_each_side(a, b, |side, corner, of_first| {
        let normal = side.normal();
        let across = normal.dot(corner.at - side.from.at);
        let error_bound = side.from.error_bound + side.to.error_bound + corner.error_bound;
        max_error = max_error.max(error_bound);
        if across > widest.distance {
            widest = Separation::of(side, corner, across, normal).swapped_unless(of_first);
        }
        if across >= -error_bound.max(slack) && across < nearest.distance {
            let share = side.nearest_share(corner.at);
            let gap = corner.at - side.point_at(share);
            // A side that is shorter than its error bound has no reliable direction, so `share` may
            // be wrong. Trust it only if the gap is perpendicular to the side.
            let is_perpendicular =
                gap.length_squared() <= (across + 4.0 * error_bound) * (across + 4.0 * error_bound);
            let (distance, normal) = if share > 0.0 && share < 1.0 && is_perpendicular {
                (across, normal)
            } else {
                (gap.length(), unit_or(gap, normal))
            };
            if distance < nearest.distance {
                nearest = Separation::of(side, corner, distance, normal).swapped_unless(of_first);
            }
        }
        true
    });
    // `nearest` is unset if every corner is inside by more than its own error bound.
    if widest.distance < -max_error || nearest.distance == f64::MAX {
        widest
    } else if nearest.distance > max_error && widest.distance < 0.0 && slack < max_error {
        // Of two flush sides, the short one may have been found sunk and only the vast one doubtful.
        separation_of_sides(a, b, max_error)
    } else if nearest.distance > max_error {
        nearest
    } else {
        // A gap within the rounding has no direction of its own.
        Separation { points: nearest.points, ..widest }
    }
}
