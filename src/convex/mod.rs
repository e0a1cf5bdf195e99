//! Tests between two convex pieces: overlap (SAT), distance, casts and contact manifolds. `fit` has
//! the convex hull and bounding volumes. This layer knows nothing of shape kinds or trees.

mod cast;
mod fit;
mod manifold;
mod minkowski;
mod piece;
mod polygon;
mod sat;
mod sat_exact;
mod separation;
mod sides8;

pub(crate) use cast::{Landing, SatCast, sat_cast};
pub(crate) use fit::Disc;
pub(crate) use fit::circle::Circle;
pub(crate) use fit::hull::{lexicographic_order, monotone_chain};
pub(crate) use fit::obb::{FittedObb, box_along};
pub(crate) use manifold::lanes::kernel::manifolds8;
pub(crate) use manifold::lanes::pieces::{LaneKind, Pieces8};
pub(crate) use manifold::manifold;
pub(crate) use manifold::points::{Manifold, ManifoldPoint};
pub(crate) use minkowski::{Corners, minkowski_relation};
pub(crate) use piece::{Convex, Piece};
pub(crate) use polygon::ConvexPolygon;
#[cfg(any(test, feature = "capi"))]
pub(crate) use sat::{relate_discs, sat_boxes};
pub(crate) use sat::{sat_relation, sat_small_polygons};
pub(crate) use separation::separation;
