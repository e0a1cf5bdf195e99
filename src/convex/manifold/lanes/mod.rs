//! The contact manifolds of eight pairs of small convex pieces at once, for a world's many pairs.

mod blend;
pub(in crate::convex) mod kernel;
pub(in crate::convex) mod pieces;
mod placement;
