//! Backing off to a free float: rounding an answer to the side on which it is safe to apply.
//!
//! Casts, times of impact, push-outs and moves all end where two surfaces just touch. The caller
//! adds the answer to a position in `f32`, and that rounding may make the shapes overlap. So each
//! of them tries its nearest float first, which keeps flush shapes flush. It tests the position
//! that the caller will compute, and retreats a little farther each time that overlaps.
//!
//! They differ in where they can retreat to:
//!
//! - A cast or a time of impact goes back along its motion, toward a start that is known to be
//!   free: [`cast_fraction`] and [`impact_fraction`].
//! - A push-out has no free start, so it goes a bounded way along the normal: [`push_out_offset`].
//! - The mover must keep its progress along the floor, and may touch several surfaces. Its loop in
//!   `mover/settle.rs` leaves one at a time: [`nudge_on_axis`] and [`nudge_from_wedge`].

use glam::{DVec2, Vec2};

use crate::math::exact::error_bounds::APPLIED_MOVE;
use crate::math::relation::Relation;

/// Tries `nearest`, and then positive fractions that are `step` before it, twice that, and so on.
/// Returns the first answer that `accept` gives, or 0.
#[inline(always)]
fn back_off(nearest: f32, mut step: f32, mut accept: impl FnMut(f32) -> Option<f32>) -> f32 {
    let mut fraction = nearest;
    while fraction > 0.0 {
        if let Some(accepted) = accept(fraction) {
            return accepted;
        }
        fraction = nearest - step;
        // The lower limit ends the loop in a host that flushes tiny steps to zero.
        step = (step * 2.0).max(f32::MIN_POSITIVE);
    }
    0.0
}

/// A fraction near `nearest` at which `start + motion * fraction` overlaps nothing.
///
/// If the surface `may_be_flush` and `nearest` stops short of it, the next float is taken where that
/// lands exactly on it.
#[inline(always)]
pub(super) fn cast_fraction(
    start: Vec2,
    motion: Vec2,
    nearest: f32,
    may_be_flush: bool,
    mut relation_at: impl FnMut(f32) -> Relation,
) -> f32 {
    // Many fractions round to the same position, which need only be tested once.
    let mut refused = Vec2::NAN;
    back_off(nearest, nearest - nearest.next_down(), |fraction| {
        let position = start + motion * fraction;
        if position == refused {
            return None;
        }
        match relation_at(fraction) {
            Relation::Overlapping => {
                refused = position;
                None
            }
            Relation::Apart if may_be_flush && fraction == nearest && nearest < 1.0 => {
                let flush = relation_at(nearest.next_up()) == Relation::Touching;
                Some(if flush { nearest.next_up() } else { nearest })
            }
            _ => Some(fraction),
        }
    })
}

/// A fraction no later than `nearest` at which two shapes that move and turn do not overlap.
pub(super) fn impact_fraction(nearest: f32, overlaps: impl Fn(f32) -> bool) -> f32 {
    let step = (nearest * f32::EPSILON).max(f32::MIN_POSITIVE);
    back_off(nearest, step, |fraction| (!overlaps(fraction)).then_some(fraction))
}

/// The greatest `f32` that is not above `value`.
pub(super) fn rounded_down(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) > value { nearest.next_down() } else { nearest }
}

/// The move `ideal` plus the least share of `nudge` that `frees` the shape, out of none, a quarter, a
/// half and all. `None` if no share does.
pub(super) fn push_out_offset(
    ideal: DVec2,
    nudge: DVec2,
    mut frees: impl FnMut(DVec2) -> bool,
) -> Option<Vec2> {
    let mut offsets = [0.0, 0.25, 0.5, 1.0].into_iter().map(|share| ideal + nudge * share);
    offsets.find(|&offset| frees(offset)).map(|offset| offset.as_vec2())
}

/// Moves `position` out of a surface that it is `depth` inside, by changing only the coordinate
/// `axis`. It rounds away from the surface, and always moves by at least one float.
#[inline]
pub(crate) fn nudge_on_axis(mut position: Vec2, axis: usize, depth: f64, normal: DVec2) -> Vec2 {
    let wanted = f64::from(position[axis]) + depth / normal[axis];
    let nearest = wanted as f32;
    let short = (f64::from(nearest) - wanted) * normal[axis] < 0.0 || nearest == position[axis];
    position[axis] = match short {
        true if normal[axis] > 0.0 => nearest.next_up(),
        true => nearest.next_down(),
        false => nearest,
    };
    position
}

/// A move that goes `distance` along the unit `normal`. If a second surface faces the first at an
/// angle, the move also goes `other_distance` along that one's normal.
#[inline]
pub(crate) fn nudge_from_wedge((normal, distance): (DVec2, f64), other: (DVec2, f64)) -> DVec2 {
    if normal.dot(other.0) >= 0.0 || normal.perp_dot(other.0) == 0.0 {
        normal * distance
    } else {
        step_from_both((normal, distance), other)
    }
}

/// The step that goes the given distance along each of two unit normals, which are not parallel.
#[inline]
pub(super) fn step_from_both(
    (first, first_gap): (DVec2, f64),
    (second, second_gap): (DVec2, f64),
) -> DVec2 {
    (first.perp() * second_gap - second.perp() * first_gap) / first.perp_dot(second)
}

/// How far along `normal` rounding to `f32` can shift a position with coordinates of these `magnitudes`.
#[inline]
pub(crate) fn rounding_error_along(normal: DVec2, magnitudes: DVec2) -> f64 {
    normal.abs().dot(magnitudes) * APPLIED_MOVE
}
