//! The fast path for a ray cast against a circle, which is the commonest cast in a crowd.
//!
//! The ray against a circle itself is [`RayCircle`], in `math/measure/ray_circle.rs`. This file
//! adds a float filter that accepts a clear hit or a clear start inside. All other cases are left
//! to the exact tests of `reach_disc` in `rounded.rs`.

use glam::{DVec2, Vec2};

use super::impact::Impact;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::frame::Frame;
use crate::math::measure::RayCircle;
use crate::shape::{Core, Placed};

/// The same bits as [`first_impact`](super::first_impact), if a point clearly hits a circle or
/// clearly starts inside it. `None` means undecided, not a miss.
#[inline(always)]
pub(crate) fn ray_circle_fast_path(
    ray: &Placed<'_>,
    motion: Vec2,
    target: &Placed<'_>,
) -> Option<Impact> {
    let (Core::Point(start), Core::Point(centre), 0.0) = (ray.core, target.core, ray.radius) else {
        return None;
    };
    let (origin, radius) = (target.placement.position, f64::from(target.radius));
    let frames = (Frame::new(ray.placement, origin), Frame::new(target.placement, origin));
    let (start, centre) = (frames.0.vertex(start), frames.1.vertex(centre));
    let way = centre.at - start.at;
    // The length of `way`, or its part along a unit vector, is off by at most twice the error bound
    // of each end.
    let error_bound = 4.0 * (start.error_bound + centre.error_bound) + radius * VERTEX;
    let (inner, outer) = ((radius - error_bound).max(0.0), radius + error_bound);
    let impact = |time, point: DVec2, normal: DVec2, started_inside: bool| Impact {
        time,
        point: (point + origin.as_dvec2()).as_vec2(),
        normal: normal.as_vec2() + 0.0,
        corner_faces: [Vec2::ZERO; 2],
        at_corner: !started_inside,
        part: 0,
        started_inside,
        error_bound: f32::INFINITY,
    };
    if way.length_squared() < inner * inner {
        return Some(impact(0.0, start.at, DVec2::ZERO, true));
    }
    let speed = motion.as_dvec2().length();
    let circle = RayCircle::new(motion.as_dvec2() / speed, way, radius);
    // The ray starts outside, and passes the centre within the radius. A zero motion fails all this.
    let is_clear = (way.length_squared() > outer * outer)
        & (circle.aside.abs() < inner)
        & (circle.along > circle.half_chord + error_bound)
        & (circle.along + error_bound < speed);
    is_clear.then(|| {
        let normal = circle.normal();
        impact(circle.entry() / speed, centre.at + normal * radius, normal, false)
    })
}
