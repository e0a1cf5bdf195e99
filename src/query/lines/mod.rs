//! Segments, rays and infinite lines, and the points where outlines are crossed.

mod crossings;
mod intersect;
mod line;
mod passages;

pub use crossings::{OutlineCrossing, outline_crossings};
pub use intersect::{Crossing, CrossingKind, line_intersect};
pub use line::{Line, LineExtent, LinePoint, line_nearest};
pub use passages::{Passage, PassageKind, line_passages};
