//! The contact manifold of two convex pieces: one normal and up to two points, by clipping the
//! incident side to the reference side, as Box2D does.
//!
//! Nothing in the result shows which of the two sides was the reference, so a tie between them
//! cannot make ids or their order flicker.

mod clip;
pub(super) mod lanes;
mod minkowski;
pub(super) mod points;
mod sat;

use self::minkowski::minkowski_manifold;
use self::points::Manifold;
use self::sat::{SatManifold, sat_manifold};
use super::piece::Piece;

/// The manifold of two pieces. It is `None` only if they are surely farther apart than `margin`.
#[inline(always)]
pub(crate) fn manifold(a: &Piece<'_>, b: &Piece<'_>, margin: f32) -> Option<Manifold> {
    match sat_manifold(a, b, margin) {
        SatManifold::Beyond => None,
        SatManifold::Found(manifold) => Some(manifold),
        SatManifold::Unsure => Some(minkowski_manifold(a, b, margin)),
    }
}
