//! Numbers, poses, boxes and exact predicates. Knows nothing of shapes.

pub(crate) mod aabb;
pub(crate) mod aabb_f64;
pub(crate) mod exact;
pub(crate) mod input;
pub(crate) mod measure;
pub(crate) mod obb;
pub(crate) mod packed_aabb;
pub(crate) mod pose;
pub(crate) mod relation;
pub(crate) mod rotation;
pub(crate) mod simd;
pub(crate) mod tolerances;
