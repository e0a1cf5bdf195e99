//! The fast path for a ray against stored edges without a radius. It accepts the ray if it clearly crosses or
//! clearly misses each edge on its way. One that may graze a vertex, or start or end on an edge, is left to
//! `sharp.rs`.

use glam::Vec2;

use crate::convex::Landing;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::Segment;
use crate::shape::{Core, Placed, STOP, ShapeView};

/// The first crossing, if any, and whether it shows that the ray starts outside. The outer `None` means
/// undecided.
#[inline]
pub(super) fn cast_on_outline(
    ray: &Placed<'_>,
    motion: Vec2,
    target: &Placed<'_>,
) -> Option<Option<(Landing, bool)>> {
    let (Core::Point(start), 0.0) = (ray.core, ray.radius) else { return None };
    let outline = target.core.content()?.outline().filter(|_| motion != Vec2::ZERO)?;
    // The SAT has tried a small convex polygon already, and gives up only for a ray that starts at or in it.
    if target.core.convex().is_some_and(|convex| convex.corner_count() <= 8) {
        return None;
    }
    let (origin, motion) = (target.placement.position, motion.as_dvec2());
    let (frame, view) = (Frame::new(ray.placement, origin), ShapeView::new(target, origin));
    let (start, reach) = (frame.vertex(start), motion.abs().element_sum());
    let (mut first, mut limit, mut is_clear) = (None, 1.0, true);
    let is_searched = view.search_along(&start, motion, limit, |edge| {
        let Segment { from, to } = &edge.segment;
        let ends = [from.at - start.at, to.at - start.at];
        // See `error_bounds::VERTEX` for the error of a cross product.
        let error = 2.0 * (start.error_bound + from.error_bound + to.error_bound);
        let (sides, side_error) =
            ([motion.perp_dot(ends[0]), motion.perp_dot(ends[1])], error * reach);
        let (before, span) = (ends[0].perp_dot(ends[1]), sides[1] - sides[0]);
        let before_error = error * ((ends[0].abs() + ends[1].abs()).element_sum() + error);
        if sides[0].min(sides[1]) > side_error || sides[0].max(sides[1]) < -side_error {
            return limit;
        }
        is_clear = sides[0].abs().min(sides[1].abs()) > side_error
            && before.abs() > before_error
            && (before - span).abs() > before_error + 2.0 * side_error;
        let time = before / span;
        if is_clear && 0.0 < time && time <= limit {
            // Which of two edges that are hit at about the same time comes first is for the exact path.
            is_clear = first.is_none() || (time as f32) < (limit as f32).next_down().next_down();
            (first, limit) =
                (Some((*edge, time, span)), f64::from((time as f32).next_up()).min(1.0));
        }
        if is_clear { limit } else { STOP }
    });
    (is_searched && is_clear).then(|| {
        let (edge, time, span) = first?;
        let normal = edge.segment.normal() * -span.signum();
        let point = edge.segment.nearest_to(start.at + motion * time);
        let solid_is_left =
            view.stored_solid_side(&edge).filter(|_| outline.has_area && !outline.has_thin_edges);
        let enters = solid_is_left == Some((span < 0.0) != target.placement.is_mirrored());
        let part = view.part_at(&edge, point);
        Some((Landing { time, point, normal, part, error_bound: f32::INFINITY }, enters))
    })
}
