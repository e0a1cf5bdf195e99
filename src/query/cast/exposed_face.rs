//! The normal of a hit on a corner whose faces may be buried in a neighbour: another body of a flush
//! floor, or another place where the same two shapes touch.
//!
//! A face is tried by a short cast along it. If that is blocked at once, the face is buried, and what
//! blocked it is tried in its place.

use glam::{DVec2, Vec2};

use super::impact::Impact;
use crate::math::tolerances::cast::{
    MAX_BURIED_FACES, PROBE_LIFT, PROBE_PER_MOTION, PROBE_PER_ROUNDING, TIME_ERROR,
};
use crate::shape::Placed;

/// Gives the first impact of a mover on all the obstacles.
pub(super) type Probe<'p> = &'p mut dyn FnMut(&Placed<'_>, Vec2) -> Option<Impact>;

/// The normal of the surface that the obstacles form together. `fraction` is that of the hit.
#[inline(never)]
pub(super) fn exposed_normal(
    mover: &Placed<'_>,
    motion: Vec2,
    impact: &Impact,
    fraction: f32,
    probe: Probe<'_>,
) -> Vec2 {
    let (start, way) = (mover.placement.position.as_dvec2(), motion.as_dvec2());
    // Adding a large number rounds off the error of the time, which would show in a coordinate of 0.
    let large = (start.abs() + way.abs()) * (TIME_ERROR / f64::EPSILON);
    let ideal = (start + way * impact.time + large) - large;
    let mut flush = *mover;
    flush.placement.position = ideal.as_vec2();
    let mut places = [flush, mover.moved_by(motion * fraction)].into_iter();
    let Some(landed) = places.find(|place| probe(place, Vec2::ZERO).is_none()) else {
        return impact.normal;
    };
    let length = landed.placement.position.as_dvec2().distance(ideal) * PROBE_PER_ROUNDING
        + way.length() * PROBE_PER_MOTION;

    let mut open_face = |side: usize| {
        let mut normal = Some(impact.corner_faces[side]).filter(|&normal| normal != Vec2::ZERO)?;
        for buried in 0..=MAX_BURIED_FACES {
            let outward = normal.as_dvec2();
            let along: DVec2 = outward.perp() * [-1.0, 1.0][side] + outward * PROBE_LIFT;
            let Some(blocker) = probe(&landed, (along * length).as_vec2()) else {
                return (normal.dot(motion) < 0.0).then_some((buried > 0, normal));
            };
            let face = blocker.corner_faces[side];
            normal = if face == Vec2::ZERO { blocker.normal } else { face };
        }
        None
    };
    // The corner's own faces come first, and of two alike the more head-on.
    let key = |(is_borrowed, normal): (bool, Vec2)| {
        (is_borrowed, normal != impact.normal, normal.dot(motion))
    };
    match [open_face(0), open_face(1)] {
        [Some(left), Some(right)] if key(right) < key(left) => right.1,
        [left, right] => left.or(right).map_or(impact.normal, |(_, normal)| normal),
    }
}
