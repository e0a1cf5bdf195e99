//! Input validation: the range of numbers that a caller may pass, and the error messages for the
//! rest.

use std::fmt::Display;

use glam::Vec2;

use crate::error::{Error, Result, error};

/// The largest magnitude of any input. It keeps squared lengths within `f32`.
pub(crate) const MAX_MAGNITUDE: f32 = 1e15;

#[inline(always)]
pub(crate) fn in_range(value: f32) -> bool {
    value.abs() <= MAX_MAGNITUDE
}

#[inline(always)]
pub(crate) fn point_in_range(point: Vec2) -> bool {
    in_range(point.x) & in_range(point.y)
}

/// The nearest point that is a valid input.
#[inline]
pub(crate) fn within_limit(point: Vec2) -> Vec2 {
    point.clamp(Vec2::splat(-MAX_MAGNITUDE), Vec2::splat(MAX_MAGNITUDE))
}

#[inline(always)]
pub(crate) fn check_number(name: impl Display, value: f32) -> Result<()> {
    if in_range(value) { Ok(()) } else { Err(refusal(&name, value)) }
}

/// Checks a radius, a margin or a distance.
#[inline(always)]
pub(crate) fn check_length(name: impl Display, value: f32) -> Result<()> {
    if (0.0..=MAX_MAGNITUDE).contains(&value) { Ok(()) } else { Err(refusal(&name, value)) }
}

#[inline(always)]
pub(crate) fn check_point(name: impl Display, point: Vec2) -> Result<()> {
    if point_in_range(point) { Ok(()) } else { Err(point_refusal(&name, point)) }
}

pub(crate) fn check_points(name: &str, points: &[Vec2]) -> Result<()> {
    match points.iter().position(|&point| !point_in_range(point)) {
        Some(index) => check_point(format_args!("{name}[{index}]"), points[index]),
        None => Ok(()),
    }
}

/// Checks the corners of boxes or the ends of segments.
pub(crate) fn check_point_pairs(name: &str, pairs: impl Iterator<Item = [Vec2; 2]>) -> Result<()> {
    match pairs.enumerate().find(|&(_, [a, b])| !(point_in_range(a) & point_in_range(b))) {
        Some((index, [a, b])) => check_point("a", a)
            .and(check_point("b", b))
            .map_err(|error| error.within(format_args!("{name}[{index}]"))),
        None => Ok(()),
    }
}

#[cold]
fn point_refusal(name: &dyn Display, point: Vec2) -> Error {
    let (axis, value) = if in_range(point.x) { ("y", point.y) } else { ("x", point.x) };
    refusal(&axis, value).within(name)
}

/// The error that says why `value` is not allowed.
#[cold]
fn refusal(name: &dyn Display, value: f32) -> Error {
    if value.is_nan() {
        error!(Argument, "{name} is NaN")
    } else if value.is_infinite() {
        error!(Argument, "{name} is infinite")
    } else if in_range(value) {
        error!(Argument, "{name} is negative ({value:?})")
    } else {
        error!(Argument, "{name} is {value:e}, beyond the limit of {MAX_MAGNITUDE:e}")
    }
}
