//! Pseudo-angles, and the float filters of a view with their error bounds.
//!
//! The eye is the origin. A direction is scaled so that |x| + |y| = 1, and its *pseudo-angle* then rises
//! from 0 at +x, by 1 for each quadrant, to 4. The *nearness* of a point is 1 / (|x| + |y|). Within a
//! quadrant, the nearness of a straight line is a linear function of the pseudo-angle, just as inverse
//! depth is linear across the screen of a rasteriser.

use glam::DVec2;

use crate::math::exact::error_bounds::power_of_two;

/// Every vector that a filter reads is right to within this share, a, of its |x| + |y|. One that `f64`
/// cannot place so well is computed again with `accurate!`.
pub(super) const ACCURACY: f64 = power_of_two(-28);

/// Pseudo-angles that differ by more than this are in their true order. Each is within 3a, and the bound
/// is 8a.
pub(super) const ANGLE_ERROR: f64 = 8.0 * ACCURACY;

/// The error of a line's nearness, as a share of |normal|₁. The normal is a quotient of two values, which
/// costs 3a, and the pseudo-angle costs 3a. The bound is 16a.
const NEARNESS_ERROR: f64 = 16.0 * ACCURACY;

/// Rounding a line's two terms and a pseudo-angle to `f32`, and evaluating it, takes five roundings of 2⁻²⁴.
const FLOOR_ERROR: f64 = power_of_two(-20);
/// Sums of terms below this stay finite in `f32`.
const FLOOR_LIMIT: f64 = 1e36;

/// The pseudo-angle of a point other than the eye.
#[inline(always)]
pub(super) fn pseudo_angle(at: DVec2) -> f64 {
    // Arithmetic, because the sign is too random for a branch. Adding 0 makes a zero positive.
    2.0 - (1.0 + at.x / at.abs().element_sum()).copysign(at.y + 0.0)
}

/// The nearness of a line along each direction of one quadrant.
#[derive(Clone, Copy)]
pub(super) struct Nearness {
    pub base: f64,
    pub slope: f64,
    pub error_bound: f64,
}

impl Nearness {
    pub const fn constant(base: f64) -> Self {
        Self { base, slope: 0.0, error_bound: 0.0 }
    }

    /// For the line of the points p with `normal` · p = 1.
    #[inline(always)]
    pub fn of_line(normal: DVec2, quadrant: usize) -> Self {
        // The direction at pseudo-angle t is base + t·slope.
        const BASES: [[f64; 2]; 4] = [[1.0, 0.0], [1.0, 2.0], [-3.0, 2.0], [-3.0, -4.0]];
        const SLOPES: [[f64; 2]; 4] = [[-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]];
        Self {
            base: normal.dot(BASES[quadrant % 4].into()),
            slope: normal.dot(SLOPES[quadrant % 4].into()),
            error_bound: normal.abs().element_sum() * NEARNESS_ERROR,
        }
    }

    #[inline(always)]
    pub fn at(&self, angle: f64) -> f64 {
        self.base + self.slope * angle
    }
}

/// A line in `f32` that is below a [`Nearness`] everywhere, even after it has been evaluated in `f32`.
#[derive(Clone, Copy)]
pub(super) struct NearnessFloor {
    pub base: f32,
    pub slope: f32,
    /// The nearness is no more than this above the line.
    pub width: f32,
}

impl NearnessFloor {
    #[inline(always)]
    pub fn of(&Nearness { base, slope, error_bound }: &Nearness) -> Self {
        let size = base.abs() + 4.0 * slope.abs();
        if size < FLOOR_LIMIT {
            let slack = error_bound + size * FLOOR_ERROR;
            Self { base: (base - slack) as f32, slope: slope as f32, width: (2.0 * slack) as f32 }
        } else {
            let base = if slope == 0.0 && error_bound == 0.0 { FLOOR_LIMIT as f32 } else { 0.0 };
            Self { base, slope: 0.0, width: f32::INFINITY }
        }
    }

    #[inline(always)]
    pub fn at(&self, angle: f64) -> f64 {
        f64::from(self.base) + f64::from(self.slope) * angle
    }

    /// Its least value between two pseudo-angles.
    #[inline(always)]
    pub fn least(&self, from: f64, to: f64) -> f64 {
        let (first, last) = (self.at(from), self.at(to));
        if first < last { first } else { last }
    }
}

/// The directions in which something lies, less than half a turn of them, and its greatest nearness.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub from: f32,
    pub to: f32,
    pub nearness: f32,
}

/// Whether less than half a turn of directions, between these pseudo-angles, passes +x.
#[inline(always)]
pub(super) fn wraps(from: f64, to: f64) -> bool {
    from > to + 1.0
}
