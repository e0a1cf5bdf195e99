//! A level ray against an edge, for the even-odd rule where a point on an edge may go either way.
//!
//! The exact form is in `shape/view/point_in_polygon.rs`.

use glam::{DVec2, Vec2};

/// Whether the ray from `start` toward +x crosses an edge. An end that is level with the ray counts as below it.
/// A start on the edge is past it, whichever way the edge runs, so one of two flush pieces holds their seam.
#[inline(always)]
pub(crate) fn ray_crosses_edge(start: DVec2, (from, to): (Vec2, Vec2)) -> bool {
    let (from, to) = (from.as_dvec2() - start, to.as_dvec2() - start);
    let side = from.perp_dot(to);
    ((from.y > 0.0) != (to.y > 0.0)) & if to.y > 0.0 { side > 0.0 } else { side < 0.0 }
}
