//! Outlines as line segments, for debug drawing.

use super::filter::{graze_filter, read_view};
use super::ids::{graze_body, graze_world};
use super::shape::{graze_shape, graze_vec2, read_shape, read_vec2};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::ListOut;
use super::support::world_guard::query;
use crate::query::{Stroke, strokes};
use crate::world::BodyStroke;

/// A line segment of an outline, in world coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_stroke {
    /// One end.
    pub a: graze_vec2,
    /// The other end; the same for a shape that is a point.
    pub b: graze_vec2,
    /// The part of the shape that it belongs to.
    pub part: u32,
    /// Always 0.
    pub reserved: u32,
    /// The body that it belongs to; 0 outside a world.
    pub body: graze_body,
    /// That body's user value; 0 outside a world.
    pub user: u64,
}

impl From<Stroke> for graze_stroke {
    fn from(Stroke { a, b, part }: Stroke) -> Self {
        Self { a: a.into(), b: b.into(), part, ..Self::default() }
    }
}

impl From<BodyStroke> for graze_stroke {
    fn from(BodyStroke { body, user, stroke }: BodyStroke) -> Self {
        Self { body: body.to_bits(), user, ..stroke.into() }
    }
}

/// Lists line segments that draw the outline of a shape as it stands, for debug drawing. This allocates
/// nothing.
///
/// Arcs are drawn to within `tolerance`, but with at most about 600 segments to a circle; a tolerance
/// of 0 means a two-hundredth of the radius, which gives 32. The pieces of a rounded outline that lie
/// inside the shape itself are left out, except where thousands of edges crowd within one radius.
/// Unrounded edges are drawn whole, also where the children of a compound overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_strokes(
    shape: *const graze_shape,
    tolerance: f32,
    out: *mut graze_stroke,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let mut list = ListOut::new("out", out, capacity, total)?;
        strokes(&read_shape("shape", shape, &mut None)?, tolerance, |stroke| list.push(stroke))?;
        list.finish()
    })
}

/// Lists what graze_shape_strokes gives for every body, but only the segments whose bounding boxes meet
/// the box between `corner_a` and `corner_b`, such as the screen. They are not clipped. What lies
/// outside the box costs no time, even in a large geometry.
///
/// A body's segments are consecutive, and the order of bodies depends only on the sequence of creates
/// and destroys. `filter` may be null. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_strokes(
    world: graze_world,
    corner_a: *const graze_vec2,
    corner_b: *const graze_vec2,
    tolerance: f32,
    filter: *const graze_filter,
    out: *mut graze_stroke,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut list = ListOut::new("out", out, capacity, total)?;
        let (a, b) = (read_vec2("corner_a", corner_a)?, read_vec2("corner_b", corner_b)?);
        read_view(world, filter)?.strokes(a, b, tolerance, |stroke| list.push(stroke))?;
        list.finish()
    })
}
