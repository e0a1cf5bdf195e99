//! A segment, ray or infinite line, and the closest point on it to a given point.

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::exact::accurate::accurate;
use crate::math::input::check_point;

/// How far a [`Line`] goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineExtent {
    /// From `a` to `b`.
    #[default]
    Segment,
    /// From `a` through `b` and on.
    Ray,
    /// Through both, without an end.
    Infinite,
}

/// The points a + t(b − a) whose parameter t is within the extent. If `a` equals `b` it is that one
/// point, whatever the extent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The point with parameter 0.
    pub a: Vec2,
    /// The point with parameter 1.
    pub b: Vec2,
    /// How far it goes.
    pub extent: LineExtent,
}

impl Line {
    /// The segment from `a` to `b`.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self { a: a.into(), b: b.into(), extent: LineExtent::Segment }
    }

    /// The ray from `a` through the point `b`.
    pub fn ray(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self { extent: LineExtent::Ray, ..Self::segment(a, b) }
    }

    /// The infinite line through `a` and `b`.
    pub fn infinite(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self { extent: LineExtent::Infinite, ..Self::segment(a, b) }
    }

    #[inline]
    pub(super) fn check(&self, name: &str) -> Result<()> {
        check_point("a", self.a)
            .and_then(|()| check_point("b", self.b))
            .map_err(|error| error.within(name))
    }

    /// Whether it stops at `a`, and at `b`.
    #[inline]
    pub(super) fn bounded(&self) -> [bool; 2] {
        let extent = if self.a == self.b { LineExtent::Segment } else { self.extent };
        [extent != LineExtent::Infinite, extent == LineExtent::Segment]
    }

    #[inline]
    pub(super) fn direction(&self) -> DVec2 {
        self.b.as_dvec2() - self.a.as_dvec2()
    }

    /// How far `point` is to the left, times the length of the direction, with its exact sign.
    #[inline]
    pub(super) fn across(&self, point: Vec2) -> f64 {
        accurate!(N => {
            (N::vector(self.b) - N::vector(self.a)).cross(N::vector(point) - N::vector(self.a))
        })
    }
}

/// The nearest finite float, and never −0.
#[inline]
pub(super) fn clamped(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX) + 0.0
}

/// The point of a line that is nearest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinePoint {
    /// Where it is.
    pub point: Vec2,
    /// Its parameter on the line.
    pub t: f32,
    /// Zero exactly when the other point is on the line.
    pub distance: f32,
}

/// The nearest point of a segment, ray or infinite line to `point`.
pub fn line_nearest(line: &Line, point: impl Into<Vec2>) -> Result<LinePoint> {
    let (point, Line { a, b, .. }) = (point.into(), *line);
    line.check("line")?;
    check_point("point", point)?;
    let past = |end: Vec2| accurate!(N => (N::vector(b) - N::vector(a)).dot(N::vector(point) - N::vector(end)));
    let at_end = |end: Vec2, t: f64| (end, t, end.as_dvec2().distance(point.as_dvec2()));
    let ([starts, stops], along) = (line.bounded(), past(a));
    let (nearest, t, distance) = if starts && along <= 0.0 {
        at_end(a, 0.0)
    } else if stops && past(b) >= 0.0 {
        at_end(b, 1.0)
    } else {
        let squared = line.direction().length_squared();
        let foot = |axis: usize| {
            let scaled = accurate!(N => {
                let direction = N::vector(b) - N::vector(a);
                N::of(a[axis]) * direction.length_squared()
                    + (N::of(b[axis]) - N::of(a[axis]))
                        * direction.dot(N::vector(point) - N::vector(a))
            });
            clamped(scaled / squared)
        };
        (Vec2::new(foot(0), foot(1)), along / squared, line.across(point).abs() / squared.sqrt())
    };
    // A gap too small for a float must still not read as none.
    let distance = if distance > 0.0 { (distance as f32).max(f32::MIN_POSITIVE) } else { 0.0 };
    Ok(LinePoint { point: nearest, t: clamped(t), distance })
}
