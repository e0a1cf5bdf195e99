//! What is exposed of a rounded shape's outline.
//!
//! A shape with a radius is the union of its core and a capsule about each edge: a Minkowski sum
//! with a disc. The boundary of a capsule is that edge's offset curve, and the shape's outline is
//! what no other capsule, nor the core, buries. There are two forms:
//!
//! - [`exact`] scans along a straight line. It serves `line_passages`, and `contains` and
//!   `outline_crossings` along unrounded edges.
//! - [`approximate`] works in `f64` within an error bound, where the place in question lies on an
//!   offset curve. It serves `contains` and `outline_crossings` between two roundings, and debug
//!   drawing.
//!
//! Two other places ask a like question in their own way: `properties/rounded_area.rs` integrates
//! the union's area, and `contact/corner.rs` tests one corner of a compound.

mod approximate;
mod exact;

pub(super) use approximate::{ArcChord, Capsule, Depth, ExposedDiscs, curve_error_bound};
pub(super) use exact::{ScanLine, scan, scan_line_near};
