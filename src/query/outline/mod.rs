//! Following a shape's outline, which is that of the union of its core and its edges' capsules.
//!
//! Along a straight track that is exact. Only two rounded outlines together need a tolerance.

mod chord;
mod rim;
mod sweep;
mod track;

pub(super) use rim::{Capsule, Depth, tolerance};
pub(super) use sweep::walk;
pub(super) use track::Track;
