//! A ray against a circle, by Pythagoras along and across the ray. Unlike the quadratic formula this
//! keeps its accuracy for a small circle that is far away (Haines and others, Precision Improvements for
//! Ray/Sphere Intersection, 2019).
//!
//! This is the one `f64` form. Whether a cast hits at all is decided exactly in `query/cast/rounded.rs`.
//! The fast path of casts, which skips those exact tests for a clear hit, is `query/cast/ray_circle.rs`.

use glam::DVec2;

use super::ratio::unit_or;

/// Half the length of the chord at `height` from a circle's centre, or 0 if that misses the circle.
#[inline(always)]
fn half_chord(radius: f64, height: f64) -> f64 {
    ((radius - height) * (radius + height)).max(0.0).sqrt()
}

/// A circle as a ray sees it.
#[derive(Clone, Copy)]
pub(crate) struct RayCircle {
    heading: DVec2,
    /// How far the centre is ahead of the ray's origin.
    pub along: f64,
    /// How far the centre is to the ray's left with y up, but no farther than the radius.
    pub aside: f64,
    pub half_chord: f64,
}

impl RayCircle {
    /// `heading` has length 1, and `centre` is measured from the ray's origin. A ray that misses the
    /// circle is taken as a tangent.
    #[inline(always)]
    pub fn new(heading: DVec2, centre: DVec2, radius: f64) -> Self {
        let aside = heading.perp_dot(centre).max(-radius).min(radius);
        Self { heading, along: heading.dot(centre), aside, half_chord: half_chord(radius, aside) }
    }

    /// The distance along the ray at which it enters the circle; negative if that is behind it.
    #[inline(always)]
    pub fn entry(&self) -> f64 {
        self.along - self.half_chord
    }

    /// The circle's unit normal where the ray enters.
    #[inline(always)]
    pub fn normal(&self) -> DVec2 {
        let Self { heading, aside, half_chord, .. } = *self;
        unit_or(-(heading * half_chord + heading.perp() * aside), -heading)
    }
}
