//! How far apart two convex sets are, or how deep in each other, in O(n + m).

use glam::DVec2;

use super::minkowski::{Corners, for_each_side};
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;
use crate::math::measure::unit_or;

/// Of the unrounded sets, relative to their frames' origin.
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
    let unset =
        |distance| Separation { distance, normal: DVec2::X, points: (DVec2::ZERO, DVec2::ZERO) };
    let (mut widest, mut nearest, mut noise) = (unset(f64::MIN), unset(f64::MAX), 0.0f64);
    for_each_side(a, b, |side, corner, of_first| {
        let normal = side.normal();
        let across = normal.dot(corner.at - side.from.at);
        let error_bound = side.from.error_bound + side.to.error_bound + corner.error_bound;
        noise = noise.max(error_bound);
        if across > widest.distance {
            widest = Separation::of(side, corner, across, normal).swapped_unless(of_first);
        }
        if across >= -error_bound && across < nearest.distance {
            let share = side.nearest_share(corner.at);
            let gap = corner.at - side.point_at(share);
            // A side shorter than its slack has lost its direction, and with it the share.
            let is_square =
                gap.length_squared() <= (across + 4.0 * error_bound) * (across + 4.0 * error_bound);
            let (distance, normal) = if share > 0.0 && share < 1.0 && is_square {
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
    // No side is nearest if every corner is inside by more than its own slack.
    if widest.distance < -noise || nearest.distance == f64::MAX {
        widest
    } else if nearest.distance > noise {
        nearest
    } else {
        // A gap within the rounding has no direction of its own.
        Separation { points: nearest.points, ..widest }
    }
}
