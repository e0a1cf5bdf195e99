//! A vertex of one shape reaching an edge of the other during a cast. `sharp.rs` and `rounded.rs`
//! find these events, and `impact.rs` takes the first.

use glam::{DVec2, Vec2};

use crate::math::exact::error_bounds::MEASURE;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;

/// One of a cast's two passes, in which the vertices of one shape travel toward the edges of the
/// other.
pub(super) struct CastPass {
    pub motion: Segment<'static>,
    /// Whether the mover has no area, so that a touch is a hit.
    pub touch_hits: bool,
    heading: DVec2,
}

impl CastPass {
    #[inline]
    pub fn new(motion: Vec2, touch_hits: bool) -> Self {
        let heading = motion.as_dvec2().normalize_or_zero();
        Self { motion: Segment::local(Vec2::ZERO, motion), touch_hits, heading }
    }

    /// A float filter for a vertex that is no nearer to an edge than `reach`: whether it surely passes by
    /// the edge, or has all of it behind.
    #[inline(always)]
    pub fn surely_misses(
        &self,
        vertex: &Vertex<'_>,
        Segment { from, to }: &Segment<'_>,
        reach: f64,
    ) -> bool {
        let error_bound =
            4.0 * (vertex.error_bound + from.error_bound + to.error_bound) + reach * MEASURE;
        let (from, to, heading) = (from.at - vertex.at, to.at - vertex.at, self.heading);
        let (asides, room) = ([heading.perp_dot(from), heading.perp_dot(to)], reach + error_bound);
        (asides[0] > room) & (asides[1] > room)
            | (asides[0] < -room) & (asides[1] < -room)
            | (heading.dot(from) < -error_bound) & (heading.dot(to) < -error_bound)
    }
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
