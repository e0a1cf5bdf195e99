//! Numbers, poses, boxes and exact predicates. Knows nothing of shapes.

pub(crate) mod aabb;
pub(crate) mod rotation;
pub(crate) mod sides;
pub(crate) mod simd;
