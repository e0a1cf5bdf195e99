//! Following a shape's outline, which is that of the union of its core and its edges' capsules.
//!
//! Along a straight track that is exact. Only two rounded outlines together need a tolerance.

pub(super) mod chord;
pub(super) mod depth;
pub(super) mod offset_curve;
pub(super) mod scan;
pub(super) mod scan_line;
pub(super) mod vertex_clustering;
