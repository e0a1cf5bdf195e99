//! The point of a segment that is nearest to a point, by projecting and clamping (Ericson, Real-Time
//! Collision Detection, section 5.1.2).
//!
//! This is the one `f64` form. The exact form is `Segment::compare_distance`, and the eight-lane forms
//! are in `convex/sat.rs` and `shape/edge_tree/disc.rs`.

use glam::DVec2;

use super::ratio::share;

/// Where the segment from the origin to `along` is nearest to `point`, from 0 to 1.
#[inline]
pub(crate) fn nearest_share(along: DVec2, point: DVec2) -> f64 {
    share(point.dot(along), along.length_squared())
}

/// The point at `share` of the way along a segment. Both ends come out exactly.
#[inline]
pub(crate) fn point_at([from, to]: [DVec2; 2], share: f64) -> DVec2 {
    if share == 1.0 { to } else { from + (to - from) * share }
}

#[inline]
pub(crate) fn nearest_point([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    point_at([from, to], nearest_share(to - from, point - from))
}
