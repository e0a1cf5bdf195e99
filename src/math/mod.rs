//! Numbers, poses, bounding boxes, SIMD support and exact predicates. This layer knows nothing of
//! shapes.

pub(crate) mod aabb;
pub(crate) mod aabb_f64;
pub(crate) mod array;
pub(crate) mod crc32;
pub(crate) mod encoding;
pub(crate) mod exact;
pub(crate) mod input;
pub(crate) mod local_map;
pub(crate) mod measure;
pub(crate) mod obb;
pub(crate) mod packed_aabb;
pub(crate) mod pose;
pub(crate) mod real;
pub(crate) mod relation;
pub(crate) mod rotation;
pub(crate) mod simd;
pub(crate) mod sort;
pub(crate) mod tolerances;
