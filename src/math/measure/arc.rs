//! How finely an arc is divided into chords.

use crate::math::tolerances::debug_draw::{DEFAULT_SAG, LEAST_SAG, MOST_SAG};

/// How far a chord may be from its arc, as a share of the radius. A tolerance of 0 asks for the default.
pub(crate) fn sag_share(tolerance: f64, radius: f64) -> f64 {
    let sag = if tolerance == 0.0 { DEFAULT_SAG } else { tolerance / radius };
    sag.clamp(LEAST_SAG, MOST_SAG)
}

/// The widest angle that a chord may span to stay within [`sag_share`] of its arc.
pub(crate) fn widest_chord_angle(tolerance: f64, radius: f64) -> f64 {
    2.0 * libm::acos(1.0 - sag_share(tolerance, radius))
}
