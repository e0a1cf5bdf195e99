//! Segments, rays and infinite lines, and the points where outlines are crossed.

pub(super) mod intersect;
pub(super) mod line;
pub(super) mod outline_crossings;
pub(super) mod passages;
pub(super) mod segment_crossings;
