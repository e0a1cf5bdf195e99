//! The exact orientation of three points that are given as floats.

use std::cmp::Ordering;

use glam::Vec2;

use super::segment::Segment;
use crate::math::exact::error_bounds::OPERATION;
use crate::math::exact::number::{rarely, sign_beyond};

/// `Greater` if `point` is to the left of the line from `from` to `to`, with y up.
///
/// This is [`Segment::side`] behind Shewchuk's filter for points that are given exactly: two
/// differences and a product cost each term under 4·2⁻⁵³ of itself, and none can underflow.
#[inline(always)]
pub(crate) fn side_of(from: Vec2, to: Vec2, point: Vec2) -> Ordering {
    let (along, across) = (to.as_dvec2() - from.as_dvec2(), point.as_dvec2() - from.as_dvec2());
    let (left, right) = (along.x * across.y, along.y * across.x);
    let size = left.abs() + right.abs();
    match sign_beyond(left - right, size * (4.0 * OPERATION)) {
        Some(sign) => sign,
        None if size == 0.0 || point == to => Ordering::Equal,
        None => exact_side_of(from, to, point),
    }
}

#[inline(never)]
fn exact_side_of(from: Vec2, to: Vec2, point: Vec2) -> Ordering {
    rarely(|| Segment::local(from, to).turn(&Segment::local(from, point)))
}
