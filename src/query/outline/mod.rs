//! Following a shape's outline, which is that of the union of its core and its edges' capsules.
//!
//! Along a straight track that is exact. Only two rounded outlines together need a tolerance.

mod chord;
mod depth;
mod rim;
mod sweep;
mod track;

pub(super) use depth::{Depth, Exposure};
pub(super) use rim::{Capsule, tolerance};
pub(super) use sweep::{track_near, walk};
pub(super) use track::Track;
