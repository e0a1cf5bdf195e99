//! Segments, rays and infinite lines.

use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, Out, read};
use crate::error::{Result, error};
use crate::query::{Crossing, Line, LineExtent, LinePoint, Passage};

/// A line's extent: from `a` to `b`.
pub const GRAZE_LINE_SEGMENT: u32 = 0;
/// A line's extent: from `a` through `b` and on.
pub const GRAZE_LINE_RAY: u32 = 1;
/// A line's extent: through `a` and `b`, without an end.
pub const GRAZE_LINE_INFINITE: u32 = 2;

/// A segment, a ray or an infinite line: the points a + t(b - a) whose parameter t is within the
/// extent. If `a` equals `b`, it is that one point, whatever the extent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_line {
    /// The point with parameter 0.
    pub a: graze_vec2,
    /// The point with parameter 1. It is a point, not a direction, for a ray too.
    pub b: graze_vec2,
    /// One of GRAZE_LINE_SEGMENT, _RAY and _INFINITE.
    pub extent: u32,
}

unsafe fn read_line(name: &str, pointer: *const graze_line) -> Result<Line> {
    let line = read(name, pointer)?;
    let extent = match line.extent {
        GRAZE_LINE_SEGMENT => LineExtent::Segment,
        GRAZE_LINE_RAY => LineExtent::Ray,
        GRAZE_LINE_INFINITE => LineExtent::Infinite,
        other => {
            return Err(error!(
                Argument,
                "{name}.extent is {other}, which is no GRAZE_LINE_ constant"
            ));
        }
    };
    Ok(Line { a: line.a.into(), b: line.b.into(), extent })
}

/// A kind of crossing: the lines share no point.
pub const GRAZE_CROSSING_NONE: u32 = 0;
/// A kind of crossing: the lines share one point, which is an end of either.
pub const GRAZE_CROSSING_TOUCH: u32 = 1;
/// A kind of crossing: the lines share one point, which is an end of neither.
pub const GRAZE_CROSSING_CROSS: u32 = 2;
/// A kind of crossing: the lines share a stretch.
pub const GRAZE_CROSSING_COLLINEAR: u32 = 3;

/// Where two lines meet. All zero if they do not.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_crossing {
    /// One of GRAZE_CROSSING_NONE, _TOUCH, _CROSS and _COLLINEAR.
    pub kind: u32,
    /// The parameter of `point` on the first line.
    pub s: f32,
    /// The parameter of `point` on the second line.
    pub t: f32,
    /// The shared point. If the lines share a stretch, this is the end of it that comes first along the
    /// first line. A stretch with one end gives that end, and one without ends gives the first line's
    /// `a`.
    pub point: graze_vec2,
    /// The other end of a stretch that has two, and otherwise `point`.
    pub end: graze_vec2,
}

impl From<Option<Crossing>> for graze_crossing {
    fn from(crossing: Option<Crossing>) -> Self {
        crossing.map_or_else(Self::default, |Crossing { kind, s, t, point, end }| Self {
            kind: kind as u32,
            s,
            t,
            point: point.into(),
            end: end.into(),
        })
    }
}

/// Says where two segments, rays or infinite lines meet. The kind of crossing is exact. Vertical,
/// parallel and zero-length lines need no special care. A value too large for a float is clamped to the
/// largest one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_line_intersect(
    first: *const graze_line,
    second: *const graze_line,
    out: *mut graze_crossing,
) -> graze_status {
    guard(|| {
        let (first, second) = (read_line("first", first)?, read_line("second", second)?);
        Out::new("out", out)?.set(crate::line_intersect(&first, &second)?)
    })
}

/// The point of a line that is nearest to another point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_line_point {
    /// Where it is.
    pub point: graze_vec2,
    /// Its parameter on the line, clamped to the largest float.
    pub t: f32,
    /// How far it is from the other point. This is 0 exactly when that point is on the line.
    pub distance: f32,
}

impl From<LinePoint> for graze_line_point {
    fn from(LinePoint { point, t, distance }: LinePoint) -> Self {
        Self { point: point.into(), t, distance }
    }
}

/// Gives the nearest point of a segment, ray or infinite line to `point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_line_nearest(
    line: *const graze_line,
    point: *const graze_vec2,
    out: *mut graze_line_point,
) -> graze_status {
    guard(|| {
        let (line, point) = (read_line("line", line)?, read("point", point)?);
        Out::new("out", out)?.set(crate::line_nearest(&line, point)?)
    })
}

/// A kind of passage: the line goes into the shape's interior.
pub const GRAZE_PASSAGE_ENTER: u32 = 1;
/// A kind of passage: the line comes out of the shape's interior.
pub const GRAZE_PASSAGE_LEAVE: u32 = 2;
/// A kind of passage: the line meets the outline, but neither goes in nor comes out. That happens at a
/// tangent, a corner, a zero-width edge, or an end of a stretch along the outline.
pub const GRAZE_PASSAGE_TOUCH: u32 = 3;
/// A passage flag: the line runs along the outline from here to the next passage.
pub const GRAZE_PASSAGE_ALONG: u32 = 1;

/// A point where a line meets an outline.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_passage {
    /// One of GRAZE_PASSAGE_ENTER, _LEAVE and _TOUCH. Entering and leaving alternate. At an end of
    /// the line, it is what the line would do if it went on.
    pub kind: u32,
    /// The parameter on the line, clamped to the largest float.
    pub t: f32,
    /// Where it is.
    pub point: graze_vec2,
    /// The unit normal, which points out of the shape. On a zero-width edge it faces the oncoming line.
    pub normal: graze_vec2,
    /// The part of the shape that holds `point`.
    pub part: u32,
    /// 0 or GRAZE_PASSAGE_ALONG.
    pub flags: u32,
}

impl From<Passage> for graze_passage {
    fn from(Passage { kind, t, point, normal, part, along }: Passage) -> Self {
        let flags = if along { GRAZE_PASSAGE_ALONG } else { 0 };
        Self { kind: kind as u32, t, point: point.into(), normal: normal.into(), part, flags }
    }
}

/// Lists every point where a line meets the outline of a shape of any kind, in order along the line:
/// for example, two where it crosses a circle, and one where it is a tangent. A stretch along the
/// outline gives its two ends, and a line wholly inside gives nothing. Which points there are, their
/// order and their kinds are exact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_line_passages(
    line: *const graze_line,
    shape: *const graze_shape,
    passages: *mut graze_passage,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let mut hold = None;
        let (line, shape) = (read_line("line", line)?, read_shape("shape", shape, &mut hold)?);
        let mut list = ListOut::new("passages", passages, capacity, total)?;
        crate::line_passages(&line, &shape, |passage| list.push(passage))?;
        list.finish()
    })
}
