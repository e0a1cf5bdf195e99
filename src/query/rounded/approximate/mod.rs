//! The approximate form: what is exposed of offset curves, in `f64` within an error bound.
//!
//! `offset_curve.rs` intersects two curves, `depth.rs` says whether a point is buried, and
//! `clip.rs` says the same of a line segment. `exposed_discs.rs` and `vertex_clustering.rs` cull
//! pairs of curves.

mod clip;
mod depth;
mod exposed_discs;
mod offset_curve;
mod vertex_clustering;

pub(crate) use clip::ArcChord;
pub(crate) use depth::Depth;
pub(crate) use exposed_discs::ExposedDiscs;
pub(crate) use offset_curve::{Capsule, curve_error_bound};
