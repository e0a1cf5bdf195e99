//! A vertex of one shape reaching an edge of the other during a cast. `sharp.rs` and `rounded.rs`
//! find these events, and `impact.rs` takes the first.

use glam::DVec2;

use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;

/// One of a cast's two passes, in which the vertices of one shape travel toward the edges of the
/// other.
pub(super) struct CastPass {
    pub motion: Segment<'static>,
    /// Whether the mover has no area, so that a touch is a hit.
    pub touch_hits: bool,
}

/// A vertex reaching an edge, seen with the edge standing still.
#[derive(Clone, Copy)]
pub(super) struct VertexEvent<'f> {
    pub time: f64,
    /// The point of the edge that is reached.
    pub reached: DVec2,
    pub surface: HitFeature<'f>,
}

/// What a vertex lands on. Normals point from the edge toward the vertex.
#[derive(Clone, Copy)]
pub(super) enum HitFeature<'f> {
    Face(DVec2),
    /// The rounding about an end of the edge.
    Cap(DVec2, Vertex<'f>),
    /// A sharp end of the edge. Its normal depends on all the edges that meet there.
    Corner(Vertex<'f>),
}
