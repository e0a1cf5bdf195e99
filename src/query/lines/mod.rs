//! Intersections of segments, rays and infinite lines, with each other and with outlines.

mod intersect;
mod line;
mod outline_crossings;
mod passages;
mod segment_crossings;

pub use intersect::{Crossing, CrossingKind, line_intersect};
pub use line::{Line, LineExtent, LinePoint, line_nearest};
pub use outline_crossings::{OutlineCrossing, outline_crossings};
pub use passages::{Passage, PassageKind, line_passages};
#[cfg(feature = "capi")]
pub(crate) use segment_crossings::first_segment_crossings;
pub use segment_crossings::{SegmentCrossing, segment_crossings};
