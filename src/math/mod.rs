//! Numbers, poses, boxes and exact predicates. Knows nothing of shapes.

pub(crate) mod aabb;
pub(crate) mod accurate;
pub(crate) mod error_bounds;
pub(crate) mod exact;
pub(crate) mod extent;
pub(crate) mod frame;
pub(crate) mod input;
pub(crate) mod lanes;
pub(crate) mod nearest;
pub(crate) mod number;
pub(crate) mod points8;
pub(crate) mod pose;
pub(crate) mod prefetch;
pub(crate) mod relation;
pub(crate) mod rotation;
pub(crate) mod segment;
pub(crate) mod sides;
pub(crate) mod simd;
